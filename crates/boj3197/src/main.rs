//! BOJ 3197, "Swan Lake". Two swans are on a lake of water and ice. Each day all the ice that is
//! beside water melts, and a swan can swim any distance through water. Print the number of days
//! until the swans can meet.
//!
//! The plain method keeps a queue for the water and one for a swan, and each keeps the ice that it
//! met for tomorrow. It is in `examples/plain3197.rs`.
//!
//! The fast method is in `lake.rs`. It wins by keeping a cell in one bit, and by a binary search
//! for the day, so that it floods the lake about twenty times at most, 256 cells at a time.
//! `puddles.rs` answers a lake with little water. `docs/solvers.md` explains them all.

mod lake;
mod puddles;
#[cfg(test)]
mod tests;

use grid_core::Format;
use std::process::ExitCode;

const HELP: &str = "\
Usage: boj3197 [FILE]

Prints the days until the two swans can meet. Each day all ice beside water melts.
Reads standard input if no FILE is given:

  ROWS COLUMNS    each 1 to 20000
  ROWS lines of   X ice   . water   L a swan (two, each on water)";

const FORMAT: Format = Format::new(".", "X").with_marks("L", "swans", 2);

fn main() -> ExitCode {
    grid_core::run(HELP, FORMAT, |grid| {
        let (swan, other) = (grid.marks[0], grid.marks[1]);
        puddles::days_until_meeting(&grid.open, swan, other)
            .unwrap_or_else(|| lake::days_until_meeting(grid.open, swan, other))
    })
}
