//! The cases and limits that cph keeps for a source file, in `.cph/.NAME_HASH.prob` beside it. Its
//! `src/parser.ts` names the file, and its `src/types.ts` has the fields.

use crate::files;
use crate::hint::Hint;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::metadata::StatedLimits;
use crate::problem::parts::{Home, Parts};
use crate::problem::roles::Case;
use crate::program::cache::Entry;
use crate::report::{shown, warning};
use crate::role::Role;
use anyhow::{ensure, Context, Result};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    tests: Vec<SavedCase>,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    src_path: Option<PathBuf>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct SavedCase {
    input: String,
    output: String,
}

pub fn is_problem(path: &Path) -> bool {
    files::has_extension(path, "prob") && path.is_file()
}

/// The hash is of the source's whole path, so a folder that has moved keeps files that cph no longer
/// reads. They count only if none is for the present path.
pub fn problems_of(source: &Path) -> Vec<PathBuf> {
    let is_own = |file: &PathBuf| {
        let name = files::name_of(file);
        let owner = name.strip_prefix('.').and_then(|rest| Some(rest.rsplit_once('_')?.0));
        is_problem(file) && owner == Some(&files::name_of(source))
    };
    let entries = source.with_file_name(".cph").read_dir().into_iter().flatten().flatten();
    let mut own: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_own).collect();
    own.sort();
    let is_current = |file: &&PathBuf| {
        let path = read(file).ok().and_then(|saved| saved.src_path);
        path.is_some_and(|path| files::is_same(&path, source).unwrap_or(false))
    };
    own.iter().find(is_current).map_or(own.clone(), |current| vec![current.clone()])
}

fn read(file: &Path) -> Result<Saved> {
    serde_json::from_slice(&files::read_tidy(file)?)
        .with_context(|| format!("cannot read {}", shown(file)))
}

pub fn open(file: &Path) -> Result<Parts> {
    let (saved, scratch) = (read(file)?, Arc::new(Entry::temporary()?));
    ensure!(
        !saved.interactive,
        "{} is of an interactive problem; put inputs and an interactor in a folder, and name that",
        shown(file)
    );
    if saved.custom_checker_path.is_some_and(|path| !path.is_empty()) {
        warning(&format!("cph's checker is not run; {}", Hint::GiveProgram(Role::Checker)));
    }
    let is_blank = |text: &str| text.trim().is_empty();
    // cph adds a case with both texts empty, for the user to fill in.
    let filled = saved
        .tests
        .iter()
        .zip(1..)
        .filter(|(case, _)| !is_blank(&case.input) || !is_blank(&case.output));
    let cases = filled.map(|(SavedCase { input, output }, number)| {
        let answer = (!is_blank(output)).then_some(&output[..]);
        Case::unpacked(format!("case {number}"), file, input, answer, &scratch, number)
    });
    let limits = StatedLimits {
        seconds: saved.time_limit.filter(|&limit| limit > 0.0).map(|limit| limit / 1000.0),
        megabytes: saved.memory_limit.filter(|&limit| limit >= 1.0).map(|limit| limit as u32),
        ..StatedLimits::default()
    };
    Ok(Parts {
        name: Some(shown(file)),
        home: Some(Home::package(file)),
        limits: Some(limits.or(DEFAULT_LIMITS)?),
        stored: Some(cases.collect::<Result<Vec<Case>>>()?.into()),
        ..Parts::default()
    })
}
