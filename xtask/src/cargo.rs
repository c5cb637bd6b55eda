//! Runs Cargo for one program.

use crate::workspace::Solver;
use anyhow::{bail, Result};
use cargo_metadata::Message;
use judge::program::{check_compiler, tool_output};
use judge::report::{quoted_program, Rejection};
use std::path::Path;
use std::process::Command;

/// How this program was started, for hints.
pub fn invocation() -> String {
    // Cargo names the package that it runs, and keeps its dependencies beside it.
    let is_from_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "xtask")
        && std::env::current_exe().is_ok_and(|path| path.with_file_name("deps").is_dir());
    let called = std::env::args_os().next().filter(|_| !is_from_cargo);
    called.map_or("cargo xtask".into(), quoted_program)
}

/// One binary or example with its features, as Cargo's command line picks it out.
#[derive(Clone)]
pub struct Selection {
    name: String,
    /// `--bin` or `--example`.
    kind: &'static str,
    package_flags: Vec<String>,
}

impl Selection {
    pub fn new(solver: &Solver, feature_flags: &[String]) -> Selection {
        let kind = if solver.binary.is_example() { "--example" } else { "--bin" };
        let manifest = ["--manifest-path".into(), solver.package.manifest_path.to_string()];
        let package_flags = [&manifest, feature_flags].concat();
        Selection { name: solver.name().into(), kind, package_flags }
    }

    /// Runs a command that compiles, such as `build` or `check`. A failure is a [`Rejection`].
    pub fn compile(&self, arguments: &[&str], rustc: Option<&Path>) -> Result<Vec<Message>> {
        let mut command = self.cargo(arguments);
        command.args([self.kind, &self.name]);
        command.args(["--quiet", "--message-format=json-render-diagnostics"]);
        let output = tool_output(command.envs(rustc.map(|rustc| ("RUSTC", rustc))))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            judge::files::check_room(&complaint, &[&std::env::temp_dir()])?;
            check_compiler(Path::new("main.rs"), rustc)?;
            bail!(Rejection(format!("{} does not build:\n{complaint}", self.name)));
        }
        Ok(Message::parse_stream(&output.stdout[..]).collect::<Result<_, _>>()?)
    }

    /// A Cargo command for the program's package.
    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args(arguments).args(&self.package_flags);
        command
    }
}
