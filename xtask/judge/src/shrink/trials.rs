//! Runs the candidates, and holds on to the best failure whatever happens.

use super::shrinker::{Attempt, Oracle};
use crate::problem::{Preparer, Problem, Purpose};
use crate::program::{cache, is_interrupted, scratch_folder, Limits};
use crate::report::count;
use crate::verdict::{self, Contestant, Failure, Verdict};
use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;
use std::collections::HashMap;
use std::time::Instant;
use tempfile::TempDir;

/// A smaller TLE must be this far over the limit, or it would come and go from run to run.
const CLEARLY_OVER: f64 = 1.25;

/// Why shrinking ended.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    NothingHelps,
    OutOfTime,
    Interrupted,
}

pub struct Shrunk {
    pub failure: Failure,
    pub stop: Stop,
    /// The first time that one of the problem's programs failed on a candidate.
    pub fault: Option<anyhow::Error>,
}

pub struct Trials<'a> {
    problem: &'a Problem,
    contestant: &'a Contestant,
    bar: &'a ProgressBar,
    pub best: Failure,
    /// The result of each candidate so far, by its hash.
    tried: HashMap<String, Attempt>,
    fault: Option<anyhow::Error>,
    folder: TempDir,
    start: Instant,
    seconds: f64,
}

impl<'a> Trials<'a> {
    /// The trials are over after `seconds`, or on Ctrl-C.
    pub fn new(
        problem: &'a Problem,
        contestant: &'a Contestant,
        best: Failure,
        seconds: f64,
        bar: &'a ProgressBar,
    ) -> Result<Trials<'a>> {
        let (tried, folder, start) = (HashMap::new(), scratch_folder()?, Instant::now());
        Ok(Trials { problem, contestant, bar, best, tried, fault: None, folder, start, seconds })
    }

    pub fn finish(self) -> Shrunk {
        let stop = match self.is_over() {
            true if is_interrupted() => Stop::Interrupted,
            true => Stop::OutOfTime,
            false => Stop::NothingHelps,
        };
        Shrunk { failure: self.best, stop, fault: self.fault }
    }

    /// A helper's fault costs one candidate, and not the failure that is already known.
    pub fn survive<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            // An interrupt makes a helper fail too, and that is no fault of its own.
            Err(_) if is_interrupted() => {}
            Err(error) => self.fault = self.fault.take().or(Some(error)),
        }
        None
    }

    fn run(&mut self, input: &[u8]) -> Result<Attempt> {
        let stem = self.folder.path().join("candidate");
        let test = Preparer::new(self.problem, Purpose::Verdict).prepare_candidate(
            input,
            &self.best.checker,
            self.best.outcome.has_answer,
            &stem,
        )?;
        let Some(test) = test else { return Ok(Attempt::Illegal) };
        let (wanted, limits) = (self.best.outcome.verdict, self.contestant.limits);
        let margin = if wanted == Verdict::TimeLimit { CLEARLY_OVER } else { 1.0 };
        let limits = Limits { seconds: margin * limits.seconds, ..limits };
        let outcome = verdict::attempt(&self.contestant.program, &test, limits)?;
        // A wrong answer or a crash says more than a limit does, and is quicker to shrink.
        let is_better = wanted.is_over_a_limit()
            && matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        if outcome.verdict != wanted && !is_better {
            return Ok(Attempt::Passes);
        }
        self.best = Failure::new(test, outcome)?;
        self.bar.set_message(format!("shrinking: {}", count(self.best.input.len(), "byte")));
        Ok(Attempt::Fails)
    }
}

impl Oracle for Trials<'_> {
    fn best(&self) -> &[u8] {
        &self.best.input
    }

    fn attempt(&mut self, input: &[u8]) -> Attempt {
        if self.is_over() {
            return Attempt::Illegal;
        }
        let hash = cache::hash(input);
        if let Some(&known) = self.tried.get(&hash) {
            return known;
        }
        let attempt = self.run(input);
        let attempt = self.survive(attempt).unwrap_or(Attempt::Illegal);
        // A failure that comes up a second time is no gain, so it is remembered as passing.
        self.tried.insert(hash, if attempt == Attempt::Fails { Attempt::Passes } else { attempt });
        attempt
    }

    fn is_over(&self) -> bool {
        is_interrupted() || self.start.elapsed().as_secs_f64() > self.seconds
    }
}
