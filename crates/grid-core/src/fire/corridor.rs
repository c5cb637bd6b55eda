//! Thin fronts. Between two junctions there is nothing to decide, so whoever enters a corridor
//! walks all of it at once, and a heap holds the minute at which they come out.
//!
//! Taking cells ahead of time is safe: whoever enters later from the far end could only reach this
//! end, which is taken. And the far junction itself is not claimed until its minute comes.
//! The cost is O(cells) plus a heap operation for each corridor.

use crate::{bits::kernel::Tile, bits::tiles::*};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A moment of the race: twice the minute for the fire, and one more for the runner, who moves second.
pub type Turn = usize;

/// A walk pays for its heap operation if it is this long.
const BREAK_EVEN: isize = 6;
const MOST_CREDIT: isize = 512;

pub struct Corridors<T> {
    stride: Stride,
    /// Junctions, exits and starts.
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
    /// Finds the junctions of `open`, and walls up its dead ends tile by tile: no fastest route
    /// enters one, unless somebody starts or gets out there. Those cells are the first `stops`.
    #[inline(always)]
    pub fn new(open: &mut [T], mut stops: Vec<T>, stride: Stride) -> Self {
        for index in stride.0..open.len() - stride.0 {
            let (outer, mut cells) = (stride.entering(open, index), open[index]);
            stops[index] = loop {
                let inner = cells.moved();
                let [a, b, c, d] = [0, 1, 2, 3].map(|way| inner[way].or(outer[way]));
                // A cell with two open sides has one of these, and a cell with three has both.
                let (straight, bend) = (a.and(b).or(c.and(d)), a.or(b).and(c.or(d)));
                let dead = cells.without(straight.or(bend).or(stops[index]));
                if !dead.any() {
                    break stops[index].or(straight.and(bend));
                }
                cells = cells.without(dead);
            };
            open[index] = cells;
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
        let ([a, b, c, d], [up, down, left, right]) = (cells.crossed(), self.stride.beside(index));
        for &(index, ways) in &[(index, cells.around()), (up, a), (down, b), (left, c), (right, d)]
        {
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
