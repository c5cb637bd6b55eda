//! Many programs on one suite. Nothing that one of them does stops the others.

use super::contestant::{Contestant, Terms};
use super::roster::{self, IsPackage, Member};
use super::session::{judge, Patience, Report};
use super::Verdict;
use crate::problem::Suite;
use crate::program::{check_interrupt, Choice, Language, SortedFlags, Sources};
use crate::report::shown;
use crate::{files, parallel};
use anyhow::{anyhow, bail, Result};
use std::path::{Path, PathBuf};

/// Built side by side, and then judged one by one with nothing else running.
const BATCH: usize = 8;

pub struct Class<'a> {
    entrants: Vec<Entrant<'a>>,
    pub flags: SortedFlags,
}

/// A member, with what is to be built for it and how.
struct Entrant<'a> {
    member: &'a Member,
    path: PathBuf,
    terms: Terms,
}

pub struct Row<'a> {
    pub member: &'a Member,
    pub report: Report,
}

impl Row<'_> {
    /// Whether the tests accepted a program that the problem keeps as a wrong one.
    pub fn is_let_through(&self) -> bool {
        self.member.is_wrong && self.report.verdict == Verdict::Accepted
    }
}

impl<'a> Class<'a> {
    /// In a class of several languages, `--language` and each flag go only where they suit.
    pub fn new(members: &'a [Member], terms: &Terms, is_package: IsPackage) -> Result<Class<'a>> {
        let tag = terms.build.language.as_deref();
        let chosen = tag.map(Choice::tagged).transpose()?.map(|choice| choice.language.extensions);
        let language = |member: &Member| {
            let path = member.obstacle.is_none().then(|| path_to_build(member, is_package))?;
            language_of(&path, is_package)
        };
        let languages: Vec<_> = members.iter().map(language).collect();
        let flags = SortedFlags::new(&terms.build, languages.iter().flatten().copied())?;
        let entrant = |(member, language): (&'a Member, Option<&Language>)| {
            let mut terms = terms.clone();
            let is_chosen = language.is_some_and(|own| Some(own.extensions) == chosen);
            terms.build.language =
                tag.filter(|_| is_chosen).map(Into::into).or(member.language.clone());
            terms.build.flags = language.map_or(Vec::new(), |language| flags.of(language));
            Entrant { member, path: path_to_build(member, is_package), terms }
        };
        Ok(Class { entrants: members.iter().zip(languages).map(entrant).collect(), flags })
    }

    /// `on_row` hears of each as soon as it is judged.
    pub fn judge(
        &self,
        build: impl Fn(&Path, &Terms) -> Result<Contestant> + Sync,
        suite: &Suite,
        patience: Patience,
        mut on_row: impl FnMut(&Row) -> Result<()>,
    ) -> Result<Vec<Row<'a>>> {
        let build = |entrant: &Entrant| match &entrant.member.obstacle {
            Some(reason) => bail!("{reason}"),
            None => build(&entrant.path, &entrant.terms),
        };
        let mut rows = Vec::new();
        for batch in self.entrants.chunks(BATCH) {
            let built = parallel::map(batch, |_, entrant| Ok(build(entrant)))?;
            check_interrupt()?;
            for (&Entrant { member, .. }, contestant) in batch.iter().zip(built) {
                let name = shown(&member.path);
                let report = match contestant {
                    Ok(contestant) => judge_apart(name, &contestant, suite, patience),
                    Err(error) => Report::unbuilt(name, &error, suite.tests.len()),
                };
                check_interrupt()?;
                let row = Row { member, report };
                on_row(&row)?;
                rows.push(row);
            }
        }
        Ok(rows)
    }
}

/// An error, such as a checker's crash on this program's output, is this program's NJ.
fn judge_apart(name: String, contestant: &Contestant, suite: &Suite, patience: Patience) -> Report {
    let mut passed = 0;
    let judged = judge(name.clone(), contestant, suite, patience, |_, case| {
        passed += usize::from(case.verdict == Verdict::Accepted);
        Ok(())
    });
    let unjudged = |error| Report::unbuilt(name, &anyhow!("{error:#}"), suite.tests.len());
    judged.unwrap_or_else(|error| Report { passed, ..unjudged(error) })
}

fn path_to_build(member: &Member, is_package: IsPackage) -> PathBuf {
    let package = Some(roster::innermost(&member.path)).filter(|folder| is_package(folder));
    package.unwrap_or(member.path.clone())
}

/// `None` if it has none that can be built, which its build will report.
fn language_of(path: &Path, is_package: IsPackage) -> Option<&'static Language> {
    if is_package(path) {
        return Language::of_file(Path::new("main.rs"));
    }
    let file = if path.is_dir() { Sources::find(path, None).ok()?.entry } else { path.into() };
    Some(Choice::for_file(&file, &files::read_tidy(&file).ok()?).ok()?.language)
}
