//! Streams lines through a small buffer. Holding the text would cost more than searching it.

use super::error::InputError;
use std::io::{BufRead, BufReader, ErrorKind, Read};

/// A larger buffer costs more in fresh pages than it saves in system calls.
const BUFFER: usize = 64 << 10;

pub fn buffered<R: Read>(source: R) -> BufReader<R> {
    BufReader::with_capacity(BUFFER, source)
}

/// Whether `character` only spaces things out: white space of any kind, or a byte order mark.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1, blank lines included.
    pub number: usize,
    /// The text without its line ending.
    pub text: &'a str,
}

pub struct Lines<B> {
    source: B,
    /// A line of this length is refused.
    most_mebibytes: usize,
    text: String,
    /// How many lines have been taken.
    pub taken: usize,
}

impl<B: BufRead> Lines<B> {
    pub fn new(source: B, most_mebibytes: usize) -> Self {
        Lines { source, most_mebibytes, text: String::new(), taken: 0 }
    }

    /// The next line that is not blank, or `None` at the end. It never waits for text beyond that
    /// line. Text that is not UTF-8 is an error.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, InputError> {
        while self.advance()? {
            if !self.text.chars().all(is_blank) {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    /// The next line even if it is blank, or `None` at the end.
    pub fn next_line_or_blank(
        &mut self,
        skips_empty: bool,
    ) -> Result<Option<Line<'_>>, InputError> {
        while self.advance()? {
            if !(skips_empty && self.current().text.is_empty()) {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    /// Takes a line, and says whether there was one.
    fn advance(&mut self) -> Result<bool, InputError> {
        self.text.clear();
        let longest = self.most_mebibytes << 20;
        let read = self.source.by_ref().take(longest as u64).read_line(&mut self.text);
        let fail = |found: &str| Err(unreadable(self.taken + 1, found));
        match read {
            Ok(0) => return Ok(false),
            Ok(length) if length == longest => {
                return fail(&format!("{} MiB without a line break", self.most_mebibytes))
            }
            Ok(_) => self.taken += 1,
            Err(error) => return fail(&format!("unreadable input ({error})")),
        }
        Ok(true)
    }

    /// The line that was taken last.
    pub fn current(&self) -> Line<'_> {
        Line { number: self.taken, text: self.text.trim_end_matches(['\r', '\n']) }
    }

    /// The next line that is not blank. At the end of the input, the error says what was `expected`.
    pub fn expect(&mut self, expected: &str) -> Result<Line<'_>, InputError> {
        let next = self.taken + 1;
        self.next_line()?.ok_or_else(|| InputError::new(next, "the end of the input", expected))
    }

    /// The text that is at hand but not yet taken. It waits for some if there is none.
    pub fn at_hand(&mut self) -> Result<&[u8], InputError> {
        match self.source.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(&[]),
            text => text.map_err(|error| {
                unreadable(self.taken + 1, &format!("unreadable input ({error})"))
            }),
        }
    }

    /// Takes `lines` whole lines, which are the first `bytes` of the text at hand.
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.source.consume(bytes);
        self.taken += lines;
    }
}

fn unreadable(line: usize, found: &str) -> InputError {
    InputError::new(line, found, "lines of UTF-8 text")
}
