//! That a verdict can be believed: inputs of full size, BOJ's limits, and nothing stale.

mod support;

use support::{has, unpack, Folder};

const BOJ: &str = "//- p/metadata.yaml\nexternalLink: https://www.acmicpc.net/problem/1\ntimeLimitMs: 500\nmemoryLimitMb: 4\n";
const LIST: &str = r#"int n = inf.readInt(1, 3000, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) { inf.readInt(1, 1000000000, "a"); inf.readEoln(); }"#;
const SUM: &str = "print(sum(map(int, open(0).read().split()[1:])))\n";
/// As C++20, it reads nothing.
const FULL_ROW: &str =
    "#include <iostream>\nchar rows[2][1];\nint main() { std::cin >> rows[0]; std::cout << rows[0][0]; }";

/// A problem whose validator has this `body`.
fn validated(body: &str) -> Folder {
    let header = include_str!("support/testlib.h");
    unpack(&format!(
        "//- testlib/testlib.h\n{header}//- p/validator.cpp\n#include \"testlib.h\"\n\
        int main(int count, char **words) {{ registerValidation(count, words);\n{body}\ninf.readEof(); }}\n"
    ))
}

#[test]
fn the_validators_bounds_show_what_a_small_generator_hides() {
    if !has("g++") || !has("python3") {
        return;
    }
    let folder = validated(LIST);
    folder.add(&format!("//- p/correct.py\n{SUM}//- p/singlegen.py\nprint(1); print(7)\n"));
    folder.add("//- short.py\nprint(sum(map(int, open(0).read().split()[1:1001])))\n");
    folder.add("//- crash.py\nwords = open(0).read().split()\nassert len(words) < 1000\nprint(sum(map(int, words[1:])))\n");
    folder
        .xtask("judge p p/correct.py")
        .expect(0, &["n reached 3000 of 3000, a reached 1000000000 of"]);
    folder
        .xtask("judge p short.py")
        .expect(1, &["WA: first on largest seed 1", "gen p largest --seed 1"]);
    assert!(folder.xtask("gen p largest").expect(0, &[]).stdout.starts_with("3000\n"));
    folder.xtask("stress p crash.py --seed 1 --shrink-seconds 1").expect(1, &["RE", "largest"]);
    folder.xtask("forget p").expect(0, &[]);

    // A brute force of the user's gives no answer at full size, but a crash there still shows.
    folder.add(&format!("//- slow.py\nimport sys, io\ntext = sys.stdin.read()\nwhile len(text) > 2000: pass\nopen = lambda _: io.StringIO(text)\n{SUM}"));
    folder.add("//- p/metadata.yaml\ntimeLimitMs: 100\n");
    folder.xtask("judge p crash.py --reference slow.py").expect(1, &["RE: first on largest"]);
    folder
        .xtask("judge p short.py --reference slow.py")
        .expect(0, &["largest seed 1 (output not checked)", "but a wrong answer does not"]);
    folder.xtask("stress p crash.py --reference slow.py --shrink-seconds 0.1").expect(1, &["RE"]);
    folder.xtask("judge p p/correct.py --reference slow.py").expect(0, &["remembered failure"]);
    folder.xtask("forget p").expect(0, &[]);

    folder.add("//- p/correct_too.py\nprint(sum(map(int, open(0).read().split()[1:1001])))\n");
    folder
        .xtask("judge p short.py")
        .expect(0, &["references disagree", "came near the bound of n"]);
}

#[test]
fn a_reference_that_overflows_fails_nobody() {
    if !has("g++") || !has("python3") {
        return;
    }
    let folder = validated(LIST);
    let in_an_int = "#include <stdio.h>\nint main() { int sum = 0, a; scanf(\"%*d\");\n\
        while (scanf(\"%d\", &a) == 1) sum += a; printf(\"%d\", sum); }\n";
    folder.add(&format!("//- p/correct.c\n{in_an_int}//- right.py\n{SUM}//- wrong.py\nprint(0)\n"));
    folder.xtask("judge p right.py").expect(0, &["(output not checked)", "overflows on"]);
    folder.xtask("judge p wrong.py").expect(1, &["WA"]);
    folder.alone("stress p right.py --seconds 1").expect(0, &["no failure"]);

    // The same holds where it takes the place of an archived reference that does not build.
    folder.add("//- p/correct.a.c\nbroken\n//- testcase/boj/notes.md\n");
    std::fs::rename(folder.path("p"), folder.path("testcase/boj/1")).unwrap();
    folder.xtask("judge 1 right.py --archive .").expect(0, &["takes its place", "overflows on"]);
}

#[test]
fn an_archived_problem_without_a_reference_still_shows_a_crash() {
    if has("python3") {
        let folder = unpack(
            "//- all/testcase/boj/1/1.in\n1\n//- all/testcase/boj/1/1.out\n1\n//- all/testcase/boj/1/singlegen.py\nprint(9)\n\
            //- crash.py\nprint([0, 1][int(input())])\n//- a.py\nprint(1)\n",
        );
        folder.xtask("judge 1 crash.py --archive all").expect(1, &["RE: first on singlegen.py"]);
        folder
            .xtask("judge 1 a.py --archive all")
            .expect(0, &["there is no reference for 1 input"]);
    }
}

#[test]
fn rules_beyond_the_bounds_are_met_at_full_size() {
    if !has("g++") {
        return;
    }
    let graph = r#"int n = inf.readInt(2, 300, "n"); inf.readSpace();
        int m = inf.readInt(1, 20000, "m"); inf.readEoln();
        std::set<std::set<int>> edges;
        for (int i = 0; i < m; i++) {
            int u = inf.readInt(1, n, "u"); inf.readSpace();
            int v = inf.readInt(1, n, "v"); inf.readEoln();
            ensuref(u != v && edges.insert({u, v}).second, "");
        }"#;
    let maze = r#"int rows = inf.readInt(2, 90, "rows"); inf.readSpace();
        size_t columns = inf.readInt(2, 70, "columns"), starts = 0; inf.readEoln();
        for (int i = 0; i < rows; i++) {
            std::string row = inf.readToken("[.#S]+", "row"); inf.readEoln();
            ensuref(row.size() == columns, "");
            for (char cell : row) starts += cell == 'S';
        }
        ensuref(starts == 1, "");"#;
    let rows = r#"size_t n = inf.readInt(1, 900, "n"); inf.readEoln();
        std::string upper = inf.readToken("[.#]{1,900}", "upper"); inf.readEoln();
        std::string lower = inf.readToken("[.#]{1,900}", "lower"); inf.readEoln();
        ensuref(upper.size() == n && lower.size() == n, "");"#;
    for (body, start) in [(rows, "900\n"), (graph, "300 20000\n"), (maze, "90 70\n")] {
        // `gen` prints only what the real validator has accepted.
        let input = validated(body).xtask("gen p largest").expect(0, &[]).stdout;
        assert!(input.starts_with(start), "{}", &input[..20]);
    }
}

#[test]
fn a_validator_that_the_stand_in_cannot_serve_costs_no_verdict() {
    if has("g++") && has("python3") {
        let folder = validated(&format!("inf.peekChar(); {LIST}"));
        folder.add(&format!("//- p/correct.py\n{SUM}//- p/1.in\n1\n7\n"));
        folder
            .xtask("judge p p/correct.py")
            .expect(0, &["1 of 1 case", "a fault at full size may go unseen"]);
        folder.xtask("gen p largest").expect(2, &["cannot stand in for"]);
    }
}

#[test]
fn boj_gives_each_language_its_own_limits() {
    let folder = unpack(&format!("{BOJ}//- p/1.in\n7\n//- p/1.out\n7\n"));
    for (tool, file, source, limits) in [
        ("g++", "a.cpp", FULL_ROW, "0.5 s, 6 MB"),
        (
            "rustc",
            "a.rs",
            "#[cfg(not(ONLINE_JUDGE))] fn main() { println!(\"7\") }",
            "0.5 s, 20 MB",
        ),
        (
            "python3",
            "a.py",
            "print(7)",
            "3.5 s, 40 MB for this program (the problem states 0.5 s, 4 MB)",
        ),
        (
            "node",
            "a.js",
            "console.log(require('fs').readFileSync('./dev/stdin', 'utf8'))",
            "128 MB",
        ),
        (
            "node",
            "b.js",
            "require('fs').createReadStream('dev/stdin').pipe(process.stdout)",
            "128 MB",
        ),
        (
            "javac",
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(7); } }",
            "an MLE may be missed",
        ),
    ] {
        if has(tool) {
            folder
                .add(&format!("//- {file}\n{source}"))
                .xtask(&format!("judge p {file}"))
                .expect(0, &[limits]);
        }
    }
}

#[test]
fn python_buffers_its_output_as_at_a_judge() {
    if has("python3") {
        let folder = unpack("//- p/1.in\n//- p/1.out\nFalse\n//- a.py\nimport sys\nprint(sys.stdout.write_through)\n");
        support::run(folder.command("judge p a.py").env("PYTHONUNBUFFERED", "1")).expect(0, &[]);
    }
}

#[test]
fn a_search_that_judged_next_to_nothing_is_no_success() {
    if has("python3") {
        let folder = unpack("//- p/1.in\n900\n//- p/1.out\n1\n//- p/2.in\n100\n//- p/2.out\n1\n//- a.py\nprint(1)\n//- slow.py\nassert input() in ('100', '900')\nprint(1)\n");
        folder
            .xtask("stress p a.py --reference slow.py --seconds 1")
            .expect(2, &["as the reference fails", "AssertionError"]);
    }
}

#[test]
fn a_remembered_input_is_answered_anew_and_only_for_its_own_problem() {
    if !has("python3") {
        return;
    }
    let folder = unpack("//- p/1.in\n5\n//- p/1.out\n5\n//- right.py\nprint(input())\n//- class/right.py\nprint(input())\n//- slow.py\nprint(min(5, int(input())))\n");
    folder
        .alone("stress p right.py --reference slow.py --format 'n; 1 <= n <= 100'")
        .expect(1, &[]);
    folder.alone("judge p right.py").expect(0, &["1 of 1 case"]);
    folder.alone("judge p --students class --reference slow.py").expect(0, &["1/1"]);
    folder
        .alone("judge p right.py --reference right.py")
        .expect(0, &["remembered failure", "2 of 2"]);

    folder.add(
        "//- p/1.in\n1 2\n//- p/1.out\n3\n//- sum.py\nprint(sum(map(int, input().split())))\n",
    );
    folder
        .alone("judge p sum.py --reference sum.py")
        .expect(0, &["may be of another problem", "1 of 1"]);

    // An earlier release kept an answer beside the input, and no marks.
    let stored = support::files_in(folder.path(".cache/fire-and-swans/failures"));
    let marks = stored.iter().find(|file| file.extension().unwrap() == "marks").unwrap();
    std::fs::rename(marks, marks.with_extension("out")).unwrap();
    folder.add("//- p/validator.py\n");
    folder.alone("judge p sum.py --reference sum.py").expect(0, &["remembered failure", "2 of 2"]);
}

#[test]
fn a_counterexample_outlives_a_cache_that_cannot_be_written() {
    if has("python3") {
        let folder =
            unpack("//- .cache/fire-and-swans/stress\n//- slow.py\nprint(3)\n//- a.py\nprint(4)\n");
        folder
            .alone("stress a.py --reference slow.py --format 'n; 1 <= n <= 3'")
            .expect(1, &["expected: 3", "saved:"]);
    }
}

#[test]
fn a_macro_that_changes_in_a_precompiled_header_is_seen() {
    if has("g++") {
        let folder = unpack("//- p/1.in\n//- p/1.out\n3\n//- a.cpp\n#include <bits/stdc++.h>\nint main() { printf(\"%d\", VALUE); }\n");
        for (value, code) in [(3, 0), (4, 1)] {
            folder.add(&format!(
                "//- headers/bits/stdc++.h\n#include <cstdio>\n#define VALUE {value}\n"
            ));
            folder.alone("judge p a.cpp --include headers").expect(code, &[]);
        }
    }
}

#[test]
fn kattis_2025_has_no_group_without_settings_and_times_all_that_must_be_in_time() {
    if !has("python3") {
        return;
    }
    let folder = unpack(
        "//- p/problem.yaml\nproblem_format_version: 2025-09\ntype: scoring\n\
        //- p/data/secret/easy/1.in\n//- p/data/secret/easy/1.ans\n1\n\
        //- p/data/secret/hard/1.in\n//- p/data/secret/hard/1.ans\n1\n\
        //- p/submissions/accepted/a.py\nprint(1)\n//- p/submissions/run_time_error/b.py\nexit(1)\n\
        //- p/submissions/time_limit_exceeded/c.py\nprint(1)\n//- p/submissions/brute_force/d.py\nprint(1)\n\
        //- p/submissions/submissions.yaml\nbrute_force/d.py: {secret/easy: {permitted: [AC]}}\n",
    );
    let said = folder
        .alone("judge p p/submissions/accepted/a.py")
        .expect(0, &["score 100", "timing its 3 submissions"]);
    assert!(!said.stderr.contains("not timed"), "{said:?}");
}
