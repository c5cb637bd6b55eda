//! Reads the lines of a format that are rules.

use super::comparisons::{comparisons, sign};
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

impl Rule {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Rule::Compare(left, _, right) => vec![left, right],
            Rule::Kind { .. } => Vec::new(),
            Rule::Run { subject, kind } => subject.iter().chain(kind.bound()).collect(),
        }
    }

    pub fn names(&self) -> Vec<&str> {
        match self {
            Rule::Kind { name, .. } => vec![name],
            _ => self.terms().into_iter().flat_map(Term::names).collect(),
        }
    }
}

pub enum RunWord {
    Distinct,
    Sorted,
    Simple,
    Connected { vertices: Term, is_tree: bool },
    Sum { sign: &'static str, bound: Term },
    Count { symbol: char, sign: &'static str, bound: Term },
}

impl RunWord {
    pub fn bound(&self) -> Option<&Term> {
        match self {
            RunWord::Connected { vertices: bound, .. }
            | RunWord::Sum { bound, .. }
            | RunWord::Count { bound, .. } => Some(bound),
            _ => None,
        }
    }
}

const KEYWORDS: [&str; 8] =
    ["decimals", "distinct", "sorted", "sum", "count", "tree", "connected", "simple"];
/// The signs that statements write and formats do not, and what to write instead.
const HABITS: [[&str; 2]; 6] = [
    [r"... … ⋯ \ldots \dots \cdots", "write a list as `a[n]`, lines that repeat as `n times: x y`, each item in a rule as `a_i`, and `a_1 < ... < a_n` as `sorted a; distinct a`"],
    ["i+1} i-1} [i+1] [i-1]", "a rule cannot name an item's neighbour; `sorted a` and `distinct a` say how a list's items relate"],
    [r"\sum ∑ Σ", "write a total as `sum n <= 2e5`"],
    [r"\in\ \in{ ∈", "write a set as its bounds, or as `x matches 1|2|5`"],
    [r")\neq( )\ne( )≠(", "write different pairs as `distinct x y`, and a pair that is not (0, 0) as `|x| + |y| >= 1`"],
    [r"\Rightarrow \implies ⇒", "a rule cannot have a condition; different values are `distinct a`"],
];
const VERBS: [&str; 8] = [" is ", " are ", " consist", " form ", " forms ", "은 ", "는 ", "は"];
const INTEGERS: [&str; 3] = ["is an integer", "are integers", "are all integers"];
const SENTENCE: &str = "a sentence is not read; say it as a rule, such as `S matches [a-z]+`, `distinct a` or `tree u v on n`, or else remove it";
const MOST_DECIMALS: i128 = 18;
const MOST_SYMBOLS: usize = 100_000;

/// `None` for a line of the layout. `all_rules` is the text of the format's comparisons.
pub fn parse(line: &str, all_rules: &str) -> Result<Option<Vec<Rule>>, String> {
    let halves = line.split_once(" matches ");
    if let Some((names, pattern)) = halves.filter(|(names, _)| !names.contains('"')) {
        return patterns(names, pattern.trim()).map(Some);
    }
    if VERBS.iter().any(|verb| line.contains(verb)) && !line.contains('"') {
        // A value is a whole number anyway.
        let says_nothing = INTEGERS.iter().any(|words| line.trim_end_matches('.').ends_with(words))
            && !line.contains(['\\', '≤', '<']);
        return says_nothing.then(|| Some(Vec::new())).ok_or(SENTENCE.into());
    }
    let squeezed = line.replace(' ', "");
    let habit =
        HABITS.iter().find(|[signs, _]| signs.split(' ').any(|sign| squeezed.contains(sign)));
    if let Some([_, advice]) = habit.filter(|_| !line.contains('"')) {
        return Err(advice.to_string());
    }
    if line.contains("permutation ") && !line.contains('"') {
        return Err("write a permutation as `distinct p; 1 <= p <= n`".into());
    }
    let tokens = tokens(without_bullet(line)?)?;
    let has_comparison = tokens.iter().any(|token| COMPARISONS.map(Token::Symbol).contains(token));
    match &tokens[..] {
        [Token::Name(word), Token::Name(_) | Token::Text(_) | Token::Number(_) | Token::Symbol("|" | "("), ..]
            if KEYWORDS.contains(&word.as_str()) =>
        {
            keyword_rule(word, Cursor(&tokens[1..])).map(Some)
        }
        _ if has_comparison => comparisons(&tokens, all_rules).map(Some),
        _ => Ok(None),
    }
}

/// An item of a statement's list starts with a bullet, which in Markdown is a dash.
fn without_bullet(line: &str) -> Result<&str, String> {
    let is_never_negated = |rest: &str| {
        ["$", "\\(", "-", "0 "].iter().any(|start| rest.trim_start().starts_with(start))
    };
    match ["- ", "* ", "•", "・"].iter().find_map(|bullet| line.strip_prefix(bullet)) {
        Some(rest) if line.starts_with('-') && !is_never_negated(rest) => {
            Err("the dash may be a list's bullet or a minus sign; remove it, or the blank after it"
                .into())
        }
        rest => Ok(rest.unwrap_or(line)),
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
        let range = rest.strip_prefix(['-', '–', '−']).filter(|after| !after.starts_with(']'));
        rest = range.unwrap_or(rest);
        let to = if range.is_some() { next(&mut rest)? } else { from };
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
