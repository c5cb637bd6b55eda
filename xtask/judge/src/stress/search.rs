//! Tries inputs on every core until one fails. They are numbered, and the failure with the lowest
//! number counts, so a seed gives the same one however the cores share the work. An input that
//! comes again is not run again.

use super::series::Series;
use crate::files;
use crate::hint::Hint;
use crate::parallel::{self, locked, Turn};
use crate::problem::{Case, Input, Prepared, Preparer, Reason, Ruling};
use crate::program::{cache, scratch_folder};
use crate::report::{count, warning};
use crate::verdict::{Contestant, Failure, Outcome, Verdict};
use anyhow::{bail, ensure, Result};
use indicatif::ProgressBar;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

/// Fewer inputs than this say little. The search goes on to that many, for at most that much longer.
const USEFUL_INPUTS: usize = 20;
const MORE_SECONDS: f64 = 30.0;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// Tried before all else.
    pub remembered: &'a [Case],
    pub seed: u64,
    pub seconds: f64,
    /// Only a drafted format says which inputs are legal.
    pub is_guessed: bool,
}

pub struct Searched {
    /// How many inputs were tried, the failing one included.
    pub inputs: usize,
    /// The format allows no input that has not passed.
    pub has_tried_all: bool,
    pub failure: Option<Failure>,
    /// Where to get the failing input again, if anything gives the same bytes.
    pub origin: Option<String>,
}

enum Step {
    /// With the hash of the input.
    Passed(String),
    Skipped,
    Failed(Box<Failure>),
    /// Out of time or of inputs.
    Over,
}

/// What became of an input. Whoever meets it again waits here for the first run to end.
type Fate = Mutex<Option<Result<(), Reason>>>;

struct Search<'a> {
    preparer: &'a Preparer<'a>,
    contestant: &'a Contestant,
    plan: Plan<'a>,
    series: Series<'a>,
    /// By the hashes of the inputs. One that has failed has no fate, and is run again.
    fates: Mutex<HashMap<String, Arc<Fate>>>,
    folder: &'a Path,
    start: Instant,
    /// An input counts here each time that it comes.
    passes: AtomicUsize,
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
    let folder = scratch_folder()?;
    let search = Search {
        preparer,
        contestant,
        plan,
        series: Series::new(preparer.problem, plan.remembered, plan.seed, plan.is_guessed),
        fates: Mutex::default(),
        folder: folder.path(),
        start: Instant::now(),
        passes: AtomicUsize::new(0),
        doubt: OnceLock::new(),
        bar,
    };
    // A user's command runs in the user's folder, where two at once might share a file.
    let mut workers = if contestant.program.runs_alone() { parallel::cores() } else { 1 };
    let (mut next, mut passed) = (0, HashSet::new());
    loop {
        let is_last = |step: &Result<Step>| !matches!(step, Ok(Step::Passed(_) | Step::Skipped));
        let mut steps =
            parallel::until(next..usize::MAX, workers, |turn| search.step(turn), is_last);
        next += steps.len() - 1;
        let Some(Step::Failed(failure)) = steps.pop().transpose()? else { return search.finish() };
        for step in steps {
            passed.extend(if let Ok(Step::Passed(hash)) = step { Some(hash) } else { None });
        }
        let case = search.case(next).expect("it has just been tried");
        if workers == 1 || search.recurs_alone(&case, &failure)? {
            let origin = gives_again(&case, &failure).then(|| case.input.origin());
            return Ok(Searched {
                inputs: passed.len() + 1,
                has_tried_all: false,
                failure: Some(*failure),
                origin,
            });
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
        self.series.case(number, &|| self.spent() >= 1.0)
    }

    /// Sums up a search that has found nothing.
    fn finish(&self) -> Result<Searched> {
        let fates = locked(&self.fates);
        let with = |fate| fates.values().filter(|own| *locked(own) == Some(fate)).count();
        let (inputs, faults) = (with(Ok(())), with(Err(Reason::ReferenceFails)));
        let has_passed = |input: &Vec<u8>| {
            fates.get(&cache::hash(input)).is_some_and(|fate| *locked(fate) == Some(Ok(())))
        };
        let has_tried_all = self.series.listed().is_some_and(|all| all.iter().all(has_passed));
        self.check_effort(inputs, faults)?;
        Ok(Searched { inputs, has_tried_all, failure: None, origin: None })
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
        let is_out_of_inputs = self.spent() < 1.0;
        let has_enough = self.passes.load(Ordering::Relaxed) >= USEFUL_INPUTS;
        ensure!(
            inputs > 1 || is_out_of_inputs || !has_enough,
            "only 1 input came, again and again, which is too few to tell"
        );
        ensure!(
            inputs >= USEFUL_INPUTS || !(is_out_of_inputs && self.plan.is_guessed),
            "the guess at the format allows only {}, which is too few to tell; {}",
            count(inputs, "input"),
            Hint::GiveFormat
        );
        ensure!(
            has_enough || is_out_of_inputs,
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
        self.bar.set_message(count(locked(&self.fates).len(), "input"));
        let has_enough = self.passes.load(Ordering::Relaxed) >= USEFUL_INPUTS;
        let seconds = self.plan.seconds + if has_enough { 0.0 } else { MORE_SECONDS };
        if self.start.elapsed().as_secs_f64() >= seconds && turn.number > self.plan.remembered.len()
        {
            return Ok(Step::Over);
        }
        self.attempt(turn)
    }

    fn attempt(&self, Turn { number, worker }: Turn) -> Result<Step> {
        let Some(case) = self.case(number) else { return Ok(Step::Over) };
        let test =
            match self.preparer.prepare_input(&case, &self.folder.join(worker.to_string()))? {
                Prepared::Ready(test) if test.is_legal => test,
                _ => return Ok(Step::Skipped),
            };
        let hash = cache::hash(&files::read(&test.input)?);
        let shared = locked(&self.fates).entry(hash.clone()).or_default().clone();
        let mut fate = locked(&shared);
        // A stored answer is checked even if the same input has been drawn before.
        if fate.is_none() || case.answer.is_some() {
            *fate = Some(match self.preparer.prepare_answer(&case, *test)? {
                Prepared::Skipped(reason) => Err(reason),
                Prepared::Ready(test) => {
                    let outcome = self.contestant.attempt(&test)?.audited(&test);
                    if outcome.verdict.is_failure() {
                        return Ok(Step::Failed(Box::new(Failure::new(*test, outcome)?)));
                    }
                    self.fate_of(&outcome)
                }
            });
        }
        if *fate != Some(Ok(())) {
            return Ok(Step::Skipped);
        }
        self.passes.fetch_add(1, Ordering::Relaxed);
        Ok(Step::Passed(hash))
    }

    /// The program has not failed, but that means little if nothing checked its output.
    fn fate_of(&self, outcome: &Outcome) -> Result<(), Reason> {
        if let Ruling::Unsure(why) = &outcome.ruling {
            self.doubt.get_or_init(|| why.clone());
        }
        let is_wasted = outcome.is_unchecked() && self.preparer.problem.can_answer();
        (!is_wasted).then_some(()).ok_or(Reason::TooLarge)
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
