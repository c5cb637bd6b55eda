use super::{pack::pack, tidy::tidy, Cases, Format, Grid, Header, InputError, Lines};
use crate::{bits::kernel::dispatch, Board, Size};
use std::io::Read;

/// Reads the grids of one input, checking them as it packs them.
///
/// ```
/// # use grid_core::{Cases, Format, Reader};
/// let format = Format::new(".", "#").with_cases(Cases::Counted);
/// let mut reader = Reader::new("2\n1 2\n.#\n1 2\n.".as_bytes(), format);
/// assert_eq!(reader.next_grid()?.unwrap().open.cell_count(), 1);
/// let error = reader.next_grid().unwrap_err();
/// assert_eq!(error.to_string(), "line 5, case 2: found a row of length 1, expected 2");
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    format: Format,
    /// The case count, if the input has given one.
    count: Option<usize>,
    started: usize,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R, format: Format) -> Self {
        Self { lines: Lines::new(source), format, count: None, started: 0 }
    }

    /// The next grid, or `None` after the last. It never waits for text beyond a grid's last row.
    pub fn next_grid(&mut self) -> Result<Option<Grid>, InputError> {
        if self.started == self.count.unwrap_or(1) {
            return Ok(None);
        }
        self.started += 1;
        self.read_grid().map(Some).map_err(|mut error| {
            if self.count.is_some() {
                error.place += &format!(", case {}", self.started);
            }
            error
        })
    }

    /// The number of the next line that is not blank. After the last grid there should be none.
    pub fn leftover_line(&mut self) -> Option<usize> {
        self.lines.next_line().map_or_else(|error| Some(error.line()), |line| Some(line?.number))
    }

    fn read_grid(&mut self) -> Result<Grid, InputError> {
        let (size, header) = (self.read_header()?, self.lines.taken);
        let mut grid = Grid { open: Board::new(size), sources: Board::new(size), marks: vec![] };
        for row in 0..size.rows {
            let length = self.read_row(&mut grid, row)?;
            if length != size.columns {
                let found = format!("a row of length {length}");
                let mut error =
                    InputError::new(self.lines.taken, &found, &size.columns.to_string());
                let fits = |_| self.read_row(&mut grid, 0) == Ok(length);
                if row == 0 && length == size.rows && (1..size.columns).all(fits) {
                    error.message += "; the rows would fit with the header's two numbers swapped";
                }
                return Err(error);
            }
        }
        if grid.marks.len() < self.format.mark_count {
            let found = format!("{} in the grid below", grid.marks.len());
            return Err(InputError::new(header, &found, &self.format.marks_wanted()));
        }
        Ok(grid)
    }

    fn read_header(&mut self) -> Result<Size, InputError> {
        let cases = self.count.map_or(self.format.cases, |_| Cases::One);
        let rows_first = self.format.header == Header::RowsColumns;
        let expected = match cases {
            Cases::Counted => "a case count of at least 1",
            _ if rows_first => "the header `rows columns`, each 1 to 20000",
            _ => "the header `width height`, each 1 to 20000",
        };
        let line = self.lines.expect(expected)?;
        match line.numbers().as_deref() {
            Some(&[count]) if count > 0 && cases != Cases::One => {
                self.count = Some(count);
                self.read_header()
            }
            Some(&[a @ 1..=Size::MAX_SIDE, b @ 1..=Size::MAX_SIDE]) if cases != Cases::Counted => {
                Ok(if rows_first { Size::new(a, b) } else { Size::new(b, a) })
            }
            _ => Err(InputError::new(
                line.number,
                &format!("{:?}", format!("{:.40}", line.text)),
                expected,
            )),
        }
    }

    /// Returns how many cells the row holds. It is packed only if that is the right number.
    fn read_row(&mut self, grid: &mut Grid, row: usize) -> Result<usize, InputError> {
        let (Size { rows, columns }, format) = (grid.open.size, &self.format);
        let marks = grid.marks.len();
        let mut pack = |text: &[u8], symbols: Option<_>| {
            // An earlier try may have given up halfway through.
            grid.marks.truncate(marks);
            text.len() == columns
                && symbols.is_some_and(|it| dispatch!(|tile| pack(tile, grid, row, text, it)))
                && grid.marks.len() <= format.mark_count
        };
        if !self.lines.take_if(columns, |text| pack(text, format.bytes())) {
            let name = format!("row {} of {rows}", row + 1);
            let line = self.lines.expect(&name)?;
            if !pack(line.text.as_bytes(), format.bytes()) {
                let cells = tidy(line, format, format.mark_count - marks, &name)?;
                pack(&cells, Some([0, 1, 2, 3]));
                return Ok(cells.len());
            }
        }
        Ok(columns)
    }
}
