//! A crate's attributes would now apply to a module, or the solver's to all of its libraries.

use super::linker::Linker;
use crate::bundle::load::{CrateId, SOLVER};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syntax::{Attribute, Edit, Tokens};

/// Those that mean the same on a module.
const KEPT: [&str; 4] = ["allow", "cfg", "doc", "no_implicit_prelude"];
/// Those that only work at the top of the file.
const HOISTED: [&str; 3] = ["feature", "recursion_limit", "type_length_limit"];
/// Edition 2024 denies or warns of this unsafe code, which means what it did before.
pub const LINTS_OF_2024: &str = "static_mut_refs, unsafe_op_in_unsafe_fn";

fn is_one_of(attribute: &syn::Attribute, names: &[&str]) -> bool {
    names.iter().any(|name| attribute.path().is_ident(name))
}

/// Whether only rustdoc, clippy or a warning would miss it, and no macro could.
fn is_for_readers(tokens: &Tokens, attribute: &Attribute) -> bool {
    let is_clippy = |part: &Range<usize>| tokens.text(part.start) == "clippy";
    let is_idle = match tokens.text(attribute.name) {
        "doc" | "must_use" | "deprecated" => true,
        "allow" | "expect" => {
            tokens.text(attribute.name + 1) == "("
                && tokens.parts(attribute.name + 1).iter().all(is_clippy)
        }
        _ => false,
    };
    is_idle && !tokens.in_macro(attribute.name)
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
            if id != SOLVER && is_for_readers(tokens, &attribute) {
                edits.push(Edit::delete(tokens.bytes(attribute.tokens), tokens.source.text()));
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
        let mut wanted: BTreeSet<String> = self.libraries().flat_map(hoisted).collect();
        let solver = &self.outlines[SOLVER];
        if self.moves_to_2024(SOLVER) && solver.mentions(solver.modules[0].body.clone(), "unsafe") {
            wanted.insert(format!("#![allow({LINTS_OF_2024})]\n"));
        }
        wanted.difference(&hoisted(SOLVER)).map(String::as_str).collect()
    }
}
