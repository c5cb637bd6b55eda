//! `cargo xtask forget`

use super::flags::PartFlags;
use crate::problems;
use anyhow::{ensure, Result};
use judge::problem::boj;
use judge::report::{count, say, Status};
use judge::stress::Remembered;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A BOJ problem's number or address, a problem's folder, cargo-compete's .yml, or a solver of your own
    problem: Option<PathBuf>,
    #[command(flatten)]
    parts: PartFlags,
}

pub fn run(Arguments { problem, parts }: &Arguments) -> Result<Status> {
    ensure!(problem.is_some() || parts.name_a_program(), "name a PROBLEM, or pass its --reference");
    // The archive need not be reached for this.
    let word = problem.as_deref().filter(|path| !path.exists()).and_then(|path| path.to_str());
    if let Some(number) =
        word.and_then(boj::number).filter(|number| !Path::new(&format!("boj{number}")).exists())
    {
        say!(
            "forgot {} of boj{number}",
            count(Remembered::new(&number.to_string(), true).forget()?, "failure")
        );
        return Ok(Status::Passed);
    }
    let found = problems::open(&parts.request(problem.as_deref(), |_| true)?)?;
    say!("forgot {} of {}", count(found.remembered()?.forget()?, "failure"), found.problem.name());
    Ok(Status::Passed)
}
