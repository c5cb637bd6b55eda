//! All the tests that a program is judged on. They are made before any program runs, so a fault of
//! the problem's comes before any verdict, and a program has the machine to itself.

use super::definition::Problem;
use super::groups::Groups;
use super::parts::Home;
use super::prepare::{Prepared, Preparer, Purpose};
use super::roles::{Case, Input, Reason, Unused};
use super::test::Test;
use crate::hint::Hint;
use crate::program::cache::{self, Cache, Entry};
use crate::report::{progress, shown};
use crate::role::Role;
use crate::{files, parallel};
use anyhow::{anyhow, Result};

/// A suite takes up to 70 MB, and each build of xtask has its own.
const SUITES: Cache = Cache { name: "suites", most: 5 };

pub struct Suite {
    pub tests: Vec<Test>,
    pub unused: Vec<Unused>,
    pub groups: Option<Groups>,
    /// They hold the tests' files.
    folders: Vec<Entry>,
}

impl Suite {
    /// The cases of `first` come before the problem's own.
    pub fn new(problem: &Problem, first: &[Case]) -> Result<Suite> {
        let preparer = Preparer::new(problem, Purpose::Verdict);
        preparer.build_helpers()?;
        let mut suite = Suite::of_cases(&preparer, &[first, problem.stored()].concat())?;
        suite.add_generated(&preparer)?;
        if suite.tests.is_empty() {
            return Err(suite.why_empty(problem));
        }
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
        let folder = Entry::temporary()?;
        suite.add(preparer, cases, &folder)?;
        suite.folders.push(folder);
        Ok(suite)
    }

    fn add(&mut self, preparer: &Preparer, cases: &[Case], folder: &Entry) -> Result<()> {
        let bar = progress(cases.len() as u64).with_message("preparing the cases");
        let prepared = parallel::map(cases, |number, case| {
            bar.inc(1);
            preparer.prepare(case, &folder.path().join(number.to_string()))
        })?;
        for (case, prepared) in cases.iter().zip(prepared) {
            match prepared {
                Prepared::Ready(test) => self.tests.push(*test),
                Prepared::Skipped(reason) => self.skip(case, reason),
            }
        }
        Ok(())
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

    fn add_generated(&mut self, preparer: &Preparer) -> Result<()> {
        let (cases, key) = (preparer.problem.generator().suite(), cache_key(preparer.problem)?);
        if let Some(folder) = key.as_ref().and_then(|key| SUITES.find(key)) {
            let test = |(case, number): (&Case, usize)| {
                preparer.test_at(case, &folder.path().join(number.to_string()))
            };
            self.tests.extend(cases.iter().zip(0..).map(test));
            self.folders.push(folder);
            return Ok(());
        }
        let mut folder = key.map_or_else(Entry::temporary, |key| SUITES.start(&key))?;
        self.add(preparer, &cases, &folder)?;
        folder.keep();
        self.folders.push(folder);
        Ok(())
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

/// Only a suite that is made without any program depends on nothing but this executable.
fn cache_key(problem: &Problem) -> Result<Option<String>> {
    let Some(reference) = problem.reference() else { return Ok(None) };
    let runs_programs = reference.helper().is_some()
        || !problem.generator().helpers().is_empty()
        || problem.validator().iter().any(|validator| !validator.helpers().is_empty());
    let executable = cache::identity(&std::env::current_exe()?)?;
    Ok((!runs_programs).then(|| format!("{reference} {executable}")))
}
