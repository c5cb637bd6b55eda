//! Finds the case that failed in an input of several, each of which has one line of the answer.

use super::contestant::{Contestant, Outcome};
use super::kind::Verdict;
use crate::files;
use crate::format::draft::Draft;
use crate::problem::{Ruling, Test};
use crate::program::scratch_folder;
use crate::report::excerpt;

/// A sample is far shorter, and drafting a longer input would delay the verdict.
const MOST_BYTES: usize = 64 << 10;
const SHOWN_LINES: usize = 20;

/// The lines that show that case, or `None` unless the split is certain.
pub fn failed_case(contestant: &Contestant, test: &Test, outcome: &Outcome) -> Option<String> {
    let (Verdict::WrongAnswer, Ruling::Differs(at), None) =
        (outcome.verdict, &outcome.ruling, &outcome.talk)
    else {
        return None;
    };
    let input = [files::read(&test.input).ok().filter(|input| input.len() <= MOST_BYTES)?];
    let cases = Draft::new(&input).ok()?.cases()?;
    let (answers, outputs) = (lines(&outcome.answer), lines(&outcome.run.stdout));
    let place = outcome.answer[..at.in_answer].iter().filter(|&&byte| byte == b'\n').count();
    let case = cases.get(place).filter(|_| cases.len() > 1 && cases.len() == answers.len())?;
    let alone = |place: usize| line_for(contestant, test, &cases[place]);
    // Numbers to be sorted have the layout of cases of one line. So another of those must get its own
    // answer when it is alone.
    let other = if place + 1 == cases.len() { place - 1 } else { cases.len() - 1 };
    (case.lines().count() > 1 || alone(other)? == answers[other]).then_some(())?;
    let remark = match alone(place)? {
        line if outputs.get(place) == Some(&&line[..]) => "",
        line if line == answers[place] => {
            ", which passes alone, so an earlier case may leave something behind"
        }
        _ => return None,
    };
    let text = excerpt(case.as_bytes(), SHOWN_LINES);
    Some(format!("\n  case {} of {}{remark}:\n{text}", place + 1, cases.len()))
}

/// What the program prints for an input of only this `case`.
fn line_for(contestant: &Contestant, test: &Test, case: &str) -> Option<Vec<u8>> {
    let folder = scratch_folder().ok()?;
    let file = folder.path().join("case");
    files::write_scratch(&file, format!("1\n{case}").as_bytes()).ok()?;
    let alone =
        contestant.program.run_with_files(&file, &test.files, false, contestant.limits).ok()?;
    Some(alone.written.unwrap_or(alone.run.stdout).trim_ascii().into())
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect()
}
