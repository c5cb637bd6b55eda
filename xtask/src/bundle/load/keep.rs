//! Which package a name in `--keep` stands for.

use crate::packages::{library, with_dependencies};
use cargo_metadata::{Metadata, Package};
use std::collections::BTreeMap;

pub fn is_called(package: &Package, name: &str) -> bool {
    names(package).any(|known| known.replace('-', "_") == name.replace('-', "_"))
}

/// Each name that a dependency of `root` goes by, a manifest's renaming included, with the name
/// of its package.
pub fn dependency_names<'a>(
    root: &'a Package,
    metadata: &'a Metadata,
) -> BTreeMap<&'a str, &'a str> {
    let packages = with_dependencies(root, metadata);
    let mut found = BTreeMap::new();
    for declared in packages.iter().flat_map(|package| &package.dependencies) {
        let is_used = packages.iter().any(|package| package.name == declared.name);
        let alias = declared.rename.as_deref().filter(|_| is_used);
        found.extend(alias.map(|alias| (alias, declared.name.as_str())));
    }
    for package in &packages[1..] {
        found.extend(names(package).map(|name| (name, package.name.as_str())));
    }
    found
}

/// The names of a package's library and of the package itself.
fn names(package: &Package) -> impl Iterator<Item = &str> {
    library(package).map(|target| target.name.as_str()).into_iter().chain([package.name.as_str()])
}
