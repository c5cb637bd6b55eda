//! Whether an input is legal by the statement, to the byte: read it forgivingly, write it back, and
//! compare.

use super::grid::Grid;
use super::model::Model;
use super::parse::Parser;
use anyhow::{bail, ensure, Result};

impl Model {
    /// The cases of `text`, or where it departs from the statement.
    pub fn parse_strictly(&'static self, text: &[u8]) -> Result<Vec<Grid>> {
        let mut parser = Parser::new(self, text);
        let grids: Vec<Grid> = parser.by_ref().collect::<Result<_>>()?;
        let (most, longest) = (self.most_cases(), self.longest_side);
        let has_stray_count = most == 1 && parser.count.is_some();
        ensure!(!has_stray_count, "line 1: found a case count, which the statement has none of");
        ensure!(grids.len() <= most, "line 1: there are at most {most} cases");
        compare(text, self.input(&grids).as_bytes())?;
        let mut line = 1 + usize::from(most > 1);
        for Grid { size, .. } in &grids {
            let side = size.rows.max(size.columns);
            ensure!(side <= longest, "line {line}: a side is at most {longest}");
            line += 1 + size.rows;
        }
        Ok(grids)
    }
}

fn compare(text: &[u8], exact: &[u8]) -> Result<()> {
    if text == exact {
        return Ok(());
    }
    let same = text.iter().zip(exact).take_while(|(found, expected)| found == expected).count();
    let lines = || text[..same].split(|&byte| byte == b'\n');
    let (line, column) = (lines().count(), lines().next_back().map_or(0, <[u8]>::len) + 1);
    let [found, expected] = [text, exact].map(|text| describe(&text[same..]));
    bail!("line {line}, column {column}: found {found}, expected {expected}")
}

fn describe(rest: &[u8]) -> String {
    match rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        None if rest.is_empty() => "the end of the input".into(),
        None => "a byte that is not text".into(),
        Some('\n') => "a line feed".into(),
        Some('\r') => "a Windows line ending (CRLF)".into(),
        Some('\u{feff}') => "a byte order mark".into(),
        Some(other) => format!("{other:?}"),
    }
}
