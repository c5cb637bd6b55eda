//! The time limit of a package that states none, from how long its accepted submissions take.

use super::config::{self, Timing};
use super::validators::programs;
use crate::hint::Hint;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::parts::Parts;
use crate::problem::roles::{Case, Checker, Input, Setup};
use crate::program::cache::{self, Cache};
use crate::program::{check_interrupt, BuildOptions, Language, Limits, Program};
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

/// `None` if no submission can be run here.
pub fn derive(
    package: &Path,
    problem: &Parts,
    timing: Timing,
    setup: &Setup,
) -> Result<Option<f64>> {
    let Timing { factor, step_seconds } = timing;
    let submissions = timed_submissions(&package.join("submissions"))?;
    if submissions.is_empty() || problem.cases().is_empty() {
        return Ok(None);
    }
    let submissions: Vec<PathBuf> =
        submissions.iter().map(|path| setup.constants.program(path)).collect::<Result<_>>()?;
    let slowest = SLOWEST_RUNS.value(&key(problem, &submissions)?, || {
        let timed = count(submissions.len(), "accepted submission");
        note!(
            "the package states no time limit; timing its {timed} once, unless you {}",
            Hint::GiveTimeLimit
        );
        Ok(slowest_run(problem, &submissions)?.map(|seconds| seconds.to_string().into_bytes()))
    })?;
    let slowest = slowest.and_then(|text| String::from_utf8_lossy(&text).parse::<f64>().ok());
    Ok(slowest.map(|seconds| (seconds * factor / step_seconds).ceil().max(1.0) * step_seconds))
}

/// The accepted ones, but as `use_for_time_limit` in `submissions.yaml` says.
fn timed_submissions(folder: &Path) -> Result<Vec<PathBuf>> {
    let rules: BTreeMap<String, Value> = config::read(&folder.join("submissions.yaml"))?;
    let mut timed = Vec::new();
    for kind in programs(folder)?.into_iter().filter(|kind| kind.is_dir()) {
        for path in programs(&kind)? {
            let name = [files::name_of(&kind), files::name_of(&path)];
            let said = |wanted: Value| {
                let mut matching = rules.iter().filter(|(pattern, _)| {
                    pattern.split('/').zip(&name).all(|(glob, part)| glob_match(glob, part))
                });
                matching.any(|(_, rule)| rule["use_for_time_limit"] == wanted)
            };
            if said("lower".into()) || name[0] == "accepted" && !said(false.into()) {
                timed.push(path);
            }
        }
    }
    Ok(timed)
}

fn input_of(case: &Case) -> Option<&PathBuf> {
    match &case.input {
        Input::File(path) => Some(path),
        _ => None,
    }
}

/// Changes with any input or submission, and when a submission's compiler comes or goes.
fn key(problem: &Parts, submissions: &[PathBuf]) -> Result<String> {
    let mut key = String::new();
    for submission in submissions {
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
    for input in problem.cases().iter().filter_map(input_of) {
        key += &cache::identity(input)?;
    }
    Ok(key)
}

fn slowest_run(problem: &Parts, submissions: &[PathBuf]) -> Result<Option<f64>> {
    let options = BuildOptions::default();
    let built = parallel::map(submissions, |_, path| {
        Ok(if path.is_dir() {
            Program::from_folder(path, &options)
        } else {
            Program::from_source(path, &options)
        })
    })?;
    problem.checker.helpers().iter().try_for_each(|helper| helper.program().map(drop))?;
    let bar = progress(submissions.len() as u64).with_message("timing the accepted submissions");
    let (mut times, mut foreign) = (Vec::new(), Vec::new());
    for (path, program) in submissions.iter().zip(built) {
        let seconds = program.and_then(|program| slowest_case(problem, &program));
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

fn slowest_case(problem: &Parts, program: &Program) -> Result<f64> {
    let (limits, mut slowest) =
        (Limits { seconds: MOST_SECONDS, ..problem.limits.unwrap_or(DEFAULT_LIMITS) }, 0.0);
    for (case, input) in problem.cases().iter().filter_map(|case| Some((case, input_of(case)?))) {
        let run = match &case.checker {
            Some(Checker::Interactive { interactor, .. }) => {
                let answer = case.answer.as_deref().map(files::read).transpose()?;
                interactor.interact(program, limits, input, answer.as_deref())?.conversation.program
            }
            _ => program.run(input, limits)?,
        };
        ensure!(run.failure().is_none(), "it fails on {}", case.name);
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
