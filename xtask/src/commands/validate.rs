//! `cargo xtask validate`

use super::flags::PartFlags;
use crate::problems;
use anyhow::{ensure, Result};
use grids::models;
use judge::files;
use judge::report::{excerpt, say, shown, Status, BAD, GOOD};
use judge::role::Role;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A BOJ problem's number or address, a problem's folder, cargo-compete's .yml, or a solver of your own
    problem: PathBuf,
    /// The inputs to check
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    parts: PartFlags,
}

pub fn run(Arguments { problem: first, files, parts }: &Arguments) -> Result<Status> {
    let is_input = parts.name_a_program()
        && first.is_file()
        && first.to_str().and_then(models::named).is_none();
    let files: Vec<&PathBuf> = is_input.then_some(first).into_iter().chain(files).collect();
    ensure!(!files.is_empty(), "name the FILE to check");
    let request =
        parts.request((!is_input).then_some(first), |problem| problem.validator().is_some())?;
    let problem = problems::open(&request)?.problem;
    let validator = problem.validator().ok_or_else(|| problem.lacks(Role::Validator))?;
    let mut status = Status::Passed;
    for file in files {
        let text = files::read(file)?;
        let own = validator.for_stored(file);
        match own.as_deref().unwrap_or(validator).verdict_on(&text)? {
            None => say!("{GOOD}legal{GOOD:#}    {}", shown(file)),
            Some(why) => {
                say!("{BAD}illegal{BAD:#}  {}\n{}", shown(file), excerpt(why.as_bytes(), 8));
                status = Status::Failed;
            }
        }
    }
    Ok(status)
}
