//! A program that is ready to run.

use super::cache::Entry;
use super::language::{Language, FOR_SANITIZERS};
use super::request::{Request, Wiring, WorkingFolder};
use super::run::{Limits, Run};
use super::tools::scratch_folder;
use super::{runner, system};
use crate::files;
use crate::report::shown;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Program {
    /// Holds what was built.
    pub(super) folder: Entry,
    pub(super) command: Vec<OsString>,
    pub(super) is_sanitized: bool,
    pub(super) origin: Option<Origin>,
    pub(super) language: Option<&'static Language>,
    /// Whether it runs in an empty folder. A user's own command runs in the user's folder instead.
    pub(super) runs_alone: bool,
    /// A folder whose files are copied into its empty working directory before each run.
    pub(super) own_files: Option<PathBuf>,
}

/// The user's file, and the one that was built, which may be a copy.
pub struct Origin {
    pub file: PathBuf,
    pub(super) built: PathBuf,
}

impl Origin {
    pub fn in_users_terms(&self, message: &str) -> String {
        let built = system::path_for_programs(&self.built);
        message.replace(&*built.to_string_lossy(), &shown(&self.file))
    }
}

impl Program {
    /// A program whose files are yet to be written to [`Program::folder`].
    pub fn in_new_folder() -> Result<Program> {
        Ok(Program { runs_alone: true, ..Program::from_command(Vec::new())? })
    }

    pub fn from_command(command: Vec<OsString>) -> Result<Program> {
        Ok(Program {
            folder: Entry::temporary()?,
            language: Language::of_command(&command),
            command,
            is_sanitized: false,
            origin: None,
            runs_alone: false,
            own_files: None,
        })
    }

    /// One that something else has built. On Windows a copy runs, which has a judge's stack.
    pub fn from_executable(file: &Path) -> Result<Program> {
        let program = Program::from_command(vec![file.into()])?;
        if cfg!(unix) {
            return Ok(program);
        }
        let copy = program.folder().join(files::name_of(file));
        files::copy_new(file, &copy)?;
        system::enlarge_stack(&copy)?;
        Ok(program.with_command(vec![copy.into()]))
    }

    pub fn with_command(self, command: Vec<OsString>) -> Program {
        Program { command, ..self }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.language
    }

    /// Every file that its compiler read.
    pub fn sources(&self) -> Vec<PathBuf> {
        super::reuse::outside_files_read(self.folder())
    }

    /// Whether two runs at once are kept from each other's files.
    pub fn runs_alone(&self) -> bool {
        self.runs_alone
    }

    pub fn is_sanitized(&self) -> bool {
        self.is_sanitized
    }

    /// `limits` with the allowance for its language.
    pub fn allowed_on(&self, limits: Limits, is_on_boj: bool) -> Limits {
        self.language.map_or(limits, |language| language.at(is_on_boj).allowance.on(limits))
    }

    /// `limits` with room for any sanitizers.
    pub fn lifted(&self, limits: Limits) -> Limits {
        if self.is_sanitized {
            FOR_SANITIZERS.on(limits)
        } else {
            limits
        }
    }

    pub fn run(&self, input: &Path, limits: Limits) -> Result<Run> {
        self.call(&[], Some(input), limits)
    }

    pub fn call(
        &self,
        arguments: &[OsString],
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<Run> {
        let folder = self.copy_of_own_files()?;
        let folder = folder.as_ref().map(TempDir::path);
        runner::run(&self.request(arguments, Wiring::reading(input), folder, limits))
    }

    /// Runs the program in `folder`, where it may leave files.
    pub fn call_in(&self, folder: &Path, arguments: &[OsString], limits: Limits) -> Result<Run> {
        runner::run(&self.request(arguments, Wiring::reading(None), Some(folder), limits))
    }

    /// Returns `None` if the program has no files of its own, and so needs no new folder.
    pub(super) fn copy_of_own_files(&self) -> Result<Option<TempDir>> {
        self.own_files.as_ref().map(|_| self.working_folder()).transpose()
    }

    /// A new folder with a copy of its own files, if it has any.
    pub(super) fn working_folder(&self) -> Result<TempDir> {
        let folder = scratch_folder()?;
        if let Some(own) = &self.own_files {
            for file in files::all_below(own)? {
                files::copy_new(&file, &folder.path().join(file.strip_prefix(own)?))?;
            }
        }
        Ok(folder)
    }

    pub(super) fn request(
        &self,
        arguments: &[OsString],
        wiring: Wiring,
        folder: Option<&Path>,
        limits: Limits,
    ) -> Request {
        let command = [&self.command, arguments].concat();
        let folder = match folder {
            Some(folder) => WorkingFolder::Given(folder.into()),
            None if self.runs_alone => WorkingFolder::Empty,
            None => WorkingFolder::Current,
        };
        let is_sanitized = self.is_sanitized;
        Request { command, is_sanitized, folder, wiring, limits, keeps_all_stderr: false }
    }
}
