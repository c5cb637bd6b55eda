//! Makes a case into a test: an input that is legal, and an answer that can be trusted.

use super::ceiling::Ceiling;
use super::definition::Problem;
use super::roles::{
    boj, Case, Checker, Drawing, Helper, Input, Overloaded, Reason, Reference, Rule, Ruling, Skip,
    Standard, Trust,
};
use super::test::Test;
use crate::files;
use crate::parallel;
use crate::program::{check_interrupt, scratch_folder};
use crate::report::{excerpt, shown, warning};
use anyhow::{anyhow, bail, ensure, Context, Result};
use std::path::Path;
use std::sync::{Arc, Once};

/// What the tests are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A verdict, for which each test needs an answer.
    Verdict,
    /// The search for a failure. An input without an answer is still run, for a crash or a limit.
    /// An input of ours is too large if the reference takes longer than `reference_seconds`.
    Search { reference_seconds: f64 },
    /// A quick check against the stored answers, which waits for no validator or reference.
    Regression,
}

pub struct Preparer<'a> {
    pub problem: &'a Problem,
    purpose: Purpose,
    ceiling: Ceiling,
}

pub enum Prepared {
    Ready(Box<Test>),
    Skipped(Reason),
}

impl<'a> Preparer<'a> {
    pub fn new(problem: &'a Problem, purpose: Purpose) -> Preparer<'a> {
        Preparer { problem, purpose, ceiling: Ceiling::default() }
    }

    fn reference(&self) -> Option<&dyn Reference> {
        self.problem.reference().filter(|_| self.purpose != Purpose::Regression)
    }

    /// Whether an input that has no stored answer is of any use.
    fn takes_unanswered(&self) -> bool {
        self.reference().is_some()
            || self.problem.checker().is_interactive()
            || matches!(self.purpose, Purpose::Search { .. })
    }

    /// Builds side by side the programs that making and checking the tests will run.
    pub fn build_helpers(&self) -> Result<()> {
        let (problem, cases) = (self.problem, self.problem.stored());
        if !self.takes_unanswered() && cases.iter().all(|case| case.answer.is_none()) {
            return Ok(());
        }
        let has_work =
            problem.has_generator() || cases.iter().any(|case| case.trust != Trust::Packaged);
        let makes_cases =
            has_work && self.takes_unanswered() && self.purpose != Purpose::Regression;
        let own_checkers = cases.iter().filter_map(|case| case.checker.as_ref());
        let checkers = own_checkers.take(1).chain([problem.checker()]);
        let mut helpers: Vec<&Helper> = checkers.flat_map(Checker::helpers).collect();
        if makes_cases {
            helpers.extend(problem.validator().iter().flat_map(|validator| validator.helpers()));
            helpers.extend(problem.generator().helpers());
            helpers.extend(problem.reference_program().map(Arc::as_ref));
        }
        parallel::map(&helpers, |_, helper| helper.program().map(drop))?;
        if makes_cases {
            problem.generator().check_seeds();
        }
        Ok(())
    }

    /// The test of `case` once its files are `STEM.in` and `STEM.out`.
    pub(crate) fn test_at(&self, case: &Case, stem: &Path) -> Test {
        let jury = self.reference().and_then(Reference::helper).or(self.problem.jury()).cloned();
        Test {
            name: case.name.clone(),
            origin: case.input.origin(),
            input: stem.with_extension("in"),
            answer: stem.with_extension("out"),
            has_answer: case.answer.is_some() || self.reference().is_some(),
            checker: case.checker.as_ref().unwrap_or(self.problem.checker()).clone(),
            standard: Standard { full_score: case.full_score, jury },
            files: self.problem.files(),
            is_legal: true,
        }
    }

    /// Writes what it makes at `stem`. An error is the problem's fault.
    pub fn prepare(&self, case: &Case, stem: &Path) -> Result<Prepared> {
        check_interrupt()?;
        if case.answer.is_none() && !self.takes_unanswered() {
            return Ok(Prepared::Skipped(Reason::NoAnswer));
        }
        let test = self.test_at(case, stem);
        let prepared = match &case.input {
            Input::File(path) | Input::Unpacked { file: path, .. } => {
                self.prepare_stored(case, path, test)
            }
            _ => self.prepare_generated(case, test),
        };
        match prepared {
            Err(error) => match error.downcast_ref() {
                Some(&Skip(reason)) => Ok(Prepared::Skipped(reason)),
                None => Err(error.context(case.fault())),
            },
            ready => ready,
        }
    }

    /// The test of an input that was made up, unless it is illegal.
    pub fn prepare_candidate(
        &self,
        text: &[u8],
        like: &Checker,
        stem: &Path,
    ) -> Result<Option<Test>> {
        let case = Case {
            checker: Some(like.clone()),
            ..Case::new("a smaller input".into(), Input::Empty)
        };
        let test = self.test_at(&case, stem);
        files::write_scratch(&test.input, text)?;
        if self.problem.objection(&test.input)?.is_some() {
            return Ok(None);
        }
        self.settle_answer(&case, &test)?;
        Ok(Some(test))
    }

    /// A generated input, which the validator has passed unless it is legal by construction.
    pub fn generate(&self, case: &Case) -> Result<Vec<u8>> {
        if matches!(case.input, Input::Drawn(_)) && case.trust == Trust::Usual {
            return case.bytes();
        }
        let folder = scratch_folder()?;
        let file = folder.path().join("input");
        self.write_generated(case, &file).with_context(|| case.fault())?;
        files::read(&file)
    }

    fn prepare_generated(&self, case: &Case, test: Test) -> Result<Prepared> {
        self.write_generated(case, &test.input)?;
        match (&case.input, self.reference().and_then(Reference::helper)) {
            (Input::Drawn(_), Some(reference)) => {
                let seconds = match self.purpose {
                    Purpose::Search { reference_seconds } => Some(reference_seconds),
                    _ => None,
                };
                let answer = test.answer_of(reference, seconds);
                let answer = answer.or_else(|error| Err(self.excuse(case, &test, error)?))?;
                files::write_scratch(&test.answer, &files::tidy(&answer))?;
            }
            _ => self.settle_answer(case, &test)?,
        }
        Ok(Prepared::Ready(Box::new(test)))
    }

    /// The reference's `error` on an input of ours, as a [`Skip`] if that input is to blame.
    fn excuse(&self, case: &Case, test: &Test, error: anyhow::Error) -> Result<anyhow::Error> {
        check_interrupt()?;
        if error.is::<Overloaded>() {
            self.ceiling.lower(&files::read(&test.input)?);
            return Ok(Skip(Reason::TooLarge).into());
        }
        if case.trust != Trust::Guessed {
            return Ok(error);
        }
        static SAID: Once = Once::new();
        SAID.call_once(|| {
            warning(&format!("passing over the inputs of our own making on which the reference fails, as they may be illegal; the first was {}: {error:#}", test.origin))
        });
        Ok(Skip(Reason::Illegal).into())
    }

    /// Fails if the validator rejects the input, with a [`Skip`] if the case was doubtful.
    pub fn write_generated(&self, case: &Case, file: &Path) -> Result<()> {
        let validator = self.problem.validator();
        let objection = match &case.input {
            Input::Drawn(drawing) => self.write_drawn(drawing, file)?,
            input => {
                files::write_scratch(file, &files::tidy(&input.bytes()?))?;
                let validator = validator.filter(|validator| validator.checks_generators());
                validator.map_or(Ok(None), |validator| validator.objection(file))?
            }
        };
        let Some(objection) = objection else { return Ok(()) };
        let program =
            validator.and_then(|validator| Some(validator.helpers().first()?.to_string()));
        let rejection = format!(
            "{} rejects the input of `{}`\n{}",
            program.unwrap_or("the format".into()),
            case.input.origin(),
            excerpt(objection.as_bytes(), 6)
        );
        match &case.input {
            Input::Drawn(Drawing { tries, .. }) if case.trust != Trust::Usual => {
                Err(anyhow!(Skip(Reason::Illegal))
                    .context(format!("in {tries} tries, {rejection}")))
            }
            _ => bail!(rejection),
        }
    }

    /// Returns the validator's last objection, if it rejects every try.
    fn write_drawn(&self, drawing: &Drawing, file: &Path) -> Result<Option<String>> {
        ensure!(!(drawing.is_large && self.ceiling.is_set()), Skip(Reason::TooLarge));
        // What is drawn inside this process is legal by any validator inside it.
        let validator =
            self.problem.validator().filter(|validator| !validator.helpers().is_empty());
        let mut objection = None;
        for attempt in 0..drawing.tries {
            let input = (drawing.draw)(attempt)?;
            ensure!(self.ceiling.allows(&input), Skip(Reason::TooLarge));
            files::write_scratch(file, &input)?;
            objection = validator.map_or(Ok(None), |validator| validator.objection(file))?;
            if objection.is_none() {
                break;
            }
        }
        Ok(objection)
    }

    fn prepare_stored(&self, case: &Case, path: &Path, mut test: Test) -> Result<Prepared> {
        let stored = files::read(path)?;
        let mut text = files::tidy(&stored);
        let validator = self.problem.validator().filter(|_| match case.trust {
            Trust::Packaged => false,
            Trust::Usual => self.takes_unanswered(),
            Trust::Doubtful | Trust::Guessed => true,
        });
        // A validator wants a last line feed, which an editor may have left out.
        if validator.is_some() && text.last().is_some_and(|&last| last != b'\n') {
            text.push(b'\n');
        }
        match text == stored {
            true => test.input = path.into(),
            false => files::write_scratch(&test.input, &text)?,
        }
        if let Some(validator) = validator.filter(|_| self.purpose != Purpose::Regression) {
            let own = validator.for_stored(path);
            test.is_legal = own.as_deref().unwrap_or(validator).objection(&test.input)?.is_none();
        }
        if !test.is_legal && (case.trust == Trust::Doubtful || case.answer.is_none()) {
            return Ok(Prepared::Skipped(Reason::Illegal));
        }
        files::check_encoding(&text, path)?;
        self.settle_answer(case, &test)?;
        Ok(Prepared::Ready(Box::new(test)))
    }

    /// A stored answer is the truth, and a reference that disagrees on a legal input is broken.
    fn settle_answer(&self, case: &Case, test: &Test) -> Result<()> {
        let Some(stored) = &case.answer else {
            let answer = self.reference().map(|reference| match case.trust == Trust::Packaged {
                true => test.kept_answer_by(reference),
                false => test.answer_by(reference),
            });
            return files::write_scratch(
                &test.answer,
                &files::tidy(&answer.transpose()?.unwrap_or_default()),
            );
        };
        let answer = files::read_tidy(stored)?;
        files::check_encoding(&answer, stored)?;
        let is_checked =
            test.is_legal && case.trust != Trust::Packaged && !test.checker.is_interactive();
        if let Some(reference) = self.reference().filter(|_| is_checked) {
            let place = match &case.input {
                Input::Unpacked { origin, .. } => origin.clone(),
                _ => shown(stored),
            };
            self.check_reference(reference, test, &answer, &place)?;
        }
        files::write_scratch(&test.answer, &answer)
    }

    fn check_reference(
        &self,
        reference: &dyn Reference,
        test: &Test,
        answer: &[u8],
        place: &str,
    ) -> Result<()> {
        let (mut given, mut answer) = (files::tidy(&test.answer_by(reference)?), answer.to_vec());
        // testcase.ac checks its references on trimmed text.
        if self.problem.rule() == Rule::Boj {
            (given, answer) = (boj::trimmed(&given), boj::trimmed(&answer));
        }
        let answer = &answer[..];
        let (stored, given) = match test.checker.rule(&test.input, &given, answer)? {
            Ruling::Right => return Ok(()),
            Ruling::Differs(at) => (&answer[at.in_answer..], &given[at.in_output..]),
            Ruling::Wrong(_) => (answer, &given[..]),
        };
        bail!(
            "{reference} disagrees with {place}\n  stored:\n{}\n  reference:\n{}",
            excerpt(stored, 3),
            excerpt(given, 3)
        )
    }
}
