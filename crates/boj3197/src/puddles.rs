//! A lake with little water, without melting it. It pays on `glacier`.
//!
//! Two cells of water that are d steps apart melt toward each other, and join on day d / 2. So the
//! swans meet when the longest hop of the best chain of such cells has closed. Prim's algorithm
//! finds that chain in O(n^2) for n cells, however large the lake is.

use grid_core::{Board, Cell};

/// With more water than this, melting is faster.
const MOST_CELLS: usize = 2048;

/// The water that the first swan has not come to. Its columns of small numbers let the compiler
/// work on eight cells at once. Half of the longest distance fits, as a side is at most 20,000.
#[derive(Default)]
struct Unvisited {
    rows: Vec<i16>,
    columns: Vec<i16>,
    /// The day on which each joins a cell that the swan has come to.
    days: Vec<i16>,
}

impl Unvisited {
    /// Moves the swan to `cell`, and returns the next day on which some water joins its own.
    fn hop_to(&mut self, cell: Cell) -> i16 {
        let gap = |from: i16, to: usize| (from - to as i16).max(to as i16 - from) as u16;
        let mut soonest = i16::MAX;
        for ((day, &row), &column) in self.days.iter_mut().zip(&self.rows).zip(&self.columns) {
            let steps = gap(row, cell.row) + gap(column, cell.column);
            *day = (*day).min((steps / 2) as i16);
            soonest = soonest.min(*day);
        }
        soonest
    }

    /// Takes out a cell that joins on `day`.
    fn take(&mut self, day: i16) -> Option<Cell> {
        // Whole blocks are searched without a branch, which is several times faster.
        const BLOCK: usize = 32;
        let has_day =
            |days: &[i16]| days.iter().fold(false, |found, &other| found | (other == day));
        let start = BLOCK * self.days.chunks(BLOCK).position(has_day)?;
        let index = start + self.days[start..].iter().position(|&other| other == day)?;
        self.days.swap_remove(index);
        let (row, column) = (self.rows.swap_remove(index), self.columns.swap_remove(index));
        Some(Cell::new(row as usize, column as usize))
    }
}

/// The answer, or `None` if the lake has too much water for this method.
pub fn days_until_meeting(water: &Board, mut swan: Cell, other: Cell) -> Option<usize> {
    let mut unvisited = Unvisited::default();
    for cell in water.cells() {
        if unvisited.days.len() == MOST_CELLS {
            return None;
        }
        unvisited.rows.push(cell.row as i16);
        unvisited.columns.push(cell.column as i16);
        unvisited.days.push(i16::MAX);
    }
    let mut today = 0;
    while swan != other {
        let day = unvisited.hop_to(swan);
        today = today.max(day);
        swan = unvisited.take(day)?;
    }
    Some(today as usize)
}
