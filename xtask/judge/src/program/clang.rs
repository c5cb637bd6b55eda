//! Lets clang build programs that were written for GCC. On macOS, `g++` and `gcc` are clang.

use super::{precompiled, tools};
use crate::files;
use anyhow::{bail, Result};
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// GCC only warns of the last two.
const FLAGS: [&str; 3] = ["-Qunused-arguments", "-Wno-c++11-narrowing", "-Wno-register"];
/// The names of the headers that only GCC's library has start with one of these.
const GCC_HEADERS: [&str; 4] = ["ext/", "bits/extc++.h", "tr1/", "tr2/"];

pub fn is_clang(compiler: &OsStr) -> bool {
    tools::version(compiler).is_ok_and(|version| version.contains("clang version"))
}

/// Rewrites a GCC command that builds into `out`, and puts our `bits/stdc++.h` there.
pub fn adapt(command: &mut Vec<OsString>, out: &Path) -> Result<()> {
    files::create(&out.join(precompiled::STANDARD), include_bytes!("all_headers.h"))?;
    command.retain(|word| word != "-fwhole-program");
    for word in command.iter_mut().filter(|word| *word == "-std=gnu++23") {
        // Before version 17, clang knows C++23 only by this name.
        *word = "-std=gnu++2b".into();
    }
    // This folder comes last, so a library that has the real header keeps it.
    let last_folder = ["-idirafter".into(), out.into()];
    command.splice(1..1, FLAGS.map(OsString::from).into_iter().chain(last_folder));
    Ok(())
}

/// Fails if the `log` of a refusal shows that the program needs one of GCC's own headers.
pub fn check_headers(log: &str) -> Result<()> {
    let lacking =
        |line| str::split_once(line, "fatal error: '")?.1.strip_suffix("' file not found");
    let is_gccs = |header: &&str| GCC_HEADERS.iter().any(|start| header.starts_with(start));
    if let Some(header) = log.lines().filter_map(lacking).find(is_gccs) {
        bail!("only GCC has <{header}>, and `g++` here is clang; {}", tools::advice("g++"));
    }
    Ok(())
}
