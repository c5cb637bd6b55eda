//! Decides whether a program or this machine's tools are to blame for a build that failed.

use super::{Build, BuildOptions, REFUSED};
use crate::parallel::locked;
use crate::program::cache::Entry;
use crate::program::language::Start;
use crate::program::{clang, tools};
use crate::report::excerpt;
use anyhow::{bail, Context, Result};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

/// Fails, with what to install, unless this machine can build a program in the language of `name`.
pub fn check_compiler(name: &Path, compiler: Option<&Path>) -> Result<()> {
    let options = BuildOptions { compiler: compiler.map(Into::into), ..BuildOptions::default() };
    Build::new(name, b"", &options)?.check_tool()
}

impl Build<'_> {
    /// The text of a CE, from the log of each dialect. It is an error if the tools are to blame.
    pub(super) fn explain_refusal(&self, logs: &[String]) -> Result<String> {
        // The newest dialect that the compiler knows has the errors worth reading.
        let is_known = |log: &String| !log.lines().next().unwrap_or_default().contains("-std=");
        let log = logs.iter().find(|log| is_known(log)).or(logs.last()).context("no dialect")?;
        clang::check_headers(log)?;
        self.check_tool()?;
        let difference = match (self.is_clang(), is_known(&logs[0])) {
            (true, _) => "clang, and not a judge's GCC",
            (false, false) => "older than a judge's",
            (false, true) if cfg!(windows) && self.language.start == Start::Linker => {
                return Ok(format!(
                    "MinGW lacks what only Linux has, such as <sys/mman.h> and `uint`\n{log}"
                ))
            }
            (false, true) => return Ok(log.clone()),
        };
        let (tool, advice) = (self.tool.display(), tools::advice(self.language.tool()));
        Ok(format!("`{tool}` here is {difference}; if the program is right, {advice}\n{log}"))
    }

    /// Fails unless the tool builds the language's sample, which it cannot without a linker. A cached
    /// build would prove nothing, so each run of xtask asks once.
    fn check_tool(&self) -> Result<()> {
        static WORKING: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let key = format!("{:?} {} {}", self.tool, self.dialects[0].tag, self.options.sanitize);
        if locked(&WORKING).contains(&key) {
            return Ok(());
        }
        let options = &BuildOptions { flags: Vec::new(), is_helper: false, ..self.options.clone() };
        let (text, tool) = (self.language.sample.as_bytes(), self.tool.clone());
        let sample = Build { file: None, text, tool, options, java: None, folder: None, ..*self };
        let mut log = String::new();
        for dialect in self.dialects {
            let entry = sample.compile(dialect, Entry::temporary()?, None)?;
            if !entry.path().join(REFUSED).exists() {
                locked(&WORKING).insert(key);
                return Ok(());
            }
            log = excerpt(sample.log(&entry)?.as_bytes(), 6);
        }
        let advice = match self.options.sanitize {
            true => "its sanitizers may not be installed".into(),
            false => tools::advice(self.language.tool()),
        };
        bail!("`{}` cannot build even the smallest program; {advice}\n{log}", self.tool.display())
    }
}
