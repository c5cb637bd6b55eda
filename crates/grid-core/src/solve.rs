//! The `main` of a solver that reads with [`Input`].

use crate::{command, Input, InputError};
use std::{fmt, io, process::ExitCode};

/// A solver's whole `main`, for any input: `solver` reads standard input and writes its answers.
///
/// Bad input gets a message and the exit code 1, after the answers written before it. Text left
/// unread is ignored. It adds O(1) to the solver's cost.
///
/// # Panics
/// If the answers cannot be written, as `println!` does.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_core::solve(|input, output| {
///         let [rows, columns] = input.sides()?;
///         let maze = input.letter_map([rows, columns], b".#")?;
///         writeln!(output, "{}", maze.count_where(|cell| cell == b'#'));
///         Ok(())
///     })
/// }
/// ```
pub fn solve(solver: impl FnOnce(&mut Input, &mut Output) -> Result<(), InputError>) -> ExitCode {
    let mut output = Output::default();
    let solved = solver(&mut Input::new(io::stdin()), &mut output);
    print!("{}", output.text);
    let Err(error) = solved else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

/// [`solve`] with the manners of a command, as [`run`](crate::run) has them. It reads the file
/// named as the one argument if there is one, `--help` prints `help`, and text left unread gets a
/// warning.
///
/// The exit code is 0 on success, 1 for bad input or a failed write, and 2 for wrong arguments. It
/// adds O(1) to the solver's cost and 2.5 KiB to its bundle, and panics only if the solver does.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_core::solve_with_help("Doubles a number.", |input, output| {
///         writeln!(output, "{}", 2 * input.number::<i64>()?);
///         Ok(())
///     })
/// }
/// ```
pub fn solve_with_help(
    help: &str,
    solver: impl FnOnce(&mut Input, &mut Output) -> Result<(), InputError>,
) -> ExitCode {
    command::serve(help, |source, typed| {
        let (mut input, mut output) = (Input::new(source), Output::default());
        let solved = solver(&mut input, &mut output);
        if !output.text.is_empty() {
            command::print(output.text.strip_suffix('\n').unwrap_or(&output.text))?;
        }
        solved?;
        // A terminal would make us wait for Ctrl-D.
        Ok(if typed { None } else { input.unread_line() })
    })
}

/// The answers, held until the solver returns so that they are printed at once. `write!` and
/// `writeln!` add to it, and give no error to handle. It takes a byte for each that is written.
///
/// ```
/// let mut output = grid_core::Output::default();
/// writeln!(output, "Problem {}: {}", 1, 20);
/// assert_eq!(output.text(), "Problem 1: 20\n");
/// ```
#[derive(Debug, Default)]
pub struct Output {
    text: String,
}

impl Output {
    /// What `write!` and `writeln!` call. O(length), and never panics.
    ///
    /// ```
    /// let mut output = grid_core::Output::default();
    /// write!(output, "{} ", 1);
    /// assert_eq!(output.text(), "1 ");
    /// ```
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        // A string takes whatever it is given.
        let _ = fmt::write(&mut self.text, text);
    }

    /// All that has been written, for a solver's own tests. O(1), and never panics.
    ///
    /// ```
    /// assert_eq!(grid_core::Output::default().text(), "");
    /// ```
    pub fn text(&self) -> &str {
        &self.text
    }
}
