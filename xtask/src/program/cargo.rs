//! Asks Cargo.

use super::runnable::Program;
use super::tools::tool_output;
use crate::report::Rejection;
use crate::workspace::Solver;
use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;
use std::path::Path;
use std::process::Command;

impl Program {
    /// The binary that `cargo run` would run.
    pub fn built_by_cargo(solver: &Solver) -> Result<Program> {
        let messages =
            cargo_build(solver.name(), &[&["build"], &solver.selection()[..]].concat(), None)?;
        let executable = messages.into_iter().find_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
        Program::from_command(vec![executable.context("Cargo built no executable")?.into()])
    }
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs `cargo build` or `cargo check` for the program `name`. A failure is a [`Rejection`].
pub fn cargo_build(name: &str, arguments: &[&str], rustc: Option<&Path>) -> Result<Vec<Message>> {
    let mut command = cargo();
    command.args(arguments).args(["--quiet", "--message-format=json-render-diagnostics"]);
    let output = tool_output(command.envs(rustc.map(|rustc| ("RUSTC", rustc))))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), Rejection(format!("{name} does not build:\n{complaint}")));
    Ok(Message::parse_stream(&output.stdout[..]).collect::<Result<_, _>>()?)
}

pub fn cargo_output(arguments: &[&str]) -> Result<String> {
    let output = tool_output(cargo().args(arguments))?;
    ensure!(
        output.status.success(),
        "cargo failed: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8(output.stdout)?)
}
