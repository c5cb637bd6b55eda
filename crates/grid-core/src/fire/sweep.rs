//! Hadlock's detour numbers, a word at a time. A route's length is the Manhattan distance plus
//! twice its steps back toward the origin. Steps away are free, so one outward sweep finds every
//! cell that needs no step back, and each further sweep allows one more. A sweep is O(cells / 64).

use crate::{Board, Cell};

pub struct Sweep<'a> {
    open: &'a Board,
    origin: Cell,
    /// How many rows from the origin a sweep must go to pass every reached cell.
    radius: usize,
    grew: bool,
    pub reached: Board,
    /// How many words the sweeps have looked at.
    pub visits: usize,
}

impl<'a> Sweep<'a> {
    pub fn new(open: &'a Board, origin: Cell) -> Self {
        Sweep { open, origin, radius: 0, grew: false, reached: Board::new(open.size), visits: 0 }
    }

    /// Allows one more step back, and says whether that reached anything new.
    pub fn run(&mut self) -> bool {
        let (home, bit) = (self.origin.column / 64, self.origin.column % 64);
        self.grew = false;
        self.strip(home, !0 << bit, !0 >> (63 - bit));
        (home + 1..self.open.strips()).all(|strip| self.strip(strip, !0, 0));
        (0..home).rev().all(|strip| self.strip(strip, 0, !0));
        self.grew
    }

    /// Sweeps a strip outward from the origin's row, and says whether it holds a reached cell.
    /// `east` and `west` are its columns on each side of the origin, whose own column is in both.
    #[inline(always)]
    fn strip(&mut self, strip: usize, east: u64, west: u64) -> bool {
        let (rows, stride, middle) = (self.open.size.rows, self.open.stride, self.origin.row);
        let start = self.open.index(strip, 0);
        let open = &self.open.words[start..][..rows];
        let (before, rest) = self.reached.words[start - stride..].split_at_mut(stride);
        let (own, after) = rest.split_at_mut(stride);
        let seed = east & west | own.get(middle.wrapping_sub(1)).unwrap_or(&0);
        let mut any = 0;
        // Words nearer the origin are already swept, and farther ones are as the last sweep left them.
        let mut visit = |row: usize, nearer: u64, farther: usize| {
            let (old, open) = (own[row], open[row]);
            let sides = before[row] >> 63 | after[row] << 63 | old << 1 | old >> 1;
            let cells = old | open & (sides | nearer | own.get(farther).unwrap_or(&0));
            if cells != old {
                own[row] = fill_east(cells & east, open) | fill_west(cells & west, open);
                self.grew = true;
            }
            any |= own[row];
            own[row]
        };
        let first = visit(middle, seed, middle + 1);
        for way in [1, -1] {
            let (mut nearer, mut row, mut steps) = (first, middle.wrapping_add_signed(way), 0);
            while row < rows && (nearer != 0 || steps < self.radius) {
                let farther = row.wrapping_add_signed(way);
                (nearer, row, steps) = (visit(row, nearer, farther), farther, steps + 1);
            }
            (self.radius, self.visits) = (self.radius.max(steps), self.visits + steps);
        }
        any != 0
    }
}

/// Extends `seeds`, a subset of `open`, east to the end of their runs: an addition's carry does it.
fn fill_east(seeds: u64, open: u64) -> u64 {
    seeds | (open.wrapping_add(seeds) ^ open) & open
}

/// Extends `seeds` west. No carry runs that way, so the reach doubles six times.
fn fill_west(mut seeds: u64, mut open: u64) -> u64 {
    if seeds >> 1 & open & !seeds != 0 {
        for reach in [1, 2, 4, 8, 16, 32] {
            seeds |= seeds >> reach & open;
            open &= open >> reach;
        }
    }
    seeds
}
