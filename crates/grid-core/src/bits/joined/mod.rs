//! Whether two cells are joined, by a [flood](super::flood) that dives for the goal.
//!
//! Two shortcuts keep the work near what the answer needs:
//!
//! - A short look around the goal comes first. It pays on `next-door`.
//! - A straight channel is crossed without filling. It pays on `snake-rows`.

use super::direction::Direction;
use super::flood::{Flood, Water};
use super::kernel::{dispatch, Tile};
use super::sheet::{Sheet, Slot};
use crate::{Board, Cell};

/// The visits that the look around the goal may take.
const LOOK_AROUND: usize = 128;
/// How many inflows may wait before those that the water has already reached are dropped.
const PILE: usize = 256;

/// Whether a route over `open` cells leads from `start` to `goal`, both ends included. A cell off
/// the grid is not open. O(cells), and never panics.
///
/// ```
/// # use grid_core::{joined, Board, Cell, Size};
/// let (left, middle, right) = (Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2));
/// let mut open = Board::new(Size::new(1, 3));
/// open.insert(left);
/// open.insert(right);
/// assert!(!joined(&open, left, right));
/// open.insert(middle);
/// assert!(joined(&open, left, right));
/// ```
pub fn joined(open: &Board, start: Cell, goal: Cell) -> bool {
    open.contains(start)
        && open.contains(goal)
        && dispatch!(|kernel| joined_with(kernel, open, start, goal))
}

#[inline(always)]
fn joined_with(kernel: impl Tile, open: &Board, start: Cell, goal: Cell) -> bool {
    // The dive prefers to go south.
    let (start, goal) = if start.row <= goal.row { (start, goal) } else { (goal, start) };
    let mut flood = Flood { kernel, dry: Sheet::of(kernel, open) };
    let (start, goal) = (Water::at(start, &flood.dry), Water::at(goal, &flood.dry));
    match flood.settle_nearby(start, goal) {
        Some(is_joined) => is_joined,
        None => flood.dive(&mut vec![start], goal),
    }
}

impl<T: Tile> Flood<T> {
    /// Answers if a short flood from `goal` finds `start` or is shut in. Otherwise it dries the
    /// cells that it wet.
    #[inline(always)]
    fn settle_nearby(&mut self, start: Water, goal: Water) -> Option<bool> {
        let nearby = self.look_around(goal, LOOK_AROUND);
        if nearby.is_shut_in || !self.is_dry(start) {
            return Some(!self.is_dry(start));
        }
        for Water { slot, cells } in nearby.filled {
            self.dry.set(slot, self.dry.get(self.kernel, slot).or(self.kernel.load(cells)));
        }
        None
    }

    /// Floods depth first from the stack of `waiting` inflows, which crosses open water without
    /// filling it. Says whether it wet `goal`.
    #[inline(always)]
    fn dive(&mut self, waiting: &mut Vec<Water>, goal: Water) -> bool {
        let mut tidy_at = PILE;
        while let Some(inflow) = waiting.pop() {
            if !self.is_dry(inflow) {
                continue;
            }
            let wet = self.fill(inflow);
            // South is pushed last, so it is followed first. These are four calls and not a loop, so
            // that each is compiled for its direction.
            self.pass_on(inflow, wet, Direction::North, waiting);
            self.pass_on(inflow, wet, Direction::West, waiting);
            self.pass_on(inflow, wet, Direction::East, waiting);
            self.pass_on(inflow, wet, Direction::South, waiting);
            if !self.is_dry(goal) {
                return true;
            }
            if waiting.len() >= tidy_at {
                self.drop_stale(waiting);
                tidy_at = 2 * waiting.len() + PILE;
            }
        }
        false
    }

    /// Lets the `wet` cells, which `inflow` has filled, overflow in one direction.
    #[inline(always)]
    fn pass_on(&mut self, inflow: Water, wet: T, direction: Direction, waiting: &mut Vec<Water>) {
        if let Some(mut next) = self.outflow(inflow.slot, wet, direction) {
            let leaves_as_it_came = wet.crossed(direction).equals(self.kernel.load(inflow.cells));
            if leaves_as_it_came {
                next.slot = self.cross_channel(next.slot, wet, direction);
            }
            waiting.push(next);
        }
    }

    /// Wets the same `channel` in tile after tile from `slot` on, while nothing branches off it.
    /// Returns the first tile that is different.
    #[inline(always)]
    fn cross_channel(&mut self, mut slot: Slot, channel: T, direction: Direction) -> Slot {
        // The channel goes on from tile to tile only if it enters a tile at the same positions as it
        // leaves it.
        let back_edge = channel.crossed(direction.opposite()).crossed(direction);
        if !back_edge.equals(channel.crossed(direction)) {
            return slot;
        }
        let (with_banks, [left, right]) = (channel.or(channel.around()), direction.sideways());
        loop {
            let dry = self.dry.get(self.kernel, slot);
            if !dry.and(with_banks).equals(channel)
                || self.outflow(slot, channel, left).is_some()
                || self.outflow(slot, channel, right).is_some()
            {
                return slot;
            }
            self.dry.set(slot, dry.without(channel));
            slot = self.dry.beside(slot, direction);
        }
    }

    /// On open water most inflows are overtaken while they wait, and would only take up memory.
    #[inline(always)]
    fn drop_stale(&self, waiting: &mut Vec<Water>) {
        // `retain` would not be inlined, and so would not be vector code.
        let mut kept = 0;
        for index in 0..waiting.len() {
            waiting[kept] = waiting[index];
            kept += usize::from(self.is_dry(waiting[kept]));
        }
        waiting.truncate(kept);
    }
}

#[cfg(test)]
mod tests;
