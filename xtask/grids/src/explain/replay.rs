//! What every view shows. It holds arrival times and not frames, so its size does not grow with the
//! length of the run, and any moment can be drawn from it directly.

use super::theme::{Paint, Theme};
use crate::models::{Answer, Grid, Index, Kind, Times};
use std::cmp::Ordering;

/// The largest grid to explain. A replay keeps several tables of times, and a page must load them.
pub const MOST_CELLS: usize = 2000 * 2000;
const MOST_LISTED_EXITS: usize = 4;

pub struct Replay {
    pub grid: Grid,
    pub theme: &'static Theme,
    pub answer: Answer,
    /// A few sentences that give the reason for the answer.
    pub story: Vec<String>,
    /// When each cell burns or melts.
    pub spread: Times,
    /// When each cell can be reached: a table for the runner, or one for each swan.
    pub reach: Vec<Times>,
    /// The route's cells from the start. On a lost run it ends before the cell where the fire cuts it.
    pub route: Vec<Index>,
    /// Where the fire cuts the runner off, or the last ice on the route, in the route's order.
    pub decisive: Vec<Index>,
    /// Without a way out, the rim cells that only the fire keeps the runner from, nearest first.
    pub exits: Vec<Index>,
    /// The ice off the route that joins the swans' waters too, in reading order.
    pub seam: Vec<Index>,
    /// Where the route's pools join, in words, if any ice has to melt.
    pub join: Option<String>,
    /// The last moment worth showing.
    pub end: u32,
}

/// What a moment looks like. `page/replay.js` follows the same rules.
impl Replay {
    pub fn ground(&self, index: Index, time: u32) -> Paint {
        let has_spread = self.spread.by(index, time);
        match &self.reach[..] {
            _ if self.seam.binary_search(&index).is_ok() => Paint::Seam,
            // The swans' waters keep their colours once they join, so that the seam shows.
            [first, second] if first.by(index, time) || second.by(index, time) => {
                match first.at(index).cmp(&second.at(index)) {
                    Ordering::Less => Paint::Reached,
                    Ordering::Greater => Paint::ReachedBySecond,
                    Ordering::Equal => Paint::ReachedByBoth,
                }
            }
            _ if has_spread => Paint::Spread,
            [runner] if runner.by(index, time) => Paint::Reached,
            [_] if self.grid.cells[index] == Kind::Wall => Paint::Wall,
            _ => Paint::Untouched,
        }
    }

    /// The route so far. Swimming takes no time, so the swans' appears whole at the end.
    pub fn walked(&self, time: u32) -> &[Index] {
        match self.theme.opens {
            true if time < self.end => &[],
            true => &self.route,
            false => &self.route[..self.route.len().min(time as usize + 1)],
        }
    }

    /// Where the runner is on the route. One who gets out stays at the exit.
    pub fn runner(&self, time: u32) -> Option<Index> {
        let is_on_route = self.answer.is_some() || (time as usize) < self.route.len();
        self.walked(time).last().copied().filter(|_| is_on_route && !self.theme.opens)
    }

    /// The exits that the story names.
    pub fn listed_exits(&self) -> &[Index] {
        &self.exits[..self.exits.len().min(MOST_LISTED_EXITS)]
    }

    /// The decisive cells to mark at `time`. The swans' last ice is always marked, and the cell
    /// where the runner is cut off is marked once it burns.
    pub fn marked(&self, time: u32) -> impl Iterator<Item = &[Index]> {
        patches(&self.grid, &self.decisive)
            .filter(move |patch| self.theme.opens || self.spread.by(patch[0], time))
    }
}

/// Splits cells of a route into runs that touch.
pub fn patches<'a>(grid: &'a Grid, cells: &'a [Index]) -> impl Iterator<Item = &'a [Index]> {
    cells.chunk_by(|&one, &next| grid.beside(one).any(|beside| beside == next))
}

/// A cell as people count it, from 1.
pub fn place(grid: &Grid, index: Index) -> String {
    format!("row {}, column {}", grid.row(index) + 1, grid.column(index) + 1)
}
