//! The failures that `stress` has found on a problem, which are tried first from then on. They are
//! kept in the cache, since nothing is written into a problem's folder.
//!
//! Only the input is kept, and it is answered anew each time, because the reference of that time may
//! have been wrong. A folder may since have been given to another problem. So beside each input lie
//! the marks of its problem: hashes of the reference and of a few samples.

use crate::files;
use crate::problem::{Case, Input, Prepared, Preparer, Problem, Purpose, Reason, Trust};
use crate::program::{cache, check_interrupt, scratch_folder};
use crate::report::{note, shown};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The oldest go once a problem has more.
const MOST: usize = 20;
const MARKED_SAMPLES: usize = 3;

pub struct Remembered {
    /// `None` on a system without a cache folder.
    folder: Option<PathBuf>,
    /// The identity is proof enough of the problem, as a BOJ number is and a folder is not.
    is_certain: bool,
}

impl Remembered {
    /// `identity` tells one problem from another.
    pub fn new(identity: &str, is_certain: bool) -> Remembered {
        let name = &cache::hash(identity.as_bytes())[..12];
        Remembered {
            folder: cache::folder().map(|cache| cache.join("failures").join(name)),
            is_certain,
        }
    }

    pub fn add(&self, input: &[u8], problem: &Problem) -> Result<()> {
        let folder = self.folder.as_ref().context("there is no cache folder")?;
        let file = folder.join(&cache::hash(input)[..8]).with_extension("in");
        files::replace(&file.with_extension("marks"), marks(problem).join("\n").as_bytes())?;
        files::replace(&file, input)?;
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
            let name =
                format!("remembered failure {}", input.file_stem().unwrap_or_default().display());
            let case =
                Case { trust: Trust::Extreme, ..Case::new(name, Input::File(input.clone())) };
            if problem.validator().is_none() && !self.is_certain && !is_marked_for(&input, problem)
            {
                note!("passing over {}, which may be of another problem", case.name);
            } else if is_legal(problem, &case, &input)? {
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

/// A problem that shares any of these with another is the same.
fn marks(problem: &Problem) -> Vec<String> {
    let sample =
        |case: &Case| Some([case.bytes().ok()?, files::read(case.answer.as_ref()?).ok()?].concat());
    let samples = problem.stored().iter().filter_map(sample).take(MARKED_SAMPLES);
    let reference = problem.reference_program().and_then(|helper| files::read(&helper.path).ok());
    samples.chain(reference).map(|text| cache::hash(&text)).collect()
}

fn is_marked_for(input: &Path, problem: &Problem) -> bool {
    let kept = std::fs::read_to_string(input.with_extension("marks")).unwrap_or_default();
    marks(problem).iter().any(|mark| kept.contains(mark))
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
    Ok(!matches!(prepared, Err(_) | Ok(Prepared::Skipped(Reason::ReferenceFails))))
}

fn remove(input: &Path) {
    for file in ["in", "out", "marks"].map(|ending| input.with_extension(ending)) {
        let _ = std::fs::remove_file(file);
    }
}
