//! BOJ 7569, "Tomatoes": the days until ripeness has spread through a stack of boxes, or -1.
//!
//! Reads `COLUMNS ROWS LAYERS`, then rows of 1 (ripe), 0 (unripe) and -1 (empty).

use grid_core::{Input, InputError, Output, SIX};
use std::process::ExitCode;

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;
const EMPTY: i8 = -1;

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let [columns, rows, layers] = input.sides()?;
    let boxes = input.number_map([layers, rows, columns], EMPTY..=RIPE)?;

    let ripening = boxes.search(SIX).through(|cell| cell == UNRIPE).spread(RIPE);
    let all_ripen = ripening.reached == boxes.count_where(|cell| cell != EMPTY);
    writeln!(output, "{}", if all_ripen { ripening.farthest } else { -1 });
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
