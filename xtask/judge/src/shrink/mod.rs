//! A smaller input that still fails. The cuts only propose: the validator decides what is legal,
//! the reference what is right, and the verdict must stay the same, unless a limit gives way to a
//! wrong answer or a crash.

mod restarts;
mod shrinker;
#[cfg(test)]
mod tests;
mod text;
mod trials;

pub use shrinker::{dropped, filtered, Attempt, Oracle, Shrinker};
pub use trials::{Shrunk, Stop, Trials};

use crate::problem::Problem;

/// `seed` picks the other inputs to try first, and those to draft a layout from.
pub fn shrink(problem: &Problem, seed: u64, trials: &mut Trials) {
    let draw = |round| problem.small_input(seed, round);
    restarts::try_other_seeds(trials, &draw, problem.validator().is_some());
    if problem.validator().is_none() {
        return;
    }
    let written = problem.format_for(trials.best());
    let is_format_the_validator = written.is_some() && problem.is_format_the_validator();
    let is_legal = |input: &[u8]| problem.is_legal(input).unwrap_or(false);
    let drafts = match is_format_the_validator {
        true => Vec::new(),
        false => text::drafts(problem.samples(seed), trials.best(), is_legal),
    };
    let formats = Vec::from_iter(written.into_iter().chain(&drafts));
    if let Some(format) = formats.first().filter(|_| trials.best.outcome.verdict.is_over_a_limit())
    {
        restarts::try_small_parts(trials, format);
    }
    text::shrink(trials, &formats, is_format_the_validator);
}
