//! The workspace's tools. `docs/architecture.md` has the order of the folders.

mod answers;
mod bundle;
mod cargo;
mod commands;
mod destination;
mod judges;
mod packages;
mod problems;
mod snapshot;
mod submission;
mod walk;
mod workspace;

use judge::program;
use judge::report::{self, Rejection, Status};
use std::process::ExitCode;

pub fn run() -> ExitCode {
    program::report_large_files_as_errors();
    report::set_invocation(cargo::invocation());
    let outcome = commands::Command::from_arguments().run();
    program::shut_down();
    ExitCode::from(match outcome {
        Ok(Status::Passed) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::Undecided) => 2,
        // Whatever else failed then, it failed because of the interrupt.
        Err(_) if program::is_interrupted() => {
            report::error(&anyhow::anyhow!("interrupted"));
            2
        }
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
