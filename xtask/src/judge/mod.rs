//! Builds a program, runs it on a problem's tests, and says what went wrong.

pub mod class;
mod contestant;
mod describe;
mod session;
mod submission;
pub mod view;

pub use contestant::{Contestant, Outcome};
pub use describe::describe;
pub use session::{judge, CaseReport, Patience, Report};
pub use submission::{Submission, Terms};
