//! Makes a case into a test: writes its input, checks that it is legal, and has it answered.

use super::audit::Auditor;
use super::ceiling::Ceiling;
use super::definition::Problem;
use super::roles::{
    Case, Checker, Drawing, Drawn, Helper, Input, Reach, Reason, Reference, Skip, Standard, Trust,
};
use super::test::Test;
use crate::files;
use crate::parallel;
use crate::program::{check_interrupt, scratch_folder};
use crate::report::excerpt;
use anyhow::{anyhow, bail, ensure, Context, Result};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// What the tests are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A verdict, for which each test needs an answer.
    Verdict,
    /// A verdict on a problem that has some stored answers and no reference. Its other inputs are
    /// still run, for a crash or a limit.
    PartialVerdict,
    /// The search for a failure. An input without an answer is still run, for a crash or a limit.
    /// An input of ours is too large if the reference takes longer than `reference_seconds`.
    Search { reference_seconds: f64 },
    /// A quick check against the stored answers, which waits for no validator or reference.
    Regression,
}

pub struct Preparer<'a> {
    pub problem: &'a Problem,
    pub(super) purpose: Purpose,
    pub(super) ceiling: Ceiling,
    auditor: Option<Arc<Auditor>>,
    /// The first failure of the reference on an input that may be illegal.
    pub first_fault: OnceLock<String>,
}

pub enum Prepared {
    Ready(Box<Test>),
    Skipped(Reason),
}

impl<'a> Preparer<'a> {
    pub fn new(problem: &'a Problem, purpose: Purpose) -> Preparer<'a> {
        let (auditor, ceiling) = (Auditor::of(problem).map(Arc::new), Ceiling::default());
        Preparer { problem, purpose, ceiling, auditor, first_fault: OnceLock::new() }
    }

    pub(super) fn reference(&self) -> Option<&dyn Reference> {
        self.problem.reference().filter(|_| self.purpose != Purpose::Regression)
    }

    /// Whether an input that has no stored answer is of any use.
    fn takes_unanswered(&self) -> bool {
        self.reference().is_some()
            || self.problem.checker().is_interactive()
            || matches!(self.purpose, Purpose::Search { .. } | Purpose::PartialVerdict)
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
        let mut optional = Vec::new();
        if makes_cases {
            optional.extend(
                problem.generator().stand_in().filter(|_| self.purpose != Purpose::PartialVerdict),
            );
            if !optional.is_empty() {
                optional.extend(problem.second_opinions().iter().map(Arc::as_ref));
            }
            helpers.extend(problem.validator().iter().flat_map(|validator| validator.helpers()));
            helpers.extend(problem.generator().helpers());
            helpers.extend(problem.reference_program().map(Arc::as_ref));
        }
        parallel::map(&[&helpers[..], &optional].concat(), |_, helper| {
            Ok(helper.program().is_ok())
        })?;
        helpers.iter().try_for_each(|helper| helper.program().map(drop))?;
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
            reaches: Vec::new(),
            auditor: self.auditor.clone().filter(|_| case.is_from_bounds()),
        }
    }

    /// Writes what it makes at `stem`. An error is the problem's fault.
    pub fn prepare(&self, case: &Case, stem: &Path) -> Result<Prepared> {
        match self.prepare_input(case, stem)? {
            Prepared::Ready(test) => self.prepare_answer(case, *test),
            skipped => Ok(skipped),
        }
    }

    /// The first half of [`Preparer::prepare`], after which the test has no answer yet.
    pub fn prepare_input(&self, case: &Case, stem: &Path) -> Result<Prepared> {
        check_interrupt()?;
        // Only a reference shows whether an input of our own making keeps the statement's promises.
        let is_doubtful = self.purpose == Purpose::PartialVerdict && case.is_from_bounds();
        if case.answer.is_none() && !self.takes_unanswered() || is_doubtful {
            return Ok(Prepared::Skipped(Reason::NoAnswer));
        }
        let test = self.test_at(case, stem);
        let written = match case.input.file() {
            Some(path) => self.write_stored(case, path, test),
            None => self.write_generated(case, &test.input).map(|reaches| Test { reaches, ..test }),
        };
        unless_skipped(case, written)
    }

    pub fn prepare_answer(&self, case: &Case, mut test: Test) -> Result<Prepared> {
        unless_skipped(case, self.answer(case, &mut test).map(|()| test))
    }

    /// The test of an input that was made up, unless it is illegal.
    pub fn prepare_candidate(
        &self,
        text: &[u8],
        like: &Checker,
        has_answer: bool,
        stem: &Path,
    ) -> Result<Option<Test>> {
        let case = Case {
            checker: Some(like.clone()),
            ..Case::new("a smaller input".into(), Input::Empty)
        };
        let test = Test { has_answer, ..self.test_at(&case, stem) };
        files::write_scratch(&test.input, text)?;
        if self.problem.objection(&test.input)?.is_some() {
            return Ok(None);
        }
        match has_answer || like.is_interactive() {
            true => self.settle_answer(&case, &test)?,
            false => files::write_scratch(&test.answer, b"")?,
        }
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

    /// Fails if the validator rejects the input, with a [`Skip`] if the case was doubtful.
    pub fn write_generated(&self, case: &Case, file: &Path) -> Result<Vec<Reach>> {
        let validator = self.problem.validator();
        let checked = match &case.input {
            Input::Drawn(drawing) => self.write_drawn(drawing, case.trust, file)?,
            input => {
                files::write_scratch(file, &files::tidy(&input.bytes()?))?;
                let validator = validator.filter(|validator| validator.checks_generators());
                let objection =
                    validator.map_or(Ok(None), |validator| validator.objection(file))?;
                objection.map_or(Ok(Vec::new()), Err)
            }
        };
        let objection = match checked {
            Ok(reaches) => return Ok(reaches),
            Err(objection) => objection,
        };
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

    /// The inner error is the validator's last objection, if it rejects every try.
    fn write_drawn(
        &self,
        drawing: &Drawing,
        trust: Trust,
        file: &Path,
    ) -> Result<Result<Vec<Reach>, String>> {
        // An extreme input may be of use even without the reference's answer.
        let minds_ceiling = trust != Trust::Extreme && self.ceiling.is_set();
        ensure!(!(minds_ceiling && drawing.is_large), Skip(Reason::TooLarge));
        // What is drawn inside this process is legal by any validator inside it.
        let validator =
            self.problem.validator().filter(|validator| !validator.helpers().is_empty());
        let mut last = String::new();
        for attempt in 0..drawing.tries {
            let Drawn { input, reaches } = (drawing.draw)(attempt)?;
            ensure!(!minds_ceiling || self.ceiling.allows(&input), Skip(Reason::TooLarge));
            files::write_scratch(file, &input)?;
            match validator.map_or(Ok(None), |validator| validator.objection(file))? {
                None => return Ok(Ok(reaches)),
                Some(objection) => last = objection,
            }
        }
        Ok(Err(last))
    }

    fn write_stored(&self, case: &Case, path: &Path, mut test: Test) -> Result<Test> {
        let stored = files::read(path)?;
        let mut text = files::tidy(&stored);
        let validator = self.problem.validator().filter(|_| match case.trust {
            Trust::Packaged => false,
            Trust::Usual => self.takes_unanswered(),
            _ => true,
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
            bail!(Skip(Reason::Illegal));
        }
        files::check_encoding(&text, path).map(|()| test)
    }
}

/// Any error but a [`Skip`] is the problem's fault.
fn unless_skipped(case: &Case, test: Result<Test>) -> Result<Prepared> {
    match test {
        Ok(test) => Ok(Prepared::Ready(Box::new(test))),
        Err(error) => match error.downcast_ref() {
            Some(&Skip(reason)) => Ok(Prepared::Skipped(reason)),
            None => Err(error.context(case.fault())),
        },
    }
}
