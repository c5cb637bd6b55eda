//! A grid that burns all over. It pays on `sparks`.
//!
//! When the fire's front is in a good share of the board's words, it is cheaper to move every word
//! each minute, O(cells / 64), than to keep a list of where the front is. The list would also be
//! several times the board's size.

use super::building::{Building, Escape};
use super::race::Race;
use crate::bits::board::{merge, spread_strip};
use crate::bits::kernel::dispatch;
use crate::Board;
use std::ops::ControlFlow;

/// A blaze has its front in one word of this many. A thinner one is cheaper to race.
const DENSE: usize = 3;
/// Scattered fires take this many minutes to grow to that, and are given the time.
const GROWING: usize = 16;

/// Lives through the minutes for as long as the fire is dense, and leaves the rest to a race.
pub fn run(building: Building) -> ControlFlow<Escape, Race> {
    let Building { open, fires, .. } = building;
    let all_words = open.strips.len() * open.size.rows;
    let is_dense = |burning_words: usize, minute: usize| {
        burning_words * DENSE * GROWING > all_words * GROWING.min(minute + 1)
    };
    let (mut runner, mut minute) = (building.start(), 0);
    let mut burning_words = dispatch!(|_kernel| spreading_words(building));
    if !is_dense(burning_words, minute) {
        return ControlFlow::Continue(Race::new(open, fires, &runner, minute));
    }
    let (mut free, mut fire) = (open.clone(), fires.clone());
    dispatch!(|_kernel| claim(&mut fire, &mut free));
    dispatch!(|_kernel| claim(&mut runner, &mut free));
    while is_dense(burning_words, minute) {
        if !runner.on_rim().is_empty() {
            return ControlFlow::Break(Escape::After(minute + 1));
        }
        burning_words = advance(&mut fire, &mut free);
        if advance(&mut runner, &mut free) == 0 {
            return ControlFlow::Break(Escape::Impossible);
        }
        minute += 1;
    }
    for front in [&fire, &runner] {
        for (strip, words) in front.strips.iter().enumerate() {
            merge(free.strip_mut(strip), words);
        }
    }
    ControlFlow::Continue(Race::new(&free, &fire, &runner, minute))
}

/// How many words have a fire with room to its west and east. Only those count toward starting a
/// blaze, because the others may be walled in, and the race puts such a fire out in one round.
#[inline(always)]
fn spreading_words(Building { open, fires, .. }: Building) -> usize {
    let has_room = |&(fire, open): &(&u64, &u64)| fire & open << 1 & open >> 1 != 0;
    let strips = fires.strips.iter().zip(&open.strips);
    strips.map(|(fires, open)| fires.iter().zip(open).filter(has_room).count()).sum()
}

/// Moves `front` one step onto the `free` cells, and returns how many words hold it.
fn advance(front: &mut Board, free: &mut Board) -> usize {
    // The loops are plain, but the compiler widens them if it may use AVX2.
    dispatch!(|_kernel| {
        *front = spread(front);
        claim(front, free)
    })
}

/// The cells that are at most one step from `front`.
#[inline(always)]
fn spread(front: &Board) -> Board {
    let blank = vec![0; front.size.rows];
    let mut spread = Board::new(front.size);
    for (strip, words) in spread.strips.iter_mut().enumerate() {
        let near =
            [strip.wrapping_sub(1), strip, strip + 1].map(|strip| front.strip_or(strip, &[]));
        if near.iter().any(|words| !words.is_empty()) {
            let [west, own, east] = near.map(|words| if words.is_empty() { &blank } else { words });
            *words = spread_strip(west, own, east);
        }
    }
    spread
}

/// Cuts `front` down to the `free` cells, and takes them. Returns how many words hold it.
#[inline(always)]
fn claim(front: &mut Board, free: &mut Board) -> usize {
    let mut total = 0;
    for (strip, words) in front.strips.iter_mut().enumerate() {
        let mut filled = 0;
        for (word, free) in words.iter_mut().zip(free.strip_mut(strip)) {
            *word &= *free;
            *free &= !*word;
            filled += usize::from(*word != 0);
        }
        if filled == 0 {
            words.clear();
        }
        total += filled;
    }
    total
}
