//! The parts of a problem. Each is one of the problem's programs, or code that implements a trait.

pub mod boj;
mod case;
mod checker;
mod compare;
mod constants;
mod finding;
mod formatted;
mod generators;
mod helper;
mod interactor;
mod reference;
mod score;
mod stand_in;
mod validator;

pub use case::{Case, Drawing, Drawn, GeneratorProgram, Input, Reach, Reason, Skip, Trust, Unused};
pub use checker::Checker;
pub use compare::{Blanks, Comparison, Difference, Rule};
pub use constants::Constants;
pub use finding::{Finding, Judgement, Ruling, KATTIS_ACCEPTS};
pub use formatted::{DescribeOrigin, FormatGenerator, STRICTEST_ROUNDS};
pub use generators::{Family, Generator, GeneratorPrograms};
pub use helper::{Helper, Overloaded, Packages, Setup};
pub use interactor::{Interaction, Interactor, Protocol};
pub use reference::Reference;
pub use score::{rounded, Objective, Points, Standard};
pub use stand_in::StandIn;
pub use validator::{Borrowed, GroupFlags, GroupValidator, Validator};
