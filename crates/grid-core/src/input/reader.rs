use super::error::InputError;
use super::format::{Cases, Format, Header};
use super::grid::Grid;
use super::lines::{buffered, words, Lines};
use super::pack::Packer;
use super::tidy::{tidy, CODES};
use crate::Size;
use std::io::{BufRead, BufReader, Read};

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
pub struct Reader<B> {
    lines: Lines<B>,
    format: Format,
    /// The case count, if the input has given one.
    count: Option<usize>,
    started: usize,
}

impl<R: Read> Reader<BufReader<R>> {
    /// Reads from `source`, which needs no buffer of its own. O(1), and never panics.
    ///
    /// ```
    /// # use grid_core::{Format, Reader};
    /// let reader = Reader::new(std::io::stdin(), Format::new(".", "#"));
    /// ```
    pub fn new(source: R, format: Format) -> Self {
        Reader::of(buffered(source), format)
    }
}

impl<B: BufRead> Reader<B> {
    pub(crate) fn of(source: B, format: Format) -> Self {
        // A line is limited to 1 MiB, which is far more than 20,000 cells need.
        Self { lines: Lines::new(source, 1), format, count: None, started: 0 }
    }

    /// The next grid, or `None` after the last. It never waits for text beyond a grid's last row. A
    /// side may be 1 to 20,000. O(text read), and never panics.
    ///
    /// ```
    /// # use grid_core::{Format, Reader};
    /// let format = Format::new(".", "#");
    /// let mut reader = Reader::new("1 1\n.".as_bytes(), format);
    /// assert!(reader.next_grid()?.is_some() && reader.next_grid()?.is_none());
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn next_grid(&mut self) -> Result<Option<Grid>, InputError> {
        if self.started == self.count.unwrap_or(1) {
            return Ok(None);
        }
        self.started += 1;
        self.read_grid().map(Some).map_err(|error| match self.count {
            Some(_) => error.within("case", self.started),
            None => error,
        })
    }

    /// The number of the next line that is not blank. After the last grid there should be none.
    /// O(text read), and never panics.
    ///
    /// ```
    /// # use grid_core::{Format, Reader};
    /// let format = Format::new(".", "#");
    /// let mut reader = Reader::new("1 1\n.\n\njunk".as_bytes(), format);
    /// reader.next_grid()?;
    /// assert_eq!(reader.leftover_line(), Some(4));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn leftover_line(&mut self) -> Option<usize> {
        match self.lines.next_line() {
            Ok(line) => line.map(|line| line.number),
            Err(_) => Some(self.lines.taken + 1),
        }
    }

    fn read_grid(&mut self) -> Result<Grid, InputError> {
        let (size, header_line) = (self.read_header()?, self.lines.taken);
        let mut packer = Packer::new(size, self.format.mark_count);
        while self.read_clean_rows(&mut packer)? < size.rows {
            let length = self.read_row(&mut packer)?;
            if length != size.columns {
                return Err(self.wrong_length(&mut packer, length));
            }
        }
        let marks = packer.grid.marks.len();
        if marks < self.format.mark_count {
            let found = format!("{marks} in the grid below");
            return Err(InputError::new(header_line, &found, &self.format.marks_wanted()));
        }
        Ok(packer.grid)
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
        let numbers: Option<Vec<usize>> = words(line.text).map(|word| word.parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[count]) if count > 0 && cases != Cases::One => {
                self.count = Some(count);
                self.read_header()
            }
            Some(&[first @ 1..=Size::MAX_SIDE, second @ 1..=Size::MAX_SIDE])
                if cases != Cases::Counted =>
            {
                Ok(if rows_first { Size::new(first, second) } else { Size::new(second, first) })
            }
            _ => {
                let start: String = line.text.chars().take(40).collect();
                Err(InputError::new(line.number, &format!("{start:?}"), expected))
            }
        }
    }

    /// Packs rows straight from the buffer while they are clean, and returns how many the grid has.
    fn read_clean_rows(&mut self, packer: &mut Packer) -> Result<usize, InputError> {
        let is_full = packer.rows == packer.grid.open.size.rows;
        if let Some(symbols) = self.format.bytes().filter(|_| !is_full) {
            let before = packer.rows;
            let bytes = packer.pack_lines(self.lines.at_hand()?, symbols);
            self.lines.skip(packer.rows - before, bytes);
        }
        Ok(packer.rows)
    }

    /// Reads a row in any form, and returns its length. It is packed only if the length is right.
    fn read_row(&mut self, packer: &mut Packer) -> Result<usize, InputError> {
        let name = format!("row {} of {}", packer.rows + 1, packer.grid.open.size.rows);
        let line = self.lines.expect(&name)?;
        if self.format.bytes().is_some_and(|bytes| packer.pack_row(line.text.as_bytes(), bytes)) {
            return Ok(line.text.len());
        }
        let cells = tidy(line, &self.format, packer.marks_left(), &name)?;
        packer.pack_row(&cells, CODES);
        Ok(cells.len())
    }

    /// The error for the row just read. It reads on to see whether the header is at fault.
    fn wrong_length(&mut self, packer: &mut Packer, length: usize) -> InputError {
        let Size { rows, columns } = packer.grid.open.size;
        let found = format!("a row of length {length}");
        let mut error = InputError::new(self.lines.taken, &found, &columns.to_string());
        let could_be_swapped = packer.rows == 0 && length == rows;
        if could_be_swapped && (1..columns).all(|_| self.read_row(packer) == Ok(length)) {
            error.message += "; the rows would fit with the header's two numbers swapped";
        }
        error
    }
}
