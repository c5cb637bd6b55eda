//! `cargo xtask test` and `cargo xtask new`.

mod support;

use support::{files_in, read, root, run, unpack, write, xtask, Folder, Said};

#[test]
fn every_case_in_testdata_matches_its_answer_and_snapshot() {
    xtask(&["test"]).expect(0, &["boj3197", "boj4179", "boj5427"]);
}

/// A workspace of grid-core and one solver fresh from `new`.
fn scratch_workspace() -> Folder {
    let manifest = read(root().join("Cargo.toml")).replace(", \"xtask\"]", "]");
    let folder = unpack(&format!("//- Cargo.toml\n{manifest}"));
    for path in files_in(root().join("crates/grid-core")) {
        write(folder.path("").join(path.strip_prefix(root()).unwrap()), &read(&path));
    }
    xtask_in(&folder, "new my-maze").expect(0, &["cargo run -p my-maze", "generator.py"]);
    folder
}

fn xtask_in(folder: &Folder, line: &str) -> Said {
    // Neither of insta's switches may let a wrong snapshot through.
    let switches = [("INSTA_UPDATE", "always"), ("INSTA_FORCE_PASS", "1")];
    run(folder.command(line).envs(switches).env_remove("CARGO_TARGET_DIR"))
}

#[test]
fn a_new_solver_works_at_once() {
    let folder = scratch_workspace();
    let xtask = |line: &str| xtask_in(&folder, line);
    xtask("test").expect(0, &["my-maze: 1 case"]);
    xtask("bundle").expect(0, &["my-maze.rs", "0 warnings, right on 1 case"]);
    xtask("judge my-maze").expect(0, &["1 of 1 case accepted"]);
    xtask("stress my-maze").expect(2, &["testdata/my-maze/generator.cpp"]);

    let data = folder.path("testdata/my-maze");
    let generator = r#"fn main() {
        let gap = std::env::args().nth(1).unwrap().parse::<usize>().unwrap() % 9;
        println!("1 {}\nS{}G", gap + 2, ".".repeat(gap));
    }"#;
    write(data.join("generator.rs"), generator);
    xtask("gen my-maze --seed 2").expect(0, &["1 4\nS..G\n"]);
    xtask("stress my-maze --seconds 0.2").expect(0, &["testdata/my-maze/correct.cpp"]);
    let reference = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{}", text.split_whitespace().take(2).map(|side| side.parse::<u32>().unwrap() - 1).sum::<u32>());
    }"#;
    write(data.join("correct.rs"), reference);
    xtask("judge my-maze").expect(0, &["41 of 41 cases accepted"]);
    xtask("stress my-maze --seconds 0.2").expect(0, &["no failure"]);
    xtask("bench my-maze --runs 1").expect(0, &["solver", "reference", "generator.rs"]);
    write(data.join("sample.out"), "6\n");
    xtask("judge my-maze").expect(2, &["correct.rs disagrees with", "sample.out"]);
    for name in ["my-maze", "my_maze", "grid-core", "../up", "9lives", "Maze", "fn", "test", ""] {
        xtask(&format!("new {name:?}")).expect(2, &["name"]);
    }
}

#[test]
fn snapshots_must_be_present_unchanged_and_owned() {
    let folder = scratch_workspace();
    let data = folder.path("testdata/my-maze");
    let test = |flags: &str| xtask_in(&folder, &format!("test {flags}"));
    write(data.join("extra.in"), "1 2\nSG\n");
    test("").expect(1, &["extra.in", "missing", "+  1"]);
    test("--bless").expect(0, &["blessed"]);

    write(data.join("extra.in"), "1 2\nS?\n");
    test("").expect(1, &["differs", "-exit code 0", "+exit code 1"]);

    write(data.join("extra.in"), "1 3\nS.G\n");
    write(data.join("extra.out"), "7\n");
    let before = read(data.join("snapshots/extra.snap"));
    test("--bless").expect(1, &["expected: 7", "actual:   2"]);
    assert_eq!(read(data.join("snapshots/extra.snap")), before);

    std::fs::remove_file(data.join("extra.in")).unwrap();
    test("").expect(1, &["extra.snap: orphaned", "extra.out: this answer has no input"]);
}

#[test]
fn one_wrong_answer_keeps_every_snapshot_of_its_solver_as_it_is() {
    let folder = unpack(
        "//- Cargo.toml\n[package]\nname = 'own'\nedition = '2021'\n\
         //- src/main.rs\nfn main() { println!(\"7\") }\n\
         //- testdata/own/a.in\n//- testdata/own/gone.in\n\
         //- testdata/own/z.in\n//- testdata/own/z.out\n7",
    );
    let snapshots =
        || Vec::from_iter(files_in(folder.path("testdata/own/snapshots")).iter().map(read));
    folder.alone("test --bless").expect(0, &["blessed"]);
    let before = snapshots();

    std::fs::remove_file(folder.path("testdata/own/gone.in")).unwrap();
    folder.add("//- src/main.rs\nfn main() { println!(\"8\") }\n//- testdata/own/new.in\n");
    folder.alone("test --bless").expect(1, &["z.in: WA", "no snapshot was changed"]);
    assert_eq!(snapshots(), before);
}

#[test]
fn outside_data_is_checked_and_left_alone() {
    let folder = unpack("");
    let test = || xtask(&["test", "--data", folder.path("").to_str().unwrap()]);
    test().expect(2, &["no cases"]);
    write(folder.path("boj3197/a.in"), "1 3\nLXL\n");
    test().expect(2, &["no .out or .ans"]);
    write(folder.path("boj3197/a.ans"), "\u{feff}1\r\n");
    test().expect(0, &["1 case"]);
    write(folder.path("boj3197/a.ans"), "2\n");
    test().expect(1, &["WA"]);
    assert_eq!(files_in(folder.path("")).len(), 2);
    for inner in ["boj3197/b.in", "boj3197/b.out", "problem.yaml"] {
        write(folder.path("boj3197").join(inner), "");
    }
    test().expect(1, &["a.in: WA", "2 cases"]);
}

#[test]
fn judge_test_and_bundle_give_the_same_verdict() {
    let manifest = "[package]\nname = 'own'\nedition = '2021'\n\
                    [package.metadata.judge]\ntime-limit-seconds = 30\nmemory-limit-mb = 256";
    let seven = "1.in\n//- testdata/own/1.out\n7";
    let read = "std::io::read_to_string(std::io::stdin()).unwrap()";
    let checker = |body| format!("{seven}\n//- testdata/own/checker.rs\nfn main() {{ {body} }}");
    let eight = format!("{seven}\n//- testdata/own/input1.txt\n//- testdata/own/output1.txt\n8");
    let unchecked =
        "{ let _ = cfg!(ONLINE_JUDGE); debug_assert!(false); std::hint::black_box(255u8) + 8 }";
    for (printed, data, code, part) in [
        ("6", &*checker(""), 0, ""),
        ("7", &checker("std::process::exit(1)"), 1, "WA"),
        ("7", &eight, 1, "input1.txt"),
        (&format!("{read}.len()"), "1.in\n123456\r\n//- testdata/own/1.out\n7", 0, ""),
        (&format!("{read}.len()"), "1.in\n1234567//- testdata/own/1.out\n7", 0, ""),
        ("if cfg!(ONLINE_JUDGE) { 7 } else { 6 }", seven, 0, ""),
        ("if cfg!(ONLINE_JUDGE) { 6 } else { 7 }", seven, 1, "WA"),
        ("{ eprintln!(\"my words\"); std::process::exit(3); }", seven, 1, "my words"),
        (unchecked, seven, 0, ""),
    ] {
        let folder = unpack(&format!(
            "//- Cargo.toml\n{manifest}\n//- src/main.rs\n\
             fn main() {{ let printed: usize = ({printed}) as _; println!(\"{{printed}}\") }}\n//- testdata/own/{data}"
        ));
        for line in ["judge own", "bundle", "test --bless"] {
            run(folder.command(line).env_remove("CARGO_TARGET_DIR")).expect(code, &[part]);
        }
    }
}
