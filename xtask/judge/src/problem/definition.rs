//! A problem, wherever it came from. It is made once, of the parts that won, and never changed.

use super::groups::Groups;
use super::parts::{Home, Parts};
use super::roles::{
    Case, Checker, Generator, Helper, Input, Reference, Rule, Skip, Unused, Validator,
};
use crate::files;
use crate::format::Format;
use crate::hint::Hint;
use crate::program::{scratch_folder, Limits, NamedFiles};
use crate::report::shown;
use crate::role::Role;
use anyhow::{anyhow, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// These are testcase.ac's, for a problem that states none.
pub const DEFAULT_LIMITS: Limits = Limits::new(2.0, 256);

/// This many of a generator's inputs are enough to draft their layout.
const SAMPLES: usize = 8;
/// A longer input, in bytes, would only slow the drafting.
const LONGEST_SAMPLE: usize = 200_000;

pub struct Problem(Parts);

impl Problem {
    pub fn new(mut parts: Parts) -> Problem {
        parts.checker.follow(parts.rule.unwrap_or(Rule::Tokens));
        parts.input_sources.splice(..0, parts.generator.take());
        Problem(parts)
    }

    /// A new problem, which takes from `others` the parts that this one lacks.
    pub fn or(self, others: Parts) -> Problem {
        Problem::new(self.0.or(others))
    }

    /// `None` if the user has only named its programs.
    pub fn word(&self) -> Option<String> {
        self.0.word()
    }

    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or("the problem")
    }

    pub fn home(&self) -> Option<&Home> {
        self.0.home.as_ref()
    }

    /// The user's folder of its files, or the one file that holds it all.
    pub fn path(&self) -> Option<&PathBuf> {
        self.home().map(Home::path)
    }

    pub fn limits(&self) -> Limits {
        self.0.limits.unwrap_or(DEFAULT_LIMITS)
    }

    /// Whether slower languages get more than the limits, as on BOJ.
    pub fn has_allowance(&self) -> bool {
        !self.0.has_same_limits_for_all
    }

    pub fn is_on_boj(&self) -> bool {
        self.0.is_on_boj
    }

    pub fn is_archived(&self) -> bool {
        self.is_on_boj() && self.home().is_none()
    }

    pub fn stored(&self) -> &[Case] {
        self.0.cases()
    }

    pub fn unused(&self) -> &[Unused] {
        self.0.stored.as_ref().map_or(&[], |stored| &stored.unused)
    }

    pub fn groups(&self) -> Option<&Groups> {
        self.0.stored.as_ref()?.groups.as_ref()
    }

    pub fn has_generator(&self) -> bool {
        !self.0.input_sources.is_empty()
    }

    /// Whether it has inputs from more than the validator's bounds, which may well give none.
    pub fn has_sure_generator(&self) -> bool {
        self.0.input_sources.iter().any(|source| source.stand_in().is_none())
    }

    /// Builds the validator's stand-in, which fails if the validator reads in a way that it lacks.
    pub fn has_working_stand_in(&self) -> bool {
        self.generator().stand_in().is_some_and(|stand_in| stand_in.program().is_ok())
    }

    /// All its sources of inputs together, of which there may be none.
    pub fn generator(&self) -> &dyn Generator {
        &self.0.input_sources
    }

    pub fn validator(&self) -> Option<&(dyn Validator + 'static)> {
        self.0.validator.as_deref()
    }

    pub fn reference(&self) -> Option<&dyn Reference> {
        self.0.reference.as_deref()
    }

    /// The reference, unless it is built in.
    pub fn reference_program(&self) -> Option<&Arc<Helper>> {
        self.reference()?.helper()
    }

    pub fn second_opinions(&self) -> &[Arc<Helper>] {
        &self.0.second_opinions
    }

    pub fn jury(&self) -> Option<&Arc<Helper>> {
        self.0.jury.as_ref()
    }

    pub fn format(&self) -> Option<&Format> {
        self.0.format.as_ref()?.as_deref().ok()
    }

    /// Whether no validator program has a say beside the format.
    pub fn is_format_the_validator(&self) -> bool {
        self.format().is_some()
            && self.validator().is_some_and(|validator| validator.helpers().is_empty())
    }

    /// The format to shrink `input` by: a draft's strictest guess, if the input obeys that.
    pub fn format_for(&self, input: &[u8]) -> Option<&Format> {
        let strictest =
            self.0.strictest.as_deref().filter(|format| format.objection(input).is_none());
        strictest.or(self.format()).filter(|format| format.values(input).is_some())
    }

    /// What is wrong with the folder's format, which is then not used.
    pub fn format_mistake(&self) -> Option<&String> {
        self.0.format.as_ref()?.as_ref().err()
    }

    pub fn checker(&self) -> &Checker {
        &self.0.checker
    }

    pub fn rule(&self) -> Rule {
        self.0.rule.unwrap_or(Rule::Tokens)
    }

    pub fn files(&self) -> NamedFiles {
        self.0.files.clone().unwrap_or_default()
    }

    /// Whether an input without a stored answer can be judged.
    pub fn can_answer(&self) -> bool {
        self.reference().is_some() || self.checker().is_interactive()
    }

    pub fn has_answers(&self) -> bool {
        self.can_answer() || self.stored().iter().any(|case| case.answer.is_some())
    }

    pub fn can_make_cases(&self) -> bool {
        self.can_answer() && self.has_generator()
    }

    /// Why the validator rejects the input in a file, if there is a validator and it does.
    pub fn objection(&self, input: &Path) -> Result<Option<String>> {
        self.validator().map_or(Ok(None), |validator| validator.objection(input))
    }

    pub fn is_legal(&self, input: &[u8]) -> Result<bool> {
        let folder = scratch_folder()?;
        let file = folder.path().join("input");
        files::write_scratch(&file, input)?;
        Ok(self.objection(&file)?.is_none())
    }

    /// An input of the first source that takes a seed, unless that round's is large or of no use.
    pub fn small_input(&self, seed: u64, round: usize) -> Option<Result<Vec<u8>>> {
        let case = self.0.input_sources.iter().find_map(|source| source.draw(seed, round))?;
        let is_large = matches!(&case.input, Input::Drawn(drawing) if drawing.is_large);
        let input = (!is_large).then(|| case.bytes())?;
        Some(input).filter(|input| !input.as_ref().is_err_and(|error| error.is::<Skip>()))
    }

    /// A few of the generator's inputs, from which to draft their layout.
    pub fn samples(&self, seed: u64) -> Vec<Vec<u8>> {
        let inputs = (0..SAMPLES).filter_map(|round| self.small_input(seed, round)?.ok());
        let short = inputs.filter(|input| input.len() <= LONGEST_SAMPLE);
        short.map(|input| files::tidy(&input)).collect()
    }

    /// A package's own submission has its constants filled in, and anyone else's is as it is.
    pub fn as_submitted(&self, program: &Path) -> Result<PathBuf> {
        let is_below = |folder: PathBuf| {
            Some(program.canonicalize().ok()?.starts_with(folder.canonicalize().ok()?))
        };
        match self.home() {
            Some(Home::Package { path, constants })
                if is_below(path.join("submissions")) == Some(true) =>
            {
                constants.program(program)
            }
            _ => Ok(program.into()),
        }
    }

    /// The error that says how to give the problem a program in `role`.
    pub fn lacks(&self, role: Role) -> anyhow::Error {
        let takes_format = matches!(role, Role::Generator | Role::Validator);
        if let Some(mistake) = self.format_mistake().filter(|_| takes_format) {
            return anyhow!("{mistake}");
        }
        let (give, duty) = (Hint::GiveProgram(role), role.duty());
        let program = match self.home() {
            Some(Home::Folder(folder)) => {
                let file = shown(&folder.join(role.file_stem() + ".cpp"));
                format!("add {file} (or .py, .rs, ...), {duty}, or {give}")
            }
            _ => format!("{give}, {duty}"),
        };
        let format =
            if takes_format { format!("; or {}", Hint::GiveFormat) } else { String::new() };
        anyhow!("{} has no {role}; {program}{format}", self.name())
    }
}
