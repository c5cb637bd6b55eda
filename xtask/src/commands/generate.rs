//! `cargo xtask gen`

use crate::models::{self, Recipe, Size};
use crate::report::{self, count, say, Status};
use anyhow::{ensure, Context, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// boj4179, boj5427 or boj3197
    #[arg(required_unless_present = "list")]
    problem: Option<String>,
    /// What the grid looks like; see --list
    #[arg(default_value = "random")]
    shape: String,
    /// Rows by columns [default: small for `random`, and otherwise the statement's largest]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The same seed always gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases, where the format has a count
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: usize,
    /// Name the shapes instead
    #[arg(long)]
    list: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let named = arguments.problem.as_deref().map(models::find).transpose()?;
    match named {
        Some(problem) if !arguments.list => {
            report::print(&problem.input(&recipe(problem, arguments)?.grids()))?
        }
        _ => {
            for problem in named.map_or(models::ALL.to_vec(), |problem| vec![problem]) {
                if named.is_none() {
                    say!("{}:", problem.name);
                }
                for shape in problem.rules.shapes {
                    say!("{:16}{}", shape.name, shape.about);
                }
            }
        }
    }
    Ok(Status::Passed)
}

fn recipe(problem: &'static models::Model, arguments: &Arguments) -> Result<Recipe> {
    let (name, &Arguments { size, seed, cases, .. }) = (problem.name, arguments);
    let shape = problem.rules.shapes.iter().find(|shape| shape.name == arguments.shape);
    let shape = shape.with_context(|| {
        format!("no shape is called {:?}; see `cargo xtask gen {name} --list`", arguments.shape)
    })?;
    let (most, longest, actors) =
        (problem.most_cases(), problem.longest_side, problem.rules.actors);
    ensure!(
        (1..=most).contains(&cases),
        "an input of {name} has at least 1 and at most {}",
        count(most, "case")
    );
    if let Some(size) = size {
        ensure!(size.rows.max(size.columns) <= longest, "a side of {name} is at most {longest}");
        ensure!(
            size.cells() >= actors,
            "a grid of {name} needs at least {}",
            count(actors, "cell")
        );
    }
    Ok(Recipe { problem, shape, size, seed, cases })
}
