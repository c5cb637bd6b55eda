//! A set of cells, one bit each, stored as upright strips 64 cells wide.
//!
//! ```text
//!           strip 0     strip 1
//! row 0   [ word 0  ] [ word 0  ]     bit 0 is a word's westmost cell
//! row 1   [ word 1  ] [ word 1  ]
//! ```
//!
//! A strip takes no memory until it is written. At these sizes a fresh page costs as much as
//! searching it, and a board of fires is mostly empty.

use crate::{Cell, Size};

/// The cells in a word.
pub const WORD: usize = u64::BITS as usize;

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
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) size: Size,
    /// From west to east. Each has a word for every row, or no words at all.
    pub(crate) strips: Vec<Vec<u64>>,
}

impl Board {
    /// An empty set. O(columns / 64), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Size};
    /// assert_eq!(Board::new(Size::new(2, 3)).cell_count(), 0);
    /// ```
    pub fn new(size: Size) -> Board {
        Board { size, strips: vec![Vec::new(); size.columns.div_ceil(WORD)] }
    }

    /// The size of the grid. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Size};
    /// assert_eq!(Board::new(Size::new(2, 3)).size(), Size::new(2, 3));
    /// ```
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the set holds `cell`. It holds no cell that is off the grid. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Size};
    /// let mut board = Board::new(Size::new(2, 3));
    /// board.insert(Cell::new(1, 2));
    /// assert!(board.contains(Cell::new(1, 2)) && !board.contains(Cell::new(9, 9)));
    /// ```
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.word(cell.column / WORD, cell.row) >> (cell.column % WORD) & 1 != 0
    }

    /// Adds `cell`. O(1), or O(rows) for the first cell in each 64 columns.
    ///
    /// # Panics
    /// If `cell` is off the grid.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Size};
    /// let mut board = Board::new(Size::new(2, 3));
    /// board.insert(Cell::new(1, 2));
    /// board.insert(Cell::new(1, 2));
    /// assert_eq!(board.cell_count(), 1);
    /// ```
    pub fn insert(&mut self, cell: Cell) {
        assert!(self.size.contains(cell), "{cell:?} is off the grid");
        self.strip_mut(cell.column / WORD)[cell.row] |= 1 << (cell.column % WORD);
    }

    /// How many cells the set holds. O(cells / 64), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Size};
    /// let mut board = Board::new(Size::new(2, 3));
    /// board.insert(Cell::new(1, 2));
    /// assert_eq!(board.cell_count(), 1);
    /// ```
    pub fn cell_count(&self) -> usize {
        self.strips.iter().flatten().map(|word| word.count_ones() as usize).sum()
    }

    /// Every cell of the set, in no promised order. O(cells / 64) and O(1) for each that it holds,
    /// and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Size};
    /// let mut board = Board::new(Size::new(2, 3));
    /// board.insert(Cell::new(1, 2));
    /// assert!(board.cells().eq([Cell::new(1, 2)]));
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.strips.iter().enumerate().flat_map(|(strip, words)| {
            let filled = words.iter().enumerate().filter(|&(_, &word)| word != 0);
            filled.flat_map(move |(row, &word)| cells_of_word(word, strip, row))
        })
    }

    /// A word of a strip. Off the grid there are only empty words.
    #[inline]
    pub(crate) fn word(&self, strip: usize, row: usize) -> u64 {
        self.strips.get(strip).and_then(|words| words.get(row)).map_or(0, |&word| word)
    }

    /// A strip's words, one for every row.
    #[inline]
    pub(crate) fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        let words = &mut self.strips[strip];
        if words.is_empty() {
            *words = vec![0; self.size.rows];
        }
        words
    }

    /// A strip's words, or `blank` if it is off the grid or has never been written.
    pub(crate) fn strip_or<'a>(&'a self, strip: usize, blank: &'a [u64]) -> &'a [u64] {
        self.strips.get(strip).filter(|words| !words.is_empty()).map_or(blank, Vec::as_slice)
    }

    /// The cells of the set that are on the rim of the grid, which must not be empty.
    pub(crate) fn on_rim(&self) -> Vec<Cell> {
        let (bottom, right) = (self.size.rows - 1, self.size.columns - 1);
        let mut cells = Vec::new();
        for (strip, words) in self.strips.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let bit = |column: usize| u64::from(column / WORD == strip) << (column % WORD);
            let sides = bit(0) | bit(right);
            // Most strips touch the rim only at their ends.
            let step = if sides == 0 { bottom.max(1) } else { 1 };
            for (row, word) in words.iter().enumerate().step_by(step) {
                let rim = if row == 0 || row == bottom { !0 } else { sides };
                cells.extend(cells_of_word(word & rim, strip, row));
            }
        }
        cells
    }

    /// The bits of a strip's words that lie on the grid.
    pub(crate) fn on_grid(&self, strip: usize) -> u64 {
        !0 >> (WORD * (strip + 1)).saturating_sub(self.size.columns)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        let same_strip =
            |strip| (0..self.size.rows).all(|row| self.word(strip, row) == other.word(strip, row));
        self.size == other.size && (0..self.strips.len()).all(same_strip)
    }
}

impl Eq for Board {}

/// The cells that `word` stands for in a strip and a row, from west to east.
pub fn cells_of_word(mut word: u64, strip: usize, row: usize) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(Cell::new(row, WORD * strip + bit))
    })
}

/// The cells of a strip that are at most one step from its `own`, or from those of the strips
/// `west` and `east` of it. Some may lie off the grid.
#[inline(always)]
pub fn spread_strip(west: &[u64], own: &[u64], east: &[u64]) -> Vec<u64> {
    let mut words = own.to_vec();
    for (word, (west, east)) in words.iter_mut().zip(west.iter().zip(east)) {
        *word |= west >> (WORD - 1) | *word << 1 | *word >> 1 | east << (WORD - 1);
    }
    merge(&mut words[1..], own);
    merge(&mut words, &own[1..]);
    words
}

/// Adds the cells of `words` to as many words of `into`.
#[inline(always)]
pub fn merge(into: &mut [u64], words: &[u64]) {
    into.iter_mut().zip(words).for_each(|(into, word)| *into |= word);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_equal_when_their_sizes_and_cells_are() {
        let empty = Board::new(Size::new(3, 130));
        let (mut written, mut filled) = (empty.clone(), empty.clone());
        written.strip_mut(1);
        filled.insert(Cell::new(2, 129));
        assert_eq!(empty, written);
        assert_ne!(empty, filled);
        assert_ne!(empty, Board::new(Size::new(3, 131)));
    }

    #[test]
    fn a_cell_that_is_reached_from_every_side_is_reached() {
        let (first, last) = (1, 1 << 63);
        let own = [0b10 | last >> 1, 0b101 << 8, 0b10 << 8];
        let spread = spread_strip(&[last, 0, 0], &own, &[first, 0, 0]);
        let expected =
            [0b111 | 0b101 << 8 | 0b111 << 61, 0b10 | 0b11111 << 7 | last >> 1, 0b111 << 8];
        assert_eq!(spread, expected);
    }

    #[test]
    fn a_cell_is_held_once_and_only_on_the_grid() {
        let mut board = Board::new(Size::new(2, 70));
        board.insert(Cell::new(1, 69));
        board.insert(Cell::new(1, 69));
        assert_eq!(Vec::from_iter(board.cells()), [Cell::new(1, 69)]);
        for (row, column) in [(1, 5), (2, 69), (1, 70), (1, 133), (usize::MAX, usize::MAX)] {
            assert!(!board.contains(Cell::new(row, column)));
        }
    }
}
