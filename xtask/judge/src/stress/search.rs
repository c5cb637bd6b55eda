//! Tries inputs on every core until one fails. They are numbered, and the failure with the lowest
//! number counts, so a seed gives the same one however the cores share the work.

use super::extremes::Extremes;
use crate::files;
use crate::hint::Hint;
use crate::parallel::{self, Turn};
use crate::problem::{Case, Input, Prepared, Preparer, Reason, Ruling};
use crate::program::scratch_folder;
use crate::report::{count, warning};
use crate::verdict::{Contestant, Failure, Verdict};
use anyhow::{bail, ensure, Result};
use indicatif::ProgressBar;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::OnceLock;
use std::time::Instant;

/// The problem's fixed cases come after this many drawn ones, which tend to be smaller.
const DRAWN_FIRST: usize = 10;
/// After this many of the generator's own, every other input is taken to the validator's bounds.
const PLAIN_ROUNDS: usize = 10;
/// Fewer inputs than this say little. The search goes on to that many, for at most that much longer.
const USEFUL_INPUTS: usize = 20;
const MORE_SECONDS: f64 = 30.0;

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
    Skipped(Reason),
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
    passed: AtomicUsize,
    /// Why the first output that is only valid is not known to be right.
    doubt: OnceLock<String>,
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
        passed: AtomicUsize::new(0),
        doubt: OnceLock::new(),
        bar,
    };
    // A user's command runs in the user's folder, where two at once might share a file.
    let mut workers = if contestant.program.runs_alone() { parallel::cores() } else { 1 };
    let (mut next, mut inputs, mut faults) = (0, 0, 0);
    loop {
        let is_last = |step: &Result<Step>| !matches!(step, Ok(Step::Passed | Step::Skipped(_)));
        let mut steps =
            parallel::until(next..usize::MAX, workers, |turn| search.step(turn), is_last);
        inputs += steps.iter().filter(|step| matches!(step, Ok(Step::Passed))).count();
        faults += steps
            .iter()
            .filter(|step| matches!(step, Ok(Step::Skipped(Reason::ReferenceFails))))
            .count();
        next += steps.len() - 1;
        let Some(Step::Failed(failure)) = steps.pop().transpose()? else {
            // Inputs that passed after the one that found the time to be over count too.
            let inputs = search.passed.load(Ordering::Relaxed);
            search.check_effort(inputs, faults)?;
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

    /// Fails if finding nothing in so many `inputs` means nothing. The reference failed on `faults` more.
    fn check_effort(&self, inputs: usize, faults: usize) -> Result<()> {
        // One of two sources may give only illegal inputs, and the other's are then still of use.
        if let Some(fault) = self.preparer.first_fault.get().filter(|_| 2 * faults > 3 * inputs) {
            bail!("only {} of {} could be judged, as the reference fails on the others; the first was {fault}", inputs, count(inputs + faults, "input"));
        }
        ensure!(
            inputs > 0,
            "no input could be tried: each was illegal, or too large for the reference"
        );
        if let Some(why) = self.doubt.get() {
            bail!(
                "nothing failed in {}, but not all are known to be right: {why}",
                count(inputs, "input")
            );
        }
        let has_tried_all = self.spent() < 1.0;
        ensure!(
            inputs >= USEFUL_INPUTS || has_tried_all,
            "only {} could be tried in the time, which is too few to tell; {}",
            count(inputs, "input"),
            Hint::SearchLonger
        );
        Ok(())
    }

    /// As a share of the time.
    fn spent(&self) -> f64 {
        self.start.elapsed().as_secs_f64() / self.plan.seconds
    }

    fn step(&self, turn: Turn) -> Result<Step> {
        let spent = self.spent();
        self.bar.set_position((1000.0 * spent) as u64);
        self.bar.set_message(count(turn.number, "input"));
        let has_enough = self.passed.load(Ordering::Relaxed) >= USEFUL_INPUTS;
        let seconds = self.plan.seconds + if has_enough { 0.0 } else { MORE_SECONDS };
        if self.start.elapsed().as_secs_f64() >= seconds && turn.number > self.plan.remembered.len()
        {
            return Ok(Step::Over);
        }
        self.attempt(turn)
    }

    fn attempt(&self, Turn { number, worker }: Turn) -> Result<Step> {
        let Some(case) = self.case(number) else { return Ok(Step::Over) };
        let test = match self.preparer.prepare(&case, &self.folder.join(worker.to_string()))? {
            Prepared::Ready(test) if test.is_legal => test,
            Prepared::Ready(_) => return Ok(Step::Skipped(Reason::Illegal)),
            Prepared::Skipped(reason) => return Ok(Step::Skipped(reason)),
        };
        let outcome = self.contestant.attempt(&test)?.audited(&test);
        if outcome.verdict.is_failure() {
            return Ok(Step::Failed(Box::new(Failure::new(*test, outcome)?)));
        }
        if let Ruling::Unsure(why) = &outcome.ruling {
            self.doubt.get_or_init(|| why.clone());
        }
        if outcome.is_unchecked() && self.preparer.problem.can_answer() {
            return Ok(Step::Skipped(Reason::TooLarge));
        }
        self.passed.fetch_add(1, Ordering::Relaxed);
        Ok(Step::Passed)
    }

    /// A failure counts only if the run beside it was not the cause.
    fn recurs_alone(&self, case: &Case, failure: &Failure) -> Result<bool> {
        let mut test = self.preparer.test_at(case, &self.folder.join("alone"));
        test.has_answer = failure.outcome.has_answer;
        files::write_scratch(&test.input, &failure.input)?;
        files::write_scratch(&test.answer, &failure.outcome.answer)?;
        Ok(self.contestant.attempt(&test)?.verdict.is_failure())
    }
}
