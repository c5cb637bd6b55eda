//! A format's text as a layout and a list of rules, with its names not yet resolved.

mod comparisons;
mod pasted;
mod rules;
mod terms;
mod tokens;

pub use pasted::Names;
pub use rules::{Rule, RunWord};
pub use terms::Term;
pub use tokens::{Decimal, TOO_LARGE};

use super::expression::Operator;
use super::model::Origin;
use anyhow::{ensure, Result};
use std::collections::VecDeque;
use terms::Cursor;

/// These limits are far above any statement's, and keep the recursion over a format shallow.
const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 200;
const SAME_START: &str =
    "each kind of line must start with a text of its own, as in `\"push\" x | \"pop\"`";

pub struct Syntax {
    pub layout: Vec<Element>,
    pub rules: Vec<Stated>,
}

pub struct Stated {
    pub rule: Rule,
    pub origin: Origin,
}

pub enum Element {
    Text(String),
    Value { name: String, origin: Origin },
    LineEnd,
    Choice(Vec<Vec<Element>>),
    Repeat { end: End, body: Vec<Element>, origin: Origin },
}

pub enum End {
    /// The first and the last index.
    Count {
        first: Term,
        last: Term,
    },
    Line(String),
    Input,
}

impl End {
    fn times(count: Term) -> End {
        End::Count { first: Term::whole(1), last: count }
    }
}

/// How many indices there are from `first` to `last`.
pub fn count(first: &Term, last: &Term) -> Term {
    match *first == Term::whole(1) {
        true => last.clone(),
        false => last
            .clone()
            .with(Operator::Subtract, first.clone().with(Operator::Subtract, Term::whole(1))),
    }
}

struct LayoutLine {
    indent: usize,
    origin: Origin,
}

pub fn parse(format: &str) -> Result<Syntax> {
    let (mut lines, mut rules) = (VecDeque::new(), Vec::new());
    let compares = |part: &&str| part.contains(['<', '>', '=', '≤', '≦', '≥', '≠', '\\']);
    let all_rules = Vec::from_iter(format.lines().flat_map(parts).filter(compares)).join(" ");
    let mut groups = Groups::default();
    for (whole, line) in format.lines().zip(1..) {
        let blanks = whole.chars().take_while(|blank| blank.is_whitespace());
        let indent: usize = blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
        let grouped = parts(whole).into_iter().flat_map(|part| groups.split(part));
        for Grouped { depth, text } in grouped.filter(|part| !part.text.is_empty()) {
            let is_short = text.len() <= LONGEST_LINE;
            ensure!(is_short, "line {line} of the format has over {LONGEST_LINE} bytes");
            let origin = Origin { line, text: text.into() };
            match rules::parse(text, &all_rules).map_err(|what| origin.mistake(what))? {
                Some(read) => rules
                    .extend(read.into_iter().map(|rule| Stated { rule, origin: origin.clone() })),
                None => lines.push_back(LayoutLine { indent: indent + depth, origin }),
            }
            ensure!(lines.len() <= MOST_LINES, "the format's layout has over {MOST_LINES} lines");
        }
    }
    ensure!(groups.open == 0, "the format has a `(` after a colon that is never closed");
    ensure!(
        !lines.is_empty(),
        "the format has no layout; start it with the input's lines, as in `n; a[n]`"
    );
    let indent = lines.iter().map(|line| line.indent).min().unwrap_or(0);
    pasted::check(Syntax { layout: block(&mut lines, indent)?, rules })
}

/// Follows the brackets of `t times: (n; a[n])`. What they hold counts as indented.
#[derive(Default)]
struct Groups {
    open: usize,
}

struct Grouped<'a> {
    depth: usize,
    text: &'a str,
}

impl Groups {
    fn split<'a>(&mut self, mut text: &'a str) -> Vec<Grouped<'a>> {
        let mut pieces = Vec::new();
        let opens = |text: &str, colon: usize| {
            text[colon + 1..].trim_start().starts_with('(')
                && text[..colon].matches('"').count().is_multiple_of(2)
                && !text.contains(" matches ")
                // In `t times: (n-1) times: x`, the bracket belongs to a count.
                && !text[colon..].replace(' ', "").contains(")times:")
        };
        while let Some((colon, _)) = text.match_indices(':').find(|&(at, _)| opens(text, at)) {
            pieces.push(Grouped { depth: self.open, text: &text[..=colon] });
            text = text[colon + 1..].trim_start()[1..].trim_start();
            self.open += 1;
        }
        let depth = self.open;
        while self.open > 0 && text.ends_with(')') && surplus(text) < 0 {
            text = text[..text.len() - 1].trim_end();
            self.open -= 1;
        }
        pieces.push(Grouped { depth, text });
        pieces
    }
}

/// How many more round brackets open than close, outside texts and classes.
fn surplus(text: &str) -> isize {
    let outside: String = text.split('"').step_by(2).collect();
    let outside = outside
        .rsplit_once(']')
        .filter(|_| text.contains(" matches "))
        .map_or(&*outside, |(_, after)| after);
    outside.matches('(').count() as isize - outside.matches(')').count() as isize
}

/// Splits at the semicolons that are in no text and no class, and drops a comment.
fn parts(line: &str) -> Vec<&str> {
    let (mut parts, mut start, mut close, mut is_escaped) = (Vec::new(), 0, None, false);
    for (at, character) in line.char_indices().chain([(line.len(), '\n')]) {
        let is_comment = character == '#' && (at == start || line[..at].ends_with([' ', '\t']));
        if character == '\n' || close.is_none() && (character == ';' || is_comment) {
            parts.push(line[start..at].trim());
            start = at + 1;
            if is_comment {
                break;
            }
        }
        close = match (close, character) {
            (None, '"') => Some('"'),
            (None, '[') => Some(']'),
            (Some(wanted), _) if wanted == character && !is_escaped => None,
            (same, _) => same,
        };
        is_escaped = close == Some(']') && character == '\\' && !is_escaped;
    }
    parts
}

/// Takes the lines that are indented by at least `indent`.
fn block(lines: &mut VecDeque<LayoutLine>, indent: usize) -> Result<Vec<Element>> {
    let mut elements = Vec::new();
    while let Some(LayoutLine { indent: own, origin }) =
        lines.pop_front_if(|line| line.indent >= indent)
    {
        let below = lines.front().is_some_and(|next| next.indent > own);
        let below = below.then(|| block(lines, own + 1)).transpose()?;
        let read =
            tokens::tokens(&origin.text).and_then(|tokens| line(Cursor(&tokens), below, &origin));
        elements.extend(read.map_err(|what| origin.mistake(what))?);
    }
    Ok(elements)
}

/// `below` holds the lines that are indented under it.
fn line(
    mut cursor: Cursor,
    below: Option<Vec<Element>>,
    origin: &Origin,
) -> Result<Vec<Element>, String> {
    if let Some(end) = heading(&mut cursor)? {
        let body = match cursor.is_done() {
            true => below
                .ok_or("what repeats must follow the colon, in round brackets if it is several lines, or be indented on the next lines")?,
            false => line(cursor, below, origin)?,
        };
        return Ok(vec![Element::Repeat { end, body, origin: origin.clone() }]);
    }
    if below.is_some() {
        return Err("the next line is indented, but this one does not end in `times:`".into());
    }
    let mut choices = vec![items(&mut cursor, origin)?];
    while cursor.take("|") {
        choices.push(items(&mut cursor, origin)?);
    }
    cursor.finish()?;
    let start = |place: usize| match &choices[place][0] {
        Element::Text(text) => Some(text),
        _ => None,
    };
    let is_hidden =
        |place| (0..place).map(start).any(|text| text.is_none() || text == start(place));
    if (1..choices.len()).any(is_hidden) {
        return Err(SAME_START.into());
    }
    let mut elements =
        if choices.len() == 1 { choices.remove(0) } else { vec![Element::Choice(choices)] };
    elements.push(Element::LineEnd);
    Ok(elements)
}

/// Takes `COUNT times:`, `until "TEXT":` or `until end:`, if the line starts with one.
fn heading(cursor: &mut Cursor) -> Result<Option<End>, String> {
    let mut ahead = *cursor;
    let end = if ahead.take("until") {
        let end = ahead.text().map(End::Line).or_else(|| ahead.take("end").then_some(End::Input));
        end.ok_or_else(|| ahead.unexpected("`end`, or the closing line in quotes"))?
    } else {
        match ahead.term() {
            Ok(count) if ahead.take("times") => End::times(count),
            _ => return Ok(None),
        }
    };
    ahead.expect(":")?;
    *cursor = ahead;
    Ok(Some(end))
}

fn items(cursor: &mut Cursor, origin: &Origin) -> Result<Vec<Element>, String> {
    let mut items = Vec::new();
    loop {
        if let Some(text) = cursor.text() {
            items.extend(text.split(' ').map(|word| Element::Text(word.into())));
        } else if let Some(name) = cursor.name() {
            let mut item = Element::Value { name, origin: origin.clone() };
            if cursor.take("[") {
                let end = match (cursor.term()?, cursor.take("..")) {
                    (first, true) => End::Count { first, last: cursor.term()? },
                    (count, false) => End::times(count),
                };
                cursor.expect("]")?;
                item = Element::Repeat { end, body: vec![item], origin: origin.clone() };
            }
            items.push(item);
        } else if items.is_empty() {
            return Err(cursor.unexpected("a name, a text in quotes, or `COUNT times:`"));
        } else {
            return Ok(items);
        }
    }
}
