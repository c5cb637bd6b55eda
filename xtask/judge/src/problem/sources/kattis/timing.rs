//! The time limit of a package that states none, from how long the submissions take that must not
//! time out.

use super::config::{self, Timing};
use super::validators::programs;
use crate::hint::Hint;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::parts::Parts;
use crate::problem::roles::{Checker, Setup};
use crate::program::cache::{self, Cache};
use crate::program::{check_interrupt, BuildOptions, Fault, Language, Limits, Program};
use crate::report::{count, note, progress, shown, warning};
use crate::{files, parallel};
use anyhow::{ensure, Result};
use fast_glob::glob_match;
use serde_norway::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const SLOWEST_RUNS: Cache = Cache { name: "time-limits", most: 1000 };
/// A submission that takes longer on a case sets no limit.
const MOST_SECONDS: f64 = 60.0;

/// A submission that must not time out.
struct Timed {
    path: PathBuf,
    /// The cases on which it must not, as globs of their names or their groups'.
    cases: Vec<String>,
    may_crash: bool,
}

/// `None` if no submission can be run here.
pub fn derive(
    package: &Path,
    problem: &Parts,
    timing: Timing,
    setup: &Setup,
) -> Result<Option<f64>> {
    let Timing { factor, step_seconds, is_legacy } = timing;
    let mut submissions = timed_submissions(&package.join("submissions"), is_legacy)?;
    if submissions.is_empty() || problem.cases().is_empty() {
        return Ok(None);
    }
    for submission in &mut submissions {
        submission.path = setup.constants.program(&submission.path)?;
    }
    let slowest = SLOWEST_RUNS.value(&key(problem, &submissions)?, || {
        let timed = count(submissions.len(), "submission");
        note!(
            "the package states no time limit; timing its {timed} once, unless you {}",
            Hint::GiveTimeLimit
        );
        Ok(slowest_run(problem, &submissions)?.map(|seconds| seconds.to_string().into_bytes()))
    })?;
    let slowest = slowest.and_then(|text| String::from_utf8_lossy(&text).parse::<f64>().ok());
    Ok(slowest.map(|seconds| (seconds * factor / step_seconds).ceil().max(1.0) * step_seconds))
}

/// Goes by the verdicts that `submissions.yaml` and each folder's name permit.
fn timed_submissions(folder: &Path, is_legacy: bool) -> Result<Vec<Timed>> {
    let rules: BTreeMap<String, Value> = config::read(&folder.join("submissions.yaml"))?;
    let mut timed = Vec::new();
    for kind in programs(folder)?.into_iter().filter(|kind| kind.is_dir()) {
        for path in programs(&kind)? {
            let name = [files::name_of(&kind), files::name_of(&path)];
            let matches =
                |glob: &str| glob.split('/').zip(&name).all(|(glob, part)| glob_match(glob, part));
            let own = Vec::from_iter(
                rules.iter().filter(|(glob, _)| matches(glob)).map(|(_, rule)| rule),
            );
            // A rule that is named for the folder replaces what the folder's name permits.
            let is_replaced = rules.get(&name[0]).is_some_and(|rule| !rule["permitted"].is_null());
            let is_in_time = name[0] == "accepted"
                || !is_legacy && ["wrong_answer", "run_time_error"].contains(&&*name[0]);
            let is_exempt = own.iter().any(|rule| rule["use_for_time_limit"] == false);
            let mut cases =
                Vec::from_iter((is_in_time && !is_replaced && !is_exempt).then(|| "*".into()));
            cases.extend(own.into_iter().flat_map(cases_in_time));
            timed.extend((!cases.is_empty()).then(|| Timed {
                path,
                cases,
                may_crash: name[0] != "accepted",
            }));
        }
    }
    Ok(timed)
}

/// The cases on which a rule of `submissions.yaml` forbids a TLE. A rule may hold one for each group.
fn cases_in_time(rule: &Value) -> Vec<String> {
    let forbids = |rule: &Value| {
        let (permitted, is_used) = (config::words(&rule["permitted"]), &rule["use_for_time_limit"]);
        *is_used == "lower"
            || !permitted.is_empty() && !permitted.contains(&"TLE".into()) && *is_used != false
    };
    let groups = rule.as_mapping().into_iter().flatten().filter(|(_, inner)| forbids(inner));
    let groups = groups.filter_map(|(group, _)| group.as_str());
    groups.chain(forbids(rule).then_some("*")).map(Into::into).collect()
}

/// Changes with any input or submission, and when a submission's compiler comes or goes.
fn key(problem: &Parts, submissions: &[Timed]) -> Result<String> {
    let mut key = String::new();
    for Timed { path: submission, cases, .. } in submissions {
        key += &cases.join(" ");
        let sources = if submission.is_dir() {
            files::all_below(submission)?
        } else {
            vec![submission.clone()]
        };
        for source in sources {
            let is_installed = Language::of_file(&source).map(Language::is_installed);
            key += &format!("{} {is_installed:?}\n", cache::hash(&files::read(&source)?));
        }
    }
    for input in problem.cases().iter().filter_map(|case| case.input.file()) {
        key += &cache::identity(input)?;
    }
    Ok(key)
}

fn slowest_run(problem: &Parts, submissions: &[Timed]) -> Result<Option<f64>> {
    let options = BuildOptions::default();
    let built = parallel::map(submissions, |_, Timed { path, .. }| {
        Ok(if path.is_dir() {
            Program::from_folder(path, &options)
        } else {
            Program::from_source(path, &options)
        })
    })?;
    problem.checker.helpers().iter().try_for_each(|helper| helper.program().map(drop))?;
    let bar = progress(submissions.len() as u64).with_message("timing the submissions");
    let (mut times, mut foreign) = (Vec::new(), Vec::new());
    for (submission @ Timed { path, .. }, program) in submissions.iter().zip(built) {
        let seconds = program.and_then(|program| slowest_case(problem, submission, &program));
        check_interrupt()?;
        match seconds {
            Ok(seconds) => times.push(seconds),
            Err(_) if path.is_file() && Language::of_file(path).is_none() => {
                foreign.push(files::name_of(path))
            }
            Err(error) => {
                let why = error.to_string().lines().next().unwrap_or_default().to_owned();
                bar.suspend(|| warning(&format!("{} is not timed: {why}", shown(path))))
            }
        }
        bar.inc(1);
    }
    if !foreign.is_empty() {
        bar.suspend(|| {
            warning(&format!(
                "not timed, as the judge does not know the language: {}",
                foreign.join(", ")
            ))
        });
    }
    Ok(times.into_iter().reduce(f64::max))
}

fn slowest_case(problem: &Parts, submission: &Timed, program: &Program) -> Result<f64> {
    let (limits, mut slowest) =
        (Limits { seconds: MOST_SECONDS, ..problem.limits.unwrap_or(DEFAULT_LIMITS) }, 0.0);
    let is_timed = |name: &str| {
        let matches =
            |glob: &String| glob_match(glob, name) || glob_match(format!("{glob}/**"), name);
        submission.cases.iter().any(matches)
    };
    for case in problem.cases().iter().filter(|case| is_timed(&case.name)) {
        let Some(input) = case.input.file() else { continue };
        let run = match &case.checker {
            Some(Checker::Interactive { interactor, .. }) => {
                let answer = case.answer.as_deref().map(files::read).transpose()?;
                interactor.interact(program, limits, input, answer.as_deref())?.conversation.program
            }
            _ => program.run(input, limits)?,
        };
        let is_expected = |fault| submission.may_crash && fault != Fault::TimeLimit;
        ensure!(run.failure().is_none_or(is_expected), "it fails on {}", case.name);
        slowest = run.usage.seconds().max(slowest);
    }
    Ok(slowest)
}

#[cfg(test)]
mod tests {
    #[test]
    fn patterns_have_stars_and_braces() {
        for pattern in ["*", "a*.py", "*.{c,py}", "{ab,x}.*"] {
            assert!(super::glob_match(pattern, "ab.py"), "{pattern}");
        }
        assert!(!super::glob_match("*.c", "ab.py") && !super::glob_match("ab", "ab.py"));
    }
}
