//! The safe twin of the AVX2 kernel, for every other processor.

use super::{Rows, Tile, SIDE};
use crate::bits::direction::Direction;
use std::array::from_fn;

/// A tile in four words of four rows, each word's northmost row in its low bits.
#[derive(Clone, Copy)]
pub struct Portable([u64; 4]);

pub const PORTABLE: Portable = Portable([0; 4]);

/// Multiplying a row by this repeats it in all four rows of a word.
const EVERY_ROW: u64 = 0x0001_0001_0001_0001;
/// Multiplying by this gathers the low bits of eight bytes in the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

impl Portable {
    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }

    /// Off the tile there are only empty words.
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).map_or(0, |&word| word)
    }
}

impl Tile for Portable {
    #[inline(always)]
    fn load(self, rows: Rows) -> Self {
        let row = |word: usize, row: usize| u64::from(rows[4 * word + row]) << (16 * row);
        Self::from_words(|word| row(word, 0) | row(word, 1) | row(word, 2) | row(word, 3))
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        from_fn(|row| (self.0[row / 4] >> (16 * (row % 4))) as u16)
    }

    #[inline(always)]
    fn quartered(self, words: &[u64; SIDE]) -> [Self; 4] {
        from_fn(|quarter| self.load(from_fn(|row| (words[row] >> (SIDE * quarter)) as u16)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & other.0[word])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] | other.0[word])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & !other.0[word])
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self.and(other).0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn slid_west(self, columns: u32) -> Self {
        let kept = (0xffff >> columns) * EVERY_ROW;
        Self::from_words(|word| self.0[word] >> columns & kept)
    }

    #[inline(always)]
    fn slid_east(self, columns: u32) -> Self {
        let kept = (0xffff >> columns) * EVERY_ROW;
        Self::from_words(|word| (self.0[word] & kept) << columns)
    }

    #[inline(always)]
    fn rolled_north(self, rows: u32) -> Self {
        let word = |at: usize| u128::from(self.0[(at + rows as usize / 4) % 4]);
        Self::from_words(|at| ((word(at + 1) << 64 | word(at)) >> (rows % 4 * 16)) as u64)
    }

    #[inline(always)]
    fn moved(self, direction: Direction) -> Self {
        match direction {
            Direction::North => Self::from_words(|at| self.0[at] >> 16 | self.word(at + 1) << 48),
            Direction::South => {
                Self::from_words(|at| self.0[at] << 16 | self.word(at.wrapping_sub(1)) >> 48)
            }
            Direction::West => self.slid_west(1),
            Direction::East => self.slid_east(1),
        }
    }

    #[inline(always)]
    fn crossed(self, direction: Direction) -> Self {
        match direction {
            Direction::North => Self([0, 0, 0, self.0[0] << 48]),
            Direction::South => Self([self.0[3] >> 48, 0, 0, 0]),
            Direction::West => self.slid_east(15),
            Direction::East => self.slid_west(15),
        }
    }

    #[inline(always)]
    fn first_row(self) -> u32 {
        let half = |word: usize| u128::from(self.0[word]) | u128::from(self.0[word + 1]) << 64;
        let (skipped, half) = if half(0) == 0 { (8, half(2)) } else { (0, half(0)) };
        skipped + half.trailing_zeros() / 16
    }

    #[inline(always)]
    fn first_column(self) -> u32 {
        let four_rows = self.0.iter().fold(0, |all, word| all | word);
        let two_rows = four_rows | four_rows >> 32;
        (two_rows | two_rows >> 16).trailing_zeros()
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 64], symbol: u8) -> u64 {
        let equal: [u8; 64] = from_fn(|at| u8::from(text[at] == symbol));
        let eight = |at: usize| u64::from_le_bytes(from_fn(|byte| equal[8 * at + byte]));
        (0..8).map(|at| eight(at).wrapping_mul(GATHER) >> 56 << (8 * at)).sum()
    }

    #[inline(always)]
    fn holds_only(self, text: &[u8; 64], one: u8, other: u8) -> bool {
        text.iter().fold(true, |all, &byte| all & ((byte == one) | (byte == other)))
    }
}
