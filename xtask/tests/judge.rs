//! `cargo xtask judge`, `stress` and `gen`, and the solvers under them.

mod support;

use support::{files_in, read, root, write, xtask};

/// These tests are about answers, so a slow machine must not fail them.
const UNHURRIED: [&str; 2] = ["--time-limit", "60"];

fn check_solver_and_wrong_solutions(problem: &str) {
    xtask(&[&["judge", problem], &UNHURRIED[..]].concat()).expect(0, &["AC: "]);
    let solutions = files_in(root().join("testdata").join(problem).join("wrong"));
    assert!(!solutions.is_empty());
    for path in solutions {
        let source = read(&path);
        let verdict = source.strip_prefix("// ").unwrap().split_once(':').unwrap().0;
        let flags = if verdict == "TLE" { &[][..] } else { &UNHURRIED };
        let said =
            xtask(&[&["judge", problem, path.to_str().unwrap(), "--fail-fast"], flags].concat());
        said.expect(1, &[&format!("{verdict}: first on"), "expected:", "input:"]);
    }
}

#[test]
fn boj4179_is_accepted_and_its_wrong_solutions_are_not() {
    check_solver_and_wrong_solutions("boj4179");
}

#[test]
fn boj5427_is_accepted_and_its_wrong_solutions_are_not() {
    check_solver_and_wrong_solutions("boj5427");
}

#[test]
fn boj3197_is_accepted_and_its_wrong_solutions_are_not() {
    check_solver_and_wrong_solutions("boj3197");
}

#[test]
fn a_compile_error_is_one_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let said =
        xtask(&["judge", "boj4179", &write(folder.path().join("my try.rs"), "fn main() { oops }")]);
    assert!(said.expect(1, &["oops"]).stdout.starts_with("CE"));
    xtask(&["judge", "boj4179", &write(folder.path().join("a.txt"), "")]).expect(2, &["`--`"]);
    xtask(&["judge", "boj4179", "--", "no-such-program"]).expect(2, &["no-such-program"]);
}

#[test]
fn stress_shrinks_small_mistakes_to_small_inputs() {
    let folder = tempfile::tempdir().unwrap();
    for (problem, mistake) in
        [("boj4179", "wins-a-tie"), ("boj5427", "stale-fire"), ("boj3197", "melts-in-cascade")]
    {
        let (source, input) = (
            format!("testdata/{problem}/wrong/{mistake}.rs"),
            folder.path().join(format!("{mistake}.in")),
        );
        let arguments =
            ["stress", problem, &source, "--seconds", "120", "--save", input.to_str().unwrap()];
        let said = support::run(
            support::command_in(&root(), &arguments).env("XDG_CACHE_HOME", folder.path()),
        )
        .expect(1, &["WA", &format!("repeat:  cargo xtask stress {problem} {source} --seed 1")]);
        let text = read(&input);
        assert!(
            said.stdout.contains(&text)
                && said.stdout.lines().last().unwrap().contains("cargo xtask explain")
        );
        assert!(
            text.chars().filter(|it| !it.is_ascii_digit() && !it.is_whitespace()).count() <= 20,
            "{text}"
        );

        let explained = xtask(&["explain", problem, input.to_str().unwrap()]).expect(0, &[]).stdout;
        let answers: String = explained
            .split_inclusive('\n')
            .filter_map(|line| line.strip_prefix("Answer: "))
            .collect();
        assert_eq!(answers, read(input.with_extension("out")));
        xtask(&arguments).expect(2, &["exists"]);
    }
}

#[test]
fn stress_passes_a_right_program() {
    xtask(&[&["stress", "boj3197", "--seconds", "1"], &UNHURRIED[..]].concat())
        .expect(0, &["no failure"]);
}

#[test]
fn gen_gives_the_same_bytes_everywhere() {
    let maze =
        xtask(&["gen", "boj5427", "maze", "--size", "7x9", "--seed", "3"]).expect(0, &[]).stdout;
    assert_eq!(
        maze,
        "1\n9 7\n#########\n#*#...#.#\n#@#.#.#.#\n#...#...#\n#######.#\n........#\n#########\n"
    );
    xtask(&["gen", "boj3197", "--list"]).expect(0, &["glacier"]);
    xtask(&["gen", "boj3197", "--size", "1x1"]).expect(2, &["at least 2 cells"]);
    xtask(&["gen", "boj4179", "--size", "1001x2"]).expect(2, &["at most 1000"]);
}

#[test]
fn bench_reports_every_family_and_rejects_a_wrong_rival() {
    let bench = ["bench", "boj3197", "--size", "30x40", "--runs", "1"];
    let json = xtask(&[&bench[..], &["--json"]].concat()).expect(0, &[]).stdout;
    let table = &serde_json::from_str::<serde_json::Value>(&json).unwrap()[0];
    assert_eq!(table["families"].as_array().unwrap().len(), 16);
    assert_eq!(table["overall"]["programs"][1]["program"], "textbook");
    xtask(&[&bench[..], &["--against", "cargo --version"]].concat())
        .expect(1, &["rival 1 disagrees"]);
}

#[test]
fn a_blow_up_is_shrunk_by_trying_other_shapes() {
    let folder = support::unpack("");
    let source = root().join("testdata/boj4179/wrong/marks-when-popped.rs");
    std::fs::copy(source, folder.path("a.rs")).unwrap();
    // Only a large maze of rooms fails at first, and no cut of it is an open hall.
    folder.add(&format!(
        "//- big.in\n{}//- gen.rs\nfn main() {{ print!(\"{{}}\", include_str!(\"big.in\")) }}",
        folder.xtask("gen boj4179 rooms --size 90x90").stdout
    ));
    let flags = "--generator gen.rs --memory-limit 16 --time-limit 60 --shrink-seconds 600";
    let said = folder.alone(&format!("stress boj4179 a.rs {flags} --json")).expect(1, &[]);
    let report: serde_json::Value = serde_json::from_str(&said.stdout).unwrap();
    assert_eq!(report["verdict"], "MLE");
    assert!(report["counterexample"]["input"].as_str().unwrap().len() < 300, "{report}");
}

#[test]
fn the_built_in_problems_need_no_workspace() {
    let folder = support::unpack("//- zero.rs\nfn main() { println!(\"0\") }");
    let cache = tempfile::tempdir().unwrap();
    let xtask = |line| {
        support::run(
            folder.command(line).env_remove("CARGO_PKG_NAME").env("XDG_CACHE_HOME", cache.path()),
        )
    };
    let called = env!("CARGO_BIN_EXE_xtask");
    xtask("--version").expect(0, &[env!("CARGO_PKG_VERSION")]);
    xtask("judge boj3197 zero.rs --fail-fast")
        .expect(1, &["1 s, 256 MB", &format!("{called} gen boj3197")]);
    xtask("stress boj3197 zero.rs")
        .expect(1, &["shrunk to 4 cells", &format!("explain: {called} explain boj3197")]);
    xtask("judge 3197").expect(2, &["name a PROGRAM"]);
    xtask("judge maze zero.rs").expect(2, &["no folder maze", "BOJ number"]);
    assert_eq!(files_in(folder.path("")).len(), 1);
}

#[test]
fn validate_says_where_an_input_is_illegal() {
    let folder = support::unpack("//- a\n1 2\nJ.\n//- b\n1 2\nJ?\n//- c\n1 2\r\nJ.\r\n");
    folder.xtask("validate boj4179 a").expect(0, &["legal"]);
    folder.xtask("validate boj4179 a b").expect(1, &["illegal  b", "line 2", "column 2"]);
    folder.xtask("validate boj4179 c").expect(1, &["all that is wrong", "CRLF"]);
    folder.xtask("validate boj4179 missing").expect(2, &["missing"]);
}
