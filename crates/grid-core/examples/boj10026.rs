//! BOJ 10026, "Red-green blindness": the regions of one colour, and again with red and green alike.
//!
//! Reads `N`, then N rows of N letters R, G and B.

use grid_core::{Input, InputError, Output, FOUR};
use std::process::ExitCode;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let [side] = input.sides()?;
    let picture = input.letter_map([side, side], b"RGB")?;

    let sighted = picture.search(FOUR).regions_by(|a, b| a == b);
    let blind = picture.search(FOUR).regions_by(|a, b| (a == b'B') == (b == b'B'));
    writeln!(output, "{} {}", sighted.count(), blind.count());
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
