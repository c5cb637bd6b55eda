//! What judge, stress and bench need of any problem, all over bytes: limits, fixed cases, an input
//! for a seed, whether an input is legal, and whether an output is right.

mod answers;
mod audit;
pub mod boj;
mod ceiling;
mod definition;
pub mod export;
mod groups;
pub(crate) mod metadata;
mod parts;
mod prepare;
mod roles;
pub mod sources;
mod suite;
mod test;

pub use definition::Problem;
pub use groups::{GroupReport, Groups, Mark, Marks, Standing};
pub use parts::Parts;
pub use prepare::{Prepared, Preparer, Purpose};
pub use roles::{
    rounded, Case, Checker, Comparison, Difference, Drawing, Drawn, Family, Finding, Generator,
    Input, Interaction, Judgement, Packages, Points, Reach, Reason, Reference, Rule, Ruling, Setup,
    Skip, Trust, Unused, Validator, STRICTEST_ROUNDS,
};
pub use suite::Suite;
pub use test::Test;
