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
//! The last two can fail. So they are tried only once the race has done about as much work as they
//! can waste, and the race then goes on from where it was.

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
const FIRST_PATCHES: usize = 1024;
/// A front of more patches than this is wide.
const WIDE: usize = 32;
/// The tiles that may be visited to find the runner's pocket.
const POCKET_VISITS: usize = 1024;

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
    if open.size.neighbours(runner).count() < 4 {
        return Escape::After(1);
    }
    let building = Building { open, fires, runner };
    let mut race = match blaze::run(building) {
        ControlFlow::Break(escape) => return escape,
        ControlFlow::Continue(race) => race,
    };
    take_shortcuts(&mut race, building).unwrap_or_else(|| race.finish())
}

/// Races for a while, and tries each shortcut that suits the fronts. `None` if the race is not over.
fn take_shortcuts(race: &mut Race, building: Building) -> Option<Escape> {
    if let Some(escape) = race.run(FIRST_PATCHES) {
        return Some(escape);
    }
    if race.runner.width() > WIDE / 2 {
        return detour::escape(building);
    }
    if race.fire.width() > WIDE {
        race.fire.keep_within(&Pocket::around(building.runner, building.open, POCKET_VISITS)?);
    }
    None
}
