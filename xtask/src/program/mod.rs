//! Builds any program and runs it under limits. This is not a sandbox.

mod cargo;
mod compile;
mod interrupt;
mod launcher;
mod run;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

pub use cargo::{cargo_build, cargo_output};
pub use launcher::launch;
pub use run::{tokens, Limits, Run, Usage, Verdict};

use anyhow::{anyhow, Context, Result};
use launcher::Request;
use std::ffi::OsString;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

/// Standard error beyond this is read and dropped, as debugging prints are no fault.
const KEPT_STDERR: u64 = 64 << 10;

pub struct Program {
    /// Holds what was built, and the input and output of the latest run.
    folder: TempDir,
    command: Vec<OsString>,
    /// A user's own command runs in the user's folder.
    is_built: bool,
}

/// A temporary folder. From here on, Ctrl-C lets the command unwind and remove it.
pub fn scratch_folder() -> Result<TempDir> {
    interrupt::catch()?;
    TempDir::with_prefix("xtask-").context("cannot create a temporary folder")
}

impl Program {
    /// The program that a compiler is about to write to [`Program::executable`].
    pub fn in_new_folder() -> Result<Program> {
        let mut program =
            Program { folder: scratch_folder()?, command: Vec::new(), is_built: true };
        program.command.push(program.executable().into());
        Ok(program)
    }

    pub fn from_command(command: Vec<OsString>) -> Result<Program> {
        Ok(Program { folder: scratch_folder()?, command, is_built: false })
    }

    pub fn with_argument(mut self, argument: &str) -> Program {
        self.command.push(argument.into());
        self
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn executable(&self) -> PathBuf {
        self.folder().join("Main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// `limits` with an allowance for slower languages. Python's is for CPython, not a judge's PyPy.
    pub fn allowed(&self, Limits { seconds, megabytes }: Limits) -> Limits {
        let name = Path::new(&self.command[0]).file_stem().unwrap_or_default().to_string_lossy();
        let doubled = megabytes.saturating_mul(2);
        if name.starts_with("python") || name.starts_with("pypy") {
            Limits { seconds: 15.0 * seconds, megabytes: doubled.saturating_add(32) }
        } else if name == "java" {
            Limits { seconds: 2.0 * seconds + 1.0, megabytes: doubled.saturating_add(16) }
        } else {
            Limits { seconds, megabytes }
        }
    }

    pub fn run_on_text(&self, input: &str, limits: Limits) -> Result<Run> {
        let path = self.folder().join("input");
        std::fs::write(&path, input).context("cannot write a temporary file")?;
        self.run(&path, limits)
    }

    pub fn run(&self, input: &Path, limits: Limits) -> Result<Run> {
        let (command, output) = (self.command.clone(), self.folder().join("output"));
        let folder = self.is_built.then(|| self.folder().to_owned());
        let request =
            Request { command, folder, input: input.into(), output: output.clone(), limits };
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("launch").arg(serde_json::to_string(&request)?);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut launcher =
            system::own_group(&mut command).spawn().context("cannot start the launcher")?;
        interrupt::hold(launcher.stdin.take());

        let (mut pipe, mut stderr) = (launcher.stderr.take().context("no pipe")?, Vec::new());
        pipe.by_ref().take(KEPT_STDERR).read_to_end(&mut stderr)?;
        std::io::copy(&mut pipe, &mut std::io::sink())?;
        let reply = launcher.wait_with_output()?.stdout;
        interrupt::check()?;
        let complaint =
            || anyhow!("{}", String::from_utf8_lossy(&stderr).trim().trim_start_matches("error: "));
        let usage = serde_json::from_slice(&reply).map_err(|_| complaint())?;
        let mut stdout = Vec::new();
        std::fs::File::open(output)?.take(run::OUTPUT_LIMIT + 1).read_to_end(&mut stdout)?;
        Ok(Run { usage, limits, stdout, stderr })
    }
}

/// Runs a compiler or the like to its end.
pub fn tool_output(command: &mut Command) -> Result<Output> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("cannot find `{name}`; install it, or put it on the PATH"),
        _ => anyhow!("cannot run `{name}`: {error}"),
    });
    interrupt::check()?;
    output
}
