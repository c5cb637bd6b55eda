//! Melting ignores the swans: the water on day d is the first day's water grown by d steps in
//! every direction. And once the swans can meet they always can. So instead of living through each
//! day, double d until they meet and then bisect, growing the water straight to each day tried.
//!
//! That is O(log d) floods, each over 256 cells at a time.

use grid_core::{joined, Board, Cell, Dilation};

pub fn days_until_meeting(water: Board, swan: Cell, other: Cell) -> usize {
    if joined(&water, swan, other) {
        return 0;
    }
    // The water on the last day known to keep them apart, and the first day known to join them:
    // at worst, each swan's own cell melts a way to the middle.
    let mut apart = Dilation::new(water);
    let mut together = swan.distance(other) / 2;

    while apart.radius() + 1 < together {
        let day = (2 * apart.radius() + 1).min((apart.radius() + together) / 2);
        let later = apart.grown_to(day);
        if joined(later.cells(), swan, other) {
            together = day;
        } else {
            apart = later;
        }
    }
    together
}
