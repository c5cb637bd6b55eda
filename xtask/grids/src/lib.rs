//! The three built-in problems. It shares no code with `crates/`, because a reference with the
//! engine's bugs proves nothing.

pub mod explain;
pub mod models;
mod roles;
pub mod shrink;
mod workload;

pub use roles::{parts, Shapes};
pub use workload::workload;
