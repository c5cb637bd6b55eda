//! Runs a program on a problem's tests, and says what went wrong.

pub mod class;
mod contestant;
mod describe;
mod failure;
mod kind;
mod one_case;
mod roster;
mod session;
mod sheet;
pub mod view;

pub use contestant::{attempt, Contestant, Outcome, Terms};
pub use describe::describe;
pub use failure::Failure;
pub use kind::Verdict;
pub use roster::Roster;
pub use session::{judge, CaseReport, Patience, Report};
pub use sheet::Sheet;
