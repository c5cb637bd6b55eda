//! Reads arithmetic from tokens, by precedence climbing.

use super::tokens::{Decimal, Token};
use crate::format::expression::Operator;

/// An expression whose names are not resolved yet.
#[derive(Clone, PartialEq)]
pub enum Term {
    Number(Decimal),
    Name(String),
    /// `|x|`: a word's length, or a number's absolute value.
    Size(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];

impl Term {
    pub fn whole(units: i128) -> Term {
        Term::Number(Decimal { units, decimals: 0 })
    }

    pub fn with(self, operator: Operator, right: Term) -> Term {
        Term::Binary(operator, Box::new(self), Box::new(right))
    }

    /// Whether it or any part of it `is_wanted`.
    pub fn has(&self, is_wanted: &dyn Fn(&Term) -> bool) -> bool {
        is_wanted(self)
            || match self {
                Term::Size(inner) => inner.has(is_wanted),
                Term::Binary(_, left, right) => left.has(is_wanted) || right.has(is_wanted),
                _ => false,
            }
    }

    /// Whether it is one name, or the size of one.
    pub fn is_lone(&self) -> bool {
        match self {
            Term::Size(inner) => matches!(**inner, Term::Name(_)),
            other => matches!(other, Term::Name(_)),
        }
    }

    pub fn names(&self) -> Vec<&str> {
        match self {
            Term::Number(_) => Vec::new(),
            Term::Name(name) => vec![name],
            Term::Size(inner) => inner.names(),
            Term::Binary(_, left, right) => [left.names(), right.names()].concat(),
        }
    }
}

/// The tokens that are left of a line. An error says what is wrong with them.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [Token]);

impl Cursor<'_> {
    pub fn is_done(self) -> bool {
        self.0.is_empty()
    }

    /// Takes a symbol or a keyword, if it comes next.
    pub fn take(&mut self, wanted: &str) -> bool {
        let is_next = match self.0.first() {
            Some(Token::Symbol(symbol)) => *symbol == wanted,
            Some(Token::Name(name)) => name == wanted,
            _ => false,
        };
        self.0 = &self.0[usize::from(is_next)..];
        is_next
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), String> {
        self.take(wanted).then_some(()).ok_or_else(|| self.unexpected(&format!("`{wanted}`")))
    }

    pub fn finish(self) -> Result<(), String> {
        self.is_done().then_some(()).ok_or_else(|| self.unexpected("the end of the line"))
    }

    pub fn unexpected(self, expected: &str) -> String {
        let found = match self.0.first() {
            None => "the end of the line".into(),
            Some(Token::Number(_)) => "a number".into(),
            Some(Token::Name(name)) => format!("`{name}`"),
            Some(Token::Text(text)) => format!("{text:?}"),
            Some(Token::Symbol(symbol)) => format!("`{symbol}`"),
        };
        format!("found {found}, expected {expected}")
    }

    pub fn name(&mut self) -> Option<String> {
        let [Token::Name(name), rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(name.clone())
    }

    pub fn text(&mut self) -> Option<String> {
        let [Token::Text(text), rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(text.clone())
    }

    pub fn term(&mut self) -> Result<Term, String> {
        self.chain(&SUMS, |cursor| cursor.chain(&PRODUCTS, Cursor::adjacent))
    }

    pub fn product(&mut self) -> Result<Term, String> {
        self.chain(&PRODUCTS[..1], Cursor::adjacent)
    }

    /// A product without a sign, such as `n(n-1)`.
    fn adjacent(&mut self) -> Result<Term, String> {
        let mut term = self.signed()?;
        while self.0.first() == Some(&Token::Symbol("(")) {
            term = term.with(Operator::Multiply, self.signed()?);
        }
        Ok(term)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Term, String>,
    ) -> Result<Term, String> {
        let mut term = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.take(symbol)) {
            term = term.with(operator, operand(self)?);
        }
        Ok(term)
    }

    /// `-10^9` is `-(10^9)`.
    fn signed(&mut self) -> Result<Term, String> {
        if self.take("-") {
            return Ok(Term::whole(0).with(Operator::Subtract, self.signed()?));
        }
        let base = self.atom()?;
        Ok(if self.take("^") { base.with(Operator::Power, self.signed()?) } else { base })
    }

    fn atom(&mut self) -> Result<Term, String> {
        if let [Token::Number(number), rest @ ..] = self.0 {
            self.0 = rest;
            return Ok(Term::Number(*number));
        }
        if self.take("(") {
            return self.term_before(")");
        }
        if let [Token::Symbol("frac"), rest @ ..] = self.0 {
            self.0 = rest;
            return Ok(self.atom()?.with(Operator::Divide, self.atom()?));
        }
        if self.take("|") {
            return Ok(Term::Size(Box::new(self.term_before("|")?)));
        }
        let name = self.name().ok_or_else(|| self.unexpected("a number or a name"))?;
        let operator = match name.as_str() {
            "min" if self.take("(") => Operator::Min,
            "max" if self.take("(") => Operator::Max,
            _ => return Ok(Term::Name(name)),
        };
        let mut term = self.term()?;
        if self.0.first() == Some(&Token::Symbol(")")) {
            return Err(format!("`{name}` needs two values or more, and `5,100` is one; to bound a whole list, compare its name, as in `a <= 9`"));
        }
        while self.take(",") {
            term = term.with(operator, self.term()?);
        }
        self.expect(")").map(|()| term)
    }

    pub fn term_before(&mut self, close: &str) -> Result<Term, String> {
        let term = self.term()?;
        self.expect(close).map(|()| term)
    }
}
