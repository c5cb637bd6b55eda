//! One program on a whole suite. The tests run one at a time, since a neighbour would slow them.

use super::contestant::Contestant;
use super::describe::describe;
use super::kind::Verdict;
use super::one_case::failed_case;
use crate::problem::{rounded, GroupReport, Mark, Marks, Points, Standing, Suite, Test};
use crate::report::Rejection;
use anyhow::Result;
use serde::Serialize;

/// Judging stops once cases that broke a limit have taken this long, or are this many.
const PATIENCE_SECONDS: f64 = 2.5;
const PATIENCE_CASES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    FirstFailure,
    FewOverLimits,
    EveryCase,
}

#[derive(Serialize)]
pub struct Report {
    pub program: String,
    /// That of the first case that fails, or else of the first that is unconfirmed.
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    /// By the package's rules, or else the sum of any points that a checker gives.
    pub score: Option<f64>,
    pub groups: Vec<GroupReport>,
    /// The most that any case took.
    pub seconds: Option<f64>,
    pub peak_kilobytes: Option<u64>,
    pub first_failure: Option<String>,
    /// Why it could not be run.
    pub message: Option<String>,
    pub cases: Vec<CaseReport>,
}

#[derive(Serialize)]
pub struct CaseReport {
    pub name: String,
    pub verdict: Verdict,
    pub seconds: f64,
    pub peak_kilobytes: Option<u64>,
    /// The file, or the command that prints it.
    pub input: String,
    pub detail: Option<String>,
    /// There was no answer to compare the output with, so only a crash or a limit could fail it.
    pub unchecked: bool,
    #[serde(skip)]
    wall_seconds: f64,
    #[serde(skip)]
    points: Option<Points>,
}

impl Report {
    fn new(program: String, cases: Vec<CaseReport>, total: usize) -> Report {
        let unconfirmed = cases.iter().find(|case| case.verdict == Verdict::Unconfirmed);
        let failure = cases.iter().find(|case| case.verdict.is_failure()).or(unconfirmed);
        Report {
            program,
            verdict: failure.map_or(Verdict::Accepted, |case| case.verdict),
            passed: cases.iter().filter(|case| case.verdict == Verdict::Accepted).count(),
            total,
            score: None,
            groups: Vec::new(),
            seconds: cases.iter().map(|case| case.seconds).max_by(f64::total_cmp),
            peak_kilobytes: cases.iter().filter_map(|case| case.peak_kilobytes).max(),
            first_failure: failure.map(|case| case.name.clone()),
            message: None,
            cases,
        }
    }

    pub fn unbuilt(program: String, error: &anyhow::Error, total: usize) -> Report {
        let verdict =
            if error.is::<Rejection>() { Verdict::CompileError } else { Verdict::NotJudged };
        Report {
            verdict,
            message: Some(format!("{error:#}")),
            ..Report::new(program, Vec::new(), total)
        }
    }
}

/// `on_case` hears of each case as soon as it is judged.
pub fn judge(
    program: String,
    contestant: &Contestant,
    suite: &Suite,
    patience: Patience,
    mut on_case: impl FnMut(&Test, &CaseReport) -> Result<()>,
) -> Result<Report> {
    // A score needs every case that can still add to it.
    let scored = suite
        .groups
        .as_ref()
        .filter(|groups| groups.is_scored && patience == Patience::FewOverLimits);
    let (mut cases, mut lost) = (Vec::<CaseReport>::new(), Vec::new());
    for test in &suite.tests {
        if lost.contains(&test.name.as_str()) {
            continue;
        }
        let mut outcome = contestant.attempt(test)?;
        // An audit takes a build, and finding the case that failed takes a run. Neither is worth its
        // time after the first failure.
        let mut inner_case = None;
        if !cases.iter().any(|case| case.verdict.is_failure()) {
            outcome = outcome.audited(test);
            inner_case = failed_case(contestant, test, &outcome);
        }
        let case = CaseReport {
            name: test.name.clone(),
            verdict: outcome.verdict,
            seconds: outcome.run.usage.seconds(),
            peak_kilobytes: outcome.run.usage.peak_kilobytes,
            input: test.origin.clone(),
            detail: (outcome.verdict != Verdict::Accepted)
                .then(|| describe(&outcome, &contestant.program) + &inner_case.unwrap_or_default()),
            unchecked: outcome.is_unchecked(),
            wall_seconds: outcome.run.usage.wall_seconds,
            points: outcome.points,
        };
        on_case(test, &case)?;
        cases.push(case);
        match scored {
            Some(groups) if outcome.verdict.is_over_a_limit() => {
                lost.extend(groups.lost_with(&test.name))
            }
            None if outcome.verdict.is_failure() && patience.has_run_out(&cases) => break,
            _ => {}
        }
    }
    let Standing { score, groups } = standing(suite, &cases);
    Ok(Report { score, groups, ..Report::new(program, cases, suite.tests.len()) })
}

fn standing(suite: &Suite, cases: &[CaseReport]) -> Standing {
    let mut marks: Marks =
        suite.tests.iter().map(|test| (test.name.as_str(), Mark::default())).collect();
    for CaseReport { name, verdict, points, .. } in cases {
        marks.insert(name, Mark { is_accepted: !verdict.is_failure(), points: *points });
    }
    let standing = suite.groups.as_ref().map(|groups| groups.standing(&marks));
    let Standing { score, groups } = standing.unwrap_or_default();
    let given = cases.iter().filter_map(|case| case.points.map(Points::number));
    Standing { score: score.or(given.reduce(|sum, points| sum + points).map(rounded)), groups }
}

impl Patience {
    /// Asked after each failure.
    fn has_run_out(self, cases: &[CaseReport]) -> bool {
        let over = || cases.iter().filter(|case| case.verdict.is_over_a_limit());
        match self {
            Patience::FirstFailure => true,
            Patience::FewOverLimits => {
                over().count() >= PATIENCE_CASES
                    || over().map(|case| case.wall_seconds).sum::<f64>() >= PATIENCE_SECONDS
            }
            Patience::EveryCase => false,
        }
    }
}
