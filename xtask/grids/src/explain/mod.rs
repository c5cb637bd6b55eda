//! A model's evidence as one replay, shown in the terminal, as a page or as a GIF.

pub mod animation;
mod fire;
pub mod page;
mod picture;
mod replay;
mod seam;
mod swans;
pub mod terminal;
#[cfg(test)]
mod tests;
mod theme;

pub use replay::{Replay, MOST_CELLS};

use crate::models::{Grid, Model, Story};

pub fn replay(model: &Model, grid: &Grid) -> Replay {
    match model.rules.story {
        Story::Fire => fire::replay(grid),
        Story::Swans => swans::replay(grid),
    }
}
