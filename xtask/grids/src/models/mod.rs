//! A model of each problem: its format, its rules and its inputs.

mod draw;
pub mod fire;
mod grid;
mod model;
mod parse;
mod problems;
mod recipe;
mod shapes;
mod strict;
mod suite;
pub mod swans;
#[cfg(test)]
pub mod tests;
mod times;

pub use draw::{cells, draw};
pub use grid::{Grid, Index, Kind, Size};
pub use judge::random::Random;
pub use model::{answer_text, Answer, Cases, Model, Rules, Story};
pub use parse::Parser;
pub use problems::{find, named, ALL};
pub use recipe::Recipe;
pub use shapes::Shape;
pub use suite::suite;
pub use times::Times;
