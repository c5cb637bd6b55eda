//! A move as the user's rules see it.

use super::layout::Layout;
use super::walk::Hop;
use crate::{Map, Point};

/// A move that a walker is about to make, for your rule to judge. It lands on the map, and on a
/// wall only under [`breaking`](crate::Search::breaking). A field that you do not read costs
/// nothing.
///
/// ```
/// # use grid_core::{Map, FOUR};
/// let hill = Map::generate([1, 4], |[_, column]| column * column);
/// let climb = hill.search(FOUR).only_if(|step| step.to <= step.from + 3);
/// assert_eq!(climb.spread([0, 0]).reached, 3);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<T, const D: usize = 2> {
    /// The cell that it leaves.
    pub from: T,
    /// The cell that it enters.
    pub to: T,
    /// Where it lands.
    pub point: Point<D>,
    /// Which of the moves it is, from 0.
    pub way: usize,
    /// The walker's state before it. Under [`breaking`](crate::Search::breaking), the walls broken.
    pub state: usize,
    /// The distance walked before it.
    pub distance: i64,
}

/// Turns hops into steps.
#[derive(Clone)]
pub struct Stepper<T, const D: usize> {
    pub layout: Layout<D>,
    cells: Vec<T>,
}

impl<T: Copy, const D: usize> Stepper<T, D> {
    pub fn new(layout: Layout<D>, map: &Map<T, D>) -> Self {
        Stepper { layout, cells: layout.cells_by_spot(map) }
    }

    pub fn step(&self, Hop { from, state, spot, way, distance }: Hop) -> Step<T, D> {
        let to = self.cells[spot];
        // `get` never fails here, but unlike an index it costs nothing if `from` is not read.
        let from = *self.cells.get(from.spot()).unwrap_or(&to);
        Step { from, to, point: self.layout.point_of(spot), way, state, distance }
    }
}
