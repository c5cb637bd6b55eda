//! A program that reads and writes files by name, in place of its standard streams.

use super::request::Wiring;
use super::run::{Limits, Run};
use super::runnable::Program;
use super::runner;
use crate::files;
use anyhow::{ensure, Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::str::FromStr;

/// `None` is the standard stream.
#[derive(Clone, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

pub struct RunWithFiles {
    pub run: Run,
    /// `None` if it has made no output file, or is to make none.
    pub written: Option<Vec<u8>>,
}

impl NamedFiles {
    pub fn new(input: &str, output: &str) -> Result<NamedFiles> {
        let named = |name: &str, standard: &str| {
            let is_standard = ["", "-", standard].contains(&name);
            let is_plain = files::name_of(Path::new(name)) == name;
            ensure!(is_standard || is_plain, "{name:?} is not a file's name without a folder");
            Ok((!is_standard).then(|| name.into()))
        };
        let files = NamedFiles { input: named(input, "stdin")?, output: named(output, "stdout")? };
        ensure!(
            files.input.is_none() || files.input != files.output,
            "the input and the output are one file"
        );
        Ok(files)
    }

    /// Makes the paths in a user's command absolute, because it will run in another folder.
    fn anchor(&self, command: &mut [OsString]) -> Result<()> {
        let is_ours =
            |word: &Path| self.input.iter().chain(&self.output).any(|name| word.ends_with(name));
        for word in command {
            if Path::new(word).is_file() && !is_ours(Path::new(word)) {
                *word = std::path::absolute(&word)?.into();
            }
        }
        Ok(())
    }

    pub fn are_standard(&self) -> bool {
        *self == NamedFiles::default()
    }
}

impl FromStr for NamedFiles {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<NamedFiles> {
        let (input, output) =
            text.split_once(',').context("expected two names, as in input.txt,output.txt")?;
        NamedFiles::new(input.trim(), output.trim())
    }
}

impl std::fmt::Display for NamedFiles {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let input = self.input.as_deref().unwrap_or("stdin");
        write!(out, "{input},{}", self.output.as_deref().unwrap_or("stdout"))
    }
}

impl Program {
    /// A named input is not on standard input too, unless `offers_both`.
    pub fn run_with_files(
        &self,
        input: &Path,
        names: &NamedFiles,
        offers_both: bool,
        limits: Limits,
    ) -> Result<RunWithFiles> {
        if names.are_standard() {
            return Ok(RunWithFiles { run: self.run(input, limits)?, written: None });
        }
        let folder = self.working_folder()?;
        if let Some(name) = &names.input {
            files::write_scratch(&folder.path().join(name), &files::read(input)?)?;
        }
        let output = names.output.as_ref().map(|name| folder.path().join(name));
        let wiring = Wiring::Files {
            input: (offers_both || names.input.is_none()).then(|| input.into()),
            named_output: output.clone().map(Into::into),
        };
        let mut request = self.request(&[], wiring, Some(folder.path()), limits);
        if !self.runs_alone {
            names.anchor(&mut request.command)?;
        }
        let run = runner::run(&request)?;
        let read = |path| runner::read_output(File::open(path)?, limits);
        let written = output.filter(|path| path.is_file()).map(read).transpose()?;
        Ok(RunWithFiles { run, written })
    }
}
