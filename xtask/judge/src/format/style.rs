//! The random choices that give one input its character: how large it is, and where in its range each
//! value tends to lie. They are made once an input, so that a whole list shares them.

use super::expression::Interval;
use super::model::SlotRole;
use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Among this many values nearest to zero, so that ties happen.
    NearZero(i128),
    Uniform,
    /// Every number of digits is as likely.
    AnyMagnitude,
    /// The least, the most, one off each, and zero.
    Edges,
    Lowest,
    Highest,
    NearHighest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    AsDrawn,
    Ascending,
    Descending,
}

#[derive(Clone)]
pub struct Style {
    /// How far above its least a size may go, and likewise a count of cases.
    pub size: i128,
    pub cases: i128,
    /// Sizes are as large as that allows.
    pub is_full: bool,
    /// Rounds that share a total of sizes get equal parts. Otherwise the first takes what it can.
    pub shares_evenly: bool,
    pub order: Order,
    /// One for each slot.
    pub spreads: Vec<Spread>,
}

impl Style {
    /// The style of the values that mending has to add to an input.
    pub fn plain(slots: usize) -> Style {
        let spreads = vec![Spread::NearZero(1); slots];
        Style {
            size: 1,
            cases: 1,
            is_full: false,
            shares_evenly: false,
            order: Order::AsDrawn,
            spreads,
        }
    }

    /// The most rounds of an `until`, which has no count to say so.
    pub fn open_rounds(&self) -> i128 {
        self.cases.min(1000)
    }

    /// The part of `range` that a size may take.
    pub fn capped(&self, role: SlotRole, range: Interval) -> Interval {
        let room = match role {
            SlotRole::Size => self.size,
            SlotRole::Cases => self.cases,
            _ => return range,
        };
        Interval::new(range.low, range.high.min(range.low.max(1).saturating_add(room - 1)))
    }

    pub fn number(
        &self,
        role: SlotRole,
        spread: Spread,
        range: Interval,
        random: &mut Random,
    ) -> i128 {
        if role == SlotRole::Plain {
            return spread.pick(range, random);
        }
        let Interval { low, high } = self.capped(role, range);
        match self.is_full {
            true if spread == Spread::NearHighest => spread.pick(Interval { low, high }, random),
            true => high,
            // The larger of two, since the smallest sizes have few inputs to offer.
            false => random.between(low, high).max(random.between(low, high)),
        }
    }
}

impl Spread {
    fn pick(self, range: Interval, random: &mut Random) -> i128 {
        let Interval { low, high } = range;
        match self {
            Spread::NearZero(count) => {
                let window = near_zero(range, count);
                random.between(window.low, window.high)
            }
            Spread::Uniform => random.between(low, high),
            Spread::AnyMagnitude => {
                let bits = random.below((high - low + 1).ilog2() as usize + 2);
                Spread::NearZero(1 << bits).pick(range, random)
            }
            Spread::Edges => {
                range.nearest(random.pick(&[low, low, low + 1, 0, high - 1, high, high]))
            }
            Spread::Lowest => low,
            Spread::Highest => high,
            Spread::NearHighest => random.between(high - (high - low) / 10, high),
        }
    }

    /// The symbols to draw a word from, each as often as it is to come.
    pub fn palette(self, symbols: &[char], random: &mut Random) -> Vec<char> {
        let (first, last) = (symbols[0], symbols[symbols.len() - 1]);
        let mut chosen = match self {
            Spread::Lowest => return vec![first],
            Spread::Highest => return vec![last],
            Spread::Uniform => return symbols.to_vec(),
            Spread::NearZero(count) if symbols.len() > 5 => {
                symbols.iter().copied().take(count.clamp(2, 26) as usize).collect()
            }
            Spread::Edges if symbols.len() > 5 => vec![first, last],
            _ => symbols.to_vec(),
        };
        // One symbol may be commoner than the rest, as floor or wall is in a grid.
        let (common, more) = (random.pick(&chosen), random.pick(&[0, 0, 1, 2, 5]));
        chosen.extend(std::iter::repeat_n(common, more * chosen.len().min(4)));
        chosen
    }
}

/// The `count` values of `range` that are nearest to zero, or all of it.
pub fn near_zero(range: Interval, count: i128) -> Interval {
    let low = range.nearest((-count / 2).min(range.high.saturating_sub(count - 1)));
    Interval::new(low, range.high.min(low.saturating_add(count - 1)))
}
