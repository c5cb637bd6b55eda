//! `cargo xtask bench`

use super::flags::Parts;
use crate::bench::{self, Plan};
use crate::models::{self, Size};
use crate::problem::{self, Problem};
use crate::report::{self, say, Status};
use anyhow::{ensure, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Solvers' names or problems' folders [default: boj4179, boj5427 and boj3197]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// A rival to time as well, split into words as a shell would
    #[arg(long, value_name = "COMMAND")]
    against: Vec<String>,
    /// Runs of each program on each family; the median counts
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    runs: u64,
    /// The same seed always gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Rows by columns [default: the statement's largest]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Also time the bundle without AVX2
    #[arg(long)]
    portable: bool,
    /// Also report how much longer the bundle takes on one grid of ten times the cells
    #[arg(long)]
    scaling: bool,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    parts: Parts,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let names: Vec<Option<&Path>> = match &arguments.problems[..] {
        [] if arguments.parts.name_a_program() => vec![None],
        [] => models::ALL.iter().map(|model| Some(Path::new(model.name))).collect(),
        named => named.iter().map(|name| Some(name.as_path())).collect(),
    };
    let open = |name| problem::open(name, &arguments.parts.overrides());
    let problems: Vec<Problem> = names.into_iter().map(open).collect::<Result<_>>()?;
    ensure!(
        arguments.against.is_empty() || problems.len() == 1,
        "--against needs the one problem that the rival solves"
    );
    let &Arguments { runs, seed, size, portable, scaling, .. } = arguments;
    let (plan, mut tables) =
        (Plan { rivals: &arguments.against, runs, seed, size, portable, scaling }, Vec::new());
    for problem in &problems {
        let table = bench::measure(problem, &plan)?;
        if !arguments.json {
            say!("{table}");
        }
        tables.push(table);
    }
    if arguments.json {
        report::json(&tables)?;
    }
    Ok(Status::Passed)
}
