//! BOJ problems by number, from a small archive in a local git repository.

mod support;

use support::{files_in, read, root, run, unpack, Folder};

/// Problem 1 is the manual's example, and 2 is the same without a reference.
fn archive() -> Folder {
    let folder =
        unpack("//- archive/third_party/testlib/testlib.h\n//- archive/testcase/boj/3/a.in\n");
    for file in files_in(root().join("docs/example")) {
        let (name, text) = (file.file_name().unwrap().to_str().unwrap(), read(&file));
        folder.add(&format!("//- archive/testcase/boj/1/{name}\n{text}"));
        if name.starts_with("generator") {
            folder.add(&format!("//- archive/testcase/boj/2/{name}\n{text}"));
        }
    }
    std::fs::copy(root().join("docs/example/rejected_greedy.rs"), folder.path("greedy.rs"))
        .unwrap();
    std::fs::copy(root().join("docs/example/correct.rs"), folder.path("right.rs")).unwrap();
    folder
}

/// Returns the flag that names it.
#[cfg(unix)]
fn commit(folder: &Folder) -> String {
    let identity = "-c user.name=test -c user.email=test@example.org -c commit.gpgSign=false";
    for line in [
        "init",
        "config uploadpack.allowFilter true",
        "add .",
        &format!("{identity} commit -m more"),
    ] {
        run(std::process::Command::new("git")
            .args(line.split(' '))
            .current_dir(folder.path("archive")))
        .expect(0, &[]);
    }
    format!("--archive 'file://{}'", folder.path("archive").display())
}

#[cfg(unix)]
fn downloaded(folder: &Folder) -> Vec<String> {
    let files =
        files_in(folder.path(".cache")).into_iter().filter(|file| file.ends_with("generator.rs"));
    files.map(|file| file.parent().unwrap().file_name().unwrap().to_str().unwrap().into()).collect()
}

#[test]
fn a_checkout_answers_to_a_number_a_name_and_an_address() {
    let folder = archive();
    for problem in ["1", "boj1", "https://www.acmicpc.net/problem/1"] {
        folder
            .alone(&format!("judge {problem} greedy.rs --archive archive"))
            .expect(1, &["boj1: 41 cases", "gen boj1 generator.rs --archive archive --seed 1"]);
    }
    run(folder.command("gen 1").env("BOJ_ARCHIVE", "archive")).expect(0, &["25 6005"]);
    folder.alone("gen boj1 generator.rs --archive archive --seed 1").expect(0, &["25 6005"]);
    folder.alone("judge 9 greedy.rs --archive archive").expect(2, &["has no problem 9"]);
    let said = folder
        .alone("judge 2 greedy.rs --archive archive")
        .expect(2, &["boj2 has no reference", "slow"]);
    assert!(!said.stderr.contains(".out"), "{said:?}");
    folder.alone("stress 2 greedy.rs --archive archive --reference right.rs").expect(1, &["WA"]);
    folder.alone("judge 2 greedy.rs --archive archive").expect(2, &["has no reference"]);
    folder
        .alone("judge 2 greedy.rs --archive archive --reference right.rs")
        .expect(1, &["first on remembered failure"]);
    folder.alone("forget 2").expect(0, &["forgot 1 failure"]);
    folder.add("//- 1/mine.rs\n").alone("gen 1 --archive archive").expect(0, &["25 6005"]);
    folder
        .add("//- 1/a.in\n1 5\n5\n//- 1/a.out\n1")
        .alone("judge 1 greedy.rs")
        .expect(0, &["1 of 1"]);
}

#[test]
fn the_default_is_not_downloaded_unasked() {
    let folder = archive();
    folder.alone("judge 1 greedy.rs").expect(2, &["your rights", "--trust-archive"]);
    assert!(!folder.path(".cache").exists());
}

#[cfg(unix)]
#[test]
fn a_url_gives_only_what_is_needed_and_then_works_offline() {
    if !support::has("git") {
        return;
    }
    let folder = archive();
    std::os::unix::fs::symlink(
        "../2/generator.rs",
        folder.path("archive/testcase/boj/3/generator.rs"),
    )
    .unwrap();
    let flag = commit(&folder);
    let xtask = |line: &str| folder.alone(&format!("{line} {flag}"));
    let mut without_git = folder.command(&format!("gen 1 --list {flag}"));
    without_git.env("XDG_CACHE_HOME", folder.path(".cache")).env("PATH", "");
    run(&mut without_git).expect(2, &["cannot find `git`"]);

    std::thread::scope(|scope| {
        (0..3)
            .for_each(|_| drop(scope.spawn(|| xtask("gen 1 --list").expect(0, &["generator.rs"]))));
    });
    assert_eq!(downloaded(&folder), ["1"]);
    assert!(files_in(folder.path(".cache")).iter().any(|file| file.ends_with("testlib.h")));
    xtask("gen 4").expect(2, &["has no problem 4", "--update-archive"]);

    std::fs::rename(folder.path("archive"), folder.path("away")).unwrap();
    run(&mut without_git).expect(0, &["generator.rs"]);
    xtask("gen 3").expect(2, &["cannot get problem 3"]);
    xtask("gen 1 --update-archive").expect(2, &["cannot get problem 1"]);
    assert_eq!(downloaded(&folder), ["1"]);
    std::fs::rename(folder.path("away"), folder.path("archive")).unwrap();
    xtask("gen 3").expect(0, &["25 6005"]);

    folder.add(
        "//- archive/testcase/boj/4/generator.rs\n//- archive/testcase/boj/1/generator_new.rs\n",
    );
    commit(&folder);
    xtask("gen 4 --list --update-archive").expect(0, &["generator.rs"]);
    run(&mut without_git).expect(0, &["generator_new.rs"]);
}

#[test]
fn a_solver_takes_what_it_lacks_and_never_needs_the_archive() {
    let folder = archive();
    folder.add(&format!(
        "//- Cargo.toml\n{}",
        read(root().join("Cargo.toml")).replace(", \"xtask\"]", "]")
    ));
    folder.add("//- crates/grid-core/Cargo.toml\n[package]\nname = 'grid-core'\nversion = '0.1.0'\n//- crates/grid-core/src/lib.rs\n");
    let solve =
        || folder.add(&format!("//- crates/boj1/src/main.rs\n{}", read(folder.path("right.rs"))));
    folder.alone("new boj1").expect(0, &[]);
    solve();
    for command in ["bundle", "test", "judge boj1"] {
        folder.alone(command).expect(1, &["placeholder", "test --bless"]);
    }
    for made in ["crates/boj1", "testdata/boj1"] {
        std::fs::remove_dir_all(folder.path(made)).unwrap();
    }

    folder.alone("new boj1 --archive archive").expect(0, &["sample_1.in"]);
    assert!(read(folder.path("crates/boj1/Cargo.toml")).contains("memory-limit-mb = 128"));
    solve();
    // A checker that cannot be built here is not taken.
    folder.add("//- archive/testcase/boj/1/checker.cs\n");
    folder.alone("test --archive archive").expect(0, &["1 case"]);
    folder.alone("judge 1").expect(0, &["1 of 1"]);
    folder.alone("judge 1 --archive nowhere").expect(0, &["without the archive", "1 of 1"]);
    folder.alone("judge 1 --archive archive").expect(0, &["41 of 41"]);
    folder.add("//- testdata/boj1/typed.in\n1  5\n5\n//- testdata/boj1/typed.out\n9");
    folder.alone("judge 1 --archive archive").expect(1, &["first on typed"]);
    folder.alone("stress 1").expect(2, &["--trust-archive", "testdata/boj1/generator.cpp"]);
}
