//! `cargo xtask bench`: whole-process times, with the programs taking turns so that the machine's
//! drift falls on all alike.

use crate::bench::table::{Family, Measurement, Table};
use crate::bundle;
use crate::models::{self, Model, Recipe, Shape, Size};
use crate::program::{scratch_folder, Limits, Program, Verdict};
use crate::report::{self, progress, say, Rejection, Status};
use crate::workspace::Workspace;
use anyhow::{bail, ensure, Context, Result};
use std::path::Path;

/// One grid a file would measure little but the start of the process.
const COUNTED_CASES: usize = 10;
const FLOOR: &str = "floor";

#[derive(clap::Args)]
pub struct Arguments {
    /// boj4179, boj5427 or boj3197 [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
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
}

struct Entrant {
    name: String,
    program: Program,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut chosen: Vec<&Model> =
        arguments.problems.iter().map(|name| models::find(name)).collect::<Result<_>>()?;
    ensure!(
        arguments.against.is_empty() || chosen.len() == 1,
        "--against needs the one problem that the rival solves"
    );
    ensure!(arguments.size.is_none_or(|size| size.cells() > 1), "--size needs at least 2 cells");
    if chosen.is_empty() {
        chosen.extend(models::ALL);
    }
    let (workspace, mut tables) = (Workspace::load(None)?, Vec::new());
    for problem in chosen {
        let table = measure_problem(&workspace, problem, arguments)?;
        if !arguments.json {
            say!("{table}");
        }
        tables.push(table);
    }
    if arguments.json {
        report::print(&(serde_json::to_string_pretty(&tables)? + "\n"))?;
    }
    Ok(Status::Passed)
}

/// The solver, the textbook solution, and then the rest.
fn entrants(workspace: &Workspace, problem: &Model, arguments: &Arguments) -> Result<Vec<Entrant>> {
    let (solver, folder) = (workspace.solver(problem.name)?, scratch_folder()?);
    let compile = |source: &str| {
        let path = folder.path().join("main.rs");
        std::fs::write(&path, source)?;
        Program::from_source(&path)
    };
    let entrant = |name: &str, program| Entrant { name: name.into(), program };
    let mut entrants = vec![
        entrant("solver", bundle::program(workspace, &solver, &[])?),
        entrant("textbook", compile(problem.rules.textbook)?.with_argument(problem.name)),
        entrant(FLOOR, compile(include_str!("../../examples/floor.rs"))?),
    ];
    if arguments.portable {
        entrants
            .push(entrant("portable", bundle::program(workspace, &solver, &["--cfg=portable"])?));
    }
    for (command, number) in arguments.against.iter().zip(1..) {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.with_context(|| format!("{command:?} is not a command"))?;
        entrants.push(entrant(
            &format!("rival {number}"),
            Program::from_command(words.into_iter().map(Into::into).collect())?,
        ));
    }
    Ok(entrants)
}

fn measure_problem(
    workspace: &Workspace,
    problem: &'static Model,
    arguments: &Arguments,
) -> Result<Table> {
    let shapes: Vec<&Shape> =
        problem.rules.shapes.iter().filter(|shape| !shape.is_random()).collect();
    let bar = progress(shapes.len() as u64).with_message(format!("{}: building", problem.name));
    bar.tick();
    let (entrants, folder) = (entrants(workspace, problem, arguments)?, scratch_folder()?);
    let (size, cases) =
        (arguments.size.unwrap_or(problem.full_size()), problem.most_cases().min(COUNTED_CASES));
    let mut families = Vec::new();
    for shape in shapes {
        bar.set_message(format!("{}: {}", problem.name, shape.name));
        let recipe = Recipe { problem, shape, size: Some(size), seed: arguments.seed, cases };
        let race = |recipe, entrants| race(recipe, entrants, arguments.runs, folder.path());
        let programs = race(recipe, &entrants)?;
        let mut scaling = None;
        if arguments.scaling {
            let grow = |side: usize| {
                ((side as f64 * 10f64.sqrt()).round() as usize).min(Size::LONGEST_SIDE)
            };
            let sizes = [size, Size { rows: grow(size.rows), columns: grow(size.columns) }];
            let [small, large] = sizes
                .map(|size| race(Recipe { size: Some(size), cases: 1, ..recipe }, &entrants[..2]));
            scaling = Some(large?[0].milliseconds / small?[0].milliseconds);
        }
        families.push(Family { name: shape.name, programs, scaling });
        bar.inc(1);
    }
    Ok(Table::new(problem.name, size, cases, arguments.against.clone(), families))
}

/// Every answer must be the textbook solution's.
fn race(
    recipe: Recipe,
    entrants: &[Entrant],
    runs: u64,
    folder: &Path,
) -> Result<Vec<Measurement>> {
    let input = folder.join("input");
    std::fs::write(&input, recipe.problem.input(&recipe.grids()))?;
    let answer = entrants[1].program.run(&input, Limits::GENEROUS)?.stdout;
    let mut usages: Vec<_> = entrants.iter().map(|_| Vec::new()).collect();
    for _ in 0..runs {
        for (Entrant { name, program }, usages) in entrants.iter().zip(&mut usages) {
            let run = program.run(&input, Limits::GENEROUS)?;
            let verdict = run.verdict(if name == FLOOR { b"" } else { &answer });
            if verdict != Verdict::Accepted {
                bail!(Rejection(format!(
                    "{name} disagrees with the textbook solution ({verdict}) on `{}`",
                    recipe.command()
                )));
            }
            usages.push(run.usage);
        }
    }
    Ok(entrants
        .iter()
        .zip(usages)
        .map(|(entrant, usages)| Measurement::new(&entrant.name, usages))
        .collect())
}
