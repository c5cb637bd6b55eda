//! The replay as one page that needs nothing else.

use super::replay::Theme;
use super::Replay;
use crate::models::{answer_text, Model, Times};
use anyhow::Result;
use base64::prelude::{Engine, BASE64_STANDARD};
use flate2::{write::GzEncoder, Compression};
use serde::Serialize;
use std::io::Write;

/// How every page has begun, which tells one from a user's file.
const MARK: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="cargo xtask explain">
"#;

/// A cell's byte is its kind, with these added.
const ON_ROUTE: u8 = 4;
const DECISIVE: u8 = 8;

/// The `Data` of `page.js`.
#[derive(Serialize)]
struct Data<'a> {
    title: &'a str,
    answer: String,
    story: &'a [String],
    theme: &'a Theme,
    symbols: &'a [char],
    rows: usize,
    columns: usize,
    end: u32,
    /// Gzipped and in base 64: a byte for each cell, then the two tables.
    cells: String,
}

pub fn is_page(head: &[u8]) -> bool {
    // Git may have changed the line ends of a page that was checked in.
    String::from_utf8_lossy(head).replace("\r\n", "\n").starts_with(MARK)
}

pub fn page(title: &str, problem: &Model, replay: &Replay) -> Result<String> {
    let Replay { grid, theme, story, end, .. } = replay;
    let (answer, cells, rows, columns) =
        (answer_text(replay.answer), pack(replay)?, grid.size.rows, grid.size.columns);
    let data = Data {
        title,
        answer,
        story,
        theme,
        symbols: problem.symbols,
        rows,
        columns,
        end: *end,
        cells,
    };
    // The script shows all text as text, and without `<` nothing can end its element early.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = MARK.to_owned() + include_str!("page.html");
    Ok(page.replace("{{script}}", include_str!("page.js")).replace("{{data}}", &data))
}

fn pack(replay: &Replay) -> Result<String> {
    let mut bytes: Vec<u8> = replay.grid.cells.iter().map(|&kind| kind as u8).collect();
    replay.route.iter().for_each(|&index| bytes[index] |= ON_ROUTE);
    replay.decisive.iter().for_each(|&index| bytes[index] |= DECISIVE);
    for times in [&replay.spread, &replay.reach] {
        push_table(&mut bytes, times, replay.grid.cells.len());
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::new(4));
    gzip.write_all(&bytes)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}

/// Neighbours' times are close, so each is stored as its change from the one before: 0 for never,
/// odd for a rise and even for a fall, in groups of seven bits.
fn push_table(bytes: &mut Vec<u8>, times: &Times, cells: usize) {
    let mut previous = 0;
    for index in 0..cells {
        let mut code = times.at(index).map_or(0, |time| {
            let before = std::mem::replace(&mut previous, time);
            2 * time.abs_diff(before) + u32::from(time >= before)
        });
        while code >= 0x80 {
            bytes.push(code as u8 | 0x80);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
}
