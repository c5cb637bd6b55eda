//! The ways to name the starts or the goals of a search.

use super::layout::Layout;
use crate::{Map, Point};
use std::collections::BTreeSet;

/// The starts or the goals of a [`Search`](crate::Search). Give any of:
///
/// | | such as | cost |
/// |---|---|---|
/// | a point | `[0, 0]` | O(1) |
/// | a cell, for all the points that hold it | `b'S'` | O(cells) |
/// | any number of points | `vec![a, b]`, `map.points().filter(..)` | O(n log n) |
///
/// The compiler infers `Kind`. The trait cannot be implemented outside this crate.
///
/// # Panics
/// The search panics if a point is off the map.
///
/// ```
/// # use grid_core::{Input, FOUR};
/// let maze = Input::new("S...G.S".as_bytes()).letter_map([1, 7], b".SG")?;
/// assert_eq!(maze.search(FOUR).distance(b'S', b'G'), Some(2));
/// assert_eq!(maze.search(FOUR).distance([0, 0], [[0, 5], [0, 3]]), Some(3));
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub trait Places<T, const D: usize, Kind> {
    /// The spots, in order and each once.
    #[doc(hidden)]
    fn spots(self, map: &Map<T, D>, layout: Layout<D>) -> Vec<usize>;
}

// A cell could itself be a point or a list, so only `Kind` keeps the three impls apart.
impl<T, const D: usize> Places<T, D, ()> for Point<D> {
    fn spots(self, _: &Map<T, D>, layout: Layout<D>) -> Vec<usize> {
        vec![layout.spot(self)]
    }
}

impl<T: PartialEq, const D: usize> Places<T, D, [T; 1]> for T {
    fn spots(self, map: &Map<T, D>, layout: Layout<D>) -> Vec<usize> {
        let mut spots = Vec::new();
        for (first, row) in layout.rows_of(map).filter(|(_, row)| row.contains(&self)) {
            let equal = (first..).zip(row).filter(|&(_, cell)| *cell == self);
            spots.extend(equal.map(|(spot, _)| spot));
        }
        spots
    }
}

impl<T, const D: usize, I: IntoIterator<Item = Point<D>>> Places<T, D, Vec<()>> for I {
    fn spots(self, _: &Map<T, D>, layout: Layout<D>) -> Vec<usize> {
        Vec::from_iter(BTreeSet::from_iter(self.into_iter().map(|point| layout.spot(point))))
    }
}
