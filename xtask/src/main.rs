//! The workspace's tools. `docs/architecture.md` has the order of the folders.

mod bench;
mod bundle;
mod commands;
mod explain;
mod files;
mod models;
mod problem;
mod program;
mod report;
mod shrink;
mod snapshot;
mod workspace;

use clap::Parser;
use report::{Rejection, Status};
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(match commands::Command::parse().run() {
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
