//! Packs a clean row 64 cells at a time. Comparing 64 bytes with a symbol gives a word of the
//! board directly, and a bit that no symbol claims shows that the row is not clean.

use crate::{bits::board::ones, bits::kernel::Tile, Cell, Grid};

/// Packs `text`, one byte a cell, and says whether it held only `symbols`.
#[inline(always)]
pub fn pack(tile: impl Tile, grid: &mut Grid, row: usize, text: &[u8], symbols: [u8; 4]) -> bool {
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
