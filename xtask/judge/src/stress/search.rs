//! Tries inputs on every core until one fails. They are numbered, and the failure with the lowest
//! number counts, so a seed gives the same one however the cores share the work.

use super::extremes::Extremes;
use crate::files;
use crate::parallel::{self, Turn};
use crate::problem::{Case, Input, Prepared, Preparer};
use crate::program::scratch_folder;
use crate::report::{count, warning};
use crate::verdict::{Contestant, Failure, Verdict};
use anyhow::Result;
use indicatif::ProgressBar;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

/// The problem's fixed cases come after this many drawn ones, which tend to be smaller.
const DRAWN_FIRST: usize = 10;
/// After this many of the generator's own, every other input is taken to the validator's bounds.
const PLAIN_ROUNDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// Tried before all else.
    pub remembered: &'a [Case],
    pub seed: u64,
    pub seconds: f64,
}

pub struct Searched {
    /// How many inputs were tried, the failing one included.
    pub inputs: usize,
    pub failure: Option<Failure>,
    /// Where to get the failing input again, if anything gives the same bytes.
    pub origin: Option<String>,
}

enum Step {
    Passed,
    Skipped,
    Failed(Box<Failure>),
    /// Out of time or of inputs.
    Over,
}

struct Search<'a> {
    preparer: &'a Preparer<'a>,
    contestant: &'a Contestant,
    plan: Plan<'a>,
    fixed: Vec<&'a Case>,
    extremes: OnceLock<Option<Extremes>>,
    folder: &'a Path,
    start: Instant,
    bar: &'a ProgressBar,
}

/// `bar` runs from 0 to 1000.
pub fn search(
    preparer: &Preparer,
    contestant: &Contestant,
    plan: Plan,
    bar: &ProgressBar,
) -> Result<Searched> {
    let problem = preparer.problem;
    let (fixed, folder) =
        (problem.stored().iter().chain(problem.generator().fixed()).collect(), scratch_folder()?);
    let search = Search {
        preparer,
        contestant,
        plan,
        fixed,
        extremes: OnceLock::new(),
        folder: folder.path(),
        start: Instant::now(),
        bar,
    };
    // A user's command runs in the user's folder, where two at once might share a file.
    let mut workers = if contestant.program.runs_alone() { parallel::cores() } else { 1 };
    let (mut next, mut inputs) = (0, 0);
    loop {
        let is_last = |step: &Result<Step>| !matches!(step, Ok(Step::Passed | Step::Skipped));
        let mut steps =
            parallel::until(next..usize::MAX, workers, |turn| search.step(turn), is_last);
        inputs += steps.iter().filter(|step| matches!(step, Ok(Step::Passed))).count();
        next += steps.len() - 1;
        let Some(Step::Failed(failure)) = steps.pop().transpose()? else {
            return Ok(Searched { inputs, failure: None, origin: None });
        };
        let case = search.case(next).expect("it has just been tried");
        if workers == 1 || search.recurs_alone(&case, &failure)? {
            let origin = gives_again(&case, &failure).then(|| case.input.origin());
            return Ok(Searched { inputs: inputs + 1, failure: Some(*failure), origin });
        }
        if failure.outcome.verdict != Verdict::TimeLimit {
            warning(&format!(
                "{} on `{}` did not recur when run alone: the program is random, or its runs share a file",
                failure.outcome.verdict, case.input.origin()
            ));
        }
        workers = 1;
    }
}

fn gives_again(case: &Case, failure: &Failure) -> bool {
    let is_same = || case.bytes().is_ok_and(|bytes| files::tidy(&bytes) == failure.input);
    !matches!(case.input, Input::Generated { .. }) || case.input.is_repeatable() && is_same()
}

impl Search<'_> {
    fn case(&self, number: usize) -> Option<Case> {
        let Some(number) = number.checked_sub(self.plan.remembered.len()) else {
            return Some(self.plan.remembered[number].clone());
        };
        let draw = |round| self.preparer.problem.generator().draw(self.plan.seed, round);
        let first = if draw(0).is_some() { DRAWN_FIRST } else { 0 };
        match number.checked_sub(first).map(|place| self.fixed.get(place)) {
            None => draw(number),
            Some(Some(&case)) => Some(case.clone()),
            Some(None) => self.later_case(number - self.fixed.len()),
        }
    }

    fn later_case(&self, round: usize) -> Option<Case> {
        let (problem, seed, is_over) =
            (self.preparer.problem, self.plan.seed, || self.spent() >= 1.0);
        let Some(past) = round.checked_sub(PLAIN_ROUNDS) else {
            return problem.generator().draw(seed, round);
        };
        let Some(extremes) = self.extremes.get_or_init(|| Extremes::new(problem, seed, &is_over))
        else {
            return problem.generator().draw(seed, round);
        };
        match past % 2 {
            0 => Some(extremes.case(problem, seed, past / 2, &is_over)),
            _ => problem.generator().draw(seed, PLAIN_ROUNDS + past / 2),
        }
    }

    /// As a share of the time.
    fn spent(&self) -> f64 {
        self.start.elapsed().as_secs_f64() / self.plan.seconds
    }

    fn step(&self, turn: Turn) -> Result<Step> {
        let spent = self.spent();
        self.bar.set_position((1000.0 * spent) as u64);
        self.bar.set_message(count(turn.number, "input"));
        if spent >= 1.0 && turn.number > self.plan.remembered.len() {
            return Ok(Step::Over);
        }
        self.attempt(turn)
    }

    fn attempt(&self, Turn { number, worker }: Turn) -> Result<Step> {
        let Some(case) = self.case(number) else { return Ok(Step::Over) };
        let Prepared::Ready(test) =
            self.preparer.prepare(&case, &self.folder.join(worker.to_string()))?
        else {
            return Ok(Step::Skipped);
        };
        if !test.is_legal {
            return Ok(Step::Skipped);
        }
        let outcome = self.contestant.attempt(&test)?;
        Ok(match outcome.verdict {
            Verdict::Accepted => Step::Passed,
            _ => Step::Failed(Box::new(Failure::new(*test, outcome)?)),
        })
    }

    /// A failure counts only if the run beside it was not the cause.
    fn recurs_alone(&self, case: &Case, failure: &Failure) -> Result<bool> {
        let test = self.preparer.test_at(case, &self.folder.join("alone"));
        files::write_scratch(&test.input, &failure.input)?;
        files::write_scratch(&test.answer, &failure.outcome.answer)?;
        Ok(self.contestant.attempt(&test)?.verdict != Verdict::Accepted)
    }
}
