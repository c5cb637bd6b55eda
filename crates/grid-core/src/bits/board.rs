//! A set of cells, one bit each, stored as vertical strips 64 cells wide.
//!
//! A word holds 64 cells of a row, the westmost in bit 0. Its north and south neighbours sit
//! beside it in memory, and empty words fence the strips in, so searches need no test for the rim.

use crate::{Cell, Size};

/// A set of the cells of one grid. It takes about one bit a cell.
///
/// ```
/// # use grid_core::{Board, Cell, Size};
/// let mut board = Board::new(Size::new(3, 100));
/// board.insert(Cell::new(2, 70));
/// assert!(board.contains(Cell::new(2, 70)));
/// assert_eq!(board.cell_count(), 1);
/// assert_eq!(board.cells().collect::<Vec<_>>(), [Cell::new(2, 70)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) size: Size,
    /// The distance from a word to its east neighbour.
    pub(crate) stride: usize,
    pub(crate) words: Vec<u64>,
}

impl Board {
    /// An empty set.
    pub fn new(size: Size) -> Board {
        // An odd number of cache lines, so that strips do not evict one another.
        let stride = size.rows.next_multiple_of(16) + 8;
        Board { size, stride, words: vec![0; (size.columns.div_ceil(64) + 2) * stride] }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the set holds `cell`. It holds no cell that is off the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && self.words[self.index(cell.column / 64, cell.row)] >> (cell.column % 64) & 1 != 0
    }

    /// Adds `cell`.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    pub fn insert(&mut self, cell: Cell) {
        assert!(self.size.contains(cell), "{cell:?} is off the grid");
        let index = self.index(cell.column / 64, cell.row);
        self.words[index] |= 1 << (cell.column % 64);
    }

    /// How many cells the set holds. Reads every word.
    pub fn cell_count(&self) -> usize {
        let counts = self.words.iter().map(|word| word.count_ones() as usize);
        counts.sum()
    }

    /// Every cell of the set, in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let filled = self.words.iter().enumerate().filter(|&(_, &word)| word != 0);
        filled.flat_map(|(at, &word)| {
            let (row, west) = (at % self.stride, (at / self.stride - 1) * 64);
            ones(word).map(move |bit| Cell::new(row, west + bit))
        })
    }

    pub(crate) fn strips(&self) -> usize {
        self.size.columns.div_ceil(64)
    }

    pub(crate) fn index(&self, strip: usize, row: usize) -> usize {
        (strip + 1) * self.stride + row
    }

    /// The bits of a strip's words that lie on the grid.
    pub(crate) fn on_grid(&self, strip: usize) -> u64 {
        !0 >> (64 * (strip + 1)).saturating_sub(self.size.columns)
    }
}

/// The position of each set bit, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
