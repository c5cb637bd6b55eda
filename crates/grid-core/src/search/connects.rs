//! Whether there is a route at all. Order does not matter to that, so with the four usual moves the
//! flood fills whole tiles at once.

use super::bitset::word_of;
use super::builder::Search;
use super::moves::FOUR;
use super::walk::OPEN;
use crate::{joined, Board, Cell, Point, Size};

impl<T: Copy, const D: usize, const N: usize> Search<'_, T, D, N> {
    /// Whether [`distance`](Self::distance) would find a route. With the moves of [`FOUR`], in any
    /// order, it runs [`joined`], whose vector code adds about 20 KiB to a bundle. O(cells ×
    /// moves).
    ///
    /// # Panics
    /// If a point is off the map.
    ///
    /// ```
    /// # use grid_core::{Input, EIGHT, FOUR};
    /// let maze = Input::new("01\n10".as_bytes()).digit_map([2, 2], 0..=1)?;
    /// assert!(!maze.search(FOUR).through(|cell| cell == 0).connects([0, 0], [1, 1]));
    /// assert!(maze.search(EIGHT).through(|cell| cell == 0).connects([0, 0], [1, 1]));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn connects(self, start: Point<D>, goal: Point<D>) -> bool {
        let Search { layout, walk, .. } = &self;
        if D != 2 || N != 4 || !FOUR.iter().all(|by| self.has_move(by)) {
            return self.distance(start, goal).is_some();
        }
        let width = layout.fenced[1];
        let [start, goal] = [start, goal].map(|point| layout.spot(point) - layout.margin);
        let [start, goal] = [start, goal].map(|spot| Cell::new(spot / width, spot % width));
        let mut open = Board::new(Size::new(layout.sides[0], layout.sides[1]));
        let rows = walk.marks[layout.margin..].chunks(width).take(layout.sides[0]);
        for (row, marks) in rows.enumerate() {
            for (strip, part) in marks[..layout.sides[1]].chunks(64).enumerate() {
                open.strip_mut(strip)[row] = word_of(part.iter().map(|&mark| mark == OPEN));
            }
        }
        open.insert(start);
        joined(&open, start, goal)
    }

    /// Whether a move on a flat map takes every spot where `by` does.
    fn has_move(&self, by: &[isize; 2]) -> bool {
        let Search { layout, walk, .. } = &self;
        let fenced = layout.fenced[1] > layout.sides[1];
        fenced && walk.offsets.contains(&(by[0] * layout.fenced[1] as isize + by[1]))
    }
}
