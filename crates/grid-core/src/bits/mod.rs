//! Sets of cells packed into words, and the searches that work on whole words at once.

pub(crate) mod board;
mod dilate;
mod flood;
pub(crate) mod kernel;
pub(crate) mod tiles;

pub use board::Board;
pub use dilate::Dilation;
pub use flood::joined;
