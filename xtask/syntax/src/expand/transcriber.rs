//! Writes out the rule that a call matched.

use super::rules::{variables, Bindings, Piece, Repetition, Rule, Value};
use super::stream::{Loop, Stream};

/// Returns the bracket that opens the expansion.
pub fn transcribe(stream: &mut Stream, rule: &Rule, bindings: &Bindings) -> Option<usize> {
    let open = stream.end();
    let mut transcriber = Transcriber { stream, bindings, rounds: Vec::new() };
    let written = transcriber.group(rule.open, &rule.transcriber);
    if written.is_none() {
        stream.truncate(open);
    }
    written.map(|()| open)
}

struct Transcriber<'s, 't> {
    stream: &'s mut Stream<'t>,
    bindings: &'s Bindings<'s>,
    /// How far each repetition around the current piece has come.
    rounds: Vec<usize>,
}

impl<'s> Transcriber<'s, '_> {
    fn group(&mut self, open: usize, inside: &[Piece]) -> Option<()> {
        let close = self.stream.tokens.list[open].last;
        self.stream.copy(open..open + 1);
        inside.iter().try_for_each(|piece| self.piece(piece))?;
        self.stream.copy(close..close + 1);
        Some(())
    }

    fn piece(&mut self, piece: &Piece) -> Option<()> {
        match piece {
            Piece::Token(tokens) => self.stream.copy(tokens.clone()),
            Piece::Group { open, inside } => self.group(*open, inside)?,
            Piece::Repetition(repetition) => self.repetition(repetition)?,
            Piece::Variable(variable) => match self.value(variable.name) {
                Some(Value::Tokens(tokens, fragment)) => {
                    self.stream.substitute(tokens.clone(), *fragment)
                }
                Some(Value::Repeated(_)) => return None,
                // It belongs to a macro that this one defines.
                None => self.stream.copy(variable.dollar..variable.dollar + 2),
            },
        }
        Some(())
    }

    fn value(&self, name: &str) -> Option<&'s Value> {
        let bound = &self.bindings.iter().find(|binding| binding.name == name)?.value;
        self.rounds.iter().try_fold(bound, |value, &round| match value {
            Value::Repeated(values) => values.get(round),
            Value::Tokens(..) => Some(value),
        })
    }

    fn repetition(&mut self, repetition: &Repetition) -> Option<()> {
        let (mut count, mut drivers) = (None, Vec::new());
        let is_list = self.is_list(repetition);
        for variable in variables(&repetition.inside) {
            let Some(Value::Repeated(values)) = self.value(variable.name) else { continue };
            count = Some(values.len());
            drivers.push(self.stream.origin(variable.dollar));
            // Deleting one of these values would also delete the rest of its round, so each must
            // stay.
            for value in values.iter().filter(|_| !is_list) {
                if let Value::Tokens(tokens, _) = value {
                    self.stream.inspect(tokens.start);
                }
            }
        }
        let [first, last] =
            [repetition.tokens.start, repetition.tokens.end - 1].map(|at| self.stream.origin(at));
        self.stream.loops.insert(first, Loop { tokens: first..last + 1, drivers });
        for round in 0..count? {
            if round > 0 {
                self.stream.copy(repetition.separator.clone());
            }
            self.rounds.push(round);
            repetition.inside.iter().try_for_each(|piece| self.piece(piece))?;
            self.rounds.pop();
        }
        Some(())
    }

    /// Whether each round writes one variable and nothing but attributes before it.
    fn is_list(&self, repetition: &Repetition) -> bool {
        let tokens = &self.stream.tokens;
        let inside = tokens.inside(repetition.tokens.start + 1);
        let head = tokens.after_attributes(inside.start);
        repetition.separator.is_empty() && tokens.text(head) == "$" && head + 2 == inside.end
    }
}
