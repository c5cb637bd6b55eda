//! From what the user hands in to a program under its limits.

use crate::destination::Destination;
use crate::problems::Found;
use crate::workspace::Workspace;
use anyhow::{ensure, Context, Result};
use judge::problem::{Packages, Problem};
use judge::program::{BuildOptions, Program};
use judge::report::{shown, warning};
use judge::verdict::{Contestant, Terms};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub enum Submission {
    /// The bundle of the workspace's solver for the problem.
    OwnSolver,
    /// A source file, a folder of sources, or a Cargo package. A package's program is bundled.
    Path(PathBuf),
    Command(Vec<OsString>),
}

impl Submission {
    /// Its manifest, if `path` is a Cargo package or the manifest of one.
    pub fn manifest(path: &Path) -> Option<PathBuf> {
        let manifest =
            if path.ends_with("Cargo.toml") { path.into() } else { path.join("Cargo.toml") };
        manifest.is_file().then_some(manifest)
    }

    pub fn is_plain_folder(&self) -> bool {
        matches!(self, Submission::Path(path) if path.is_dir() && Submission::manifest(path).is_none())
    }

    pub fn name(&self, problem: &Problem) -> String {
        match self {
            Submission::OwnSolver => problem.name().into(),
            Submission::Path(path) => shown(path),
            Submission::Command(words) => {
                words.iter().map(judge::report::quoted).collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// A compile error is a rejection.
    pub fn build(
        &self,
        found: &Found,
        terms: &Terms,
        destination: &Destination,
    ) -> Result<Contestant> {
        let program = self.program(found, &terms.build, destination)?;
        if terms.build.sanitize && !program.is_sanitized() {
            warning(&format!(
                "--sanitize is for C, C++ and Rust, and does nothing for {}",
                self.name(&found.problem)
            ));
        }
        Ok(Contestant::new(program, &found.problem, terms))
    }

    pub fn program(
        &self,
        found: &Found,
        options: &BuildOptions,
        destination: &Destination,
    ) -> Result<Program> {
        let options = &BuildOptions { is_on_boj: found.problem.is_on_boj(), ..options.clone() };
        match self {
            Submission::Command(words) => Program::from_command(words.clone()),
            Submission::Path(path) => {
                let path = found.problem.as_submitted(path)?;
                match Submission::manifest(&path) {
                    Some(manifest) => package(&manifest, options, destination),
                    None if path.is_dir() => Program::from_folder(&path, options),
                    None => destination.build(&path, options),
                }
            }
            Submission::OwnSolver => {
                let own = found.identity.solver.as_ref().with_context(|| {
                    format!(
                        "name a PROGRAM, as no workspace here has a solver for {}",
                        found.problem.name()
                    )
                })?;
                let workspace = Workspace::load(None)?;
                destination.program(&workspace, &workspace.solver(&own.name)?, options)
            }
        }
    }
}

fn package(manifest: &Path, options: &BuildOptions, destination: &Destination) -> Result<Program> {
    let workspace = Workspace::load(Some(manifest))?;
    let solvers = workspace.solvers(&[])?;
    ensure!(solvers.len() == 1, "{} has several solvers; name the folder of one", shown(manifest));
    destination.program(&workspace, &solvers[0], options)
}
