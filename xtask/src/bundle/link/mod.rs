//! Joins the crates into one: each library becomes a module of the solver. All that a crate gets
//! from being a crate has to be put back by hand, and each module here restores one such thing.

mod attributes;
mod declarations;
mod exports;
mod externs;
mod foreign;
mod homes;
mod linked;
mod linker;
mod macro_use;
mod macros;
mod outline;
mod paths;

use super::load::cfg;
use super::load::{strip, Crate, CrateId, SOLVER};
use anyhow::Result;
use attributes::LINTS_OF_2024;
use cargo_metadata::Edition;
use homes::Homes;
pub use linked::{Library, Linked};
use linker::Linker;
use outline::Outline;
use std::collections::BTreeSet;
use syntax::{Edit, Source, Tokens};

/// Cargo caps the lints of other people's crates. No attribute does that, so the lints that have come
/// to deny code which published crates contain are named.
const CAPPED_LINTS: &str = "warnings, future_incompatible, arithmetic_overflow, \
    bindings_with_variant_name, dangerous_implicit_autorefs, deref_nullptr, \
    invalid_reference_casting, overflowing_literals, unconditional_panic";

pub fn link<'a>(crates: &'a [Crate<'a>], edition: Edition) -> Result<Linked<'a>> {
    let homes = Homes::find(crates)?;
    let settle = |(id, unit): (CrateId, &Crate)| {
        let compiled_in = |tokens: &Tokens, index| {
            tokens.definition_around(index)?;
            Some(homes.at(id, tokens, index).iter().map(|&home| &crates[home].settings).collect())
        };
        strip::hollow_in_macros(cfg::settle(unit.source.clone(), compiled_in)?)
    };
    let sources: Vec<Source> = crates.iter().enumerate().map(settle).collect::<Result<_>>()?;
    let outlines: Vec<Outline> = sources.iter().map(Outline::new).collect::<Result<_>>()?;
    let macro_words = outlines.iter().flat_map(|Outline { tokens, .. }| {
        let definitions = tokens.indices().filter(|&index| tokens.definition(index).is_some());
        definitions.flat_map(|index| tokens.words(index + 3..tokens.after(index + 3)))
    });
    let macro_words = macro_words.collect();
    let declarations = (outlines.iter().enumerate())
        .flat_map(|(id, outline)| declarations::declarations(id, &outline.tokens, &homes))
        .collect();
    let quoting_macros = paths::quoting_macros(&outlines);
    let mut linker = Linker {
        crates,
        edition,
        outlines,
        homes,
        declarations,
        names: vec![String::new()],
        macro_words,
        quoting_macros,
    };
    for id in linker.libraries() {
        linker.names.push(linker.free_name(id));
    }
    let source = linker.assemble();
    let libraries =
        linker.names.into_iter().zip(crates).skip(1).map(|(module, unit)| Library { module, unit });
    Ok(Linked { source, crates, libraries: libraries.collect() })
}

impl Linker<'_> {
    /// The library's own name, unless the solver means something else by it.
    fn free_name(&self, id: CrateId) -> String {
        let solver = &self.outlines[SOLVER];
        let mut name = self.crates[id].target.name.replace('-', "_");
        let is_free = |name: &str| match self.crates[SOLVER].dependencies.get(name) {
            Some(&meant) => meant == id && !self.hides(SOLVER, &solver.modules[0], name),
            None => !solver.mentions(solver.modules[0].body.clone(), name),
        };
        let is_outside = |name: &str| {
            let mut outside = self.crates.iter().flat_map(|unit| &unit.outside);
            outside.any(|(alias, kept)| alias == name || kept.name == name)
        };
        while self.names.contains(&name) || is_outside(&name) || !is_free(&name) {
            name.push('_');
        }
        name
    }

    fn edits(&self, id: CrateId) -> Vec<Edit> {
        let stages = [
            Self::attribute_edits,
            Self::path_edits,
            Self::declaration_edits,
            Self::extern_edits,
            Self::foreign_edits,
            Self::macro_edits,
            Self::macro_use_edits,
            Self::newer_macro_edits,
        ];
        stages.iter().flat_map(|stage| stage(self, id)).collect()
    }

    fn assemble(&self) -> Source {
        let mut libraries = Source::from(self.hoisted_extern_crates());
        for id in self.libraries() {
            libraries.push(&self.heading(id));
            libraries.append(&self.outlines[id].tokens.source.edited(self.edits(id)));
            libraries.push("}\n");
            // On other systems the crate is empty, but imports of it must still resolve.
            if let Some(condition) = self.condition(id) {
                libraries.push(&format!("#[cfg(not({condition}))]\nmod {} {{}}\n", self.names[id]));
            }
        }
        let solver = &self.outlines[SOLVER];
        let place = match self.solver_macros_leak() {
            true => solver.tokens.after_inner_attributes(),
            false => solver.modules[0].body.end,
        };
        // Ahead of any forwarding macros at the same place, which the libraries must not see.
        let mut edits =
            vec![Edit::insert(0, self.hoisted_attributes()), Edit::insert(place, libraries)];
        edits.extend(self.edits(SOLVER));
        solver.tokens.source.edited(edits)
    }

    /// A macro is in scope in all the text after it, so such a solver has to follow its libraries.
    fn solver_macros_leak(&self) -> bool {
        let own: BTreeSet<&str> = self.outlines[SOLVER].macros().collect();
        self.outlines[1..].iter().any(|Outline { tokens, .. }| {
            let is_called = |index| {
                tokens.call(index).is_some() || tokens.calls_by_variable() && tokens.in_macro(index)
            };
            tokens.indices().filter(|&index| own.contains(tokens.text(index))).any(is_called)
        })
    }

    /// The cfg under which a library exists, if it is not built everywhere.
    fn condition(&self, id: CrateId) -> Option<String> {
        let (tokens, systems) = (&self.outlines[id].tokens, &self.crates[id].systems);
        let attributes = tokens.inner_attributes(0);
        let own = attributes.iter().filter_map(|attribute| tokens.condition(attribute));
        let mut all: Vec<String> = own.map(|condition| tokens.spelled(condition)).collect();
        if !systems.is_empty() {
            all.push(format!("any({})", Vec::from_iter(systems.clone()).join(", ")));
        }
        (!all.is_empty()).then(|| format!("all({})", all.join(", ")))
    }

    fn heading(&self, id: CrateId) -> String {
        let package = self.crates[id].package;
        let licence = match (&package.license, &package.license_file) {
            (Some(licence), _) => format!(", licence {}", licence.replace(['\r', '\n'], " ")),
            (None, Some(_)) => ", under the licence file in its package".into(),
            (None, None) => String::new(),
        };
        let allowed = if package.source.is_some() { CAPPED_LINTS } else { "unused" };
        let older =
            if self.moves_to_2024(id) { format!(", {LINTS_OF_2024}") } else { String::new() };
        let (name, version, module) = (&package.name, &package.version, &self.names[id]);
        let cfg = self.condition(id).map_or(String::new(), |cfg| format!("#[cfg({cfg})]\n"));
        format!(
            "\n/// {name} {version}{licence}\n{cfg}#[allow({allowed}{older})]\nmod {module} {{\n"
        )
    }
}
