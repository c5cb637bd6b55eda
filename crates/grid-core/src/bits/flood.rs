//! Flood fill by tiles. Order does not matter to a flood, so one visit fills all it can of a tile
//! in a register, and passes the water on to the four tiles beside it. O(cells) at worst.

use super::direction::Direction;
use super::kernel::{Rows, Tile, SIDE};
use super::sheet::{Sheet, Slot, Spot};
use crate::Cell;
use std::collections::VecDeque;

/// Water in one tile.
#[derive(Clone, Copy)]
pub struct Water {
    pub slot: Slot,
    pub cells: Rows,
}

impl Water {
    pub fn at(cell: Cell, sheet: &Sheet) -> Water {
        let mut cells = [0; SIDE];
        cells[cell.row % SIDE] = 1 << (cell.column % SIDE);
        let top = Cell::new(cell.row - cell.row % SIDE, cell.column);
        Water { slot: sheet.slot(Spot::of(top)), cells }
    }
}

pub struct Flood<T> {
    pub kernel: T,
    /// The open cells that the water has not reached.
    pub dry: Sheet,
}

/// What a flood did within a limit of visits.
pub struct Nearby {
    /// The cells that each visit filled.
    pub filled: Vec<Water>,
    /// Whether the water had nowhere else to go.
    pub is_shut_in: bool,
}

impl<T: Tile> Flood<T> {
    /// Floods the tiles nearest to `start` first, and stops after filling `visits` of them.
    #[inline(always)]
    pub fn look_around(&mut self, start: Water, visits: usize) -> Nearby {
        let (mut waiting, mut filled) = (VecDeque::from([start]), Vec::new());
        while let Some(inflow) = waiting.pop_front() {
            if !self.is_dry(inflow) {
                continue;
            }
            if filled.len() == visits {
                return Nearby { filled, is_shut_in: false };
            }
            let wet = self.fill(inflow);
            filled.push(Water { slot: inflow.slot, cells: wet.rows() });
            for direction in Direction::ALL {
                if let Some(next) = self.outflow(inflow.slot, wet, direction) {
                    waiting.push_back(next);
                }
            }
        }
        Nearby { filled, is_shut_in: true }
    }

    #[inline(always)]
    pub fn is_dry(&self, inflow: Water) -> bool {
        self.dry.get(self.kernel, inflow.slot).meets(self.kernel.load(inflow.cells))
    }

    /// Wets all that `inflow` can reach within its tile, and returns those cells.
    #[inline(always)]
    pub fn fill(&mut self, inflow: Water) -> T {
        let dry = self.dry.get(self.kernel, inflow.slot);
        let mut wet = self.kernel.load(inflow.cells).and(dry);
        if dry.equals(self.kernel.load([!0; SIDE])) {
            wet = dry;
        }
        while wet.around().meets(dry.without(wet)) {
            wet = wet.spread(dry).spread(dry).spread(dry).spread(dry);
        }
        self.dry.set(inflow.slot, dry.without(wet));
        wet
    }

    /// The water that flows from the `wet` cells of a tile onto dry cells of the next.
    #[inline(always)]
    pub fn outflow(&self, slot: Slot, wet: T, direction: Direction) -> Option<Water> {
        let slot = self.dry.beside(slot, direction);
        let inflow = Water { slot, cells: wet.crossed(direction).rows() };
        self.is_dry(inflow).then_some(inflow)
    }
}
