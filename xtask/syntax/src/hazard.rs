//! Code that cannot be bundled is refused only if it survives pruning, so the stage that finds it
//! leaves a marker in its place.

use super::source::Edit;
use super::tokens::Tokens;
use std::ops::Range;

pub const MARKER: &str = "__cannot_bundle";

pub fn mark(bytes: Range<usize>, reason: &str) -> Edit {
    Edit::replace(bytes, marker(reason))
}

pub fn marker(reason: &str) -> String {
    format!("{MARKER}!({reason:?})")
}

/// Whether the token at `index` only feeds a message on standard error, where a panic's own
/// location differs in a bundle anyway, or documentation.
pub fn is_diagnostic(tokens: &Tokens, index: usize) -> bool {
    tokens.parents(index).any(|open| {
        let is_message_after = |conditions: usize| {
            tokens.parts(open).get(conditions).is_some_and(|message| message.start <= index)
        };
        match tokens.call(open.wrapping_sub(2)).unwrap_or_default() {
            "eprint" | "eprintln" | "compile_error" => true,
            "panic" | "const_panic" | "unreachable" | "unimplemented" | "todo" => true,
            "assert" | "debug_assert" => is_message_after(1),
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => {
                is_message_after(2)
            }
            _ => tokens.spells(open, &["[", "doc", "="]),
        }
    })
}
