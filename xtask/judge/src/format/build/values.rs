//! Chooses one value at a time: the nearest to its wish that the comparisons allow.

use crate::format::data::{Data, Value};
use crate::format::model::*;
use crate::format::runs::State;
use crate::format::style::{Spread, Style};
use crate::random::Random;
use std::time::{Duration, Instant};

/// An input's size is counted in characters of words, and a value costs this many.
pub const VALUE_COST: i128 = 10;
pub const MOST_COST: i128 = 10_000_000;
/// How far from a wish a value is looked for.
const MOST_STEPS: i128 = 64;

/// When an input that is begun now is given up. Only many rules on each of many values take so long.
pub fn deadline() -> Instant {
    Instant::now() + Duration::from_secs(7)
}

/// Why no input came of some choices.
#[derive(Clone, Copy)]
pub enum DeadEnd<'a> {
    Rule(&'a Origin),
    TooLarge,
}

pub struct Builder<'a> {
    pub(super) format: &'a Format,
    pub(super) style: Style,
    pub(super) random: Random,
    pub(super) state: State,
    /// Wishes for the next round that come before any others.
    pub(super) planned: Vec<Option<i128>>,
    /// The symbols from which each slot's words are drawn, chosen at its first word.
    palettes: Vec<Option<Vec<char>>>,
    /// A round is being tried again, so the style's narrow choices are of no use.
    pub(super) is_retrying: bool,
    pub(super) deadline: Instant,
    pub cost: i128,
    /// The cost of the tries that failed.
    pub wasted: i128,
    /// The format has an `until`, which could always go on.
    pub has_open_run: bool,
}

impl<'a> Builder<'a> {
    pub fn new(format: &'a Format, style: Style, random: Random, deadline: Instant) -> Builder<'a> {
        let slots = format.slots.len();
        Builder {
            format,
            style,
            random,
            state: State::new(slots),
            planned: vec![None; slots],
            palettes: vec![None; slots],
            is_retrying: false,
            deadline,
            cost: 0,
            wasted: 0,
            has_open_run: false,
        }
    }

    pub(super) fn spend(&mut self, cost: i128) -> Result<(), DeadEnd<'a>> {
        self.cost = self.cost.saturating_add(cost);
        (self.cost <= 2 * MOST_COST).then_some(()).ok_or(DeadEnd::TooLarge)
    }

    pub(super) fn value(
        &mut self,
        slot: SlotId,
        wish: Option<&Value>,
    ) -> Result<Data, DeadEnd<'a>> {
        let number = self.number(slot, self.planned[slot].or(wish.map(Value::number)))?;
        let value = match &self.format.slots[slot].kind {
            Kind::Word(alphabet) => {
                self.spend(number)?;
                Value::Word(self.word(slot, alphabet, number as usize, wish))
            }
            _ => Value::Number(number),
        };
        self.state.set(slot, &value);
        self.spend(VALUE_COST).map(|()| Data::Value(slot, value))
    }

    fn number(&mut self, id: SlotId, wish: Option<i128>) -> Result<i128, DeadEnd<'a>> {
        let (format, slot) = (self.format, &self.format.slots[id]);
        let mut range = format.range(id, id, &self.state.numbers);
        if range.is_empty() {
            // What lies ahead may never come, as in a run of no rounds.
            range = slot.interval;
        }
        let spread = if self.is_retrying { Spread::Uniform } else { self.style.spreads[id] };
        let start = match wish {
            Some(wish) => range.nearest(wish),
            None => self.style.number(slot.role, spread, range, &mut self.random),
        };
        let Err(broken) = self.check(id, start) else { return Ok(start) };
        let rounded = broken.rounded(id, start, &self.state.numbers).into_iter().flatten();
        let near = (1..=MOST_STEPS).flat_map(|step| [start - step, start + step]);
        let others = rounded.chain(near).chain([range.low, range.high]);
        let mut others = others.filter(|&number| range.contains(number));
        others.find(|&number| self.check(id, number).is_ok()).ok_or(DeadEnd::Rule(&broken.origin))
    }

    fn check(&mut self, slot: SlotId, number: i128) -> Result<(), &'a Constraint> {
        self.state.numbers[slot] = number;
        for &place in &self.format.slots[slot].constraints {
            let constraint = &self.format.constraints[place];
            if constraint.is_checked_at(slot) && !constraint.holds(&self.state.numbers) {
                return Err(constraint);
            }
        }
        Ok(())
    }

    fn word(
        &mut self,
        slot: SlotId,
        alphabet: &Alphabet,
        length: usize,
        wish: Option<&Value>,
    ) -> Vec<char> {
        let mut word: Vec<char> = match wish {
            Some(Value::Word(wish)) if !wish.is_empty() => {
                wish.iter().copied().cycle().take(length).collect()
            }
            _ if self.is_retrying => {
                (0..length).map(|_| self.random.pick(&alphabet.rest)).collect()
            }
            _ => {
                let (spread, random) = (self.style.spreads[slot], &mut self.random);
                let palette = self.palettes[slot]
                    .get_or_insert_with(|| spread.palette(&alphabet.rest, random));
                (0..length).map(|_| random.pick(palette)).collect()
            }
        };
        let doubtful = if wish.is_some() { length } else { 1 };
        for (place, character) in word.iter_mut().enumerate().take(doubtful) {
            if alphabet.at(place).binary_search(character).is_err() {
                *character = self.random.pick(alphabet.at(place));
            }
        }
        // Statements promise that a line neither starts nor ends with a blank, even where they allow one.
        let solid = alphabet.first.iter().find(|&&symbol| symbol != ' ');
        if let Some(&solid) = solid.filter(|_| wish.is_none() && length > 0) {
            for place in [0, length - 1] {
                word[place] = if word[place] == ' ' { solid } else { word[place] };
            }
        }
        word
    }
}
