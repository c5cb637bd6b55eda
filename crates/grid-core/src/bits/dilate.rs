//! Dilation by doubling. A set that has already grown by a diamond of radius r grows by up to
//! r / 2 + 1 more when it is shifted that far in the four directions: the five copies overlap
//! enough to leave no gap. So radius r takes O(log r) passes over the words.
//!
//! Longer shifts would close the gaps too on an endless plane, but not where the rim has cut the
//! diamonds off.

use crate::bits::kernel::dispatch;
use crate::Board;

/// A set that has grown, through walls and all, by a known number of steps.
///
/// ```
/// # use grid_core::{Board, Cell, Dilation, Size};
/// let mut seed = Board::new(Size::new(9, 9));
/// seed.insert(Cell::new(4, 4));
/// let grown = Dilation::new(seed).grown_to(2);
/// assert_eq!((grown.radius(), grown.cells().cell_count()), (2, 13));
/// ```
#[derive(Clone, Debug)]
pub struct Dilation {
    cells: Board,
    radius: usize,
}

impl Dilation {
    /// `seed` itself, at radius 0.
    pub fn new(seed: Board) -> Dilation {
        Dilation { cells: seed, radius: 0 }
    }

    /// The cells at most [`radius`](Self::radius) steps from the seed.
    pub fn cells(&self) -> &Board {
        &self.cells
    }

    /// How far the seed has grown.
    pub fn radius(&self) -> usize {
        self.radius
    }

    /// The same seed at `radius`.
    ///
    /// # Panics
    /// If `radius` is not above this one's.
    pub fn grown_to(&self, radius: usize) -> Dilation {
        assert!(radius > self.radius, "a dilation can only grow");
        let mut grown = self.step_toward(radius);
        while grown.radius < radius {
            grown = grown.step_toward(radius);
        }
        grown
    }

    fn step_toward(&self, radius: usize) -> Dilation {
        let step = (radius - self.radius).min(self.radius / 2 + 1);
        // The loops are plain, but the compiler widens them if it may use AVX2.
        let cells = dispatch!(|_empty| shifted_four_ways(&self.cells, step));
        Dilation { cells, radius: self.radius + step }
    }
}

/// The union of `from` and its four copies moved by `distance`.
#[inline(always)]
fn shifted_four_ways(from: &Board, distance: usize) -> Board {
    let mut to = Board::new(from.size);
    let (rows, strips) = (from.size.rows, from.strips());
    let (far, bits) = (distance / 64, distance % 64);
    // Any strip off the grid reads as the empty fence.
    let strip = |strip: usize| &from.words[from.index(strip.min(strips), 0)..][..rows];
    for at in 0..strips {
        let (own, on_grid) = (strip(at), from.on_grid(at));
        let [west, far_west] = [far, far + 1].map(|far| strip(at.wrapping_sub(far)));
        let [east, far_east] = [far, far + 1].map(|far| strip(at + far));
        let out = &mut to.words[from.index(at, 0)..][..rows];
        for row in 0..rows {
            let from_west = west[row] << bits | far_west[row] >> 1 >> (63 - bits);
            let from_east = east[row] >> bits | far_east[row] << 1 << (63 - bits);
            out[row] = (own[row] | from_west | from_east) & on_grid;
        }
        let distance = distance.min(rows);
        merge(&mut out[distance..], own);
        merge(out, &own[distance..]);
    }
    to
}

#[inline(always)]
fn merge(into: &mut [u64], words: &[u64]) {
    into.iter_mut().zip(words).for_each(|(into, word)| *into |= word);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Picture, Random};
    use crate::Cell;

    #[test]
    fn holds_exactly_the_cells_within_the_radius() {
        let mut random = Random(3);
        for _ in 0..600 {
            let picture = Picture::any(&mut random);
            let seeds: Vec<Cell> =
                (0..=random.below(3)).map(|_| picture.any_cell(&mut random)).collect();
            let mut board = Board::new(picture.size());
            seeds.iter().for_each(|&seed| board.insert(seed));
            let mut grown = Dilation::new(board);
            for _ in 0..3 {
                let radius = grown.radius() + 1 + random.below(2 * grown.radius() + 25);
                grown = grown.grown_to(radius);
                let near = |cell: &Cell| seeds.iter().any(|seed| seed.distance(*cell) <= radius);
                let expected: Vec<Cell> = picture.cells().filter(near).collect();
                assert_eq!(grown.cells().cell_count(), expected.len(), "{seeds:?} to {radius}");
                assert!(expected.iter().all(|&cell| grown.cells().contains(cell)));
            }
        }
    }
}
