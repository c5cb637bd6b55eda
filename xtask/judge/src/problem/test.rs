//! A case that is ready to run, and how the reference answers it on the problem's own terms: with
//! named files, or against an interactor.

use super::audit::Auditor;
use super::roles::{Case, Checker, Finding, Helper, Interaction, Reach, Reference, Standard};
use crate::files;
use crate::program::cache::{self, Cache};
use crate::program::{Limits, NamedFiles, RunWithFiles};
use crate::report::excerpt;
use anyhow::{bail, Result};
use std::path::PathBuf;
use std::sync::Arc;

const ANSWERS: Cache = Cache { name: "answers", most: 500 };

pub struct Test {
    pub name: String,
    /// Where to get the input again.
    pub origin: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    /// Otherwise that file is empty.
    pub has_answer: bool,
    pub checker: Checker,
    pub standard: Standard,
    pub files: NamedFiles,
    /// An input that the validator rejects is still judged if it has a stored answer.
    pub is_legal: bool,
    pub reaches: Vec<Reach>,
    /// It is there if the input may be harder than any that the reference was tested on.
    pub(super) auditor: Option<Arc<Auditor>>,
}

impl Test {
    /// Whether a wrong answer would pass it, for want of a right one.
    pub fn is_unchecked(&self) -> bool {
        !self.has_answer && !self.checker.is_interactive()
    }

    /// Whether the reference overflowed or left an array while it made the answer.
    pub fn has_unsound_answer(&self) -> bool {
        self.auditor.as_ref().is_some_and(|auditor| auditor.objects_to(self))
    }

    /// A stored input that needed no tidying was not copied, and is used where it is.
    pub(super) fn with_tidy_input(self, case: &Case) -> Test {
        let stored = case.input.file().filter(|_| !self.input.exists());
        Test { input: stored.cloned().unwrap_or(self.input), ..self }
    }

    /// Like [`Test::answer_by`], but only once for a package that comes without its answers.
    pub(super) fn kept_answer_by(&self, reference: &dyn Reference) -> Result<Vec<u8>> {
        let Some(helper) = reference.helper().filter(|_| !self.checker.is_interactive()) else {
            return self.answer_by(reference);
        };
        let key = format!(
            "{} {} {}",
            self.files,
            helper.fingerprint()?,
            cache::hash(&files::read(&self.input)?)
        );
        Ok(ANSWERS.value(&key, || self.answer_of(helper, None).map(Some))?.unwrap_or_default())
    }

    pub(super) fn answer_by(&self, reference: &dyn Reference) -> Result<Vec<u8>> {
        reference
            .helper()
            .map_or_else(|| reference.answer(&self.input), |helper| self.answer_of(helper, None))
    }

    /// `limits` replace the reference's usual ones.
    pub(super) fn answer_of(&self, reference: &Helper, limits: Option<Limits>) -> Result<Vec<u8>> {
        let (program, limits) = (reference.program()?, limits.unwrap_or(reference.limits()?));
        let Checker::Interactive { interactor, .. } = &self.checker else {
            // A reference may use the standard streams, whatever the program has to.
            let RunWithFiles { run, written } =
                program.run_with_files(&self.input, &self.files, true, limits)?;
            reference.demand_success(&run)?;
            return Ok(written.unwrap_or(run.stdout));
        };
        let Interaction { conversation, finding, output } =
            interactor.interact(program, limits, &self.input, None)?;
        match finding.transpose()? {
            Some(Finding { is_valid: false, words, .. }) => {
                bail!("{} rejects {reference}\n{}", interactor.helper, excerpt(words.as_bytes(), 6))
            }
            Some(_) => Ok(output),
            None if conversation.is_stalled => {
                bail!("{reference} and the interactor wait for each other; one does not flush")
            }
            None => reference.demand_success(&conversation.program).map(|()| output),
        }
    }
}
