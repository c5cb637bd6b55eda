//! What is decided for a run as a whole, where values drawn one by one would seldom obey its rule.

use crate::format::expression::Interval;
use crate::random::Random;
use std::collections::HashMap;

/// The edges of a tree on the vertices from 1. Shapes 0 to 3 are a path, a star, a caterpillar and
/// a binary tree, as `docs/formats.md` tells users. The other four numbers all give a random tree.
pub fn tree(vertices: usize, random: &mut Random) -> Vec<[i128; 2]> {
    let shape = random.below(8);
    let mut names: Vec<i128> = (1..=vertices as i128).collect();
    if random.percent(75) {
        random.shuffle(&mut names);
    }
    let edge = |child: usize| {
        // Vertices count from 0 here. A parent below its child is what makes the edges a tree.
        let parent = match shape {
            0 => child - 1,
            1 => 0,
            // The even vertices are the spine, and each odd one is a leaf.
            2 => (child - 1) & !1,
            3 => (child - 1) / 2,
            _ => random.below(child),
        };
        let ends = [names[parent], names[child]];
        random.pick(&[ends, [ends[1], ends[0]]])
    };
    (1..vertices).map(edge).collect()
}

/// Every tuple of some ranges once, in a random order. It is a Fisher-Yates shuffle that stores only
/// the places that it has changed, so each tuple costs O(1) however many there are.
pub struct Shuffle {
    ranges: Vec<Interval>,
    left: i128,
    moved: HashMap<i128, i128>,
}

impl Shuffle {
    pub fn new(ranges: Vec<Interval>) -> Shuffle {
        let sizes = ranges.iter().map(|range| (range.high - range.low + 1).max(0));
        let left = sizes.fold(1, i128::saturating_mul).min(i128::MAX / 2);
        Shuffle { ranges, left, moved: HashMap::new() }
    }

    pub fn next(&mut self, random: &mut Random) -> Option<Vec<i128>> {
        self.left = Some(self.left - 1).filter(|&left| left >= 0)?;
        let (place, last) =
            (random.between(0, self.left), self.moved.remove(&self.left).unwrap_or(self.left));
        let mut code =
            if place == self.left { last } else { self.moved.insert(place, last).unwrap_or(place) };
        let digit = |range: &Interval| {
            let size = range.high - range.low + 1;
            let digit = code % size;
            code /= size;
            range.low + digit
        };
        Some(self.ranges.iter().map(digit).collect())
    }
}

/// Changes cells until `symbol` comes a number of times that is `wanted`. Only `free` symbols are
/// overwritten, or written in its place.
pub fn mend_count(
    cells: &mut [&mut char],
    symbol: char,
    wanted: Interval,
    free: &[char],
    random: &mut Random,
) {
    let count = cells.iter().filter(|cell| ***cell == symbol).count() as i128;
    let surplus = count - wanted.nearest(count);
    let may_change = |cell: char| if surplus > 0 { cell == symbol } else { free.contains(&cell) };
    let mut places: Vec<usize> =
        (0..cells.len()).filter(|&at| surplus != 0 && may_change(*cells[at])).collect();
    for _ in 0..surplus.unsigned_abs().min(places.len() as u128) {
        let place = places.swap_remove(random.below(places.len()));
        *cells[place] = if surplus > 0 && !free.is_empty() { random.pick(free) } else { symbol };
    }
}
