//! BOJ 1261, "Algospot": the fewest walls to break on the way from corner to corner.
//!
//! Reads `COLUMNS ROWS`, then the rows of 0 (floor) and 1 (wall).

use grid_core::{Input, InputError, Output, FOUR};
use std::process::ExitCode;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let [columns, rows] = input.sides()?;
    let maze = input.digit_map([rows, columns], 0..=1)?;

    let walls = maze.search(FOUR).with_costs(i64::from).distance([0, 0], maze.corner());
    writeln!(output, "{}", walls.expect("every cell can be entered"));
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
