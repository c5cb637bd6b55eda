//! From a solver to its [`Crate`]s: each as one text, with all that Cargo decides already settled.

pub mod cfg;
mod editions;
mod environment;
mod files;
mod graph;
pub mod strip;
mod unit;

use super::syntax::{Source, Tokens};
use crate::report::Rejection;
use crate::workspace::Solver;
use anyhow::{bail, Context, Result};
use cargo_metadata::{Edition, Metadata, Package, Target};
use graph::{active_packages, edges, library, Active, Edge};
use std::collections::BTreeMap;
pub use unit::{Crate, CrateId, SOLVER};

/// The solver's binary, and then every library that some loaded code names. Like rustc, this never
/// looks at a dependency that is listed but not used.
pub fn load<'a>(metadata: &'a Metadata, solver: &Solver<'a>) -> Result<Vec<Crate<'a>>> {
    let dev = solver.binary.is_example();
    let (active, package) = (active_packages(metadata, solver.package, dev)?, solver.package);
    let load = |package, target| new_crate(package, target, &active, solver.edition());
    let mut crates = vec![load(package, solver.binary)?];
    let mut pending = edges(metadata, SOLVER, package, &active, dev)?;
    pending.extend(library(package).map(|it| Edge {
        from: SOLVER,
        name: it.name.replace('-', "_"),
        package,
    }));
    while let Some(place) = first_named(&pending, &crates)? {
        let Edge { from, name, package } = pending.remove(place);
        let known = (1..crates.len()).find(|&id| crates[id].package.id == package.id);
        let id = known.unwrap_or(crates.len());
        if known.is_none() {
            let target =
                library(package).with_context(|| format!("{} has no library", package.name))?;
            crates.push(load(package, target)?);
            pending.extend(edges(metadata, id, package, &active, false)?);
        }
        crates[from].dependencies.insert(name, id);
    }
    Ok(crates)
}

/// The name may be in the crate itself, or in the rules of another crate's macro.
fn first_named(edges: &[Edge], crates: &[Crate]) -> Result<Option<usize>> {
    let all: Vec<Tokens> =
        crates.iter().map(|unit| Tokens::new(&unit.source)).collect::<Result<_>>()?;
    Ok(edges.iter().position(|edge| {
        all.iter().enumerate().any(|(id, tokens)| {
            let mut uses = tokens.indices().filter(|&index| tokens.word(index) == Some(&edge.name));
            uses.any(|index| {
                id == edge.from
                    || tokens.text(index + 1) == "::" && tokens.definition_around(index).is_some()
            })
        })
    }))
}

fn new_crate<'a>(
    package: &'a Package,
    target: &'a Target,
    active: &[Active],
    edition: Edition,
) -> Result<Crate<'a>> {
    let refuse = |target: &Target, reason: &str| {
        Rejection(format!("{}:1: {} {} {reason}", target.src_path, package.name, package.version))
    };
    if let Some(script) = package.targets.iter().find(|target| target.is_custom_build()) {
        bail!(refuse(script, "has a build script, which a judge cannot run"));
    }
    if target.is_proc_macro() {
        bail!(refuse(target, "is a proc macro, which cannot live in the file that uses it"));
    }
    let active = active.iter().find(|active| active.package.id == package.id);
    let features = active.map(|active| active.features.clone()).unwrap_or_default();
    let mut unit = Crate {
        package,
        target,
        features,
        dependencies: BTreeMap::new(),
        source: Source::default(),
    };
    unit.source = editions::migrate(files::read(&unit)?, target.edition, edition)?;
    Ok(unit)
}
