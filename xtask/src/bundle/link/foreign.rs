//! `extern crate alloc` reaches a crate's other modules only from the true root. So does the name
//! that a manifest gives to a crate from outside. Such names are declared again at the bundle's
//! root, and a library that means another crate by one declares it in each of its modules.

use super::declarations::{Declaration, Place};
use super::linker::Linker;
use super::outline::Module;
use crate::bundle::load::cfg::{self, ALWAYS, NEVER};
use crate::bundle::load::{CrateId, SOLVER};
use std::collections::{BTreeMap, BTreeSet};
use syntax::Edit;

/// A name that every module of a crate has for a crate that is not in the bundle.
struct Foreign<'a> {
    name: &'a str,
    /// What the judge calls the crate.
    real: &'a str,
    /// The cfg under which the crate has this name.
    condition: String,
    /// `None` if the name comes from the manifest.
    declaration: Option<&'a Declaration>,
}

impl Linker<'_> {
    fn foreign_crates(&self, id: CrateId) -> Vec<Foreign<'_>> {
        let (outside, mut found) = (&self.crates[id].outside, Vec::new());
        for declaration in self.declared_in(id).filter(|own| self.bundled(own).is_none()) {
            let Declaration { name, real, condition, site, .. } = declaration;
            let kept = outside.get(real).map(|kept| &kept.name);
            // A macro may drop the declaration, so the crate need not exist.
            let exists = kept.is_some() || matches!(real.as_str(), "std" | "core" | "alloc");
            if site.place == Place::Module(0) || site.place == Place::Macro && exists {
                let of_library = self.condition(id).filter(|_| id != SOLVER).into_iter();
                let condition =
                    cfg::combine("all", of_library.chain([condition.clone()]).collect());
                let real = kept.unwrap_or(real);
                found.push(Foreign { name, real, condition, declaration: Some(declaration) });
            }
        }
        for (name, kept) in outside.iter().filter(|(name, kept)| **name != kept.name) {
            let real = &kept.name;
            found.push(Foreign { name, real, condition: ALWAYS.into(), declaration: None });
        }
        found
    }

    /// The crate that each name means at the bundle's root. The first to claim a name has it.
    fn root_names(&self) -> BTreeMap<&str, &str> {
        let mut names = BTreeMap::from([("core", "core"), ("std", "std")]);
        for foreign in (0..self.crates.len()).flat_map(|id| self.foreign_crates(id)) {
            names.entry(foreign.name).or_insert(foreign.real);
        }
        names
    }

    pub(super) fn hoisted_extern_crates(&self) -> String {
        let mut names = self.root_names();
        names.retain(|&name, _| !matches!(name, "std" | "core" | "_"));
        let named = names.into_iter().filter_map(|(name, real)| self.hoisted(name, real));
        let mut with_macros = BTreeSet::new();
        for id in self.libraries() {
            let outside = &self.crates[id].outside;
            let lends_macros =
                |own: &Declaration| own.macros.is_some() && outside.contains_key(&own.real);
            for Foreign { real, condition, declaration, .. } in self.foreign_crates(id) {
                if declaration.is_some_and(lends_macros) {
                    let item = declared(&condition, "_", real);
                    with_macros.insert(format!("\n#[macro_use]\n{item}"));
                }
            }
        }
        named.chain(with_macros).collect()
    }

    /// Declares `name` wherever some crate needs it and the solver does not declare it itself.
    fn hoisted(&self, name: &str, real: &str) -> Option<String> {
        let (mut needed, mut present) = (Vec::new(), Vec::new());
        for id in 0..self.crates.len() {
            let foreign_crates = self.foreign_crates(id).into_iter();
            for foreign in foreign_crates.filter(|foreign| foreign.name == name) {
                if id == SOLVER && foreign.declaration.is_some() {
                    present.push(foreign.condition);
                } else if foreign.real == real {
                    needed.push(foreign.condition);
                }
            }
        }
        let condition = cfg::unless(&cfg::combine("any", needed), present);
        (condition != NEVER).then(|| format!("\n{}", declared(&condition, name, real)))
    }

    pub(super) fn foreign_edits(&self, id: CrateId) -> Vec<Edit> {
        let (root_names, mut edits) = (self.root_names(), Vec::new());
        // `std` has all that `core` has, under the same paths.
        let differs = |foreign: &Foreign| {
            id != SOLVER
                && foreign.declaration.is_some()
                && !matches!(foreign.name, "std" | "_")
                && root_names[foreign.name] != foreign.real
        };
        for foreign in self.foreign_crates(id).into_iter().filter(differs) {
            let modules = self.outlines[id].modules.iter();
            edits.extend(modules.filter_map(|module| self.redeclared(id, module, &foreign)));
            let tokens = &self.outlines[id].tokens;
            let is_global = |at| tokens.text(at + 1) == foreign.name && tokens.starts_path(at);
            let is_exported = |at| tokens.exports_around(at).next().is_some();
            let global = tokens.indices().filter(|&at| is_global(at) && !is_exported(at));
            let root = format!(" {}", self.root(id));
            edits.extend(global.map(|at| Edit::insert(tokens.start(at), &root)));
        }
        edits
    }

    fn redeclared(&self, id: CrateId, module: &Module, foreign: &Foreign) -> Option<Edit> {
        let Foreign { name, real, condition, .. } = foreign;
        // One that a macro makes is taken to land at the crate's root.
        let is_here = |own: &Declaration| match own.site.place {
            Place::Macro => module.parent.is_none(),
            place => place == Place::Module(module.body.start),
        };
        let is_needed = self.outlines[id].mentions(module.body.clone(), name)
            && !self.hides(id, module, name)
            && !self.declared_in(id).any(|own| own.name == *name && is_here(own));
        is_needed.then(|| Edit::insert(module.body.end, declared(condition, name, real)))
    }
}

fn declared(condition: &str, name: &str, real: &str) -> String {
    let rename = if name == real { String::new() } else { format!(" as {name}") };
    format!("{}extern crate {real}{rename};\n", cfg::attribute(condition))
}
