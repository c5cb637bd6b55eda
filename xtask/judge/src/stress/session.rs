//! One program under stress, from the search to the counterexample on disk.

use super::keep::Keeper;
use super::search::{search, Plan, Searched};
use crate::problem::sources::format::{self, Drafted};
use crate::problem::{Preparer, Problem, Purpose};
use crate::report::progress;
use crate::role::Role;
use crate::shrink::{Shrunk, Trials};
use crate::verdict::{Contestant, Failure};
use anyhow::{anyhow, ensure, Result};
use std::path::PathBuf;

/// An input of ours is too large if the reference takes longer than this and than the user's limit.
const REFERENCE_SECONDS: f64 = 2.0;

/// A problem that has a generator.
pub struct Equipped {
    pub problem: Problem,
    /// The format that was drafted from the samples, if there was no generator.
    pub draft: Option<String>,
    /// Only that draft says which inputs are legal.
    pub is_guessed: bool,
}

pub struct Session<'a> {
    preparer: Preparer<'a>,
    pub contestant: Contestant,
    keeper: Keeper,
    /// How many inputs the search has tried, the failing one included.
    pub inputs: usize,
    /// The format allows no input that has not passed.
    pub has_tried_all: bool,
}

/// It is on disk before shrinking starts, so that nothing that happens then can lose it.
pub struct FirstFailure {
    pub failure: Failure,
    pub saved: Option<PathBuf>,
    /// Where to get its input again, if anything gives the same bytes.
    pub origin: Option<String>,
    /// The seed that leads back to it. A remembered failure has none, nor has a random input.
    pub seed: Option<u64>,
}

pub struct Counterexample {
    pub shrunk: Shrunk,
    pub saved: Option<PathBuf>,
}

/// Drafts a format for a problem that has samples and answers, but no generator.
pub fn equip(problem: Problem) -> Result<Equipped> {
    let unchanged = |problem| Ok(Equipped { problem, draft: None, is_guessed: false });
    if problem.has_sure_generator() {
        return unchanged(problem);
    }
    let drafted = draft(&problem);
    if drafted.is_err() && problem.has_working_stand_in() {
        return unchanged(problem);
    }
    let Drafted { text, parts } = drafted?;
    let is_guessed = problem.validator().is_none();
    Ok(Equipped { problem: problem.or(parts), draft: Some(text), is_guessed })
}

fn draft(problem: &Problem) -> Result<Drafted> {
    let lack = problem.lacks(Role::Generator);
    ensure!(problem.format_mistake().is_none(), lack);
    ensure!(
        problem.can_answer() && !problem.stored().is_empty(),
        "{lack}\nwith a reference and a folder of samples as the PROBLEM, a format is drafted for you"
    );
    format::drafted(problem).map_err(|why| anyhow!("{lack}\nnone could be drafted: {why:#}"))
}

impl<'a> Session<'a> {
    /// Builds the problem's programs. `time_limit` is the user's own, in seconds.
    pub fn new(
        problem: &'a Problem,
        mut contestant: Contestant,
        keeper: Keeper,
        time_limit: Option<f64>,
    ) -> Result<Session<'a>> {
        contestant.limits = contestant.limits.with_rough_peak();
        let reference_seconds = time_limit.unwrap_or(0.0).max(REFERENCE_SECONDS);
        let preparer = Preparer::new(problem, Purpose::Search { reference_seconds });
        preparer.build_helpers()?;
        Ok(Session { preparer, contestant, keeper, inputs: 0, has_tried_all: false })
    }

    pub fn search(&mut self, plan: Plan) -> Result<Option<FirstFailure>> {
        let Searched { inputs, has_tried_all, failure, origin } =
            search(&self.preparer, &self.contestant, plan, &progress(1000))?;
        (self.inputs, self.has_tried_all) = (inputs, has_tried_all);
        let Some(failure) = failure else { return Ok(None) };
        let is_remembered = plan.remembered.iter().any(|case| Some(case.input.origin()) == origin);
        let seed = (origin.is_some() && !is_remembered).then_some(plan.seed);
        Ok(Some(FirstFailure { saved: self.keeper.keep(&failure)?, failure, origin, seed }))
    }

    /// Lets `shrink` try smaller inputs for at most `seconds`, and saves the smallest that fails.
    pub fn shrink(
        &mut self,
        failure: Failure,
        seconds: f64,
        shrink: impl FnOnce(&mut Trials),
    ) -> Result<Counterexample> {
        let bar = progress(1);
        let mut trials =
            Trials::new(self.preparer.problem, &self.contestant, failure, seconds, &bar)?;
        shrink(&mut trials);
        let shrunk = trials.finish();
        Ok(Counterexample { saved: self.keeper.keep(&shrunk.failure)?, shrunk })
    }
}
