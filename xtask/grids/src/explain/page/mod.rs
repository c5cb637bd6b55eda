//! Replays as one page that needs nothing else.

use super::replay::{patches, Replay, MOST_CELLS};
use super::theme::Theme;
use crate::models::{answer_text, Grid, Index};
use anyhow::Result;
use base64::prelude::{Engine, BASE64_STANDARD};
use miniz_oxide::deflate::compress_to_vec;
use serde::Serialize;

/// How every page has begun, which tells one from a user's file.
const MARK: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="cargo xtask explain">
"#;

/// A page opened from a file cannot import modules, so these share one scope. Each uses only those
/// before it.
const SCRIPTS: [&str; 14] = [
    include_str!("data.js"),
    include_str!("replay.js"),
    include_str!("words.js"),
    include_str!("viewport.js"),
    include_str!("sheet.js"),
    include_str!("ground.js"),
    include_str!("scene.js"),
    include_str!("player.js"),
    include_str!("viewer.js"),
    include_str!("gestures.js"),
    include_str!("keys.js"),
    include_str!("notes.js"),
    include_str!("cases.js"),
    include_str!("main.js"),
];

pub const MOST_CASES: usize = 1000;
/// [`MOST_CASES`] and [`MOST_CELLS`] in words.
pub const CAPACITY: &str = "at most 1,000 cases and 4,000,000 cells";

/// Consecutive cases of one input.
#[derive(Default)]
pub struct Page {
    /// Each case's [`Data`], already serialised so that the replay's tables need not be kept.
    cases: Vec<serde_json::Value>,
    cells: usize,
    pub last_case: Option<usize>,
}

/// The `Contents` of `data.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Contents<'a> {
    title: &'a str,
    cases_in_input: usize,
    omission: Option<&'a str>,
    warning: Option<&'a str>,
    cases: &'a [serde_json::Value],
}

/// The `Data` of `data.js`: one case.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    number: usize,
    answer: String,
    story: &'a [String],
    theme: &'a Theme,
    rows: usize,
    columns: usize,
    end: u32,
    route_length: usize,
    seam_length: usize,
    join: Option<&'a str>,
    exits: &'a [Index],
    listed_exits: &'a [Index],
    /// The decisive cells, in runs that touch.
    patches: Vec<&'a [Index]>,
    /// Deflated and in base 64: a byte for each cell's kind, the tables of times, the route and
    /// the seam.
    packed: String,
}

pub fn is_page(head: &[u8]) -> bool {
    // Git may have changed the line ends of a page that was checked in.
    String::from_utf8_lossy(head).replace("\r\n", "\n").starts_with(MARK)
}

impl Page {
    /// Whether the page has room for `grid`, and case `number` directly follows its last case.
    pub fn takes(&self, number: usize, grid: &Grid) -> bool {
        self.last_case.is_none_or(|last| last + 1 == number)
            && self.cases.len() < MOST_CASES
            && self.cells + grid.cells.len() <= MOST_CELLS
    }

    pub fn add(&mut self, number: usize, replay: &Replay) -> Result<()> {
        self.cases.push(serde_json::to_value(data(number, replay))?);
        self.cells += replay.grid.cells.len();
        self.last_case = Some(number);
        Ok(())
    }

    /// An `omission` says why some of the input's cases are missing. A `warning` says what is wrong with
    /// the input, and is always in view.
    pub fn html(
        &self,
        title: &str,
        cases_in_input: usize,
        omission: Option<&str>,
        warning: Option<&str>,
    ) -> Result<String> {
        let contents = Contents { title, cases_in_input, omission, warning, cases: &self.cases };
        // The script shows all text as text, and without `<` nothing can end its element early.
        let contents = serde_json::to_string(&contents)?.replace('<', "\\u003c");
        let body = include_str!("page.html")
            .replace("{{style}}", include_str!("page.css"))
            .replace("{{script}}", &SCRIPTS.join("\n"))
            .replace("{{data}}", &contents);
        Ok(MARK.to_owned() + &body)
    }
}

fn data(number: usize, replay: &Replay) -> Data<'_> {
    let Replay { grid, theme, story, route, decisive, .. } = replay;
    Data {
        number,
        answer: answer_text(replay.answer),
        story,
        theme,
        rows: grid.size.rows,
        columns: grid.size.columns,
        end: replay.end,
        route_length: route.len(),
        seam_length: replay.seam.len(),
        join: replay.join.as_deref(),
        exits: &replay.exits,
        listed_exits: replay.listed_exits(),
        patches: patches(grid, decisive).collect(),
        packed: pack(replay),
    }
}

fn pack(Replay { grid, spread, reach, route, seam, .. }: &Replay) -> String {
    let mut bytes: Vec<u8> = grid.cells.iter().map(|&kind| kind as u8).collect();
    for times in [spread].into_iter().chain(reach) {
        push_numbers(&mut bytes, grid.indices().map(|index| times.at(index)));
    }
    for cells in [route, seam] {
        push_numbers(&mut bytes, cells.iter().map(|&index| Some(index as u32)));
    }
    BASE64_STANDARD.encode(compress_to_vec(&bytes, 4))
}

/// Neighbours' numbers are close, so each is stored as its change from the one before: 0 for never,
/// odd for a rise and even for a fall, in groups of seven bits.
fn push_numbers(bytes: &mut Vec<u8>, numbers: impl Iterator<Item = Option<u32>>) {
    let mut previous = 0;
    for number in numbers {
        let mut code = number.map_or(0, |number| {
            let before = std::mem::replace(&mut previous, number);
            2 * number.abs_diff(before) + u32::from(number >= before)
        });
        while code >= 0x80 {
            bytes.push(code as u8 | 0x80);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
}
