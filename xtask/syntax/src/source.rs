//! Text that remembers which file and line each part of it came from, through any number of edits.
//!
//! Every stage splices the user's own text instead of printing a syntax tree, so comments and the
//! bytes of literals survive, and an error in the finished bundle can name the user's line.

use super::lexer::{lex, Token};
use anyhow::{Context, Result};
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<Path>,
    pub line: usize,
}

/// An error that is the fault of the code being read.
#[derive(Debug)]
pub struct Refusal {
    pub origin: Option<Origin>,
    pub reason: String,
}

impl Refusal {
    /// Blames the first line of `file`.
    pub fn of_file(file: impl AsRef<Path>, reason: String) -> Refusal {
        Refusal { origin: Some(Origin { file: file.as_ref().into(), line: 1 }), reason }
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.reason)
    }
}

impl std::error::Error for Refusal {}

/// The text from `offset` to the next mark came from `origin`.
#[derive(Clone)]
struct Mark {
    offset: usize,
    origin: Origin,
}

#[derive(Clone, Default)]
pub struct Source {
    text: String,
    marks: Vec<Mark>,
    /// Lexing is most of the cost of bundling, and many stages leave the text as it is.
    pub(super) lexed: OnceCell<Arc<Vec<Token>>>,
}

pub struct Edit {
    range: Range<usize>,
    replacement: Source,
}

impl Edit {
    pub fn replace(range: Range<usize>, replacement: impl Into<Source>) -> Edit {
        Edit { range, replacement: replacement.into() }
    }

    pub fn insert(offset: usize, text: impl Into<Source>) -> Edit {
        Edit::replace(offset..offset, text)
    }

    /// Also takes the blanks before `range` if it ends its line, so that no empty line is left.
    pub fn delete(range: Range<usize>, text: &str) -> Edit {
        let ends_line = text[range.end..].starts_with('\n');
        let start = if ends_line { text[..range.start].trim_end().len() } else { range.start };
        Edit::replace(start..range.end, "")
    }
}

impl<T: Into<String>> From<T> for Source {
    fn from(text: T) -> Source {
        Source { text: text.into(), ..Source::default() }
    }
}

impl Source {
    /// Reads a file as rustc does: without a byte order mark or a shebang, and with CRLF as LF.
    pub fn read(path: &Path) -> Result<Source> {
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.replace_range(..text.find('\n').unwrap_or(text.len()), "");
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let file: Arc<Path> = path.into();
        let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let mark = |(offset, line)| Mark { offset, origin: Origin { file: file.clone(), line } };
        let marks = starts.filter(|&start| start < text.len()).zip(1..).map(mark).collect();
        Ok(Source { text, marks, lexed: OnceCell::new() })
    }

    /// Text that the bundler wrote, but for which the first line of `file` is to blame.
    pub fn as_if_from(file: &Path, text: String) -> Source {
        let marks = vec![Mark { offset: 0, origin: Origin { file: file.into(), line: 1 } }];
        Source { text, marks, lexed: OnceCell::new() }
    }

    /// The files that `bytes` came from.
    pub fn files(&self, bytes: Range<usize>) -> BTreeSet<&Path> {
        let first = self.marks.partition_point(|mark| mark.offset < bytes.start);
        let marks = &self.marks[first..self.marks.partition_point(|mark| mark.offset < bytes.end)];
        let runs = marks.chunk_by(|left, right| Arc::ptr_eq(&left.origin.file, &right.origin.file));
        runs.map(|run| &*run[0].origin.file).collect()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Blames the line that `offset` came from. Text that the bundler wrote counts as part of
    /// the line before it.
    pub fn refusal(&self, offset: usize, reason: impl Display) -> anyhow::Error {
        let after = self.marks.partition_point(|mark| mark.offset <= offset);
        let origin = self.marks.get(after.saturating_sub(1)).map(|mark| mark.origin.clone());
        Refusal { origin, reason: reason.to_string() }.into()
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse_str(&self.text).map_err(|error| self.syntax_error(&error))
    }

    /// Like rustc, this blames the token after which a `;` or the rest of the text is missing.
    fn syntax_error(&self, error: &syn::Error) -> anyhow::Error {
        let tokens = match lex(&self.text) {
            Ok(tokens) => tokens,
            Err(fault) => return self.refusal(fault.offset, fault.reason),
        };
        let bytes = error.span().byte_range();
        let previous = match bytes.is_empty() {
            true => tokens.last(),
            false if error.to_string() == "expected `;`" => {
                tokens.iter().rfind(|token| token.bytes.end <= bytes.start)
            }
            false => None,
        };
        self.refusal(previous.map_or(bytes.start, |token| token.bytes.end - 1), error)
    }

    pub fn push(&mut self, text: &str) {
        self.text += text;
        self.lexed.take();
    }

    pub fn append(&mut self, other: &Source) {
        self.copy(other, 0..other.text.len());
    }

    pub fn copy(&mut self, other: &Source, range: Range<usize>) {
        let marks_before = other.marks.partition_point(|mark| mark.offset <= range.start);
        let first = marks_before.saturating_sub(1);
        for mark in other.marks[first..].iter().take_while(|mark| mark.offset < range.end) {
            let offset = self.text.len() + mark.offset.saturating_sub(range.start);
            self.marks.push(Mark { offset, origin: mark.origin.clone() });
        }
        self.push(&other.text[range]);
    }

    /// An edit that lies inside another is dropped. Insertions at one place keep their order.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Source {
        edits.sort_by_key(|Edit { range, .. }| {
            (range.start, !range.is_empty(), usize::MAX - range.end)
        });
        let (mut result, mut done) = (Source::default(), 0);
        for Edit { range, replacement } in edits {
            if range.start >= done {
                result.copy(self, done..range.start);
                result.append(&replacement);
                done = range.end;
            }
        }
        result.copy(self, done..self.text.len());
        if result.text == self.text {
            self.clone()
        } else {
            result
        }
    }
}
