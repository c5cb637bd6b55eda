//! `cargo xtask bench`

use super::flags::PartFlags;
use crate::problems::{self, Found};
use crate::submission::Submission;
use anyhow::{ensure, Context, Result};
use grids::models::{self, Model, Size};
use judge::bench::{self, Entrant, Plan, Table, Workload};
use judge::problem::Problem;
use judge::program::{BuildOptions, Program};
use judge::report::{self, say, Status};
use judge::role::Role;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// BOJ numbers, solvers' names or problems' folders [default: boj4179, boj5427 and boj3197]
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
    /// Also time the bundle without AVX2 and the mapped input
    #[arg(long)]
    portable: bool,
    /// Also report how much longer the bundle takes on one grid of ten times the cells
    #[arg(long)]
    scaling: bool,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub parts: PartFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let names: Vec<Option<&Path>> = match &arguments.problems[..] {
        [] if arguments.parts.name_a_program() => vec![None],
        [] => models::ALL.iter().map(|model| Some(Path::new(model.name))).collect(),
        named => named.iter().map(|name| Some(name.as_path())).collect(),
    };
    let open = |name| problems::open(&arguments.parts.request(name, Problem::can_make_cases)?);
    let problems: Vec<Found> = names.into_iter().map(open).collect::<Result<_>>()?;
    ensure!(
        arguments.against.is_empty() || problems.len() == 1,
        "--against needs the one problem that the rival solves"
    );
    let mut tables = Vec::new();
    for problem in &problems {
        let table = measure(problem, arguments)?;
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

fn measure(found: &Found, arguments: &Arguments) -> Result<Table> {
    let (problem, &Arguments { runs, seed, size, scaling, .. }) = (&found.problem, arguments);
    ensure!(
        !problem.checker().is_interactive() && problem.files().are_standard(),
        "bench times programs on their standard streams alone, and {} has an interactor or named files; judge shows each case's time",
        problem.name()
    );
    let workload = match found.shapes() {
        Some(model) => grids::workload(model, seed, size, scaling)?,
        None => {
            ensure!(size.is_none() && !scaling, "--size and --scaling are for the built-in shapes");
            Workload::of_families(problem, seed)?
        }
    };
    let reference = problem.reference_program();
    let textbook =
        found.identity.built_in.filter(|_| reference.is_none()).map(plain_solution).transpose()?;
    let baseline = match (reference, &textbook) {
        (Some(helper), _) => Entrant { name: "reference", program: helper.program()? },
        (None, Some(program)) => Entrant { name: "textbook", program },
        (None, None) => return Err(problem.lacks(Role::Reference)),
    };
    let has_solver = found.identity.solver.is_some();
    ensure!(has_solver || !arguments.portable, "--portable needs a solver of this workspace");
    let build = |flags| {
        let options = BuildOptions { flags, ..Default::default() };
        Submission::OwnSolver.program(found, &options, &arguments.parts.destination)
    };
    let solver = has_solver.then(|| build(Vec::new())).transpose()?;
    let portable = arguments.portable.then(|| build(vec!["--cfg=portable".into()])).transpose()?;
    let variant = portable.as_ref().map(|program| Entrant { name: "portable", program });
    let plan =
        Plan { solver: solver.as_ref(), baseline, variant, rivals: &arguments.against, runs };
    bench::measure(problem, &workload, &plan)
}

/// The solver's plain example, from the sources that xtask was built from. It is read only now, so
/// that editing it does not rebuild xtask.
fn plain_solution(model: &Model) -> Result<Program> {
    let example =
        format!("../crates/{}/examples/{}.rs", model.name, model.name.replace("boj", "plain"));
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(example);
    Program::from_source(&file, &BuildOptions::default())
        .context("bench needs the sources that xtask was built from, or a --reference")
}
