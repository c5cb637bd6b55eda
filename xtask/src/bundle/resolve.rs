//! Asks Cargo which crates a binary is made of, and with which features.

use super::source::Source;
use super::tokens::Tokens;
use super::{editions, load};
use crate::program::cargo_output;
use crate::report::Rejection;
use crate::workspace::Solver;
use anyhow::{bail, Context, Result};
use cargo_metadata::{DependencyKind, Edition, Metadata, NodeDep, Package, Target, TargetKind};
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
    pub source: Source,
}

/// The solver's binary, and then every library that some loaded code names. Like rustc, this never
/// looks at a dependency that is listed but not used.
pub fn crates<'a>(metadata: &'a Metadata, solver: &Solver<'a>) -> Result<Vec<Crate<'a>>> {
    let (active, package) = (active_packages(metadata, solver.package)?, solver.package);
    let load = |package, target| new_crate(package, target, &active, solver.edition());
    let mut crates = vec![load(package, solver.binary)?];
    let mut pending = edges(metadata, SOLVER, package, &active)?;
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
            pending.extend(edges(metadata, id, package, &active)?);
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

struct Active<'a> {
    package: &'a Package,
    features: Features,
}

struct Edge<'a> {
    from: CrateId,
    name: String,
    package: &'a Package,
}

/// `root` and its dependencies, if no feature or platform leaves Cargo anything to choose.
fn without_choices<'a>(metadata: &'a Metadata, root: &Package) -> Option<Vec<Active<'a>>> {
    let (mut found, mut pending) = (Vec::<Active>::new(), vec![&root.id]);
    while let Some(id) = pending.pop() {
        let package = &metadata[id];
        if !package.features.is_empty() || package.dependencies.iter().any(|it| it.target.is_some())
        {
            return None;
        }
        if found.iter().all(|active| active.package.id != *id) {
            found.push(Active { package, features: Features::new() });
            let dependencies = &metadata.resolve.as_ref()?[id].deps;
            pending.extend(dependencies.iter().filter(|it| is_normal(it)).map(|it| &it.pkg));
        }
    }
    Some(found)
}

fn is_normal(dependency: &NodeDep) -> bool {
    dependency.dep_kinds.iter().any(|kind| kind.kind == DependencyKind::Normal)
}

/// `cargo metadata` merges the features of the whole workspace and its tests. `cargo tree` gives
/// those of `cargo run -p`, but takes a good part of the time of bundling.
fn active_packages<'a>(metadata: &'a Metadata, root: &Package) -> Result<Vec<Active<'a>>> {
    if let Some(active) = without_choices(metadata, root) {
        return Ok(active);
    }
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
    from: CrateId,
    package: &Package,
    active: &[Active],
) -> Result<Vec<Edge<'a>>> {
    let graph = metadata.resolve.as_ref().context("Cargo resolved no dependencies")?;
    let needed = graph[&package.id].deps.iter().filter(|dependency| {
        is_normal(dependency) && active.iter().any(|active| active.package.id == dependency.pkg)
    });
    Ok(needed
        .map(|edge| Edge { from, name: edge.name.clone(), package: &metadata[&edge.pkg] })
        .collect())
}

fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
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
    unit.source = editions::migrate(load::load(&unit)?, target.edition, edition)?;
    Ok(unit)
}
