//! A priority queue for distances that only grow. Most costs are small, so each of the next few
//! distances has a list: O(1) an item. Only an item that is further off waits in a heap, at O(log
//! n).

use std::{cmp::Reverse, collections::BinaryHeap};

const NEAR: usize = 16;

pub struct Buckets<T> {
    /// The distance of the item that was last taken.
    pub now: i64,
    /// Items at that distance. One list in a fixed place is cheaper to take from.
    due: Vec<T>,
    near: [Vec<T>; NEAR],
    far: BinaryHeap<(Reverse<i64>, T)>,
}

impl<T: Ord> Buckets<T> {
    /// A queue with `items` at distance 0.
    pub fn new(items: Vec<T>) -> Self {
        Buckets { now: 0, due: items, near: Default::default(), far: BinaryHeap::new() }
    }

    /// Adds an item that is `cost` further than now.
    #[inline(always)]
    pub fn put(&mut self, cost: i64, item: T) {
        assert!(cost >= 0, "a cost is negative");
        if cost < NEAR as i64 {
            self.list(self.now + cost).push(item);
        } else {
            self.far.push((Reverse(self.now + cost), item));
        }
    }

    /// One of the nearest items.
    #[inline(always)]
    pub fn take(&mut self) -> Option<T> {
        self.due.pop().or_else(|| {
            let near = (self.now..self.now + NEAR as i64).find(|&at| !self.list(at).is_empty());
            self.now = near.into_iter().chain(self.far.peek().map(|top| top.0 .0)).min()?;
            std::mem::swap(&mut self.due, &mut self.near[self.now as usize % NEAR]);
            self.due.pop().or_else(|| Some(self.far.pop()?.1))
        })
    }

    fn list(&mut self, distance: i64) -> &mut Vec<T> {
        &mut self.near[distance as usize % NEAR]
    }
}
