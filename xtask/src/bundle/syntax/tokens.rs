//! A source's tokens in one flat list. A syntax tree stops at a macro's brackets; this sees inside.

use super::lexer::{lex, Kind, Token};
use super::source::Source;
use anyhow::Result;
use std::ops::Range;
use std::sync::Arc;

const KEYWORDS: &str = "as async await break const continue dyn else enum extern false fn for if impl \
    in let loop match mod move mut pub ref return static struct trait true type unsafe use where while";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

pub struct Tokens<'a> {
    pub source: &'a Source,
    pub list: Arc<Vec<Token>>,
}

/// `#[name ...]` or `#![name ...]`.
pub struct Attribute {
    pub tokens: Range<usize>,
    pub name: usize,
    pub inner: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Result<Tokens<'a>> {
        if let Some(list) = source.lexed.get() {
            return Ok(Tokens { source, list: list.clone() });
        }
        let list = lex(source.text()).map_err(|error| {
            source.refusal(error.span().byte_range().start, "unclosed bracket, literal or comment")
        })?;
        Ok(Tokens { source, list: source.lexed.get_or_init(|| Arc::new(list)).clone() })
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// Empty past either end.
    pub fn text(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| &self.source.text()[token.bytes.clone()])
    }

    pub fn before(&self, index: usize, distance: usize) -> &'a str {
        self.text(index.wrapping_sub(distance))
    }

    /// The identifier at `index`, without any `r#`.
    pub fn word(&self, index: usize) -> Option<&'a str> {
        let is_word = self.list.get(index)?.kind == Kind::Word;
        is_word.then(|| self.text(index).trim_start_matches("r#"))
    }

    pub fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> + '_ {
        tokens.filter_map(|index| self.word(index))
    }

    /// The value of the string literal at `index`.
    pub fn string(&self, index: usize) -> Option<String> {
        let literal = (self.list.get(index)?.kind == Kind::Literal).then(|| self.text(index))?;
        Some(syn::parse_str::<syn::LitStr>(literal).ok()?.value())
    }

    pub fn spells(&self, index: usize, texts: &[&str]) -> bool {
        texts.iter().zip(index..).all(|(text, index)| self.text(index) == *text)
    }

    /// The bytes of some tokens, of which there must be at least one.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.list[tokens.start].bytes.start..self.list[tokens.end - 1].bytes.end
    }

    pub fn slice(&self, tokens: Range<usize>) -> &'a str {
        &self.source.text()[self.bytes(tokens)]
    }

    /// The tokens that start in `bytes`.
    pub fn within(&self, bytes: Range<usize>) -> Range<usize> {
        let first_from = |offset| self.list.partition_point(|token| token.bytes.start < offset);
        first_from(bytes.start)..first_from(bytes.end)
    }

    /// The token after the one at `index`, or after its closing bracket.
    pub fn after(&self, index: usize) -> usize {
        self.list[index].last + 1
    }

    /// The comma-separated parts of the group that opens at `open`.
    pub fn parts(&self, open: usize) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut index) = (Vec::new(), open + 1, open + 1);
        while index <= self.list[open].last {
            if self.text(index) == "," || index == self.list[open].last {
                parts.extend(Some(start..index).filter(|part| !part.is_empty()));
                start = index + 1;
            }
            index = self.after(index);
        }
        parts
    }

    pub fn attribute(&self, index: usize) -> Option<Attribute> {
        let inner = self.text(index + 1) == "!";
        let open = index + 1 + usize::from(inner);
        let found = self.text(index) == "#" && self.text(open) == "[";
        found.then(|| Attribute { tokens: index..self.after(open), name: open + 1, inner })
    }

    /// Every attribute, at any depth.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute> + '_ {
        self.indices().filter_map(|index| self.attribute(index))
    }

    /// The outer attributes from `index` on, passing over doc comments.
    pub fn attributes_from(&self, mut index: usize) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        loop {
            if let Some(attribute) = self.attribute(index).filter(|attribute| !attribute.inner) {
                index = attribute.tokens.end;
                attributes.push(attribute);
            } else if self.list.get(index).is_some_and(|token| token.kind == Kind::DocComment) {
                index += 1;
            } else {
                return attributes;
            }
        }
    }

    /// The name of the macro whose call starts at `index`.
    pub fn call(&self, index: usize) -> Option<&'a str> {
        let called = self.text(index + 1) == "!" && self.list.get(index + 2)?.kind == Kind::Open;
        self.word(index).filter(|_| called && !is_keyword(self.text(index)))
    }

    /// The name of the macro whose `macro_rules!` starts at `index`.
    pub fn definition(&self, index: usize) -> Option<&'a str> {
        self.word(index + 2).filter(|_| self.spells(index, &["macro_rules", "!"]))
    }

    /// Whether the token at `index` is the `::` that begins a path, as in `::std::mem`.
    pub fn starts_path(&self, index: usize) -> bool {
        let before = self.before(index, 1);
        let after_segment = self.word(index.wrapping_sub(1)).is_some() && !is_keyword(before);
        let after_type = before == ">"
            && !matches!(self.before(index, 2), "-" | "=")
            && self.text(index + 2) != "::";
        self.text(index) == "::" && !after_segment && !after_type && self.text(index + 1) != "<"
    }

    /// Whether some macro calls another that it is given, as `$name!(..)`. Then any word may be a call.
    pub fn calls_by_variable(&self) -> bool {
        self.indices().any(|index| self.text(index) == "$" && self.call(index + 1).is_some())
    }

    /// The brackets around `index`, innermost first.
    pub fn parents(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.list[index].parent, |&open| self.list[open].parent)
    }

    /// The macros in whose arguments `index` lies, innermost first.
    pub fn calls_around(&self, index: usize) -> impl Iterator<Item = &'a str> + '_ {
        self.parents(index).filter_map(|open| self.call(open.checked_sub(2)?))
    }

    /// The outermost macro in whose rules `index` lies.
    pub fn definition_around(&self, index: usize) -> Option<&'a str> {
        self.parents(index).filter_map(|open| self.definition(open.checked_sub(3)?)).last()
    }

    /// Whether a macro, and not the compiler, decides what the token at `index` means.
    pub fn in_macro(&self, index: usize) -> bool {
        self.calls_around(index).next().is_some() || self.definition_around(index).is_some()
    }
}
