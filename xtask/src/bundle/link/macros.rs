//! `#[macro_export]` puts a macro at the root of its crate. Left in a bundle it would land at the
//! solver's root, among the solver's own names, so it is dropped and imports do its work.
//!
//! The macro keeps its name and its place, and with them its textual scope. An empty module beside
//! it imports it, which picks the macro out from any function or module of the same name.

use super::outline::{ExportedMacro, Module};
use super::Linker;
use crate::bundle::resolve::{CrateId, SOLVER};
use crate::bundle::source::Edit;

impl ExportedMacro {
    fn holder(&self) -> String {
        format!("__{}", self.name.trim_start_matches("r#"))
    }
}

impl Linker<'_> {
    pub(super) fn macro_edits(&self, id: CrateId) -> Vec<Edit> {
        let (outline, mut edits) = (&self.outlines[id], self.macro_use_edits(id));
        if id == SOLVER {
            return edits;
        }
        for exported in &outline.exported {
            edits.extend(self.export(id, exported));
            edits.extend(self.local_inner_macros(id, exported));
        }
        edits
    }

    /// Hands the holder up, module by module, since those between may be private.
    fn export(&self, id: CrateId, exported: &ExportedMacro) -> Vec<Edit> {
        let (outline, holder) = (&self.outlines[id], exported.holder());
        let ExportedMacro { name, cfgs, .. } = exported;
        let mut edits = vec![
            Edit::delete(exported.attribute.clone(), outline.tokens.source.text()),
            Edit::insert(
                exported.bytes.end,
                format!("\n{cfgs}pub(crate) mod {holder} {{ pub(crate) use {name}; }}"),
            ),
        ];
        let mut module = &outline.modules[exported.module];
        while let Some(parent) = module.parent {
            let import = format!("{cfgs}pub(crate) use self::{}::{holder};\n", module.name);
            module = &outline.modules[parent];
            edits.push(Edit::insert(module.body.end, import));
        }
        edits.push(Edit::insert(
            module.body.end,
            format!("{cfgs}pub(crate) use self::{holder}::{name};\n"),
        ));
        edits
    }

    /// `#[macro_export(local_inner_macros)]` reads each `helper!` in the rules as `$crate::helper!`.
    fn local_inner_macros(&self, id: CrateId, exported: &ExportedMacro) -> Vec<Edit> {
        let (outline, tokens) = (&self.outlines[id], &self.outlines[id].tokens);
        if !outline.mentions(exported.attribute.clone(), "local_inner_macros") {
            return Vec::new();
        }
        let calls = tokens.within(exported.bytes.clone()).filter(|&index| {
            tokens.call(index).is_some() && !matches!(tokens.before(index, 1), "::" | "$")
        });
        calls
            .map(|index| {
                Edit::insert(tokens.list[index].bytes.start, format!("${}::", self.root(id)))
            })
            .collect()
    }

    /// `#[macro_use] extern crate` puts a library's macros in scope in every module.
    fn macro_use_edits(&self, id: CrateId) -> Vec<Edit> {
        let mut edits = Vec::new();
        for item in &self.outlines[id].modules[0].extern_crates {
            let macro_use =
                item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_use"));
            let (Some(macro_use), Some(library)) = (macro_use, self.extern_target(id, item)) else {
                continue;
            };
            let listed = |name: &String| match &macro_use.meta {
                syn::Meta::List(list) => {
                    list.tokens.clone().into_iter().any(|it| it.to_string() == *name)
                }
                _ => true,
            };
            for exported in self.outlines[library].exported.iter().filter(|it| listed(&it.name)) {
                edits.extend(self.bring_into_scope(id, library, exported));
            }
        }
        edits
    }

    fn bring_into_scope(
        &self,
        id: CrateId,
        library: CrateId,
        exported: &ExportedMacro,
    ) -> Vec<Edit> {
        let (outline, ExportedMacro { name, cfgs, .. }) = (&self.outlines[id], exported);
        let path = format!("{}::{}::{name}", self.root(library), exported.holder());
        // An import would be ambiguous with the crate's own macro, but a macro may shadow a macro.
        if outline.macros().any(|own| own == name) {
            let rules = format!("{{ ($($tokens:tt)*) => {{ ${path}! {{ $($tokens)* }} }} }}");
            let forwarder =
                format!("\n{cfgs}#[allow(unused_macros)]\nmacro_rules! {name} {rules}\n");
            return vec![Edit::insert(outline.after_inner_attributes(), forwarder)];
        }
        let needs_it = |module: &&Module| {
            (self.macro_words.contains(name.as_str())
                || outline.mentions(module.body.clone(), name))
                && !module.imports.iter().any(|import| import.name.as_ref() == Some(name))
        };
        let import = format!("{cfgs}#[allow(unused_imports)]\nuse {path};\n");
        outline
            .modules
            .iter()
            .filter(needs_it)
            .map(|module| Edit::insert(module.body.end, &import))
            .collect()
    }
}
