//! A file a command: flags in, report out.

mod bench;
mod bundle;
mod class;
mod explain;
mod flags;
mod forget;
mod format;
mod generate;
mod hints;
mod judge;
mod new;
mod stress;
mod test;
mod validate;

use ::judge::program::UnknownLanguage;
use ::judge::report::{invocation, Status};
use anyhow::{anyhow, Result};
use clap::{CommandFactory, FromArgMatches, Parser};

/// A bundler, a judge and a shrinker for contest problems.
///
/// Every command exits 0 on success, 1 when what it checked fails, and 2 when it could not do its job.
#[derive(Parser)]
#[command(version)]
pub enum Command {
    /// Write a solver and its libraries as one source file for a judge
    Bundle(bundle::Arguments),
    /// Check each solver and its bundle against the answers and snapshots in testdata
    Test(test::Arguments),
    /// Give a program a verdict on each case of a problem
    Judge(judge::Arguments),
    /// Look for an input that breaks a program, and shrink it
    Stress(stress::Arguments),
    /// Forget the failures that stress found on a problem, which judge and stress try first
    Forget(forget::Arguments),
    /// Print a legal input, or write the judge's whole suite
    Gen(generate::Arguments),
    /// Say whether inputs are legal by the statement, and where they are not
    Validate(validate::Arguments),
    /// Draft an input's format from samples, to edit and use in place of a generator
    Format(format::Arguments),
    /// Show why an input has the answer it has
    Explain(explain::Arguments),
    /// Time a solver beside a plain solution, a read-only floor and any rivals
    Bench(bench::Arguments),
    /// Start a solver for another problem
    New(new::Arguments),
    #[command(hide = true)]
    Launch,
}

impl Command {
    /// Exits after help or a mistake, naming the command as it was called.
    pub fn from_arguments() -> Command {
        let matches = Command::command().bin_name(invocation()).get_matches();
        Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    /// The flags that name a problem's parts, if the command has them.
    fn part_flags(&self) -> Option<&flags::PartFlags> {
        match self {
            Command::Judge(arguments) => Some(&arguments.entry.parts),
            Command::Stress(arguments) => Some(&arguments.entry.parts),
            Command::Gen(arguments) => Some(&arguments.parts),
            Command::Bench(arguments) => Some(&arguments.parts),
            _ => None,
        }
    }

    pub fn run(self) -> Result<Status> {
        hints::install(self.part_flags().map(flags::PartFlags::repeated).unwrap_or_default());
        let outcome = match self {
            Command::Bundle(arguments) => bundle::run(&arguments),
            Command::Test(arguments) => test::run(&arguments),
            Command::Judge(arguments) => judge::run(&arguments),
            Command::Stress(arguments) => stress::run(&arguments),
            Command::Forget(arguments) => forget::run(&arguments),
            Command::Gen(arguments) => generate::run(&arguments),
            Command::Validate(arguments) => validate::run(&arguments),
            Command::Format(arguments) => format::run(&arguments),
            Command::Explain(arguments) => explain::run(&arguments),
            Command::Bench(arguments) => bench::run(&arguments),
            Command::New(arguments) => new::run(&arguments),
            Command::Launch => ::judge::program::launch(),
        };
        outcome.map_err(|error| match error.is::<UnknownLanguage>() {
            true => anyhow!("{error:#}; to run it as it is, put `--` before it"),
            false => error,
        })
    }
}
