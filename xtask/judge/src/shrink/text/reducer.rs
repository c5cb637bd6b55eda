//! What the passes share: the best input so far, and the format that mends each candidate.

use super::document::Document;
use crate::format::{Data, Format};
use crate::shrink::shrinker::{Attempt, Oracle, Shrinker};
use std::cell::OnceCell;

/// Near misses are kept only while the best input is at most this long.
const MOST_SHAKEN_BYTES: usize = 200;

pub struct Reducer<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub patience: usize,
    /// The format of the current stage.
    pub format: Option<&'a Format>,
    /// The format that says most about the input.
    pub fullest_format: Option<&'a Format>,
    /// The candidates that were legal and shorter than the best input, but did not fail.
    pub near_misses: Vec<String>,
    /// The best input's words, once a pass has asked for them.
    best: OnceCell<Document>,
}

impl<'a> Reducer<'a> {
    pub fn new(oracle: &'a mut dyn Oracle, fullest_format: Option<&'a Format>) -> Reducer<'a> {
        let (near_misses, best) = (Vec::new(), OnceCell::new());
        Reducer { oracle, patience: 0, format: None, fullest_format, near_misses, best }
    }

    pub fn best(&self) -> &Document {
        self.best.get_or_init(|| Document::new(&String::from_utf8_lossy(self.oracle.best())))
    }

    pub fn bytes(&self) -> usize {
        self.oracle.best().len()
    }

    /// Like [`Shrinker::reduce`], but `edit` makes each candidate from a copy of the present input.
    pub fn reduce_text(&mut self, length: usize, edit: impl Fn(&mut Document, &[bool])) -> bool {
        let start = self.best().clone();
        self.reduce(length, |reducer, kept| {
            let mut candidate = start.clone();
            edit(&mut candidate, kept);
            reducer.attempt(&candidate)
        })
    }

    /// With a format, text that has lost the layout is illegal, and any other is mended first.
    pub fn attempt(&mut self, candidate: &Document) -> Attempt {
        let text = candidate.to_string().into_bytes();
        match self.format {
            Some(format) if self.is_smaller(&text) => format
                .values(&text)
                .map_or(Attempt::Illegal, |values| self.attempt_values(format, &values)),
            _ => self.attempt_text(&text),
        }
    }

    pub fn attempt_values(&mut self, format: &Format, values: &Data) -> Attempt {
        format.mend(values).map_or(Attempt::Illegal, |text| self.attempt_text(&text))
    }

    /// Whether `text` is shorter than the best input, or as long and earlier in order. Only such
    /// texts are tried, so shrinking always ends.
    fn is_smaller(&self, text: &[u8]) -> bool {
        (text.len(), text) < (self.bytes(), self.oracle.best())
    }

    fn attempt_text(&mut self, text: &[u8]) -> Attempt {
        if !self.is_smaller(text) {
            return Attempt::Passes;
        }
        let is_near = text.len() < self.bytes() && self.bytes() <= MOST_SHAKEN_BYTES;
        let attempt = self.oracle.attempt(text);
        if attempt == Attempt::Fails {
            self.best.take();
            self.near_misses.clear();
        } else if attempt == Attempt::Passes && is_near {
            let text = String::from_utf8_lossy(text).into_owned();
            self.near_misses.extend((!self.near_misses.contains(&text)).then_some(text));
        }
        attempt
    }
}
