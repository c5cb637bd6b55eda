//! BOJ 2206, "Break a wall and move": the cells on the shortest path that breaks at most one wall.
//!
//! Reads `ROWS COLUMNS`, then the rows of 0 (floor) and 1 (wall).

use grid_core::{Input, InputError, Output, FOUR};
use std::process::ExitCode;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let [rows, columns] = input.sides()?;
    let maze = input.digit_map([rows, columns], 0..=1)?;

    let walk = maze.search(FOUR).through(|cell| cell == 0).breaking(1);
    let steps = walk.distance([0, 0], maze.corner());
    writeln!(output, "{}", steps.map_or(-1, |steps| steps + 1));
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
