//! The flags that several commands share.

use super::hints::Repeated;
use crate::destination::Destination;
use crate::problems::{Archive, Found, Request};
use crate::submission::Submission;
use anyhow::{ensure, Result};
use grids::models;
use judge::problem::sources::{compete, cph, Overrides};
use judge::problem::{boj, Case, Problem, Setup};
use judge::program::{BuildOptions, Language, NamedFiles};
use judge::report::{count, invocation, note, quoted, shown};
use judge::verdict::Terms;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
#[command(next_help_heading = "Parts of the problem, in place of its own")]
pub struct PartFlags {
    /// A right solution, which gives the answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Prints an input for the seed in its first argument; may be repeated
    #[arg(long, value_name = "FILE")]
    generator: Vec<PathBuf>,
    /// Reads an input, and exits 0 only if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// The input's description, or a file with it, in place of a generator and a validator
    #[arg(long, value_name = "FORMAT", allow_hyphen_values = true)]
    format: Option<String>,
    /// Is given INPUT OUTPUT ANSWER, and exits 0 to accept or 1 to reject
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Is given INPUT OUTPUT ANSWER, talks to the program, and exits 0 to accept or 1 to reject
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// How to compare an output with the answer
    #[arg(long, value_name = "RULE", conflicts_with = "checker", value_parser = ["tokens", "boj", "exact", "any-case"])]
    compare: Option<String>,
    /// The files that the program reads and writes in place of its standard streams
    #[arg(long = "files", value_name = "IN,OUT", conflicts_with = "interactor")]
    named_files: Option<NamedFiles>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "ERROR", conflicts_with = "checker", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// A folder of C and C++ headers, such as testlib.h; may be repeated
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
    #[command(flatten)]
    archive: ArchiveFlags,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The archive of BOJ problems")]
struct ArchiveFlags {
    /// A checkout or a git URL of testcase-ac/testcase-ac [default: $BOJ_ARCHIVE, or else GitHub's]
    #[arg(long, value_name = "SOURCE")]
    archive: Option<String>,
    /// Agree to download the default archive's programs and run them with your rights
    #[arg(long)]
    trust_archive: bool,
    /// Fetch the newest archive first
    #[arg(long)]
    update_archive: bool,
}

impl PartFlags {
    pub fn request<'a>(
        &self,
        name: Option<&'a Path>,
        is_enough: fn(&Problem) -> bool,
    ) -> Result<Request<'a>> {
        let ArchiveFlags { archive, trust_archive, update_archive } = &self.archive;
        let archive = Archive {
            named: archive.clone(),
            is_trusted: *trust_archive,
            updates: *update_archive,
        };
        let packages = Some(Arc::new(self.destination.clone()) as _);
        let setup = Setup { includes: self.includes()?, packages, ..Setup::default() };
        Ok(Request {
            name,
            data: None,
            overrides: self.overrides(),
            setup,
            archive,
            is_judging: false,
            is_enough,
        })
    }

    fn includes(&self) -> Result<Vec<PathBuf>> {
        let absolute = |folder: &PathBuf| {
            ensure!(folder.is_dir(), "--include needs a folder, and {} is none", shown(folder));
            Ok(std::path::absolute(folder)?)
        };
        self.include.iter().map(absolute).collect()
    }

    fn overrides(&self) -> Overrides {
        Overrides {
            reference: self.reference.clone(),
            generators: self.generator.clone(),
            validator: self.validator.clone(),
            format: self.format.clone(),
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            rule: self.compare.as_ref().and_then(|name| name.parse().ok()),
            files: self.named_files.clone(),
            tolerance: self.tolerance,
        }
    }

    /// Whether they give a problem shapes, without any PROBLEM.
    pub fn give_shapes(&self) -> bool {
        self.format.is_some() || self.validator.is_some()
    }

    /// Then PROBLEM may be left out.
    pub fn name_a_program(&self) -> bool {
        self.reference.is_some()
            || self.validator.is_some()
            || self.format.is_some()
            || self.checker.is_some()
            || self.interactor.is_some()
            || !self.generator.is_empty()
    }

    pub fn repeated(&self) -> Repeated {
        let (archive, include) =
            (flag("archive", &self.archive.archive), flag("include", &self.include));
        Repeated {
            for_programs: [archive, include, self.destination.flags()].concat(),
            for_formats: [flag("format", &self.format), flag("validator", &self.validator)]
                .concat(),
        }
    }

    fn words(&self) -> Vec<String> {
        let Repeated { for_programs, for_formats } = self.repeated();
        [
            flag("reference", &self.reference),
            flag("generator", &self.generator),
            for_formats,
            flag("checker", &self.checker),
            flag("interactor", &self.interactor),
            flag("compare", &self.compare),
            flag("files", self.named_files.as_ref().map(ToString::to_string)),
            flag("tolerance", self.tolerance.map(|error| format!("{error:e}"))),
            for_programs,
        ]
        .concat()
    }
}

/// A problem, and a program to try on it.
#[derive(clap::Args)]
pub struct Entry {
    /// A BOJ problem's number or address, a problem's folder, cargo-compete's .yml, or a solver of your own. Or your source file, whose problem is then looked for; a second file is the reference
    problem: Option<PathBuf>,
    /// A source file, which is bundled if it is a Cargo package's, or a folder that is one program [default: the bundle of this workspace's solver]
    program: Option<PathBuf>,
    /// A right solution, as for --reference
    #[arg(value_name = "REFERENCE", conflicts_with = "reference")]
    third: Option<PathBuf>,
    /// A command to run instead, without a shell
    #[arg(last = true, conflicts_with_all = ["program", "flags", "language", "sanitize"])]
    command: Vec<OsString>,
    /// Seconds of processor time [default: the problem's, with an allowance for slower languages]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// Megabytes of memory [default: the problem's, with an allowance for slower languages]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// More flags for the program's compiler, split into words as a shell would
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// Such as cpp17 or pypy3 [default: by the file's extension]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// Build C, C++ or Rust with checks that stop at the first bad index or overflow
    #[arg(long)]
    sanitize: bool,
    #[command(flatten)]
    pub parts: PartFlags,
}

/// What the two places before the flags turn out to hold.
pub struct Named<'a> {
    pub problem: Option<&'a Path>,
    pub submission: Submission,
    /// A source file after the program.
    reference: Option<&'a Path>,
}

impl Entry {
    /// `has_data` says that a flag of the command's own gives the cases.
    pub fn named(&self, has_data: bool) -> Result<Named<'_>> {
        if let Some(named) = self.named_by_source(has_data)? {
            return Ok(named);
        }
        let may_omit_problem = has_data || self.parts.name_a_program();
        let is_program = |path: &&Path| {
            let is_numbered = path.to_str().and_then(boj::number).is_some();
            let is_built_in = path.to_str().and_then(models::named).is_some();
            !is_built_in
                && !compete::is_suite(path)
                && !cph::is_problem(path)
                && (!is_numbered || path.exists())
                && (path.is_file()
                    || Submission::manifest(path).is_some()
                    || !path.exists() && path.extension().is_some())
        };
        let first = self.problem.as_deref();
        let lone = first
            .filter(|_| may_omit_problem && self.program.is_none() && self.command.is_empty())
            .filter(is_program);
        let problem = first.filter(|_| lone.is_none());
        ensure!(
            problem.is_some() || may_omit_problem,
            "name your source file or a PROBLEM, or pass --reference with --format or --generator"
        );
        let submission = match lone.or(self.program.as_deref()) {
            Some(path) => Submission::Path(path.into()),
            None if self.command.is_empty() => Submission::OwnSolver,
            None => Submission::Command(self.command.clone()),
        };
        Ok(Named { problem, submission, reference: self.third.as_deref() })
    }

    /// A source file in the first place is the program, and also stands for its problem unless the
    /// flags make a whole one.
    fn named_by_source(&self, has_data: bool) -> Result<Option<Named<'_>>> {
        let is_source = |path: &&Path| path.is_file() && Language::of_file(path).is_some();
        let Some(source) = self.problem.as_deref().filter(is_source) else { return Ok(None) };
        let (flags, reference) = (self.parts.overrides(), self.program.as_deref());
        ensure!(
            reference.is_none() || flags.reference.is_none(),
            "a second program is the reference, so leave out either that or --reference"
        );
        ensure!(
            self.third.is_none()
                && reference.is_none_or(|second| !second.is_dir() && second.extension().is_some()),
            "the problem comes first, and then {}",
            shown(source)
        );
        let has_answers = flags.reference.is_some() || flags.interactor.is_some();
        let problem = Some(source).filter(|_| !(has_data || has_answers && flags.give_inputs()));
        let submission = match &self.command[..] {
            [] => Submission::Path(source.into()),
            command => Submission::Command(command.into()),
        };
        Ok(Some(Named { problem, submission, reference }))
    }

    pub fn request<'a>(
        &self,
        named: &Named<'a>,
        is_enough: fn(&Problem) -> bool,
    ) -> Result<Request<'a>> {
        let mut request = self.parts.request(named.problem, is_enough)?;
        request.overrides.reference =
            request.overrides.reference.or(named.reference.map(Into::into));
        request.setup.seconds = self.time_limit.unwrap_or(0.0);
        Ok(Request { is_judging: true, ..request })
    }

    /// The failures that `stress` found earlier, which are announced.
    pub fn recall(&self, named: &Named, found: &Found) -> Result<Vec<Case>> {
        let cases = found.remembered()?.cases(&found.problem, self.parts.validator.is_none())?;
        if !cases.is_empty() {
            let (failures, forget) =
                (count(cases.len(), "remembered failure"), self.forget_command(named));
            note!("first trying {failures} that stress found earlier; to drop: {forget}");
        }
        Ok(cases)
    }

    /// The command that forgets the problem's remembered failures.
    fn forget_command(&self, named: &Named) -> String {
        let words = named.problem.map(quoted).into_iter().chain(flag("reference", named.reference));
        let words = words.chain(self.parts.words());
        format!("{} forget {}", invocation(), words.collect::<Vec<_>>().join(" "))
    }

    pub fn destination(&self) -> &Destination {
        &self.parts.destination
    }

    pub fn terms(&self) -> Result<Terms> {
        let mut flags = Vec::new();
        for text in &self.flags {
            flags.extend(
                judge::report::typed_words(text)
                    .ok_or_else(|| anyhow::anyhow!("--flags {text:?} has an open quote"))?,
            );
        }
        let build = BuildOptions {
            language: self.language.clone(),
            flags,
            includes: self.parts.includes()?,
            sanitize: self.sanitize,
            ..BuildOptions::default()
        };
        Ok(Terms { build, seconds: self.time_limit, megabytes: self.memory_limit })
    }

    /// The arguments that gave this entry, with a command's `own` flags before the others.
    pub fn words(&self, own: String) -> String {
        let places = [&self.problem, &self.program, &self.third].into_iter().flatten();
        let mut words: Vec<String> =
            places.map(quoted).chain([own]).chain(self.parts.words()).collect();
        words.extend(flag("time-limit", self.time_limit.map(|seconds| seconds.to_string())));
        words.extend(flag("memory-limit", self.memory_limit.map(|limit| limit.to_string())));
        words.extend([flag("flags", &self.flags), flag("language", &self.language)].concat());
        words.extend(self.sanitize.then(|| "--sanitize".into()));
        words.extend(self.command.first().map(|_| "--".into()));
        words.extend(self.command.iter().map(quoted));
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}

fn flag(name: &str, values: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<String> {
    values.into_iter().map(|value| format!("--{name} {}", quoted(value))).collect()
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e6)
        .ok_or("expected seconds above 0")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error: &f64| error.is_finite() && *error >= 0.0)
        .ok_or("expected a number such as 1e-6")
}
