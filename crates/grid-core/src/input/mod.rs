//! From bytes to packed grids.

mod error;
mod format;
mod grid;
mod lines;
mod pack;
mod reader;
#[cfg(test)]
mod tests;
mod tidy;

pub use error::InputError;
pub use format::{Cases, Format, Header};
pub use grid::Grid;
pub use lines::{is_blank, Line, Lines};
pub use reader::Reader;
