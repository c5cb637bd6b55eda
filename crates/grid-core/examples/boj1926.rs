//! BOJ 1926, "Pictures": how many regions of 1s there are, and the area of the largest.
//!
//! Reads `ROWS COLUMNS`, then the rows of 0 (blank) and 1 (painted).

use grid_core::{Input, InputError, Output, FOUR};
use std::process::ExitCode;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let [rows, columns] = input.sides()?;
    let paper = input.digit_map([rows, columns], 0..=1)?;

    let pictures = paper.search(FOUR).through(|cell| cell == 1).regions();
    writeln!(output, "{}", pictures.count());
    writeln!(output, "{}", pictures.sizes().max().unwrap_or(0));
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
