use crate::{Board, Cell};

/// One case of an input, as a [`Reader`](crate::Reader) packs it.
///
/// ```
/// # use grid_core::{Cell, Format, Reader};
/// let format = Format::new(".", "#").with_sources("F").with_marks("J", "runner", 1);
/// let mut reader = Reader::new("1 4\n#.JF".as_bytes(), format);
/// let grid = reader.next_grid()?.unwrap();
/// assert_eq!(grid.open.cell_count(), 3);
/// assert!(grid.sources.contains(Cell::new(0, 3)));
/// assert_eq!(grid.marks, [Cell::new(0, 2)]);
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// Every cell that is no wall, sources and marks included.
    pub open: Board,
    /// The cells of the format's source symbol.
    pub sources: Board,
    /// The cells of the format's mark symbol, in reading order and as many as it demands.
    pub marks: Vec<Cell>,
}
