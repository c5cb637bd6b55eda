//! Packs a clean row 64 cells at a time. Comparing 64 bytes with a symbol gives a word of the
//! board directly, and a bit that no symbol claims shows that the row is not clean.

use crate::kernel::{dispatch, Tile};
use crate::{board::ones, Cell, Grid};

/// Packs `text`, one byte a cell, if it holds only `symbols` and at most `marks_left` marks.
pub fn pack(grid: &mut Grid, row: usize, text: &[u8], symbols: [u8; 4], marks_left: usize) -> bool {
    let before = grid.marks.len();
    let packed = dispatch!(|empty| pack_with(empty, grid, row, text, symbols))
        && grid.marks.len() <= before + marks_left;
    if !packed {
        grid.marks.truncate(before);
    }
    packed
}

#[inline(always)]
fn pack_with(tile: impl Tile, grid: &mut Grid, row: usize, text: &[u8], symbols: [u8; 4]) -> bool {
    let [floor, wall, source, mark] = symbols;
    let mut last = [wall; 64];
    last[..text.len() % 64].copy_from_slice(&text[text.len() / 64 * 64..]);
    for (strip, chunk) in text.chunks(64).enumerate() {
        let (chunk, index) = (chunk.try_into().unwrap_or(&last), grid.open.index(strip, row));
        let open = !tile.matches(chunk, wall);
        grid.open.words[index] = open;
        let other = open & !tile.matches(chunk, floor);
        if other != 0 {
            let (sources, marks) = (tile.matches(chunk, source), tile.matches(chunk, mark));
            if other & !sources & !marks != 0 {
                return false;
            }
            // A page that is never written costs nothing.
            if other & sources != 0 {
                grid.sources.words[index] = other & sources;
            }
            grid.marks.extend(ones(other & marks).map(|bit| Cell::new(row, 64 * strip + bit)));
        }
    }
    true
}
