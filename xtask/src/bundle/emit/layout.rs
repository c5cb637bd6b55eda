//! Chooses what goes between the tokens. The tokens themselves, and so the literals, are only
//! copied, and no gap is ever opened where there was none.

use syntax::{Edit, Kind, Source, Tokens};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// With its comments and indentation.
    AsWritten,
    Minified,
}

/// A library's module.
pub struct Body {
    pub open: usize,
    /// Whole lines of comment, to go first in it.
    pub notice: String,
}

pub fn lay_out(tokens: &Tokens, bodies: &[Body], style: Style) -> Source {
    match style {
        Style::AsWritten => as_written(tokens, bodies),
        Style::Minified => minified(tokens, bodies),
    }
}

/// A module is not indented, since that would change its literals of several lines.
fn as_written(tokens: &Tokens, bodies: &[Body]) -> Source {
    let noticed = bodies.iter().filter(|body| !body.notice.is_empty());
    let insert =
        |body: &Body| Edit::insert(tokens.list[body.open].bytes.end, format!("\n{}", body.notice));
    tokens.source.edited(noticed.map(insert).collect())
}

fn minified(tokens: &Tokens, bodies: &[Body]) -> Source {
    let credit =
        |body: &Body| (0..body.open).rfind(|&index| tokens.list[index].kind == Kind::DocComment);
    let credits: Vec<usize> = bodies.iter().filter_map(credit).collect();
    // `stringify!` shows where a macro's arguments had gaps.
    let shows_gaps = tokens.has_word("stringify");
    let (mut out, mut previous) = (Source::default(), None);
    let is_kept = |index: &usize| !is_comment(tokens, *index) || credits.contains(index);
    for index in tokens.indices().filter(is_kept) {
        if let Some(previous) = previous.replace(index) {
            let has_gap = tokens.list[previous].bytes.end < tokens.start(index);
            let is_shown = || shows_gaps && tokens.in_macro(index);
            if tokens.text(previous).starts_with("//") || credits.contains(&index) {
                out.push("\n");
            } else if has_gap && (would_merge(tokens, [previous, index]) || is_shown()) {
                out.push(" ");
            }
        }
        out.copy(tokens.source, tokens.list[index].bytes.clone());
        for body in bodies.iter().filter(|body| body.open == index && !body.notice.is_empty()) {
            out.push(&format!("\n{}", body.notice));
        }
    }
    out.push("\n");
    out
}

/// Whether two tokens could be read as others if nothing stood between them.
fn would_merge(tokens: &Tokens, pair: [usize; 2]) -> bool {
    let texts = pair.map(|index| tokens.text(index));
    match pair.map(|index| tokens.list[index].kind) {
        [Kind::Open | Kind::Close, _] | [_, Kind::Open | Kind::Close] => false,
        _ if texts.iter().any(|text| matches!(*text, "," | ";")) => false,
        [Kind::Punctuation, Kind::Word | Kind::Literal] => matches!(texts[0], "#" | "."),
        [Kind::Word | Kind::Literal, Kind::Punctuation] => matches!(texts[1], "#" | "." | "'"),
        _ => true,
    }
}

/// A doc comment that a macro is given is an argument like any other.
fn is_comment(tokens: &Tokens, index: usize) -> bool {
    tokens.list[index].kind == Kind::DocComment && tokens.calls_around(index).next().is_none()
}
