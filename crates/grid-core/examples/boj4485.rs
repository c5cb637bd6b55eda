//! BOJ 4485, "Is the one in green Zelda?": the least sum of cells from corner to corner.
//!
//! Reads cases until a line `0`: each is `N`, then N rows of N digits.

use grid_core::{Input, InputError, Output, FOUR};
use std::process::ExitCode;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let mut case = 0;
    while !input.at_marker("0")? {
        let [side] = input.sides()?;
        let cave = input.digit_map([side, side], 0..=9)?;

        let onward = cave.search(FOUR).with_costs(i64::from).distance([0, 0], cave.corner());
        let lost = i64::from(cave[[0, 0]]) + onward.expect("every cell can be entered");
        case += 1;
        writeln!(output, "Problem {case}: {lost}");
    }
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
