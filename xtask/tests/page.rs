//! The files that `cargo xtask explain` writes.

mod support;

use std::fs;
use std::process::Command;
use support::{command_in, files_in, read, run, write, xtask, Said};
use tempfile::TempDir;

const SAMPLE: &str = "testdata/boj4179/sample.in";

/// Uses the controls, and leaves what they showed in the title.
const DRIVER: &str = r#"<script>ready.then(() => {
  const seen = [], clock = () => seen.push(element("clock").textContent);
  element("forward").click(); clock();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true })); clock();
  element("back").click(); clock();
  const colour = () => seen.push(context.getImageData(3 * scale + 1, scale + 1, 1, 1).data.join());
  colour();
  slider.value = 5; slider.dispatchEvent(new Event("input")); clock(); colour();
  const box = canvas.getBoundingClientRect();
  const at = { clientX: box.left + box.width * 3.5 / 7, clientY: box.top + box.height * 1.5 / 5 };
  canvas.dispatchEvent(new MouseEvent("mousemove", at)); seen.push(element("cell").textContent);
  element("play").click();
  setTimeout(() => { clock(); document.title = seen.join(" / "); }, 3000);
})</script>"#;

#[test]
#[ignore = "needs `chromium` on the PATH"]
fn the_page_steps_slides_plays_and_shows_times() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("replay.html");
    xtask(&["explain", "boj4179", SAMPLE, "--html", page.to_str().unwrap()]).expect(0, &[]);
    let driven = write(folder.path().join("driven.html"), &(read(page) + DRIVER));
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --virtual-time-budget=20000 --dump-dom";
    let mut chromium = Command::new("chromium");
    chromium.args(flags.split(' ')).arg(format!("--user-data-dir={}", folder.path().display()));
    if run(Command::new("id").arg("-u")).stdout.trim() == "0" {
        chromium.arg("--no-sandbox");
    }
    let seen = "minute 1 of 7 / minute 2 of 7 / minute 1 of 7 / 86,180,233,255 / minute 5 of 7 / 230,159,0,255 / \
                Row 2, column 4 (.): fire arrives 2, runner arrives 1 / minute 7 of 7";
    run(chromium.arg(driven)).expect(0, &[seen]);
}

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
    assert!(read(folder.path().join("out")).starts_with("<!doctype html>"));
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
