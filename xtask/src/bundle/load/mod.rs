//! From a solver to its [`Crate`]s: each as one text, with all that Cargo decides already settled.

pub mod branches;
pub mod cfg;
mod editions;
mod environment;
pub mod fastout;
mod files;
mod graph;
mod keep;
mod loader;
mod request;
mod scripts;
mod settings;
mod stand_in;
pub mod strip;
mod unit;

pub use keep::{dependency_names, is_called};
pub use loader::Loader;
pub use request::{Request, Tools};
pub use unit::{Crate, CrateId, NeedsDeferred, Obstacle, Outside, SOLVER};
