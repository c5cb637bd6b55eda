//! Families of inputs, each named for its look. Every one gives a legal grid at every size.

pub mod fire;
pub mod lake;
mod terrain;

use super::{Grid, Random, Size};

pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    /// On a grid too small for the shape, this may leave actors out.
    pub(super) draw: fn(Size, &mut Random) -> Grid,
}

impl Shape {
    pub fn is_random(&self) -> bool {
        self.name == "random"
    }
}

const fn shape(
    name: &'static str,
    about: &'static str,
    draw: fn(Size, &mut Random) -> Grid,
) -> Shape {
    Shape { name, about, draw }
}
