//! The failures that `stress` has found on a problem, which are tried first from then on. They are
//! kept in the cache, since nothing is written into a problem's folder.

use crate::files;
use crate::problem::{Case, Input, Preparer, Problem, Purpose};
use crate::program::{cache, check_interrupt, scratch_folder};
use crate::report::{note, shown};
use crate::verdict::Failure;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The oldest go once a problem has more.
const MOST: usize = 20;

pub struct Remembered {
    /// `None` on a system without a cache folder.
    folder: Option<PathBuf>,
}

impl Remembered {
    /// `identity` tells one problem from another.
    pub fn new(identity: &str) -> Remembered {
        let name = &cache::hash(identity.as_bytes())[..12];
        Remembered { folder: cache::folder().map(|cache| cache.join("failures").join(name)) }
    }

    pub fn add(&self, failure: &Failure) -> Result<()> {
        let folder = self.folder.as_ref().context("there is no cache folder")?;
        let input = folder.join(&cache::hash(&failure.input)[..8]).with_extension("in");
        if failure.outcome.has_answer {
            files::replace(&input.with_extension("out"), &failure.outcome.answer)?;
        }
        files::replace(&input, &failure.input)?;
        self.inputs()?.iter().skip(MOST).for_each(|input| remove(input));
        Ok(())
    }

    /// Says how many there were.
    pub fn forget(&self) -> Result<usize> {
        let inputs = self.inputs()?;
        if let Some(folder) = self.folder.as_ref().filter(|folder| folder.exists()) {
            std::fs::remove_dir_all(folder)
                .with_context(|| format!("cannot remove {}", shown(folder)))?;
        }
        Ok(inputs.len())
    }

    /// The newest first. One that the validator rejects is passed over, and dropped for good if
    /// that is the problem's own validator.
    pub fn cases(&self, problem: &Problem, has_own_validator: bool) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for input in self.inputs()? {
            // The answer of that time serves only where nothing can give one now.
            let answer = Some(input.with_extension("out"))
                .filter(|answer| problem.reference().is_none() && answer.is_file());
            let name =
                format!("remembered failure {}", input.file_stem().unwrap_or_default().display());
            let case = Case { answer, ..Case::new(name, Input::File(input.clone())) };
            if is_legal(problem, &case, &input)? {
                cases.push(case);
            } else if problem.validator().is_some() && has_own_validator {
                note!("forgot {}, which has become illegal", case.name);
                remove(&input);
            } else {
                note!("passing over {}, which this problem's programs do not take", case.name);
            }
        }
        Ok(cases)
    }

    fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs =
            self.folder.as_ref().map_or(Ok(Vec::new()), |folder| files::below(folder, &["in"]))?;
        inputs.sort_by_cached_key(|input| input.metadata().and_then(|file| file.modified()).ok());
        inputs.reverse();
        Ok(inputs)
    }
}

/// Without a validator, only a reference that fails shows that an input has become illegal.
fn is_legal(problem: &Problem, case: &Case, input: &Path) -> Result<bool> {
    if let Some(validator) = problem.validator() {
        return Ok(validator.objection(input)?.is_none());
    }
    let preparer = Preparer::new(problem, Purpose::Verdict);
    preparer.build_helpers()?;
    let prepared = preparer.prepare(case, &scratch_folder()?.path().join("case"));
    check_interrupt()?;
    Ok(prepared.is_ok())
}

fn remove(input: &Path) {
    for file in [input.to_owned(), input.with_extension("out")] {
        let _ = std::fs::remove_file(file);
    }
}
