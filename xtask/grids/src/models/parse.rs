//! Reads an input as people have it, forgiving what the solvers forgive.

use super::grid::{Grid, Kind, Size};
use super::model::{Cases, Model};
use anyhow::{anyhow, bail, ensure, Context, Result};
use std::io::{BufRead, Read};

const LONGEST_LINE: usize = 1 << 20;

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

/// Gives each case as soon as its last row is read.
pub struct Parser<R> {
    problem: &'static Model,
    source: R,
    line: usize,
    /// The case count, if the input has given one.
    pub count: Option<usize>,
    started: usize,
    most_cells: usize,
}

impl<R: BufRead> Iterator for Parser<R> {
    type Item = Result<Grid>;

    fn next(&mut self) -> Option<Result<Grid>> {
        if self.started == self.cases() {
            return None;
        }
        self.started += 1;
        Some(self.grid().map_err(|error| {
            let case = self.count.map_or(String::new(), |_| format!(", case {}", self.started));
            anyhow!("line {}{case}: {error:#}", self.line)
        }))
    }
}

impl<R: BufRead> Parser<R> {
    pub fn new(problem: &'static Model, source: R) -> Parser<R> {
        Parser { problem, source, line: 0, count: None, started: 0, most_cells: usize::MAX }
    }

    /// Refuses a grid of more than `most_cells` at its header, before any row is read.
    pub fn limited_to(self, most_cells: usize) -> Parser<R> {
        Parser { most_cells, ..self }
    }

    /// How many cases the input says it has. It is known once one has been read.
    pub fn cases(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// The number of the next line that is not blank. After the last case there should be none.
    pub fn leftover_line(&mut self) -> Option<usize> {
        self.next_line().transpose().map(|_| self.line)
    }

    fn line(&mut self, expected: &str) -> Result<String> {
        let line = self.next_line()?;
        line.with_context(|| format!("found the end of the input, expected {expected}"))
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Result<Option<String>> {
        loop {
            let mut text = String::new();
            self.line += 1;
            let read = self.source.by_ref().take(LONGEST_LINE as u64).read_line(&mut text);
            match read.context("expected text saved as UTF-8")? {
                0 => return Ok(None),
                LONGEST_LINE => bail!("found a line of 1 MiB or more, expected a shorter one"),
                _ if text.chars().all(is_blank) => {}
                _ => return Ok(Some(text)),
            }
        }
    }

    fn size(&mut self) -> Result<Size> {
        let cases = if self.count.is_some() { Cases::One } else { self.problem.cases };
        let needs_count = matches!(cases, Cases::Counted { .. });
        let expected = match self.problem.width_first {
            _ if needs_count => "a case count of at least 1",
            true => "the header `width height`, each 1 to 20000",
            false => "the header `rows columns`, each 1 to 20000",
        };
        let line = self.line(expected)?;
        let numbers =
            line.split(is_blank).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
        match numbers.collect::<Option<Vec<usize>>>().as_deref() {
            Some(&[count]) if count > 0 && cases != Cases::One => {
                self.count = Some(count);
                self.size()
            }
            Some(&[rows @ 1..=Size::LONGEST_SIDE, columns @ 1..=Size::LONGEST_SIDE])
                if !needs_count =>
            {
                let size = Size { rows, columns };
                let (cells, most) = (size.cells(), self.most_cells);
                let found = format!("found a grid of {size}, which is {cells} cells");
                ensure!(cells <= most, "{found}; this command's limit is {most}");
                Ok(if self.problem.width_first { size.turned() } else { size })
            }
            _ => {
                let start: String = line.trim().chars().take(40).collect();
                bail!("found {start:?}, expected {expected}")
            }
        }
    }

    fn grid(&mut self) -> Result<Grid> {
        let mut grid = Grid { size: self.size()?, cells: Vec::new() };
        for row in 1..=grid.size.rows {
            let cells = self.row(&format!("row {row} of {}", grid.size.rows))?;
            let (length, columns) = (cells.len(), grid.size.columns);
            let may_be_swapped = row == 1 && length == grid.size.rows;
            let hint = if may_be_swapped { "; are the header's two numbers swapped?" } else { "" };
            ensure!(length == columns, "found a row of length {length}, expected {columns}{hint}");
            grid.cells.extend(cells);
        }
        let (found, wanted) = (grid.find(Kind::Actor).count(), self.problem.rules.actors);
        let symbol = self.problem.symbols[Kind::Actor as usize];
        ensure!(
            found == wanted,
            "found {found} `{symbol}` in the grid that ends here, expected exactly {wanted}"
        );
        Ok(grid)
    }

    fn row(&mut self, name: &str) -> Result<Vec<Kind>> {
        let (symbols, line) = (self.problem.symbols, self.line(name)?);
        let kind = |(found, column): (char, usize)| {
            let place = symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(&found));
            place.map(|place| Kind::ALL[place]).with_context(|| {
                let known = String::from_iter(symbols);
                format!("found {found:?} in column {column}, expected one of `{known}`")
            })
        };
        line.chars().zip(1..).filter(|&(found, _)| !is_blank(found)).map(kind).collect()
    }
}
