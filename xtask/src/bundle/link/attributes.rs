//! A crate's attributes would now apply to a module, or the solver's to all of its libraries.

use super::linker::Linker;
use crate::bundle::load::{CrateId, SOLVER};
use crate::bundle::syntax::Edit;
use std::collections::BTreeSet;
use syn::spanned::Spanned;

/// Those that mean the same on a module.
const KEPT: [&str; 3] = ["allow", "cfg", "no_implicit_prelude"];
/// Those that only work at the top of the file.
const HOISTED: [&str; 3] = ["feature", "recursion_limit", "type_length_limit"];

fn is_one_of(attribute: &syn::Attribute, names: &[&str]) -> bool {
    names.iter().any(|name| attribute.path().is_ident(name))
}

impl Linker<'_> {
    pub(super) fn attribute_edits(&self, id: CrateId) -> Vec<Edit> {
        let (outline, tokens) = (&self.outlines[id], &self.outlines[id].tokens);
        let dropped =
            outline.inner_attributes.iter().filter(|it| id != SOLVER && !is_one_of(it, &KEPT));
        let mut edits: Vec<Edit> =
            dropped.map(|it| Edit::replace(it.span().byte_range(), "")).collect();
        // Lints never change what a program does. A library's could fire on what pruning leaves,
        // and the solver's on a library that never agreed to them.
        for attribute in tokens.attributes() {
            let is_strict = matches!(tokens.text(attribute.name), "deny" | "forbid");
            let covers_libraries =
                tokens.list[attribute.tokens.start].parent.is_none() && attribute.inner;
            let is_doc =
                tokens.spells(attribute.name, &["doc", "="]) && !tokens.in_macro(attribute.name);
            if is_doc && id != SOLVER {
                edits.push(Edit::replace(tokens.bytes(attribute.tokens), ""));
            } else if is_strict && (id != SOLVER || covers_libraries && self.crates.len() > 1) {
                edits.push(Edit::replace(tokens.list[attribute.name].bytes.clone(), "allow"));
            }
        }
        edits
    }

    pub(super) fn hoisted_attributes(&self) -> String {
        let hoisted = |id: CrateId| -> BTreeSet<String> {
            let outline = &self.outlines[id];
            let attributes = outline.inner_attributes.iter().filter(|it| is_one_of(it, &HOISTED));
            attributes
                .map(|it| format!("{}\n", &outline.tokens.source.text()[it.span().byte_range()]))
                .collect()
        };
        let wanted: BTreeSet<String> = self.libraries().flat_map(hoisted).collect();
        wanted.difference(&hoisted(SOLVER)).map(String::as_str).collect()
    }
}
