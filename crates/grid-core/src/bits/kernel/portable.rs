//! The safe twin of the AVX2 kernel, for every other processor: eight rows to each half.

use super::Tile;
use std::array::from_fn;

pub const EMPTY: [u128; 2] = [0; 2];
/// The first column of every row.
const WEST: u128 = u128::MAX / 0xffff;
const EAST: u128 = WEST << 15;

impl Tile for [u128; 2] {
    fn with_rows(self, rows: [u16; 16]) -> Self {
        [0, 8].map(|top| (0..8).map(|row| u128::from(rows[top + row]) << (16 * row)).sum())
    }
    fn matches(self, chunk: &[u8; 64], symbol: u8) -> u64 {
        let equal = chunk.map(|byte| u8::from(byte == symbol));
        let eight = |at: usize| u64::from_le_bytes(from_fn(|byte| equal[8 * at + byte]));
        // The product gathers each byte's low bit in the top byte.
        (0..8).map(|at| eight(at).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at)).sum()
    }
    fn and(self, [top, bottom]: Self) -> Self {
        [self[0] & top, self[1] & bottom]
    }
    fn or(self, [top, bottom]: Self) -> Self {
        [self[0] | top, self[1] | bottom]
    }
    fn without(self, [top, bottom]: Self) -> Self {
        self.and([!top, !bottom])
    }
    fn meets(self, other: Self) -> bool {
        self.and(other) != EMPTY
    }
    fn first(self) -> u8 {
        let half = usize::from(self[0] == 0);
        128 * half as u8 + self[half].trailing_zeros() as u8
    }
    fn moved(self) -> [Self; 4] {
        let [top, bottom] = self;
        [
            [top >> 16 | bottom << 112, bottom >> 16],
            [top << 16, bottom << 16 | top >> 112],
            self.map(|half| half >> 1 & !EAST),
            self.map(|half| half << 1 & !WEST),
        ]
    }
    fn crossed(self) -> [Self; 4] {
        [
            [0, self[0] << 112],
            [self[1] >> 112, 0],
            self.map(|half| half << 15 & EAST),
            self.map(|half| half >> 15 & WEST),
        ]
    }
}
