//! A grid of any cell, kept as one list in reading order.

use std::ops::{Index, IndexMut};

/// A place on a [`Map`], counted from 0: `[row, column]`, or `[layer, row, column]`.
///
/// ```
/// # use grid_core::{Map, Point};
/// let [row, column]: Point = Map::filled([2, 3], 0).corner();
/// assert_eq!((row, column), (1, 2));
/// ```
pub type Point<const D: usize = 2> = [usize; D];

/// A grid with a `T` in each cell and `D` dimensions. Its sides come in the order of a [`Point`].
///
/// [`Input`](crate::Input) reads one, and [`search`](Map::search) searches it. It takes
/// `size_of::<T>()` bytes a cell.
///
/// # Panics
/// Indexing, which is O(1), panics if the point is off the map.
///
/// ```
/// # use grid_core::Map;
/// let mut map = Map::filled([2, 3], b'.');
/// map[[1, 2]] = b'#';
/// assert_eq!(map.cells(), b".....#");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map<T, const D: usize = 2> {
    pub(crate) sides: [usize; D],
    pub(crate) cells: Vec<T>,
}

impl<T: Copy, const D: usize> Map<T, D> {
    /// A map with `cell` everywhere. A board with nothing on it is filled with `()`. O(cells).
    ///
    /// # Panics
    /// If a side is 0.
    ///
    /// ```
    /// # use grid_core::Map;
    /// assert_eq!(Map::filled([2, 1, 2], 7).cells(), [7; 4]);
    /// ```
    pub fn filled(sides: [usize; D], cell: T) -> Self {
        Map { sides, cells: vec![cell; cell_count(sides)] }
    }

    /// A map with `cell_at(point)` at each point, asked in reading order. O(cells).
    ///
    /// # Panics
    /// If a side is 0.
    ///
    /// ```
    /// # use grid_core::Map;
    /// let map = Map::generate([2, 2], |[row, column]| 10 * row + column);
    /// assert_eq!(map.cells(), [0, 1, 10, 11]);
    /// ```
    pub fn generate(sides: [usize; D], cell_at: impl FnMut(Point<D>) -> T) -> Self {
        Map { sides, cells: points_within(sides).map(cell_at).collect() }
    }

    /// The same map with each cell changed. O(cells), and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// assert_eq!(Map::filled([1, 2], 7).mapped(|height| height > 5).cells(), [true, true]);
    /// ```
    pub fn mapped<U>(&self, change: impl FnMut(T) -> U) -> Map<U, D> {
        Map { sides: self.sides, cells: self.cells.iter().copied().map(change).collect() }
    }

    /// `[rows, columns]`, or `[layers, rows, columns]`. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// assert_eq!(Map::filled([2, 3], ()).sides(), [2, 3]);
    /// ```
    pub fn sides(&self) -> [usize; D] {
        self.sides
    }

    /// The last point: the bottom right corner. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// assert_eq!(Map::filled([2, 3], ()).corner(), [1, 2]);
    /// ```
    pub fn corner(&self) -> Point<D> {
        self.sides.map(|side| side - 1)
    }

    /// Every cell, in reading order. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// assert_eq!(Map::filled([2, 3], 2).cells().iter().sum::<i32>(), 12);
    /// ```
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Each row from the top, layer after layer. O(1) a row, and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// let map = Map::generate([2, 2], |[row, _]| row);
    /// assert_eq!(map.rows().collect::<Vec<_>>(), [[0, 0], [1, 1]]);
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.sides[D - 1])
    }

    /// Every point, in reading order. The map may be changed meanwhile. O(1) a point, and never
    /// panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// let points: Vec<_> = Map::filled([2, 2], ()).points().collect();
    /// assert_eq!(points, [[0, 0], [0, 1], [1, 0], [1, 1]]);
    /// ```
    pub fn points(&self) -> impl Iterator<Item = Point<D>> + 'static {
        points_within(self.sides)
    }

    /// The points that hold `cell`, in reading order. O(cells), and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// let map = Map::generate([2, 2], |[row, column]| row + column);
    /// assert_eq!(map.points_of(1), [[0, 1], [1, 0]]);
    /// ```
    pub fn points_of(&self, cell: T) -> Vec<Point<D>>
    where
        T: PartialEq,
    {
        let found = self.cells.iter().enumerate().filter(|&(_, &other)| other == cell);
        found.map(|(index, _)| point_at(self.sides, index)).collect()
    }

    /// How many cells are `wanted`. O(cells), and never panics.
    ///
    /// ```
    /// # use grid_core::Map;
    /// assert_eq!(Map::generate([3, 2], |[row, _]| row).count_where(|cell| cell > 0), 4);
    /// ```
    pub fn count_where(&self, wanted: impl Fn(T) -> bool) -> usize {
        // Sums that fit a byte are taken many at a time.
        let in_part = |part: &[T]| part.iter().map(|&cell| u8::from(wanted(cell))).sum::<u8>();
        self.cells.chunks(224).map(in_part).map(usize::from).sum()
    }

    /// The points of the map that are one of the `moves` from `point`, in the order of the moves.
    /// O(1) a move, and never panics.
    ///
    /// ```
    /// # use grid_core::{Map, FOUR};
    /// let beside: Vec<_> = Map::filled([2, 2], ()).around([0, 0], FOUR).collect();
    /// assert_eq!(beside, [[1, 0], [0, 1]]);
    /// ```
    pub fn around<const N: usize>(
        &self,
        point: Point<D>,
        moves: [[isize; D]; N],
    ) -> impl Iterator<Item = Point<D>> + 'static {
        let moved = moves.map(|by| std::array::from_fn(|at| point[at].wrapping_add_signed(by[at])));
        only_within(self.sides, moved)
    }
}

impl<T, const D: usize> Index<Point<D>> for Map<T, D> {
    type Output = T;

    fn index(&self, point: Point<D>) -> &T {
        &self.cells[index_of(self.sides, point)]
    }
}

impl<T, const D: usize> IndexMut<Point<D>> for Map<T, D> {
    fn index_mut(&mut self, point: Point<D>) -> &mut T {
        &mut self.cells[index_of(self.sides, point)]
    }
}

fn cell_count<const D: usize>(sides: [usize; D]) -> usize {
    assert!(!sides.contains(&0), "a map of {sides:?} has no cells");
    sides.into_iter().fold(1, usize::saturating_mul)
}

fn points_within<const D: usize>(sides: [usize; D]) -> impl Iterator<Item = Point<D>> {
    (0..cell_count(sides)).map(move |index| point_at(sides, index))
}

fn only_within<const D: usize, const N: usize>(
    sides: [usize; D],
    points: [Point<D>; N],
) -> impl Iterator<Item = Point<D>> {
    points.into_iter().filter(move |&point| is_within(sides, point))
}

fn is_within<const D: usize>(sides: [usize; D], point: Point<D>) -> bool {
    (0..D).all(|axis| point[axis] < sides[axis])
}

/// The place of `point` in reading order.
pub fn index_of<const D: usize>(sides: [usize; D], point: Point<D>) -> usize {
    assert!(is_within(sides, point), "{point:?} is off a map of {sides:?}");
    (0..D).fold(0, |index, axis| index * sides[axis] + point[axis])
}

/// The inverse of [`index_of`]. It cannot panic, so a point that nobody reads costs nothing.
pub fn point_at<const D: usize>(sides: [usize; D], mut index: usize) -> Point<D> {
    let mut point = [0; D];
    for axis in (0..D).rev() {
        let side = sides[axis].max(1);
        (point[axis], index) = (index % side, index / side);
    }
    point
}
