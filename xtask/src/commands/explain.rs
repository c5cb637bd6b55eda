//! `cargo xtask explain`

use anyhow::{ensure, Context, Result};
use grids::explain::page::Page;
use grids::explain::{self, animation, page, terminal};
use grids::models::{self, Parser};
use judge::files;
use judge::report::{self, count, escape_controls, invocation, note, quoted, say, shown, Status};
use std::cell::LazyCell;
use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// boj4179, boj5427 or boj3197
    problem: String,
    /// The input, with at most 4,000,000 cells in a grid [default: standard input]
    file: Option<PathBuf>,
    /// Which case, counted from 1 [default: all, but the first for --gif]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    case: Option<u32>,
    /// Write a page that replays the cases: at most 1,000, with 4,000,000 cells in all
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write the replay as an animation
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = models::find(&arguments.problem)?;
    check_outputs(arguments)?;
    let source: Box<dyn BufRead> = match &arguments.file {
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot open {}", shown(path)))?;
            Box::new(BufReader::new(file))
        }
        None => Box::new(std::io::stdin().lock()),
    };
    let mut parser = Parser::new(problem, source).limited_to(explain::MOST_CELLS);
    let writes_files = arguments.html.is_some() || arguments.gif.is_some();
    let wanted = arguments.case.map(|case| case as usize);
    let printed = wanted.or(writes_files.then_some(1));
    let (mut page, mut case, mut broken) = (Page::default(), 0, None);
    while wanted != Some(case) {
        let grid = match parser.next().transpose() {
            Ok(Some(grid)) => grid,
            ending => {
                broken = ending.err();
                break;
            }
        };
        case += 1;
        let cases = parser.cases();
        let declared = format!("by its first line, the input has {}", count(cases, "case"));
        ensure!(wanted <= Some(cases), "--case is too high: {declared}");
        let replay = LazyCell::new(|| explain::replay(problem, &grid));
        if printed.is_none_or(|printed| printed == case) {
            let view = terminal::view(problem, &replay);
            match cases {
                1 => say!("{view}"),
                _ => say!("== case {case} of {cases} ==\n{view}\n"),
            }
            if let Some(path) = &arguments.gif {
                files::replace_own(path, &animation::gif(&replay)?, animation::is_gif)?;
                note!("wrote {}", shown(path));
            }
        }
        let is_wanted = arguments.html.is_some() && wanted.is_none_or(|wanted| wanted == case);
        if is_wanted && page.takes(case, &grid) {
            page.add(case, &replay)?;
        }
    }
    // At a terminal, looking for more text would wait for Ctrl-D.
    let is_typed = arguments.file.is_none() && std::io::stdin().is_terminal();
    let warning = match &broken {
        Some(error) => Some(format!("The input is broken at {error:#}")),
        None if is_typed || wanted.is_some() => None,
        None => tell_leftover(&mut parser).inspect(|leftover| report::warning(leftover)),
    };
    if let (Some(path), Some(last)) = (&arguments.html, page.last_case) {
        let reading =
            Reading { cases: parser.cases(), read: case, last, warning: warning.as_deref() };
        write_page(&page, path, &reading, arguments)?;
    }
    broken.map_or(Ok(Status::Passed), Err)
}

fn tell_leftover(parser: &mut Parser<impl BufRead>) -> Option<String> {
    let line = parser.leftover_line()?;
    Some(match parser.count {
        Some(cases) => format!(
            "Text from line {line} on is ignored: by its first line, the input has {}.",
            count(cases, "case")
        ),
        None => format!("Text from line {line} on is ignored, since the grid ends before it."),
    })
}

/// How far the input was read.
struct Reading<'a> {
    /// How many cases the input says it has.
    cases: usize,
    read: usize,
    /// The last case that the page holds.
    last: usize,
    /// What is wrong with the text after the cases that were read.
    warning: Option<&'a str>,
}

/// Refuses before anything is read, printed or written.
fn check_outputs(Arguments { file, html, gif, .. }: &Arguments) -> Result<()> {
    let clashes = [
        (html, gif, "--html and --gif"),
        (html, file, "--html and the input"),
        (gif, file, "--gif and the input"),
    ];
    for (one, other, names) in clashes {
        let (Some(one), Some(other)) = (one, other) else { continue };
        let is_same = files::is_same(one, other)?;
        ensure!(!is_same, "{names} are the same file, {}; give each its own", shown(one));
    }
    html.iter().try_for_each(|path| files::check_own(path, page::is_page))?;
    gif.iter().try_for_each(|path| files::check_own(path, animation::is_gif))
}

fn write_page(page: &Page, path: &Path, reading: &Reading, arguments: &Arguments) -> Result<()> {
    let mut title = arguments.problem.clone();
    if let Some(name) = arguments.file.as_deref().and_then(Path::file_name) {
        title = format!("{title}, {}", name.to_string_lossy());
    }
    let left_out = tell_left_out(path, reading, arguments);
    let html = page.html(&title, reading.cases, left_out.as_deref(), reading.warning)?;
    files::replace_own(path, html.as_bytes(), page::is_page)?;
    note!("wrote {}", shown(path));
    left_out.inspect(|left_out| note!("{left_out}"));
    Ok(())
}

/// Which cases the page at `path` lacks, and how to see one of them.
fn tell_left_out(path: &Path, reading: &Reading, arguments: &Arguments) -> Option<String> {
    let &Reading { cases, read, last, .. } = reading;
    let tell = |reason, next| format!("{reason} {}", tell_command(next, path, arguments));
    if arguments.case.is_some() {
        let reason = format!("The page holds only case {last} of {cases}, as --case asked.");
        return (cases > 1).then(|| tell(reason, last % cases + 1));
    }
    let next = last + 1;
    let which = match next == read {
        true => format!("case {next} is"),
        false => format!("cases {next} to {read} are"),
    };
    let reason = format!("A page holds {}, so {which} left out.", page::CAPACITY);
    (next <= read).then(|| tell(reason, next))
}

/// How to write `case` to a page of its own, beside the one at `path`.
fn tell_command(case: usize, path: &Path, Arguments { problem, file, .. }: &Arguments) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let out = argument(&path.with_file_name(format!("{stem}-case-{case}.html")));
    let (lead, file) = match file {
        Some(file) => ("run", format!(" {}", argument(file))),
        None => ("give the same input to", String::new()),
    };
    let command = format!("{} explain {problem}{file} --case {case} --html {out}", invocation());
    format!("To see case {case}, {lead}: {}", escape_controls(&command))
}

/// A path as one word of a command, which cannot be taken for a flag.
fn argument(path: &Path) -> String {
    let is_like_a_flag = path.to_string_lossy().starts_with('-');
    quoted(Path::new(if is_like_a_flag { "." } else { "" }).join(path))
}
