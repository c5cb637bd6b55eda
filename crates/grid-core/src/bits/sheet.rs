//! A working copy of a board, from which a tile can be lifted at any position.
//!
//! A front crosses a square tile many cells at a time whichever way it runs, but a board's 64x1
//! word only one at a time. So a sheet has narrow strips, 16 cells wide. Any 16 rows of a strip are
//! one load, and a window that straddles two strips is two loads, slid together:
//!
//! ```text
//! |  strip 2  |  strip 3  |
//! |       +---|-------+   |
//! |       |  window   |   |
//! |       +---|-------+   |
//! ```
//!
//! An empty margin surrounds the grid, so searches need no test for the rim.

use super::board::WORD;
use super::direction::Direction;
use super::kernel::{Rows, Tile, SIDE};
use crate::{Board, Cell, Size};

/// The empty cells on each side of the grid.
pub const MARGIN: usize = 2 * SIDE;

/// A position on a sheet, margin included. A window is named by its north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: u32,
    pub column: u32,
}

impl Spot {
    #[inline(always)]
    pub fn of(cell: Cell) -> Spot {
        Spot { row: (cell.row + MARGIN) as u32, column: (cell.column + MARGIN) as u32 }
    }

    #[inline(always)]
    pub fn toward(self, direction: Direction, steps: usize) -> Spot {
        let (Spot { row, column }, steps) = (self, steps as u32);
        match direction {
            Direction::North => Spot { row: row - steps, column },
            Direction::South => Spot { row: row + steps, column },
            Direction::West => Spot { row, column: column - steps },
            Direction::East => Spot { row, column: column + steps },
        }
    }
}

/// The position of a window that lies within one strip, and so is a single load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

pub struct Sheet {
    /// The length of a strip.
    stride: u32,
    /// Strip after strip, from west to east.
    rows: Vec<u16>,
}

impl Sheet {
    fn empty(size: Size) -> Sheet {
        // An odd number of cache lines, so that strips do not evict one another.
        let stride = (size.rows + 2 * MARGIN).next_multiple_of(64) + 32;
        let strips = (size.columns.next_multiple_of(WORD) + 2 * MARGIN) / SIDE + 1;
        // Small positions cannot overflow when a tile is added, which halves the bounds checks.
        assert!(u32::try_from(strips * stride).is_ok(), "{size:?} is too large to search");
        Sheet { stride: stride as u32, rows: vec![0; strips * stride] }
    }

    #[inline(always)]
    pub fn of(kernel: impl Tile, board: &Board) -> Sheet {
        let mut sheet = Sheet::empty(board.size);
        for (strip, words) in board.strips.iter().enumerate() {
            let mut slot = sheet.slot(Spot::of(Cell::new(0, WORD * strip)));
            let (whole, rest) = words.split_at(words.len() / SIDE * SIDE);
            // The last rows are filled up with empty ones, which land in the margin.
            let mut last = [0; SIDE];
            last[..rest.len()].copy_from_slice(rest);
            for words in whole.chunks_exact(SIDE).chain([&last[..]]) {
                let mut place = slot;
                for tile in kernel.quartered(words.try_into().unwrap()) {
                    sheet.set(place, tile);
                    place = sheet.beside(place, Direction::East);
                }
                slot = sheet.beside(slot, Direction::South);
            }
        }
        sheet
    }

    /// The window that starts in `spot`'s row, at the west edge of its strip.
    #[inline(always)]
    pub fn slot(&self, spot: Spot) -> Slot {
        Slot(spot.column / SIDE as u32 * self.stride + spot.row)
    }

    /// The window that adjoins `slot`.
    #[inline(always)]
    pub fn beside(&self, Slot(start): Slot, direction: Direction) -> Slot {
        Slot(match direction {
            Direction::North => start - SIDE as u32,
            Direction::South => start + SIDE as u32,
            Direction::West => start - self.stride,
            Direction::East => start + self.stride,
        })
    }

    #[inline(always)]
    pub fn get<T: Tile>(&self, kernel: T, Slot(start): Slot) -> T {
        kernel.load(Rows::try_from(&self.rows[start as usize..start as usize + SIDE]).unwrap())
    }

    #[inline(always)]
    pub fn set(&mut self, Slot(start): Slot, cells: impl Tile) {
        self.rows[start as usize..start as usize + SIDE].copy_from_slice(&cells.rows());
    }

    /// The cells in the window at `corner`.
    #[inline(always)]
    pub fn window<T: Tile>(&self, kernel: T, corner: Spot) -> T {
        let (west, east, offset) = self.straddled(corner);
        let east = self.get(kernel, east).slid_east(SIDE as u32 - offset);
        self.get(kernel, west).slid_west(offset).or(east)
    }

    /// Adds `cells` to the window at `corner`.
    #[inline(always)]
    pub fn insert<T: Tile>(&mut self, corner: Spot, cells: T) {
        let (west, east, offset) = self.straddled(corner);
        self.set(east, self.get(cells, east).or(cells.slid_west(SIDE as u32 - offset)));
        self.set(west, self.get(cells, west).or(cells.slid_east(offset)));
    }

    /// Takes `cells` out of the window at `corner`, and returns those that were in it.
    #[inline(always)]
    pub fn take<T: Tile>(&mut self, corner: Spot, cells: T) -> T {
        let (taken, (west, east, offset)) = (self.window(cells, corner), self.straddled(corner));
        self.set(east, self.get(cells, east).without(cells.slid_west(SIDE as u32 - offset)));
        self.set(west, self.get(cells, west).without(cells.slid_east(offset)));
        taken.and(cells)
    }

    /// How many windows in a row, from the one at `corner` on, show `pattern` through `mask`.
    /// The pattern must hold a cell, so that the margin ends the row.
    #[inline(always)]
    pub fn repeats<T: Tile>(
        &self,
        corner: Spot,
        direction: Direction,
        mask: T,
        pattern: T,
    ) -> usize {
        let (mut west, _, offset) = self.straddled(corner);
        // Sliding the pattern onto the two strips once is cheaper than sliding each window off them.
        let rest = SIDE as u32 - offset;
        let (west_mask, west_pattern) = (mask.slid_east(offset), pattern.slid_east(offset));
        let (east_mask, east_pattern) = (mask.slid_west(rest), pattern.slid_west(rest));
        let mut count = 0;
        loop {
            let east = self.get(mask, self.beside(west, Direction::East)).unlike(east_pattern);
            let unlike = self.get(mask, west).unlike(west_pattern).and(west_mask);
            if !unlike.or(east.and(east_mask)).is_empty() {
                return count;
            }
            (west, count) = (self.beside(west, direction), count + 1);
        }
    }

    /// The two slots under the window at `corner`, and how far into the first it starts.
    #[inline(always)]
    fn straddled(&self, corner: Spot) -> (Slot, Slot, u32) {
        let west = self.slot(corner);
        (west, self.beside(west, Direction::East), corner.column % SIDE as u32)
    }
}
