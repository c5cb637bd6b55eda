//! `cargo xtask stress`

use super::submission::{self, describe_failure, Submission};
use crate::files;
use crate::models::{self, Grid, Model, Random, Size};
use crate::program::Verdict;
use crate::report::{count, progress, quoted, say, shown, Status, BAD, GOOD};
use crate::shrink::{self, cells, Trial};
use crate::workspace::Workspace;
use anyhow::{ensure, Result};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// A longer counterexample is left in its file.
const MOST_PRINTED_BYTES: usize = 4000;
/// An input gets no further case once it has this many cases or cells.
const MOST_CASES: usize = 20;
const ENOUGH_CELLS: usize = 20_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// boj4179, boj5427 or boj3197
    problem: String,
    #[command(flatten)]
    submission: Submission,
    /// The same seed tries the same inputs in the same order
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to look for a failure
    #[arg(long, value_name = "S", default_value = "10", value_parser = submission::seconds)]
    seconds: f64,
    /// Write the counterexample here and its answer beside it as .out; neither may exist
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = models::find(&arguments.problem)?;
    arguments.save.as_deref().map(check_free).transpose()?;
    let workspace = Workspace::load(None)?;
    let solver = workspace.solver(problem.name)?;
    let Some(contestant) = arguments.submission.build(&workspace, &solver)? else {
        return Ok(Status::Failed);
    };

    let (start, bar) = (Instant::now(), progress(1000));
    let (mut random, mut rounds) = (Random::new(arguments.seed), 0);
    while start.elapsed().as_secs_f64() < arguments.seconds {
        let trial = Trial::new(problem, &contestant, draw(problem, rounds, &mut random))?;
        rounds += 1;
        bar.set_position((1000.0 * start.elapsed().as_secs_f64() / arguments.seconds) as u64);
        bar.set_message(count(rounds, "input"));
        if trial.verdict != Verdict::Accepted {
            let small = shrink::shrink(problem, &contestant, trial, &bar)?;
            bar.finish_and_clear();
            report(problem, &small, rounds, arguments, workspace.target())?;
            return Ok(Status::Failed);
        }
    }
    bar.finish_and_clear();
    say!("{GOOD}no failure{GOOD:#} in {} with seed {}", count(rounds, "input"), arguments.seed);
    Ok(Status::Passed)
}

/// Tiny at first. Later rounds stay mostly small, with a long or a large one now and then.
fn draw_size(problem: &Model, round: usize, random: &mut Random) -> Size {
    let longest = match round {
        0..12 => 4,
        12..60 => 4 + round % 3,
        _ if round % 120 == 119 => return problem.full_size(),
        _ if round % 20 == 19 => 150,
        _ if round % 20 == 9 => {
            let long = Size { rows: 1 + random.below(4), columns: problem.longest_side };
            return random.pick(&[long, long.turned()]);
        }
        _ => random.pick(&[4, 5, 5, 6, 6, 8, 12, 20]),
    };
    random.size(longest)
}

fn draw(problem: &'static Model, round: usize, random: &mut Random) -> Vec<Grid> {
    let (shapes, mut grids) = (problem.rules.shapes, Vec::new());
    while grids.len() < problem.most_cases().min(1 + round).min(MOST_CASES)
        && cells(&grids) < ENOUGH_CELLS
    {
        let size = draw_size(problem, round, random);
        // A shape needs room to show what it is for.
        let is_random = random.percent(if size.cells() > 400 { 10 } else { 80 });
        let shape = &shapes[if is_random { 0 } else { random.below(shapes.len()) }];
        grids.push(shape.build(problem, size, random));
    }
    grids
}

fn check_free(input: &Path) -> Result<()> {
    ensure!(input.with_extension("out") != input, "--save needs a name that does not end in .out");
    for path in [input.to_owned(), input.with_extension("out")] {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists; choose another name for --save",
            shown(&path)
        );
    }
    Ok(())
}

fn report(
    problem: &Model,
    trial: &Trial,
    round: usize,
    arguments: &Arguments,
    target: &Path,
) -> Result<()> {
    let (name, input, size) =
        (problem.name, problem.input(&trial.grids), count(cells(&trial.grids), "cell"));
    say!("{BAD}{}{BAD:#} on input {round}, shrunk to {size}:\n", trial.verdict);
    if input.len() <= MOST_PRINTED_BYTES {
        say!("{input}");
    }
    say!("{}\n", describe_failure(&trial.run, trial.answer.as_bytes()));
    let path = save(&input, &trial.answer, arguments, target)?;
    say!("saved:   {}", shown(&path));
    let Arguments { seed, seconds, submission, .. } = arguments;
    say!(
        "repeat:  cargo xtask stress {name} --seed {seed} --seconds {seconds}{}",
        submission.arguments()
    );
    let case = if trial.grids.len() > 1 {
        format!(" --case {}", trial.failing_case() + 1)
    } else {
        String::new()
    };
    say!("explain: cargo xtask explain {name} {}{case}", quoted(shown(&path)));
    Ok(())
}

/// Without `--save` the input goes under `target`, named for its contents, for `explain` to read.
fn save(input: &str, answer: &str, arguments: &Arguments, target: &Path) -> Result<PathBuf> {
    if let Some(path) = &arguments.save {
        files::create(path, input.as_bytes())?;
        files::create(&path.with_extension("out"), answer.as_bytes())?;
        return Ok(path.clone());
    }
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    let name = |copy: u32| {
        target.join(format!(
            "stress/{}-{:08x}.in",
            arguments.problem,
            (hasher.finish() as u32).wrapping_add(copy)
        ))
    };
    let is_usable =
        |path: &PathBuf| std::fs::read(path).map_or(true, |old| old == input.as_bytes());
    let path = (0..).map(name).find(is_usable).unwrap_or_default();
    if !path.exists() {
        files::create(&path, input.as_bytes())?;
    }
    Ok(path)
}
