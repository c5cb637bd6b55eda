//! `cargo xtask judge --each` and `--students`

use crate::destination::Destination;
use crate::problems::Found;
use crate::submission::Submission;
use anyhow::Result;
use judge::problem::{Suite, Unused};
use judge::report::{self, count, note, quoted, say, shown};
use judge::verdict::class::{Class, Row};
use judge::verdict::{view, Patience, Report, Roster, Sheet, Terms, Verdict};
use serde::Serialize;
use std::ops::Not;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Judge every program in DIR, with a row for each
    #[arg(long, value_name = "DIR", group = "class")]
    each: Option<PathBuf>,
    /// Judge each file or folder directly in DIR as one student's program
    #[arg(long, value_name = "DIR", group = "class")]
    students: Option<PathBuf>,
    /// With --each or --students, also write the rows to this new file, for a spreadsheet
    #[arg(long, value_name = "FILE", requires = "class")]
    csv: Option<PathBuf>,
}

/// What is printed.
#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// Print only failures and the summary
    #[arg(long)]
    pub quiet: bool,
    /// Print JSON instead
    #[arg(long)]
    pub json: bool,
}

#[derive(Serialize)]
pub struct Json<'a> {
    pub problem: &'a str,
    #[serde(flatten)]
    pub report: &'a Report,
    pub unused: &'a [Unused],
    #[serde(skip_serializing_if = "Not::not")]
    pub let_through: bool,
}

impl Output {
    pub fn shows(self, verdict: Verdict) -> bool {
        !self.json && (!self.quiet || verdict != Verdict::Accepted)
    }
}

impl Flags {
    /// The one that was given, if a class is to be judged.
    pub fn name(&self) -> Option<&'static str> {
        self.each.as_ref().map(|_| "--each").or(self.students.as_ref().map(|_| "--students"))
    }

    pub fn check_sheet(&self) -> Result<()> {
        self.csv.as_deref().map_or(Ok(()), Sheet::check_free)
    }

    /// `None` if no class is to be judged.
    pub fn roster(&self, found: &Found) -> Result<Option<Roster>> {
        let each =
            self.each.as_ref().map(|folder| Roster::of_each(folder, &found.problem, is_package));
        each.or_else(|| self.students.as_deref().map(Roster::of_students)).transpose()
    }
}

/// One class on one problem.
pub struct Judging<'a> {
    pub flags: &'a Flags,
    pub found: &'a Found,
    pub terms: Terms,
    pub destination: &'a Destination,
    pub patience: Patience,
    pub output: Output,
}

impl Judging<'_> {
    pub fn run(&self, roster: &Roster) -> Result<Vec<Report>> {
        let problem = &self.found.problem;
        let class = Class::new(&roster.members, &self.terms, is_package)?;
        let sheet = self.flags.csv.as_deref().map(Sheet::claim).transpose()?;
        let suite = Suite::new(problem, &[])?;
        note_flags_left_out(&class);
        if self.output.shows(Verdict::Accepted) {
            say!("{}", view::heading(problem, &suite, None));
        }
        let build = |path: &Path, terms: &_| {
            Submission::Path(path.into()).build(self.found, terms, self.destination)
        };
        let rows = class.judge(build, &suite, self.patience, |row| {
            if self.output.shows(row.report.verdict) {
                say!("{}", view::program(&row.report));
            }
            Ok(())
        })?;
        // Each of the two is kept even if the other cannot be written.
        let written = sheet.map_or(Ok(()), |sheet| sheet.write(&rows));
        note_files_passed_over(roster);
        self.summarize(&rows, &suite)?;
        let unchecked = suite.tests.iter().filter(|test| test.is_unchecked()).count();
        view::coverage(problem, &suite, unchecked).inspect(|coverage| note!("{coverage}"));
        written.map(|()| rows.into_iter().map(|row| row.report).collect())
    }

    fn summarize(&self, rows: &[Row], suite: &Suite) -> Result<()> {
        if !self.output.json {
            say!("{}", view::class_summary(rows, &suite.unused, self.output.quiet));
            return Ok(());
        }
        let list = rows.iter().map(|row| Json {
            problem: self.found.problem.name(),
            report: &row.report,
            unused: &suite.unused,
            let_through: row.is_let_through(),
        });
        report::json(&list.collect::<Vec<_>>())
    }
}

fn is_package(path: &Path) -> bool {
    Submission::manifest(path).is_some()
}

fn note_flags_left_out(class: &Class) {
    for share in class.flags.shares().iter().filter(|share| !share.left_out.is_empty()) {
        let words: Vec<String> = share.left_out.iter().map(quoted).collect();
        note!("not for {}: {}", share.language.tool(), words.join(" "));
    }
}

fn note_files_passed_over(roster: &Roster) {
    for (paths, why) in [
        (&roster.unknown, "in no known language"),
        (&roster.unlisted, "not judged, being neither correct* nor rejected*"),
        (&roster.unread, "not read, so a folder's name alone says what is expected"),
    ] {
        let names: Vec<String> = paths.iter().map(|path| shown(path)).collect();
        if !names.is_empty() {
            note!("{} {why}: {}", count(names.len(), "file"), view::some_of(&names));
        }
    }
}
