//! `cargo xtask stress`

use super::flags::{seconds, Entry};
use crate::problems::{self, placeholder, Found};
use anyhow::Result;
use grids::models::{self, Grid};
use judge::hint::Hint;
use judge::problem::{Case, Problem};
use judge::report::{
    self, count, escape_controls, excerpt, invocation, note, quoted, say, shown, warning,
    Rejection, Status, BAD, GOOD,
};
use judge::role::Role;
use judge::shrink::{self, Shrunk, Stop};
use judge::stress::{self, Equipped, FirstFailure, Keeper, Plan, Session};
use judge::verdict::{describe, Verdict};
use serde::Serialize;
use std::path::PathBuf;

/// Of a longer counterexample, only the first lines are printed.
const MOST_PRINTED_BYTES: usize = 4000;
const FIRST_FAILURE_LINES: usize = 8;
const SHRINK_SECONDS: f64 = 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The same seed tries the same inputs in the same order [default: remembered failures, then 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to look for a failure
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: f64,
    /// How long to shrink one, at most
    #[arg(long, value_name = "S", default_value_t = SHRINK_SECONDS, value_parser = seconds)]
    shrink_seconds: f64,
    /// Write the counterexample here and its answer beside it as .out; neither may exist
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print only the final counterexample, or the summary
    #[arg(long)]
    quiet: bool,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub entry: Entry,
}

#[derive(Serialize)]
struct Report<'a> {
    problem: &'a str,
    program: String,
    verdict: Verdict,
    seed: u64,
    inputs: usize,
    /// They were all that a format of the user's allows.
    tried_all: bool,
    /// Why the program could not be run.
    message: Option<String>,
    counterexample: Option<Counterexample>,
}

#[derive(Serialize)]
struct Counterexample {
    input: String,
    expected: String,
    actual: String,
    detail: String,
    saved: Option<String>,
    first_bytes: usize,
    stopped: Stop,
    repeat: String,
    explain: Option<String>,
    #[serde(skip)]
    size: String,
}

/// One run of the command, with what its messages need.
struct Run<'a> {
    arguments: &'a Arguments,
    found: &'a Found,
    /// Only a drafted format says which inputs are legal.
    is_guessed: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (entry, named) = (&arguments.entry, arguments.entry.named(false)?);
    let Found { problem, identity } =
        problems::open(&entry.request(&named, Problem::can_make_cases)?)?;
    let Equipped { problem, draft, is_guessed } = stress::equip(problem)?;
    if let Some(format) = problem.format().filter(|_| draft.is_none() && !arguments.quiet) {
        note!("the format's rules, as understood:\n    {}\n", format.understood().join("\n    "));
    }
    say_what_is_missing(&problem, draft);
    let target = identity.solver.as_ref().map(|solver| solver.target.clone());
    let keeper = Keeper::new(arguments.save.as_deref(), target, &problem)?;
    let found = &Found { problem, identity };
    let mut report = Report {
        problem: found.problem.name(),
        program: named.submission.name(&found.problem),
        verdict: Verdict::Accepted,
        seed: arguments.seed.unwrap_or(1),
        inputs: 0,
        tried_all: false,
        message: None,
        counterexample: None,
    };
    match named.submission.build(found, &entry.terms()?, entry.destination()) {
        Err(error) if error.is::<Rejection>() => {
            (report.verdict, report.message) = (Verdict::CompileError, Some(error.to_string()));
        }
        built => {
            let session = Session::new(&found.problem, built?, keeper, entry.time_limit)?;
            let remembered = match arguments.seed {
                Some(_) => Vec::new(),
                None => entry.recall(&named, found)?,
            };
            Run { arguments, found, is_guessed }.fill(&mut report, session, &remembered)?
        }
    }
    match arguments.json {
        true => report::json(&report)?,
        false => print(&report)?,
    }
    if is_guessed && report.verdict == Verdict::Accepted {
        note!("the guess keeps to small sizes and to the samples' values; for the statement's bounds, {}", Hint::GiveFormat);
    }
    Ok(Status::passed_if(report.verdict == Verdict::Accepted))
}

fn say_what_is_missing(problem: &Problem, draft: Option<String>) {
    if let Some(draft) = draft {
        let draft = excerpt(draft.as_bytes(), usize::MAX);
        let save = match problem.path().is_some_and(|path| path.is_dir()) {
            true => "to correct it, save it as format.txt or pass --format",
            false => "to correct it, pass --format",
        };
        note!("with no generator, inputs are drawn from this guess at the samples' format; {save}:\n{draft}\n");
    }
    if !problem.can_answer() {
        let missed = match problem.checker().helpers()[..] {
            [] => "for wrong answers, but only for crashes and limits",
            _ => "for answers that are valid but not the best, but only for crashes, limits and what the checker rejects",
        };
        warning(&format!("not looking {missed}: {}", problem.lacks(Role::Reference)));
    }
}

impl Run<'_> {
    fn fill(&self, report: &mut Report, mut session: Session, remembered: &[Case]) -> Result<()> {
        let (problem, seed) = (&self.found.problem, report.seed);
        let (seconds, is_guessed) = (self.arguments.seconds, self.is_guessed);
        let first = session.search(Plan { remembered, seed, seconds, is_guessed });
        report.tried_all = session.has_tried_all && !is_guessed && problem.can_answer();
        report.inputs = session.inputs;
        let Some(first) = placeholder::explaining(problem, first)? else { return Ok(()) };
        self.announce(&first, report.inputs)?;
        let (input, repeat) = (first.failure.input.clone(), self.repeat_command(first.seed));
        let stress::Counterexample { shrunk, saved } =
            session.shrink(first.failure, self.arguments.shrink_seconds, |trials| {
                match self.found.identity.built_in.zip(self.grids(&input)) {
                    Some((model, grids)) => grids::shrink::shrink(model, grids, trials),
                    None => shrink::shrink(problem, seed, trials),
                }
            })?;
        self.warn(&shrunk);
        self.remember(&shrunk, &input);
        let (failure, saved) = (&shrunk.failure, saved.as_deref().map(shown));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        report.verdict = failure.outcome.verdict;
        report.counterexample = Some(Counterexample {
            input: text(&failure.input),
            expected: text(&failure.outcome.answer),
            actual: text(&failure.outcome.run.stdout),
            detail: describe(&failure.outcome, &session.contestant.program),
            first_bytes: input.len(),
            stopped: shrunk.stop,
            repeat,
            explain: saved.as_ref().and_then(|saved| self.explain_command(&shrunk, saved)),
            size: self.size(&failure.input),
            saved,
        });
        Ok(())
    }

    fn announce(&self, first: &FirstFailure, inputs: usize) -> Result<()> {
        let FirstFailure { failure, saved, origin, .. } = first;
        let (verdict, size) = (failure.outcome.verdict, self.size(&failure.input));
        let saved = saved.as_ref().map(|path| format!(", and saved it as {}", shown(path)));
        let line =
            format!("found {verdict} on input {inputs}, of {size}{}", saved.unwrap_or_default());
        if self.arguments.json || self.arguments.quiet {
            note!("{line}");
        } else {
            let from =
                origin.as_ref().map(|origin| format!("\n  from: {}", escape_controls(origin)));
            say!(
                "{line}{}\n{}\n",
                from.unwrap_or_default(),
                excerpt(&failure.input, FIRST_FAILURE_LINES)
            );
        }
        Ok(())
    }

    fn warn(&self, shrunk: &Shrunk) {
        if let Some(fault) = &shrunk.fault {
            warning(&format!("some smaller inputs could not be tried: {fault:#}"));
        }
        match shrunk.stop {
            Stop::Interrupted => note!("interrupted; this is the smallest failure so far"),
            Stop::OutOfTime => {
                note!("this is the smallest failure so far; --shrink-seconds gives more time")
            }
            Stop::NothingHelps => {}
        }
        if self.found.problem.validator().is_none() {
            let lack = self.found.problem.lacks(Role::Validator);
            note!("only other seeds were tried, and a validator would allow more: {lack}");
        }
    }

    /// Remembers the failure, or says why not.
    fn remember(&self, shrunk: &Shrunk, first_input: &[u8]) {
        let advice = placeholder::advice(&self.found.problem, placeholder::NAME);
        if let Some(advice) = advice.filter(|_| first_input == placeholder::INPUT.as_bytes()) {
            note!("{advice}");
        } else if self.is_guessed {
            note!("the counterexample is legal only as far as the guessed format is right, so it is not remembered");
        } else if let Err(error) = self
            .found
            .remembered()
            .and_then(|all| all.add(&shrunk.failure.input, &self.found.problem))
        {
            warning(&format!("the failure is not remembered: {error:#}"));
        }
    }

    fn grids(&self, input: &[u8]) -> Option<Vec<Grid>> {
        self.found.identity.built_in?.parse_strictly(input).ok()
    }

    fn size(&self, input: &[u8]) -> String {
        self.grids(input)
            .map_or(count(input.len(), "byte"), |grids| count(models::cells(&grids), "cell"))
    }

    /// Without a seed, the command finds the failure again because it is remembered.
    fn repeat_command(&self, seed: Option<u64>) -> String {
        let &Arguments { seconds, shrink_seconds, ref entry, .. } = self.arguments;
        let mut own = Vec::from_iter(seed.map(|seed| format!("--seed {seed}")));
        own.push(format!("--seconds {seconds}"));
        own.extend(
            (shrink_seconds != SHRINK_SECONDS)
                .then(|| format!("--shrink-seconds {shrink_seconds}")),
        );
        format!("{} stress {}", invocation(), entry.words(own.join(" ")))
    }

    fn explain_command(&self, Shrunk { failure, .. }: &Shrunk, saved: &str) -> Option<String> {
        let (grids, problem) = (self.grids(&failure.input)?, self.found.problem.name());
        let case = (grids.len() > 1)
            .then(|| format!(" --case {}", grids::shrink::failing_case(failure, &grids) + 1));
        Some(format!(
            "{} explain {problem} {}{}",
            invocation(),
            quoted(saved),
            case.unwrap_or_default()
        ))
    }
}

fn print(
    Report { verdict, seed, inputs, tried_all, message, counterexample, .. }: &Report,
) -> Result<()> {
    let Some(Counterexample { input, detail, saved, repeat, explain, size, .. }) = counterexample
    else {
        match message {
            Some(message) => say!("{BAD}{verdict}{BAD:#}: {message}"),
            None if *tried_all => {
                say!(
                    "{GOOD}no failure{GOOD:#} in {}, and the format allows no other",
                    count(*inputs, "input")
                )
            }
            None => {
                say!("{GOOD}no failure{GOOD:#} in {} with seed {seed}", count(*inputs, "input"))
            }
        }
        return Ok(());
    };
    say!("{BAD}{verdict}{BAD:#} on input {inputs}, shrunk to {size}:\n");
    match input.len() {
        0 => say!("(the input is empty)\n"),
        1..=MOST_PRINTED_BYTES => {
            say!("{}", input.lines().map(|line| escape_controls(line) + "\n").collect::<String>())
        }
        _ => say!("the input starts:\n{}\n", excerpt(input.as_bytes(), FIRST_FAILURE_LINES)),
    }
    let saved = saved.as_ref().map(|saved| format!("saved:   {saved}\n"));
    say!("{detail}\n\n{}repeat:  {repeat}", saved.unwrap_or_default());
    if let Some(explain) = explain {
        say!("explain: {explain}");
    }
    Ok(())
}
