//! The judge that a Cargo program is bundled for, as every command that bundles is told it.

use crate::bundle::{dependency_names, is_called, retry_unpruned, Bundle, Options, Request};
use crate::cargo::Selection;
use crate::judges::Judge;
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use cargo_metadata::{Edition, Metadata, Package};
use clap::ValueEnum;
use judge::near::nearest;
use judge::problem::Packages;
use judge::program::{BuildOptions, Program};
use judge::report::{quoted, shown, warning};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The judge that a Cargo program is bundled for")]
pub struct Destination {
    /// Take this judge's edition, system and crates, and in `bundle` its size limit
    #[arg(long, value_name = "NAME")]
    pub judge: Option<Judge>,
    /// Leave this crate to a judge that provides it; may be repeated, or a list with commas
    #[arg(long, value_name = "CRATE", value_delimiter = ',')]
    keep: Vec<String>,
    /// Leave out the code for all systems but this one, such as x86_64-unknown-linux-gnu
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Turn on these features of the program's package; may be repeated, or a list with commas
    #[arg(long, short = 'F', value_name = "FEATURES")]
    features: Vec<String>,
    /// Turn on every feature of the program's package
    #[arg(long)]
    all_features: bool,
    /// Leave the default features of the program's package off
    #[arg(long)]
    no_default_features: bool,
}

impl Destination {
    /// The flags that choose features, as Cargo takes them.
    pub fn feature_flags(&self) -> Vec<String> {
        let named = self.features.iter().flat_map(|list| ["--features", list]);
        let all = self.all_features.then_some("--all-features");
        let no_default = self.no_default_features.then_some("--no-default-features");
        named.chain(all).chain(no_default).map(String::from).collect()
    }

    pub fn bundle(
        &self,
        workspace: &Workspace,
        solver: &Solver,
        options: Options,
    ) -> Result<Bundle> {
        let feature_flags = &self.feature_flags();
        let metadata = &*workspace.metadata_for(solver, feature_flags)?;
        for name in self.keep.iter().filter(|name| !Judge::any_provides(name)) {
            if let Some(meant) = meant_by(name, solver.package, metadata) {
                let name = quoted(name);
                warn_once(format!("--keep {name} names no dependency; did you mean {meant}?"));
            }
        }
        let mut keep = self.keep.clone();
        keep.extend(self.judge.iter().flat_map(|judge| judge.crates_for(solver, metadata)));
        let target = self.target.as_deref().or(self.judge.and_then(Judge::target));
        // No judge offers an edition older than 2021.
        let own = solver.binary.edition.max(Edition::E2021);
        let edition = self.judge.map_or(own, |judge| judge.edition_for(own));
        let Solver { package, binary } = *solver;
        let request = Request { package, binary, metadata, edition, keep: &keep, target };
        let bundle = Bundle::new(request, &Selection::new(solver, feature_flags), options)?;
        let warnings = bundle.kept().filter_map(|id| self.judge?.version_warning(&metadata[id]));
        warnings.for_each(warn_once);
        Ok(bundle)
    }

    pub fn program(
        &self,
        workspace: &Workspace,
        solver: &Solver,
        options: &BuildOptions,
    ) -> Result<Program> {
        let bundle =
            |prune| self.bundle(workspace, solver, Options { prune, ..Options::default() });
        let compiled = bundle(true)?
            .compile(options)
            .or_else(|error| retry_unpruned(error, || bundle(false)?.compile(options)))?;
        Ok(compiled.program)
    }
}

/// The dependency of `root` that `name` was probably meant for, if it names no package.
fn meant_by<'a>(name: &str, root: &'a Package, metadata: &'a Metadata) -> Option<&'a str> {
    if metadata.packages.iter().any(|package| is_called(package, name)) {
        return None;
    }
    let packages = dependency_names(root, metadata);
    nearest(name, packages.keys().copied()).first().map(|near| packages[near])
}

/// One command may bundle many programs of a package, and each of them twice.
fn warn_once(message: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().expect("no thread panics with the lock").insert(message.clone()) {
        warning(&message);
    }
}

impl Packages for Destination {
    fn build(&self, source: &Path, options: &BuildOptions) -> Result<Program> {
        let Some(manifest) = Workspace::manifest_of_source(source)? else {
            return Program::from_source(source, options);
        };
        let bundled = Workspace::load(Some(&manifest)).and_then(|workspace| {
            self.program(&workspace, &workspace.with_source(source)?, options)
        });
        // A file that needs nothing of its package can be handed to a judge as it is.
        bundled.or_else(|error| {
            let Ok(program) = Program::from_source(source, options) else { return Err(error) };
            warning(&format!("{} is taken as a lone file: {error:#}", shown(source)));
            Ok(program)
        })
    }
}

impl Destination {
    /// The flags that gave it, each with its value.
    pub fn flags(&self) -> Vec<String> {
        let judge = self.judge.and_then(|judge| judge.to_possible_value());
        let mut flags = Vec::from_iter(judge.map(|value| format!("--judge {}", value.get_name())));
        flags.extend(self.keep.iter().map(|name| format!("--keep {}", quoted(name))));
        flags.extend(self.target.iter().map(|name| format!("--target {}", quoted(name))));
        flags.extend(self.feature_flags().iter().map(quoted));
        flags
    }
}
