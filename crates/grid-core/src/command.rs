use crate::system::{is_file, Mapped};
use crate::{input::buffered, Format, Grid, Reader};
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};
use std::{error::Error, fmt::Display, fs::File, process::ExitCode};

/// The descriptor of standard input.
const STANDARD_INPUT: usize = 0;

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
    serve(named_source(help), |source| {
        let is_typed = source.is_typed();
        let mut reader = Reader::of(source.text(), format);
        while let Some(grid) = reader.next_grid()? {
            print(format_args!("{}\n", solve(grid)))?;
        }
        Ok(if is_typed { None } else { reader.leftover_line() })
    })
}

/// What a solver reads.
pub enum Source {
    StandardInput,
    File(File),
}

impl Source {
    /// Whether this is a terminal, where looking for text after the last case would wait for Ctrl-D.
    pub fn is_typed(&self) -> bool {
        // On Unix the question is an `ioctl`, for which a judge may kill the program. So it is
        // asked only where a terminal has set `TERM`, and never of a file.
        let could_be_terminal = cfg!(windows) || std::env::var_os("TERM").is_some();
        matches!(self, Source::StandardInput)
            && could_be_terminal
            && !is_file(STANDARD_INPUT)
            && io::stdin().is_terminal()
    }

    pub fn reader(&self) -> Box<dyn Read + '_> {
        match self {
            Source::StandardInput => Box::new(io::stdin()),
            Source::File(file) => Box::new(file),
        }
    }

    fn text(&self) -> Box<dyn BufRead + '_> {
        let rest = buffered(self.reader());
        let mapped = matches!(self, Source::StandardInput).then(|| Mapped::new(STANDARD_INPUT));
        let Some(Some(mapped)) = mapped else { return Box::new(rest) };
        Box::new(mapped.chain(rest))
    }
}

/// The source that the arguments name, or else the exit code once they are dealt with.
pub fn named_source(help: &str) -> Result<Source, ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match &arguments[..] {
        [] => Ok(Source::StandardInput),
        [flag] if flag == "--help" || flag == "-h" => {
            Err(print(format_args!("{help}\n")).map_or_else(fail, |()| ExitCode::SUCCESS))
        }
        [path] if !path.to_string_lossy().starts_with('-') => File::open(path)
            .map(Source::File)
            .map_err(|error| fail(format!("cannot open {path:?}: {error}"))),
        _ => Err(complain("error: expected at most one file name; see --help", 2)),
    }
}

/// The one `main` under all the others. `answer` returns the first line that it left unread.
pub fn serve(
    source: Result<Source, ExitCode>,
    answer: impl FnOnce(&Source) -> Outcome<Option<usize>>,
) -> ExitCode {
    // Once it has freed a block this large, glibc keeps freed pages instead of faulting in new
    // ones for each grid. The block is never touched, and a refusal to give it does no harm.
    let _ = std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(1 << 20);
    match source.map(|source| answer(&source)) {
        Err(code) => code,
        Ok(Ok(None)) => ExitCode::SUCCESS,
        Ok(Ok(Some(line))) => {
            complain(&format!("warning: line {line}: ignored text after the last grid"), 0)
        }
        Ok(Err(error)) => fail(error),
    }
}

pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub fn print(text: impl Display) -> Outcome<()> {
    match write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush()) {
        // Whoever closed the pipe has read all they want.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the answer: {error}").into())
        }
        _ => Ok(()),
    }
}

fn fail(error: impl Display) -> ExitCode {
    complain(&format!("error: {error}"), 1)
}

/// Unlike `eprintln!`, this cannot panic.
fn complain(message: &str, code: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "{message}");
    code.into()
}
