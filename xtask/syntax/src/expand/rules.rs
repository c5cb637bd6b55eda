//! The rules of a `macro_rules!`, parsed.

use super::fragment::Fragment;
use crate::lexer::Kind;
use crate::tokens::Tokens;
use std::ops::Range;

pub struct Rule<'a> {
    pub matcher: Vec<Piece<'a>>,
    pub transcriber: Vec<Piece<'a>>,
    /// The bracket that opens the transcriber.
    pub open: usize,
}

pub enum Piece<'a> {
    /// One token as rustc sees it, such as `=>`.
    Token(Range<usize>),
    Group {
        open: usize,
        inside: Vec<Piece<'a>>,
    },
    Variable(Variable<'a>),
    Repetition(Repetition<'a>),
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub dollar: usize,
    /// The kind that a matcher asks for. In a transcriber it is always `Tree`, and is not used.
    pub fragment: Fragment,
}

impl<'a> Variable<'a> {
    pub fn bound_to(&self, tokens: Range<usize>) -> Binding<'a> {
        Binding { name: self.name, value: Value::Tokens(tokens, self.fragment) }
    }
}

pub struct Repetition<'a> {
    pub inside: Vec<Piece<'a>>,
    pub separator: Range<usize>,
    /// `*`, `+` or `?`.
    pub operator: &'a str,
    pub tokens: Range<usize>,
}

pub type Bindings<'a> = Vec<Binding<'a>>;

pub struct Binding<'a> {
    pub name: &'a str,
    pub value: Value,
}

pub enum Value {
    Tokens(Range<usize>, Fragment),
    Repeated(Vec<Value>),
}

pub fn parse<'a>(tokens: &Tokens<'a>, open: usize) -> Option<Vec<Rule<'a>>> {
    let (mut rules, mut rest) = (Vec::new(), tokens.inside(open));
    while !rest.is_empty() {
        let end = tokens.find(rest.clone(), ";").unwrap_or(rest.end);
        let groups =
            tokens.siblings(rest.start..end).filter(|&at| tokens.list[at].kind == Kind::Open);
        let [matcher, open] = groups.collect::<Vec<_>>()[..] else { return None };
        let (matcher, transcriber) = (pieces(tokens, matcher, true)?, pieces(tokens, open, false)?);
        rules.push(Rule { matcher, transcriber, open });
        rest.start = end + 1;
    }
    Some(rules)
}

fn pieces<'a>(tokens: &Tokens<'a>, open: usize, is_matcher: bool) -> Option<Vec<Piece<'a>>> {
    let (mut found, mut rest) = (Vec::new(), tokens.inside(open));
    while !rest.is_empty() {
        let at = rest.start;
        rest.start = tokens.after_tree(at);
        match (tokens.text(at), tokens.word(at + 1)) {
            ("$", Some("crate")) => {}
            ("$", Some(name)) => {
                let fragment =
                    Fragment::named(if is_matcher { tokens.text(at + 3) } else { "tt" })?;
                rest.start = at + if is_matcher { 4 } else { 2 };
                found.push(Piece::Variable(Variable { name, dollar: at, fragment }));
            }
            ("$", None) if tokens.text(at + 1) == "(" => {
                let repetition = repetition(tokens, at, is_matcher)?;
                rest.start = repetition.tokens.end;
                found.push(Piece::Repetition(repetition));
            }
            ("(" | "[" | "{", _) => {
                found.push(Piece::Group { open: at, inside: pieces(tokens, at, is_matcher)? })
            }
            _ if is_matcher && tokens.list[at].kind == Kind::DocComment => {}
            _ => found.push(Piece::Token(at..rest.start)),
        }
    }
    Some(found)
}

fn repetition<'a>(tokens: &Tokens<'a>, dollar: usize, is_matcher: bool) -> Option<Repetition<'a>> {
    let is_operator = |at| matches!(tokens.text(at), "*" | "+" | "?");
    let start = tokens.after(dollar + 1);
    let end = if is_operator(start) { start } else { tokens.after_tree(start) };
    let (inside, operator) = (pieces(tokens, dollar + 1, is_matcher)?, tokens.text(end));
    let repetition =
        Repetition { inside, separator: start..end, operator, tokens: dollar..end + 1 };
    is_operator(end).then_some(repetition)
}

/// The variables in `pieces`, at any depth.
pub fn variables<'p, 'a>(pieces: &'p [Piece<'a>]) -> Vec<&'p Variable<'a>> {
    let of_piece = |piece: &'p Piece<'a>| match piece {
        Piece::Token(_) => Vec::new(),
        Piece::Variable(variable) => vec![variable],
        Piece::Group { inside, .. } => variables(inside),
        Piece::Repetition(repetition) => variables(&repetition.inside),
    };
    pieces.iter().flat_map(of_piece).collect()
}
