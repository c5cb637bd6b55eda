//! The workspace's tools. `docs/architecture.md` has the order of the folders.

mod bench;
mod bundle;
mod commands;
mod explain;
mod files;
mod judge;
mod models;
mod parallel;
mod problem;
mod program;
mod report;
mod shrink;
mod snapshot;
mod stress;
mod workspace;

use report::{Rejection, Status};
use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = commands::Command::from_arguments().run();
    program::shut_down();
    ExitCode::from(match outcome {
        Ok(Status::Passed) => 0,
        Ok(Status::Failed) => 1,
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
