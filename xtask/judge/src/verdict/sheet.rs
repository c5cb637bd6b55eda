//! A class's results as a CSV file for a spreadsheet.

use super::class::Row;
use super::view;
use crate::files;
use crate::report::shown;
use anyhow::{ensure, Context, Result};
use csv::{QuoteStyle, Terminator, WriterBuilder};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Without it, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The cases have two columns, since Excel takes `3/10` for a date.
const COLUMNS: [&str; 9] = [
    "student",
    "verdict",
    "passed",
    "score",
    "time (ms)",
    "memory (MB)",
    "first failure",
    "cases",
    "note",
];
/// East Asian versions of Excel take the full-width forms too.
const FORMULA_STARTS: &str = "=+-@＝＋－＠";
/// Excel shows a longer number with an exponent.
const MOST_DIGITS: usize = 11;

/// A file that is claimed before judging begins. It is removed again unless it gets its rows.
pub struct Sheet {
    path: PathBuf,
    is_written: bool,
}

impl Sheet {
    pub fn check_free(path: &Path) -> Result<()> {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} exists; move it, or give the sheet another name", shown(path));
        Ok(())
    }

    pub fn claim(path: &Path) -> Result<Sheet> {
        files::create(path, b"").map(|()| Sheet { path: path.into(), is_written: false })
    }

    pub fn write(mut self, rows: &[Row]) -> Result<()> {
        let mut writer = WriterBuilder::new()
            .terminator(Terminator::CRLF)
            // Where a semicolon separates cells, one in a name must not start a new cell.
            .quote_style(QuoteStyle::NonNumeric)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(COLUMNS)?;
        rows.iter().try_for_each(|row| writer.write_record(cells(row)))?;
        let bytes = writer.into_inner().context("cannot make the sheet")?;
        files::replace_unedited(&self.path, b"", &bytes)?;
        self.is_written = true;
        Ok(())
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        if !self.is_written && self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

fn cells(row: &Row) -> [String; COLUMNS.len()] {
    let report = &row.report;
    let note = row.is_let_through().then(|| view::LET_THROUGH.into()).or(view::reason(report));
    let megabytes = |kilobytes| format!("{:.1}", kilobytes as f64 / 1024.0);
    [
        student(&row.member.name),
        report.verdict.to_string(),
        report.passed.to_string(),
        report.score.map(|score| score.to_string()).unwrap_or_default(),
        report.seconds.map(|seconds| format!("{:.0}", 1000.0 * seconds)).unwrap_or_default(),
        report.peak_kilobytes.map(megabytes).unwrap_or_default(),
        as_text(report.first_failure.as_deref().unwrap_or_default()),
        report.total.to_string(),
        as_text(&note.unwrap_or_default()),
    ]
}

fn student(name: &Path) -> String {
    // Bytes of another encoding are spelled out, so that two such names stay distinct.
    let chunks = name.as_os_str().as_encoded_bytes().utf8_chunks();
    let spelled =
        chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()));
    let name: String = spelled.collect();
    match would_be_converted(&name) {
        true => format!("'{name}"),
        false => as_text(&name),
    }
}

/// Such as `007`, `1-2` or `1e5`, which Excel would turn into 7, a date and 100000.
fn would_be_converted(name: &str) -> bool {
    let is_numeric = name.starts_with(|first: char| first.is_ascii_digit())
        && name.chars().all(|symbol| symbol.is_ascii_digit() || "-/:.,eE%".contains(symbol));
    let is_kept = name.parse::<u64>().is_ok_and(|number| number.to_string() == name);
    is_numeric && !(is_kept && name.len() <= MOST_DIGITS)
}

/// macOS stores Korean as separate letters, which Excel does not join into syllables.
fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(|first| FORMULA_STARTS.contains(first));
    is_formula.then_some('\'').into_iter().chain(text.nfc()).collect()
}
