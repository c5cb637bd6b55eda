//! Whole-process times.

pub mod table;
