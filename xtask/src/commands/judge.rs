//! `cargo xtask judge`

use super::submission::{describe_failure, Submission};
use crate::problem::suite::{self, Test};
use crate::program::{Run, Verdict};
use crate::report::{count, excerpt, harmless, say, Status, BAD, GOOD};
use crate::workspace::Workspace;
use anyhow::Result;
use std::path::PathBuf;

/// Judging stops once cases that broke a limit have taken this long, or are this many.
const PATIENCE_SECONDS: f64 = 2.5;
const PATIENCE_CASES: usize = 3;
/// Inputs are printed for the first failures, if they are short.
const SHOWN_INPUTS: usize = 3;
const SHORT_INPUT_BYTES: usize = 400;

#[derive(clap::Args)]
pub struct Arguments {
    /// boj4179, boj5427, boj3197 or a solver of your own
    problem: String,
    #[command(flatten)]
    submission: Submission,
    /// Judge on the NAME.in files below DIR, each with its NAME.out or NAME.ans
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Run every case, even after several have broken a limit
    #[arg(long)]
    keep_going: bool,
    /// Stop at the first case that fails
    #[arg(long, conflicts_with = "keep_going")]
    fail_fast: bool,
}

struct Failure {
    verdict: Verdict,
    name: String,
    seconds: f64,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::load(None)?;
    let solver = workspace.solver(&arguments.problem)?;
    let tests = suite::suite(&workspace, &solver, arguments.data.as_deref())?;
    let Some(contestant) = arguments.submission.build(&workspace, &solver)? else {
        return Ok(Status::Failed);
    };
    let limits = contestant.limits;
    say!(
        "{}: {}, {} s, {} MB",
        solver.name(),
        count(tests.len(), "case"),
        limits.seconds,
        limits.megabytes
    );
    let (mut failures, mut judged) = (Vec::new(), 0);
    for test in &tests {
        let case = test.prepare(contestant.program.folder())?;
        let run = contestant.program.run(&case.input, limits)?;
        let verdict = run.verdict(&case.answer);
        say!("{}", row(verdict, &run, &case.name));
        judged += 1;
        if verdict != Verdict::Accepted {
            say!("{}", describe_failure(&run, &case.answer));
            say!("{}", describe_input(test, &crate::files::read(&case.input)?, failures.len()));
            failures.push(Failure { verdict, name: case.name, seconds: run.usage.wall_seconds });
        }
        if arguments.fail_fast && !failures.is_empty()
            || !arguments.keep_going && is_hopeless(&failures)
        {
            break;
        }
    }
    summarise(&failures, judged, tests.len())
}

fn row(verdict: Verdict, run: &Run, name: &str) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    let megabytes = |kilobytes| format!("{:6.1} MB", kilobytes as f64 / 1024.0);
    let memory = run.usage.peak_kilobytes.map_or("memory not measured".into(), megabytes);
    format!(
        "{style}{verdict:3}{style:#} {:5.0} ms {memory}  {}",
        1000.0 * run.usage.seconds(),
        harmless(name)
    )
}

fn describe_input(test: &Test, input: &[u8], earlier_failures: usize) -> String {
    let mut text = format!("  input:    {}", test.origin());
    if earlier_failures < SHOWN_INPUTS && input.len() <= SHORT_INPUT_BYTES {
        text += &format!("\n{}", excerpt(input, SHORT_INPUT_BYTES));
    }
    text
}

fn is_hopeless(failures: &[Failure]) -> bool {
    let over = || {
        failures
            .iter()
            .filter(|it| !matches!(it.verdict, Verdict::WrongAnswer | Verdict::RuntimeError))
    };
    over().count() >= PATIENCE_CASES
        || over().map(|failure| failure.seconds).sum::<f64>() >= PATIENCE_SECONDS
}

fn summarise(failures: &[Failure], judged: usize, total: usize) -> Result<Status> {
    let accepted = format!("{} of {} accepted", judged - failures.len(), count(total, "case"));
    let Some(Failure { verdict, name, .. }) = failures.first() else {
        say!("{GOOD}AC{GOOD:#}: {accepted}");
        return Ok(Status::Passed);
    };
    let skipped = match total - judged {
        0 => String::new(),
        skipped => format!(", {skipped} not run (see --keep-going)"),
    };
    say!("{BAD}{verdict}{BAD:#}: first on {}; {accepted}{skipped}", harmless(name));
    Ok(Status::Failed)
}
