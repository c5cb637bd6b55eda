//! Code that would mean something else in a bundle. It is refused only if it survives pruning, so
//! early stages leave a marker in its place and this last one looks for what is left.

use super::source::{Edit, Source};
use super::tokens::Tokens;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

const MARKER: &str = "__cannot_bundle";

pub fn mark(bytes: Range<usize>, reason: &str) -> Edit {
    Edit::replace(bytes, format!("{MARKER}!({reason:?})"))
}

pub fn check(source: &Source) -> Result<()> {
    let tokens = Tokens::new(source)?;
    let defined: HashSet<&str> =
        tokens.indices().filter_map(|index| tokens.definition(index)).collect();
    for index in tokens.indices() {
        if let Some(reason) = hazard(&tokens, index, &defined) {
            return Err(source.refusal(tokens.list[index].bytes.start, reason));
        }
    }
    Ok(())
}

fn hazard(tokens: &Tokens, index: usize, defined: &HashSet<&str>) -> Option<String> {
    let from_std =
        tokens.before(index, 1) == "::" && matches!(tokens.before(index, 2), "std" | "core");
    match tokens.call(index).filter(|name| from_std || !defined.contains(name)) {
        Some(MARKER) => tokens.string(index + 3),
        Some(name @ ("file" | "line" | "column" | "module_path")) => {
            Some(format!("{name}! would tell of the bundle and not of this file"))
        }
        Some(name @ ("include" | "include_str" | "include_bytes")) => {
            Some(format!("{name}! needs a literal path, outside any macro_rules!"))
        }
        Some("env") => Some("env! reads a variable that a judge will not set".into()),
        _ if tokens.spells(index, &["Location", "::", "caller"]) => {
            Some("Location::caller would tell of the bundle and not of this file".into())
        }
        _ if names_a_type(tokens, index) => {
            Some("a type's name includes its crate, which changes in a bundle".into())
        }
        _ => None,
    }
}

/// A use or an import of `std::any::type_name` or its kin.
fn names_a_type(tokens: &Tokens, index: usize) -> bool {
    let in_any = |index| tokens.before(index, 1) == "::" && tokens.before(index, 2) == "any";
    let imported = in_any(index) || tokens.list[index].parent.is_some_and(in_any);
    match tokens.text(index) {
        "type_name" => {
            imported || tokens.spells(index + 1, &["::", "<"]) && tokens.before(index, 1) != "."
        }
        text => text == "type_name_of_val",
    }
}
