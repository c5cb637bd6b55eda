//! The files that `cargo xtask explain` writes. `browser/` tests the page in use.

mod support;

use std::fs;
use support::{command_in, files_in, run, write, xtask, Said};
use tempfile::TempDir;

/// How release 882e223 began its files.
const RELEASED_PAGE: &[u8] = b"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta name=\"generator\" content=\"cargo xtask explain\">\n<meta name=\"viewport\"";
const RELEASED_GIF: &[u8] = b"GIF89a\x28\0\x2e\0\xa2\0\0\
    \xf7\xf7\xf2kkk\xe6\x9f\0V\xb4\xe9\0L\x80\x88\"U\0\0\0\0\0\0\
    \x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0\x21\xfe\x13cargo xtask explain\0\x21\xf9";

/// A folder outside any workspace, with an input in `maze.in`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("maze.in"), "1 1\nJ\n");
    folder
}

fn explain(folder: &TempDir, flags: &[&str]) -> Said {
    run(command_in(folder.path(), &["explain", "boj4179", "maze.in"]).args(flags))
}

#[track_caller]
fn expect_refusal(folder: &TempDir, flags: &[&str], message: &str) {
    let contents = || -> Vec<_> {
        files_in(folder).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect()
    };
    let before = contents();
    assert_eq!(explain(folder, flags).expect(2, &[message]).stdout, "");
    assert_eq!(contents(), before);
}

#[test]
fn an_earlier_replay_is_replaced() {
    for (flag, released) in [("--html", RELEASED_PAGE), ("--gif", RELEASED_GIF)] {
        let folder = folder();
        fs::write(folder.path().join("old"), released).unwrap();
        write(folder.path().join("empty"), "");
        let outputs = ["new/out", "new/out", "old", "empty"].map(|name| {
            explain(&folder, &[flag, name]).expect(0, &["Answer: 1"]);
            fs::read(folder.path().join(name)).unwrap()
        });
        assert!(outputs.iter().all(|output| *output == outputs[0]));
    }
}

#[test]
fn a_file_that_only_mentions_the_command_is_kept() {
    let folder = folder();
    let texts: [&[u8]; 7] = [
        b"mine",
        b"cargo xtask explain",
        b"#!/bin/sh\ncargo xtask explain boj4179 --html out\n",
        b"<!doctype html>\n<title>cargo xtask explain</title>",
        b"GIF89a is what cargo xtask explain writes",
        &[b"Pages begin:\n", RELEASED_PAGE].concat(),
        &[&RELEASED_GIF[..RELEASED_GIF.len() - 3], b"\x05 tips\0"].concat(),
    ];
    for text in texts {
        fs::write(folder.path().join("notes"), text).unwrap();
        expect_refusal(&folder, &["--html", "notes", "--gif", "free"], "exists");
        expect_refusal(&folder, &["--html", "free", "--gif", "notes"], "exists");
    }
    expect_refusal(&folder, &["--html", "missing/../notes"], "exists");
    expect_refusal(&folder, &["--html", "."], "not a regular file");
}

#[test]
fn one_file_cannot_have_two_roles() {
    let folder = folder();
    let absolute = folder.path().join("out");
    for spelling in ["out", "./out", "missing/../out", absolute.to_str().unwrap()] {
        expect_refusal(&folder, &["--html", "out", "--gif", spelling], "--html and --gif are");
    }
    fs::hard_link(write(folder.path().join("empty"), ""), folder.path().join("twin")).unwrap();
    expect_refusal(&folder, &["--html", "empty", "--gif", "twin"], "--html and --gif are");
    expect_refusal(&folder, &["--html", "./maze.in"], "--html and the input are");
    expect_refusal(&folder, &["--gif", "maze.in"], "--gif and the input are");
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_kept() {
    let folder = folder();
    for (link, target) in [("link", "out"), ("here", "."), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    for spelling in ["link", "here/here/out"] {
        expect_refusal(&folder, &["--html", "out", "--gif", spelling], "--html and --gif are");
    }
    expect_refusal(&folder, &["--html", "circle"], "in a circle");
    explain(&folder, &["--html", "link"]).expect(0, &[]);
    assert!(folder.path().join("link").is_symlink());
    assert!(support::read(folder.path().join("out")).starts_with("<!doctype html>"));
}

#[test]
fn a_grid_past_the_limit_is_refused_at_its_header() {
    let folder = folder();
    write(folder.path().join("maze.in"), "2000 2001\n");
    let refusal = "line 1: found a grid of 2000x2001, which is 4002000 cells; \
                   this command's limit is 4000000";
    expect_refusal(&folder, &["--html", "out"], refusal);
    write(folder.path().join("maze.in"), "2000 2000\n");
    expect_refusal(&folder, &[], "expected row 1 of 2000");
    xtask(&["explain", "--help"]).expect(0, &["4,000,000 cells"]);
}

#[test]
fn explain_reads_what_the_solvers_read() {
    for problem in ["boj4179", "boj5427", "boj3197"] {
        let files = files_in(support::root().join("testdata").join(problem));
        for input in files.iter().filter(|path| path.extension().is_some_and(|it| it == "in")) {
            let said = xtask(&["explain", problem, input.to_str().unwrap()]);
            assert!(!said.stdout.contains('\x1b'), "colour, but this is no terminal");
            let answers =
                said.stdout.split_inclusive('\n').filter_map(|line| line.strip_prefix("Answer: "));
            match fs::read_to_string(input.with_extension("out")) {
                Ok(expected) => assert_eq!((said.code, answers.collect::<String>()), (0, expected)),
                Err(_) => drop(said.expect(2, &["error: line "])),
            }
        }
    }
}
