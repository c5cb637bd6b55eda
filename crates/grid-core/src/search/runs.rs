//! The stretches of rows that hang together, numbered in reading order. A spot's run is the number
//! of runs that end before it, so counting bits finds it in O(1) with no table of cells.

use super::bitset::{bits_of, Bitset};

#[derive(Clone, Debug)]
pub struct Runs {
    /// The last spot of each run.
    ends: Vec<u64>,
    /// How many runs end before each word.
    before: Vec<u32>,
}

impl Runs {
    /// `onward` holds the spots that are joined to the next. `visit` is told each run's length.
    #[inline]
    pub fn new(open: &Bitset, onward: &Bitset, mut visit: impl FnMut(usize)) -> Self {
        let (mut ends, mut before, mut count) = (Vec::new(), Vec::new(), 0);
        // `carry` is 1 if a run goes on from the word before. `first` is where the latest run began.
        let (mut carry, mut first) = (0, 0);
        for (at, (&open, &onward)) in open.words.iter().zip(&onward.words).enumerate() {
            ends.push(open & !onward);
            before.push(count);
            let mut firsts = bits_of(open & !(onward << 1 | carry)).map(|bit| 64 * at + bit);
            if carry == 0 {
                first = firsts.next().unwrap_or(0);
            }
            for end in bits_of(open & !onward) {
                visit(64 * at + end + 1 - first);
                (first, count) = (firsts.next().unwrap_or(0), count + 1);
            }
            carry = onward >> 63;
        }
        Runs { ends, before }
    }

    #[inline]
    pub fn run_at(&self, spot: usize) -> usize {
        let earlier = self.ends[spot / 64] & ((1 << (spot % 64)) - 1);
        (self.before[spot / 64] + earlier.count_ones()) as usize
    }
}
