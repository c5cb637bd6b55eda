//! BOJ 5427, "Fire". Each of several buildings holds a runner and any number of fires. Each minute
//! the fire spreads to the floor beside it, and the runner steps to a cell that is not burning by
//! then. Print the least minutes in which each runner gets off the grid, or IMPOSSIBLE.
//!
//! The plain method finds when the fire gets to each cell, and then searches from the runner,
//! entering a cell only before that minute. It is in `examples/plain5427.rs`.
//!
//! This file only describes the input. The fast method is `escape`, in `crates/grid-core/src/fire`.
//! It wins by keeping a cell in one bit, so that one instruction moves a whole piece of a front,
//! and by stopping as soon as the runner is out. `docs/solvers.md` explains both.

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
