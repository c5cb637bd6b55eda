//! Scratch folders and outside tools, both minding Ctrl-C.

use super::{clang, interrupt, system};
use crate::files::name_of;
use crate::parallel::locked;
use anyhow::{anyhow, ensure, Context, Result};
use std::collections::BTreeMap;
use std::env::consts::OS;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::Mutex;
use tempfile::TempDir;

/// Where `g++` is clang, a real GCC has its version in its name, as Homebrew's `g++-14` has.
const GCC_VERSIONS: std::ops::Range<u32> = 9..30;

/// A temporary folder. From here on, Ctrl-C lets the command unwind and remove it.
pub fn scratch_folder() -> Result<TempDir> {
    interrupt::catch()?;
    TempDir::with_prefix("xtask-").context("cannot create a temporary folder")
}

/// The command by which a tool of the language table is called here, if it is installed.
pub fn find(tool: &str) -> Option<OsString> {
    let is_on_path = |name: &OsString| which::which(name).is_ok();
    // Windows and macOS have a `python3` that only offers to install Python.
    let python = |names: &[&str]| {
        let is_real =
            |name: &OsString| version(name).is_ok_and(|said| said.starts_with("Python 3"));
        names.iter().map(OsString::from).find(is_real)
    };
    match tool {
        "python3" => python(&["python3", "python", "py"]),
        "pypy3" => python(&["pypy3", "pypy"]),
        "g++" | "gcc" if clang::is_clang(tool.as_ref()) => {
            let mut versions = GCC_VERSIONS.rev().map(|number| format!("{tool}-{number}").into());
            versions.find(is_on_path).or(Some(tool.into()))
        }
        _ => Some(tool.into()).filter(is_on_path),
    }
}

pub fn missing(tool: &OsStr) -> anyhow::Error {
    anyhow!("cannot find `{}`; {}", tool.display(), advice(&tool.to_string_lossy()))
}

/// What to install for a tool that is missing or does not work.
pub fn advice(tool: &str) -> String {
    let what = match (tool, OS) {
        ("g++" | "gcc", "windows") => "a current 64-bit MinGW-w64, as from winlibs.com",
        ("g++" | "gcc", "macos") => "GCC, as with `brew install gcc`",
        ("g++" | "gcc", _) => "a current GCC, as with `apt install g++`",
        ("rustc", "windows") => {
            "Rust from rustup.rs, and a linker with Visual Studio's C++ Build Tools"
        }
        ("rustc", "macos") => "Rust from rustup.rs, and a linker with `xcode-select --install`",
        ("rustc", _) => "Rust from rustup.rs, and a linker as with `apt install gcc`",
        ("python3", _) => "Python 3, as from python.org",
        ("pypy3", _) => "PyPy 3, as from pypy.org",
        ("javac", _) => "a JDK, as from adoptium.net",
        ("kotlinc", _) => "Kotlin's compiler, as from kotlinlang.org",
        ("node", _) => "Node.js, as from nodejs.org",
        ("go", _) => "Go, as from go.dev",
        ("swiftc", _) => "Swift, as from swift.org",
        ("git", _) => "Git, as from git-scm.com",
        _ => "it, or put it on the PATH",
    };
    format!("install {what}")
}

/// Runs a compiler or the like to its end.
pub fn tool_output(command: &mut Command) -> Result<Output> {
    let name = command.get_program().to_owned();
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing(&name),
        _ => anyhow!("cannot run `{}`: {error}", name.display()),
    });
    interrupt::check()?;
    output
}

/// What the tool prints, if it succeeds.
pub fn tool_text(command: &mut Command) -> Result<String> {
    let (output, name) = (tool_output(command)?, name_of(Path::new(command.get_program())));
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed: {}", complaint.trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// What the tool prints for `--version`. It is asked only once in a run.
pub fn version(tool: &OsStr) -> Result<String> {
    static KNOWN: Mutex<BTreeMap<OsString, String>> = Mutex::new(BTreeMap::new());
    let mut known = locked(&KNOWN);
    if !known.contains_key(tool) {
        let printed = tool_output(&mut system::command(tool, &["--version".into()]))?.stdout;
        known.insert(tool.into(), String::from_utf8_lossy(&printed).into_owned());
    }
    Ok(known[tool].clone())
}
