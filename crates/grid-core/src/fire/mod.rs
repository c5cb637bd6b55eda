//! Outrunning a fire, as in BOJ 4179 and 5427.
//!
//! The `race` can answer any grid in O(cells), and its work follows the two fronts, so most grids
//! need nothing else. Three shortcuts save time where a front is wide:
//!
//! | if | then |
//! |---|---|
//! | the grid burns all over | `blaze` moves whole boards until the fire has thinned out |
//! | the runner is walled off from much of the fire | the race drops the fire outside the runner's `pocket` |
//! | the ground is open | `detour` answers in a few sweeps |
//!
//! The last two can fail, so they are tried only if the race is not over after its first rounds.

mod blaze;
mod building;
mod detour;
mod front;
mod outside;
mod patch;
mod race;
mod sweep;
#[cfg(test)]
mod tests;
mod tunnel;

use crate::bits::pocket::Pocket;
use crate::{Board, Cell};
use building::Building;
pub use building::Escape;
use race::Race;
use std::ops::ControlFlow;

/// The race moves this many patches before a shortcut is tried.
const FIRST_PATCHES: usize = 512;
/// A front of more patches than this is wide.
const WIDE: usize = 32;
/// The tiles that may be visited to find the runner's pocket.
const POCKET_VISITS: usize = 2048;

/// The fastest way off a burning grid from `runner`, where `open` is every cell that is no wall.
/// It costs O(cells).
///
/// Each minute the fire spreads to the open cells beside it, and the runner moves to an open cell
/// that has not caught fire by then.
///
/// # Panics
/// If the boards differ in size, or `runner` is on a wall or on a fire.
///
/// ```
/// # use grid_core::{escape, Escape, Format, Reader};
/// let format = Format::new(".", "#").with_sources("F").with_marks("J", "runner", 1);
/// let mut reader = Reader::new("3 4\n####\nFJ..\n####".as_bytes(), format);
/// let grid = reader.next_grid()?.unwrap();
/// assert_eq!(escape(&grid.open, &grid.sources, grid.marks[0]), Escape::After(3));
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub fn escape(open: &Board, fires: &Board, runner: Cell) -> Escape {
    assert!(open.size == fires.size && open.contains(runner) && !fires.contains(runner));
    let Cell { row, column } = runner;
    if row == 0 || column == 0 || row + 1 == open.size.rows || column + 1 == open.size.columns {
        return Escape::After(1);
    }
    match take_shortcuts(Building { open, fires, runner }) {
        ControlFlow::Break(escape) => escape,
        ControlFlow::Continue(mut race) => race.finish(),
    }
}

/// Gives the answer if it comes early or by a shortcut, and otherwise the race that is left to run.
fn take_shortcuts(building: Building) -> ControlFlow<Escape, Race> {
    let mut race = blaze::run(building)?;
    if let Some(escape) = race.run(FIRST_PATCHES) {
        return ControlFlow::Break(escape);
    }
    if race.runner.width() > WIDE / 2 {
        // The sweeps reuse the race's memory. Fresh pages would cost more than starting again.
        drop(race);
        return detour::escape(building).map_or_else(|| blaze::run(building), ControlFlow::Break);
    }
    if race.fire.width() > WIDE {
        if let Some(pocket) = Pocket::around(building.runner, building.open, POCKET_VISITS) {
            race.fire.keep_within(&pocket);
        }
    }
    ControlFlow::Continue(race)
}
