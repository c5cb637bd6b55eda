//! Runs xtask as a user does.
#![allow(dead_code, reason = "each test file uses its own part of this module")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Debug)]
pub struct Said {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Said {
    /// Demands the exit code, and each of `parts` somewhere in the output.
    #[track_caller]
    pub fn expect(self, code: i32, parts: &[&str]) -> Said {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        for part in parts {
            let is_there =
                all.contains(part) || cfg!(windows) && all.replace('\\', "/").contains(part);
            assert!(is_there, "no {part:?} in:\n{all}");
        }
        self
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

pub fn run(command: &mut Command) -> Said {
    let output = command.output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Said {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// `.ci/systems` names a script here, which runs xtask as on another system.
pub fn binary() -> PathBuf {
    std::env::var_os("XTASK_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_xtask").into()).into()
}

pub fn command_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(binary());
    command.current_dir(folder).args(arguments);
    // The tests share a cache of their own, and leave the user's alone.
    command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.env_remove("BOJ_ARCHIVE");
    command
}

pub fn xtask(arguments: &[&str]) -> Said {
    run(&mut command_in(&root(), arguments))
}

pub fn write(path: impl AsRef<Path>, text: &str) -> String {
    std::fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    path.as_ref().to_str().unwrap().to_owned()
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

/// Writes a fixture, in which `//- PATH` starts a file, into a new folder.
pub fn unpack(fixture: &str) -> Folder {
    let folder = Folder(tempfile::tempdir().unwrap());
    folder.add(fixture);
    folder
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn path(&self, inner: &str) -> PathBuf {
        self.0.path().join(inner)
    }

    pub fn add(&self, fixture: &str) -> &Folder {
        for section in fixture.split("//- ").skip(1) {
            let (path, text) = section.split_once('\n').unwrap();
            write(self.path(path), text);
        }
        self
    }

    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        command_in(self.0.path(), &words.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// The command, started by a shell that has run `setup`.
    pub fn in_shell(&self, setup: &str, line: &str) -> Command {
        let (inner, mut shell) = (self.command(line), Command::new("sh"));
        shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh"]).current_dir(self.path(""));
        shell.arg(inner.get_program()).args(inner.get_args());
        shell.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell
    }

    /// Runs xtask with a cache in this folder, so that no other test meets what it remembers.
    pub fn alone(&self, line: &str) -> Said {
        run(self
            .command(line)
            .env("XDG_CACHE_HOME", self.path(".cache"))
            .env_remove("CARGO_TARGET_DIR"))
    }

    /// Runs xtask here, with no workspace around it.
    pub fn xtask(&self, line: &str) -> Said {
        run(&mut self.command(line))
    }

    pub fn json(&self, code: i32, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.xtask(line).expect(code, &[]).stdout).unwrap()
    }
}

/// A test that needs a tool that is not installed says so and ends. Under `.ci/run` it fails.
pub fn has(tool: &str) -> bool {
    let is_installed = which::which(tool).is_ok();
    if !is_installed {
        assert!(std::env::var_os("REQUIRE_TOOLS").is_none(), "`{tool}` is not installed");
        // The harness would hide an `eprintln!` of a test that passes.
        let line = format!("skipped: `{tool}` is not installed\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    is_installed
}
