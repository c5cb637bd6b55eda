//! Thin fronts. Between two junctions there is nothing to decide, so whoever enters a corridor
//! walks all of it at once, and a heap holds the minute at which they come out.
//!
//! Taking cells ahead of time is safe: whoever enters later from the far end could only reach this
//! end, which is taken. And the far junction itself is not claimed until its minute comes.
//! The cost is O(cells) plus a heap operation for each corridor.

use crate::{kernel::Tile, tiles::*};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A moment of the race: twice the minute for the fire, and one more for the runner, who moves second.
pub type Turn = usize;

/// A walk pays for its heap operation if it is this long.
const BREAK_EVEN: isize = 6;
const MOST_CREDIT: isize = 512;

pub struct Corridors<T> {
    stride: Stride,
    /// Junctions and exits.
    stops: Vec<T>,
    singles: Vec<T>,
    /// The turn in the high half, then 24 bits of tile index and 8 of position.
    arrivals: BinaryHeap<Reverse<u64>>,
    /// How many of the arrivals are the runner's.
    pub runners: usize,
    /// The steps that recent walks went beyond breaking even.
    pub credit: isize,
}

impl<T: Tile> Corridors<T> {
    #[inline(always)]
    pub fn new(open: &[T], exits: &[T], stride: Stride) -> Self {
        let mut stops = exits.to_vec();
        for index in stride.0..open.len() - stride.0 {
            let (inner, outer) = (open[index].moved(), stride.entering(open, index));
            let (a, b) = (inner[0].or(outer[0]), inner[1].or(outer[1]));
            let (c, d) = (inner[2].or(outer[2]), inner[3].or(outer[3]));
            let three_ways = a.and(b).and(c.or(d)).or(c.and(d).and(a.or(b)));
            stops[index] = stops[index].or(three_ways);
        }
        let singles = (0..256).map(|position| open[0].single(position)).collect();
        Corridors { stride, stops, singles, arrivals: BinaryHeap::new(), runners: 0, credit: 0 }
    }

    pub fn next_turn(&self) -> Option<Turn> {
        self.arrivals.peek().map(|arrival| (arrival.0 >> 32) as Turn)
    }

    /// Takes a cell that somebody comes out on in this `turn`.
    #[inline(always)]
    pub fn arrival(&mut self, turn: Turn) -> Option<Patch<T>> {
        self.next_turn().filter(|&next| next == turn)?;
        let place = self.arrivals.pop()?.0 as u32 as usize;
        self.runners -= turn % 2;
        Some(Patch { index: place / 256, cells: self.singles[place % 256] })
    }

    /// Walks every free way out of `patch`, whose cells were reached in `turn`.
    #[inline(always)]
    pub fn leave(&mut self, free: &mut [T], Patch { index, cells }: Patch<T>, turn: Turn) {
        let outside = self.stride.beside(index).into_iter().zip(cells.crossed());
        for (index, ways) in outside.chain([(index, cells.around())]) {
            let mut ways = ways.and(free[index]);
            while ways.any() {
                let cell = self.singles[usize::from(ways.first())];
                ways = ways.without(cell);
                let steps = (self.walk(free, index, cell, turn + 2) - turn) as isize / 2;
                self.credit = MOST_CREDIT.min(self.credit + steps - BREAK_EVEN);
            }
        }
    }

    /// Follows a corridor from `cell`, reached in `turn`, and returns the turn at its end.
    #[inline(always)]
    fn walk(&mut self, free: &mut [T], mut index: usize, mut cell: T, mut turn: Turn) -> Turn {
        loop {
            let (before, stops, first, entered) = (free[index], self.stops[index], cell, turn);
            let (mut open, mut last) = (before, cell);
            while cell.without(stops).any() {
                (last, open) = (cell, open.without(cell));
                cell = cell.around().and(open);
                turn += 2;
            }
            free[index] = open;
            if cell.any() {
                let place = (index as u64) << 8 | u64::from(cell.first());
                self.arrivals.push(Reverse((turn as u64) << 32 | place));
                self.runners += turn % 2;
                return turn;
            }
            let (crossed, beside) = (last.crossed(), self.stride.beside(index));
            let Some(way) = (0..4).find(|&way| crossed[way].meets(free[beside[way]])) else {
                return turn;
            };
            let (gap, path, turns) =
                (beside[way].wrapping_sub(index), before.without(open), turn - entered);
            (index, cell) = (beside[way], crossed[way]);
            // A straight corridor looks the same in tile after tile, so take each one's path whole.
            while cell.meets(first)
                && !path.without(free[index].without(self.stops[index])).any()
                && cell.meets(free[index.wrapping_add(gap)])
            {
                free[index] = free[index].without(path);
                (index, turn) = (index.wrapping_add(gap), turn + turns);
            }
        }
    }
}
