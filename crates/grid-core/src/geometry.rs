/// A position on a grid, counted from 0 at the top left.
///
/// ```
/// # use grid_core::Cell;
/// assert_eq!(Cell::new(0, 4).distance(Cell::new(2, 1)), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Rows above this cell.
    pub row: usize,
    /// Columns left of this cell.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::Cell;
    /// assert_eq!(Cell::new(1, 2), Cell { row: 1, column: 2 });
    /// ```
    pub const fn new(row: usize, column: usize) -> Cell {
        Cell { row, column }
    }

    /// The Manhattan distance: the steps to `other` when nothing is in the way. It must fit
    /// `usize`. O(1).
    ///
    /// ```
    /// # use grid_core::Cell;
    /// assert_eq!(Cell::new(3, 0).distance(Cell::new(1, 1)), 3);
    /// ```
    pub fn distance(self, other: Cell) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// The sides of a grid.
///
/// ```
/// # use grid_core::Size;
/// assert_eq!(Size::new(2, 3).columns, 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// The longest side that a [`Reader`](crate::Reader) accepts.
    ///
    /// ```
    /// # use grid_core::Size;
    /// assert_eq!(Size::MAX_SIDE, 20_000);
    /// ```
    pub const MAX_SIDE: usize = 20_000;

    /// A grid `rows` high and `columns` wide. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::Size;
    /// assert_eq!(Size::new(1, 2), Size { rows: 1, columns: 2 });
    /// ```
    pub const fn new(rows: usize, columns: usize) -> Size {
        Size { rows, columns }
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }
}
