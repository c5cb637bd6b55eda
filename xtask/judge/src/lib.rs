//! Any program on any problem: build it, run it under limits, compare its output, look for an input
//! that breaks it, and shrink that. It knows nothing of grids or of Cargo.
//!
//! Each module uses only those listed before it.

pub mod report;
pub mod role;

pub mod hint;

pub mod files;
pub mod near;
pub mod parallel;
pub mod random;

pub mod program;

pub mod format;

pub mod problem;

pub mod verdict;

pub mod shrink;

pub mod bench;
pub mod stress;
