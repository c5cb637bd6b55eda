//! Asks Cargo which packages a program is made of, and with which features.

use super::request::{Request, Tools};
use crate::packages::{is_linked, is_proc_macro, linked};
use crate::walk::reachable;
use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::Platform;
use cargo_metadata::{Dependency, NodeDep, Package, PackageId};
use std::collections::{BTreeMap, BTreeSet};

pub type Features = BTreeSet<String>;

pub struct Graph<'a> {
    request: Request<'a>,
    /// What is compiled into the program, so neither proc macros nor what only they need.
    built: BTreeMap<&'a PackageId, Features>,
}

pub struct Edge<'a> {
    /// What the dependent's code calls it.
    pub name: &'a str,
    pub package: &'a Package,
    /// The cfg of its `[target.'cfg(..)']` tables, unless some system-wide table has it too.
    pub condition: Option<String>,
}

impl<'a> Graph<'a> {
    /// The request's target may be `all`. Without one, it is the one that Cargo builds by default.
    pub fn new(request: Request<'a>, tools: &dyn Tools) -> Result<Graph<'a>> {
        let mut graph = Graph { request, built: BTreeMap::new() };
        let listed = graph.listed_below(request.package);
        let has_choices = |package: &&Package| {
            !package.features.is_empty()
                || package.dependencies.iter().any(|dependency| dependency.target.is_some())
        };
        graph.built = match listed.iter().any(has_choices) {
            true => graph.ask_cargo(tools)?,
            false => listed.iter().map(|package| (&package.id, Features::new())).collect(),
        };
        Ok(graph)
    }

    /// `None` for a package that is not built.
    pub fn features(&self, package: &Package) -> Option<&Features> {
        self.built.get(&package.id)
    }

    /// `is_solver` tells a package's binary or example from its library.
    pub fn edges(&self, package: &Package, features: &Features, is_solver: bool) -> Vec<Edge<'a>> {
        let is_example = is_solver && self.request.binary.is_example();
        let edge = |resolved: &'a NodeDep| {
            let to = &self.request.metadata[&resolved.pkg];
            let is_this = |dependency: &&Dependency| {
                let rename = dependency.rename.as_ref();
                dependency.name == to.name.as_str()
                    && rename.is_none_or(|name| name.replace('-', "_") == resolved.name)
            };
            let declared = package.dependencies.iter().filter(is_this);
            let used = declared.filter(|dependency| {
                is_linked(dependency.kind, is_example) && is_enabled(dependency, package, features)
            });
            let conditions: Option<Vec<String>> =
                used.map(|dependency| dependency.target.as_ref().map(condition)).collect();
            let is_used = conditions.as_ref().is_none_or(|all| !all.is_empty());
            let condition = conditions.map(|all| format!("any({})", all.join(", ")));
            is_used.then_some(Edge { name: &resolved.name, package: to, condition })
        };
        linked(&package.id, is_example, self.request.metadata).filter_map(edge).collect()
    }

    /// `root` and all that it could bring into the program under any features.
    pub fn listed_below(&self, root: &'a Package) -> Vec<&'a Package> {
        let Request { package: solver, binary, metadata, .. } = self.request;
        let ids = reachable(vec![&root.id], |id| {
            let edges = linked(id, *id == solver.id && binary.is_example(), metadata);
            edges.map(|edge| &edge.pkg).filter(|id| !is_proc_macro(&metadata[id]))
        });
        ids.into_iter().map(|id| &metadata[id]).collect()
    }

    /// `cargo metadata` merges the features of the whole workspace, its tests and its build tools.
    /// `cargo tree` gives those of `cargo run -p`, but takes a good part of the time of bundling.
    fn ask_cargo(&self, tools: &dyn Tools) -> Result<BTreeMap<&'a PackageId, Features>> {
        let Request { package, binary, target, .. } = self.request;
        let edges =
            if binary.is_example() { "normal,dev,no-proc-macro" } else { "normal,no-proc-macro" };
        let mut arguments = vec!["--package", &package.id.repr];
        arguments.extend(["--edges", edges, "--prefix=none", "--color=never", "--format={f} {p} "]);
        arguments.extend(target.into_iter().flat_map(|target| ["--target", target]));
        let parse = |line: &str| {
            let (features, rest) = line.split_once(' ')?;
            let named = |package: &&Package| {
                rest.starts_with(&format!("{} v{} ", package.name, package.version))
            };
            let located = |package: &&Package| {
                let folder = package.manifest_path.parent();
                folder.is_some_and(|folder| rest.contains(&format!("({folder})")))
            };
            // Of two with one name and version, a local one has its folder printed.
            let candidates = self.request.metadata.packages.iter().filter(named);
            let package =
                candidates.max_by_key(|package| (located(package), package.source.is_some()))?;
            Some((&package.id, features.split_terminator(',').map(String::from).collect()))
        };
        let read = |line| parse(line).with_context(|| format!("cargo tree printed {line:?}"));
        tools.cargo_tree(&arguments)?.lines().map(read).collect()
    }
}

/// The cfg of a `[target]` table. No cfg can test for a whole triple, so a table that names one is
/// taken to hold everywhere.
fn condition(platform: &Platform) -> String {
    match platform {
        Platform::Cfg(condition) => condition.to_string(),
        Platform::Name(_) => "all()".into(),
    }
}

fn is_enabled(dependency: &Dependency, package: &Package, features: &Features) -> bool {
    let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
    let enables = |entry: &String| {
        entry.strip_prefix("dep:").or(entry.split_once('/').map(|parts| parts.0)) == Some(key)
    };
    let mut entries = features.iter().filter_map(|feature| package.features.get(feature)).flatten();
    !dependency.optional || entries.any(enables)
}
