//! Gives each cell a number, its *spot*, with unused spots after each row and layer as far as any
//! move reaches. A move is then one addition, and needs no test for the rim: it lands on that
//! fence. The fence after a row is also the one before the next.

use crate::map::{index_of, point_at, Map, Point};

#[derive(Clone, Copy, Debug)]
pub struct Layout<const D: usize> {
    pub sides: [usize; D],
    /// The sides with their fences.
    pub fenced: [usize; D],
    /// How many spots come before the first cell. No move adds or subtracts more than this.
    pub margin: usize,
    /// How many spots there are.
    pub length: usize,
}

impl<const D: usize> Layout<D> {
    /// Panics unless the cells and their fences are fewer than 2³⁰, because a node has 32 bits for
    /// its spot and a region has 31 for its size.
    pub fn new(sides: [usize; D], moves: &[[isize; D]]) -> Self {
        let (mut fenced, mut margin, mut length) = (sides, 0, 1);
        for axis in (0..D).rev() {
            let reach = moves.iter().fold(0, |most, by| by[axis].unsigned_abs().max(most));
            fenced[axis] = sides[axis].saturating_add(reach);
            let longer = fenced[axis].saturating_mul(length);
            assert!(longer < 1 << 30, "too many cells to search");
            (margin, length) = (margin + reach * length, longer);
        }
        Layout { sides, fenced, margin, length: margin + length }
    }

    /// What a move adds to a spot.
    pub fn offset(&self, by: [isize; D]) -> isize {
        (0..D).fold(0, |offset, axis| offset * self.fenced[axis] as isize + by[axis])
    }

    pub fn spot(&self, point: Point<D>) -> usize {
        // This call panics if the point is off the map. The next would accept one on the fence.
        index_of(self.sides, point);
        self.margin + index_of(self.fenced, point)
    }

    pub fn point_of(&self, spot: usize) -> Point<D> {
        point_at(self.fenced, spot - self.margin)
    }

    /// The first spot and the cells of each row.
    pub fn rows_of<T>(self, map: &Map<T, D>) -> impl Iterator<Item = (usize, &[T])> {
        let rows = map.cells.chunks(self.sides[D - 1]).enumerate();
        rows.map(move |(number, row)| (self.spot(point_at(self.sides, number * row.len())), row))
    }

    /// Writes `paint(cell)` at the spot of each cell.
    pub fn paint<T: Copy, U>(&self, map: &Map<T, D>, spots: &mut [U], paint: impl Fn(T) -> U) {
        for (first, row) in self.rows_of(map) {
            spots[first..].iter_mut().zip(row).for_each(|(spot, &cell)| *spot = paint(cell));
        }
    }

    /// The cell at each spot. The fence holds copies of the first cell.
    pub fn cells_by_spot<T: Copy>(&self, map: &Map<T, D>) -> Vec<T> {
        let mut cells = vec![map.cells[0]; self.length];
        self.paint(map, &mut cells, |cell| cell);
        cells
    }
}
