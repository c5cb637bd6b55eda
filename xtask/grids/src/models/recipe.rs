//! A generated input, named by the few values that make it again.

use super::grid::{Grid, Kind, Size};
use super::model::Model;
use super::shapes::Shape;
use judge::hint::Hint;
use judge::random::Random;

impl Shape {
    /// A legal grid of this shape. `size` must have a cell for each actor.
    pub fn build(&self, problem: &Model, size: Size, random: &mut Random) -> Grid {
        let mut grid = (self.draw)(size, random);
        while grid.find(Kind::Actor).count() < problem.rules.actors {
            grid.cells[random.below(size.cells())] = Kind::Actor;
        }
        grid
    }
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub problem: &'static Model,
    pub shape: &'static Shape,
    /// If this is `None`, the shape `random` picks a small size for each case, and the other shapes
    /// are full size.
    pub size: Option<Size>,
    pub seed: u64,
    pub cases: usize,
}

impl Recipe {
    pub fn grids(&self) -> Vec<Grid> {
        let mut random = Random::new(self.seed);
        let grid = |_| {
            let size = self.size.unwrap_or_else(|| match self.shape.is_random() {
                true => Size::random(8, &mut random),
                false => self.problem.full_size(),
            });
            self.shape.build(self.problem, size, &mut random)
        };
        (0..self.cases).map(grid).collect()
    }

    pub fn command(&self) -> String {
        let (problem, shape, size) =
            (self.problem.name, self.shape.name, self.size.map(|size| size.to_string()));
        Hint::DrawBuiltIn { problem, shape, size, seed: self.seed, cases: self.cases }.to_string()
    }
}
