//! Breadth-first search by tiles: one minute moves a tile's whole share of the front with four
//! shifts. Only tiles that hold the front are touched, so a search costs O(cells) on any shape.

use crate::{bits::kernel::Tile, bits::tiles::*};

/// The cells that a search reached in its latest minute.
pub struct Front<T> {
    pub patches: Vec<Patch<T>>,
    previous: Vec<Patch<T>>,
    /// Where each tile last stood in `patches`. Never cleared: a stale entry fails the check.
    slots: Vec<u32>,
}

impl<T: Tile> Front<T> {
    pub fn new(tiles: usize) -> Self {
        Self { patches: vec![], previous: vec![], slots: vec![0; tiles] }
    }

    /// Takes those of `cells` that are `free` into the front.
    #[inline(always)]
    pub fn claim(&mut self, free: &mut [T], index: usize, cells: T) {
        if cells.meets(free[index]) {
            let cells = cells.and(free[index]);
            free[index] = free[index].without(cells);
            match self.patches.get_mut(self.slots[index] as usize) {
                Some(old) if old.index == index => old.cells = old.cells.or(cells),
                _ => {
                    self.slots[index] = self.patches.len() as u32;
                    self.patches.push(Patch { index, cells });
                }
            }
        }
    }

    /// Moves one step onto the `free` cells.
    #[inline(always)]
    pub fn advance(&mut self, free: &mut [T], stride: Stride) {
        if self.patches.is_empty() {
            return;
        }
        std::mem::swap(&mut self.patches, &mut self.previous);
        let mut previous = std::mem::take(&mut self.previous);
        for patch in &previous {
            self.claim(free, patch.index, patch.cells.around());
        }
        // By now most cells across an edge are claimed from inside, so the branches predict well.
        for patch in &previous {
            let (crossed, beside) = (patch.cells.crossed(), stride.beside(patch.index));
            for way in 0..4 {
                self.claim(free, beside[way], crossed[way]);
            }
        }
        previous.clear();
        self.previous = previous;
    }

    /// If the front is one patch, advances it in a register until it could leave its tile or is on
    /// one of `stops`, and returns the minutes. Nothing else may be moving.
    #[inline(always)]
    pub fn sprint(&mut self, free: &mut [T], stops: &[T], stride: Stride) -> usize {
        let [Patch { index, cells }] = &mut self.patches[..] else { return 0 };
        let [north, south, west, east] = stride.entering(free, *index);
        let stops = stops[*index].or(north).or(south).or(west).or(east);
        let (mut open, mut minutes) = (free[*index], 0);
        while cells.any() && !cells.meets(stops) {
            *cells = cells.around().and(open);
            open = open.without(*cells);
            minutes += 1;
        }
        free[*index] = open;
        minutes
    }
}
