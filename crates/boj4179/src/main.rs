//! BOJ 4179, "Fire!": the least minutes in which a runner leaves a burning maze.

use grid_core::{escape, Cases, Format};
use std::process::ExitCode;

const HELP: &str = "\
Usage: boj4179 [FILE]

Prints the least minutes in which the runner steps off the grid, or IMPOSSIBLE.
Reads standard input if no FILE is given:

  ROWS COLUMNS    each 1 to 20000
  ROWS lines of   # wall   . floor   J the runner (one)   F fire (any number)

A case count may come first, alone on its line, as in UVa 11624.";

const FORMAT: Format = Format::new(".", "#")
    .with_sources("F")
    .with_marks("J", "runner", 1)
    .with_cases(Cases::OneOrCounted);

fn main() -> ExitCode {
    grid_core::run(HELP, FORMAT, |grid| escape(&grid.open, &grid.sources, grid.marks[0]))
}
