//! Inputs past the generator's habits: its own inputs, with numbers taken to the validator's bounds
//! and lists repeated up to full size. This is for a validator that does not use testlib, and so cannot
//! be asked for its bounds.
//!
//! The layout is drafted from a few generated inputs. Each bound is then found by asking the validator
//! about round numbers, which takes about ten runs of it. A value with no bound in sight is left alone.

use crate::format::draft::{Detail, Draft};
use crate::format::{Data, Format, SlotId, SlotRole, Value};
use crate::problem::{Case, Drawing, Input, Problem, Reason, Skip, Trust};
use crate::random::Random;
use anyhow::ensure;
use std::sync::{Arc, OnceLock};

/// A validator that takes this much checks only that a number fits its type, or nothing at all.
const NO_BOUND: i128 = 5_000_000_000_000_000_000;
const NO_BOUND_ON_SIZE: i128 = 2_000_000;
/// Only the first slots of a wide layout are probed.
const MOST_SLOTS: usize = 12;
/// Of the inputs made here, these are at full size, since each costs as much as many small ones.
const FULL_SIZE_EVERY: usize = 40;
const TRIES: u64 = 3;

pub struct Extremes {
    format: Arc<Format>,
    /// The shortest first.
    inputs: Arc<Vec<Data>>,
    /// The least and the most of each number, and then the most of each size, once they are needed.
    numbers: Vec<Bound>,
    sizes: OnceLock<Vec<Bound>>,
}

#[derive(Clone, Copy)]
struct Bound {
    slot: SlotId,
    least: Option<i128>,
    most: Option<i128>,
}

impl Extremes {
    /// `None` unless the generator and the validator are programs, and a layout fits.
    pub fn new(problem: &Problem, seed: u64, is_over: &dyn Fn() -> bool) -> Option<Extremes> {
        let has_programs =
            !problem.generator().helpers().is_empty() && !problem.has_working_stand_in();
        problem.validator().filter(|validator| has_programs && validator.checks_generators())?;
        let mut samples = problem.samples(seed);
        samples.sort_by_key(Vec::len);
        let format = Draft::new(&samples).ok()?.format(Detail::Relations).ok()?;
        let inputs: Vec<Data> = samples.iter().filter_map(|input| format.values(input)).collect();
        let (format, sizes) = (Arc::new(format), OnceLock::new());
        let mut extremes =
            Extremes { format, inputs: Arc::new(inputs), numbers: Vec::new(), sizes };
        extremes.numbers = extremes.bounds(problem, false, is_over);
        Some(extremes).filter(|extremes| !extremes.inputs.is_empty())
    }

    fn bounds(&self, problem: &Problem, of_sizes: bool, is_over: &dyn Fn() -> bool) -> Vec<Bound> {
        let slots = (0..self.format.slots.len().min(MOST_SLOTS))
            .filter(|&slot| (self.format.slots[slot].role != SlotRole::Plain) == of_sizes);
        let bound = |slot: SlotId| {
            let (input, start) =
                self.inputs.iter().find_map(|input| Some((input, first_value(input, slot)?)))?;
            // `None` where the layout itself does not allow the value, so that the validator has no say.
            let is_legal = |value: i128| {
                let (mut edited, mut is_first) = (input.clone(), true);
                set(&mut edited, slot, &mut |old| {
                    if std::mem::take(&mut is_first) {
                        value
                    } else {
                        old
                    }
                });
                let text = self.format.mend(&edited).filter(|_| !is_over())?;
                let is_kept =
                    of_sizes || first_value(&self.format.values(&text)?, slot) == Some(value);
                is_kept.then(|| problem.is_legal(&text).ok())?
            };
            Some(match of_sizes {
                true => Bound { slot, least: None, most: largest_size(start, is_legal) },
                false => Bound {
                    slot,
                    least: largest_number(-start, |value| is_legal(-value)).map(|least| -least),
                    most: largest_number(start, is_legal),
                },
            })
        };
        slots.filter_map(bound).filter(|bound| bound.least.or(bound.most).is_some()).collect()
    }

    pub fn case(
        &self,
        problem: &Problem,
        seed: u64,
        round: usize,
        is_over: &dyn Fn() -> bool,
    ) -> Case {
        let is_large = round % FULL_SIZE_EVERY == FULL_SIZE_EVERY / 2
            && (round / FULL_SIZE_EVERY + 1).is_power_of_two();
        let sizes = match is_large {
            true => self.sizes.get_or_init(|| self.bounds(problem, true, is_over)).clone(),
            false => Vec::new(),
        };
        let (format, inputs, numbers) =
            (self.format.clone(), self.inputs.clone(), self.numbers.clone());
        let draw = move |attempt: u64| {
            ensure!(!numbers.is_empty() || !sizes.is_empty(), Skip(Reason::Illegal));
            let mut random = Random::new(seed ^ (round as u64) << 24 ^ attempt << 60);
            let mut input = inputs[random.below(inputs.len())].clone();
            let changed = random.below(numbers.len().max(1));
            for (place, &bound) in numbers.iter().enumerate() {
                if place == changed && !is_large || random.percent(40) {
                    push_numbers(&mut input, bound, &mut random);
                }
            }
            // All sizes at once often break a bound on their total, so later tries take fewer.
            let cases = |bound: &&Bound| format.slots[bound.slot].role == SlotRole::Cases;
            for bound in sizes.iter().filter(|bound| sizes.len() == 1 || !cases(bound)) {
                let (mut is_first, is_grown) = (true, attempt == 0 || random.percent(60));
                set(&mut input, bound.slot, &mut |old| {
                    if std::mem::take(&mut is_first) && is_grown {
                        bound.most.unwrap_or(old)
                    } else {
                        old
                    }
                });
            }
            format.mend(&input).map(Into::into).ok_or(Skip(Reason::Illegal).into())
        };
        let origin = "a generated input, taken to the validator's bounds".to_owned();
        let drawing =
            Drawing { origin: origin.clone(), draw: Arc::new(draw), tries: TRIES, is_large };
        Case { trust: Trust::Guessed, ..Case::new(origin, Input::Drawn(drawing)) }
    }
}

fn first_value(input: &Data, slot: SlotId) -> Option<i128> {
    match input {
        Data::Value(own, value) => (*own == slot).then(|| value.number()),
        Data::Choice(_, block) => block.iter().find_map(|data| first_value(data, slot)),
        Data::Rounds(rounds) => rounds.iter().flatten().find_map(|data| first_value(data, slot)),
        Data::Fixed => None,
    }
}

/// A word is repeated up to its new length.
fn set(input: &mut Data, slot: SlotId, change: &mut dyn FnMut(i128) -> i128) {
    input.for_each_value(&mut |own, value| match value {
        _ if own != slot => {}
        Value::Number(number) => *number = change(*number),
        Value::Word(word) => {
            *word = word.iter().copied().cycle().take(change(word.len() as i128) as usize).collect()
        }
    });
}

/// Takes all of a slot's values, or some, to a bound or near one.
fn push_numbers(input: &mut Data, Bound { slot, least, most }: Bound, random: &mut Random) {
    let (Some(high), Some(low)) = (most.or(least), least.or(most)) else { return };
    let (way, percent) = (random.below(6), random.pick(&[100, 100, 100, 50, 20]));
    set(input, slot, &mut |old| match way {
        _ if !random.percent(percent) => old,
        0 | 1 => high,
        2 => low,
        3 => random.pick(&[low, high]),
        4 => random.between(high - (high - low) / 10, high),
        _ => random.between(low, high),
    });
}

/// 1, 2, 3, 5, 10, 20 and so on, which most bounds are among.
fn round_numbers() -> impl Iterator<Item = i128> {
    (0..19).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10i128.pow(power)))
}

/// `start` is legal.
fn largest_number(start: i128, is_legal: impl Fn(i128) -> Option<bool>) -> Option<i128> {
    (is_legal(NO_BOUND) == Some(false)).then_some(())?;
    let mut steps: Vec<i128> = round_numbers()
        .flat_map(|step| [step, -step])
        .chain([0])
        .filter(|&step| step > start)
        .collect();
    steps.sort();
    let first_illegal = steps.partition_point(|&step| is_legal(step) == Some(true));
    let (mut legal, mut illegal) = (
        first_illegal.checked_sub(1).map_or(start, |last| steps[last]),
        *steps.get(first_illegal)?,
    );
    let mut guesses = [legal + 1, illegal - 1].into_iter();
    while illegal - legal > 1 {
        let guess = guesses.next().unwrap_or(legal + (illegal - legal) / 2);
        *(if is_legal(guess) == Some(true) { &mut legal } else { &mut illegal }) = guess;
    }
    Some(legal)
}

/// It goes up step by step, since a try costs as much as the input is long.
fn largest_size(start: i128, is_legal: impl Fn(i128) -> Option<bool>) -> Option<i128> {
    let mut legal = None;
    for size in round_numbers()
        .skip_while(|&size| size <= start)
        .take_while(|&size| size < NO_BOUND_ON_SIZE)
    {
        if !is_legal(size)? {
            return legal;
        }
        legal = Some(size);
        // One more than a power of ten is the cheapest way to find that it is the bound.
        if size >= 10_000 && size == 10i128.pow(size.ilog10()) && !is_legal(size + 1)? {
            return legal;
        }
    }
    None
}
