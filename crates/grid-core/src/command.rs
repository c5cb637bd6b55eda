use crate::{Format, Grid, Reader};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::{error::Error, fmt::Display, fs::File, process::ExitCode};

/// A solver's whole `main`: prints `solve`'s answer for each grid of standard input, or of the file
/// named as the one argument. `--help` prints `help`. It adds O(text read) to `solve`'s cost, and
/// panics only if `solve` does.
///
/// The exit code is 0 on success, 1 for bad input or a failed write, and 2 for wrong arguments.
///
/// ```no_run
/// # use grid_core::Format;
/// fn main() -> std::process::ExitCode {
///     grid_core::run("Counts the floor cells.", Format::new(".", "#"), |grid| grid.open.cell_count())
/// }
/// ```
pub fn run<A: Display>(help: &str, format: Format, mut solve: impl FnMut(Grid) -> A) -> ExitCode {
    serve(help, |source, typed| {
        let mut reader = Reader::new(source, format);
        while let Some(grid) = reader.next_grid()? {
            print(solve(grid))?;
        }
        // A terminal would make us wait for Ctrl-D.
        Ok(if typed { None } else { reader.leftover_line() })
    })
}

/// Gives `answer` the input that the arguments name, and whether it is being typed. It returns
/// the first line that it left unread.
pub fn serve(
    help: &str,
    answer: impl FnOnce(&mut dyn Read, bool) -> Outcome<Option<usize>>,
) -> ExitCode {
    // Once it has freed a block this large, glibc keeps freed pages instead of faulting in new
    // ones for each grid. The block is never touched, so it takes no memory.
    std::hint::black_box(Vec::<u8>::with_capacity(8 << 20));
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match &arguments[..] {
        [] => answer(&mut io::stdin(), io::stdin().is_terminal()),
        [flag] if flag == "--help" || flag == "-h" => print(help).map(|()| None),
        [path] if !path.to_string_lossy().starts_with('-') => match File::open(path) {
            Ok(mut file) => answer(&mut file, false),
            Err(error) => Err(format!("cannot open {path:?}: {error}").into()),
        },
        _ => return complain("error: expected at most one file name; see --help", 2),
    };
    match outcome {
        Ok(None) => ExitCode::SUCCESS,
        Ok(Some(line)) => {
            complain(&format!("warning: line {line}: ignored text after the last grid"), 0)
        }
        Err(error) => complain(&format!("error: {error}"), 1),
    }
}

type Outcome<T> = Result<T, Box<dyn Error>>;

pub fn print(text: impl Display) -> Outcome<()> {
    match writeln!(io::stdout(), "{text}") {
        // Whoever closed the pipe has read all they want.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the answer: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this cannot panic.
fn complain(message: &str, code: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "{message}");
    code.into()
}
