//! A folder that is one program.

use super::build::BuildOptions;
use super::request::Request;
use super::runnable::Program;
use super::runner;
use super::sources::{self, Sources};
use crate::files;
use crate::report::{excerpt, Rejection};
use anyhow::{ensure, Result};
use std::path::Path;

impl Program {
    /// A program as Kattis packages give one: as plain sources, or, if it is a helper, with `build`
    /// and `run` scripts. A compile error is a [`Rejection`].
    pub fn from_folder(folder: &Path, options: &BuildOptions) -> Result<Program> {
        if options.is_helper && ["build", "run"].iter().any(|name| folder.join(name).is_file()) {
            return build_by_scripts(folder);
        }
        let sources = Sources::find(folder, options.language.as_deref())?;
        let built = Program::from_sources(&sources, options);
        if built.as_ref().is_err_and(|error| error.is::<Rejection>()) {
            sources.check_one_main()?;
        }
        Ok(Program { own_files: options.is_helper.then_some(sources.folder), ..built? })
    }
}

/// The scripts write beside themselves, so they get a copy of the folder.
fn build_by_scripts(folder: &Path) -> Result<Program> {
    let program = Program::in_new_folder()?;
    let copy = program.folder().to_owned();
    for file in sources::list(folder)? {
        copy_runnable(&file, folder, &copy)?;
    }
    if copy.join("build").is_file() {
        // The shell also runs a script that has no `#!` line.
        let words = ["sh", "-c", r#"cd "$0" && exec ./build"#].map(Into::into);
        let command = words.into_iter().chain([copy.clone().into()]).collect();
        let run = runner::run(&Request::for_compiler(command))?;
        let ending = run.usage.stopped.map_or(run.usage.ending.clone(), |limit| limit.to_string());
        let said = excerpt(run.complaint().as_bytes(), 12);
        ensure!(run.failure().is_none(), "its build script failed ({ending})\n{said}");
    }
    let script = copy.join("run");
    ensure!(script.is_file(), "it has no run script, and its build script made none");
    files::make_executable(&script)?;
    Ok(Program { own_files: Some(copy), ..program.with_command(vec![script.into()]) })
}

/// An archive may have cost a script its executable bit, or given it CRLF line ends.
fn copy_runnable(file: &Path, folder: &Path, copy: &Path) -> Result<()> {
    let (name, bytes) = (file.strip_prefix(folder)?, files::read(file)?);
    let is_named = name == Path::new("build") || name == Path::new("run");
    let is_marked = files::decoded(&bytes).starts_with(b"#!");
    let is_script = (is_named || is_marked) && !bytes.contains(&0);
    let path = copy.join(name);
    files::create(&path, &if is_script { files::tidy(&bytes) } else { bytes })?;
    if is_named || is_script || which::which(std::path::absolute(file)?).is_ok() {
        files::make_executable(&path)?;
    }
    Ok(())
}
