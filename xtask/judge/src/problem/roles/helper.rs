//! One of a problem's own programs, built when it is first needed. Whatever goes wrong with it is
//! the problem's fault, and never a verdict.

use super::constants::Constants;
use crate::hint::{Hint, Owner};
use crate::program::{cache, BuildOptions, Choice, Fault, Language, Limits, Program, Run};
use crate::report::{excerpt, shown, warning, Rejection};
use crate::role::Role;
use anyhow::{anyhow, bail, ensure, Result};
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Where a folder may keep `testlib.h`. testcase.ac's archive uses the last.
const TESTLIB_PLACES: [&str; 4] = ["", "files", "testlib", "third_party/testlib"];
/// Exceptions that no input is to blame for.
const OWN_MISTAKES: [&str; 8] = [
    "AttributeError",
    "TypeError",
    "UnboundLocalError",
    "ZeroDivisionError",
    "NameError",
    "ImportError",
    "ModuleNotFoundError",
    "ReferenceError",
];
/// What Python raises on a line that is missing, too short or no number.
const UNREADABLE: [&str; 3] = ["EOFError", "IndexError", "ValueError"];
const TOO_DEEP: [&str; 2] = ["RecursionError", "StackOverflowError"];
const LEAST_SECONDS: f64 = 10.0;
const MEGABYTES: u32 = 4096;
const OUTPUT_BYTES: u64 = 512 << 20;

/// An input was more than a helper has the time, the memory or the stack for.
#[derive(Debug)]
pub struct Overloaded(String);

impl std::error::Error for Overloaded {}

impl Display for Overloaded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Builds a source file together with the package that it is a program of, or else alone.
pub trait Packages: Send + Sync {
    fn build(&self, source: &Path, options: &BuildOptions) -> Result<Program>;
}

/// What all the helpers of a problem share.
#[derive(Clone, Default)]
pub struct Setup {
    pub includes: Vec<PathBuf>,
    /// The problem's time limit, or the user's if that is longer.
    pub seconds: f64,
    /// What a package promises its programs, if that is more than they get anyway.
    pub promised: Option<Limits>,
    pub constants: Arc<Constants>,
    pub owner: Owner,
    pub packages: Option<Arc<dyn Packages>>,
}

pub struct Helper {
    role: Role,
    /// A source file, or the folder of a Kattis validator.
    pub path: PathBuf,
    /// A dialect's tag, if the problem gives one.
    pub language: Option<String>,
    /// C++ that is built in place of the file, with the headers that the file would find.
    text: Option<String>,
    is_sanitized: bool,
    /// The program that is run in its place if it does not build here.
    substitute: Option<Arc<Helper>>,
    setup: Setup,
    program: OnceLock<Result<Program, String>>,
}

impl Setup {
    pub fn at_least(&self, seconds: f64) -> Setup {
        Setup { seconds: self.seconds.max(seconds), ..self.clone() }
    }

    pub fn helper(&self, role: Role, path: &Path, language: Option<String>) -> Arc<Helper> {
        let (path, setup) = (path.into(), self.clone());
        let program = OnceLock::new();
        Arc::new(Helper {
            role,
            path,
            language,
            text: None,
            is_sanitized: false,
            substitute: None,
            setup,
            program,
        })
    }
}

impl Display for Helper {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the {} {}", self.role, shown(&self.path))
    }
}

impl Helper {
    /// A generator with this C++ `text`, which is built as this helper is.
    pub fn as_generator(&self, text: String) -> Arc<Helper> {
        Arc::new(Helper { role: Role::Generator, text: Some(text), ..self.unbuilt() })
    }

    /// The same program, built with checks that stop it at a bad index or an overflow.
    pub fn sanitized(&self) -> Arc<Helper> {
        Arc::new(Helper { is_sanitized: true, ..self.unbuilt() })
    }

    pub fn with_substitute(&self, substitute: Option<Arc<Helper>>) -> Arc<Helper> {
        Arc::new(Helper { substitute, ..self.unbuilt() })
    }

    fn unbuilt(&self) -> Helper {
        Helper {
            path: self.path.clone(),
            language: self.language.clone(),
            text: self.text.clone(),
            substitute: None,
            setup: self.setup.clone(),
            program: OnceLock::new(),
            ..*self
        }
    }

    pub fn owner(&self) -> &Owner {
        &self.setup.owner
    }

    /// Whether it is in a language that this machine can build.
    pub fn is_usable(&self) -> bool {
        let language = match &self.language {
            Some(tag) => Choice::tagged(tag).ok().map(|choice| choice.language),
            None => Language::of_file(&self.path),
        };
        self.path.is_dir() || language.is_some_and(Language::is_installed)
    }

    pub fn program(&self) -> Result<&Program> {
        self.in_force().built().as_ref().map_err(|message| anyhow!("{message}"))
    }

    /// Itself, or its substitute if only that builds.
    pub fn in_force(&self) -> &Helper {
        let is_needed = |other: &&Helper| self.built().is_err() && other.built().is_ok();
        self.substitute.as_deref().filter(is_needed).unwrap_or(self)
    }

    fn built(&self) -> &Result<Program, String> {
        let blame = |error| {
            if let Some(other) = self.substitute.as_ref().filter(|other| other.built().is_ok()) {
                warning(&format!("{self} does not build here, so {other} takes its place"));
            }
            self.blame(&error)
        };
        self.program.get_or_init(|| self.build().map_err(blame))
    }

    fn blame(&self, error: &anyhow::Error) -> String {
        let said = format!("{error:#}");
        let lacks =
            |header| said.lines().any(|line| line.contains("fatal error") && line.contains(header));
        if !error.is::<Rejection>() {
            format!("{self} cannot be built: {said}")
        } else if lacks("boost/") {
            format!("{self} needs Boost's headers; install them, as the package libboost-dev or boost, or {}", Hint::GiveHeaders)
        } else if lacks("testlib.h") {
            format!(
                "{self} needs testlib.h, which is neither in its folder nor in one above; \
                 get it from github.com/MikeMirzayanov/testlib, and put it there or {}",
                Hint::GiveHeaders
            )
        } else if let Some(errors) = said.strip_prefix("the program does not compile") {
            format!("{self} does not compile{errors}")
        } else {
            format!("{self} does not compile: {said}")
        }
    }

    /// Changes with all that it may read: the files beside it, and the headers of its build.
    pub fn fingerprint(&self) -> Result<String> {
        let beside = crate::files::all_below(crate::files::folder_of(&self.path))?;
        let all = [vec![self.path.clone()], beside, self.program()?.sources()].concat();
        all.iter().filter(|file| file.exists()).map(|file| cache::identity(file)).collect()
    }

    /// Its file or folder, with any constants filled in.
    pub fn files(&self) -> Result<PathBuf> {
        self.setup.constants.program(&self.path)
    }

    fn build(&self) -> Result<Program> {
        let mut includes = self.setup.includes.clone();
        includes.extend(testlib_folder(&self.path));
        let (language, path) = (self.language.clone(), self.files()?);
        if (path != self.path || self.text.is_some()) && path.is_file() {
            includes.push(std::path::absolute(crate::files::folder_of(&self.path))?);
        }
        // The archive's references are submissions that BOJ has accepted.
        let is_on_boj = self.role == Role::Reference && matches!(self.owner(), Owner::Archive(_));
        let options = BuildOptions {
            language,
            includes,
            sanitize: self.is_sanitized,
            is_helper: true,
            is_on_boj,
            ..BuildOptions::default()
        };
        if let Some(text) = &self.text {
            return Program::from_cpp(text, &options);
        }
        if self.path.is_dir() {
            return Program::from_folder(&path, &options);
        }
        ensure!(
            self.language.is_some() || Language::of_file(&self.path).is_some(),
            "its language is not one that the judge knows"
        );
        match &self.setup.packages {
            Some(packages) => packages.build(&path, &options),
            None => Program::from_source(&path, &options),
        }
    }

    /// The run, if the helper chose its own exit code.
    pub fn call(&self, arguments: &[OsString], input: Option<&Path>) -> Result<Run> {
        let run = self.program()?.call(arguments, input, self.limits()?)?;
        self.vet(&run).map(|()| run)
    }

    pub fn limits(&self) -> Result<Limits> {
        let allowed =
            self.program()?.allowed_on(Limits::new(self.setup.seconds, MEGABYTES), false).seconds;
        let promised = self.setup.promised.unwrap_or(Limits::new(LEAST_SECONDS, MEGABYTES));
        let seconds = allowed.max(3.0 * self.setup.seconds).max(promised.seconds);
        let limits = Limits::new(seconds, promised.megabytes.max(MEGABYTES));
        Ok(Limits { output_bytes: OUTPUT_BYTES, ..limits }.with_rough_peak())
    }

    /// Fails unless the helper chose its own exit code. Past any limit the error is `Overloaded`.
    pub fn vet(&self, run: &Run) -> Result<()> {
        let (program, seconds) = (self.program()?, run.limits.seconds);
        match run.failure() {
            Some(Fault::TimeLimit) => {
                bail!(Overloaded(format!("{self} did not finish in {seconds} s")))
            }
            Some(Fault::MemoryLimit) => bail!(Overloaded(format!("{self} ran out of memory"))),
            Some(Fault::OutputLimit) => {
                bail!(Overloaded(format!("{self} printed over {} MiB", OUTPUT_BYTES >> 20)))
            }
            Some(_) if has_thrown(&run.complaint(), &TOO_DEEP) => {
                bail!(Overloaded(self.failure(run).to_string()))
            }
            // Validators are often written with `assert`, which aborts.
            _ if self.role == Role::Validator && run.complaint().contains("Assertion") => Ok(()),
            Some(_) if self.rejects_by_exception(run) => Ok(()),
            Some(_) if run.usage.code.is_none() || self.has_crashed(program, run) => {
                Err(self.failure(run))
            }
            _ => Ok(()),
        }
    }

    /// A Python checker may reject with `assert`, and an interactor also by failing to read a line.
    fn rejects_by_exception(&self, run: &Run) -> bool {
        let said = run.complaint();
        let cannot_read = has_thrown(said.lines().last().unwrap_or_default(), &UNREADABLE);
        match self.role {
            Role::Checker => failed_assertion(&said).is_some(),
            Role::Interactor => failed_assertion(&said).is_some() || cannot_read,
            _ => false,
        }
    }

    /// An uncaught exception exits 1, just as a checker does that means WA. A validator that throws
    /// has mostly met something that it cannot read, which is an answer.
    fn has_crashed(&self, program: &Program, run: &Run) -> bool {
        let (said, sign) =
            (run.complaint(), program.language().and_then(|language| language.crash_sign));
        sign.is_some_and(|sign| said.contains(sign))
            && (self.role != Role::Validator || has_thrown(&said, &OWN_MISTAKES))
    }

    /// What it printed, if it exited 0.
    pub fn output(&self, arguments: &[OsString], input: Option<&Path>) -> Result<Vec<u8>> {
        let run = self.program()?.call(arguments, input, self.limits()?)?;
        self.demand_success(&run).map(|()| run.stdout)
    }

    pub fn demand_success(&self, run: &Run) -> Result<()> {
        self.vet(run)?;
        ensure!(run.usage.code == Some(0), self.failure(run));
        Ok(())
    }

    pub fn failure(&self, run: &Run) -> anyhow::Error {
        let said = excerpt(run.stderr.trim_ascii(), 12);
        anyhow!("{}", format!("{self} failed ({})\n{said}", run.usage.ending).trim_end())
    }
}

/// Whether a line of `stderr` reports one of these exceptions, and does not merely mention it.
fn has_thrown(stderr: &str, kinds: &[&str]) -> bool {
    stderr.lines().any(|line| {
        let report = line.rsplit_once("\" java.lang.").map_or(line, |(_thread, rest)| rest);
        kinds.contains(&report.split(':').next().unwrap_or_default())
    })
}

/// The message of the `assert` that ended a Python program, or else the statement itself.
pub fn failed_assertion(stderr: &str) -> Option<String> {
    let (_, traceback) = stderr.rsplit_once("Traceback (most recent call last)")?;
    let (frames, message) = traceback.split_once("\nAssertionError")?;
    let statement = || frames.lines().rev().map(str::trim).find(|line| line.starts_with("assert"));
    let bare = || format!("failed: {}", statement().unwrap_or("an assertion"));
    Some(message.strip_prefix(": ").map_or_else(bare, Into::into))
}

fn testlib_folder(helper: &Path) -> Option<PathBuf> {
    let paths = [std::path::absolute(helper).ok()?, dunce::canonicalize(helper).ok()?];
    let above = paths.iter().flat_map(|path| path.ancestors());
    let mut places = above.flat_map(|folder| TESTLIB_PLACES.map(|place| folder.join(place)));
    places.find(|place| place.join("testlib.h").is_file())
}
