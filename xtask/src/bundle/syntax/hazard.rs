//! Code that cannot be bundled is refused only if it survives pruning, so the stage that finds it
//! leaves a marker in its place.

use super::source::Edit;
use super::tokens::Tokens;
use std::ops::Range;

pub const MARKER: &str = "__cannot_bundle";

pub fn mark(bytes: Range<usize>, reason: &str) -> Edit {
    Edit::replace(bytes, format!("{MARKER}!({reason:?})"))
}

/// Whether the token at `index` only feeds a message on standard error, where a panic's own
/// location differs in a bundle anyway.
pub fn is_diagnostic(tokens: &Tokens, index: usize) -> bool {
    tokens
        .calls_around(index)
        .any(|name| matches!(name, "eprint" | "eprintln" | "panic" | "unreachable"))
}
