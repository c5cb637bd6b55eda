//! The judge's reports as lines for a terminal.

use super::class::Row;
use super::contestant::Contestant;
use super::kind::Verdict;
use super::session::{CaseReport, Report};
use crate::hint::Hint;
use crate::problem::{GroupReport, Problem, Reach, Reason, Suite, Unused};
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

/// The limits are those of the `contestant`, or for a class the problem's own.
pub fn heading(problem: &Problem, suite: &Suite, contestant: Option<&Contestant>) -> String {
    let words = |limits: Limits| format!("{} s, {} MB", limits.rounded_seconds(), limits.megabytes);
    let (stated, own) = (words(problem.limits()), contestant.map(|own| words(own.limits)));
    let limits = match own.filter(|own| *own != stated) {
        Some(own) => format!("{own} for this program (the problem states {stated})"),
        None => stated,
    };
    let guess = contestant.filter(|own| own.is_memory_guessed).map(|_| {
        "\nBOJ may give this language a memory limit of its own, which is not known here, so an MLE may be missed"
    });
    format!(
        "{}: {}, {limits}{}",
        problem.name(),
        count(suite.tests.len(), "case"),
        guess.unwrap_or_default()
    )
}

/// Says what an AC on `suite` covers, if there is anything to say. `unchecked` counts the inputs that
/// have no answer.
pub fn coverage(problem: &Problem, suite: &Suite, unchecked: usize) -> Option<String> {
    let unchecked = (unchecked > 0).then(|| {
        let why = if problem.can_answer() {
            "the reference is too slow or overflows on"
        } else {
            "there is no reference for"
        };
        format!(
            "{why} {}, where a crash or a limit shows but a wrong answer does not",
            count(unchecked, "input")
        )
    });
    let sizes = problem.generator().stand_in().map(|_| sizes(&suite.reaches()));
    sizes.into_iter().chain(unchecked).reduce(|first, second| first + "\n" + &second)
}

fn sizes(reaches: &[Reach]) -> String {
    if reaches.is_empty() {
        return "no bound of the validator's is known to be reached, so a fault at full size may go unseen".into();
    }
    let words = |Reach { name, reached, bound }: &Reach| {
        format!("{} reached {reached} of {bound}", escape_controls(name))
    };
    // A statement gives its sizes first.
    let sizes = &reaches[..reaches.len().min(MOST_NAMES)];
    let far = sizes.iter().filter(|reach| reach.reached < reach.bound / 2);
    let far = far.map(|reach| {
        format!(
            "\nno input from the validator came near the bound of {}, so a fault at that size may go unseen",
            escape_controls(&reach.name)
        )
    });
    Vec::from_iter(sizes.iter().map(words)).join(", ") + &String::from_iter(far)
}

pub fn case(case: &CaseReport) -> String {
    let (verdict, cost) = (coloured(case.verdict, 3), cost(case.seconds, case.peak_kilobytes));
    let remark = if case.unchecked { " (output not checked)" } else { "" };
    format!("{verdict} {cost}  {}{remark}", escape_controls(&case.name))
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
    let noun = |reason: &Reason| {
        if matches!(reason, Reason::TooLarge | Reason::ReferenceFails | Reason::Disputed) {
            "input"
        } else {
            "file"
        }
    };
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
