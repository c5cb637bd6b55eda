//! The values that a slot can still take, by interval arithmetic.
//!
//! It looks ahead: under `l <= r <= n`, `l` is at most `n` although `r` has no value yet. A
//! comparison of a lone slot costs one evaluation, and any other a binary search at each end.

use super::expression::{Expression, Interval, Intervals, Operator, INFINITY};
use super::model::{Constraint, Format, Relation, SlotId};

impl Format {
    /// The slots before `known` have their `numbers`. The result may be empty.
    pub(super) fn range(&self, slot: SlotId, known: SlotId, numbers: &[i128]) -> Interval {
        let of_slot = |other: SlotId| match other {
            _ if other < known => Interval::point(numbers[other]),
            _ if other > slot && other - known < LOOKAHEAD => self.range(other, known, numbers),
            _ => self.slots[other].interval,
        };
        let mut range = self.slots[slot].interval;
        for &place in &self.slots[slot].constraints {
            let constraint = &self.constraints[place];
            // What a slot's constraints say of it alone is in its interval already.
            if constraint.slots.len() > 1 && !range.is_empty() {
                range = constraint.narrow(slot, range, &of_slot);
            }
        }
        range
    }

    /// Narrows each slot's interval as far as the constraints allow. An error names one that leaves
    /// a slot no value. Unless it `looks_into_runs`, a constraint narrows only the slots in its own block.
    pub(super) fn narrow_intervals(&mut self, looks_into_runs: bool) -> Result<(), &Constraint> {
        for _ in 0..self.slots.len() + 2 {
            let mut has_changed = false;
            for constraint in &self.constraints {
                let block = self.slots[constraint.slots[constraint.slots.len() - 1]].block;
                for &slot in &constraint.slots {
                    if !looks_into_runs && self.slots[slot].block != block {
                        continue;
                    }
                    let old = self.slots[slot].interval;
                    let new = constraint.narrow(slot, old, &|other| self.slots[other].interval);
                    if new.is_empty() {
                        return Err(constraint);
                    }
                    has_changed |= new != old;
                    self.slots[slot].interval = new;
                }
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }
}

/// How many later slots are narrowed too. Each further one can double the work, so the rest keep
/// their own intervals.
const LOOKAHEAD: usize = 10;

impl Constraint {
    fn narrow(&self, slot: SlotId, range: Interval, of_slot: Intervals) -> Interval {
        let is_left = self.left.is_slot(slot);
        let other = if is_left { &self.right } else { &self.left };
        let stands_alone = (is_left || self.right.is_slot(slot)) && !other.mentions(slot);
        if self.relation == Relation::Unequal || !stands_alone {
            return self.shave(slot, range, of_slot);
        }
        let other = other.interval(of_slot);
        range.intersection(match self.relation {
            Relation::AtMost if is_left => Interval::new(-INFINITY, other.high),
            Relation::AtMost => Interval::new(other.low, INFINITY),
            _ => other,
        })
    }

    /// Cuts from each end of `range` the longest stretch in which the constraint cannot hold.
    fn shave(&self, slot: SlotId, range: Interval, of_slot: Intervals) -> Interval {
        let of_other = |&other: &SlotId| if other == slot { range } else { of_slot(other) };
        let others: Vec<Interval> = self.slots.iter().map(of_other).collect();
        let may_hold = |low: i128, high: i128| {
            let of_slot = |other: SlotId| match other == slot {
                true => Interval::new(low, high),
                false => others[self.slots.partition_point(|&earlier| earlier < other)],
            };
            let (left, right) = (self.left.interval(&of_slot), self.right.interval(&of_slot));
            match self.relation {
                Relation::AtMost => left.low <= right.high,
                Relation::Equal => !left.intersection(right).is_empty(),
                Relation::Unequal => left != right || left.low < left.high,
            }
        };
        let Interval { low, high } = range;
        let low = low + first_step(high - low, |step| may_hold(low, low + step));
        let high = high - first_step(high - low, |step| may_hold(high - step, high));
        Interval::new(low, high)
    }

    /// The nearest values that satisfy it on each side of `wish`, if it is `slot % m == r`.
    pub(super) fn rounded(&self, slot: SlotId, wish: i128, numbers: &[i128]) -> Option<[i128; 2]> {
        let Expression::Binary(Operator::Remainder, value, modulus) = &self.left else {
            return None;
        };
        if self.relation != Relation::Equal || !value.is_slot(slot) {
            return None;
        }
        let (modulus, wanted) = (modulus.value(numbers)?, self.right.value(numbers)?);
        let below = wish - wish.checked_sub(wanted)?.checked_rem_euclid(modulus)?;
        Some([below, below.checked_add(modulus)?])
    }
}

/// The least step up to `most` at which `holds` turns true, or else `most + 1`. It gallops, since the
/// answer is mostly near 0.
fn first_step(most: i128, holds: impl Fn(i128) -> bool) -> i128 {
    let (mut failing, mut holding) = (-1, 0);
    while holding <= most && !holds(holding) {
        let next = if holding < 2 { holding + 1 } else { holding.saturating_mul(holding) };
        (failing, holding) = (holding, if holding == most { most + 1 } else { next.min(most) });
    }
    while holding <= most && holding - failing > 1 {
        let middle = failing + (holding - failing) / 2;
        *(if holds(middle) { &mut holding } else { &mut failing }) = middle;
    }
    holding
}
