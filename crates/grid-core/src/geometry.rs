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

    /// The cells of the grid that are one step north, south, west and east of a cell.
    pub(crate) fn neighbours(self, Cell { row, column }: Cell) -> impl Iterator<Item = Cell> {
        let upright = [row.wrapping_sub(1), row + 1].map(|row| Cell { row, column });
        let level = [column.wrapping_sub(1), column + 1].map(|column| Cell { row, column });
        upright.into_iter().chain(level).filter(move |&cell| self.contains(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_cell_has_neighbours_only_north_and_west() {
        let neighbours = Vec::from_iter(Size::new(2, 3).neighbours(Cell::new(1, 2)));
        assert_eq!(neighbours, [Cell::new(0, 2), Cell::new(1, 1)]);
    }
}
