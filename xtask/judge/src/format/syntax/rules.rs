//! Reads the lines of a format that are rules.

use super::terms::{Cursor, Term};
use super::tokens::{tokens, Token, COMPARISONS};
use crate::format::expression::Operator;
use crate::format::model::{Alphabet, Kind};

pub enum Rule {
    /// The sign is one of [`COMPARISONS`].
    Compare(Term, &'static str, Term),
    Kind {
        name: String,
        kind: Kind,
    },
    Run {
        subject: Vec<Term>,
        kind: RunWord,
    },
}

pub enum RunWord {
    Distinct,
    Sorted,
    Simple,
    Connected { vertices: Term, is_tree: bool },
    Sum { sign: &'static str, bound: Term },
    Count { symbol: char, sign: &'static str, bound: Term },
}

const KEYWORDS: [&str; 8] =
    ["decimals", "distinct", "sorted", "sum", "count", "tree", "connected", "simple"];
/// What statements write and formats do not, and what to write instead.
const HABITS: [[&str; 2]; 8] = [
    ["...", LIST],
    ["…", LIST],
    ["\\ldots", LIST],
    ["i+1}", NEIGHBOURS],
    ["i-1}", NEIGHBOURS],
    ["[i+1]", NEIGHBOURS],
    ["[i-1]", NEIGHBOURS],
    ["permutation ", "write a permutation as `distinct p; 1 <= p <= n`"],
];
const LIST: &str = "write a list as `a[n]`, and lines that repeat as `n times: x y`";
const NEIGHBOURS: &str = "a rule cannot name an item's neighbour; `sorted a` and `distinct a` say how a list's items relate";
const MOST_DECIMALS: i128 = 18;
const MOST_SYMBOLS: usize = 100_000;

/// `None` for a line of the layout.
pub fn parse(line: &str) -> Result<Option<Vec<Rule>>, String> {
    let halves = line.split_once(" matches ");
    if let Some((names, pattern)) = halves.filter(|(names, _)| !names.contains('"')) {
        return patterns(names, pattern.trim()).map(Some);
    }
    let habit = HABITS.iter().find(|[habit, _]| line.contains(habit));
    if let Some([_, advice]) = habit.filter(|_| !line.contains('"')) {
        return Err(advice.to_string());
    }
    let tokens = tokens(line)?;
    let has_comparison = tokens.iter().any(|token| COMPARISONS.map(Token::Symbol).contains(token));
    match &tokens[..] {
        [Token::Name(word), Token::Name(_) | Token::Text(_) | Token::Number(_) | Token::Symbol("|" | "("), ..]
            if KEYWORDS.contains(&word.as_str()) =>
        {
            keyword_rule(word, Cursor(&tokens[1..])).map(Some)
        }
        _ if has_comparison => {
            comparisons(Cursor(without_wrapping(&without_indices(&tokens)))).map(Some)
        }
        _ => Ok(None),
    }
}

/// BOJ writes its bounds as `(1 ≤ N ≤ 100)`, and others end them with a full stop.
fn without_wrapping(tokens: &[Token]) -> &[Token] {
    match tokens {
        [rest @ .., Token::Symbol("." | ",")] => without_wrapping(rest),
        [Token::Symbol("("), inner @ .., Token::Symbol(")")] if Cursor(tokens).term().is_err() => {
            inner
        }
        // A semicolon may have parted the brackets.
        [Token::Symbol("("), rest @ ..] if surplus(tokens) > 0 => rest,
        [rest @ .., Token::Symbol(")")] if surplus(tokens) < 0 => rest,
        _ => tokens,
    }
}

/// How many more opening brackets there are than closing ones.
fn surplus(tokens: &[Token]) -> isize {
    let count = |symbol| tokens.iter().filter(|&token| *token == Token::Symbol(symbol)).count();
    count("(") as isize - count(")") as isize
}

/// A statement's `a[i]` is the layout's `a`.
fn without_indices(mut tokens: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    loop {
        tokens = match tokens {
            [] => return kept,
            [Token::Symbol("["), Token::Name(index), Token::Symbol("]"), rest @ ..]
                if index == "i" || index == "j" =>
            {
                rest
            }
            [token, rest @ ..] => {
                kept.push(token.clone());
                rest
            }
        };
    }
}

fn sign(cursor: &mut Cursor) -> Option<&'static str> {
    COMPARISONS.into_iter().find(|sign| cursor.take(sign))
}

/// Chains such as `1 <= l, r <= n`, with commas between them.
fn comparisons(mut cursor: Cursor) -> Result<Vec<Rule>, String> {
    let (mut rules, mut lefts) = (Vec::new(), side(&mut cursor, false)?);
    loop {
        let mut next = Some(sign(&mut cursor).ok_or_else(|| cursor.unexpected("a comparison"))?);
        while let Some(comparison) = next {
            let rights = side(&mut cursor, true)?;
            if lefts.iter().any(|left| !left.names().is_empty() && rights.contains(left)) {
                return Err("this compares a value with itself; put `;` between two rules".into());
            }
            for left in &lefts {
                let compare = |right: &Term| Rule::Compare(left.clone(), comparison, right.clone());
                rules.extend(rights.iter().map(compare));
            }
            (lefts, next) = (rights, sign(&mut cursor));
            if next.is_some() && matches!(lefts[..], [Term::Number(last)] if last.units >= 1000) {
                return Err("two rules seem to run together, as `5,100` is one number; put `;` between them".into());
            }
        }
        if !cursor.take(",") && !cursor.take("and") {
            return cursor.finish().map(|()| rules);
        }
        lefts = side(&mut cursor, false)?;
    }
}

/// A list of terms. After a comparison it ends at a comma that starts another rule.
fn side(cursor: &mut Cursor, follows_comparison: bool) -> Result<Vec<Term>, String> {
    let mut terms = vec![cursor.term()?];
    loop {
        let mut ahead = *cursor;
        if !ahead.take(",") {
            return Ok(terms);
        }
        let next = ahead.term()?;
        let is_beside_number = next.names().is_empty() || terms[terms.len() - 1].names().is_empty();
        let starts_equation = matches!(ahead.0.first(), Some(Token::Symbol("==" | "!=")));
        if follows_comparison && (is_beside_number || starts_equation) {
            return Ok(terms);
        }
        terms.push(next);
        *cursor = ahead;
    }
}

fn keyword_rule(keyword: &str, mut cursor: Cursor) -> Result<Vec<Rule>, String> {
    let bound = |cursor: &mut Cursor| match sign(cursor) {
        None | Some("!=") => Err(format!("`{keyword}` needs <=, == or >= and a bound")),
        Some(sign) => Ok((sign, cursor.term()?)),
    };
    let (subject, kind) = match keyword {
        "decimals" => return decimals(cursor),
        "distinct" => (names(&mut cursor)?, RunWord::Distinct),
        "sorted" => (names(&mut cursor)?, RunWord::Sorted),
        "simple" => (ends(&mut cursor)?, RunWord::Simple),
        "sum" => {
            let (subject, (sign, bound)) = (addend(&mut cursor)?, bound(&mut cursor)?);
            (vec![subject], RunWord::Sum { sign, bound })
        }
        "count" => {
            let symbol = cursor.text().and_then(|text| text.parse().ok());
            let symbol = symbol
                .ok_or("expected one character in quotes, as in `count \"J\" in row == 1`")?;
            cursor.expect("in")?;
            let name = cursor.name().ok_or_else(|| cursor.unexpected("a word's name"))?;
            let (sign, bound) = bound(&mut cursor)?;
            (vec![Term::Name(name)], RunWord::Count { symbol, sign, bound })
        }
        _ => {
            let subject = ends(&mut cursor)?;
            cursor.expect("on")?;
            (subject, RunWord::Connected { vertices: cursor.term()?, is_tree: keyword == "tree" })
        }
    };
    cursor.finish().map(|()| vec![Rule::Run { subject, kind }])
}

/// A product, or anything in brackets. `sum a % 2` and `sum(a) + n` could mean two things.
fn addend(cursor: &mut Cursor) -> Result<Term, String> {
    let mut whole = *cursor;
    let term = whole.term()?;
    let is_clear = match cursor.take("(") {
        true => cursor.term_before(")").is_ok(),
        false => cursor.product().is_ok(),
    } && cursor.0.len() == whole.0.len();
    is_clear.then_some(term).ok_or_else(|| {
        "a total can only be compared with a bound; to add up an expression, write it in brackets, as in `sum(n+m) <= 100`".into()
    })
}

fn names(cursor: &mut Cursor) -> Result<Vec<Term>, String> {
    let names: Vec<Term> = std::iter::from_fn(|| cursor.name()).map(Term::Name).collect();
    if cursor.take(",") {
        return Err("write `a b` for pairs, or else one rule for each name".into());
    }
    Some(names).filter(|names| !names.is_empty()).ok_or_else(|| cursor.unexpected("a name"))
}

fn ends(cursor: &mut Cursor) -> Result<Vec<Term>, String> {
    let mut end =
        || cursor.name().map(Term::Name).ok_or("expected the names of an edge's two ends");
    Ok(vec![end()?, end()?])
}

fn decimals(mut cursor: Cursor) -> Result<Vec<Rule>, String> {
    let mut names = Vec::new();
    while let Some(name) = cursor.name() {
        names.push(name);
        cursor.take(",");
    }
    match cursor.0 {
        [Token::Number(count)] if count.decimals == 0 && count.units <= MOST_DECIMALS => {
            let kind = Kind::Number { decimals: count.units as u32 };
            Ok(names.into_iter().map(|name| Rule::Kind { name, kind: kind.clone() }).collect())
        }
        _ => Err(cursor.unexpected("a count of digits up to 18, as in `decimals x 2`")),
    }
}

/// `[a-z]{1,100}`, `[1-9][0-9]*` or `YES|NO`, for each of `names`.
fn patterns(names: &str, mut pattern: &str) -> Result<Vec<Rule>, String> {
    let names = names.split(',').map(|name| name.trim().to_owned());
    if !pattern.starts_with('[') {
        let words: Vec<String> = pattern.split('|').map(|word| word.trim().into()).collect();
        if words.iter().any(|word| word.is_empty() || word.contains([' ', '{', '[', '(', '\\'])) {
            return Err("expected a class such as [a-z]{1,100}, or words such as YES|NO".into());
        }
        let kind = Kind::OneOf(words);
        return Ok(names.map(|name| Rule::Kind { name, kind: kind.clone() }).collect());
    }
    let first = class(&mut pattern)?;
    let rest = pattern.starts_with('[').then(|| class(&mut pattern)).transpose()?;
    let mut lengths = lengths(pattern)?;
    if rest.is_some() {
        for (_, length) in &mut lengths {
            *length = length.clone().with(Operator::Add, Term::whole(1));
        }
    }
    let kind = Kind::Word(Alphabet { rest: rest.unwrap_or(first.clone()), first });
    let mut rules = Vec::new();
    for name in names {
        let own = Term::Size(Box::new(Term::Name(name.clone())));
        let compare = |(sign, length)| Rule::Compare(own.clone(), sign, length);
        rules.extend(lengths.iter().cloned().map(compare));
        rules.push(Rule::Kind { name, kind: kind.clone() });
    }
    Ok(rules)
}

/// Each comparison that a quantifier makes of the length.
fn lengths(quantifier: &str) -> Result<Vec<(&'static str, Term)>, String> {
    let inner = match quantifier {
        "" => "1",
        "+" => "1,",
        "*" => "0,",
        _ => quantifier
            .strip_prefix('{')
            .and_then(|rest| rest.strip_suffix('}'))
            .ok_or("expected a length such as {1,100} after the class")?,
    };
    // The blank keeps `1,100` from being one number.
    let tokens = tokens(&inner.replacen(',', ", ", 1))?;
    let mut cursor = Cursor(&tokens);
    let least = cursor.term()?;
    let lengths = match cursor.take(",") {
        false => vec![("==", least)],
        true if cursor.is_done() => vec![(">=", least)],
        true => vec![(">=", least), ("<=", cursor.term()?)],
    };
    cursor.finish().map(|()| lengths)
}

/// Takes the class that `pattern` starts with.
fn class(pattern: &mut &str) -> Result<Vec<char>, String> {
    let (mut rest, mut symbols) = (&pattern[1..], Vec::new());
    if rest.starts_with('^') {
        return Err("list the characters that may come, or write \\^ for that one".into());
    }
    let next = |rest: &mut &str| {
        let is_escaped = rest.starts_with('\\');
        let mut characters = rest[usize::from(is_escaped)..].chars();
        let symbol = characters.next().ok_or("the class has no closing `]`")?;
        *rest = characters.as_str();
        (!is_escaped || !symbol.is_alphanumeric())
            .then_some(symbol)
            .ok_or("list the characters, as in [0-9]")
    };
    while !rest.starts_with(']') {
        let from = next(&mut rest)?;
        let is_range = rest.starts_with('-') && !rest.starts_with("-]");
        rest = &rest[usize::from(is_range)..];
        let to = if is_range { next(&mut rest)? } else { from };
        symbols.extend(from..=to);
        if from > to || symbols.len() > MOST_SYMBOLS {
            return Err(format!(
                "{from}-{to} runs backwards or is too wide; write \\- for a hyphen"
            ));
        }
    }
    *pattern = &rest[1..];
    symbols.sort_unstable();
    symbols.dedup();
    (!symbols.is_empty())
        .then_some(symbols)
        .ok_or("the class is empty; write \\] for a bracket".into())
}
