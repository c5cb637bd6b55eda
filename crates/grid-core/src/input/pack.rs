//! Packs rows 64 cells at a time, if they are *clean*: of the right length, with nothing but the
//! format's symbols. Comparing 64 bytes with a symbol gives a word of the board directly, and a
//! byte that matches no symbol shows that the row is not clean. O(cells / 64) comparisons.

use super::format::Symbols;
use super::grid::Grid;
use crate::bits::board::{cells_of_word, WORD};
use crate::bits::kernel::{dispatch, Tile};
use crate::{Board, Size};

/// A grid that is being filled from the top.
pub struct Packer {
    pub grid: Grid,
    /// How many rows are packed.
    pub rows: usize,
    most_marks: usize,
}

impl Packer {
    pub fn new(size: Size, most_marks: usize) -> Packer {
        let mut open = Board::new(size);
        open.strips.fill_with(|| vec![0; size.rows]);
        let grid = Grid { open, sources: Board::new(size), marks: Vec::new() };
        Packer { grid, rows: 0, most_marks }
    }

    pub fn marks_left(&self) -> usize {
        self.most_marks - self.grid.marks.len()
    }

    /// Packs the lines that `text` starts with while they are whole, clean rows of the grid.
    /// Returns how many bytes they take.
    pub fn pack_lines(&mut self, text: &[u8], symbols: Symbols<u8>) -> usize {
        dispatch!(|kernel| self.pack_lines_with(kernel, text, symbols))
    }

    #[inline(always)]
    fn pack_lines_with(&mut self, kernel: impl Tile, text: &[u8], symbols: Symbols<u8>) -> usize {
        let Size { rows, columns } = self.grid.open.size;
        let mut rest = text;
        while let Some([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) = rest.get(columns..) {
            if self.rows == rows || !self.pack(kernel, &rest[..columns], symbols) {
                break;
            }
            rest = after;
        }
        text.len() - rest.len()
    }

    /// Packs `text` if it is a clean row of the grid, and says whether it is.
    pub fn pack_row(&mut self, text: &[u8], symbols: Symbols<u8>) -> bool {
        text.len() == self.grid.open.size.columns
            && dispatch!(|kernel| self.pack(kernel, text, symbols))
    }

    #[inline(always)]
    fn pack(&mut self, kernel: impl Tile, text: &[u8], symbols: Symbols<u8>) -> bool {
        let (row, strips) = (self.rows, &mut self.grid.open.strips);
        let mut is_plain = true;
        for (words, chunk) in strips.iter_mut().zip(text.chunks_exact(WORD)) {
            kernel.read_ahead(chunk);
            let chunk = &padded(chunk, symbols.wall);
            is_plain &= kernel.holds_only(chunk, symbols.wall, symbols.floor);
            words[row] = !kernel.matches(chunk, symbols.wall);
        }
        if let Some(words) = strips.get_mut(text.len() / WORD) {
            // The last word has fewer than 64 cells. To avoid padding, this compares the row's last
            // 64 bytes, and shifts out those that the word before already has.
            let chunk = &padded(&text[text.len().saturating_sub(WORD)..], symbols.wall);
            let overlap = text.len().min(WORD) - text.len() % WORD;
            words[row] = !kernel.matches(chunk, symbols.wall) >> overlap;
            is_plain &= kernel.holds_only(chunk, symbols.wall, symbols.floor);
        }
        let is_clean = is_plain || self.pack_sources_and_marks(kernel, text, symbols);
        self.rows += usize::from(is_clean);
        is_clean
    }

    /// Finds the sources and marks of a row that has more than walls and floor, and says whether
    /// the row is clean.
    #[inline(always)]
    fn pack_sources_and_marks(
        &mut self,
        kernel: impl Tile,
        text: &[u8],
        symbols: Symbols<u8>,
    ) -> bool {
        let (row, grid) = (self.rows, &mut self.grid);
        let (marks_before, mut unknown) = (grid.marks.len(), 0);
        for (strip, chunk) in text.chunks(WORD).enumerate() {
            let chunk = &padded(chunk, symbols.wall);
            let other = grid.open.word(strip, row) & !kernel.matches(chunk, symbols.floor);
            if other == 0 {
                continue;
            }
            let sources = other & kernel.matches(chunk, symbols.source);
            let marks = other & kernel.matches(chunk, symbols.mark);
            unknown = other & !sources & !marks;
            if unknown != 0 {
                break;
            }
            if sources != 0 {
                grid.sources.strip_mut(strip)[row] = sources;
            }
            grid.marks.extend(cells_of_word(marks, strip, row));
        }
        let is_clean = unknown == 0 && grid.marks.len() <= self.most_marks;
        if !is_clean {
            // The row is tried again once it is tidied.
            grid.marks.truncate(marks_before);
        }
        is_clean
    }
}

/// `text`, which is at most a word long, filled up with `wall`.
#[inline(always)]
fn padded(text: &[u8], wall: u8) -> [u8; WORD] {
    text.try_into().unwrap_or_else(|_| {
        let mut chunk = [wall; WORD];
        chunk[..text.len()].copy_from_slice(text);
        chunk
    })
}
