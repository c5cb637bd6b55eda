//! An input as lines of words. Written out again, it is the same to the byte.

use crate::shrink::shrinker::filtered;
use std::fmt::{self, Display};
use std::rc::Rc;

/// Words are shared, because a document is copied for every candidate.
pub type Word = Rc<str>;

#[derive(Clone)]
pub struct Document {
    pub lines: Vec<Line>,
    ends_with_line_feed: bool,
}

#[derive(Clone)]
pub struct Line {
    pub words: Vec<Word>,
    /// Many generators leave a last blank, and some validators demand it.
    pub ends_with_blank: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

impl Document {
    pub fn new(text: &str) -> Document {
        let line = |text: &str| Line {
            words: text.split_terminator(' ').map(Word::from).collect(),
            ends_with_blank: text.ends_with(' '),
        };
        Document {
            lines: text.split_terminator('\n').map(line).collect(),
            ends_with_line_feed: text.ends_with('\n'),
        }
    }

    pub fn keep_lines(&mut self, kept: &[bool]) {
        self.lines = filtered(self.lines.drain(..), kept);
    }

    /// `kept` has a flag for each word of a line from `first` on.
    pub fn keep_words(&mut self, first: Place, kept: &[bool]) {
        let words = &mut self.lines[first.line].words;
        *words = filtered(words.drain(..), &[&vec![true; first.word], kept].concat());
    }

    /// How many words a line has, if there is such a line.
    pub fn width(&self, line: usize) -> Option<usize> {
        Some(self.lines.get(line)?.words.len())
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + '_ {
        let places_in =
            |line: usize| (0..self.lines[line].words.len()).map(move |word| Place { line, word });
        (0..self.lines.len()).flat_map(places_in)
    }

    pub fn word(&self, place: Place) -> &str {
        let line = self.lines.get(place.line);
        line.and_then(|line| line.words.get(place.word)).map_or("", |word| word)
    }

    pub fn length(&self, place: Place) -> usize {
        self.word(place).chars().count()
    }

    /// A word with a leading zero is a string of digits, and no number.
    pub fn number(&self, place: Place) -> Option<i128> {
        let word = self.word(place);
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_plain = word == "0" || !digits.starts_with(['0', '+', '-']) && digits.len() < 38;
        word.parse().ok().filter(|_| is_plain)
    }

    pub fn set(&mut self, place: Place, value: impl ToString) {
        self.lines[place.line].words[place.word] = value.to_string().into();
    }
}

impl Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (number, line) in (1..).zip(&self.lines) {
            let blank = if line.ends_with_blank && !line.words.is_empty() { " " } else { "" };
            let end = if number < self.lines.len() || self.ends_with_line_feed { "\n" } else { "" };
            write!(out, "{}{blank}{end}", line.words.join(" "))?;
        }
        Ok(())
    }
}
