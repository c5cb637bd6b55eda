//! The program that `judge` or `stress` is given, and how its failures are shown.

use crate::bundle;
use crate::program::{tokens, Limits, Program, Run, Verdict};
use crate::report::{excerpt, harmless, quoted, say, Rejection, BAD};
use crate::shrink::{agreeing_tokens, Contestant};
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Submission {
    /// A .rs, .c, .cpp, .py, .java or .swift file [default: this workspace's bundle]
    #[arg(value_name = "PROGRAM")]
    source: Option<PathBuf>,
    /// A command to run instead, without a shell
    #[arg(last = true, conflicts_with = "source")]
    command: Vec<OsString>,
    /// Seconds of processor time [default: the problem's, with an allowance for Python and Java]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Megabytes of memory [default: the problem's, with an allowance for Python and Java]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e6)
        .ok_or("expected seconds above 0")
}

impl Submission {
    /// Prints CE and gives `None` if the program does not compile.
    pub fn build(&self, workspace: &Workspace, solver: &Solver) -> Result<Option<Contestant>> {
        let built = match &self.source {
            Some(path) => Program::from_source(path),
            None if self.command.is_empty() => bundle::program(workspace, solver, &[]),
            None => Program::from_command(self.command.clone()),
        };
        let program = match built {
            Err(error) if error.is::<Rejection>() => {
                say!("{BAD}CE{BAD:#}: {error}");
                return Ok(None);
            }
            built => built?,
        };
        let allowed = program.allowed(Limits::stated(solver)?);
        let seconds = self.time_limit.unwrap_or(allowed.seconds);
        let limits = Limits { seconds, megabytes: self.memory_limit.unwrap_or(allowed.megabytes) };
        Ok(Some(Contestant { program, limits }))
    }

    /// The arguments that gave this submission, to go at the end of a command.
    pub fn arguments(&self) -> String {
        let mut words: Vec<String> = self.source.iter().map(quoted).collect();
        words.extend(self.time_limit.map(|seconds| format!("--time-limit {seconds}")));
        words.extend(self.memory_limit.map(|megabytes| format!("--memory-limit {megabytes}")));
        words.extend(
            self.command
                .first()
                .map(|_| "--".into())
                .into_iter()
                .chain(self.command.iter().map(quoted)),
        );
        words.iter().map(|word| format!(" {word}")).collect()
    }
}

/// Both answers from just before they differ, and how the program ended if that is the fault.
pub fn describe_failure(run: &Run, answer: &[u8]) -> String {
    const SHOWN: usize = 8;
    let skipped = (agreeing_tokens(&run.stdout, answer) + 1).saturating_sub(SHOWN);
    let show = |text| {
        let word =
            |token| harmless(&String::from_utf8_lossy(token).chars().take(40).collect::<String>());
        let mut words: Vec<String> = tokens(text).skip(skipped).take(SHOWN).map(word).collect();
        words.extend(tokens(text).nth(skipped + SHOWN).map(|_| "...".into()));
        if words.is_empty() {
            "(nothing)".into()
        } else {
            words.join(" ")
        }
    };
    let from = if skipped > 0 { format!("(from token {}) ", skipped + 1) } else { String::new() };
    let mut lines = vec![
        format!("  expected: {from}{}", show(answer)),
        format!("  actual:   {from}{}", show(&run.stdout)),
    ];
    match run.verdict(answer) {
        Verdict::RuntimeError => lines.push(format!("  ended with {}", run.usage.ending)),
        Verdict::TimeLimit if run.usage.seconds() <= run.limits.seconds => lines
            .push(format!("  still waiting after {:.1} s on the clock", run.usage.wall_seconds)),
        _ => {}
    }
    lines.extend(
        (!run.stderr.is_empty())
            .then(|| format!("  stderr:\n{}", excerpt(run.stderr.trim_ascii(), 6))),
    );
    lines.join("\n")
}
