//! Looks for an input that breaks a program, shrinks it, and keeps it.

mod extremes;
mod keep;
mod remembered;
mod search;
mod series;
mod session;

pub use keep::Keeper;
pub use remembered::Remembered;
pub use search::Plan;
pub use session::{equip, Counterexample, Equipped, FirstFailure, Session};
