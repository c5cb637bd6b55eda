//! Breadth-first search, five minutes at a time. It pays on `maze` and on `wide-maze`.
//!
//! What a front reaches in a round is the union of what its pieces reach, so each
//! [patch] runs the round without a thought for the others. One rule keeps the
//! minutes exact: a patch claims its cells only when the round is over. Sooner, it could block
//! another that would have been there first.
//!
//! A patch that stays alone makes a *run*: [tunnel] follows it ahead of the race's clock, and it
//! *lands*, or rejoins the other patches, when the race reaches the minute at which it stopped.
//!
//! Only windows that hold the front are touched, so a search costs O(cells) on any shape.

use super::outside::steps_outside;
use super::patch::{self, Core, Patch, ROUND};
use super::tunnel::{self, Landing};
use crate::bits::kernel::{Tile, SIDE};
use crate::bits::pocket::Pocket;
use crate::bits::sheet::Sheet;
use crate::{Board, Size};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A patch that has been on its own for this many rounds is probably in a tunnel. A maze's
/// corridors are too short to pay for a run. Patches that keep meeting share a corridor, and each
/// would walk all of it, because a run claims nothing.
const LONE_ROUNDS: u32 = 24;
/// Many patches side by side are quicker than as many walks. So once this many runs are under way,
/// a further one walks only a few rounds, which is enough to skip a straight stretch.
const LONG_RUNS: usize = 4;
const SHORT_RUN_ROUNDS: usize = 6;
/// A patch cannot split into more patches than its window has cells.
const MOST_PIECES: usize = SIDE * SIDE;

/// The fire, or the runner on all routes at once.
#[derive(Default)]
pub struct Front {
    patches: Vec<Patch>,
    /// Empty between rounds, and kept for its memory.
    next: Vec<Patch>,
    /// The patches that are on their way through a tunnel, soonest to land first.
    pub landings: BinaryHeap<Reverse<Landing>>,
}

impl Front {
    /// The front that stands on those of `cells` that are `open`, one minute before a round ends.
    pub fn new(cells: &Board, open: &Board) -> Front {
        Front { patches: patch::cover(cells, open), ..Front::default() }
    }

    /// How many patches there are, apart from those in a tunnel.
    pub fn width(&self) -> usize {
        self.patches.len()
    }

    /// The end of the next round in which this front has anything to do, after the one at `minute`.
    pub fn next_turn(&self, minute: usize) -> Option<usize> {
        if self.patches.is_empty() {
            self.landings.peek().map(|Reverse(landing)| landing.minute)
        } else {
            Some(minute + ROUND)
        }
    }

    /// Claims the cells that were reached before the round's last minute.
    #[inline(always)]
    pub fn claim_passed(&mut self, kernel: impl Tile, free: &mut Sheet) {
        for patch in &mut self.patches {
            patch.take(kernel.load(patch.passed), free);
        }
    }

    /// Drops the patches that can never get into `pocket`.
    pub fn keep_within(&mut self, pocket: &Pocket) {
        self.patches.retain(|patch| !pocket.excludes(patch.corner, patch.passed));
    }

    /// Ends the round in `minute`, and runs the next up to its last minute. Returns how many steps
    /// off a grid of this `size` the front was in `minute`. A front can be off the grid because
    /// each exit leads on outward, as `outside.rs` explains. The race ends when the runner is, but
    /// goes on when the fire is.
    #[inline(always)]
    pub fn advance<T: Tile>(
        &mut self,
        kernel: T,
        free: &mut Sheet,
        size: Size,
        minute: usize,
    ) -> usize {
        self.land(kernel, free, minute);
        let mut farthest = 0;
        // The order turns over each round. So a patch that trails another, over cells that are not
        // claimed yet, comes second in the next round and finds them gone.
        for patch in self.patches.iter_mut().rev() {
            self.next.reserve(MOST_PIECES);
            let mut tips = patch.claim(kernel, free);
            if tips.is_empty() {
                continue;
            }
            farthest = farthest.max(steps_outside(patch.corner, tips, size));
            if patch.lone_rounds >= LONE_ROUNDS {
                // The race may end before the patch lands, which wastes the walk. So a long run
                // walks no more rounds than the race has lasted.
                let rounds =
                    if self.landings.len() < LONG_RUNS { minute / ROUND } else { SHORT_RUN_ROUNDS };
                if let Some(landing) = tunnel::run(patch, tips.rows(), free, size, minute, rounds) {
                    self.landings.push(Reverse(landing));
                    continue;
                }
            }
            while !tips.is_empty() {
                let core = Core::over(tips);
                // This lets `push` do without a call, which would empty the vector registers.
                assert!(self.next.len() != self.next.capacity());
                self.next.push(patch.piece(tips, core));
                tips = tips.without(core.cells(kernel));
            }
        }
        // In a loop of their own, the processor overlaps the steps of several patches.
        for patch in &mut self.next {
            patch.run_on(kernel, free);
        }
        self.patches.clear();
        std::mem::swap(&mut self.patches, &mut self.next);
        farthest
    }

    #[inline(always)]
    fn land(&mut self, kernel: impl Tile, free: &mut Sheet, minute: usize) {
        let is_due = |landing: &&Reverse<Landing>| landing.0.minute == minute;
        while let Some(Reverse(landing)) = self.landings.peek().filter(is_due) {
            free.take(landing.patch.corner, kernel.load(landing.behind));
            self.patches.push(landing.patch);
            self.landings.pop();
        }
    }
}
