//! The parts of a problem. Each is a model's own code, or one of the problem's programs.

mod case;
mod checker;
mod compare;
mod generators;
mod helper;
mod reference;
mod validator;

pub use case::{Case, Generator, Input, Reason, Unused};
pub use checker::{Checker, Ruling};
pub use compare::{Comparison, Difference};
pub use generators::Generators;
pub use helper::{Helper, Role, Setup};
pub use reference::Reference;
pub use validator::{KattisValidator, Validator};
