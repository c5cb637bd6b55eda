//! A failure in words: where the output went wrong, and how the program ended.

use super::contestant::{Outcome, Talk};
use super::kind::Verdict;
use crate::hint::Hint;
use crate::problem::{Difference, Ruling};
use crate::program::{usual_cause, Language, Program};
use crate::report::{escape_controls, excerpt, shown};
use std::path::Path;

/// A long line is shown from this many bytes before the difference to that many after it.
const BEFORE: usize = 40;
const AFTER: usize = 60;
const SHOWN_LINES: usize = 6;
/// One of these is on the line of a sanitizer's report or a panic that says what happened.
const REPORT_SIGNS: [&str; 5] =
    ["runtime error:", "Assertion", "panicked at", "terminate called", "ERROR: AddressSanitizer"];
const STACK_SIGNS: [&str; 3] = ["#0 ", "stack backtrace:", "AddressSanitizer:DEADLYSIGNAL"];

pub fn describe(outcome: &Outcome, program: &Program) -> String {
    let mut lines = match &outcome.ruling {
        Ruling::Right => Vec::new(),
        Ruling::Unsure(why) => vec![format!("  {why}")],
        Ruling::Differs(at) => difference(&outcome.run.stdout, &outcome.answer, *at),
        Ruling::Wrong(words) if outcome.talk.is_some() => {
            vec![format!("  the interactor says:\n{}", block(words.as_bytes()))]
        }
        Ruling::Wrong(words) => {
            let mut lines = vec![format!("  the checker says:\n{}", block(words.as_bytes()))];
            lines.extend(
                outcome
                    .has_answer
                    .then(|| format!("  one right answer:\n{}", block(&outcome.answer))),
            );
            lines.push(format!("  actual:\n{}", block(&outcome.run.stdout)));
            lines
        }
    };
    lines.extend(outcome.missing_file.iter().map(|name| {
        format!(
            "  the program must write its output to {}, and made no such file",
            escape_controls(name)
        )
    }));
    lines.extend(ending(outcome, program));
    lines.extend(outcome.talk.iter().map(conversation));
    lines.extend(complaint(outcome, program));
    lines.join("\n")
}

fn conversation(Talk { last_lines, .. }: &Talk) -> String {
    match &last_lines[..] {
        [] => "  neither side has said anything".into(),
        lines => format!("  the conversation ends:\n    {}", lines.join("\n    ")),
    }
}

fn block(text: &[u8]) -> String {
    excerpt(if text.trim_ascii().is_empty() { b"(nothing)" } else { text }, SHOWN_LINES)
}

fn difference(output: &[u8], answer: &[u8], at: Difference) -> Vec<String> {
    let (wanted, given) = (
        Spot::new(answer, at.in_answer, at.is_in_blanks),
        Spot::new(output, at.in_output, at.is_in_blanks),
    );
    let place = match (&wanted, &given) {
        (Some(wanted), Some(given)) if wanted.line != given.line => {
            format!("{} (line {} of the output)", wanted.place(), given.line)
        }
        (Some(spot), _) | (_, Some(spot)) => spot.place(),
        (None, None) => String::new(),
    };
    let show = |spot: Option<Spot>, text: &[u8]| match spot {
        Some(spot) if at.is_in_blanks && spot.text.is_empty() => "(an empty line)".into(),
        Some(spot) if at.is_in_blanks => spot.text.replace(' ', "·"),
        Some(spot) => spot.text,
        None if text.trim_ascii().is_empty() => "(nothing)".into(),
        None => "(nothing more)".into(),
    };
    let mut lines = Vec::from_iter((!output.is_empty()).then(|| format!("  differs:  {place}")));
    lines.push(format!("  expected: {}", show(wanted, answer)));
    lines.push(format!("  actual:   {}", show(given, output)));
    if at.is_in_blanks {
        lines.push(
            "  only blanks (shown as ·) or line ends differ, and this problem minds them".into(),
        );
    }
    lines
}

/// A place in a text, and what is around it on its line.
struct Spot {
    line: usize,
    word: usize,
    text: String,
}

impl Spot {
    /// `None` at the end of the text.
    fn new(text: &[u8], at: usize, keeps_blanks: bool) -> Option<Spot> {
        let (before, after) = text.split_at_checked(at).filter(|(_, after)| !after.is_empty())?;
        let left = before.rsplit(|&byte| byte == b'\n').next()?;
        let right = after.split(|&byte| byte == b'\n').next()?;
        let right = if keeps_blanks { right } else { right.trim_ascii_end() };
        let (from, to) = (left.len().saturating_sub(BEFORE), right.len().min(AFTER));
        let [start, end] =
            [from > 0, to < right.len()].map(|is_cut| if is_cut { "..." } else { "" });
        let window = [&left[from..], &right[..to]].concat();
        // A byte order mark shows as nothing, and would make two lines look alike.
        let window =
            escape_controls(&String::from_utf8_lossy(&window)).replace('\u{feff}', "\\u{feff}");
        Some(Spot {
            line: before.iter().filter(|&&byte| byte == b'\n').count() + 1,
            word: left.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count() + 1,
            text: format!("{start}{window}{end}"),
        })
    }

    fn place(&self) -> String {
        match self.word {
            1 => format!("line {}", self.line),
            word => format!("line {}, word {word}", self.line),
        }
    }
}

fn ending(Outcome { verdict, run, talk, .. }: &Outcome, program: &Program) -> Vec<String> {
    let mut lines = Vec::new();
    match verdict {
        Verdict::RuntimeError => {
            let cause = run
                .usage
                .signal
                .and_then(usual_cause)
                .map(|cause| format!("; the usual cause is {cause}"));
            lines.push(format!("  ended with {}{}", run.usage.ending, cause.unwrap_or_default()));
            let has_sanitizers = program.language().is_none_or(Language::can_name_faulty_line);
            match program.origin() {
                _ if !has_sanitizers || program.is_sanitized() => {}
                Some(_) => lines.push(format!("  {}", Hint::Sanitize)),
                None if run.usage.signal.is_some() => {
                    lines.push(format!("  given the source file, {}", Hint::Sanitize))
                }
                None => {}
            }
        }
        Verdict::TimeLimit if talk.as_ref().is_some_and(|talk| talk.is_stalled) => lines.push(
            "  the program and the interactor wait for each other; flush the output after each line".into(),
        ),
        Verdict::TimeLimit if run.usage.seconds() <= run.limits.seconds => lines
            .push(format!("  still waiting after {:.1} s on the clock", run.usage.wall_seconds)),
        Verdict::TimeLimit => lines.push(format!("  took more than {} s", run.limits.rounded_seconds())),
        Verdict::MemoryLimit => lines.push(format!("  needed more than {} MB", run.limits.megabytes)),
        Verdict::OutputLimit => lines.push(format!("  printed more than {} MiB", run.limits.output_bytes >> 20)),
        _ => {}
    }
    lines
}

/// Standard error: its start, or of a crash the part that says why.
fn complaint(outcome: &Outcome, program: &Program) -> Vec<String> {
    let said = String::from_utf8_lossy(outcome.run.stderr.trim_ascii()).into_owned();
    let said = program.origin().map_or(said.clone(), |origin| origin.in_users_terms(&said));
    let (mut lines, mut at_line): (Vec<&str>, _) = (said.lines().collect(), None);
    if outcome.verdict == Verdict::RuntimeError {
        lines.drain(..start_of_report(&lines, program));
        let origin = program.origin().filter(|_| program.is_sanitized());
        at_line = origin.and_then(|origin| users_line(&lines, &origin.file));
    }
    if at_line.is_some() {
        // The stack that follows a report is long, and its one useful line is known now.
        let is_stack =
            |line: &&str| STACK_SIGNS.iter().any(|sign| line.trim_start().starts_with(sign));
        lines.truncate(lines.iter().position(is_stack).unwrap_or(lines.len()));
        // libstdc++ puts a long template before what it found.
        lines.iter_mut().for_each(|line| *line = &line[line.find("Assertion '").unwrap_or(0)..]);
    }
    let stderr = excerpt(lines.join("\n").as_bytes(), SHOWN_LINES);
    (!lines.is_empty()).then(|| format!("  stderr:\n{stderr}")).into_iter().chain(at_line).collect()
}

/// Past the program's own debugging prints.
fn start_of_report(lines: &[&str], program: &Program) -> usize {
    let own_sign = program.language().and_then(|language| language.crash_sign);
    let is_start =
        |line: &&str| REPORT_SIGNS.iter().chain(&own_sign).any(|sign| line.contains(sign));
    match lines.iter().position(is_start) {
        // Python puts the reason last.
        Some(start) if lines[start].starts_with("Traceback") => {
            start.max(lines.len().saturating_sub(SHOWN_LINES))
        }
        start => start.unwrap_or(0),
    }
}

/// The first line of the user's own file that a report names, with its text.
fn users_line(report: &[&str], file: &Path) -> Option<String> {
    let name = format!("{}:", crate::files::name_of(file));
    let number = |line: &&str| {
        let (before, after) = line.split_once(&name)?;
        let is_whole_name =
            !before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        let is_library = before.contains("/rustc/");
        let digits = after.split(|letter: char| !letter.is_ascii_digit()).next()?;
        digits.parse::<usize>().ok().filter(|_| is_whole_name && !is_library)
    };
    let number = report.iter().find_map(number)?;
    let source = std::fs::read(file).ok()?;
    let text = source.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)?;
    Some(format!("  at {}:{number}\n{}", shown(file), excerpt(text.trim_ascii(), 1)))
}
