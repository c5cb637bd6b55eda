//! The judge's reports as lines for a terminal.

use super::class::Row;
use super::kind::Verdict;
use super::session::{CaseReport, Report};
use crate::hint::Hint;
use crate::problem::{GroupReport, Problem, Reason, Suite, Unused};
use crate::program::Limits;
use crate::report::{count, escape_controls, excerpt, BAD, GOOD};
use std::collections::BTreeMap;
use std::path::PathBuf;

const SHORT_INPUT_BYTES: usize = 400;
const MOST_NAMES: usize = 3;
/// One of these is on the line of a compiler's log that says most. A linker's last line says least.
const ERROR_SIGNS: [&str; 3] = ["error", "undefined reference", "multiple definition"];
pub(super) const LET_THROUGH: &str = "the tests let this wrong program through";

fn coloured(verdict: Verdict, width: usize) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{verdict:width$}{style:#}")
}

fn cost(seconds: f64, kilobytes: Option<u64>) -> String {
    let megabytes = |kilobytes| format!("{:6.1} MB", kilobytes as f64 / 1024.0);
    format!(
        "{:5.0} ms {}",
        1000.0 * seconds,
        kilobytes.map_or("memory not measured".into(), megabytes)
    )
}

pub fn heading(problem: &Problem, suite: &Suite, limits: Limits) -> String {
    let seconds = (limits.seconds * 1e3).round() / 1e3;
    format!(
        "{}: {}, {seconds} s, {} MB",
        problem.name(),
        count(suite.tests.len(), "case"),
        limits.megabytes
    )
}

pub fn case(case: &CaseReport) -> String {
    let (verdict, cost) = (coloured(case.verdict, 3), cost(case.seconds, case.peak_kilobytes));
    format!("{verdict} {cost}  {}", escape_controls(&case.name))
}

/// The lines that follow a failure's row, with its `input` if that is given and is short.
pub fn details(case: &CaseReport, input: Option<&PathBuf>) -> String {
    let Some(detail) = &case.detail else { return String::new() };
    let is_short =
        |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() <= SHORT_INPUT_BYTES as u64);
    let text = input.filter(is_short).and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
    let origin = format!("  input:    {}", escape_controls(&case.input));
    let parts = [detail.clone(), origin, excerpt(&text, SHORT_INPUT_BYTES)];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect()
}

/// One row of a class.
pub fn program(report: &Report) -> String {
    let (verdict, name) = (coloured(report.verdict, 3), &report.program);
    let digits = report.total.to_string().len();
    let passed = format!("{:digits$}/{}", report.passed, report.total);
    let cost =
        report.seconds.map_or(" ".repeat(18), |seconds| cost(seconds, report.peak_kilobytes));
    let score = report.score.map(|score| format!("  score {score}")).unwrap_or_default();
    let failure = report.first_failure.as_ref().map(|case| format!("first on {case}"));
    let why = failure.or(reason(report)).map(|why| format!("  {}", escape_controls(&why)));
    format!("{verdict} {passed} {cost}  {name}{score}{}", why.unwrap_or_default())
}

/// Its cases passed and its score, after a verdict for the whole of it.
fn group(group: &GroupReport) -> String {
    let (style, mark) =
        if group.passed == group.total { (GOOD, "passed") } else { (BAD, "failed") };
    let score = group.score.map(|score| format!(", score {score}")).unwrap_or_default();
    let unmet = group
        .unmet
        .as_ref()
        .map(|group| format!(", as it needs group {}", escape_controls(group)))
        .unwrap_or_default();
    let (name, cases) = (escape_controls(&group.name), count(group.total, "case"));
    format!("{style}{mark}{style:#} group {name}: {} of {cases}{score}{unmet}\n", group.passed)
}

/// In one line, why a program could not be built or judged.
pub(super) fn reason(report: &Report) -> Option<String> {
    let lines = || report.message.iter().flat_map(|message| message.lines());
    let is_error = |line: &&str| ERROR_SIGNS.iter().any(|sign| line.to_lowercase().contains(sign));
    let error = lines().find(is_error).filter(|_| report.verdict == Verdict::CompileError);
    error.or(lines().next()).map(|line| line.trim().into())
}

pub fn summary(report: &Report, unused: &[Unused], is_quiet: bool) -> String {
    let verdict = coloured(report.verdict, 0);
    if let Some(message) = &report.message {
        return format!("{verdict}: {message}");
    }
    let first = report
        .first_failure
        .as_ref()
        .map_or(String::new(), |case| format!("first on {}; ", escape_controls(case)));
    let skipped = match report.total - report.cases.len() {
        0 => String::new(),
        skipped => format!(", {skipped} not run ({})", Hint::KeepGoing),
    };
    let score = report.score.map(|score| format!("; score {score}")).unwrap_or_default();
    let line = format!(
        "{verdict}: {first}{} of {} accepted{skipped}{score}",
        report.passed,
        count(report.total, "case")
    );
    report.groups.iter().map(group).chain([with_unused(line, unused, is_quiet)]).collect()
}

pub fn class_summary(rows: &[Row], unused: &[Unused], is_quiet: bool) -> String {
    let accepted = rows.iter().filter(|row| row.report.verdict == Verdict::Accepted).count();
    let let_through = rows.iter().filter(|row| row.is_let_through());
    let summary = format!("{accepted} of {} accepted", count(rows.len(), "program"));
    let lines = let_through.map(|row| format!("{LET_THROUGH}: {}\n", row.report.program));
    lines.chain([with_unused(summary, unused, is_quiet)]).collect()
}

/// The summary counts them, after a line for each reason.
pub fn with_unused(summary: String, unused: &[Unused], is_quiet: bool) -> String {
    let noun = |reason: &Reason| if *reason == Reason::TooLarge { "input" } else { "file" };
    let mut by_reason = BTreeMap::new();
    for Unused { file, reason } in unused {
        by_reason.entry(reason).or_insert_with(Vec::new).push(file.clone());
    }
    let reasons = by_reason.iter().filter(|_| !is_quiet).map(|(reason, files)| {
        format!(
            "not used: {} {}: {}\n",
            count(files.len(), noun(reason)),
            reason.words(),
            some_of(files)
        )
    });
    let total = (!unused.is_empty()).then(|| {
        format!("; {} not used", count(unused.len(), noun(&unused[unused.len() - 1].reason)))
    });
    reasons.chain([summary]).chain(total).collect()
}

pub fn some_of(names: &[String]) -> String {
    let more = names.get(MOST_NAMES).map(|_| "...");
    names.iter().take(MOST_NAMES).map(String::as_str).chain(more).collect::<Vec<_>>().join(", ")
}
