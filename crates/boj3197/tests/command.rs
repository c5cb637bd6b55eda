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
