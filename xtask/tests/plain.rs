//! The plain solution that each solver's crate has as an example.

mod support;

use std::fs::{self, File};
use std::process::Command;
use support::{files_in, root, run, write, xtask};

/// Its bundle answers each case of the solver byte for byte, or refuses it as the solver does.
fn check(number: u32) {
    let (problem, folder) = (format!("boj{number}"), tempfile::tempdir().unwrap());
    let bundle = xtask(&["bundle", "--example", &format!("plain{number}"), "--stdout"]);
    let bundle = bundle.expect(0, &["0 warnings"]).stdout;
    assert!(bundle.len() < 4096, "{} bytes", bundle.len());
    let source = write(folder.path().join("plain.rs"), &bundle);
    let program = folder.path().join("plain").with_extension(std::env::consts::EXE_EXTENSION);
    run(Command::new("rustc").args(["--edition=2021", &source, "-o"]).arg(&program)).expect(0, &[]);

    let mut inputs = files_in(root().join("testdata").join(&problem));
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(inputs.len() > 10);
    for input in inputs {
        let said = run(Command::new(&program).stdin(File::open(&input).unwrap()));
        let Ok(answer) = fs::read_to_string(input.with_extension("out")) else {
            assert_eq!(said.code, 1, "{input:?}: {said:?}");
            continue;
        };
        assert_eq!((said.code, said.stdout), (0, answer), "{input:?}");
        let name = input.with_extension("snap").file_name().unwrap().to_owned();
        let snapshot = support::read(input.with_file_name("snapshots").join(name));
        assert_eq!(said.stderr.contains("warning"), snapshot.contains("warning"), "{input:?}");
    }
    xtask(&["judge", &problem, &source, "--time-limit", "60"]).expect(0, &["accepted"]);
}

#[test]
fn the_plain_4179_is_right() {
    check(4179);
}

#[test]
fn the_plain_5427_is_right() {
    check(5427);
}

#[test]
fn the_plain_3197_is_right() {
    check(3197);
}
