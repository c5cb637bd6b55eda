/// How a problem writes its grids: a header of two numbers, then one row a line.
///
/// A symbol may be longer than one character, as `-1` is. Letters match in either case.
///
/// ```
/// # use grid_core::{Cases, Format, Header, Reader};
/// const TOMATOES: Format = Format::new("0", "-1")
///     .with_sources("1")
///     .with_header(Header::ColumnsRows)
///     .with_cases(Cases::One);
///
/// let mut reader = Reader::new("3 1\n1 -1 0\n".as_bytes(), TOMATOES);
/// let grid = reader.next_grid()?.unwrap();
/// assert_eq!((grid.open.cell_count(), grid.sources.cell_count()), (2, 1));
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// A symbol that the format does not have is the empty string.
    pub(super) symbols: Symbols<&'static str>,
    pub(super) mark_name: &'static str,
    pub(super) mark_count: usize,
    pub(super) header: Header,
    pub(super) cases: Cases,
}

/// How each kind of cell is written.
#[derive(Clone, Copy, Debug)]
pub struct Symbols<S> {
    pub floor: S,
    pub wall: S,
    pub source: S,
    pub mark: S,
}

impl<S> Symbols<S> {
    pub fn all(self) -> [S; 4] {
        [self.floor, self.wall, self.source, self.mark]
    }
}

/// The order of a header's two numbers.
///
/// ```
/// # use grid_core::{Format, Header, Reader, Size};
/// let format = Format::new(".", "#").with_header(Header::ColumnsRows);
/// let mut reader = Reader::new("2 1\n..".as_bytes(), format);
/// assert_eq!(reader.next_grid()?.unwrap().open.size(), Size::new(1, 2));
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// The height, then the width.
    RowsColumns,
    /// The width, then the height.
    ColumnsRows,
}

/// How many grids an input holds.
///
/// ```
/// # use grid_core::{Cases, Format, Reader};
/// let format = Format::new(".", "#").with_cases(Cases::OneOrCounted);
/// let mut reader = Reader::new("1 1\n.".as_bytes(), format);
/// assert!(reader.next_grid()?.is_some() && reader.next_grid()?.is_none());
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cases {
    /// One grid.
    One,
    /// A case count on the first line, then that many grids.
    Counted,
    /// Counted if the first line is a lone number, and otherwise one grid.
    OneOrCounted,
}

impl Format {
    /// One grid of `floor` and `wall` cells under the header `rows columns`. A format's symbols
    /// must differ and hold no blanks. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Format, Reader};
    /// let format = Format::new(".", "#");
    /// let mut reader = Reader::new("1 3\n.#.".as_bytes(), format);
    /// assert_eq!(reader.next_grid()?.unwrap().open.cell_count(), 2);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub const fn new(floor: &'static str, wall: &'static str) -> Self {
        let (header, cases) = (Header::RowsColumns, Cases::One);
        let symbols = Symbols { floor, wall, source: "", mark: "" };
        Self { symbols, mark_name: "", mark_count: 0, header, cases }
    }

    /// Allows any number of `source` cells, such as fires: [`Grid::sources`](crate::Grid::sources).
    /// O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Format, Reader};
    /// let format = Format::new(".", "#").with_sources("F");
    /// let mut reader = Reader::new("1 3\nF.F".as_bytes(), format);
    /// assert_eq!(reader.next_grid()?.unwrap().sources.cell_count(), 2);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub const fn with_sources(mut self, source: &'static str) -> Self {
        self.symbols.source = source;
        self
    }

    /// Demands exactly `count` cells of `mark`: [`Grid::marks`](crate::Grid::marks). Messages call
    /// them `name`, such as "runner" or "swans". O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Cell, Format, Reader};
    /// let format = Format::new(".", "#").with_marks("J", "runner", 1);
    /// let mut reader = Reader::new("1 2\n.J".as_bytes(), format);
    /// assert_eq!(reader.next_grid()?.unwrap().marks, [Cell::new(0, 1)]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub const fn with_marks(
        mut self,
        mark: &'static str,
        name: &'static str,
        count: usize,
    ) -> Self {
        self.symbols.mark = mark;
        Format { mark_name: name, mark_count: count, ..self }
    }

    /// Sets the order of the header's numbers. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Format, Header, Reader};
    /// let format = Format::new(".", "#").with_header(Header::ColumnsRows);
    /// let mut reader = Reader::new("2 1\n.\n.".as_bytes(), format);
    /// assert!(reader.next_grid().is_err());
    /// ```
    pub const fn with_header(self, header: Header) -> Self {
        Format { header, ..self }
    }

    /// Sets whether a case count comes first. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Cases, Format, Reader};
    /// let format = Format::new(".", "#").with_cases(Cases::Counted);
    /// let mut reader = Reader::new("2\n1 1\n.\n1 1\n#".as_bytes(), format);
    /// assert!(reader.next_grid()?.is_some() && reader.next_grid()?.is_some());
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub const fn with_cases(self, cases: Cases) -> Self {
        Format { cases, ..self }
    }

    /// The symbols, if each is one byte. A missing symbol is given the wall's byte, which is
    /// harmless because the packer takes out walls first.
    pub(super) fn bytes(&self) -> Option<Symbols<u8>> {
        let (symbols, wall) = (self.symbols.all(), self.symbols.wall.bytes().next()?);
        let [floor, wall, source, mark] =
            symbols.map(|symbol| symbol.bytes().next().unwrap_or(wall));
        let bytes = Symbols { floor, wall, source, mark };
        symbols.iter().all(|symbol| symbol.len() < 2).then_some(bytes)
    }

    pub(super) fn marks_wanted(&self) -> String {
        format!("exactly {} {} `{}`", self.mark_count, self.mark_name, self.symbols.mark)
    }
}
