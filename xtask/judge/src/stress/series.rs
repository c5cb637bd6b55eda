//! The order in which a search meets its cases. A number always stands for the same case.

use super::extremes::Extremes;
use crate::problem::{Case, Drawing, Input, Problem, Trust, STRICTEST_ROUNDS};
use std::sync::{Arc, OnceLock};

/// The problem's fixed cases come after this many drawn ones, which tend to be smaller.
const DRAWN_FIRST: usize = 10;
/// After this many of the generator's own, every other input is a listed one, or else one that is
/// taken to the validator's bounds.
const PLAIN_ROUNDS: usize = 10;

pub struct Series<'a> {
    problem: &'a Problem,
    remembered: &'a [Case],
    seed: u64,
    plain_rounds: usize,
    fixed: Vec<&'a Case>,
    /// Every legal input, if a format says which those are and allows only a few.
    listed: OnceLock<Option<Vec<Vec<u8>>>>,
    extremes: OnceLock<Option<Extremes>>,
}

impl<'a> Series<'a> {
    pub fn new(
        problem: &'a Problem,
        remembered: &'a [Case],
        seed: u64,
        is_guessed: bool,
    ) -> Series<'a> {
        let plain_rounds = if is_guessed { STRICTEST_ROUNDS } else { PLAIN_ROUNDS };
        let fixed = problem.stored().iter().chain(problem.generator().fixed()).collect();
        let (listed, extremes) = (OnceLock::new(), OnceLock::new());
        Series { problem, remembered, seed, plain_rounds, fixed, listed, extremes }
    }

    pub fn listed(&self) -> Option<&[Vec<u8>]> {
        // A built-in problem has a validator of its own inside this process.
        let is_built_in =
            self.problem.reference().is_some() && self.problem.reference_program().is_none();
        let format = self
            .problem
            .format()
            .filter(|_| self.problem.is_format_the_validator() && !is_built_in);
        self.listed.get_or_init(|| format?.all_inputs()).as_deref()
    }

    /// `None` once there are no more.
    pub fn case(&self, number: usize, is_over: &dyn Fn() -> bool) -> Option<Case> {
        let Some(number) = number.checked_sub(self.remembered.len()) else {
            return Some(self.remembered[number].clone());
        };
        let first = if self.drawn(0).is_some() { DRAWN_FIRST } else { 0 };
        match number.checked_sub(first).map(|place| self.fixed.get(place)) {
            None => self.drawn(number),
            Some(Some(&case)) => Some(case.clone()),
            Some(None) => self.later_case(number - self.fixed.len(), is_over),
        }
    }

    fn drawn(&self, round: usize) -> Option<Case> {
        self.problem.generator().draw(self.seed, round)
    }

    fn later_case(&self, round: usize, is_over: &dyn Fn() -> bool) -> Option<Case> {
        let Some(past) = round.checked_sub(self.plain_rounds) else { return self.drawn(round) };
        let extremes =
            self.extremes.get_or_init(|| Extremes::new(self.problem, self.seed, is_over));
        match (self.listed(), extremes) {
            (None, None) => self.drawn(round),
            _ if past % 2 == 1 => self.drawn(self.plain_rounds + past / 2),
            (Some(listed), _) => Some(self.listed_case(listed.get(past / 2)?.clone())),
            (_, Some(extremes)) => Some(extremes.case(self.problem, self.seed, past / 2, is_over)),
        }
    }

    /// It is trusted as far as the format's drawn inputs are.
    fn listed_case(&self, input: Vec<u8>) -> Case {
        let origin = "the list of all the format's inputs".to_owned();
        let draw = Arc::new(move |_| Ok(input.clone().into()));
        let drawing = Drawing { origin: origin.clone(), draw, tries: 1, is_large: false };
        let trust = self.drawn(0).map_or(Trust::Usual, |drawn| drawn.trust);
        Case { trust, ..Case::new(origin, Input::Drawn(drawing)) }
    }
}
