//! The general search: fire and runner take turns on one board of free cells. A cell that either
//! has had is of no use to the other, so each cell is claimed once and the cost is O(cells).
//!
//! Wide fronts move by tiles and thin ones by corridors. The race walks corridors for as long as
//! the walks are long enough to pay, and tries again after a pause.

use super::{corridor::Corridors, front::Front, Escape, Map};
use crate::{bits::kernel::Tile, bits::tiles::*};

/// Fronts with more patches than this are not worth trying as corridors.
const MOST_PATCHES: usize = 64;

pub const PAUSE: usize = 1024;

/// Races to the end, leaving corridors alone for `pause` minutes each time they do not pay.
#[inline(always)]
pub fn race<T: Tile>(empty: T, map: Map, pause: usize) -> Escape {
    let (stride, mut free) = (Stride::of(map.open), cut(empty, map.open));
    let (mut exits, fires) = (vec![empty; free.len()], cut(empty, map.fires));
    let (mut stops, start) = (fires.clone(), stride.patch(empty, map.runner));
    stops[start.index] = stops[start.index].or(start.cells);
    for &exit in map.exits {
        let Patch { index, cells } = stride.patch(empty, exit);
        (exits[index], stops[index]) = (exits[index].or(cells), stops[index].or(cells));
    }
    let mut corridors = Corridors::new(&mut free, stops, stride);
    let [mut fire, mut runner] = [free.len(); 2].map(Front::new);
    for (index, cells) in fires.into_iter().enumerate() {
        fire.claim(&mut free, index, cells);
    }
    runner.claim(&mut free, start.index, start.cells);

    let (mut minute, mut resume) = (0, 0);
    while !runner.patches.is_empty() || corridors.runners > 0 {
        if minute < resume && fire.patches.is_empty() && corridors.next_turn().is_none() {
            minute += runner.sprint(&mut free, &exits, stride);
        }
        for patch in &runner.patches {
            if patch.cells.meets(exits[patch.index]) {
                return Escape::After(minute + 1);
            }
        }
        if minute >= resume && fire.patches.len() + runner.patches.len() <= MOST_PATCHES {
            for (side, front) in [&mut fire, &mut runner].into_iter().enumerate() {
                while let Some(patch) = front.patches.pop() {
                    corridors.leave(&mut free, patch, 2 * minute + side);
                }
            }
            if corridors.credit < 0 {
                (corridors.credit, resume) = (0, minute + pause);
            }
            minute = corridors.next_turn().map_or(minute, |turn| turn / 2 - 1);
        }
        minute += 1;
        for (side, front) in [&mut fire, &mut runner].into_iter().enumerate() {
            front.advance(&mut free, stride);
            while let Some(patch) = corridors.arrival(2 * minute + side) {
                front.claim(&mut free, patch.index, patch.cells);
            }
        }
    }
    Escape::Impossible
}
