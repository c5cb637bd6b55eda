//! A file a command: flags in, report out.

mod bench;
mod bundle;
mod explain;
mod generate;
mod judge;
mod new;
mod stress;
mod submission;
mod test;

use crate::report::Status;
use anyhow::Result;
use clap::Parser;

/// Tools for the grid solvers.
///
/// Every command exits 0 on success, 1 when what it checked fails, and 2 when it could not do its job.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
pub enum Command {
    /// Write a solver and its libraries as one source file for a judge
    Bundle(bundle::Arguments),
    /// Check each solver and its bundle against the answers and snapshots in testdata
    Test(test::Arguments),
    /// Give a program a verdict on each case of a problem
    Judge(judge::Arguments),
    /// Look for an input that breaks a program, and shrink it
    Stress(stress::Arguments),
    /// Print a legal input
    Gen(generate::Arguments),
    /// Show why an input has the answer it has
    Explain(explain::Arguments),
    /// Time the bundles beside a textbook solver, a read-only floor and any rivals
    Bench(bench::Arguments),
    /// Start a solver for another problem
    New(new::Arguments),
    #[command(hide = true)]
    Launch { request: String },
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Command::Bundle(arguments) => bundle::run(&arguments),
            Command::Test(arguments) => test::run(&arguments),
            Command::Judge(arguments) => judge::run(&arguments),
            Command::Stress(arguments) => stress::run(&arguments),
            Command::Gen(arguments) => generate::run(&arguments),
            Command::Explain(arguments) => explain::run(&arguments),
            Command::Bench(arguments) => bench::run(&arguments),
            Command::New(arguments) => new::run(&arguments),
            Command::Launch { request } => crate::program::launch(&request),
        }
    }
}
