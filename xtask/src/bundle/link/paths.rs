//! `crate`, `$crate`, `pub(crate)` and `::library` all start from a crate's root, which has moved.

use super::linker::Linker;
use super::outline::Outline;
use crate::bundle::load::{CrateId, SOLVER};
use std::collections::BTreeSet;
use syntax::imports::Import;
use syntax::{hazard, Edit};

impl Linker<'_> {
    pub(super) fn path_edits(&self, id: CrateId) -> Vec<Edit> {
        let (tokens, externs) = (&self.outlines[id].tokens, self.extern_paths(id));
        let edit = |index: usize| {
            let (length, text) = match externs.get(tokens.text(index + 1)) {
                Some(path) if tokens.starts_path(index) => (2, Some(format!(" {path}"))),
                _ if tokens.text(index) == "crate" => (1, self.crate_keyword(id, index)),
                _ => return None,
            };
            let bytes = tokens.bytes(index..index + length);
            let Some(text) = text else {
                let reason = "several crates call this macro, and `crate` is each of them";
                return Some(hazard::mark(bytes, reason));
            };
            let is_quoted =
                || tokens.calls_around(index).any(|name| self.quoting_macros.contains(name));
            if text == "crate" || tokens.calls_around(index).any(|name| name == "stringify") {
                None
            } else if is_quoted() && tokens.before(index, 1) != "$" {
                let reason = "this path changes in a bundle, and the macro turns it into text";
                Some(hazard::mark(bytes, reason))
            } else {
                Some(Edit::replace(bytes, text))
            }
        };
        tokens.indices().filter_map(edit).chain(self.re_export_edits(id)).collect()
    }

    /// Inlined crates and their macros are not `pub`, so they cannot be `pub use`d. Within one file
    /// `pub(crate)` reaches just as far.
    fn re_export_edits(&self, id: CrateId) -> impl Iterator<Item = Edit> + '_ {
        let any_macros = self.outlines[1..].iter().any(|outline| !outline.exported.is_empty());
        let re_exports = self.outlines[id].modules.iter().flat_map(|module| &module.re_exports);
        let may_be_crate = |import: &Import| import.path.len() == 1 && import.name.is_some();
        re_exports
            .filter(move |re_export| any_macros || re_export.imports.iter().any(may_be_crate))
            .map(|re_export| Edit::insert(re_export.after_pub, "(crate)"))
    }

    /// What the `crate` at `index` becomes, if one thing is right for every caller.
    fn crate_keyword(&self, id: CrateId, index: usize) -> Option<String> {
        let (outline, tokens) = (&self.outlines[id], &self.outlines[id].tokens);
        let is_visibility = tokens.spells(index.saturating_sub(2), &["pub", "(", "crate", ")"]);
        let home = match tokens.before(index, 1) {
            "extern" => SOLVER,
            "$" => return Some(self.root(id)),
            _ => match self.homes.at(id, tokens, index)[..] {
                [only] => only,
                _ => return None,
            },
        };
        let depth = (!tokens.in_macro(index)).then(|| outline.depth_at(tokens.start(index)));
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
}

/// The macros that may pass an argument to `stringify!`, other than for a diagnostic.
pub(super) fn quoting_macros<'a>(outlines: &[Outline<'a>]) -> BTreeSet<&'a str> {
    let mut quoting = BTreeSet::from(["stringify"]);
    loop {
        let known = quoting.len();
        for Outline { tokens, .. } in outlines {
            for index in tokens.indices() {
                let quotes = tokens.call(index).is_some_and(|name| quoting.contains(name));
                if quotes && !hazard::is_diagnostic(tokens, index) {
                    quoting.extend(tokens.definition_around(index));
                }
            }
        }
        if quoting.len() == known {
            return quoting;
        }
    }
}
