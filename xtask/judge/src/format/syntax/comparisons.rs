//! Reads a line of comparisons. A comma may list values, as in `1 <= n, m <= 9`, or end a rule, as in
//! `1 <= k <= n, n-1 <= m`. Where both readings make sense, the line is refused.

use super::rules::Rule;
use super::terms::{Cursor, Term};
use super::tokens::{Token, COMPARISONS};

/// Stands for either of the brackets around a rule.
const BRACKET: &str = "a rule's bracket";
const COMMA: &str = "the comma may end a rule or list two values; put `;` between two rules, or write the rule once for each value";

/// The part of one rule that has been read.
struct Chain<'a> {
    /// The text of the format's comparisons.
    all_rules: &'a str,
    sides: Vec<Vec<Term>>,
    last_sign: &'static str,
}

pub fn sign(cursor: &mut Cursor) -> Option<&'static str> {
    COMPARISONS.into_iter().find(|sign| cursor.take(sign))
}

pub fn comparisons(tokens: &[Token], all_rules: &str) -> Result<Vec<Rule>, String> {
    let tokens = with_rules_parted(&with_subscripts(tokens));
    let (mut cursor, mut rules) = (Cursor(&tokens), Vec::new());
    loop {
        let before = cursor.0.len();
        while [",", ".", "and", BRACKET].iter().any(|separator| cursor.take(separator)) {}
        if cursor.is_done() || cursor.0.len() == before && !rules.is_empty() {
            return cursor.finish().map(|()| rules);
        }
        // BOJ names a value before its bounds, as in `N(1 ≤ N ≤ 100)`.
        if let [Token::Name(_), Token::Symbol(BRACKET), _, ..] = cursor.0 {
            cursor.0 = &cursor.0[2..];
        }
        rules.extend(chain(&mut cursor, all_rules)?);
    }
}

/// A statement's `a[i]` is its `a_i`.
fn with_subscripts(mut tokens: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    loop {
        tokens = match (tokens, kept.last_mut()) {
            ([], _) => return kept,
            (
                [Token::Symbol("["), Token::Name(index), Token::Symbol("]"), rest @ ..],
                Some(Token::Name(name)),
            ) if index == "i" || index == "j" => {
                *name += &format!("{}{index}", if name.ends_with("_i") { "" } else { "_" });
                rest
            }
            ([token, rest @ ..], _) => {
                kept.push(token.clone());
                rest
            }
        };
    }
}

/// Marks each bracket around a rule. A semicolon may have parted the pair.
fn with_rules_parted(tokens: &[Token]) -> Vec<Token> {
    let (mut parted, mut open) = (tokens.to_vec(), Vec::new());
    for (place, token) in tokens.iter().enumerate() {
        let around_rules = match token {
            Token::Symbol("(") => {
                open.push(place);
                Vec::new()
            }
            Token::Symbol(")") if open.pop().is_none() => vec![place],
            // No comparison stands inside a term's brackets.
            _ if is_sign(token) => std::mem::take(&mut open),
            _ => Vec::new(),
        };
        around_rules.into_iter().for_each(|bracket| parted[bracket] = Token::Symbol(BRACKET));
    }
    parted
}

fn is_sign(token: &Token) -> bool {
    matches!(token, Token::Symbol(symbol) if COMPARISONS.contains(symbol))
}

/// One rule, such as `1 <= l, r <= n`, as a comparison for each pair of neighbours.
fn chain(cursor: &mut Cursor, all_rules: &str) -> Result<Vec<Rule>, String> {
    let (mut chain, mut rules) =
        (Chain { all_rules, sides: Vec::new(), last_sign: "" }, Vec::new());
    chain.sides.push(chain.side(cursor)?);
    while let Some(comparison) = sign(cursor) {
        chain.last_sign = comparison;
        let (lefts, rights) = (&chain.sides[chain.sides.len() - 1], chain.side(cursor)?);
        if lefts.iter().any(|left| !left.names().is_empty() && rights.contains(left)) {
            return Err("this compares a value with itself; put `;` between two rules".into());
        }
        if chain.sides.len() > 1 && matches!(lefts[..], [Term::Number(last)] if last.units >= 1000)
        {
            return Err(
                "two rules seem to run together, as `5,100` is one number; put `;` between them"
                    .into(),
            );
        }
        for left in lefts {
            let compare = |right: &Term| Rule::Compare(left.clone(), comparison, right.clone());
            rules.extend(rights.iter().map(compare));
        }
        chain.sides.push(rights);
    }
    (!rules.is_empty()).then_some(rules).ok_or_else(|| cursor.unexpected("a comparison"))
}

impl Chain<'_> {
    /// A list of terms, up to a comma that starts another rule.
    fn side(&self, cursor: &mut Cursor) -> Result<Vec<Term>, String> {
        let mut terms = vec![cursor.term()?];
        loop {
            let mut ahead = *cursor;
            // Where no term follows, whoever reads on says what is wrong.
            let Some(next) = ahead.take(",").then(|| ahead.term().ok()).flatten() else {
                return Ok(terms);
            };
            if !self.sides.is_empty() && !self.lists(&terms, &next, ahead)? {
                return Ok(terms);
            }
            terms.push(next);
            *cursor = ahead;
        }
    }

    /// Whether a name is in no comparison but this one.
    fn has_one_rule(&self, name: &str) -> bool {
        let words = self.all_rules.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|&word| Some(word) == name.split('_').next()).count() == 1
    }

    /// Whether `next`, which comes after a comma and before `ahead`, belongs with the `terms`.
    fn lists(&self, terms: &[Term], next: &Term, mut ahead: Cursor) -> Result<bool, String> {
        let is_constant = |term: &Term| term.names().is_empty();
        let is_equation = |sign: &str| sign == "==" || sign == "!=";
        let (last, first) = (&terms[terms.len() - 1], &self.sides[0][0]);
        if is_constant(last) || is_constant(next) {
            return Ok(false);
        }
        let Some(next_sign) = sign(&mut ahead) else { return Ok(true) };
        if is_equation(next_sign) || is_equation(self.last_sign) {
            return Ok(false);
        }
        let end = ahead.term()?;
        let (is_list, is_two_rules) = if terms.len() > 1 {
            (true, false)
        } else if self.sides.len() == 1 {
            // As in `1 <= u, v <= n` and `-n <= x, y <= n`, but not in `a <= b, c <= d`.
            let has_one_range = is_constant(first) || first.names() == end.names();
            (has_one_range && last.is_lone() == next.is_lone(), false)
        } else {
            // The rule already has both bounds, as in `1 <= k <= n, n-1 <= m`.
            let is_known = self.sides.iter().flatten().any(|term| term == next);
            (false, !next.is_lone() || is_known || sign(&mut ahead).is_some())
        };
        // A value that has no other rule needs this one's lower bound, as in `l <= a, b <= r`.
        let is_list =
            is_list || next.is_lone() && last.is_lone() && self.has_one_rule(next.names()[0]);
        (is_list || is_two_rules).then_some(!is_two_rules).ok_or(COMMA.into())
    }
}
