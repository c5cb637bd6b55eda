//! Compiles a bundle alone, as a judge would, and traces what the compiler says to the user's files.

use super::product::Bundle;
use super::syntax::Source;
use crate::program::{tool_output, Program};
use crate::report::Rejection;
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::Edition;
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;
use std::process::Command;

/// The lints that find code which builds in two editions but does something else in each.
const CHANGED_MEANING: [&str; 6] = [
    "array_into_iter",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
    "boxed_slice_into_iter",
    "if_let_rescope",
    "tail_expr_drop_order",
];

/// How many of those, from the first, are about 2021. The rest are about 2024.
const CHANGED_IN_2021: usize = 3;

pub struct Compiled {
    pub program: Program,
    pub warnings: usize,
}

impl Bundle {
    pub fn compile(&self, rustc: &Path, flags: &[&str]) -> Result<Compiled> {
        let program = Program::in_new_folder()?;
        let flags = [&["-O"], flags].concat();
        let said = run_rustc(rustc, &self.source, self.edition, &flags, &program)?;
        if let Some(error) = said.iter().find(|it| it.level == DiagnosticLevel::Error) {
            let mixed = self.mixed_editions().map_or(String::new(), |mixed| format!("; {mixed}"));
            let reason = format!("the bundle does not compile: {}{mixed}", error.message);
            return Err(self.source.refusal(offset(error).unwrap_or(0), reason));
        }
        let warnings =
            said.iter().filter(|it| it.level == DiagnosticLevel::Warning && !it.spans.is_empty());
        Ok(Compiled { program, warnings: warnings.count() })
    }

    /// Refuses code whose meaning the bundle's edition would change. The lints run in the older of
    /// the two editions.
    pub fn check_editions(&self, rustc: &Path) -> Result<()> {
        let mut by_edition = BTreeMap::new();
        for other in &self.other_editions {
            let older = other.edition.clamp(Edition::E2018, self.edition);
            let relevant = &CHANGED_MEANING[..if other.edition.max(self.edition) < Edition::E2024 {
                CHANGED_IN_2021
            } else {
                CHANGED_MEANING.len()
            }];
            let lints = match by_edition.entry(older) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(self.lint_as(rustc, older)?),
            };
            for said in lints {
                let is_relevant =
                    said.code.as_ref().is_some_and(|code| relevant.contains(&&*code.code));
                let in_crate = |&at: &usize| {
                    self.source.origin(at).is_some_and(|it| it.file.starts_with(&other.folder))
                };
                if let Some(at) = offset(said).filter(|_| is_relevant).filter(in_crate) {
                    let mixed = self.mixed_editions().unwrap_or_default();
                    return Err(self.source.refusal(at, format!("{}; {mixed}", said.message)));
                }
            }
        }
        Ok(())
    }

    fn lint_as(&self, rustc: &Path, edition: Edition) -> Result<Vec<Diagnostic>> {
        let mut flags = vec!["--emit=metadata"];
        flags.extend(CHANGED_MEANING.into_iter().flat_map(|lint| ["--force-warn", lint]));
        run_rustc(rustc, &self.source, edition, &flags, &Program::in_new_folder()?)
    }
}

fn run_rustc(
    rustc: &Path,
    source: &Source,
    edition: Edition,
    flags: &[&str],
    program: &Program,
) -> Result<Vec<Diagnostic>> {
    let file = program.folder().join("Main.rs");
    std::fs::write(&file, source.text())?;
    let mut command = Command::new(rustc);
    command.args(["--error-format=json", "--edition", edition.as_str()]).args(flags);
    let output = tool_output(command.arg("-o").arg(program.executable()).arg(file))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let said: Vec<Diagnostic> =
        stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    if !output.status.success() && !said.iter().any(|it| it.level == DiagnosticLevel::Error) {
        return Err(Rejection(format!(
            "{} failed ({}): {}",
            rustc.display(),
            output.status,
            stderr.trim()
        ))
        .into());
    }
    Ok(said)
}

/// The place in the bundle that a diagnostic is about, looking out of the standard library's macros.
fn offset(diagnostic: &Diagnostic) -> Option<usize> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    let mut spans = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    spans.find(|span| span.file_name.ends_with("Main.rs")).map(|span| span.byte_start as usize)
}
