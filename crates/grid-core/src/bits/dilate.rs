//! Dilation by doubling. A set that has already grown by a diamond of radius r grows by up to
//! r / 2 + 1 more when it is shifted that far in the four directions: the five copies overlap
//! enough to leave no gap. So radius r takes O(log r) passes over the words.
//!
//! Longer shifts would close the gaps too on an endless plane, but not where the rim has cut the
//! diamonds off.

use super::board::{merge, WORD};
use super::kernel::dispatch;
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
    /// `seed` itself, at radius 0. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Dilation, Size};
    /// let mut seed = Board::new(Size::new(3, 3));
    /// seed.insert(Cell::new(0, 0));
    /// assert_eq!(Dilation::new(seed.clone()).cells(), &seed);
    /// ```
    pub fn new(seed: Board) -> Dilation {
        Dilation { cells: seed, radius: 0 }
    }

    /// The cells at most [`radius`](Self::radius) steps from the seed. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Dilation, Size};
    /// let mut seed = Board::new(Size::new(3, 3));
    /// seed.insert(Cell::new(0, 0));
    /// assert_eq!(Dilation::new(seed).grown_to(1).cells().cell_count(), 3);
    /// ```
    pub fn cells(&self) -> &Board {
        &self.cells
    }

    /// How far the seed has grown. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Board, Dilation, Size};
    /// assert_eq!(Dilation::new(Board::new(Size::new(3, 3))).grown_to(5).radius(), 5);
    /// ```
    pub fn radius(&self) -> usize {
        self.radius
    }

    /// The same seed at `radius`. O(cells / 64 × log radius).
    ///
    /// # Panics
    /// If `radius` is not above this one's.
    ///
    /// ```
    /// # use grid_core::{Board, Cell, Dilation, Size};
    /// let mut seed = Board::new(Size::new(3, 3));
    /// seed.insert(Cell::new(0, 0));
    /// assert_eq!(Dilation::new(seed).grown_to(1).grown_to(3).cells().cell_count(), 8);
    /// ```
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
        let cells = dispatch!(|_kernel| shifted_four_ways(&self.cells, step));
        Dilation { cells, radius: self.radius + step }
    }
}

/// The union of `from` and its four copies moved by `distance`.
#[inline(always)]
fn shifted_four_ways(from: &Board, distance: usize) -> Board {
    let (mut to, rows) = (Board::new(from.size), from.size.rows);
    let (whole_strips, bits) = (distance / WORD, distance % WORD);
    let blank = vec![0; rows];
    let words = |strip: usize| &from.strip_or(strip, &blank)[..rows];
    for strip in 0..from.strips.len() {
        // A word that is `distance` away straddles two strips.
        let [west, far_west] = [0, 1].map(|far| words(strip.wrapping_sub(whole_strips + far)));
        let [east, far_east] = [0, 1].map(|far| words(strip + whole_strips + far));
        let (own, on_grid) = (words(strip), from.on_grid(strip));
        let grown = &mut to.strip_mut(strip)[..rows];
        for row in 0..rows {
            // The far word is shifted in two steps, because a single shift by 64 would overflow.
            let from_west = west[row] << bits | far_west[row] >> 1 >> (WORD - 1 - bits);
            let from_east = east[row] >> bits | far_east[row] << 1 << (WORD - 1 - bits);
            grown[row] = (own[row] | from_west | from_east) & on_grid;
        }
        let distance = distance.min(rows);
        merge(&mut grown[distance..], own);
        merge(grown, &own[distance..]);
    }
    to
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Picture, Random};
    use crate::{Cell, Size};

    #[test]
    fn holds_exactly_the_cells_within_the_radius() {
        let mut random = Random(3);
        for _ in 0..40 {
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

    #[test]
    fn grows_by_more_than_a_word_at_once() {
        let (mut board, seed) = (Board::new(Size::new(2, 1500)), Cell::new(0, 750));
        board.insert(seed);
        let grown = Dilation::new(board).grown_to(700);
        assert_eq!(grown.cells().cell_count(), 1401 + 1399);
        assert!(grown.cells().cells().all(|cell| cell.distance(seed) <= 700));
    }
}
