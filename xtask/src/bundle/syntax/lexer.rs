//! Text to a flat list of tokens, in which each bracket knows its partner.

use proc_macro2::{LexError, Spacing, TokenStream, TokenTree};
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

pub fn lex(text: &str) -> Result<Vec<Token>, LexError> {
    let mut list = Vec::new();
    flatten(&mut list, text, text.parse()?, None);
    Ok(list)
}

fn flatten(list: &mut Vec<Token>, source: &str, stream: TokenStream, parent: Option<usize>) {
    let mut trees = stream.into_iter().peekable();
    while let Some(tree) = trees.next() {
        let (index, mut bytes) = (list.len(), tree.span().byte_range());
        let text = &source[bytes.start..];
        let kind = match tree {
            // The lexer spells a doc comment out as an attribute.
            TokenTree::Punct(mark) if mark.as_char() == '#' && text.starts_with('/') => {
                trees.find(|tree| matches!(tree, TokenTree::Group(_)));
                Kind::DocComment
            }
            TokenTree::Punct(mark) => {
                if mark.spacing() == Spacing::Joint && text.starts_with("::") {
                    trees.next();
                    bytes.end += 1;
                }
                Kind::Punctuation
            }
            TokenTree::Ident(_) => Kind::Word,
            TokenTree::Literal(_) => Kind::Literal,
            TokenTree::Group(group) => {
                let (open, close) = (bytes.start..bytes.start + 1, bytes.end - 1..bytes.end);
                list.push(Token { kind: Kind::Open, bytes: open, last: index, parent });
                flatten(list, source, group.stream(), Some(index));
                let last = list.len();
                list[index].last = last;
                list.push(Token { kind: Kind::Close, bytes: close, last, parent });
                continue;
            }
        };
        list.push(Token { kind, bytes, last: index, parent });
    }
}
