//! Dilation by doubling. A set that has already grown by a diamond of radius r grows by up to
//! r / 2 + 1 more when it is shifted that far in the four directions: the five copies overlap
//! enough to leave no gap. So radius r takes O(log r) passes over the words.
//!
//! Longer shifts would close the gaps too on an endless plane, but not where the rim has cut the
//! diamonds off.

use crate::kernel::dispatch;
use crate::Board;

/// A set that has grown, through walls and all, by a known number of steps.
///
/// ```
/// # use grid_core::{Board, Cell, Dilation, Size};
/// let mut seed = Board::new(Size::new(9, 9));
/// seed.insert(Cell::new(4, 4));
/// let (start, mut grown) = (Dilation::new(seed), Dilation::default());
/// grown.grow_from(&start, 2, &mut Board::default());
/// assert_eq!((grown.radius(), grown.cells().cell_count()), (2, 13));
/// ```
#[derive(Clone, Debug, Default)]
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

    /// Becomes `smaller` grown to `radius`. What `scratch` held is lost.
    ///
    /// # Panics
    /// If `radius` is not above `smaller`'s.
    pub fn grow_from(&mut self, smaller: &Dilation, radius: usize, scratch: &mut Board) {
        assert!(radius > smaller.radius, "a dilation can only grow");
        let step = |from: usize| (radius - from).min(from / 2 + 1);
        shift_four_ways(&smaller.cells, step(smaller.radius), &mut self.cells);
        self.radius = smaller.radius + step(smaller.radius);
        while self.radius < radius {
            std::mem::swap(&mut self.cells, scratch);
            shift_four_ways(scratch, step(self.radius), &mut self.cells);
            self.radius += step(self.radius);
        }
    }
}

/// Makes `to` the union of `from` and its four copies moved by `distance`.
fn shift_four_ways(from: &Board, distance: usize, to: &mut Board) {
    dispatch!(|_empty| shift_inlined(from, distance, to));
}

#[inline(always)]
fn shift_inlined(from: &Board, distance: usize, to: &mut Board) {
    if to.size != from.size || to.words.is_empty() {
        *to = Board::new(from.size);
    }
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
            let (mut grown, mut scratch) = (Dilation::new(board), Board::default());
            for _ in 0..3 {
                let smaller = grown.clone();
                let radius = smaller.radius() + 1 + random.below(2 * smaller.radius() + 25);
                grown.grow_from(&smaller, radius, &mut scratch);
                let near = |cell: &Cell| seeds.iter().any(|seed| seed.distance(*cell) <= radius);
                let expected: Vec<Cell> = picture.cells().filter(near).collect();
                assert_eq!(grown.cells().cell_count(), expected.len(), "{seeds:?} to {radius}");
                assert!(expected.iter().all(|&cell| grown.cells().contains(cell)));
            }
        }
    }
}
