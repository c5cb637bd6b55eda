//! Asks Cargo.

use super::{tool_output, Program};
use crate::report::Rejection;
use crate::workspace::Solver;
use anyhow::{bail, ensure, Result};
use cargo_metadata::Message;
use std::process::Command;

impl Program {
    /// The binary that `cargo run` would run.
    pub fn built_by_cargo(solver: &Solver) -> Result<Program> {
        let mut command = cargo();
        command.args(["build", "--quiet", "--message-format=json-render-diagnostics"]);
        let output = tool_output(command.args(solver.selection()))?;
        let executable =
            Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
                _ => None,
            });
        let Some(executable) = executable else {
            bail!(Rejection(format!(
                "{} does not build:\n{}",
                solver.name(),
                String::from_utf8_lossy(&output.stderr)
            )));
        };
        Program::from_command(vec![executable.into()])
    }
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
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
