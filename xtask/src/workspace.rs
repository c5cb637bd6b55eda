//! The solvers of a Cargo workspace. A solver is a package with `[package.metadata.judge]`, so a
//! new one needs no edit to xtask.

use crate::packages::{resolved, with_dependencies};
use anyhow::{ensure, Context, Result};
use cargo_metadata::{CrateType, DependencyKind, Metadata, MetadataCommand, Package, Target};
use judge::files;
use judge::near::nearest;
use judge::report::{quoted, shown, warning};
use serde::Deserialize;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// A message lists at most this many names.
const LONGEST_LIST: usize = 12;

pub struct Workspace {
    /// The packages of this system only, so that Cargo downloads no more than a build does.
    pub metadata: Metadata,
    /// The package whose manifest was named, unless it is the whole workspace's.
    named: Option<PathBuf>,
    /// The manifest that was named, or else the current folder's. If several binaries have one
    /// name, this package's is meant.
    current: Option<PathBuf>,
}

pub struct Solver<'a> {
    pub package: &'a Package,
    /// A binary or an example.
    pub binary: &'a Target,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct JudgeMetadata {
    pub time_limit_seconds: f64,
    pub memory_limit_mb: u32,
}

impl Workspace {
    /// The workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>) -> Result<Workspace> {
        let mut command = MetadataCommand::new();
        let canonical = |path: &Path| {
            dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))
        };
        let named = manifest.map(canonical).transpose()?;
        if let Some(manifest) = manifest {
            command.manifest_path(manifest);
        }
        let filtered =
            command.clone().other_options(["--filter-platform=host-tuple".into()]).exec();
        // An older Cargo does not know `host-tuple`.
        let metadata = filtered.or_else(|_| command.exec())?;
        let current = named.clone().or_else(|| nearest_manifest(Path::new(".")));
        Ok(Workspace { metadata, named, current })
    }

    /// As [`Workspace::load`], but without a `manifest` a source file among `names` leads to one.
    pub fn holding(names: &[String], manifest: Option<&Path>) -> Result<Workspace> {
        match names.iter().map(Path::new).find(|name| is_source(name)) {
            Some(source) if manifest.is_none() => {
                let manifest = Workspace::manifest_of_source(source)?;
                Workspace::load(Some(&manifest.with_context(|| no_program(source))?))
            }
            _ => Workspace::load(manifest),
        }
    }

    /// The manifest of the package that has `source` as a binary or an example. The current
    /// folder's workspace is asked too, as a target's `path` may lead out of its package.
    pub fn manifest_of_source(source: &Path) -> Result<Option<PathBuf>> {
        if !is_source(source) || !source.is_file() {
            return Ok(None);
        }
        let above = nearest_manifest(files::folder_of(source));
        let here =
            nearest_manifest(Path::new(".")).filter(|manifest| Some(manifest) != above.as_ref());
        for manifest in above.iter().chain(&here) {
            match Workspace::members(manifest) {
                Ok(workspace) => {
                    if let Ok(solver) = workspace.with_source(source) {
                        return Ok(Some(solver.package.manifest_path.clone().into()));
                    }
                }
                // A lone file can be judged inside a broken workspace.
                Err(error) if Some(manifest) == above.as_ref() => {
                    judge::program::check_interrupt()?;
                    let (source, why) = (shown(source), error.to_string());
                    warning(&format!("{source} is taken as a lone file: {}", why.trim_end()));
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }

    /// The members of the workspace around the current folder, if there is one.
    pub fn around_here() -> Result<Option<Workspace>> {
        nearest_manifest(Path::new(".")).map(|manifest| Workspace::members(&manifest)).transpose()
    }

    /// Cargo resolves nothing for this, so it is quick and writes no lock file, but it is not
    /// enough to bundle.
    fn members(manifest: &Path) -> Result<Workspace> {
        let metadata =
            MetadataCommand::new().current_dir(files::folder_of(manifest)).no_deps().exec()?;
        Ok(Workspace { metadata, named: None, current: Some(manifest.into()) })
    }

    /// Cargo is asked again if the solver may need a package that a plain build on this system
    /// does not: one for another system, or one that the flags in `features` turn on.
    pub fn metadata_for(&self, solver: &Solver, features: &[String]) -> Result<Cow<'_, Metadata>> {
        if features.is_empty() && !self.lacks_a_dependency(solver) {
            return Ok(Cow::Borrowed(&self.metadata));
        }
        let mut command = MetadataCommand::new();
        command.manifest_path(&solver.package.manifest_path).other_options(features);
        Ok(Cow::Owned(command.exec()?))
    }

    fn lacks_a_dependency(&self, solver: &Solver) -> bool {
        with_dependencies(solver.package, &self.metadata).into_iter().any(|package| {
            let edges = resolved(&package.id, &self.metadata);
            package.dependencies.iter().any(|declared| {
                let is_linked =
                    declared.kind == DependencyKind::Normal || package.id == solver.package.id;
                let is_declared = |found: &Package| {
                    found.name == declared.name && declared.req.matches(&found.version)
                };
                let is_resolved = edges.iter().any(|edge| is_declared(&self.metadata[&edge.pkg]));
                is_linked && declared.target.is_some() && !is_resolved
            })
        })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub fn testdata(&self, solver: &Solver) -> PathBuf {
        self.root().join("testdata").join(solver.name())
    }

    fn targets(&self) -> impl Iterator<Item = Solver<'_>> {
        let packages = self.metadata.workspace_packages().into_iter();
        packages.flat_map(|package| {
            package.targets.iter().map(move |binary| Solver { package, binary })
        })
    }

    fn binaries(&self) -> impl Iterator<Item = Solver<'_>> {
        self.targets().filter(|solver| solver.binary.is_bin())
    }

    /// The example called `name`, in one of `packages` if any are given.
    pub fn example(&self, name: &str, packages: &[String]) -> Result<Solver<'_>> {
        let is_offered = move |solver: &Solver| {
            solver.is_example() && (packages.is_empty() || packages.contains(&solver.package.name))
        };
        let offered = || self.targets().filter(is_offered);
        let mut found = self.preferred(offered().filter(|solver| solver.name() == name));
        let owners = listed(found.iter().map(|solver| solver.package.name.as_str()));
        ensure!(
            found.len() < 2,
            "several packages have an example {name:?}; name one of: {owners}"
        );
        found.pop().with_context(|| {
            let names = || offered().map(|solver| solver.name());
            format!("there is no example {name:?}; {}", advice(name, names(), listed(names())))
        })
    }

    /// The binary or example whose crate starts at `source`.
    pub fn with_source(&self, source: &Path) -> Result<Solver<'_>> {
        let file = dunce::canonicalize(source)
            .with_context(|| format!("cannot open {}", shown(source)))?;
        let starts_there = |solver: &Solver| {
            (solver.binary.is_bin() || solver.is_example())
                && dunce::canonicalize(&solver.binary.src_path).is_ok_and(|path| path == file)
        };
        let found = self.preferred(self.targets().filter(starts_there));
        found.into_iter().next().with_context(|| no_program(source))
    }

    /// Keeps only the solvers of the current package, if it has any of them.
    fn preferred<'a>(&self, solvers: impl Iterator<Item = Solver<'a>>) -> Vec<Solver<'a>> {
        let is_current = |solver: &Solver| solver.manifest() == self.current;
        let mut solvers = Vec::from_iter(solvers);
        if solvers.iter().any(is_current) {
            solvers.retain(is_current);
        }
        solvers
    }

    /// The binary or package called `name`.
    pub fn solver(&self, name: &str) -> Result<Solver<'_>> {
        let of_package = || self.binaries().filter(|solver| solver.package.name == name);
        let by_default = of_package()
            .find(|solver| solver.package.default_run.as_deref() == Some(&solver.binary.name));
        let only = |mut solvers: Vec<_>| solvers.pop().filter(|_| solvers.is_empty());
        if let Some(solver) = by_default.or_else(|| only(of_package().collect())) {
            return Ok(solver);
        }
        let namesakes = self.binaries().filter(|solver| solver.name() == name);
        let found = self.at_most_one(namesakes, &format!("packages have a binary {name:?}"))?;
        found.with_context(|| {
            format!("{name:?} names no single binary here; {}", self.instead_of(name))
        })
    }

    /// The preferred one of `solvers`. If that is not clear, the error says that several `clash`.
    fn at_most_one<'a>(
        &self,
        solvers: impl Iterator<Item = Solver<'a>>,
        clash: &str,
    ) -> Result<Option<Solver<'a>>> {
        let mut found = self.preferred(solvers);
        ensure!(found.len() < 2, "several {clash}; name one of: {}", sources(&found));
        Ok(found.pop())
    }

    /// What a user means by `word`: a source file, a package, a binary, or the stem of its file.
    fn typed(&self, word: &str) -> Result<Solver<'_>> {
        if is_source(Path::new(word)) {
            return self.with_source(Path::new(word));
        }
        let is_name =
            self.binaries().any(|solver| solver.name() == word || solver.package.name == word);
        let by_stem = self.binaries().filter(|solver| !is_name && solver.stem() == word);
        let found = self.at_most_one(by_stem, &format!("binaries have a file {word}.rs"))?;
        found.map_or_else(|| self.solver(word), Ok)
    }

    /// The solvers that are named, or else every solver, or else the only binary.
    pub fn solvers(&self, names: &[String]) -> Result<Vec<Solver<'_>>> {
        if !names.is_empty() {
            return names.iter().map(|name| self.typed(name)).collect();
        }
        let is_named = |solver: &Solver| solver.manifest() == self.named;
        let is_member = self.named.as_deref().and_then(Path::parent)
            != dunce::canonicalize(self.root()).ok().as_deref();
        let mut solvers: Vec<Solver> = self.binaries().filter(Solver::is_judged).collect();
        if self.binaries().any(|solver| is_named(&solver)) && (is_member || solvers.is_empty()) {
            solvers = self.binaries().filter(is_named).collect();
        } else if solvers.is_empty() {
            solvers = self.preferred(self.binaries());
        }
        let is_clear =
            solvers.len() == 1 || !solvers.is_empty() && solvers.iter().all(Solver::is_judged);
        ensure!(is_clear, "name the binary that you want; there are: {}", sources(&solvers));
        solvers.sort_by_key(|solver| solver.name());
        Ok(solvers)
    }

    /// What to offer in place of `name`: that package's binaries, the nearest names, the solvers,
    /// or else any binary.
    fn instead_of(&self, name: &str) -> String {
        let of_package =
            Vec::from_iter(self.binaries().filter(|solver| solver.package.name == name));
        if !of_package.is_empty() {
            return format!("choose from: {}", sources(&of_package));
        }
        let judged: Vec<_> = self.binaries().filter(Solver::is_judged).collect();
        let choices = match judged.is_empty() {
            true => sources(&self.preferred(self.binaries())),
            false => listed(judged.iter().map(Solver::name)),
        };
        let names =
            self.binaries().flat_map(|solver| [solver.name(), solver.stem(), &solver.package.name]);
        advice(name, names, choices)
    }
}

/// The `known` names that are nearest to `typed`, or else the `choices`.
fn advice<'a>(typed: &str, known: impl Iterator<Item = &'a str>, choices: String) -> String {
    match &nearest(typed, known.filter(|&name| name != typed))[..] {
        [] => format!("choose from: {choices}"),
        near => format!("did you mean {}?", near.join(" or ")),
    }
}

/// No package or binary has a dot in its name.
fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

fn no_program(source: &Path) -> String {
    match source.is_file() {
        true => format!("{} is no binary or example of a Cargo package", shown(source)),
        false => format!("there is no file {}", shown(source)),
    }
}

fn nearest_manifest(folder: &Path) -> Option<PathBuf> {
    let folder = dunce::canonicalize(folder).ok()?;
    folder.ancestors().map(|above| above.join("Cargo.toml")).find(|manifest| manifest.is_file())
}

fn sources(solvers: &[Solver]) -> String {
    listed(solvers.iter().map(Solver::source))
}

fn listed(names: impl Iterator<Item = impl Into<String>>) -> String {
    let names: Vec<String> = names.map(Into::into).collect();
    match names.len() {
        0 => "none".into(),
        1..=LONGEST_LIST => names.join(", "),
        count => format!("{}, and {} more", names[..LONGEST_LIST].join(", "), count - LONGEST_LIST),
    }
}

impl<'a> Solver<'a> {
    pub fn name(&self) -> &'a str {
        &self.binary.name
    }

    fn manifest(&self) -> Option<PathBuf> {
        dunce::canonicalize(&self.package.manifest_path).ok()
    }

    fn stem(&self) -> &'a str {
        self.binary.src_path.file_stem().unwrap_or_default()
    }

    /// Its file, as a word that names it to any command.
    pub fn source(&self) -> String {
        quoted(shown(self.binary.src_path.as_std_path()))
    }

    /// An example may also be a library.
    fn is_example(&self) -> bool {
        self.binary.is_example() && self.binary.crate_types.contains(&CrateType::Bin)
    }

    pub fn is_judged(&self) -> bool {
        self.package.metadata.get("judge").is_some()
    }

    pub fn judge_metadata(&self) -> Result<JudgeMetadata> {
        let read = || {
            let judge = JudgeMetadata::deserialize(&self.package.metadata["judge"])?;
            let are_positive = judge.time_limit_seconds > 0.0 && judge.memory_limit_mb > 0;
            ensure!(are_positive, "a limit is not above 0");
            Ok(judge)
        };
        read().with_context(|| {
            let keys = "time-limit-seconds and memory-limit-mb";
            format!("{} needs {keys} under [package.metadata.judge]", self.package.manifest_path)
        })
    }
}
