//! Asks Cargo which crates a binary is made of, and with which features.

use crate::report::Rejection;
use crate::workspace::{cargo_output, Solver};
use anyhow::{bail, Context, Result};
use cargo_metadata::{DependencyKind, Edition, Metadata, Package, Target, TargetKind};
use std::collections::{BTreeMap, BTreeSet};

pub type Features = BTreeSet<String>;
/// A place in the list that [`crates`] returns.
pub type CrateId = usize;
pub const SOLVER: CrateId = 0;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: Features,
    /// By the names that this crate's code calls them.
    pub dependencies: BTreeMap<String, CrateId>,
}

/// The solver's binary, and then every library under it.
pub fn crates<'a>(metadata: &'a Metadata, solver: &Solver<'a>) -> Result<Vec<Crate<'a>>> {
    let active = active_packages(metadata, solver.package)?;
    let mut crates = vec![new_crate(solver.package, solver.binary, &active)?];
    let mut next = 0;
    while let Some(&Crate { package, .. }) = crates.get(next) {
        let mut edges = edges(metadata, package, &active)?;
        if let Some(library) = library(package).filter(|_| next == SOLVER) {
            edges.push(Edge { name: library.name.replace('-', "_"), package });
        }
        for Edge { name, package } in edges {
            let known = (1..crates.len()).find(|&id| crates[id].package.id == package.id);
            let id = known.unwrap_or(crates.len());
            if known.is_none() {
                let target =
                    library(package).with_context(|| format!("{} has no library", package.name))?;
                crates.push(new_crate(package, target, &active)?);
            }
            crates[next].dependencies.insert(name, id);
        }
        next += 1;
    }
    Ok(crates)
}

struct Active<'a> {
    package: &'a Package,
    features: Features,
}

struct Edge<'a> {
    name: String,
    package: &'a Package,
}

/// `cargo metadata` merges the features of the whole workspace and its tests. `cargo tree` gives
/// those of `cargo run -p`.
fn active_packages<'a>(metadata: &'a Metadata, root: &Package) -> Result<Vec<Active<'a>>> {
    let (manifest, id) = (root.manifest_path.as_str(), &root.id.repr);
    let tree = cargo_output(&[
        "tree",
        "--manifest-path",
        manifest,
        "--package",
        id,
        "--edges=normal",
        "--prefix=none",
        "--color=never",
        "--format={f} {p} ",
    ])?;
    let parse = |line: &str| {
        let (features, rest) = line.split_once(' ')?;
        let named = |package: &&Package| {
            rest.starts_with(&format!("{} v{} ", package.name, package.version))
        };
        let located = |package: &&Package| {
            package
                .manifest_path
                .parent()
                .is_some_and(|folder| rest.contains(&format!("({folder})")))
        };
        // Of two with one name and version, a local one has its folder printed.
        let candidates = metadata.packages.iter().filter(named);
        let package =
            candidates.max_by_key(|package| (located(package), package.source.is_some()))?;
        Some(Active { package, features: features.split(',').map(String::from).collect() })
    };
    tree.lines()
        .map(|line| parse(line).with_context(|| format!("cargo tree printed {line:?}")))
        .collect()
}

fn edges<'a>(
    metadata: &'a Metadata,
    package: &Package,
    active: &[Active],
) -> Result<Vec<Edge<'a>>> {
    let graph = metadata.resolve.as_ref().context("Cargo resolved no dependencies")?;
    let needed = graph[&package.id].deps.iter().filter(|dependency| {
        dependency.dep_kinds.iter().any(|kind| kind.kind == DependencyKind::Normal)
            && active.iter().any(|active| active.package.id == dependency.pkg)
    });
    Ok(needed.map(|edge| Edge { name: edge.name.clone(), package: &metadata[&edge.pkg] }).collect())
}

fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}

fn new_crate<'a>(package: &'a Package, target: &'a Target, active: &[Active]) -> Result<Crate<'a>> {
    let refuse = |target: &Target, reason: &str| {
        Rejection(format!("{}:1: {} {} {reason}", target.src_path, package.name, package.version))
    };
    if let Some(script) = package.targets.iter().find(|target| target.is_custom_build()) {
        bail!(refuse(script, "has a build script, which a judge cannot run"));
    }
    if target.is_proc_macro() {
        bail!(refuse(target, "is a proc macro, which cannot live in the file that uses it"));
    }
    if target.edition == Edition::E2015 {
        bail!(refuse(target, "is edition 2015, whose paths mean something else in 2021 and 2024"));
    }
    let active = active.iter().find(|active| active.package.id == package.id);
    let features = active.map(|active| active.features.clone()).unwrap_or_default();
    Ok(Crate { package, target, features, dependencies: BTreeMap::new() })
}
