//! Keeps the names of crates working in the bundle, and rewrites each `extern crate`.
//! `declarations.rs` finds those items, and `Linker::bundled` says which crate each one means,
//! which for `extern crate self as name` is the crate that it is compiled in.
//!
//! A dependency's name is in scope in every module. In the bundle each module that says the name
//! imports it, so the user's paths stay as written and the compiler still decides what hides what.

use super::declarations::{Declaration, Place, Site};
use super::linker::Linker;
use super::outline::Module;
use crate::bundle::load::cfg::{self, ALWAYS, NEVER};
use crate::bundle::load::{CrateId, SOLVER};
use std::collections::BTreeMap;
use syntax::imports::Import;
use syntax::{hazard, Edit};

/// A name that every module of a crate has for a crate in the bundle.
struct Extern<'a> {
    name: &'a str,
    library: CrateId,
    /// The cfg under which the name means this library.
    condition: String,
    /// Whether a macro declares the name with `pub extern crate`. The imports replace that
    /// declaration, so they must be visible to other modules too.
    is_public: bool,
}

impl Linker<'_> {
    /// The dependencies, and any other names that the crate's `extern crate`s give them.
    fn externs(&self, id: CrateId) -> Vec<Extern<'_>> {
        let declared = self.declared_in(id).filter(|own| own.is_crate_wide() && own.name != "_");
        let (declared, mut externs) = (Vec::from_iter(declared), Vec::new());
        for (name, &library) in &self.crates[id].dependencies {
            // rustc lets only a declaration that is written at the root replace a dependency's name.
            let written = declared.iter().filter(|own| own.site.place != Place::Macro);
            let rivals =
                written.filter(|own| own.name == *name && self.bundled(own) != Some(library));
            let condition = cfg::unless(ALWAYS, rivals.map(|rival| rival.condition.clone()));
            externs.push(Extern { name, library, condition, is_public: false });
        }
        for declaration in declared {
            let Some(library) = self.bundled(declaration) else { continue };
            let (name, condition) = (declaration.name.as_str(), declaration.condition.clone());
            let is_public = declaration.is_public && declaration.site.place == Place::Macro;
            match externs.iter_mut().find(|known| known.name == name && known.library == library) {
                Some(known) => {
                    known.condition = cfg::combine("any", vec![known.condition.clone(), condition]);
                    known.is_public |= is_public;
                }
                None => externs.push(Extern { name, library, condition, is_public }),
            }
        }
        externs.retain(|known| known.condition != NEVER);
        externs
    }

    /// The path in the bundle for each such name. Where a cfg decides what a name means, the path
    /// leads to the imports at the crate's root.
    pub(super) fn extern_paths(&self, id: CrateId) -> BTreeMap<&str, String> {
        let path = |Extern { name, library, condition, .. }| match condition == ALWAYS {
            true => (name, self.root(library)),
            false => (name, format!("{}::{name}", self.root(id))),
        };
        self.externs(id).into_iter().map(path).collect()
    }

    /// Whether `module` has a meaning of its own for `name`, where a path could start with it.
    pub(super) fn hides(&self, id: CrateId, module: &Module, name: &str) -> bool {
        let modules = &self.outlines[id].modules;
        let all = || self.outlines.iter().flat_map(|outline| &outline.modules);
        let declared = |name: &str| all().any(|other| other.types.contains(name));
        let hides = |import: &Import| match (&import.name, &import.path[..]) {
            (Some(bound), [.., last]) => {
                let from_std = matches!(import.path[0].as_str(), "std" | "core" | "alloc");
                bound == name && (import.path.len() == 1 || from_std || declared(last))
            }
            (None, [only]) if only == "crate" => modules[0].types.contains(name),
            (None, [only]) if only == "super" => {
                module.parent.is_some_and(|at| modules[at].types.contains(name))
            }
            (None, [.., last]) => {
                all().any(|other| other.name == *last && other.types.contains(name))
            }
            _ => false,
        };
        module.types.contains(name) || module.imports.iter().any(hides)
    }

    pub(super) fn extern_edits(&self, id: CrateId) -> Vec<Edit> {
        let (externs, paths) = (self.externs(id), self.extern_paths(id));
        let mut edits = self.imports_in_macros(id, &externs);
        for module in &self.outlines[id].modules {
            for (name, path) in &paths {
                let is_hidden = self.hides(id, module, name);
                edits.extend(self.imports_of_the_crate(id, module, name, path, is_hidden));
                let meanings = externs.iter().filter(|known| known.name == *name && !is_hidden);
                edits.extend(meanings.filter_map(|known| self.import_into(id, module, known)));
            }
        }
        edits
    }

    /// The import that `module` needs, if it says the name and does not declare it.
    fn import_into(&self, id: CrateId, module: &Module, known: &Extern) -> Option<Edit> {
        let (name, place) = (known.name, Place::Module(module.body.start));
        let is_said = self.macro_words.contains(name)
            || self.outlines[id].mentions(module.body.clone(), name);
        let own = self.declared_in(id).filter(|own| own.site.place == place && own.name == name);
        let condition = cfg::unless(&known.condition, own.map(|own| own.condition.clone()));
        if !is_said || condition == NEVER || self.is_its_module(id, place, name, known.library) {
            return None;
        }
        let known = Extern { condition, ..*known };
        let is_taken = module.imports.iter().any(|import| import.name.as_deref() == Some(name));
        let import = if is_taken { self.yielding_import(&known) } else { self.import(&known) };
        Some(Edit::insert(module.body.end, import))
    }

    /// A module that a macro declares is in no outline, but needs the names all the same.
    fn imports_in_macros(&self, id: CrateId, externs: &[Extern]) -> Vec<Edit> {
        let (tokens, mut edits) = (&self.outlines[id].tokens, Vec::new());
        let is_module = |&index: &usize| tokens.text(index) == "mod" && tokens.in_macro(index);
        let after_name = |start| start + 2 + usize::from(tokens.text(start + 1) == "$");
        let bodies = tokens.indices().filter(is_module).map(after_name);
        for open in bodies.filter(|&open| tokens.text(open) == "{") {
            let close = tokens.list[open].last;
            for known in externs {
                let is_use =
                    |at| tokens.spells(at, &[known.name, "::"]) && tokens.before(at, 1) != "::";
                if (open..close).any(is_use) {
                    edits.push(Edit::insert(tokens.start(close), self.import(known)));
                }
            }
        }
        edits
    }

    fn import(&self, known: &Extern) -> String {
        let (cfg, path) =
            (cfg::attribute(&known.condition), self.path_as(known.library, known.name));
        format!("{cfg}#[allow(unused_imports)]\n{}use {path};\n", visibility(known.is_public))
    }

    /// For a module that imports something else of this name. A glob gives way to that if it is a
    /// module or a type, and stands beside it if it is a function.
    fn yielding_import(&self, known: &Extern) -> String {
        let (cfg, path) =
            (cfg::attribute(&known.condition), self.path_as(known.library, known.name));
        let holder = format!("__crate_{}", known.name);
        format!(
            "{cfg}mod {holder} {{ pub(crate) use {path}; }}\n\
            {cfg}#[allow(unused_imports)]\nuse self::{holder}::*;\n"
        )
    }

    /// Whether the library's own module already has this name in this place.
    fn is_its_module(&self, id: CrateId, place: Place, name: &str, library: CrateId) -> bool {
        id == SOLVER && place == Place::Module(0) && self.names[library] == name
    }

    fn path_as(&self, library: CrateId, name: &str) -> String {
        let rename =
            if self.names[library] == name { String::new() } else { format!(" as {name}") };
        self.root(library) + &rename
    }

    /// In `use library::{self, x}` or `use library::library`, the name cannot come from an import,
    /// and in `pub use library as other` it cannot come from a private one.
    fn imports_of_the_crate(
        &self,
        id: CrateId,
        module: &Module,
        name: &str,
        path: &str,
        is_hidden: bool,
    ) -> Vec<Edit> {
        let source = self.outlines[id].tokens.source.text();
        let imports = module.imports.iter().filter(|import| {
            let is_direct = match is_hidden {
                true => import.name.as_deref() == Some(name),
                false => import.renamed && import.path.len() == 1,
            };
            is_direct && import.path[0] == name && !source[..import.root.start].ends_with("::")
        });
        let edits = imports.flat_map(|import| {
            let rename = (import.path.len() == 1 && !import.renamed).then(|| format!(" as {name}"));
            let root = Edit::replace(import.root.clone(), path);
            rename.map(|rename| Edit::insert(import.end, rename)).into_iter().chain([root])
        });
        edits.collect()
    }

    /// Rewrites each `extern crate` that is written in crate `id`. Its other attributes stay.
    pub(super) fn declaration_edits(&self, id: CrateId) -> Vec<Edit> {
        let (text, mut edits) = (self.outlines[id].tokens.source.text(), Vec::new());
        for declaration in self.declarations.iter().filter(|written| written.site.id == id) {
            // Only a crate's root may say `#[macro_use]`, and so a hoisted declaration does.
            let is_moved = declaration.home != SOLVER || self.bundled(declaration).is_some();
            let macro_use = declaration.site.macro_use.clone().filter(|_| is_moved);
            edits.extend(macro_use.map(|bytes| Edit::delete(bytes, text)));
            edits.extend(self.rewritten(declaration));
        }
        edits
    }

    /// Whether the macro that holds `declaration` may be called in a module that has its own meaning
    /// for the name. Such a module gets no import, so that meaning would win in the bundle.
    fn may_meet_a_rival(&self, Declaration { home, name, site, .. }: &Declaration) -> bool {
        let (tokens, outline) = (&self.outlines[site.id].tokens, &self.outlines[*home]);
        let maker = tokens.definition_around(tokens.within(site.bytes.clone()).start);
        let may_call = |module: &Module| {
            maker.is_none_or(|maker| {
                self.macro_words.contains(maker) || outline.mentions(module.body.clone(), maker)
            })
        };
        outline.modules.iter().any(|module| self.hides(*home, module, name) && may_call(module))
    }

    /// The edit for one `extern crate real as name;`, or `None` if it can stay as it is written.
    fn rewritten(&self, declaration: &Declaration) -> Option<Edit> {
        let Declaration { home, real, name, site: Site { place, bytes, .. }, .. } = declaration;
        let visibility = visibility(declaration.is_public);
        let item = match self.bundled(declaration) {
            Some(_) if *place == Place::Macro && self.may_meet_a_rival(declaration) => {
                let reason = format!("this macro's `extern crate` hides another `{name}` where it is called; rename one of them");
                hazard::marker(&reason) + ";"
            }
            // A macro may expand in a module that is given an import of the same name, and the two
            // would clash, so a false cfg turns the declaration off.
            Some(_) if *place == Place::Macro => {
                return Some(Edit::insert(bytes.start, format!("#[cfg({NEVER})] ")))
            }
            Some(library) => {
                let name =
                    if self.is_its_module(*home, *place, name, library) { "_" } else { name };
                format!("#[allow(unused_imports)] {visibility}use {};", self.path_as(library, name))
            }
            None => {
                let kept =
                    self.crates[*home].outside.get(real).filter(|kept| kept.name != *real)?;
                format!("{visibility}extern crate {} as {name};", kept.name)
            }
        };
        Some(Edit::replace(bytes.clone(), item))
    }
}

/// Within one file, `pub(crate)` reaches as far as `pub`.
fn visibility(is_public: bool) -> &'static str {
    if is_public {
        "pub(crate) "
    } else {
        ""
    }
}
