//! BOJ 1194, "The moon is rising": the fewest moves out of a maze with keys and doors, or -1.
//!
//! Reads `ROWS COLUMNS`, then rows of . # 0 (start) 1 (exit) a-f (keys) A-F (doors).

use grid_core::{Input, InputError, Output, Step, FOUR};
use std::process::ExitCode;

/// The state has a bit for each key that is held.
fn keys_after(step: Step<u8>) -> Option<usize> {
    match step.to {
        key @ b'a'..=b'f' => Some(step.state | 1 << (key - b'a')),
        door @ b'A'..=b'F' if step.state & 1 << (door - b'A') == 0 => None,
        _ => Some(step.state),
    }
}

pub(crate) fn answer(input: &mut Input, output: &mut Output) -> Result<(), InputError> {
    let [rows, columns] = input.sides()?;
    let maze = input.letter_map([rows, columns], b".#01abcdefABCDEF")?;

    let walk = maze.search(FOUR).through(|cell| cell != b'#').with_states(1 << 6, keys_after);
    writeln!(output, "{}", walk.distance(b'0', b'1').unwrap_or(-1));
    Ok(())
}

fn main() -> ExitCode {
    grid_core::solve(answer)
}
