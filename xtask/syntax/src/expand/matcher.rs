//! Matches a call's arguments against one rule.
//!
//! rustc rejects a call that could be read in two ways, so for a program that compiles it is enough
//! to repeat greedily and step back. Each token that is looked at is noted: deleting one of the
//! others cannot change which rule is chosen.

use super::fragment::Fragment;
use super::rules::{variables, Binding, Bindings, Piece, Repetition, Value};
use super::stream::Stream;
use crate::lexer::Kind;
use std::ops::Range;

pub fn bind<'a>(stream: &mut Stream, pieces: &[Piece<'a>], open: usize) -> Option<Bindings<'a>> {
    let input = stream.tokens.inside(open);
    Matcher { stream }.sequence(pieces, input, true).map(|matched| matched.bindings)
}

struct Matcher<'s, 't> {
    stream: &'s mut Stream<'t>,
}

struct Matched<'a> {
    bindings: Bindings<'a>,
    end: usize,
}

impl<'a> Matcher<'_, '_> {
    /// Matches the start of `input`, or if `whole`, all of it.
    fn sequence(
        &mut self,
        mut pieces: &[Piece<'a>],
        mut input: Range<usize>,
        whole: bool,
    ) -> Option<Matched<'a>> {
        let mut bindings = Bindings::new();
        while let [piece, rest @ ..] = pieces {
            pieces = rest;
            if let Piece::Repetition(repetition) = piece {
                let mut matched = self.repetition(repetition, rest, input, whole)?;
                matched.bindings.append(&mut bindings);
                return Some(matched);
            }
            if input.is_empty() {
                return None;
            }
            self.stream.inspect(input.start);
            let is_comment = self.stream.tokens.list[input.start].kind == Kind::DocComment;
            if is_comment && self.is_attribute(piece, rest) {
                bind_to_comment(&rest[..1], input.start, &mut bindings);
                (pieces, input.start) = (&rest[1..], input.start + 1);
            } else {
                input.start = self.piece(piece, input.clone(), &mut bindings)?;
            }
        }
        self.stream.inspect(input.start);
        (!whole || input.is_empty()).then_some(Matched { bindings, end: input.start })
    }

    fn piece(
        &mut self,
        piece: &Piece<'a>,
        input: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Option<usize> {
        let (tokens, at) = (&self.stream.tokens, input.start);
        match piece {
            Piece::Token(wanted) => self.token(wanted, input),
            Piece::Group { open, inside } => {
                let end = tokens.after(at);
                if tokens.text(*open) != tokens.text(at) || self.stream.capture(at).is_some() {
                    return None;
                }
                bindings.extend(bind(self.stream, inside, at)?);
                Some(end)
            }
            Piece::Variable(variable) => {
                let end = variable.fragment.end(tokens, input, self.stream.capture(at))?;
                bindings.push(variable.bound_to(at..end));
                Some(end)
            }
            Piece::Repetition(_) => None,
        }
    }

    fn token(&self, wanted: &Range<usize>, input: Range<usize>) -> Option<usize> {
        let (tokens, at) = (&self.stream.tokens, input.start);
        let is_same = !input.is_empty()
            && self.stream.capture(at).is_none()
            && tokens.after_tree(at) == at + wanted.len()
            && wanted.clone().zip(input).all(|(one, other)| tokens.text(one) == tokens.text(other));
        is_same.then_some(at + wanted.len())
    }

    /// Matches `repetition` and then `rest`.
    fn repetition(
        &mut self,
        repetition: &Repetition<'a>,
        rest: &[Piece<'a>],
        input: Range<usize>,
        whole: bool,
    ) -> Option<Matched<'a>> {
        let list = self.list(repetition, input.clone()).filter(|_| whole && rest.is_empty());
        let mut rounds = list.unwrap_or_else(|| self.rounds(repetition, input.clone()));
        while !(rounds.is_empty() && repetition.operator == "+") {
            let end = rounds.last().map_or(input.start, |round| round.end);
            if let Some(mut matched) = self.sequence(rest, end..input.end, whole) {
                matched.bindings.extend(gather(repetition, rounds));
                return Some(matched);
            }
            rounds.pop()?;
        }
        None
    }

    fn rounds(&mut self, repetition: &Repetition<'a>, mut input: Range<usize>) -> Vec<Matched<'a>> {
        let mut rounds = Vec::new();
        while let Some(round) = self.sequence(&repetition.inside, input.clone(), false) {
            if round.end <= input.start {
                break;
            }
            input.start = round.end;
            rounds.push(round);
            match self.token(&repetition.separator, input.clone()) {
                _ if repetition.operator == "?" => break,
                Some(end) => input.start = end,
                None if repetition.separator.is_empty() => {}
                None => break,
            }
        }
        rounds
    }

    /// `$($any:tt)*` and `$($any:item)*` take a list of items whatever is in it, so nothing is noted.
    fn list(
        &self,
        repetition: &Repetition<'a>,
        mut input: Range<usize>,
    ) -> Option<Vec<Matched<'a>>> {
        let [Piece::Variable(variable)] = &repetition.inside[..] else { return None };
        let takes_all = matches!(variable.fragment, Fragment::Tree | Fragment::Item);
        if !takes_all || repetition.operator != "*" || !repetition.separator.is_empty() {
            return None;
        }
        let mut rounds = Vec::new();
        while !input.is_empty() {
            let capture = self.stream.capture(input.start);
            let end = variable.fragment.end(&self.stream.tokens, input.clone(), capture)?;
            rounds.push(Matched { bindings: vec![variable.bound_to(input.start..end)], end });
            input.start = end;
        }
        Some(rounds)
    }

    /// Whether the pieces are a `#[...]` that a doc comment would match.
    fn is_attribute(&self, first: &Piece, rest: &[Piece]) -> bool {
        let (Piece::Token(hash), [Piece::Group { open, .. }, ..]) = (first, rest) else {
            return false;
        };
        let tokens = &self.stream.tokens;
        tokens.spells(hash.start, &["#", "["]) && matches!(tokens.text(open + 1), "$" | "doc")
    }
}

/// A doc comment names nothing, so it can stand in for every part of the attribute that it means.
fn bind_to_comment<'a>(pieces: &[Piece<'a>], comment: usize, bindings: &mut Bindings<'a>) {
    for piece in pieces {
        match piece {
            Piece::Token(_) => {}
            Piece::Group { inside, .. } => bind_to_comment(inside, comment, bindings),
            Piece::Variable(variable) => bindings.push(variable.bound_to(comment..comment + 1)),
            Piece::Repetition(repetition) => {
                let mut round = Matched { bindings: Bindings::new(), end: comment + 1 };
                bind_to_comment(&repetition.inside, comment, &mut round.bindings);
                bindings.extend(gather(repetition, vec![round]));
            }
        }
    }
}

/// Turns a set of bindings for each round into a list of values for each variable.
fn gather<'a>(repetition: &Repetition<'a>, rounds: Vec<Matched<'a>>) -> Bindings<'a> {
    let mut bound: Bindings = rounds.into_iter().flat_map(|round| round.bindings).collect();
    let list = |name| {
        let values =
            bound.extract_if(.., |binding| binding.name == name).map(|binding| binding.value);
        Binding { name, value: Value::Repeated(values.collect()) }
    };
    variables(&repetition.inside).iter().map(|variable| variable.name).map(list).collect()
}
