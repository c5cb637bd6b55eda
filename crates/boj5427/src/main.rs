//! BOJ 5427, "Fire": the least minutes in which a runner leaves each of several burning buildings.

use grid_core::{escape, Cases, Format, Header};
use std::process::ExitCode;

const HELP: &str = "\
Usage: boj5427 [FILE]

Prints, for each case, the least minutes in which the runner steps off the grid,
or IMPOSSIBLE. Reads standard input if no FILE is given:

  CASES             then, for each case:
  WIDTH HEIGHT      each 1 to 20000
  HEIGHT lines of   # wall   . floor   @ the runner (one)   * fire (any number)";

const FORMAT: Format = Format::new(".", "#")
    .with_sources("*")
    .with_marks("@", "runner", 1)
    .with_header(Header::ColumnsRows)
    .with_cases(Cases::Counted);

fn main() -> ExitCode {
    grid_core::run(HELP, FORMAT, |grid| escape(&grid.open, &grid.sources, grid.marks[0]))
}
