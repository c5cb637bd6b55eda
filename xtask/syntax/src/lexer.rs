//! Text to a flat list of tokens, in which each bracket knows its partner.

use proc_macro2::{LexError, LineColumn, Spacing, TokenStream, TokenTree};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// One character, or `::`.
    Punctuation,
    Literal,
    Open,
    Close,
    DocComment,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
    /// The closing bracket of an opening one, and otherwise the token itself.
    pub last: usize,
    /// The bracket that this token is inside.
    pub parent: Option<usize>,
}

/// Why a text cannot be split into tokens.
pub struct Fault {
    pub offset: usize,
    pub reason: String,
}

pub fn lex(text: &str) -> Result<Vec<Token>, Fault> {
    let stream = text.parse().map_err(|error| Fault::new(text, &error))?;
    let mut list = Vec::new();
    let mut cursor = Cursor { text, position: LineColumn { line: 1, column: 0 }, offset: 0 };
    flatten(&mut list, &mut cursor, stream, None);
    Ok(list)
}

impl Fault {
    /// Like rustc, this blames the opening bracket of a pair that does not match.
    fn new(text: &str, error: &LexError) -> Fault {
        let offset = error.span().byte_range().start;
        let (before, rest) = text.split_at(offset);
        let Some(close) = rest.chars().next().filter(|first| ")]}".contains(*first)) else {
            return Fault { offset, reason: "unclosed bracket, literal or comment".into() };
        };
        // The error for a text that ends too soon is at its innermost open bracket.
        match before.parse::<TokenStream>() {
            Ok(_) => Fault { offset, reason: format!("this `{close}` closes nothing") },
            Err(unclosed) => {
                let offset = unclosed.span().byte_range().start;
                let open = char::from(text.as_bytes()[offset]);
                Fault { offset, reason: format!("this `{open}` is closed by a `{close}`") }
            }
        }
    }
}

/// Turns the positions of tokens, given in order, into offsets. `Span::byte_range` does the same
/// with a tree, which took a sixth of the time of bundling.
struct Cursor<'a> {
    text: &'a str,
    position: LineColumn,
    offset: usize,
}

impl Cursor<'_> {
    fn advance_to(&mut self, target: LineColumn) -> usize {
        let bytes = self.text.as_bytes();
        while self.position.line < target.line || self.position.column < target.column {
            let first = bytes[self.offset];
            self.offset += if first < 0x80 { 1 } else { first.leading_ones() as usize };
            self.position.column += 1;
            if first == b'\n' {
                self.position = LineColumn { line: self.position.line + 1, column: 0 };
            }
        }
        self.offset
    }
}

fn flatten(list: &mut Vec<Token>, cursor: &mut Cursor, stream: TokenStream, parent: Option<usize>) {
    let mut trees = stream.into_iter().peekable();
    while let Some(tree) = trees.next() {
        let (index, span) = (list.len(), tree.span());
        let start = cursor.advance_to(span.start());
        let text = &cursor.text[start..];
        let mut end = span.end();
        let kind = match tree {
            // The lexer spells a doc comment out as an attribute.
            TokenTree::Punct(mark) if mark.as_char() == '#' && text.starts_with('/') => {
                trees.find(|tree| matches!(tree, TokenTree::Group(_)));
                Kind::DocComment
            }
            TokenTree::Punct(mark) => {
                if mark.spacing() == Spacing::Joint && text.starts_with("::") {
                    trees.next();
                    end.column += 1;
                }
                Kind::Punctuation
            }
            TokenTree::Ident(_) => Kind::Word,
            TokenTree::Literal(_) => Kind::Literal,
            TokenTree::Group(group) => {
                list.push(Token { kind: Kind::Open, bytes: start..start + 1, last: index, parent });
                flatten(list, cursor, group.stream(), Some(index));
                let (last, end) = (list.len(), cursor.advance_to(end));
                list[index].last = last;
                list.push(Token { kind: Kind::Close, bytes: end - 1..end, last, parent });
                continue;
            }
        };
        list.push(Token { kind, bytes: start..cursor.advance_to(end), last: index, parent });
    }
}
