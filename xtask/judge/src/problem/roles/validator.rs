//! Whether an input is legal.

use super::helper::Helper;
use crate::files;
use crate::program::{scratch_folder, Run};
use crate::report::warning;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

pub trait Validator: Sync {
    /// Why the input is illegal, if it is.
    fn objection(&self, input: &Path) -> Result<Option<String>>;

    /// The validator of one of the problem's own inputs, if that has rules of its own.
    fn for_stored(&self, _input: &Path) -> Option<Box<dyn Validator>> {
        None
    }

    /// Whether a generator's input that it rejects is a fault of the problem's.
    fn checks_generators(&self) -> bool {
        true
    }

    /// Its program, if it is just one and takes no flags.
    fn lone_program(&self) -> Option<&Helper> {
        None
    }

    /// The programs that it runs.
    fn helpers(&self) -> Vec<&Helper> {
        Vec::new()
    }
}

/// A validator from elsewhere, which has no say over the inputs of the user's own generator.
pub struct Borrowed(pub Box<dyn Validator>);

impl Validator for Borrowed {
    fn objection(&self, input: &Path) -> Result<Option<String>> {
        self.0.objection(input)
    }

    fn checks_generators(&self) -> bool {
        false
    }

    fn lone_program(&self) -> Option<&Helper> {
        self.0.lone_program()
    }

    fn helpers(&self) -> Vec<&Helper> {
        self.0.helpers()
    }
}

/// The arguments for each of a package's validators.
pub type GroupFlags = Vec<Vec<OsString>>;

/// A package's validators, whose flags depend on the group that an input is in.
#[derive(Clone)]
pub struct GroupValidator {
    pub helpers: Vec<Arc<Helper>>,
    pub legal_code: i32,
    /// A new input is legal if it is so in one of these.
    pub groups: Vec<GroupFlags>,
    /// By canonical paths.
    pub stored: BTreeMap<PathBuf, GroupFlags>,
    /// What to say, before the first input is checked, of validators that cannot be run.
    pub remark: Option<String>,
}

impl dyn Validator {
    /// Like [`Validator::objection`], and names the cause if it is only how a user's file was saved.
    pub fn verdict_on(&self, text: &[u8]) -> Result<Option<String>> {
        let folder = scratch_folder()?;
        let ask = |text: &[u8]| {
            let file = folder.path().join("input");
            files::write_scratch(&file, text)?;
            self.objection(&file)
        };
        let Some(objection) = ask(text)? else { return Ok(None) };
        let (decoded, mut tidied) = (files::decoded(text), files::tidy(text));
        let mark = if text.contains(&0) { "UTF-16" } else { "a byte order mark" };
        let mut habits = Vec::from_iter((decoded != text).then_some(mark));
        habits.extend((tidied != decoded).then_some("Windows line endings (CRLF)"));
        if !tidied.ends_with(b"\n") {
            habits.push("no final line feed");
            tidied.push(b'\n');
        }
        if habits.is_empty() {
            return Ok(Some(objection));
        }
        let habits = habits.join(" and ");
        Ok(Some(match ask(&tidied)? {
            None => format!("{objection}\nall that is wrong is how it was saved: with {habits}"),
            Some(deeper) => format!("{deeper}\nit was also saved with {habits}"),
        }))
    }
}

/// As in testlib, it reads the input and exits 0 if that is legal.
impl Validator for Arc<Helper> {
    fn objection(&self, input: &Path) -> Result<Option<String>> {
        Ok(objection(self, &self.call(&[], Some(input))?, 0))
    }

    fn lone_program(&self) -> Option<&Helper> {
        Some(self)
    }

    fn helpers(&self) -> Vec<&Helper> {
        vec![self]
    }
}

impl GroupValidator {
    /// Takes in a stored input. `is_typical` says that a new input may be of the same group.
    pub fn add(&mut self, input: &Path, flags: GroupFlags, is_typical: bool) {
        if is_typical && !self.groups.contains(&flags) {
            // The last group tends to allow the most.
            self.groups.insert(0, flags.clone());
        }
        self.stored.extend(input.canonicalize().ok().map(|input| (input, flags)));
    }

    fn objection_in(&self, group: &GroupFlags, input: &Path) -> Result<Option<String>> {
        let ask = |(helper, flags): (&Arc<Helper>, &Vec<OsString>)| {
            Ok(objection(helper, &helper.call(flags, Some(input))?, self.legal_code))
        };
        self.helpers.iter().zip(group).map(ask).find_map(Result::transpose).transpose()
    }
}

impl Validator for GroupValidator {
    fn objection(&self, input: &Path) -> Result<Option<String>> {
        static SAID: Once = Once::new();
        self.remark.iter().for_each(|remark| SAID.call_once(|| warning(remark)));
        let mut first = None;
        for group in &self.groups {
            let Some(objection) = self.objection_in(group, input)? else { return Ok(None) };
            first.get_or_insert(objection);
        }
        Ok(first)
    }

    fn for_stored(&self, input: &Path) -> Option<Box<dyn Validator>> {
        let flags = self.stored.get(&input.canonicalize().ok()?)?;
        Some(Box::new(GroupValidator { groups: vec![flags.clone()], ..self.clone() }))
    }

    fn helpers(&self) -> Vec<&Helper> {
        self.helpers.iter().map(|helper| &**helper).collect()
    }
}

fn objection(helper: &Helper, run: &Run, legal_code: i32) -> Option<String> {
    (run.usage.code != Some(legal_code)).then(|| match run.complaint() {
        words if words.is_empty() => format!("{helper} gives no reason ({})", run.usage.ending),
        words => words,
    })
}
