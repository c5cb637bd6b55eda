//! What is known of a problem: how its inputs are written, and the rules that answer them.

use super::grid::{Grid, Kind, Size};
use super::shapes::Shape;

/// The literal simulation looks at every cell every minute, so larger grids get the search.
const MOST_SIMULATED_CELLS: usize = 2500;

/// Minutes or days, or `None` for IMPOSSIBLE.
pub type Answer = Option<u32>;

pub struct Model {
    pub name: &'static str,
    /// The symbol of each kind, in the order of [`Kind::ALL`]. A problem without fire has three.
    pub symbols: &'static [char],
    pub width_first: bool,
    pub cases: Cases,
    pub longest_side: usize,
    pub rules: &'static Rules,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cases {
    One,
    /// The statement has one case, but a case count first is accepted, as UVa 11624 has it.
    OneOrCounted,
    Counted {
        most: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Story {
    Fire,
    Swans,
}

/// What problems with the same story share.
pub struct Rules {
    pub story: Story,
    /// How many cells are [`Kind::Actor`].
    pub actors: usize,
    /// Answers by simulating the statement literally.
    pub simulate: fn(&Grid) -> Answer,
    /// Gives the same answer in O(cells).
    pub search: fn(&Grid) -> Answer,
    /// The families of inputs. The first is always `random`.
    pub shapes: &'static [Shape],
}

impl Model {
    pub fn most_cases(&self) -> usize {
        match self.cases {
            Cases::Counted { most } => most,
            _ => 1,
        }
    }

    pub fn full_size(&self) -> Size {
        Size::square(self.longest_side)
    }

    /// Whether the statement allows these cases as one input.
    pub fn is_legal(&self, grids: &[Grid]) -> bool {
        let is_legal = |grid: &Grid| {
            grid.size.rows.max(grid.size.columns) <= self.longest_side
                && grid.find(Kind::Actor).count() == self.rules.actors
        };
        (1..=self.most_cases()).contains(&grids.len()) && grids.iter().all(is_legal)
    }

    pub fn input(&self, grids: &[Grid]) -> String {
        let mut text =
            if self.most_cases() > 1 { format!("{}\n", grids.len()) } else { String::new() };
        for Grid { size, cells } in grids {
            let Size { rows: first, columns: second } =
                if self.width_first { size.turned() } else { *size };
            text += &format!("{first} {second}\n");
            for row in cells.chunks(size.columns) {
                text.extend(row.iter().map(|&kind| self.symbols[kind as usize]));
                text.push('\n');
            }
        }
        text
    }

    pub fn output(&self, grids: &[Grid]) -> String {
        let answer = |grid: &Grid| match grid.cells.len() {
            ..=MOST_SIMULATED_CELLS => (self.rules.simulate)(grid),
            _ => (self.rules.search)(grid),
        };
        grids.iter().map(|grid| answer_text(answer(grid)) + "\n").collect()
    }
}

pub fn answer_text(answer: Answer) -> String {
    answer.map_or("IMPOSSIBLE".into(), |number| number.to_string())
}
