//! Gives a test its answer, and decides who is to blame when the reference cannot give one.

use super::prepare::{Preparer, Purpose};
use super::roles::{
    boj, Case, Helper, Input, Overloaded, Reason, Reference, Rule, Ruling, Skip, Trust,
};
use super::test::Test;
use crate::files;
use crate::hint::Owner;
use crate::program::{check_interrupt, Limits};
use crate::report::{excerpt, shown, warning};
use anyhow::{bail, ensure, Result};
use std::sync::Arc;

impl Preparer<'_> {
    /// An input of ours may be to blame if the reference fails on it. The error is then a [`Skip`].
    pub(super) fn answer(&self, case: &Case, test: &mut Test) -> Result<()> {
        match (&case.input, self.reference().and_then(Reference::helper)) {
            (_, Some(reference)) if case.trust == Trust::Extreme => {
                self.answer_extreme(case, test, reference)
            }
            (Input::Drawn(_), Some(reference)) => {
                let limits = match self.purpose {
                    Purpose::Search { reference_seconds } => {
                        Limits { seconds: reference_seconds, ..reference.limits()? }
                    }
                    _ => reference.limits()?,
                };
                let Some(answer) = self.answer_within(case, test, reference, limits)? else {
                    self.ceiling.lower(&files::read(&test.input)?);
                    bail!(Skip(Reason::TooLarge));
                };
                self.ceiling.note_answered(&files::read(&test.input)?);
                files::write_scratch(&test.answer, &answer)
            }
            _ => self.settle_answer(case, test),
        }
    }

    fn answer_extreme(&self, case: &Case, test: &mut Test, reference: &Helper) -> Result<()> {
        let (input, limits) = (files::read(&test.input)?, self.limits_on_extreme(reference)?);
        if self.ceiling.allows(&input) {
            if let Some(answer) = self.answer_within(case, test, reference, limits)? {
                ensure!(!self.is_disputed(test, &answer), Skip(Reason::Disputed));
                return files::write_scratch(&test.answer, &answer);
            }
            // A suite must not depend on which of its inputs was made first.
            if self.purpose != Purpose::Verdict {
                self.ceiling.lower(&input);
            }
        }
        ensure!(
            is_brute_force(reference) && !test.checker.is_interactive(),
            Skip(Reason::TooLarge)
        );
        // The input can still show a crash or a limit.
        test.has_answer = false;
        files::write_scratch(&test.answer, b"")
    }

    /// A solution that a judge has accepted keeps BOJ's limits on any input that is like the real
    /// tests. A brute force is not waited for that long.
    fn limits_on_extreme(&self, reference: &Helper) -> Result<Limits> {
        let stated = self.problem.limits();
        let seconds = match self.purpose {
            _ if !is_brute_force(reference) => {
                return Ok(reference.program()?.allowed_on(stated, true))
            }
            Purpose::Search { reference_seconds } => reference_seconds,
            _ => stated.seconds.max(1.0),
        };
        Ok(Limits { seconds, ..reference.limits()? })
    }

    /// `None` if the input is too much for the reference.
    fn answer_within(
        &self,
        case: &Case,
        test: &Test,
        reference: &Helper,
        limits: Limits,
    ) -> Result<Option<Vec<u8>>> {
        let answer = test.answer_of(reference, Some(limits));
        check_interrupt()?;
        match answer {
            Ok(answer) => Ok(Some(files::tidy(&answer))),
            Err(error) if error.is::<Overloaded>() => Ok(None),
            Err(error) => Err(self.excuse(case, test, error)),
        }
    }

    /// Whether another reference gives an output that is wrong by this `answer`.
    fn is_disputed(&self, test: &Test, answer: &[u8]) -> bool {
        let disagrees = |other: &Arc<Helper>| {
            let output = test.answer_of(other, Some(self.limits_on_extreme(other)?))?;
            let ruling = test.checker.rule(&test.input, &files::tidy(&output), answer)?;
            anyhow::Ok(!matches!(ruling, Ruling::Right))
        };
        self.problem.second_opinions().iter().any(|other| disagrees(other).unwrap_or(false))
    }

    /// The reference's crash, as a [`Skip`] if it may mean that the input is illegal.
    fn excuse(&self, case: &Case, test: &Test, error: anyhow::Error) -> anyhow::Error {
        if !matches!(case.trust, Trust::Guessed | Trust::Extreme) {
            return error;
        }
        self.first_fault.get_or_init(|| {
            let fault = format!("{}: {error:#}", test.origin);
            warning(&format!("passing over the inputs of our own making on which the reference fails, as they may be illegal; the first was {fault}"));
            fault
        });
        Skip(Reason::ReferenceFails).into()
    }

    /// A stored answer is the truth, and a reference that disagrees on a legal input is broken.
    pub(super) fn settle_answer(&self, case: &Case, test: &Test) -> Result<()> {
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
            Ruling::Right | Ruling::Unsure(_) => return Ok(()),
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

/// A reference that the user names is mostly a slow one of their own.
fn is_brute_force(reference: &Helper) -> bool {
    matches!(reference.owner(), Owner::User)
}
