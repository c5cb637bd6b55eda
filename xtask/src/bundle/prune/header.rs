//! Reads the header of an impl, or the right side of an alias.

use std::ops::Range;
use syntax::{is_keyword, Item, ItemKind, Tokens};

/// A path that is certainly part of a type, and the paths that are part of its arguments.
/// A tuple, an array or a slice has its bracket for a name.
pub struct TypePath<'a> {
    pub segments: Vec<&'a str>,
    pub arguments: Vec<TypePath<'a>>,
}

pub struct Header<'a> {
    pub of_trait: bool,
    pub trait_path: Option<TypePath<'a>>,
    pub type_paths: Vec<TypePath<'a>>,
}

pub fn header<'a>(tokens: &Tokens<'a>, item: &Item) -> Header<'a> {
    let is_alias = item.kind == ItemKind::Alias;
    let generics = item.keyword + 1 + usize::from(is_alias);
    let end = item.body.unwrap_or(item.tokens.end);
    let start =
        if tokens.text(generics) == "<" { after_angles(tokens, generics..end) } else { generics };
    let declares = |&at: &usize| matches!(tokens.before(at, 1), "<" | "," | "const");
    let parameters =
        tokens.outermost(generics + 1..start).filter(declares).map(|at| tokens.text(at));
    let reader = Reader { tokens, parameters: parameters.collect() };

    let mut outermost = Vec::from_iter(tokens.outermost(start..end));
    outermost.retain(|&at| !is_binder(tokens, at));
    let find = |wanted: &str| outermost.iter().copied().find(|&at| tokens.text(at) == wanted);
    let (divider, end) = (find(if is_alias { "=" } else { "for" }), find("where").unwrap_or(end));
    let trait_tokens = divider.filter(|&at| !is_alias && at < end).map(|at| start..at);
    Header {
        of_trait: trait_tokens.is_some(),
        type_paths: reader.paths(divider.filter(|&at| at < end).map_or(start, |at| at + 1)..end),
        trait_path: trait_tokens.and_then(|range| reader.paths(range).into_iter().next()),
    }
}

/// Whether `index` is a `for` that binds lifetimes, as in `for<'a> fn(&'a u8)`.
fn is_binder(tokens: &Tokens, index: usize) -> bool {
    tokens.spells(index, &["for", "<", "'"])
}

/// The end of the `<...>` that `range` starts with.
fn after_angles(tokens: &Tokens, range: Range<usize>) -> usize {
    tokens.outermost(range.clone()).next().map_or(range.end, |at| at + 1)
}

struct Reader<'t, 'a> {
    tokens: &'t Tokens<'a>,
    parameters: Vec<&'a str>,
}

impl<'a> Reader<'_, 'a> {
    fn paths(&self, mut rest: Range<usize>) -> Vec<TypePath<'a>> {
        let (tokens, mut paths) = (self.tokens, Vec::new());
        while !rest.is_empty() {
            let at = rest.start;
            rest.start = tokens.after(at) + usize::from(tokens.text(at) == "'");
            match tokens.text(at) {
                // `[u8; A::LENGTH]` and `<A as B>::C` may be types that have nothing of `A` in them.
                ";" => break,
                "<" => rest.start = after_angles(tokens, at..rest.end),
                bracket @ ("(" | "[") => {
                    let arguments = self.paths(tokens.inside(at));
                    paths.push(TypePath { segments: vec![bracket], arguments });
                }
                word if tokens.word(at).is_some() && !is_keyword(word) => {
                    paths.extend(self.path(at, &mut rest))
                }
                _ => {}
            }
        }
        paths
    }

    /// Reads the path whose first segment is at `first`, and takes it off `rest`.
    fn path(&self, first: usize, rest: &mut Range<usize>) -> Option<TypePath<'a>> {
        let (tokens, segments) = (self.tokens, self.tokens.path(first));
        rest.start = first + 2 * segments.len() - 1;
        rest.start += usize::from(tokens.spells(rest.start, &["::", "<"]));
        let mut arguments = Vec::new();
        match tokens.text(rest.start) {
            "<" => {
                let end = after_angles(tokens, rest.clone());
                arguments = self.paths(rest.start + 1..end - 1);
                rest.start = end;
            }
            "!" => rest.start = tokens.after(rest.start + 1),
            _ => {}
        }
        let is_more = matches!(tokens.text(rest.start), "::" | "=")
            || tokens.text(first + 2 * segments.len() - 1) == "!";
        let is_free = tokens.before(first, 1) != "::" && !self.parameters.contains(&segments[0]);
        (is_free && !is_more).then_some(TypePath { segments, arguments })
    }
}
