//! Asks Cargo which crates a binary is made of, and with which features.

use super::unit::{CrateId, Features};
use crate::program::cargo_output;
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, NodeDep, Package, Target, TargetKind};

pub struct Active<'a> {
    pub package: &'a Package,
    pub features: Features,
}

pub struct Edge<'a> {
    pub from: CrateId,
    pub name: String,
    pub package: &'a Package,
}

/// `root` and its dependencies, if no feature or platform leaves Cargo anything to choose.
fn without_choices<'a>(
    metadata: &'a Metadata,
    root: &Package,
    dev: bool,
) -> Option<Vec<Active<'a>>> {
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
            pending.extend(
                dependencies
                    .iter()
                    .filter(|it| is_used(it, dev && *id == root.id))
                    .map(|it| &it.pkg),
            );
        }
    }
    Some(found)
}

/// An example may also use its package's dev-dependencies.
fn is_used(dependency: &NodeDep, dev: bool) -> bool {
    let kinds = dependency.dep_kinds.iter().map(|it| it.kind);
    kinds
        .into_iter()
        .any(|kind| kind == DependencyKind::Normal || dev && kind == DependencyKind::Development)
}

/// `cargo metadata` merges the features of the whole workspace and its tests. `cargo tree` gives
/// those of `cargo run -p`, but takes a good part of the time of bundling.
pub fn active_packages<'a>(
    metadata: &'a Metadata,
    root: &Package,
    dev: bool,
) -> Result<Vec<Active<'a>>> {
    if let Some(active) = without_choices(metadata, root, dev) {
        return Ok(active);
    }
    let (manifest, id) = (root.manifest_path.as_str(), &root.id.repr);
    let tree = cargo_output(&[
        "tree",
        "--manifest-path",
        manifest,
        "--package",
        id,
        if dev { "--edges=normal,dev" } else { "--edges=normal" },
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

pub fn edges<'a>(
    metadata: &'a Metadata,
    from: CrateId,
    package: &Package,
    active: &[Active],
    dev: bool,
) -> Result<Vec<Edge<'a>>> {
    let graph = metadata.resolve.as_ref().context("Cargo resolved no dependencies")?;
    let needed = graph[&package.id].deps.iter().filter(|dependency| {
        is_used(dependency, dev) && active.iter().any(|active| active.package.id == dependency.pkg)
    });
    Ok(needed
        .map(|edge| Edge { from, name: edge.name.clone(), package: &metadata[&edge.pkg] })
        .collect())
}

pub fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}
