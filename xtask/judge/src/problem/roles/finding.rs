//! What a checker or an interactor has found, by testlib's conventions or by Kattis's.

use super::compare::Difference;
use super::helper::{failed_assertion, Helper};
use super::score::{Jury, Points, Scale};
use crate::program::{scratch_folder, Run};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::Path;
use tempfile::TempDir;

/// testlib's exit codes for a wrong answer, a wrong format, extra output and an early end.
const TESTLIB_REJECTS: [i32; 4] = [1, 2, 4, 8];
pub const TESTLIB_FAILS: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
/// With `_pc(n)` the exit code is n itself, so only these words tell it from another result.
const TESTLIB_PARTIAL: &str = "partially correct (";
/// Or it is n plus this, by the checker's own choice.
const TESTLIB_PARTIAL_BASES: [u8; 3] = [0, 16, 50];
const TESTLIB_RESULTS: [&str; 5] = ["ok ", "wrong ", "unexpected eof", "points ", TESTLIB_PARTIAL];
pub const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

pub struct Finding {
    /// An output with points is valid, however few they are.
    pub is_valid: bool,
    pub points: Option<Points>,
    pub words: String,
}

pub struct Judgement {
    pub ruling: Ruling,
    pub points: Option<Points>,
}

pub enum Ruling {
    Right,
    /// The output is valid, and this is why it is not known to be right.
    Unsure(String),
    Differs(Difference),
    /// In the checker's own words.
    Wrong(String),
}

impl From<Ruling> for Judgement {
    fn from(ruling: Ruling) -> Judgement {
        Judgement { ruling, points: None }
    }
}

impl Judgement {
    /// `jury` is asked only about an output with points.
    pub(super) fn of(finding: Finding, scale: Scale, jury: impl FnOnce() -> Jury) -> Judgement {
        let Finding { is_valid, points, words } = finding;
        let by_points = points.and_then(|points| {
            let jury = jury();
            let unsure = format!("a valid output with a score of {points}; the problem states no full score, and no answer shows one");
            match scale.shortfall(points, jury) {
                Some(shortfall) => Some(Ruling::Wrong(format!("{shortfall}\n{words}").trim_end().into())),
                None => (is_valid && !scale.knows_full_score(points, jury)).then_some(Ruling::Unsure(unsure)),
            }
        });
        let ruling =
            by_points.unwrap_or(if is_valid { Ruling::Right } else { Ruling::Wrong(words) });
        Judgement { ruling, points }
    }
}

impl Jury {
    /// `finding` is about the jury's own answer, if that could be checked.
    pub fn of(finding: Option<Finding>) -> Jury {
        match finding {
            Some(Finding { points: Some(points), .. }) => Jury::Scores(points),
            Some(Finding { is_valid: true, .. }) => Jury::IsRight,
            _ => Jury::Unknown,
        }
    }
}

/// The folder that a Kattis validator writes to.
pub struct Feedback(TempDir);

impl Finding {
    pub fn of_testlib(helper: &Helper, run: &Run) -> Result<Finding> {
        let words = run.complaint();
        // What follows a result's first words may quote the program.
        let result =
            words.lines().find(|line| TESTLIB_RESULTS.iter().any(|start| line.starts_with(start)));
        let after = |start: &str| result?.strip_prefix(start);
        let partial =
            after(TESTLIB_PARTIAL).and_then(|rest| rest.split(')').next()?.parse::<u8>().ok());
        let is_its_code = |points: &u8| {
            TESTLIB_PARTIAL_BASES
                .iter()
                .any(|base| run.usage.code == Some(base.wrapping_add(*points).into()))
        };
        let points =
            match partial.filter(is_its_code) {
                None if run.usage.code == Some(TESTLIB_POINTS) => {
                    let points = number(
                        after("points ")
                            .unwrap_or(&words)
                            .split_whitespace()
                            .next()
                            .unwrap_or_default(),
                    );
                    Some(points.with_context(|| {
                        format!("{helper} gives points, but no number: {words}")
                    })?)
                }
                partial => partial.map(f64::from),
            };
        let is_valid = match run.usage.code {
            _ if points.is_some() => true,
            Some(0) => true,
            Some(code) if TESTLIB_REJECTS.contains(&code) => false,
            _ => return Err(helper.failure(run)),
        };
        let words = failed_assertion(&words).unwrap_or(words);
        Ok(Finding { is_valid, points: points.map(Points::Plain), words })
    }
}

impl Feedback {
    pub fn new() -> Result<Feedback> {
        scratch_folder().map(Feedback)
    }

    pub fn arguments(&self, input: &Path, answer: &Path, flags: &[String]) -> Vec<OsString> {
        // The format promises a separator at the end of the folder's name.
        let paths = [input.into(), answer.into(), self.0.path().join("").into()];
        paths.into_iter().chain(flags.iter().map(Into::into)).collect()
    }

    pub fn finding(&self, helper: &Helper, run: &Run, is_scored: bool) -> Result<Finding> {
        let is_valid = match run.usage.code {
            Some(KATTIS_ACCEPTS) => true,
            Some(KATTIS_REJECTS) => false,
            _ => return Err(helper.failure(run)),
        };
        let stated = |name| {
            let text = self.text(name).filter(|_| is_valid && is_scored);
            let parse = |text: String| {
                number(&text).with_context(|| format!("{helper} wrote {text:?} to {name}"))
            };
            text.map(parse).transpose()
        };
        let points = (stated("score.txt")?.map(Points::Plain))
            .or(stated("score_multiplier.txt")?.map(Points::Share));
        let written = self.text("judgemessage.txt").or_else(|| self.text("teammessage.txt"));
        Ok(Finding { is_valid, points, words: written.unwrap_or_else(|| run.complaint()) })
    }

    fn text(&self, name: &str) -> Option<String> {
        let bytes =
            std::fs::read(self.0.path().join(name)).ok().filter(|bytes| !bytes.is_empty())?;
        Some(String::from_utf8_lossy(&bytes).trim().into())
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
