//! Runs rustc on one file, as a judge would.

use crate::bundle::load::Outside;
use crate::bundle::product::Bundle;
use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Edition, Message};
use judge::program::{BuildOptions, Compilation, Program};
use judge::report::Rejection;
use std::path::Path;

/// These build about five times faster than `-O`, and like it leave out every check.
pub const UNOPTIMISED: [&str; 4] =
    ["-Copt-level=0", "-Cdebug-assertions=off", "-Coverflow-checks=off", "-Cstrip=debuginfo"];

pub struct Compiler {
    /// The options include the flags that give rustc the crates which the judge provides.
    options: BuildOptions,
}

pub struct Diagnosed {
    pub said: Vec<Diagnostic>,
    /// `None` if one of the diagnostics is an error.
    pub program: Option<Program>,
}

impl Compiler {
    pub fn new(bundle: &Bundle, options: &BuildOptions) -> Result<Compiler> {
        let mut options = options.clone();
        options.flags.push("--error-format=json".into());
        if !bundle.outside.is_empty() {
            options.flags.extend(build_outside(options.compiler.as_deref(), bundle)?);
        }
        Ok(Compiler { options })
    }

    /// Compiles quickly and in exactly this edition, only to learn what rustc says of the code.
    pub fn ask(&self, code: &str, edition: Edition, flags: &[&str]) -> Result<Diagnosed> {
        let mut options = self.options.clone();
        options.flags.retain(|flag| !flag.starts_with("--edition"));
        options.flags.extend(UNOPTIMISED.iter().chain(flags).map(|&flag| flag.into()));
        Compiler { options: BuildOptions { language: None, ..options } }.build(code, edition)
    }

    pub fn lint(&self, code: &str, edition: Edition, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let flags: Vec<String> = lints.iter().map(|lint| format!("--force-warn={lint}")).collect();
        Ok(self.ask(code, edition, &Vec::from_iter(flags.iter().map(String::as_str)))?.said)
    }

    /// Compiles as `edition`, unless the user has chosen another.
    pub fn build(&self, code: &str, edition: Edition) -> Result<Diagnosed> {
        let mut options = self.options.clone();
        let has_edition = options.flags.iter().any(|flag| flag.starts_with("--edition"));
        if options.language.is_none() && !has_edition {
            options.flags.push(format!("--edition={edition}"));
        }
        let Compilation { log, program } = Compilation::of_rust(code, &options)?;
        let said = Vec::from_iter(log.lines().filter_map(|line| serde_json::from_str(line).ok()));
        let is_explained = program.is_some() || first_error(&said).is_some();
        ensure!(is_explained, Rejection(format!("rustc failed: {log}")));
        Ok(Diagnosed { said, program })
    }
}

pub fn first_error(said: &[Diagnostic]) -> Option<&Diagnostic> {
    said.iter().find(|diagnostic| diagnostic.level == DiagnosticLevel::Error)
}

/// The place in the bundle that a diagnostic is about, looking out of other crates' macros.
pub fn offset(diagnostic: &Diagnostic) -> Option<usize> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    let mut spans = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    spans.find(|span| span.file_name.ends_with("Main.rs")).map(|span| span.byte_start as usize)
}

/// Has Cargo build the solver's package, and offers rustc only those of its crates that were kept.
fn build_outside(rustc: Option<&Path>, bundle: &Bundle) -> Result<Vec<String>> {
    // Plain rustc cannot link crates that were built to abort on a panic, or for LTO.
    let arguments =
        ["build", "--config=profile.dev.panic='unwind'", "--config=profile.dev.lto=false"];
    let (mut artifacts, mut flags) = (Vec::new(), Vec::new());
    for message in bundle.selection.compile(&arguments, rustc)? {
        match message {
            Message::CompilerArtifact(artifact) => artifacts.push(artifact),
            Message::BuildScriptExecuted(script) => {
                flags.extend(script.linked_paths.iter().map(|folder| format!("-L{folder}")))
            }
            _ => {}
        }
    }
    artifacts.retain(|built| !built.target.is_custom_build() && built.executable.is_none());
    let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    flags.extend(files.filter_map(|file| Some(format!("-Ldependency={}", file.parent()?))));
    for outside in &bundle.outside {
        let flag = extern_flag(outside, &artifacts);
        flags.push(flag.with_context(|| format!("Cargo did not build {}", outside.name))?);
    }
    flags.sort();
    flags.dedup();
    Ok(flags)
}

fn extern_flag(outside: &Outside, artifacts: &[Artifact]) -> Option<String> {
    // Build tools may have had another copy built, with other features.
    let copies = artifacts.iter().filter(|artifact| artifact.package_id == outside.id);
    let files = &copies.max_by_key(|artifact| artifact.features == outside.features)?.filenames;
    let file = files.iter().find(|file| file.extension() == Some("rlib")).or(files.first())?;
    Some(format!("--extern={}={file}", outside.name))
}
