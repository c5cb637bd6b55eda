//! Guesses a format from inputs: `search` finds the simplest layout that fits them all, and `writer`
//! and `guesses` put it into words with the rules that their values obey. The result is text, so the
//! draft that a user is shown is the very one that is used.

mod guesses;
mod layout;
mod search;
mod writer;

pub use guesses::Detail;

use super::model::Format;
use anyhow::{ensure, Context, Result};
use layout::{Amount, End, Line, Matcher, Piece, Sample};

/// The limit is on all the samples together.
const MOST_MEBIBYTES: usize = 32;

pub struct Draft<'a> {
    samples: Vec<Sample<'a>>,
    layout: Vec<Piece>,
    /// Lines that always end in a blank keep it.
    pub keeps_blanks: bool,
    /// A size that varies may go up to this, even if the samples stay below it.
    pub least_size_bound: i128,
}

impl<'a> Draft<'a> {
    pub fn new(inputs: &'a [Vec<u8>]) -> Result<Draft<'a>> {
        let bytes: usize = inputs.iter().map(Vec::len).sum();
        ensure!(
            bytes <= MOST_MEBIBYTES << 20,
            "the samples have over {MOST_MEBIBYTES} MiB; name fewer or shorter ones"
        );
        let text =
            |input: &'a Vec<u8>| std::str::from_utf8(input).context("a sample is not UTF-8 text");
        let mut samples =
            inputs.iter().map(|input| text(input).map(Sample::new)).collect::<Result<Vec<_>>>()?;
        let has_empty = samples.is_empty() || samples.iter().any(|sample| sample.rows.is_empty());
        ensure!(!has_empty, "a sample is empty");
        // The longest has the fewest chance matches between a number and a count.
        samples.sort_by_cached_key(|sample| {
            std::cmp::Reverse(sample.rows.iter().map(|row| row.words.len()).sum::<usize>())
        });
        let layout = search::simplest(&samples)
            .context("no layout fits every sample; write the format yourself")?;
        Ok(Draft { samples, layout, keeps_blanks: false, least_size_bound: 0 })
    }

    pub fn text(&self, detail: Detail) -> String {
        let mut matcher = Matcher::recording(&self.samples);
        for mut cursor in matcher.starts() {
            matcher.all(&self.layout, &mut cursor);
        }
        writer::write(self, &matcher, detail)
    }

    /// The text of each case of the longest sample, if that is a count and then so many cases.
    pub fn cases(&self) -> Option<Vec<String>> {
        let [heading, Piece::Repeat(End::Count(count), body)] = &self.layout[..] else {
            return None;
        };
        let is_lone_count =
            matches!(heading, Piece::Line(Line::Plain { values: 1, list: None, .. }));
        (is_lone_count && matches!(count, Amount::Linear { factor: 1, offset: 0, .. }))
            .then_some(())?;
        let mut matcher = Matcher::new(&self.samples);
        let mut cursor = matcher.starts().remove(0);
        matcher.all(std::slice::from_ref(heading), &mut cursor);
        let cases = (0..count.value(&cursor.numbers)?).map(|_| {
            let start = cursor.row;
            matcher.all(body, &mut cursor);
            self.samples[0].rows[start..cursor.row]
                .iter()
                .map(|row| format!("{}\n", row.text))
                .collect()
        });
        Some(cases.collect())
    }

    pub fn format(&self, detail: Detail) -> Result<Format> {
        Format::parse(&self.text(detail))
            .context("the samples have values that no format can describe")
    }
}
