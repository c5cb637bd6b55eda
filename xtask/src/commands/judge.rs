//! `cargo xtask judge`

use super::class::{self, Json, Judging, Output};
use super::flags::Entry;
use crate::problems::{self, placeholder, Found, Request};
use crate::submission::Submission;
use anyhow::{ensure, Result};
use judge::problem::{Case, Problem, Suite, Test};
use judge::report::{self, escape_controls, invocation, note, say, Rejection, Status};
use judge::verdict::{self, view, CaseReport, Contestant, Patience, Report, Verdict};
use std::path::PathBuf;

/// Inputs are printed for the first failures.
const SHOWN_INPUTS: usize = 3;
/// The first failure is shown again at the end if more rows than this have followed it.
const MOST_ROWS_BELOW: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// Judge on this input instead, or on the cases in this folder, in any layout
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    #[command(flatten)]
    class: class::Flags,
    /// Run every case, even after several have broken a limit
    #[arg(long)]
    keep_going: bool,
    /// Stop at the first case that fails
    #[arg(long, conflicts_with = "keep_going")]
    fail_fast: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    pub entry: Entry,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let named = arguments.entry.named(arguments.data.is_some())?;
    if let Some(flag) = arguments.class.name() {
        let has_program = !matches!(named.submission, Submission::OwnSolver);
        ensure!(!has_program, "{flag} takes the place of PROGRAM");
        arguments.class.check_sheet()?;
    }
    let request = arguments.entry.request(&named, Problem::has_answers)?;
    let found = problems::open(&Request { data: arguments.data.as_deref(), ..request })?;
    if let Some(mistake) =
        found.problem.format_mistake().filter(|_| !found.problem.can_make_cases())
    {
        report::warning(&format!("no case is drawn from the format: {mistake}"));
    }
    // A class gets the same cases every time, whatever has been stressed.
    let is_own = arguments.data.is_none() && arguments.class.name().is_none();
    let remembered = match is_own && found.problem.can_answer() {
        true => arguments.entry.recall(&named, &found)?,
        false => Vec::new(),
    };
    let reports = match arguments.class.roster(&found)? {
        Some(roster) => Judging {
            flags: &arguments.class,
            found: &found,
            terms: arguments.entry.terms()?,
            destination: arguments.entry.destination(),
            patience: arguments.patience(),
            output: arguments.output,
        }
        .run(&roster)?,
        None => vec![judge_one(arguments, &found, &named.submission, &remembered)?],
    };
    let any = |is: fn(Verdict) -> bool| reports.iter().any(|report| is(report.verdict));
    Ok(match any(Verdict::is_failure) {
        false if any(|verdict| verdict == Verdict::Unconfirmed) => Status::Undecided,
        has_failure => Status::passed_if(!has_failure),
    })
}

impl Arguments {
    fn patience(&self) -> Patience {
        match (self.fail_fast, self.keep_going) {
            (true, _) => Patience::FirstFailure,
            (_, true) => Patience::EveryCase,
            _ => Patience::FewOverLimits,
        }
    }
}

fn judge_one(
    arguments: &Arguments,
    found: &Found,
    submission: &Submission,
    remembered: &[Case],
) -> Result<Report> {
    let (problem, name) = (&found.problem, submission.name(&found.problem));
    let mut coverage = None;
    let (report, unused) =
        match submission.build(found, &arguments.entry.terms()?, arguments.entry.destination()) {
            // The problem's programs are not built for a program that cannot run.
            Err(error) if error.is::<Rejection>() && problem.has_answers() => {
                let cases =
                    remembered.len() + problem.stored().len() + problem.generator().suite().len();
                (Report::unbuilt(name, &error, cases), problem.unused().to_vec())
            }
            // Without answers, making the suite fails and says what is missing.
            Err(error) if error.is::<Rejection>() => {
                return Suite::new(problem, remembered).and(Err(error))
            }
            Err(error) if submission.is_plain_folder() => {
                return Err(error.context(format!(
                    "cannot build {name} as one program (for a row for each file, use --each)"
                )))
            }
            built => {
                let (contestant, suite) =
                    (built?, placeholder::explaining(problem, Suite::new(problem, remembered))?);
                let report = run_cases(arguments, problem, name, &contestant, &suite)?;
                let unchecked = report.cases.iter().filter(|case| case.unchecked).count();
                coverage = view::coverage(problem, &suite, unchecked);
                (report, suite.unused)
            }
        };
    match arguments.output.json {
        true => report::json(&Json {
            problem: problem.name(),
            report: &report,
            unused: &unused,
            let_through: false,
        })?,
        false => say!("{}", view::summary(&report, &unused, arguments.output.quiet)),
    }
    if let Some(coverage) = coverage.filter(|_| report.verdict == Verdict::Accepted) {
        note!("{coverage}");
    }
    if let Some(advice) =
        report.first_failure.as_ref().and_then(|case| placeholder::advice(problem, case))
    {
        note!("{advice}");
    }
    if report.verdict == Verdict::Accepted && arguments.data.is_none() {
        let stress = format!("{} stress {}", invocation(), arguments.entry.words(String::new()));
        if problem.can_make_cases() {
            note!(
                "these are generated cases, not the judge's own tests; to try many more: {stress}"
            );
        } else if found.is_archived() && !report.cases.iter().any(|case| case.unchecked) {
            note!("these are only the archive's few stored cases, not the judge's own tests");
        }
    }
    Ok(report)
}

fn run_cases(
    arguments: &Arguments,
    problem: &Problem,
    name: String,
    contestant: &Contestant,
    suite: &Suite,
) -> Result<Report> {
    if arguments.output.shows(Verdict::Accepted) {
        say!("{}", view::heading(problem, suite, Some(contestant)));
    }
    let (mut failures, mut first_failure, mut rows_below) = (0, None, 0);
    let on_case = |test: &Test, case: &CaseReport| {
        failures += usize::from(case.verdict != Verdict::Accepted);
        if arguments.output.shows(case.verdict) {
            let details = view::details(case, (failures <= SHOWN_INPUTS).then_some(&test.input));
            say!("{}{details}", view::case(case));
            rows_below += usize::from(first_failure.is_some());
            first_failure = first_failure.take().or((failures > 0).then_some(details));
        }
        Ok(())
    };
    let report = verdict::judge(name, contestant, suite, arguments.patience(), on_case)?;
    if let Some(details) = first_failure.filter(|_| rows_below > MOST_ROWS_BELOW) {
        let name = escape_controls(report.first_failure.as_deref().unwrap_or_default());
        say!("\nthe first failure again, {} on {name}:{details}", report.verdict);
    }
    Ok(report)
}
