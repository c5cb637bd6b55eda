//! `crate`, `$crate`, `pub(crate)` and `::library` all start from a crate's root, which has moved.

use super::Linker;
use crate::bundle::hazards;
use crate::bundle::resolve::{CrateId, SOLVER};
use crate::bundle::source::Edit;
use crate::bundle::tokens::{is_keyword, Tokens};
use std::collections::BTreeSet;

impl Linker<'_> {
    pub(super) fn path_edits(&self, id: CrateId) -> Vec<Edit> {
        let (tokens, quoting) = (&self.outlines[id].tokens, self.quoting_macros());
        let externs = self.extern_names(id);
        let edit = |index: usize| {
            let (bytes, replacement) = match externs.get(tokens.text(index + 1)) {
                Some(&library) if starts_path(tokens, index) => {
                    (tokens.bytes(index..index + 2), Some(format!(" {}", self.root(library))))
                }
                _ if tokens.text(index) == "crate" => {
                    (tokens.bytes(index..index + 1), self.crate_keyword(id, index))
                }
                _ => return None,
            };
            let mut calls = tokens.calls_around(index);
            match replacement {
                Some(text)
                    if text == "crate"
                        || tokens.calls_around(index).any(|name| name == "stringify") =>
                {
                    None
                }
                Some(_)
                    if calls.any(|name| quoting.contains(name))
                        && tokens.before(index, 1) != "$" =>
                {
                    Some(hazards::mark(
                        bytes,
                        "this path changes in a bundle, and the macro turns it into text",
                    ))
                }
                Some(text) => Some(Edit::replace(bytes, text)),
                None => Some(hazards::mark(
                    bytes,
                    "several crates call this macro; write `$crate` for `crate`",
                )),
            }
        };
        tokens.indices().filter_map(edit).chain(self.re_export_edits(id)).collect()
    }

    /// Inlined crates and their macros are not `pub`, so they cannot be `pub use`d. Within one file
    /// `pub(crate)` reaches just as far.
    fn re_export_edits(&self, id: CrateId) -> impl Iterator<Item = Edit> + '_ {
        let any_macros = self.outlines[1..].iter().any(|outline| !outline.exported.is_empty());
        let re_exports = self.outlines[id].modules.iter().flat_map(|module| &module.re_exports);
        re_exports
            .filter(move |it| any_macros || it.has_lone_name)
            .map(|it| Edit::insert(it.after_pub, "(crate)"))
    }

    /// What the `crate` at `index` becomes, if one thing is right for every caller.
    fn crate_keyword(&self, id: CrateId, index: usize) -> Option<String> {
        let (outline, tokens) = (&self.outlines[id], &self.outlines[id].tokens);
        let is_visibility = tokens.spells(index.saturating_sub(2), &["pub", "(", "crate", ")"]);
        let home = match tokens.before(index, 1) {
            "extern" => SOLVER,
            "$" => return Some(self.root(id)),
            _ => self.homes.at(id, tokens, index).or(is_visibility.then_some(SOLVER))?,
        };
        let depth =
            (!tokens.in_macro(index)).then(|| outline.depth_at(tokens.list[index].bytes.start));
        // Left as `pub(crate)`, an item would become visible to the solver, where it could hide
        // a trait's method or a name from the prelude.
        Some(match depth {
            _ if home == SOLVER => "crate".into(),
            Some(0) => "self".into(),
            Some(1) => "super".into(),
            _ if is_visibility => format!("in {}", self.root(home)),
            _ => self.root(home),
        })
    }

    /// The macros whose rules call `stringify!`.
    fn quoting_macros(&self) -> BTreeSet<&str> {
        let all = self.outlines.iter().flat_map(|outline| {
            let tokens = &outline.tokens;
            let calls = tokens.indices().filter(|&index| tokens.text(index) == "stringify");
            calls.filter_map(|index| tokens.definition_around(index))
        });
        all.collect()
    }
}

/// Whether the token at `index` is the `::` that begins a path, as in `::std::mem`.
fn starts_path(tokens: &Tokens, index: usize) -> bool {
    let after_segment =
        tokens.word(index.wrapping_sub(1)).is_some() && !is_keyword(tokens.before(index, 1));
    let after_type = tokens.before(index, 1) == ">" && tokens.text(index + 2) != "::";
    tokens.text(index) == "::" && !after_segment && !after_type
}
