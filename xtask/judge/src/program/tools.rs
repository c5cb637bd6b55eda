//! Scratch folders and outside tools, both minding Ctrl-C.

use super::interrupt;
use crate::files::name_of;
use crate::parallel::locked;
use anyhow::{anyhow, ensure, Context, Result};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::Mutex;
use tempfile::TempDir;

/// A temporary folder. From here on, Ctrl-C lets the command unwind and remove it.
pub fn scratch_folder() -> Result<TempDir> {
    interrupt::catch()?;
    TempDir::with_prefix("xtask-").context("cannot create a temporary folder")
}

pub fn missing(tool: &OsStr) -> anyhow::Error {
    anyhow!("cannot find `{}`; install it, or put it on the PATH", tool.display())
}

/// Runs a compiler or the like to its end.
pub fn tool_output(command: &mut Command) -> Result<Output> {
    let name = command.get_program().to_owned();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing(&name),
        _ => anyhow!("cannot run `{}`: {error}", name.display()),
    });
    interrupt::check()?;
    output
}

/// What the tool prints, if it succeeds.
pub fn tool_text(command: &mut Command) -> Result<String> {
    let (output, name) = (tool_output(command)?, name_of(Path::new(command.get_program())));
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed: {}", complaint.trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// What the tool prints for `--version`. It is asked only once in a run.
pub fn version(tool: &OsStr) -> Result<String> {
    static KNOWN: Mutex<BTreeMap<OsString, String>> = Mutex::new(BTreeMap::new());
    let mut known = locked(&KNOWN);
    if !known.contains_key(tool) {
        let printed = tool_output(Command::new(tool).arg("--version"))?.stdout;
        known.insert(tool.into(), String::from_utf8_lossy(&printed).into_owned());
    }
    Ok(known[tool].clone())
}
