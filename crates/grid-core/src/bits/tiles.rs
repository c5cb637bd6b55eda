//! A board cut into 16x16 tiles, each the size of a vector register. A front crosses a square tile
//! many cells at a time whichever way it runs, but a 64x1 word only one at a time.

use crate::{bits::kernel::Tile, Board, Cell};

/// Some cells of the tile at `index`.
#[derive(Clone, Copy)]
pub struct Patch<T> {
    pub index: usize,
    pub cells: T,
}

/// The distance from a tile to its south neighbour.
#[derive(Clone, Copy)]
pub struct Stride(pub usize);

impl Stride {
    pub fn of(board: &Board) -> Stride {
        Stride(4 * board.strips() + 1)
    }

    /// The tiles north, south, west and east of the one at `index`.
    pub fn beside(self, index: usize) -> [usize; 4] {
        [index - self.0, index + self.0, index - 1, index + 1]
    }

    pub fn patch<T: Tile>(self, empty: T, Cell { row, column }: Cell) -> Patch<T> {
        let cells = empty.single(row % 16 * 16 + column % 16);
        Patch { index: (row / 16 + 1) * self.0 + column / 16, cells }
    }

    /// The cells of the tile at `index` that a step north, south, west or east from a neighbouring
    /// tile lands on.
    #[inline(always)]
    pub fn entering<T: Tile>(self, tiles: &[T], index: usize) -> [T; 4] {
        let [north, south, west, east] = self.beside(index).map(|index| tiles[index]);
        [south.crossed()[0], north.crossed()[1], east.crossed()[2], west.crossed()[3]]
    }
}

/// The board's tiles in reading order, inside a fence of empty ones.
#[inline(always)]
pub fn cut<T: Tile>(empty: T, board: &Board) -> Vec<T> {
    let (bands, Stride(stride)) = (board.size.rows.div_ceil(16), Stride::of(board));
    let mut tiles = vec![empty; (bands + 2) * stride];
    for strip in 0..board.strips() {
        for band in 0..bands {
            let words = &board.words[board.index(strip, 16 * band)..][..16];
            let four = &mut tiles[(band + 1) * stride + 4 * strip..][..4];
            for (quarter, tile) in four.iter_mut().enumerate() {
                let mut rows = [0; 16];
                for (row, word) in rows.iter_mut().zip(words) {
                    *row = (word >> (16 * quarter)) as u16;
                }
                *tile = empty.with_rows(rows);
            }
        }
    }
    tiles
}
