//! Hadlock's detour numbers, a word at a time.
//!
//! ```text
//! 0 0 0 0 0     A route's length is the Manhattan distance plus twice its steps back toward
//! O 0 # 1 0     the origin O. Steps away are free, so one outward sweep finds every cell that
//! 0 0 # 0 0     needs no step back, and each further sweep allows one more.
//! 0 0 0 0 0
//! ```
//!
//! A sweep is O(cells / 64).

use crate::bits::board::{spread_strip, WORD};
use crate::bits::kernel::dispatch;
use crate::{Board, Cell};

pub struct Sweep<'a> {
    open: &'a Board,
    origin: Cell,
    /// Stands in for a strip that has no words.
    blank: Vec<u64>,
    /// The cells that need no more steps back than have been allowed.
    pub reached: Board,
    /// How many strips the sweeps have gone over.
    pub strips_swept: usize,
}

/// The columns of a strip in which east, and west, leads away from the origin.
#[derive(Clone, Copy)]
struct Outward {
    east: u64,
    west: u64,
}

impl<'a> Sweep<'a> {
    pub fn new(open: &'a Board, origin: Cell) -> Self {
        let (reached, blank) = (Board::new(open.size), vec![0; open.size.rows]);
        Sweep { open, origin, blank, reached, strips_swept: 0 }
    }

    /// Allows one more step back, or none the first time. Says whether that reached anything new.
    pub fn run(&mut self) -> bool {
        dispatch!(|_kernel| self.sweep_board())
    }

    #[inline(always)]
    fn sweep_board(&mut self) -> bool {
        let (home, bit) = (self.origin.column / WORD, self.origin.column % WORD);
        let both_ways = Outward { east: !0 << bit, west: !0 >> (WORD - 1 - bit) };
        let mut grew = self.sweep_strip(home, both_ways);
        // Nothing lies beyond a strip with no reached cell.
        for strip in home + 1..self.open.strips.len() {
            grew |= self.sweep_strip(strip, Outward { east: !0, west: 0 });
            if self.reached.strips[strip].is_empty() {
                break;
            }
        }
        for strip in (0..home).rev() {
            grew |= self.sweep_strip(strip, Outward { east: 0, west: !0 });
            if self.reached.strips[strip].is_empty() {
                break;
            }
        }
        grew
    }

    /// Says whether it reached anything new. The strips nearer the origin must be swept already.
    #[inline(always)]
    fn sweep_strip(&mut self, strip: usize, outward: Outward) -> bool {
        let [west, old, east] = [strip.wrapping_sub(1), strip, strip + 1]
            .map(|strip| self.reached.strip_or(strip, &self.blank));
        let (open, middle) = (self.open.strip_or(strip, &self.blank), self.origin.row);
        // First one step in any direction, and then as many as can be away from the origin.
        let mut words = spread_strip(west, old, east);
        // Only the origin's own column leads away in both directions.
        words[middle] |= outward.east & outward.west;
        outward.follow(words[middle..].iter_mut().zip(&open[middle..]));
        outward.follow(words[..=middle].iter_mut().zip(&open[..=middle]).rev());
        self.strips_swept += 1;
        let grew = words != old;
        if grew {
            self.reached.strips[strip] = words;
        }
        grew
    }
}

impl Outward {
    /// Goes down or up a strip, given each word of seeds with its open cells, and extends the
    /// seeds away from the origin.
    #[inline(always)]
    fn follow<'a>(self, rows: impl Iterator<Item = (&'a mut u64, &'a u64)>) {
        let mut nearer = 0;
        for (word, &open) in rows {
            let seeds = (*word | nearer) & open;
            nearer = fill_east(seeds & self.east, open) | fill_west(seeds & self.west, open);
            *word = nearer;
        }
    }
}

/// Extends `seeds`, a subset of `open`, east to the end of their runs: an addition's carry does it.
#[inline(always)]
fn fill_east(seeds: u64, open: u64) -> u64 {
    seeds | (open.wrapping_add(seeds) ^ open) & open
}

/// The same to the west. No carry runs that way, so the reach doubles six times.
#[inline(always)]
fn fill_west(mut seeds: u64, mut open: u64) -> u64 {
    if seeds >> 1 & open & !seeds != 0 {
        for reach in [1, 2, 4, 8, 16, 32] {
            seeds |= seeds >> reach & open;
            open &= open >> reach;
        }
    }
    seeds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_runs_to_the_end_of_each_run() {
        let every_other = u64::MAX / 3;
        for (seeds, open, east) in
            [(0b10, 0b1101_1111, 0b1_1110), (every_other, !0, !0), (1, !0, !0), (0, !0, 0)]
        {
            assert_eq!(fill_east(seeds, open), east);
            assert_eq!(fill_west(seeds.reverse_bits(), open.reverse_bits()), east.reverse_bits());
        }
    }
}
