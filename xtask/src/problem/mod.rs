//! What judge, stress and bench need of any problem, all over bytes: limits, fixed cases, an input
//! for a seed, whether an input is legal, and whether an output is right.

pub mod cases;
mod definition;
pub mod export;
mod families;
mod metadata;
mod prepare;
mod roles;
mod sources;
mod suite;
mod workload;

pub use definition::Problem;
pub use families::Order;
pub use prepare::{Prepared, Test};
pub use roles::{Case, Checker, Comparison, Difference, Role, Ruling, Unused};
pub use sources::{open, Overrides};
pub use suite::Suite;
pub use workload::Workload;
