//! The part of a grid that a cell is shut in, if that part is small. It pays on the fire's `bands`.
//! The cost is O(cells / 64) plus the visits.

use super::flood::{Flood, Water};
use super::kernel::portable::PORTABLE;
use super::kernel::{dispatch, Rows, Tile};
use super::sheet::{Sheet, Spot};
use crate::{Board, Cell};

pub struct Pocket {
    /// The open cells that are outside the pocket.
    dry: Sheet,
}

impl Pocket {
    /// The `open` cells that are joined to `start`, if a flood finds them all in so many `visits`.
    pub fn around(start: Cell, open: &Board, visits: usize) -> Option<Pocket> {
        dispatch!(|kernel| {
            let mut flood = Flood { kernel, dry: Sheet::of(kernel, open) };
            let is_shut_in = flood.look_around(Water::at(start, &flood.dry), visits).is_shut_in;
            is_shut_in.then_some(Pocket { dry: flood.dry })
        })
    }

    /// Whether all of `cells`, in the window at `corner`, are open cells outside the pocket.
    pub fn excludes(&self, corner: Spot, cells: Rows) -> bool {
        PORTABLE.load(cells).without(self.dry.window(PORTABLE, corner)).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Picture, Random};

    #[test]
    fn a_pocket_is_all_that_a_cell_is_joined_to_or_nothing() {
        let (mut random, mut found) = (Random(9), 0);
        let first_cell = std::array::from_fn(|row| u16::from(row == 0));
        for _ in 0..200 {
            let picture = Picture::any(&mut random);
            let (open, start) = (picture.board(|cell| cell != b'#'), picture.any_cell(&mut random));
            let Some(pocket) = Pocket::around(start, &open, 12) else { continue };
            let distances = picture.distances(&[start]);
            for cell in open.cells() {
                let is_joined = distances[cell.row][cell.column].is_some();
                assert_eq!(pocket.excludes(Spot::of(cell), first_cell), !is_joined);
            }
            found += 1;
        }
        assert!((100..195).contains(&found), "{found}");
    }
}
