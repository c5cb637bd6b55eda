//! What every view shows. It holds arrival times and not frames, so its size does not grow with the
//! length of the run, and any moment can be drawn from it directly.

use crate::models::{Answer, Grid, Index, Kind, Times};
use serde::Serialize;

pub struct Replay {
    pub grid: Grid,
    pub theme: &'static Theme,
    pub answer: Answer,
    /// Why, in a few sentences.
    pub story: Vec<String>,
    /// When each cell burns or melts.
    pub spread: Times,
    /// When the runner or the first swan can be on each cell.
    pub reach: Times,
    /// From the start, and as far as it is legal.
    pub route: Vec<Index>,
    /// Where the fire cuts the route off, or the last ice on it.
    pub decisive: Vec<Index>,
    /// The last moment worth showing.
    pub end: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Theme {
    pub unit: &'static str,
    pub spread_title: &'static str,
    pub reach_title: &'static str,
    /// The spread opens cells, as melting does, and does not take them, as fire does. Then the
    /// route appears whole at the end, since swimming takes no time.
    pub opens: bool,
    /// In the order of [`Paint`].
    pub legend: [Key; 7],
}

/// One line of the legend. The colours follow Okabe and Ito's palette for colour-blind readers.
#[derive(Serialize)]
pub struct Key {
    /// Empty if the theme never uses this paint.
    pub label: &'static str,
    pub colour: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Untouched,
    Wall,
    Spread,
    Reached,
    Route,
    Decisive,
    Actor,
}

impl Replay {
    /// The colour of a cell at `time`. `page.js` draws by the same rules.
    pub fn ground(&self, index: Index, time: u32) -> Paint {
        match [self.spread.by(index, time), self.reach.by(index, time)] {
            [true, true] if self.theme.opens => Paint::Reached,
            [true, _] => Paint::Spread,
            [_, true] => Paint::Reached,
            _ if self.grid.cells[index] == Kind::Wall && !self.theme.opens => Paint::Wall,
            _ => Paint::Untouched,
        }
    }

    /// What is drawn over the ground at `time`, later entries on top.
    pub fn markers(&self, time: u32) -> impl Iterator<Item = Marker> + '_ {
        let is_walked = move |&&index: &&Index| {
            if self.theme.opens {
                time == self.end
            } else {
                self.reach.by(index, time)
            }
        };
        let route =
            self.route.iter().filter(is_walked).map(|&index| Marker { index, paint: Paint::Route });
        let decisive = self.decisive.iter().filter(move |&&index| self.spread.by(index, time));
        let actors = self.grid.find(Kind::Actor).map(|index| Marker { index, paint: Paint::Actor });
        route.chain(decisive.map(|&index| Marker { index, paint: Paint::Decisive })).chain(actors)
    }
}

pub struct Marker {
    pub index: Index,
    pub paint: Paint,
}

/// A cell as people count it, from 1.
pub fn place(grid: &Grid, index: Index) -> String {
    format!("row {}, column {}", grid.row(index) + 1, grid.column(index) + 1)
}
