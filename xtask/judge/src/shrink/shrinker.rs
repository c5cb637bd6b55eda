//! The loop that shrinks every kind of input. It repeats the cuts until none helps, and then makes
//! random changes in the hope of getting out of the dead end.
//!
//! A cut is delta debugging: it removes halves of a list, then quarters, down to single items. Each
//! item that must stay costs O(log n) attempts.

use crate::random::Random;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Illegal,
    /// The input is legal, but the failure is gone or is another one.
    Passes,
    /// The input still fails, and is the best one from now on.
    Fails,
}

/// All that a shrinker may know of the problem and the program.
pub trait Oracle {
    /// The smallest failing input so far.
    fn best(&self) -> &[u8];

    fn attempt(&mut self, input: &[u8]) -> Attempt;

    /// Whether the time is up or the user has interrupted.
    fn is_over(&self) -> bool;
}

/// The ways in which one kind of input can get smaller.
pub trait Shrinker: Sized {
    /// Names a group of cuts.
    type Stage: Copy;

    fn oracle(&self) -> &dyn Oracle;

    /// How many attempts of one kind may miss in a row before the rest are skipped.
    fn patience(&self) -> usize;

    /// Tries each cut of the stage. It may repeat those that help, so one call can take long.
    fn cut(&mut self, stage: Self::Stage);

    /// Tries one smaller input that has random changes. Returns `None` if none is worth a try.
    fn shake(&mut self, random: &mut Random) -> Option<Attempt>;

    /// Runs the stages in order, and starts again from the first whenever the best input changes.
    /// So one turn of the loop is one stage or one shake, and not a sweep through all the stages.
    /// Shakes come only when no stage helps, and `most_shakes` bounds their total over the call.
    fn shrink(&mut self, stages: &[Self::Stage], most_shakes: usize) {
        let (mut random, mut shakes) = (Random::new(0), 0..most_shakes);
        let mut stages_left = stages.iter();
        while !self.oracle().is_over() {
            let before = self.oracle().best().to_vec();
            if let Some(&stage) = stages_left.next() {
                self.cut(stage);
            } else if shakes.next().and_then(|_| self.shake(&mut random)).is_none() {
                return;
            }
            if self.oracle().best() != before {
                stages_left = stages.iter();
            }
        }
    }

    /// Removes as many of `length` items as it can, and says whether any went. `attempt` gets a
    /// flag for each item, which is set if the item is kept.
    fn reduce(
        &mut self,
        length: usize,
        mut attempt: impl FnMut(&mut Self, &[bool]) -> Attempt,
    ) -> bool {
        remove_runs(length, self.patience(), &mut |kept| {
            (!self.oracle().is_over()).then(|| attempt(self, kept))
        })
    }
}

/// `attempt` returns `None` once the time is up.
fn remove_runs(
    length: usize,
    patience: usize,
    attempt: &mut dyn FnMut(&[bool]) -> Option<Attempt>,
) -> bool {
    let mut left: Vec<usize> = (0..length).collect();
    let mut remove = |left: &mut Vec<usize>, run: Range<usize>| {
        let mut kept = vec![false; length];
        left[..run.start].iter().chain(&left[run.end..]).for_each(|&item| kept[item] = true);
        let result = attempt(&kept)?;
        if result == Attempt::Fails {
            left.drain(run);
        }
        Some(result)
    };
    // If none of these cuts is even legal, the caller has guessed wrongly what the items are.
    let (half, last) = (length / 2, |count| length.saturating_sub(count)..length);
    let probes = [half..length, 0..half, last(1), half..length.min(half + 1), last(2)];
    let mut probes = probes.into_iter().filter(|run| !run.is_empty());
    if !probes.any(|run| remove(&mut left, run).is_some_and(|result| result != Attempt::Illegal)) {
        return false;
    }
    let mut size = left.len().next_power_of_two();
    while size > 0 {
        let (mut end, mut misses) = (left.len(), 0);
        while end > 0 && misses < patience {
            let start = end.saturating_sub(size);
            let Some(result) = remove(&mut left, start..end) else { return left.len() < length };
            misses = if result == Attempt::Fails { 0 } else { misses + 1 };
            // Runs of two overlap, because a pair such as two brackets may start anywhere.
            end = if size == 2 && misses > 0 { end - 1 } else { start };
        }
        size /= 2;
    }
    left.len() < length
}

/// The items whose flag in `kept` is set, and those that lie past its end.
pub fn filtered<T, All: FromIterator<T>>(items: impl IntoIterator<Item = T>, kept: &[bool]) -> All {
    let is_kept = kept.iter().chain(std::iter::repeat(&true));
    items.into_iter().zip(is_kept).filter_map(|(item, &is_kept)| is_kept.then_some(item)).collect()
}

/// The items whose flag in `kept` is not set.
pub fn dropped<'a, T: Copy>(items: &'a [T], kept: &'a [bool]) -> impl Iterator<Item = T> + 'a {
    items.iter().zip(kept).filter_map(|(&item, &is_kept)| (!is_kept).then_some(item))
}
