//! How far a `$name:fragment` reaches. The hard kinds are left to syn.

use crate::item::{Item, ItemKind};
use crate::lexer::Kind;
use crate::tokens::{is_keyword, Tokens};
use std::ops::Range;
use syn::parse::{ParseStream, Parser};

#[derive(Clone, Copy, PartialEq)]
pub enum Fragment {
    Block,
    Expression,
    Identifier,
    Item,
    Lifetime,
    Literal,
    Meta,
    Path,
    Pattern,
    /// A pattern without a `|` at its top.
    Parameter,
    Statement,
    Tree,
    Type,
    Visibility,
}

/// Tokens that an earlier macro has already taken as one fragment.
#[derive(Clone, Copy)]
pub struct Capture {
    pub fragment: Fragment,
    pub length: usize,
}

impl Fragment {
    pub fn named(name: &str) -> Option<Fragment> {
        Some(match name {
            "block" => Fragment::Block,
            "expr" | "expr_2021" => Fragment::Expression,
            "ident" => Fragment::Identifier,
            "item" => Fragment::Item,
            "lifetime" => Fragment::Lifetime,
            "literal" => Fragment::Literal,
            "meta" => Fragment::Meta,
            "path" => Fragment::Path,
            "pat" => Fragment::Pattern,
            "pat_param" => Fragment::Parameter,
            "stmt" => Fragment::Statement,
            "tt" => Fragment::Tree,
            "ty" => Fragment::Type,
            "vis" => Fragment::Visibility,
            _ => return None,
        })
    }

    pub fn is_opaque(self) -> bool {
        !matches!(self, Fragment::Identifier | Fragment::Lifetime | Fragment::Tree)
    }

    /// Where the fragment at the start of `input` ends, if there is one.
    pub fn end(
        self,
        tokens: &Tokens,
        input: Range<usize>,
        given: Option<Capture>,
    ) -> Option<usize> {
        let at = Some(input.start).filter(|_| !input.is_empty())?;
        if let Some(Capture { fragment, length }) = given {
            let goes_on = self == Fragment::Expression && !ends_fragment(tokens, at + length);
            if self == Fragment::Tree || self == fragment && !goes_on {
                return Some(at + length);
            } else if !self.may_start_with(fragment) {
                return (self == Fragment::Visibility).then_some(at);
            }
        }
        let (text, kind) = (tokens.text(at), tokens.list[at].kind);
        let is_name = kind == Kind::Word && !is_keyword(text) && text != "_";
        match self {
            Fragment::Tree => Some(tokens.after_tree(at)),
            Fragment::Block => (text == "{").then(|| tokens.after(at)),
            Fragment::Identifier => (kind == Kind::Word && text != "_").then_some(at + 1),
            Fragment::Lifetime => (text == "'").then_some(at + 2),
            Fragment::Visibility => Some(tokens.after_visibility(at)),
            Fragment::Literal => {
                let at = at + usize::from(text == "-");
                let is_literal = tokens.list[at].kind == Kind::Literal;
                (is_literal || matches!(tokens.text(at), "true" | "false")).then_some(at + 1)
            }
            Fragment::Item => {
                let item = Item::first_in(tokens, input);
                (item.kind != ItemKind::Unknown).then_some(item.tokens.end)
            }
            Fragment::Meta => meta_end(tokens, input),
            Fragment::Expression if matches!(text, "_" | "let") => None,
            _ if is_name && ends_fragment(tokens, at + 1) => Some(at + 1),
            _ => self.parsed_end(tokens, input),
        }
    }

    fn may_start_with(self, given: Fragment) -> bool {
        use Fragment::*;
        match self {
            Type | Path | Meta => matches!(given, Type | Path),
            Expression => matches!(given, Expression | Literal | Path | Block),
            Literal => given == Expression,
            Pattern | Parameter => !matches!(given, Block | Item | Statement | Visibility),
            Item => matches!(given, Visibility | Path),
            Statement => true,
            _ => false,
        }
    }

    fn parsed_end(self, tokens: &Tokens, input: Range<usize>) -> Option<usize> {
        // Giving syn all the rest each time would make a long list quadratic.
        let mut may_hold_commas = false;
        let end = tokens.siblings(input.clone()).find(|&at| {
            may_hold_commas |= matches!(tokens.text(at), "<" | "|");
            ends_fragment(tokens, at) && !(may_hold_commas && tokens.text(at) == ",")
        });
        let input = input.start..end.unwrap_or(input.end);
        let parse = |stream: ParseStream| {
            match self {
                Fragment::Type => drop(stream.parse::<syn::Type>()?),
                Fragment::Path => drop(stream.parse::<syn::TypePath>()?),
                Fragment::Expression => drop(stream.parse::<syn::Expr>()?),
                Fragment::Pattern => drop(syn::Pat::parse_multi_with_leading_vert(stream)?),
                Fragment::Parameter => drop(syn::Pat::parse_single(stream)?),
                _ => drop(stream.parse::<proc_macro2::TokenStream>()?),
            }
            let rest = (!stream.is_empty()).then(|| stream.span().byte_range().start);
            stream.parse::<proc_macro2::TokenStream>().map(|_| rest)
        };
        let rest = parse.parse_str(&tokens.spelled(input.clone())).ok()?;
        let Some(rest) = rest else { return Some(input.end) };
        tokens.siblings(input.clone()).find(|&at| tokens.spelled(input.start..at + 1).len() > rest)
    }
}

fn ends_fragment(tokens: &Tokens, index: usize) -> bool {
    matches!(tokens.text(index), "," | ";" | ")" | "]" | "}")
        || tokens.spells(index, &["=", ">"]) && tokens.after_tree(index) == index + 2
}

/// A path, and then brackets or a value.
fn meta_end(tokens: &Tokens, input: Range<usize>) -> Option<usize> {
    if tokens.list[input.start].kind == Kind::DocComment {
        return Some(input.start + 1);
    }
    let mut last = input.start + usize::from(tokens.text(input.start) == "::");
    tokens.word(last)?;
    while tokens.text(last + 1) == "::" {
        last += 2;
    }
    match tokens.text(last + 1) {
        "(" | "[" | "{" => Some(tokens.after(last + 1)),
        "=" if !ends_fragment(tokens, last + 1) => {
            Fragment::Expression.end(tokens, last + 2..input.end, None)
        }
        _ => Some(last + 1),
    }
}
