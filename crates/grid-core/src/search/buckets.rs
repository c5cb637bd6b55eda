//! A priority queue for distances that only grow. Most costs are small, so each of the next few
//! distances has a list: O(1) an item. Only an item that is further off waits in a heap, at O(log
//! n).

use std::{cmp::Reverse, collections::BinaryHeap};

const NEAR: u64 = 16;
/// The cost of a step that is never taken.
const NEVER: i64 = i64::MAX;
/// Distances are capped at this, which does not fit `i64`. Only a search that gets so far panics.
const TOO_FAR: u64 = 1 << 63;

pub struct Buckets<T> {
    /// The distance of the item that was last taken.
    now: u64,
    /// The items at that distance. They are moved here because taking from `near` is slower.
    due: Vec<T>,
    near: [Vec<T>; NEAR as usize],
    far: BinaryHeap<(Reverse<u64>, T)>,
}

impl<T: Ord> Buckets<T> {
    /// A queue with `items` at distance 0.
    pub fn new(items: Vec<T>) -> Self {
        Buckets { now: 0, due: items, near: Default::default(), far: BinaryHeap::new() }
    }

    /// The distance of the item that was last taken.
    #[inline(always)]
    pub fn distance(&self) -> i64 {
        assert!(self.now < TOO_FAR, "a distance does not fit i64");
        self.now as i64
    }

    /// Adds an item that is `cost` further than [`distance`](Self::distance).
    #[inline(always)]
    pub fn put(&mut self, cost: i64, item: T) {
        let distance = self.now + unsigned(cost);
        if cost < NEAR as i64 {
            self.list(distance).push(item);
        } else if cost != NEVER {
            self.far.push((Reverse(distance.min(TOO_FAR)), item));
        }
    }

    /// One of the nearest items, with its distance, which is checked for overflow when it changes.
    #[inline(always)]
    pub fn take_with_distance(&mut self) -> Option<(T, i64)> {
        match self.due.pop() {
            Some(item) => Some((item, self.now as i64)),
            None => Some((self.advance()?, self.distance())),
        }
    }

    /// One of the nearest items, without a check that its distance fits `i64`.
    #[inline(always)]
    pub fn take(&mut self) -> Option<T> {
        self.due.pop().or_else(|| self.advance())
    }

    /// Moves on to the least distance that has an item, and takes one.
    #[inline(always)]
    fn advance(&mut self) -> Option<T> {
        let near = (self.now..self.now + NEAR).find(|&at| !self.list(at).is_empty());
        self.now = near.into_iter().chain(self.far.peek().map(|top| top.0 .0)).min()?;
        std::mem::swap(&mut self.due, &mut self.near[(self.now % NEAR) as usize]);
        self.due.pop().or_else(|| Some(self.far.pop()?.1))
    }

    fn list(&mut self, distance: u64) -> &mut Vec<T> {
        &mut self.near[(distance % NEAR) as usize]
    }
}

/// Panics if `cost` is negative.
#[inline(always)]
pub fn unsigned(cost: i64) -> u64 {
    assert!(cost >= 0, "a cost is negative");
    cost as u64
}
