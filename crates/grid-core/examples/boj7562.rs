//! BOJ 7562, "Knight moves": the fewest moves from one square to another.
//!
//! Reads `CASES`, then for each `SIDE` and the `ROW COLUMN` of a knight and a goal.

use grid_core::{Input, InputError, Map, Output, KNIGHT};
use std::process::ExitCode;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let cases: usize = input.number()?;
    for _ in 0..cases {
        let [side] = input.sides()?;
        let board = Map::filled([side, side], ());
        let knight = input.point(&board, 0)?;
        let goal = input.point(&board, 0)?;

        writeln!(output, "{}", board.search(KNIGHT).distance(knight, goal).unwrap_or(-1));
    }
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
