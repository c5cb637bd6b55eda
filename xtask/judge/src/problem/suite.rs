//! All the tests that a program is judged on. They are made before any program runs, so a fault of
//! the problem's comes before any verdict, and a program has the machine to itself.

use super::definition::Problem;
use super::groups::Groups;
use super::parts::Home;
use super::prepare::{Prepared, Preparer, Purpose};
use super::roles::{Case, Checker, Helper, Input, Reach, Reason, Unused};
use super::test::Test;
use crate::hint::{Hint, Owner};
use crate::program::cache::{self, Cache, Entry};
use crate::program::{check_interrupt, Limits};
use crate::report::{progress, shown};
use crate::role::Role;
use crate::{files, parallel};
use anyhow::{anyhow, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// A suite takes up to about 100 MB, and each build of xtask has its own.
const SUITES: Cache = Cache { name: "suites", most: 12 };
const RECORDS: &str = "records.json";

pub struct Suite {
    pub tests: Vec<Test>,
    pub unused: Vec<Unused>,
    pub groups: Option<Groups>,
    /// They hold the tests' files.
    folders: Vec<Entry>,
}

/// What has become of a case, as the cache holds it.
#[derive(Serialize, Deserialize)]
enum Record {
    Ready {
        has_answer: bool,
        is_legal: bool,
        reaches: Vec<Reach>,
    },
    Skipped(Reason),
    /// It was of our own making, and adds nothing that is worth a word.
    Dropped,
}

impl Suite {
    /// The cases of `first` come before the problem's own.
    pub fn new(problem: &Problem, first: &[Case]) -> Result<Suite> {
        // Many of the archive's problems have samples and generators, but no reference.
        let is_partial = problem.is_archived() && problem.has_answers() && !problem.can_answer();
        let preparer = Preparer::new(
            problem,
            if is_partial { Purpose::PartialVerdict } else { Purpose::Verdict },
        );
        let (mut suite, key) = (Suite::of_cases(&preparer, first)?, cache_key(problem)?);
        // Checking stored cases is worth keeping only if that needs programs.
        let stored_key = key.clone().filter(|_| problem.reference_program().is_some());
        suite.add(&preparer, problem.stored(), stored_key)?;
        suite.add(&preparer, &problem.generator().suite(), key)?;
        if suite.tests.is_empty() {
            return Err(suite.why_empty(problem));
        }
        problem.checker().helpers().iter().try_for_each(|helper| helper.program().map(drop))?;
        Ok(suite)
    }

    /// A suite of these cases alone, which may be empty.
    pub fn of_cases(preparer: &Preparer, cases: &[Case]) -> Result<Suite> {
        let mut suite = Suite {
            tests: Vec::new(),
            unused: preparer.problem.unused().to_vec(),
            groups: preparer.problem.groups().cloned(),
            folders: Vec::new(),
        };
        suite.add(preparer, cases, None)?;
        Ok(suite)
    }

    /// With a `key` for the programs that make them, the tests are kept for the next time.
    fn add(&mut self, preparer: &Preparer, cases: &[Case], key: Option<String>) -> Result<()> {
        let key = key.map(|key| anyhow::Ok(key + &identities(cases)?)).transpose()?;
        let folder = match key.as_ref().and_then(|key| SUITES.find(key)) {
            _ if cases.is_empty() => return Ok(()),
            Some(folder) => folder,
            None => {
                let mut folder = key.map_or_else(Entry::temporary, |key| SUITES.start(&key))?;
                let records = make(preparer, cases, folder.path())?;
                files::write_scratch(&folder.path().join(RECORDS), &serde_json::to_vec(&records)?)?;
                folder.keep();
                folder
            }
        };
        let records: Vec<Record> =
            serde_json::from_slice(&files::read(&folder.path().join(RECORDS))?)?;
        for (number, (case, record)) in cases.iter().zip(records).enumerate() {
            match record {
                Record::Ready { has_answer, is_legal, reaches } => {
                    let test = preparer.test_at(case, &folder.path().join(number.to_string()));
                    self.tests
                        .push(Test { has_answer, is_legal, reaches, ..test }.with_tidy_input(case));
                }
                Record::Skipped(reason) => self.skip(case, reason),
                Record::Dropped => {}
            }
        }
        self.folders.push(folder);
        Ok(())
    }

    /// For each variable that the validator names, the nearest that any input comes to its bound.
    pub fn reaches(&self) -> Vec<Reach> {
        let mut all: Vec<Reach> = Vec::new();
        for reach in self.tests.iter().flat_map(|test| &test.reaches) {
            match all.iter_mut().find(|known| known.name == reach.name) {
                Some(known) => {
                    known.reached = known.reached.max(reach.reached);
                    known.bound = known.bound.max(reach.bound);
                }
                None => all.push(reach.clone()),
            }
        }
        all
    }

    /// A generator counts once, however many seeds it would have had.
    fn skip(&mut self, case: &Case, reason: Reason) {
        let file = match &case.input {
            Input::Generated { generator, .. } => shown(&generator.helper.path),
            Input::Drawn(_) => case.name.clone(),
            other => other.origin(),
        };
        let is_repeated = matches!(case.input, Input::Generated { .. })
            && self.unused.iter().any(|unused| unused.file == file);
        if !is_repeated {
            self.unused.push(Unused { file, reason });
        }
    }

    fn why_empty(&self, problem: &Problem) -> anyhow::Error {
        let any = |reason| self.unused.iter().find(|unused| unused.reason == reason);
        if let Some(Unused { file, .. }) = any(Reason::NoAnswer) {
            let lacks = problem.lacks(Role::Reference);
            let is_folder = matches!(problem.home(), Some(Home::Folder(_)));
            let is_stored = is_folder && !problem.stored().is_empty() || !problem.has_generator();
            return if is_stored {
                anyhow!("{file} has no .out or .ans beside it, and {lacks}")
            } else {
                lacks
            };
        }
        if let Some(Unused { file, .. }) = any(Reason::Illegal) {
            return anyhow!(
                "found no legal case in {}; {} of {file}",
                problem.name(),
                Hint::Validate
            );
        }
        let lists = problem.path().and_then(|path| files::below(path, &["yml"]).ok());
        match lists.unwrap_or_default().first() {
            Some(file) if Some(file) == problem.path() => {
                return anyhow!("{} lists no case; add one under `cases`", shown(file))
            }
            Some(file) => {
                return anyhow!(
                    "found no case in {}; if cargo-compete wrote {}, name that file as the PROBLEM",
                    problem.name(),
                    shown(file)
                )
            }
            None => {}
        }
        let passed_over =
            any(Reason::NotACase).map(|stray| format!(" ({} is not part of one)", stray.file));
        anyhow!(
            "found no case{}: no .in file has a .out or .ans, and {}",
            passed_over.unwrap_or_default(),
            problem.lacks(Role::Generator)
        )
    }
}

/// Writes the files of each case into `folder`, under its number.
fn make(preparer: &Preparer, cases: &[Case], folder: &Path) -> Result<Vec<Record>> {
    preparer.build_helpers()?;
    let bar = progress(cases.len() as u64).with_message("preparing the cases");
    let prepared = parallel::map(cases, |number, case| {
        bar.inc(1);
        preparer.prepare(case, &folder.join(number.to_string()))
    })?;
    // An interrupted program looks like one that failed, and such a suite must not be kept.
    check_interrupt()?;
    let mut extremes = BTreeSet::new();
    let record = |(case, prepared): (&Case, Prepared)| {
        let is_extreme = case.is_from_bounds();
        Ok(match prepared {
            Prepared::Skipped(Reason::Illegal | Reason::NoAnswer) if is_extreme => Record::Dropped,
            Prepared::Skipped(reason) => Record::Skipped(reason),
            Prepared::Ready(test)
                if is_extreme && !extremes.insert(cache::hash(&files::read(&test.input)?)) =>
            {
                Record::Dropped
            }
            Prepared::Ready(test) => Record::Ready {
                has_answer: test.has_answer,
                is_legal: test.is_legal,
                reaches: test.reaches,
            },
        })
    };
    cases.iter().zip(prepared).map(record).collect()
}

/// A text that changes with the cases' names and with their files.
fn identities(cases: &[Case]) -> Result<String> {
    let line = |case: &Case| {
        let files = case.input.file().into_iter().chain(&case.answer);
        Ok(case.name.clone()
            + &files.map(|file| cache::identity(file)).collect::<Result<String>>()?)
    };
    cases.iter().map(line).collect()
}

/// `None` unless all that makes the tests is this executable or the archive's folder. A user's own
/// program may read anything, so its tests are made anew each time.
fn cache_key(problem: &Problem) -> Result<Option<String>> {
    let reference = problem.reference();
    if problem.format().is_some() || reference.is_none() && !problem.is_archived() {
        return Ok(None);
    }
    let mut helpers: Vec<&Helper> = problem.generator().helpers();
    helpers.extend(problem.validator().iter().flat_map(|validator| validator.helpers()));
    helpers.extend(problem.checker().helpers());
    helpers.extend(problem.reference_program().map(Arc::as_ref));
    if problem.checker().is_interactive()
        || !helpers.iter().all(|helper| matches!(helper.owner(), Owner::Archive(_)))
    {
        return Ok(None);
    }
    let folder = helpers.first().map(|helper| files::all_below(files::folder_of(&helper.path)));
    let mut sources = folder.transpose()?.unwrap_or_default();
    sources.retain(|file| file.exists());
    sources.push(std::env::current_exe()?);
    let sources = sources.iter().map(|file| cache::identity(file)).collect::<Result<String>>()?;
    let comparison = match problem.checker() {
        Checker::Compare(comparison) => Some(comparison),
        _ => None,
    };
    let Limits { seconds, megabytes, .. } = problem.limits();
    let reference = reference.map_or(problem.name().into(), ToString::to_string);
    Ok(Some(format!("{reference} {seconds} {megabytes} {comparison:?} {sources}")))
}
