//! The files that `cargo xtask explain` writes. `browser/` tests the page in use.

mod support;

use std::{fs, path::PathBuf};
use support::{files_in, run, unpack, write, xtask, Folder, Said};

/// How release 882e223 began its files.
const RELEASED_PAGE: &[u8] = b"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta name=\"generator\" content=\"cargo xtask explain\">\n<meta name=\"viewport\"";
const RELEASED_GIF: &[u8] = b"GIF89a\x28\0\x2e\0\xa2\0\0\
    \xf7\xf7\xf2kkk\xe6\x9f\0V\xb4\xe9\0L\x80\x88\"U\0\0\0\0\0\0\
    \x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0\x21\xfe\x13cargo xtask explain\0\x21\xf9";

/// A folder outside any workspace, with an input in `maze.in`.
fn folder() -> Folder {
    unpack("//- maze.in\n1 1\nJ\n")
}

fn explain(folder: &Folder, flags: &[&str]) -> Said {
    run(folder.command("explain boj4179 maze.in").args(flags))
}

#[track_caller]
fn expect_refusal(folder: &Folder, flags: &[&str], message: &str) {
    let with_bytes = |path| (fs::read(&path).unwrap(), path);
    let contents = || Vec::from_iter(files_in(folder.path("")).into_iter().map(with_bytes));
    let before = contents();
    assert_eq!(explain(folder, flags).expect(2, &[message]).stdout, "");
    assert_eq!(contents(), before);
}

#[test]
fn an_earlier_replay_is_replaced() {
    for (flag, released) in [("--html", RELEASED_PAGE), ("--gif", RELEASED_GIF)] {
        let folder = folder();
        fs::write(folder.path("old"), released).unwrap();
        write(folder.path("empty"), "");
        let outputs = ["new/out", "new/out", "old", "empty"].map(|name| {
            explain(&folder, &[flag, name]).expect(0, &["Answer: 1"]);
            fs::read(folder.path(name)).unwrap()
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
        fs::write(folder.path("notes"), text).unwrap();
        expect_refusal(&folder, &["--html", "notes", "--gif", "free"], "exists");
        expect_refusal(&folder, &["--html", "free", "--gif", "notes"], "exists");
    }
    expect_refusal(&folder, &["--html", "missing/../notes"], "exists");
    expect_refusal(&folder, &["--html", "."], "not a regular file");
}

#[test]
fn one_file_cannot_have_two_roles() {
    let folder = folder();
    let absolute = folder.path("out");
    for spelling in ["out", "./out", "missing/../out", absolute.to_str().unwrap()] {
        expect_refusal(&folder, &["--html", "out", "--gif", spelling], "--html and --gif are");
    }
    fs::hard_link(write(folder.path("empty"), ""), folder.path("twin")).unwrap();
    expect_refusal(&folder, &["--html", "empty", "--gif", "twin"], "--html and --gif are");
    expect_refusal(&folder, &["--html", "./maze.in"], "--html and the input are");
    expect_refusal(&folder, &["--gif", "maze.in"], "--gif and the input are");
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_kept() {
    let folder = folder();
    for (link, target) in [("link", "out"), ("here", "."), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    for spelling in ["link", "here/here/out"] {
        expect_refusal(&folder, &["--html", "out", "--gif", spelling], "--html and --gif are");
    }
    expect_refusal(&folder, &["--html", "circle"], "in a circle");
    explain(&folder, &["--html", "link"]).expect(0, &[]);
    assert!(folder.path("link").is_symlink());
    assert!(support::read(folder.path("out")).starts_with("<!doctype html>"));
}

#[test]
fn a_grid_past_the_limit_is_refused_at_its_header() {
    let folder = folder();
    write(folder.path("maze.in"), "2000 2001\n");
    let refusal = "line 1: found a grid of 2000x2001, which is 4002000 cells; \
                   this command's limit is 4000000";
    expect_refusal(&folder, &["--html", "out"], refusal);
    write(folder.path("maze.in"), "2000 2000\n");
    expect_refusal(&folder, &[], "expected row 1 of 2000");
    xtask(&["explain", "--help"]).expect(0, &["4,000,000 cells"]);
}

fn data_in(page: PathBuf) -> serde_json::Value {
    let page = support::read(page);
    let data = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    serde_json::from_str(data).unwrap()
}

/// The numbers of the cases that a page holds, and what it says of the others.
fn cases_in(page: PathBuf) -> (Vec<u64>, String) {
    let data = data_in(page);
    let cases = data["cases"].as_array().unwrap().iter();
    let said = ["omission", "warning"].map(|key| data[key].as_str().unwrap_or_default());
    (cases.map(|case| case["number"].as_u64().unwrap()).collect(), said.concat())
}

fn explain_cases(folder: &Folder, input: &str, flags: &[&str]) -> Said {
    write(folder.path("my cases.in"), input);
    run(folder.command("explain boj5427 'my cases.in'").args(flags))
}

#[test]
fn a_page_holds_every_case_or_the_one_asked_for() {
    let (folder, input) = (folder(), "3\n1 1\n@\n2 1\n@.\n2 1\n@*\n");
    explain_cases(&folder, input, &["--html", "out"]).expect(0, &[]);
    assert_eq!(cases_in(folder.path("out")), (vec![1, 2, 3], String::new()));
    let hint = "'my cases.in' --case 1 --html out-case-1.html";
    explain_cases(&folder, input, &["--html", "out", "--case", "3"]).expect(0, &[hint]);
    let (cases, omissions) = cases_in(folder.path("out"));
    assert_eq!(cases, [3]);
    assert!(omissions.contains("only case 3 of 3") && omissions.contains(hint), "{omissions}");
}

#[test]
fn cases_past_the_size_of_a_page_are_named_with_a_command_that_shows_them() {
    let wall = format!("{}\n", "#".repeat(2000));
    let largest = format!("2000 2000\n@{}{}", &wall[1..], wall.repeat(1999));
    let many = format!("1001\n{}", "1 1\n@\n".repeat(1001));
    let large = format!("3\n1 1\n@\n{largest}1 1\n@\n");
    for (input, held, left_out) in [(many, 1000, "case 1001 is"), (large, 1, "cases 2 to 3 are")] {
        let folder = folder();
        let reason = format!("at most 1,000 cases and 4,000,000 cells, so {left_out} left out");
        let said = explain_cases(&folder, &input, &["--html", "out"]).expect(0, &[&reason]);
        let command = said.stderr.split_once("run: ").unwrap().1.trim();
        let (cases, omissions) = cases_in(folder.path("out"));
        assert_eq!(cases, Vec::from_iter(1..=held));
        assert!(omissions.contains(&reason) && omissions.contains("--case"), "{omissions}");
        let words = shlex::split(command.strip_prefix("cargo xtask ").unwrap()).unwrap();
        run(folder.command("").args(&words)).expect(0, &[]);
        assert_eq!(cases_in(folder.path(words.last().unwrap())).0, [held + 1]);
    }
}

#[test]
fn a_broken_later_case_is_reported_whatever_is_written() {
    let (folder, input) = (folder(), "2\n1 1\n@\n2 1\n@J\n");
    let error = "line 5, case 2: found 'J'";
    let plain = explain_cases(&folder, input, &[]).expect(2, &[error]);
    for flags in [["--html", "out"], ["--gif", "out.gif"]] {
        let said = explain_cases(&folder, input, &flags).expect(2, &[&plain.stderr]);
        assert_eq!(said.stdout, plain.stdout);
    }
    let (cases, omissions) = cases_in(folder.path("out"));
    assert_eq!(cases, [1]);
    assert!(omissions.contains(error), "{omissions}");
    explain_cases(&folder, input, &["--case", "1", "--html", "out"]).expect(0, &[]);
}

#[test]
fn cases_past_the_count_are_not_dropped_in_silence() {
    let (folder, input) = (folder(), "1\n1 1\n@\n\n1 1\n@\n");
    let warning = "Text from line 5 on is ignored: by its first line, the input has 1 case.";
    for flags in [&[][..], &["--gif", "out.gif"], &["--html", "out"]] {
        explain_cases(&folder, input, flags).expect(0, &[warning]);
    }
    assert_eq!(data_in(folder.path("out"))["warning"], warning);
    assert_eq!(explain_cases(&folder, "1\n1 1\n@\n \r\n", &[]).stderr, "");
    let lake = support::unpack("//- lake.in\n1 3\nLXL\n...\n");
    lake.xtask("explain boj3197 lake.in").expect(0, &["since the grid ends before it"]);
}

#[test]
fn explain_reads_what_the_solvers_read() {
    for problem in ["boj4179", "boj5427", "boj3197"] {
        let files = files_in(support::root().join("testdata").join(problem));
        let is_input = |path: &&PathBuf| path.extension() == Some("in".as_ref());
        for input in files.iter().filter(is_input) {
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
