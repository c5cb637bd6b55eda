//! Stepping off the grid, in a race that is looked at only every five minutes.
//!
//! ```text
//!     . .         Each exit leads on outward for five cells. A runner who gets out is still on
//!     o .         that path when the round ends, and how far along tells the minute. The fire
//!     . .         may follow, but gains nothing: a route outside is never shorter than its
//! # # . . # #     shadow on the rim.
//! ```

use super::patch::ROUND;
use crate::bits::board::cells_of_word;
use crate::bits::direction::Direction;
use crate::bits::kernel::{Rows, Tile, SIDE};
use crate::bits::sheet::{Sheet, Spot, MARGIN};
use crate::{Board, Cell, Size};

/// The `open` cells, and a path outward from each of them that is on the rim.
#[inline(always)]
pub fn with_paths<T: Tile>(kernel: T, open: &Board) -> Sheet {
    let (mut free, Size { rows, columns }) = (Sheet::of(kernel, open), open.size);
    for side in Direction::ALL {
        let (first, along, length) = match side {
            Direction::North => (Cell::new(0, 0), Direction::East, columns),
            Direction::South => (Cell::new(rows - 1, 0), Direction::East, columns),
            Direction::West => (Cell::new(0, 0), Direction::South, rows),
            Direction::East => (Cell::new(0, columns - 1), Direction::South, rows),
        };
        // Each window has the rim a round's steps from its north or west edge.
        let (rim, start) = match along {
            Direction::East => (ROW_OF_RIM, Spot::of(first).toward(Direction::North, ROUND)),
            _ => ([1 << ROUND; SIDE], Spot::of(first).toward(Direction::West, ROUND)),
        };
        for done in (0..length).step_by(SIDE) {
            let corner = start.toward(along, done);
            let mut paths = free.window(kernel, corner).and(kernel.load(rim));
            if !paths.is_empty() {
                for _ in 0..ROUND {
                    paths = paths.or(paths.moved(side));
                }
                free.insert(corner, paths);
            }
        }
    }
    free
}

const ROW_OF_RIM: Rows = {
    let mut rows = [0; SIDE];
    rows[ROUND] = !0;
    rows
};

/// How many steps off the grid the farthest of `cells` is, in the window at `corner`.
#[inline(always)]
pub fn steps_outside(corner: Spot, cells: impl Tile, size: Size) -> usize {
    let fits =
        |start: u32, side: usize| (start as usize).wrapping_sub(MARGIN) < side.saturating_sub(SIDE);
    if fits(corner.row, size.rows) && fits(corner.column, size.columns) {
        return 0;
    }
    let beyond = |at: usize, side: usize| at.abs_diff(at.clamp(MARGIN, MARGIN + side - 1));
    let (mut farthest, mut rest) = (0, cells);
    while !rest.is_empty() {
        let (row, mut rows) = (rest.first_row() as usize % SIDE, rest.rows());
        for cell in cells_of_word(std::mem::take(&mut rows[row]).into(), 0, row) {
            let steps = beyond(corner.row as usize + cell.row, size.rows)
                + beyond(corner.column as usize + cell.column, size.columns);
            farthest = farthest.max(steps);
        }
        rest = rest.load(rows);
    }
    farthest
}
