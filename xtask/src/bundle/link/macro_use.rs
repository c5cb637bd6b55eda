//! `#[macro_use] extern crate` puts a library's macros in scope in every module of a crate.

use super::exports::ExportedMacro;
use super::linker::Linker;
use super::macros::holder;
use super::outline::Module;
use crate::bundle::load::{cfg, CrateId};
use syntax::Edit;

/// A macro that a library offers at its root.
struct Offered {
    name: String,
    cfgs: String,
    /// The module that holds it and nothing else, and its name there.
    holder: String,
    held_as: String,
}

impl Linker<'_> {
    pub(super) fn macro_use_edits(&self, id: CrateId) -> Vec<Edit> {
        let mut edits = Vec::new();
        for declaration in self.declared_in(id) {
            let Some(listed) = &declaration.macros else { continue };
            let Some(library) = self.bundled(declaration) else { continue };
            let is_listed = |offered: &Offered| listed.is_empty() || listed.contains(&offered.name);
            for mut offered in self.offered(library).into_iter().filter(is_listed) {
                offered.cfgs += &cfg::attribute(&declaration.condition);
                edits.extend(self.bring_into_scope(id, &offered));
            }
        }
        edits
    }

    /// Its exported macros, and those that its root imports: its own or its dependencies'.
    fn offered(&self, library: CrateId) -> Vec<Offered> {
        let own = || {
            let offer = |ExportedMacro { name, cfgs, .. }: &ExportedMacro| {
                let holder = format!("{}::{}", self.root(library), holder(name));
                Offered { name: name.clone(), cfgs: cfgs.clone(), holder, held_as: name.clone() }
            };
            self.outlines[library].exported.iter().map(offer).collect::<Vec<_>>()
        };
        let mut offered = own();
        let re_exports = self.outlines[library].modules[0].re_exports.iter();
        for import in re_exports.flat_map(|re_export| &re_export.imports) {
            let dependency =
                import.path.first().and_then(|first| self.crates[library].dependencies.get(first));
            let mut found = dependency.map_or_else(own, |&dependency| self.offered(dependency));
            match &import.name {
                Some(name) => {
                    let is_direct = import.renamed || import.path.len() == 2;
                    found.retain(|offer| is_direct && Some(&offer.name) == import.path.last());
                    found.iter_mut().for_each(|offer| offer.name = name.clone());
                }
                None => found.retain(|_| dependency.is_some() && import.path.len() == 1),
            }
            found.retain(|new| offered.iter().all(|old| old.name != new.name));
            offered.extend(found);
        }
        offered
    }

    fn bring_into_scope(&self, id: CrateId, offered: &Offered) -> Vec<Edit> {
        let Offered { name, cfgs, holder, held_as } = offered;
        let outline = &self.outlines[id];
        // An import would be ambiguous with the crate's own macro, but a macro may shadow a macro.
        if outline.macros().any(|own| own == name) {
            let rules =
                format!("{{ ($($tokens:tt)*) => {{ ${holder}::{held_as}! {{ $($tokens)* }} }} }}");
            let forwarder =
                format!("\n{cfgs}#[allow(unused_macros)]\nmacro_rules! {name} {rules}\n");
            return vec![Edit::insert(outline.tokens.after_inner_attributes(), forwarder)];
        }
        let is_said = |module: &&Module| {
            self.macro_words.contains(name.as_str()) || outline.mentions(module.body.clone(), name)
        };
        let import = |module: &Module| {
            // The module's own import of this name may be the macro, or only a function. A glob
            // gives way to the first and not to the second. Importing a library of the macro's
            // name, such as lazy_static, may bring the macro too.
            let is_taken = self.names.contains(name)
                || module.imports.iter().any(|import| import.name.as_ref() == Some(name));
            let renamed = format!("{held_as} as {name}");
            let what = if is_taken && name == held_as { "*" } else { &renamed };
            let import = format!("{cfgs}#[allow(unused_imports)]\nuse {holder}::{what};\n");
            Edit::insert(module.body.end, import)
        };
        outline.modules.iter().filter(is_said).map(import).collect()
    }
}
