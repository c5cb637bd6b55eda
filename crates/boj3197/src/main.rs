//! BOJ 3197, "Swan Lake": the days until two swans can meet on a melting lake.

mod lake;
mod puddles;
#[cfg(test)]
mod tests;

use grid_core::Format;
use std::process::ExitCode;

const HELP: &str = "\
Usage: boj3197 [FILE]

Prints the days until the two swans can meet. Each day all ice beside water melts.
Reads standard input if no FILE is given:

  ROWS COLUMNS    each 1 to 20000
  ROWS lines of   X ice   . water   L a swan (two, each on water)";

const FORMAT: Format = Format::new(".", "X").with_marks("L", "swans", 2);

fn main() -> ExitCode {
    grid_core::run(HELP, FORMAT, |grid| {
        let (swan, other) = (grid.marks[0], grid.marks[1]);
        puddles::days_until_meeting(&grid.open, swan, other)
            .unwrap_or_else(|| lake::days_until_meeting(grid.open, swan, other))
    })
}
