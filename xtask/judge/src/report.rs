//! How every command speaks: results on standard output, the rest on standard error, and colour
//! only on a terminal.

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::OnceLock;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Passed,
    Failed,
    /// Nothing failed, but it is not known to have passed either.
    Undecided,
}

impl Status {
    pub fn passed_if(passed: bool) -> Status {
        if passed {
            Status::Passed
        } else {
            Status::Failed
        }
    }
}

/// An error that is the fault of the thing being checked, so the exit code is 1 and not 2.
#[derive(Debug)]
pub struct Rejection(pub String);

impl Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Rejection {}

/// Prints a line that may hold colours, and returns from the caller if it cannot.
#[macro_export]
macro_rules! say {
    ($($format:tt)*) => {
        $crate::report::print_result(format!($($format)*))?
    };
}

/// Prints a line on standard error.
#[macro_export]
macro_rules! note {
    ($($format:tt)*) => {
        $crate::report::print_note(format!($($format)*))
    };
}

pub use {note, say};

pub fn print_result(line: String) -> Result<()> {
    write_to(anstream::stdout(), line + "\n")
}

pub fn print_note(line: String) {
    let _ = write_to(anstream::stderr(), line + "\n");
}

/// Prints `text` byte for byte.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    write_to(std::io::stdout(), text)
}

fn write_to(mut out: impl Write, text: impl AsRef<[u8]>) -> Result<()> {
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        // Whoever closed the pipe has read all they want.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub fn error(error: &anyhow::Error) {
    note!("{BAD}error{BAD:#}: {error:#}");
}

pub fn warning(message: &str) {
    note!("warning: {message}");
}

/// It shows only on a terminal, and leaves nothing behind.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The path from the current folder, if it is below it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    escape_controls(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}

/// One word of a shell command. On Windows the shell is PowerShell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    if cfg!(unix) {
        return shlex::try_quote(&word).unwrap_or_default().into_owned();
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || r"\/:._+-".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into_owned();
    }
    // PowerShell also takes a curly quote for a straight one.
    let times = |letter| if "'‘’‚‛".contains(letter) { 2 } else { 1 };
    let doubled = word.chars().flat_map(|letter| std::iter::repeat_n(letter, times(letter)));
    format!("'{}'", String::from_iter(doubled))
}

/// The first word of a shell command. PowerShell tells a program its whole path, whatever the user
/// typed, and runs a quoted word only after `&`.
pub fn quoted_program(program: impl AsRef<Path>) -> String {
    let (program, word) = (program.as_ref(), quoted(program.as_ref()));
    if cfg!(unix) {
        return word;
    }
    let is_on_path = |name: &&OsStr| which::which(name).is_ok_and(|found| found == program);
    match program.file_stem().filter(is_on_path) {
        Some(name) => quoted(name),
        None if word.starts_with('\'') => format!("& {word}"),
        None => word,
    }
}

/// The words of a command that the user typed, unless a quote is open. On Windows a backslash is
/// part of a path, and escapes nothing.
pub fn typed_words(text: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() })
}

/// Spells out control characters, so that another program's text cannot drive the terminal.
pub fn escape_controls(text: &str) -> String {
    let spell = |letter: char| {
        if letter.is_control() {
            letter.escape_default().collect()
        } else {
            letter.to_string()
        }
    };
    text.chars().map(spell).collect()
}

/// The first `lines` of another program's text, indented.
pub fn excerpt(bytes: &[u8], lines: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    let indent = |line: &str| {
        format!("    {}", escape_controls(&line.chars().take(200).collect::<String>()))
    };
    let more = text.lines().nth(lines).map(|_| "...");
    text.lines().take(lines).chain(more).map(indent).collect::<Vec<_>>().join("\n")
}

static INVOCATION: OnceLock<String> = OnceLock::new();

pub fn set_invocation(command: String) {
    INVOCATION.get_or_init(|| command);
}

/// The command as the user typed it, for hints.
pub fn invocation() -> &'static str {
    INVOCATION.get().map_or("xtask", String::as_str)
}

pub fn json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)? + "\n")
}
