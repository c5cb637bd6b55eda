//! Test cases on disk: `NAME.in`, with its answer in `NAME.out` or `NAME.ans`.

use crate::files;
use crate::report::shown;
use anyhow::{bail, ensure, Result};
use std::path::{Path, PathBuf};

pub const ANSWERS: [&str; 2] = ["out", "ans"];

pub struct Case {
    /// Its path below the folder, without `.in`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Answered {
    pub name: String,
    pub input: PathBuf,
    pub answer: Vec<u8>,
}

pub fn all(folder: &Path) -> Result<Vec<Case>> {
    let case = |input: PathBuf| {
        let answer = ANSWERS.iter().map(|it| input.with_extension(it)).find(|path| path.is_file());
        let name =
            input.strip_prefix(folder)?.with_extension("").to_string_lossy().replace('\\', "/");
        Ok(Case { name, answer: answer.as_deref().map(files::read).transpose()?, input })
    };
    files::below(folder, &["in"])?.into_iter().map(case).collect()
}

/// Passes over the inputs that have no answer.
pub fn answered(cases: Vec<Case>) -> Vec<Answered> {
    let answered = |Case { name, input, answer }| Some(Answered { name, input, answer: answer? });
    cases.into_iter().filter_map(answered).collect()
}

/// Like [`all`], but finding none is an error.
pub fn at_least_one(folder: &Path) -> Result<Vec<Case>> {
    let cases = all(folder)?;
    ensure!(!cases.is_empty(), "found no .in files in {}", shown(folder));
    Ok(cases)
}

/// The cases of a folder given by `--data`, where every input needs an answer.
pub fn outside(folder: &Path) -> Result<Vec<Case>> {
    let cases = at_least_one(folder)?;
    if let Some(case) = cases.iter().find(|case| case.answer.is_none()) {
        bail!("{} has no .out or .ans beside it", shown(&case.input));
    }
    Ok(cases)
}
