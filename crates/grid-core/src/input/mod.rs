//! From bytes to packed grids.

mod error;
mod format;
mod grid;
mod lines;
mod maps;
mod pack;
mod reader;
#[cfg(test)]
mod tests;
mod tidy;
mod words;

pub use error::InputError;
pub use format::{Cases, Format, Header};
pub use grid::Grid;
pub(crate) use lines::buffered;
pub use reader::Reader;
pub use words::Input;
