//! A generated input, named by the few values that make it again.

use super::{Grid, Model, Shape, Size};

/// A generator whose stream is the same on every platform and in every release.
pub struct Random(oorandom::Rand32);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(oorandom::Rand32::new(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.rand_range(0..limit as u32) as usize
    }

    /// True `per_million` times in a million.
    pub fn chance(&mut self, per_million: usize) -> bool {
        self.below(1_000_000) < per_million
    }

    pub fn percent(&mut self, percent: usize) -> bool {
        self.chance(10_000 * percent)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Mostly with room for a cell inside the rim, and always with room for two swans.
    pub fn size(&mut self, longest: usize) -> Size {
        let mut side =
            || if self.percent(12) { 1 + self.below(longest) } else { 3 + self.below(longest - 2) };
        let (rows, columns) = (side(), side());
        Size { rows, columns: if rows * columns == 1 { 2 } else { columns } }
    }
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub problem: &'static Model,
    pub shape: &'static Shape,
    /// Without one, `random` picks a small size for each case and other shapes are full size.
    pub size: Option<Size>,
    pub seed: u64,
    pub cases: usize,
}

impl Recipe {
    pub fn grids(&self) -> Vec<Grid> {
        let mut random = Random::new(self.seed);
        let grid = |_| {
            let size = self.size.unwrap_or_else(|| match self.shape.is_random() {
                true => random.size(8),
                false => self.problem.full_size(),
            });
            self.shape.build(self.problem, size, &mut random)
        };
        (0..self.cases).map(grid).collect()
    }

    pub fn command(&self) -> String {
        let size = self.size.map_or(String::new(), |size| format!(" --size {size}"));
        let cases = if self.cases > 1 { format!(" --cases {}", self.cases) } else { String::new() };
        format!(
            "{} gen {} {}{size} --seed {}{cases}",
            crate::report::invocation(),
            self.problem.name,
            self.shape.name,
            self.seed
        )
    }
}
