//! A smaller input that still fails.

mod grids;
mod trial;

pub use grids::shrink;
pub use trial::{agreeing_tokens, cells, Contestant, Trial};
