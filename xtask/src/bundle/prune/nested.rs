//! An impl applies everywhere, even if it stands in a function that is never called, or comes from
//! a macro called there. The same goes for a symbol that is meant for the linker.

use super::macros::Macros;
use super::node::Node;
use super::standard::{is_in, FOR_THE_LINKER};
use std::collections::BTreeSet;
use std::ops::Range;
use syntax::Tokens;

#[derive(Default)]
pub struct Effects<'a> {
    /// The words that could name the type or the trait of an impl inside.
    pub impl_words: BTreeSet<&'a str>,
    pub for_the_linker: bool,
}

pub fn effects<'a>(macros: &Macros<'a>, node: &Node) -> Effects<'a> {
    // The node's own keyword may be an `impl`.
    let (tokens, keyword) = (macros.tokens, node.item.keyword);
    let (parts, mut effects) = (macros.reached_from(node.own.clone()), Effects::default());
    let mut names_any = false;
    for (part, index) in parts.iter().flat_map(|part| part.clone().map(move |index| (part, index)))
    {
        let word = tokens.text(index);
        if word == "impl" && index != keyword && starts_item(tokens, index) {
            let header = tokens.siblings(index..part.end).find(|&at| {
                tokens.text(at) == "where"
                    || tokens.text(at) == "{" && !matches!(tokens.before(at, 1), "<" | ",")
            });
            let header = index..header.unwrap_or(part.end);
            if !is_for_local_type(tokens, header.clone(), part.start) {
                names_any |=
                    tokens.in_macro(index) || header.clone().any(|at| tokens.text(at) == "!");
                effects.impl_words.extend(tokens.words(header));
            }
        }
        effects.for_the_linker |= is_for_the_linker(tokens, index);
    }
    // A name in the header may also be one that the block imports or declares as an alias.
    let is_rename = |word| matches!(word, "use" | "type");
    let renames = || parts.iter().any(|part| tokens.words(part.clone()).any(is_rename));
    if names_any || !effects.impl_words.is_empty() && renames() {
        effects.impl_words.extend(parts.iter().flat_map(|part| tokens.words(part.clone())));
    }
    effects
}

/// Whether the word at `index` is such an attribute, perhaps inside `unsafe(..)` or `cfg_attr(..)`.
fn is_for_the_linker(tokens: &Tokens, index: usize) -> bool {
    let is_attribute = |open: usize| {
        (tokens.text(open) == "[" || matches!(tokens.before(open, 1), "unsafe" | "cfg_attr"))
            && tokens.attribute_around(index).is_some()
    };
    matches!(tokens.text(index + 1), "]" | ")" | "," | "=" | "(" | "!")
        && (tokens.call(index).is_some() || tokens.list[index].parent.is_some_and(is_attribute))
        && is_in(FOR_THE_LINKER, tokens.text(index))
}

/// Whether the `impl` at `index` starts an item, and not a type as in `fn f(x: impl Copy)`.
fn starts_item(tokens: &Tokens, index: usize) -> bool {
    match [tokens.before(index, 2), tokens.before(index, 1)] {
        ["$" | "!", "("] => true,
        ["-", ">"] | ["'", _] | [_, ":" | "&" | "mut" | "<" | "(" | "=" | "$"] => false,
        _ => true,
    }
}

/// Whether `header` names a type or trait that a block around it, from `start` on, declares.
fn is_for_local_type(tokens: &Tokens, header: Range<usize>, start: usize) -> bool {
    let name_at = |at: usize| tokens.spelled(at..at + 1 + usize::from(tokens.text(at) == "$"));
    let blocks = tokens.parents(header.start).take_while(|&open| open >= start);
    let statements = blocks.flat_map(|open| tokens.siblings(tokens.inside(open)));
    let is_type = |&at: &usize| matches!(tokens.text(at), "struct" | "enum" | "trait");
    let declared = Vec::from_iter(statements.filter(is_type).map(|at| name_at(at + 1)));
    let is_whole_path = |&at: &usize| {
        !matches!(tokens.before(at, 1), "::" | "$")
            && tokens.text(at + 1 + usize::from(tokens.text(at) == "$")) != "::"
    };
    tokens.outermost(header).filter(is_whole_path).any(|at| declared.contains(&name_at(at)))
}
