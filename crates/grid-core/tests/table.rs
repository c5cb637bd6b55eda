//! The `grid-core` binary, run as a user runs it.

use std::io::Write;
use std::process::{Command, Stdio};

fn table(arguments: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grid-core"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn the_header_is_optional_and_in_either_order() {
    for start in ["", "2 4\n", "4 2\n", "1\n4 2\n", "\u{feff}2 4\r\n\r\n"] {
        assert_eq!(table(&[], &format!("{start}f.#.\n.J#.\n")), (0, "0 1 # -\n1 2 # -\n".into()));
    }
}

#[test]
fn symbols_can_be_chosen() {
    assert_eq!(table(&["--from", "L", "--wall=X"], "L#X."), (0, "0 1 # -\n".into()));
    assert_eq!(table(&["--from", "2", "--wall", "0"], "211\n001\n"), (0, "0 1 2\n# # 3\n".into()));
    assert_eq!(table(&["--from", "불", "--wall", "█불"], "불·█"), (0, "0 1 #\n".into()));
}

#[test]
fn cases_are_set_apart_and_columns_line_up() {
    let expected = "0\n\n 0  1  2  3  4  5  6  7  8  9 10  #\n";
    assert_eq!(table(&[], "2\n1 1\n*\n12 1\n*..........#\n"), (0, expected.into()));
}

#[test]
fn bad_input_and_bad_arguments_are_told_apart() {
    let ragged = "error: line 2: found a row of length 1, expected 2\n";
    assert_eq!(table(&[], "F.\n.\n"), (1, ragged.into()));
    let unknown = "error: unknown option -\\u{1b}c; see --help\n";
    assert_eq!(table(&["-\x1bc"], ""), (2, unknown.into()));
    assert_eq!(table(&["--from"], ""), (2, "error: --from needs its symbols; see --help\n".into()));
}
