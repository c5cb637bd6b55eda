//! Questions about Cargo's packages that the workspace, the judges and the bundler all ask.

use crate::walk::reachable;
use cargo_metadata::{DependencyKind, Metadata, NodeDep, Package, PackageId, Target, TargetKind};

/// The dependencies of every kind that Cargo resolved for a package.
pub fn resolved<'a>(package: &PackageId, metadata: &'a Metadata) -> &'a [NodeDep] {
    metadata.resolve.as_ref().map_or(&[], |resolve| &resolve[package].deps)
}

/// Whether a dependency of this kind is compiled into a target. An example may also use its
/// package's dev-dependencies.
pub fn is_linked(kind: DependencyKind, is_example: bool) -> bool {
    kind == DependencyKind::Normal || kind == DependencyKind::Development && is_example
}

/// The dependencies that are compiled into a target of a package.
pub fn linked<'a>(
    package: &PackageId,
    is_example: bool,
    metadata: &'a Metadata,
) -> impl Iterator<Item = &'a NodeDep> {
    let all = resolved(package, metadata).iter();
    all.filter(move |edge| edge.dep_kinds.iter().any(|info| is_linked(info.kind, is_example)))
}

/// `root`, and then its dependencies of every kind and depth.
pub fn with_dependencies<'a>(root: &'a Package, metadata: &'a Metadata) -> Vec<&'a Package> {
    let ids = reachable(vec![&root.id], |id| resolved(id, metadata).iter().map(|edge| &edge.pkg));
    ids.into_iter().map(|id| &metadata[id]).collect()
}

pub fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}

pub fn is_proc_macro(package: &Package) -> bool {
    library(package).is_some_and(Target::is_proc_macro)
}

pub fn is_from_crates_io(package: &Package) -> bool {
    package.source.as_ref().is_some_and(|source| source.is_crates_io())
}
