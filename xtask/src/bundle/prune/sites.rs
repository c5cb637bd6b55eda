//! Finds what to delete from a macro's rules or arguments so that one item of its expansion goes.

use std::ops::Range;
use syntax::{Item, Kind, Tokens, Tree};

/// `None` unless the item was written in one piece, and no macro looked at it on the way.
pub fn site(tree: &Tree, item: &Item) -> Option<Range<usize>> {
    let (stream, tokens) = (&tree.stream, tree.tokens());
    if item.tokens.start < stream.written {
        return Some(item.tokens.clone());
    }
    let [head, last] = [item.head, item.tokens.end - 1].map(|index| stream.origin(index));
    let start = with_attributes(tokens, head - usize::from(tokens.before(head, 1) == "$"));
    let site = start..last + 1;
    let is_one_piece = head <= last
        && tokens.list[head].parent == tokens.list[last].parent
        && is_boundary(tokens, start)
        && Item::first_in(tokens, head..last + 1).tokens.end == last + 1;
    // The attributes that a macro puts before each `$item` go when the item does.
    let first = (item.tokens.start..=item.head).find(|&index| stream.starts_captured_item(index));
    let has_attributes = site.contains(&stream.origin(first.unwrap_or(item.tokens.start)));
    let is_unseen = || tokens.siblings(site.clone()).all(|index| !stream.is_inspected(index));
    (is_one_piece && has_attributes && is_unseen()).then_some(site)
}

/// Steps back over attributes, doc comments and `$(#[$attribute])*`.
fn with_attributes(tokens: &Tokens, mut start: usize) -> usize {
    loop {
        let is_doc =
            tokens.list[start - 1].kind == Kind::DocComment && !tokens.is_inner_doc(start - 1);
        let is_attribute =
            || tokens.before(start, 1) == "]" && tokens.before(tokens.opening(start - 1), 1) == "#";
        start = match repeated_before(tokens, start) {
            Some(inside) if tokens.after_attributes(inside.start) == inside.end => inside.start - 2,
            _ if is_doc => start - 1,
            _ if is_attribute() => tokens.opening(start - 1) - 1,
            _ => return start,
        };
    }
}

/// Whether nothing before `start` can belong to the item there.
fn is_boundary(tokens: &Tokens, start: usize) -> bool {
    if let Some(inside) = repeated_before(tokens, start) {
        return is_boundary(tokens, inside.end);
    }
    tokens.list[start - 1].kind == Kind::Open || matches!(tokens.before(start, 1), ";" | "}")
}

/// The inside of the `$(...)*` that ends just before `index`.
fn repeated_before(tokens: &Tokens, index: usize) -> Option<Range<usize>> {
    let ends = matches!(tokens.before(index, 1), "*" | "+" | "?") && tokens.before(index, 2) == ")";
    let open = ends.then(|| tokens.opening(index - 2))?;
    (tokens.before(open, 1) == "$").then(|| tokens.inside(open))
}
