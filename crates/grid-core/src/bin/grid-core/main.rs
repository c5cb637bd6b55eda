//! Prints a map's table of arrival times.

mod maps;

use grid_core::{Input, Map, FOUR};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::{error::Error, ffi::OsString, fs::File, process::ExitCode};

const HELP: &str = "\
Usage: grid-core [--from SYMBOLS] [--wall SYMBOLS] [FILE]

Prints the minute in which something that spreads one step a minute reaches each cell.
In the table, # is a wall and - is never reached. Reads standard input if no FILE is given.

  --from SYMBOLS   the cells it starts from (default F*)
  --wall SYMBOLS   the cells it cannot enter (default #)

Any other symbol is floor. The map may have a header with its two sides in either order,
and a case count before that.";

struct Options {
    from: String,
    wall: String,
    file: Option<OsString>,
}

fn main() -> ExitCode {
    let (message, code) = match parse(std::env::args_os().skip(1)).map(print) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => match error.downcast_ref::<io::Error>() {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Some(error) => (format!("cannot write the table: {error}"), 1),
            None => (error.to_string(), 1),
        },
        Err(message) => (format!("{message}; see --help"), 2),
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(code)
}

/// `None` asks for help.
fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Option<Options>, String> {
    let mut options = Options { from: "F*".into(), wall: "#".into(), file: None };
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy().into_owned();
        let (flag, joined) =
            text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            let value = joined.map(String::from).or_else(|| arguments.next()?.into_string().ok());
            value.ok_or(format!("{flag} needs its symbols"))
        };
        match flag {
            "--help" | "-h" => return Ok(None),
            "--from" => options.from = value()?,
            "--wall" => options.wall = value()?,
            _ if flag.starts_with('-') => {
                return Err(format!("unknown option {}", flag.escape_debug()))
            }
            _ if options.file.is_none() => options.file = Some(argument),
            _ => return Err("expected at most one file name".into()),
        }
    }
    Ok(Some(options))
}

fn print(options: Option<Options>) -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    let Some(options) = options else {
        return Ok(writeln!(out, "{HELP}").and_then(|()| out.flush())?);
    };
    let source: Box<dyn Read> = match &options.file {
        Some(path) => {
            Box::new(File::open(path).map_err(|error| format!("cannot open {path:?}: {error}"))?)
        }
        None => Box::new(io::stdin()),
    };
    let mut input = Input::new(source);
    let (first, count) = maps::first(&mut input)?;
    write_table(&mut out, &first, &options)?;
    for _ in 1..count {
        let map = maps::next(&mut input)?;
        writeln!(out)?;
        write_table(&mut out, &map, &options)?;
    }
    if options.file.is_some() || !io::stdin().is_terminal() {
        if let Some(line) = input.unread_line() {
            let _ =
                writeln!(io::stderr(), "warning: line {line}: ignored text after the last grid");
        }
    }
    Ok(())
}

fn write_table(out: &mut impl Write, map: &Map<char>, options: &Options) -> io::Result<()> {
    let is_among =
        |list: &str, cell: char| list.chars().any(|symbol| symbol.eq_ignore_ascii_case(&cell));
    let starts = map.points().filter(|&point| is_among(&options.from, map[point]));
    let is_open = |cell| !is_among(&options.wall, cell);
    let times = map.search(FOUR).through(is_open).distances(starts);
    let digits = times.cells().iter().flatten().max().unwrap_or(&0).to_string().len();
    for (cells, times) in map.rows().zip(times.rows()) {
        for (column, (&cell, time)) in cells.iter().zip(times).enumerate() {
            let width = digits + usize::from(column > 0);
            match time {
                Some(minute) => write!(out, "{minute:width$}")?,
                None => write!(out, "{:>width$}", if is_open(cell) { '-' } else { '#' })?,
            }
        }
        writeln!(out)?;
    }
    out.flush()
}
