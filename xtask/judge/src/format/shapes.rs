//! The kinds of input that are drawn from a format.

use super::build::{deadline, Builder, DeadEnd, MOST_COST, VALUE_COST};
use super::model::{
    Count, Format, Kind, Node, Repeat, RunKind, RunRule, SlotId, SlotRole, UNSATISFIABLE,
};
use super::style::{Order, Spread, Style};
use crate::random::Random;
use anyhow::{anyhow, bail, ensure, Result};
use std::time::Instant;

/// `MOST_COST` as a user is told it.
pub const LIMIT_IN_WORDS: &str =
    "1,000,000 values, 10,000,000 characters of words or 1,000 rounds of an `until`";
/// A dead end is rare unless the rules are tighter than can be seen ahead.
const MOST_ATTEMPTS: u64 = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Random,
    Bounds,
    Ordered,
    Smallest,
    Medium,
    Large,
    Largest,
}

pub struct Drawn {
    pub input: Vec<u8>,
    /// The bounds allow more than [`LIMIT_IN_WORDS`], and it was kept to that.
    pub is_cut_short: bool,
}

impl Shape {
    pub const ALL: [Shape; 7] = [
        Shape::Random,
        Shape::Bounds,
        Shape::Ordered,
        Shape::Smallest,
        Shape::Medium,
        Shape::Large,
        Shape::Largest,
    ];

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn about(self) -> &'static str {
        self.words()[1]
    }

    fn words(self) -> [&'static str; 2] {
        match self {
            Shape::Random => ["random", "sizes up to 10, and mostly few different values"],
            Shape::Bounds => ["bounds", "sizes up to 6, with values at and near their bounds"],
            Shape::Ordered => ["ordered", "sizes up to 12, with lists sorted or reversed"],
            Shape::Smallest => ["smallest", "every size at its least"],
            Shape::Medium => ["medium", "sizes up to 100"],
            Shape::Large => ["large", "sizes up to 1,000"],
            Shape::Largest => ["largest", "every size at its most, or from seed 3 on near it"],
        }
    }

    fn style(self, format: &Format, seed: u64, random: &mut Random) -> Style {
        use Spread::*;
        let has_cases = format.slots.iter().any(|slot| slot.role == SlotRole::Cases);
        let (size, cases, spreads): (i128, i128, &[Spread]) = match self {
            Shape::Random if seed.is_multiple_of(3) => {
                (random.pick(&[3, 5, 10]), 3, &[Uniform, Uniform, AnyMagnitude])
            }
            Shape::Random => (
                random.pick(&[3, 4, 5, 6, 10]),
                3,
                &[NearZero(2), NearZero(3), NearZero(5), NearZero(10), NearZero(30)],
            ),
            Shape::Bounds => (
                random.pick(&[2, 4, 6]),
                3,
                &[Edges, Edges, Lowest, Highest, Highest, NearHighest, Uniform, AnyMagnitude],
            ),
            Shape::Ordered => (12, 3, &[NearZero(3), NearZero(20), NearZero(100), Uniform]),
            Shape::Smallest => (1, 1, &[NearZero(3), Lowest, Edges, AnyMagnitude]),
            Shape::Medium => (
                random.pick(&[20, 40, 100]),
                4,
                &[NearZero(3), NearZero(100), Uniform, Uniform, AnyMagnitude, Edges],
            ),
            Shape::Large => (1000, 2, &[NearZero(10), Uniform, Uniform, AnyMagnitude, Highest]),
            Shape::Largest if seed <= 1 => (2 * MOST_COST, MOST_COST, &[Uniform]),
            Shape::Largest => (
                2 * MOST_COST,
                if has_cases && seed.is_multiple_of(2) { 1 } else { MOST_COST },
                &[Uniform, Uniform, Highest, NearHighest, Lowest, NearZero(2)],
            ),
        };
        let order = match self {
            Shape::Ordered => random.pick(&[Order::Ascending, Order::Descending]),
            Shape::Large | Shape::Largest if seed > 1 => {
                random.pick(&[Order::AsDrawn, Order::AsDrawn, Order::Ascending, Order::Descending])
            }
            _ => Order::AsDrawn,
        };
        let is_full = self == Shape::Largest;
        let spreads = format.slots.iter().map(|slot| match slot.kind {
            // The first seeds reach every bound. Later ones also have sizes that are large and unequal.
            Kind::Number { .. } if is_full && !slot.is_repeated && seed > 2 => {
                random.pick(&[Highest, NearHighest])
            }
            Kind::Number { .. } if is_full && !slot.is_repeated => Highest,

            Kind::OneOf(_) => Uniform,
            _ => random.pick(spreads),
        });
        let shares_evenly = is_full && seed % 2 == 1;
        Style { size, cases, is_full, shares_evenly, order, spreads: spreads.collect() }
    }

    /// Only `largest` may be as slow to draw and to run as a grid of 1,000 by 1,000.
    fn most_cost(self) -> i128 {
        if self == Shape::Largest {
            MOST_COST
        } else {
            MOST_COST / 100
        }
    }
}

impl Format {
    /// The same seed always gives the same input. It fails if the rules seem to allow none.
    pub fn draw(&self, shape: Shape, seed: u64) -> Result<Drawn> {
        let (mut cost_limit, mut work, mut failure) = (shape.most_cost(), 0, None);
        let deadline = deadline();
        for attempt in 0..MOST_ATTEMPTS {
            crate::program::check_interrupt()?;
            ensure!(Instant::now() <= deadline, "the format's rules take too long to satisfy");
            let mut random = Random::new(seed ^ (shape as u64) << 56 ^ attempt << 44);
            let mut style = shape.style(self, seed.saturating_add(2 * attempt.min(1)), &mut random);
            // Where the extreme sizes have no input, others may.
            style.is_full &= attempt < 3;
            style.size += i128::from(attempt / 10);
            let is_limited = self.keep_within(&mut style, cost_limit);
            let is_smallest = is_limited && style.size == 1 && style.cases == 1;
            let mut builder = Builder::new(self, style, random, deadline);
            match builder.input(None).map(|data| self.print(&data).into_bytes()) {
                Ok(input) => {
                    let Some(objection) = self.objection(&input) else {
                        let is_cut_short = is_limited && builder.cost > MOST_COST / 4
                            || shape == Shape::Largest && builder.has_open_run;
                        return Ok(Drawn { input, is_cut_short });
                    };
                    failure = Some(anyhow!("{UNSATISFIABLE}; the last try had, at {objection}"));
                }
                Err(DeadEnd::Rule(origin)) => failure = Some(origin.mistake(UNSATISFIABLE)),
                Err(DeadEnd::TooLarge) if is_smallest && attempt > 0 => break,
                Err(DeadEnd::TooLarge) => cost_limit /= 2,
            }
            work += builder.cost.min(MOST_COST) + builder.wasted;
            if work > 6 * MOST_COST {
                break;
            }
        }
        match failure {
            Some(failure) => Err(failure.context("found no input that the format allows")),
            None => bail!("even the smallest input of the format has over {LIMIT_IN_WORDS}"),
        }
    }

    /// Lowers the count of cases, and then the sizes, until an input should cost no more than `limit`.
    /// Says whether it had to.
    fn keep_within(&self, style: &mut Style, limit: i128) -> bool {
        let fits = |style: &Style| self.cost_of(&self.root, style) <= limit + limit / 100;
        let is_limited = !fits(style);
        while !fits(style) && style.cases > 1 {
            style.cases = style.cases * 9 / 10;
        }
        let mut too_large = style.size + 1;
        style.size = if fits(style) { style.size } else { 1 };
        while too_large - style.size > 1 {
            let middle = Style { size: (style.size + too_large) / 2, ..style.clone() };
            *(if fits(&middle) { &mut style.size } else { &mut too_large }) = middle.size;
        }
        is_limited
    }

    /// Estimates the most that a run can cost in this style.
    fn cost_of(&self, repeat: &Repeat, style: &Style) -> i128 {
        let capped = |slot: usize| style.capped(self.slots[slot].role, self.slots[slot].interval);
        let count = match &repeat.count {
            Count::Times(count) => count.interval(&capped).high.max(0),
            _ => style.open_rounds(),
        };
        let round = self.cost_of_round(&repeat.body, style);
        if !repeat.rules.iter().any(|rule| self.is_total_of_sizes(rule)) {
            return round.saturating_mul(count);
        }
        // The rounds share one total of sizes, so at most one of them is large.
        let smallest = self.cost_of_round(&repeat.body, &Style { size: 1, ..style.clone() });
        smallest.saturating_mul(count).saturating_add(round)
    }

    pub(super) fn is_total_of_sizes(&self, rule: &RunRule) -> bool {
        let is_size = |slot: SlotId| self.slots[slot].role != SlotRole::Plain;
        matches!(rule.kind, RunKind::Sum { .. })
            && rule.subjects[0].parts[0].slots().into_iter().any(is_size)
    }

    fn cost_of_round(&self, nodes: &[Node], style: &Style) -> i128 {
        let cost = |node: &Node| match node {
            Node::Text(text) => VALUE_COST + text.len() as i128,
            Node::LineEnd => 0,
            Node::Value(slot) => match &self.slots[*slot] {
                slot if matches!(slot.kind, Kind::Word(_)) => {
                    VALUE_COST + style.capped(slot.role, slot.interval).high
                }
                _ => VALUE_COST,
            },
            Node::Choice(choices) => {
                choices.iter().map(|nodes| self.cost_of_round(nodes, style)).max().unwrap_or(0)
            }
            Node::Repeat(repeat) => self.cost_of(repeat, style).saturating_add(VALUE_COST),
        };
        nodes.iter().map(cost).fold(0, i128::saturating_add).max(1)
    }
}
