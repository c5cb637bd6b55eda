//! A time for each cell, by plain breadth-first search in O(cells).

use super::grid::{Grid, Index};
use std::collections::VecDeque;

const NEVER: u32 = u32::MAX;

pub struct Times(Vec<u32>);

impl Times {
    pub fn never(grid: &Grid) -> Times {
        Times(vec![NEVER; grid.cells.len()])
    }

    /// Spreads from `sources`, at time 0, into each cell that `may_enter` at the time it would.
    pub fn spread(
        grid: &Grid,
        sources: impl IntoIterator<Item = Index>,
        may_enter: impl Fn(Index, u32) -> bool,
    ) -> Times {
        let (mut times, mut queue) = (Times::never(grid), VecDeque::from_iter(sources));
        queue.iter().for_each(|&source| times.set(source, 0));
        while let Some(index) = queue.pop_front() {
            let time = times.0[index] + 1;
            for next in grid.beside(index) {
                if times.0[next] == NEVER && may_enter(next, time) {
                    times.set(next, time);
                    queue.push_back(next);
                }
            }
        }
        times
    }

    pub fn at(&self, index: Index) -> Option<u32> {
        Some(self.0[index]).filter(|&time| time != NEVER)
    }

    /// Whether `index` is reached at `time` or before.
    pub fn by(&self, index: Index, time: u32) -> bool {
        self.0[index] <= time
    }

    pub fn set(&mut self, index: Index, time: u32) {
        self.0[index] = time;
    }

    pub fn latest(&self) -> Option<u32> {
        self.0.iter().copied().filter(|&time| time != NEVER).max()
    }

    /// One shortest route from a source to `end`, both included.
    pub fn route_to(&self, grid: &Grid, end: Index) -> Vec<Index> {
        let earlier = |&index: &Index| {
            let time = self.at(index)?.checked_sub(1)?;
            grid.beside(index).find(|&before| self.0[before] == time)
        };
        let mut route: Vec<Index> = std::iter::successors(Some(end), earlier).collect();
        route.reverse();
        route
    }
}
