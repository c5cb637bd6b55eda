//! The command line that all the solvers share.

use std::io::Write;
use std::process::{Command, Output, Stdio};

fn run(arguments: &[&str], stdout: Stdio, close_pipe: bool) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boj3197"));
    command.args(arguments).stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    if close_pipe {
        child.stdout = None;
    }
    if arguments.is_empty() {
        child.stdin.take().unwrap().write_all(b"1 3\nLXL\n").unwrap();
    }
    child.wait_with_output().unwrap()
}

#[track_caller]
fn expect(output: Output, code: i32, start: &str) {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.code() == Some(code) && text.starts_with(start),
        "{}: {text}",
        output.status
    );
}

#[test]
fn the_one_argument_is_a_file_or_asks_for_help() {
    let file = format!("{}/lake.in", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, "1 5\nLXXXL").unwrap();
    expect(run(&[&file], Stdio::piped(), false), 0, "2\n");
    expect(run(&["--help"], Stdio::piped(), false), 0, "Usage: boj3197 [FILE]");
    expect(run(&["absent.in"], Stdio::piped(), false), 1, "error: cannot open \"absent.in\"");
    expect(run(&["--fast"], Stdio::piped(), false), 2, "error: expected at most one file");
    expect(run(&[&file, &file], Stdio::piped(), false), 2, "error: expected at most one file");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let output = run(&[], Stdio::piped(), true);
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    expect(run(&[], full.into(), false), 1, "error: cannot write the answer");
}

/// A lake that is large enough to be mapped.
#[cfg(target_os = "linux")]
fn large_lake(name: &str) -> String {
    let file = format!("{}/{name}.in", env!("CARGO_TARGET_TMPDIR"));
    let (water, swans) = (".".repeat(1000) + "\n", ".".repeat(998) + "LL\n");
    std::fs::write(&file, format!("1000 1000\n{}{swans}", water.repeat(999))).unwrap();
    file
}

#[cfg(target_os = "linux")]
fn shell(script: &str, input: &str) -> Output {
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_boj3197"), input];
    Command::new("sh").args(arguments).output().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_address_space_is_enough() {
    expect(shell(r#"ulimit -v 8192 && "$0" < "$1""#, &large_lake("limited")), 0, "0\n");
}

#[test]
#[cfg(target_os = "linux")]
fn solving_adds_only_system_calls_that_every_judge_allows() {
    if Command::new("strace").arg("-V").output().is_err() {
        return assert!(std::env::var_os("REQUIRE_TOOLS").is_none(), "strace is missing");
    }
    let input = large_lake("traced");
    let calls = |script: &str| {
        let output = shell(script, &input);
        assert!(output.status.success(), "{output:?}");
        let trace = String::from_utf8(output.stderr).unwrap();
        Vec::from_iter(trace.lines().filter_map(|line| Some(line.split_once('(')?.0.to_owned())))
    };
    // Printing the help does no more than any Rust program does.
    let mut allowed = calls(r#"env -i strace "$0" --help"#);
    allowed.extend(["read", "lseek", "brk", "mmap", "munmap"].map(String::from));
    for script in [
        r#"env -i strace "$0" < "$1""#,
        r#"cat "$1" | env -i strace "$0""#,
        r#"env -i TERM=xterm strace "$0" < "$1""#,
    ] {
        let others =
            Vec::from_iter(calls(script).into_iter().filter(|call| !allowed.contains(call)));
        assert!(others.is_empty(), "{script}: {others:?}");
    }
}
