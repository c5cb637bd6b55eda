//! `#[macro_export]` puts a macro at the root of its crate. Left in a bundle it would land at the
//! solver's root, among the solver's own names, so it is dropped and imports do its work.
//!
//! The macro keeps its name and its place, and with them its textual scope. An empty module beside
//! it imports it, which picks the macro out from any function or module of the same name.

use super::exports::ExportedMacro;
use super::linker::Linker;
use crate::bundle::load::{CrateId, SOLVER};
use cargo_metadata::Edition;
use syntax::{hazard, Edit};

pub fn holder(name: &str) -> String {
    format!("__{}", name.trim_start_matches("r#"))
}

impl Linker<'_> {
    pub(super) fn macro_edits(&self, id: CrateId) -> Vec<Edit> {
        let exported = self.outlines[id].exported.iter().filter(|_| id != SOLVER);
        let edits = |exported| [self.export(id, exported), self.local_inner_macros(id, exported)];
        exported.flat_map(edits).flatten().collect()
    }

    /// Hands the holder up, module by module, since those between may be private.
    fn export(&self, id: CrateId, exported: &ExportedMacro) -> Vec<Edit> {
        let (outline, holder) = (&self.outlines[id], holder(&exported.name));
        let ExportedMacro { name, cfgs, .. } = exported;
        let holding = format!("\n{cfgs}pub(crate) mod {holder} {{ pub(crate) use {name}; }}");
        let mut edits = vec![
            Edit::delete(exported.attribute.clone(), outline.tokens.source.text()),
            Edit::insert(exported.after, holding),
        ];
        let import = |end, from: &str, name: &str| {
            Edit::insert(end, format!("{cfgs}pub(crate) use self::{from}::{name};\n"))
        };
        let root_end = outline.modules[0].body.end;
        let outer_ends = exported.modules.iter().skip(1).map(|module| module.end).chain([root_end]);
        for (module, end) in exported.modules.iter().zip(outer_ends) {
            edits.push(import(end, &module.name, &holder));
        }
        edits.push(import(root_end, &holder, name));
        edits
    }

    /// `#[macro_export(local_inner_macros)]` reads each `helper!` in the rules as `$crate::helper!`.
    fn local_inner_macros(&self, id: CrateId, exported: &ExportedMacro) -> Vec<Edit> {
        let (outline, tokens) = (&self.outlines[id], &self.outlines[id].tokens);
        if !outline.mentions(exported.attribute.clone(), "local_inner_macros") {
            return Vec::new();
        }
        let calls = tokens.within(exported.rules.clone()).filter(|&index| {
            tokens.call(index).is_some() && !matches!(tokens.before(index, 1), "::" | "$")
        });
        let root = format!("${}::", self.root(id));
        calls.map(|index| Edit::insert(tokens.start(index), &root)).collect()
    }

    /// Since 2024 `$x:expr` also matches `_` and `const {}`, and no older fragment does the same.
    pub(super) fn newer_macro_edits(&self, id: CrateId) -> Vec<Edit> {
        let is_newer = |&other: &CrateId| {
            self.crates[other].target.edition >= Edition::E2024 && self.edition < Edition::E2024
        };
        let newer = (0..self.crates.len()).filter(is_newer);
        let newer: Vec<&str> = newer.flat_map(|other| self.outlines[other].macros()).collect();
        let tokens = &self.outlines[id].tokens;
        let is_new_expression = |&index: &usize| {
            (tokens.spells(index, &["const", "{"])
                || tokens.text(index) == "_" && matches!(tokens.text(index + 1), "," | ")"))
                && tokens.calls_around(index).next().is_some_and(|name| newer.contains(&name))
        };
        let reason =
            "this macro is edition 2024, and would match this argument differently in edition 2021";
        let mark = |index| hazard::mark(tokens.bytes(index..index + 1), reason);
        tokens.indices().filter(is_new_expression).map(mark).collect()
    }
}
