//! The names that a piece of code says.

use super::index::Index;
use super::standard::{is_in, INERT_ATTRIBUTES};
use std::ops::Range;
use syntax::{is_keyword, Kind, Tokens};

pub struct Mention<'a> {
    pub at: usize,
    pub usage: Usage<'a>,
}

pub enum Usage<'a> {
    /// A path, which is resolved from the node's module.
    Path(Vec<&'a str>),
    /// A path that is called as a macro, an attribute or a derive.
    Call(Vec<&'a str>),
    Method(&'a str),
    /// The `name` of `<Type>::name`.
    Associated(&'a str),
    /// A function or const that an impl inside the node may define.
    Defined(&'a str),
    /// A word that is given to a macro, or stands in a block with imports of its own. It could name
    /// any item of any module.
    Loose(&'a str),
}

/// `is_loose` says that `code` is the rules of a macro.
pub fn mentions<'a>(
    index: &Index<'a>,
    code: Range<usize>,
    keyword: usize,
    is_loose: bool,
) -> Vec<Mention<'a>> {
    let (tokens, mut found) = (index.tokens, Vec::new());
    let opens_scope = |at: usize| {
        at != keyword && matches!(tokens.text(at), "use" | "mod" | "macro_rules" | "type")
    };
    let is_loose = is_loose || code.clone().any(opens_scope);
    for at in code {
        let loose = || is_loose || index.macros.is_argument(at);
        let mut add = |usage| found.push(Mention { at, usage });
        let is_literal = tokens.list[at].kind == Kind::Literal;
        if is_literal && tokens.text(at).contains('{') && tokens.in_macro(at) {
            for name in format_captures(tokens.text(at)) {
                add(if loose() { Usage::Loose(name) } else { Usage::Path(vec![name]) });
            }
        }
        let Some(word) = tokens.word(at).filter(|_| !is_keyword(tokens.text(at))) else { continue };
        let attribute = tokens.attribute_around(at).map(|attribute| tokens.text(attribute.name));
        let is_variable = tokens.before(at, 1) == "$" && word != "crate";
        if is_variable || attribute.is_some_and(|name| is_in(INERT_ATTRIBUTES, name)) {
            continue;
        }
        if matches!(tokens.call(at), Some("write" | "writeln")) {
            add(Usage::Method("write_fmt"));
        }
        if loose() {
            add(Usage::Loose(word));
        } else if let Some(usage) = plain_usage(tokens, at, keyword) {
            add(usage);
        }
    }
    found
}

fn plain_usage<'a>(tokens: &Tokens<'a>, at: usize, keyword: usize) -> Option<Usage<'a>> {
    let word = tokens.word(at)?;
    match tokens.before(at, 1) {
        "'" => None,
        "fn" | "const" if at == keyword + 1 => None,
        "fn" => Some(Usage::Defined(word)),
        "const" if tokens.text(at + 1) == ":" => Some(Usage::Defined(word)),
        "::" => {
            let start = tokens.path_start(at);
            match tokens.text(start) {
                "::" if tokens.before(start, 1) == ">" => Some(Usage::Associated(word)),
                "::" if start + 1 == at => {
                    Some(Usage::Path([vec!["::"], tokens.path(at)].concat()))
                }
                // It is part of a path that was read from its start.
                _ => None,
            }
        }
        // Two dots are a range. After one, only a call can be a method.
        "." if tokens.before(at, 2) != "." => {
            matches!(tokens.text(at + 1), "(" | "::").then_some(Usage::Method(word))
        }
        _ => {
            let path = tokens.path(at);
            let in_attribute = tokens.attribute_around(at).is_some();
            let is_called = in_attribute || tokens.call(at + 2 * path.len() - 2).is_some();
            Some(if is_called { Usage::Call(path) } else { Usage::Path(path) })
        }
    }
}

/// Every word between braces, as in `{value:>WIDTH$}` or `{:0WIDTH$}`.
fn format_captures(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split('{').skip(1).filter_map(|rest| Some(&rest[..rest.rfind('}')?]));
    let words = fields
        .flat_map(|field| field.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty())
}
