//! A crate's attributes would now apply to a module, or the solver's to all of its libraries.

use super::linker::Linker;
use crate::bundle::load::{CrateId, SOLVER};
use std::collections::BTreeSet;
use std::ops::Range;
use syntax::{Attribute, Edit, Tokens};

/// These crate attributes mean the same on a module.
const KEPT: [&str; 3] = ["allow", "cfg", "no_implicit_prelude"];
/// These crate attributes work only at the top of the file.
const HOISTED: [&str; 3] = ["feature", "recursion_limit", "type_length_limit"];
/// Edition 2024 denies or warns of this unsafe code, which means what it did before.
pub const LINTS_OF_2024: &str = "static_mut_refs, unsafe_op_in_unsafe_fn";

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
        let (tokens, mut edits) = (&self.outlines[id].tokens, Vec::new());
        for attribute in tokens.attributes() {
            let name = tokens.text(attribute.name);
            let bytes = tokens.bytes(attribute.tokens.clone());
            let is_of_crate =
                attribute.inner && tokens.list[attribute.tokens.start].parent.is_none();
            let covers_a_library = id != SOLVER || is_of_crate && self.crates.len() > 1;
            if id != SOLVER && is_for_readers(tokens, &attribute) {
                edits.push(Edit::delete(bytes, tokens.source.text()));
            } else if id != SOLVER && is_of_crate && !KEPT.contains(&name) {
                edits.push(Edit::replace(bytes, ""));
            } else if covers_a_library && matches!(name, "deny" | "forbid") {
                // Lints never change what a program does. A library's could fire on what pruning
                // leaves, and the solver's on a library that never agreed to them.
                edits.push(Edit::replace(tokens.list[attribute.name].bytes.clone(), "allow"));
            }
        }
        edits
    }

    pub(super) fn hoisted_attributes(&self) -> String {
        let hoisted = |id: CrateId| -> BTreeSet<String> {
            let tokens = &self.outlines[id].tokens;
            let attributes = tokens.inner_attributes(0).into_iter();
            let hoisted = attributes.filter(|found| HOISTED.contains(&tokens.text(found.name)));
            hoisted.map(|attribute| format!("{}\n", tokens.slice(attribute.tokens))).collect()
        };
        let mut wanted: BTreeSet<String> = self.libraries().flat_map(hoisted).collect();
        if self.moves_to_2024(SOLVER) && self.outlines[SOLVER].tokens.has_word("unsafe") {
            wanted.insert(format!("#![allow({LINTS_OF_2024})]\n"));
        }
        wanted.difference(&hoisted(SOLVER)).map(String::as_str).collect()
    }
}
