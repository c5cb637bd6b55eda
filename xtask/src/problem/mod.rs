//! What the judge needs of a problem.

pub mod cases;
pub mod suite;
