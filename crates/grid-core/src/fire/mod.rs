//! Outrunning a fire, as in BOJ 4179 and 5427.

mod corridor;
mod detour;
mod front;
mod race;
mod sweep;
#[cfg(test)]
mod tests;

use crate::{bits::kernel::dispatch, Board, Cell};
use std::fmt;

/// How a run from the fire ends. It prints as the judges want it.
///
/// ```
/// # use grid_core::Escape;
/// assert_eq!(format!("{} {}", Escape::After(3), Escape::Impossible), "3 IMPOSSIBLE");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// The runner steps off the grid in this minute at the earliest.
    After(usize),
    /// Walls or the fire stop every route.
    Impossible,
}

impl fmt::Display for Escape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::After(minutes) => minutes.fmt(out),
            Self::Impossible => out.pad("IMPOSSIBLE"),
        }
    }
}

/// What each strategy is given.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    open: &'a Board,
    fires: &'a Board,
    runner: Cell,
    exits: &'a [Cell],
}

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
    let map = Map { open, fires, runner, exits: &exits(open) };
    detour::escape(map).unwrap_or_else(|| dispatch!(|empty| race::race(empty, map, race::PAUSE)))
}

/// The open cells of the rim.
fn exits(open: &Board) -> Vec<Cell> {
    let (bottom, right) = (open.size.rows - 1, open.size.columns - 1);
    let sides = (0..=bottom).flat_map(|row| [0, right].map(|column| Cell { row, column }));
    let ends = (1..right).flat_map(|column| [0, bottom].map(|row| Cell { row, column }));
    sides.chain(ends).filter(|&cell| open.contains(cell)).collect()
}
