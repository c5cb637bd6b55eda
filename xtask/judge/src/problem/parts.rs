//! What one source knows of a problem. Any part may be missing.

use super::groups::Groups;
use super::roles::{
    Case, Checker, Constants, Generator, Helper, Reference, Rule, Unused, Validator,
};
use crate::format::Format;
use crate::program::{Limits, NamedFiles};
use crate::report::shown;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Default)]
pub struct Parts {
    pub name: Option<String>,
    pub home: Option<Home>,
    pub limits: Option<Limits>,
    /// Kattis and Polygon give every language the same limits. BOJ gives slower ones more.
    pub has_same_limits_for_all: bool,
    /// Programs are built and limited as on BOJ.
    pub is_on_boj: bool,
    pub stored: Option<Stored>,
    pub generator: Option<Box<dyn Generator>>,
    /// These add to each other, and replace nothing. A `Problem` has the generator as the first of them.
    pub input_sources: Vec<Box<dyn Generator>>,
    pub validator: Option<Box<dyn Validator>>,
    pub reference: Option<Box<dyn Reference>>,
    /// Other right solutions, which must agree with the reference on an extreme input.
    pub second_opinions: Vec<Arc<Helper>>,
    /// A right solution that gives no answers, and only shows what an interactor scores it.
    pub jury: Option<Arc<Helper>>,
    /// The input's format, or what is wrong with the folder's.
    pub format: Option<Result<Arc<Format>, String>>,
    /// Where that format is a draft, the strictest guess, which allows only some of its inputs.
    pub strictest: Option<Arc<Format>>,
    /// The default one counts as missing.
    pub checker: Checker,
    pub rule: Option<Rule>,
    pub files: Option<NamedFiles>,
}

/// Where the user keeps a problem's files.
pub enum Home {
    /// A folder in which a program's file name gives its role.
    Folder(PathBuf),
    /// Another judge's folder or file. The constants are filled into its own submissions.
    Package { path: PathBuf, constants: Arc<Constants> },
}

/// The cases that a problem keeps in files.
#[derive(Default)]
pub struct Stored {
    pub cases: Vec<Case>,
    pub unused: Vec<Unused>,
    pub groups: Option<Groups>,
}

impl Parts {
    /// These parts, and for each that is missing, that of `others`.
    pub fn or(self, others: Parts) -> Parts {
        Parts {
            name: self.name.or(others.name),
            home: self.home.or(others.home),
            limits: self.limits.or(others.limits),
            has_same_limits_for_all: self.has_same_limits_for_all || others.has_same_limits_for_all,
            is_on_boj: self.is_on_boj || others.is_on_boj,
            stored: self.stored.or(others.stored),
            generator: self.generator.or(others.generator),
            input_sources: self.input_sources.into_iter().chain(others.input_sources).collect(),
            validator: self.validator.or(others.validator),
            second_opinions: if self.reference.is_some() {
                self.second_opinions
            } else {
                others.second_opinions
            },
            reference: self.reference.or(others.reference),
            jury: self.jury.or(others.jury),
            format: self.format.or(others.format),
            strictest: self.strictest.or(others.strictest),
            checker: if self.checker.is_default() { others.checker } else { self.checker },
            rule: self.rule.or(others.rule),
            files: self.files.or(others.files),
        }
    }

    pub fn cases(&self) -> &[Case] {
        self.stored.as_ref().map_or(&[], |stored| &stored.cases)
    }

    pub fn cases_mut(&mut self) -> &mut Vec<Case> {
        &mut self.stored.get_or_insert_default().cases
    }

    /// The word that opens this problem again. A folder keeps its path as the user gave it.
    pub fn word(&self) -> Option<String> {
        let is_named_for = |path: &&PathBuf| self.name == Some(shown(path));
        let path = self.home.as_ref().map(Home::path).filter(is_named_for);
        path.map(|path| path.to_string_lossy().into()).or(self.name.clone())
    }

    /// Whether there is anything to make a case from.
    pub fn has_cases_or_programs(&self) -> bool {
        !self.cases().is_empty() || self.generator.is_some() || self.reference.is_some()
    }
}

impl Home {
    pub fn package(path: impl Into<PathBuf>) -> Home {
        Home::Package { path: path.into(), constants: Arc::default() }
    }

    pub fn path(&self) -> &PathBuf {
        let (Home::Folder(path) | Home::Package { path, .. }) = self;
        path
    }
}

impl From<Vec<Case>> for Stored {
    fn from(cases: Vec<Case>) -> Stored {
        Stored { cases, ..Stored::default() }
    }
}
