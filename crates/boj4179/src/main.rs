//! BOJ 4179, "Fire!". A runner and any number of fires are in a maze. Each minute the fire spreads
//! to the floor beside it, and the runner steps to a cell that is not burning by then. Print the
//! least minutes in which the runner gets off the grid, or IMPOSSIBLE.
//!
//! The plain method keeps a queue for the fire and one for the runner, and moves each a minute at a
//! time, the fire first. It is in `examples/plain4179.rs`.
//!
//! This file only describes the input. The fast method is `escape`, in `crates/grid-core/src/fire`.
//! It wins by keeping a cell in one bit, so that one instruction moves a whole piece of a front
//! where a queue moves one cell. `docs/solvers.md` explains both.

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
