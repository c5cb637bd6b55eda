//! The workspace's tools. Each command is one module; this file only parses and dispatches.

mod bench;
mod bundle;
mod cases;
mod explain;
mod files;
mod generate;
mod judge;
mod new;
mod problems;
mod process;
mod report;
mod stress;
mod submission;
mod test;
mod workspace;

use clap::Parser;
use report::{Rejection, Status};
use std::process::ExitCode;

/// Tools for the grid solvers.
///
/// Every command exits 0 on success, 1 when what it checked fails, and 2 when it could not do its job.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Write a solver and its libraries as one source file for a judge
    Bundle(bundle::command::Arguments),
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

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Bundle(arguments) => bundle::command::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Stress(arguments) => stress::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Launch { request } => process::launch(&request),
    };
    ExitCode::from(match outcome {
        Ok(Status::Passed) => 0,
        Ok(Status::Failed) => 1,
        Err(error) => {
            report::error(&error);
            if error.is::<Rejection>() {
                1
            } else {
                2
            }
        }
    })
}
