//! Test cases on disk: `NAME.in`, with its answer in `NAME.out` or `NAME.ans`.

use crate::files;
use crate::report::shown;
use anyhow::{bail, ensure, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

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

/// The files below `folder` that end in one of `extensions`, in order. A missing folder has none.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    // The `._NAME.in` files that macOS leaves in archives are no cases.
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(is_shown).take_while(|_| folder.exists()) {
        let path = entry?.into_path();
        if path.is_file()
            && extensions.iter().any(|wanted| path.extension().is_some_and(|it| it == *wanted))
        {
            paths.push(path);
        }
    }
    Ok(paths)
}

pub fn all(folder: &Path) -> Result<Vec<Case>> {
    let case = |input: PathBuf| {
        let answer = ANSWERS.iter().map(|it| input.with_extension(it)).find(|path| path.is_file());
        let name =
            input.strip_prefix(folder)?.with_extension("").to_string_lossy().replace('\\', "/");
        Ok(Case { name, answer: answer.as_deref().map(files::read).transpose()?, input })
    };
    files_in(folder, &["in"])?.into_iter().map(case).collect()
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
