//! `cargo xtask format`

use anyhow::Result;
use judge::files;
use judge::format::draft::{Detail, Draft};
use judge::problem::sources::format::FILE as FORMAT_FILE;
use judge::report::{self, count, note, Status};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Inputs of one problem; more of them give a better guess
    #[arg(value_name = "SAMPLE", required = true)]
    samples: Vec<PathBuf>,
}

pub fn run(Arguments { samples }: &Arguments) -> Result<Status> {
    let inputs = samples.iter().map(|path| files::read_tidy(path)).collect::<Result<Vec<_>>>()?;
    report::print(Draft::new(&inputs)?.text(Detail::Ranges))?;
    let samples = count(samples.len(), "sample");
    note!("this is a guess from {samples}; put in the statement's bounds, and save it as {FORMAT_FILE}");
    Ok(Status::Passed)
}
