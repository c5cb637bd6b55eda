//! A format's text as a layout and a list of rules, with its names not yet resolved.

mod rules;
mod terms;
mod tokens;

pub use rules::{Rule, RunWord};
pub use terms::Term;
pub use tokens::{Decimal, TOO_LARGE};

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
    Count(Term),
    Line(String),
    Input,
}

struct LayoutLine {
    indent: usize,
    origin: Origin,
}

pub fn parse(text: &str) -> Result<Syntax> {
    let (mut lines, mut rules) = (VecDeque::new(), Vec::new());
    for (whole, line) in text.lines().zip(1..) {
        let blanks = whole.chars().take_while(|blank| blank.is_whitespace());
        let indent = blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
        for text in parts(whole).into_iter().filter(|text| !text.is_empty()) {
            let is_short = text.len() <= LONGEST_LINE;
            ensure!(is_short, "line {line} of the format has over {LONGEST_LINE} bytes");
            let origin = Origin { line, text: text.into() };
            match rules::parse(text).map_err(|what| origin.mistake(what))? {
                Some(read) => rules
                    .extend(read.into_iter().map(|rule| Stated { rule, origin: origin.clone() })),
                None => lines.push_back(LayoutLine { indent, origin }),
            }
            ensure!(lines.len() <= MOST_LINES, "the format's layout has over {MOST_LINES} lines");
        }
    }
    ensure!(
        !lines.is_empty(),
        "the format has no layout; start it with the input's lines, as in `n; a[n]`"
    );
    let indent = lines.iter().map(|line| line.indent).min().unwrap_or(0);
    Ok(Syntax { layout: block(&mut lines, indent)?, rules })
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
                .ok_or("what repeats must follow the colon, or be indented on the next lines")?,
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
            Ok(count) if ahead.take("times") => End::Count(count),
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
                let end = End::Count(cursor.term_before("]")?);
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
