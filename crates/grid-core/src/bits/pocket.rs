//! The part of a grid that a cell is shut in, if that part is small. It pays on the fire's `bands`,
//! which takes 1.4 times as long without it. The cost is O(cells / 64) plus the visits.

use super::board::WORD;
use super::flood::{Flood, Water};
use super::kernel::dispatch;
use super::sheet::Sheet;
use crate::{Board, Cell};

/// The `open` cells that are joined to `start`, if a flood finds them all in so many `visits`.
pub fn pocket(open: &Board, start: Cell, visits: usize) -> Option<Board> {
    let (nearby, sheet) = dispatch!(|kernel| {
        let mut flood = Flood { kernel, dry: Sheet::of(kernel, open) };
        (flood.look_around(Water::at(start, &flood.dry), visits), flood.dry)
    });
    if !nearby.is_shut_in {
        return None;
    }
    let mut pocket = Board::new(open.size);
    for Water { slot, cells } in nearby.filled {
        let corner = sheet.corner(slot);
        for (word, row) in
            pocket.strip_mut(corner.column / WORD)[corner.row..].iter_mut().zip(cells)
        {
            *word |= u64::from(row) << (corner.column % WORD);
        }
    }
    Some(pocket)
}
