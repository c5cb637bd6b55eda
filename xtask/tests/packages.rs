//! Other judges' data, as it is downloaded.

mod support;

use support::{unpack, Folder};

/// With `echo.rs`, which prints its input.
fn data(fixture: &str) -> Folder {
    let folder = unpack(fixture);
    folder.add("//- echo.rs\nfn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }");
    folder
}

/// As a PROBLEM, under `--data`, and once more from the suite that `gen` writes of it.
#[track_caller]
fn check(fixture: &str, code: i32, parts: &[&str]) {
    let folder = data(fixture);
    let verdicts = |said: support::Said| {
        said.stdout
            .lines()
            .filter(|row| row.contains(" ms "))
            .map(|row| row[..3].to_owned())
            .collect::<Vec<_>>()
    };
    let direct = verdicts(folder.xtask("judge p echo.rs").expect(code, parts));
    folder.xtask("judge boj4179 echo.rs --data p").expect(code, &[]);
    if folder.xtask("gen p --suite out").code == 0 {
        assert_eq!(verdicts(folder.xtask("judge out echo.rs").expect(code, &[])), direct);
    }
}

#[test]
fn plain_layouts_are_read_whole() {
    check(
        "//- p/tests/01\n1\n//- p/tests/01.a\n1\n//- p/tests/02\n2\n",
        0,
        &["1 of 1 case accepted; 1 file not used", "no answer"],
    );
    check(
        "//- p/in/a.txt\n1\n//- p/out/a.txt\n1\n//- p/out/b.txt\n1\n",
        0,
        &["1 file not used", "b.txt"],
    );
    check(
        "//- p/x.in\n1\n//- p/x.out\n1\n//- p/x.in.1\n1\n//- p/x.out.1\n2\n",
        1,
        &["first on x.in.1"],
    );
    check(
        "//- p/data/1.in\n1\n//- p/data/1.out\n1\n//- p/top.in\n1\n//- p/top.out\n2\n",
        1,
        &["first on top"],
    );
    check("//- p/1.in\n\u{feff}1\r\n//- p/1.out\n\u{feff}1\r\n", 0, &["AC"]);
    check("//- p/a/metadata.yaml\n//- p/a/1.in\n//- p/b/metadata.yaml\n", 2, &["holds 2 problems"]);
    check("//- p/metadata.yaml\ntimeLimitMs: soon\n", 2, &["metadata.yaml", "timeLimitMs"]);
}

#[test]
fn a_wrong_answer_shows_the_first_line_that_differs() {
    let same = "0 0\n".repeat(5000);
    let parts = ["differs:  line 5001, word 2", "expected: 1 3", "actual:   1 2"];
    check(&format!("//- p/1.in\n{same}1 2\n{same}//- p/1.out\n{same}1 3\n{same}"), 1, &parts);
}

#[test]
fn a_case_in_utf_16_is_never_a_wrong_answer() {
    let folder = data("//- p/1.in\n1\n");
    for text in [&b"\xff\xfe1\0\r\0\n\0"[..], b"\xfe\xff\x001\0\n"] {
        for file in ["p/1.out", "p/1.in"] {
            std::fs::write(folder.path(file), text).unwrap();
            folder.xtask("judge p echo.rs").expect(0, &["1 of 1 case accepted"]);
        }
    }
    for file in ["1.out", "1.in"] {
        std::fs::write(folder.path("p").join(file), b"1\0\n\0").unwrap();
        assert!(!folder
            .xtask("judge p echo.rs")
            .expect(2, &[file, "UTF-16"])
            .stdout
            .contains("WA"));
    }
}

#[test]
fn kattis_flags_and_limits_come_from_the_package() {
    let case = |group: &str, output: &str, answer: &str| {
        format!("//- p/data/{group}/1.in\n{output}\n//- p/data/{group}/1.ans\n{answer}\n")
    };
    let (yes, near) = (case("sample", "yes", "YES"), case("secret/a/b", "1.0001", "1"));
    let new = "//- p/problem.yaml\nproblem_format_version: 2025-09\nlimits: {time_limit: 2.5, memory: 99}\n";
    check(
        &format!("{new}{yes}{}", case("invalid_output", "1", "2")),
        0,
        &["1 case, 2.5 s, 99 MB", "2 files not used"],
    );
    check(&format!("{new}{near}"), 1, &["WA"]);
    check(&format!("{new}{near}//- p/data/secret/test_group.yaml\noutput_validator_args: [float_tolerance, 1e-3]\n"), 0, &["AC"]);
    check(
        &format!("{new}{yes}//- p/data/sample/1.yaml\noutput_validator_args: [case_sensitive]\n"),
        1,
        &["WA"],
    );

    let old = "//- p/problem.yaml\nvalidator_flags: case_sensitive\n//- p/.timelimit\n3\n";
    let group = "//- p/data/secret/a/testdata.yaml\noutput_validator_flags: float_tolerance 1e-3\n";
    check(&format!("{old}{yes}{near}{group}"), 1, &["3 s, 2048 MB", "first on sample/1; 1 of 2"]);
    check(&format!("//- p/problem.yaml\nvalidator_flags: sloppy\n{yes}"), 2, &["sloppy"]);
    for kind in
        ["type: interactive", "type: [scoring, multi-pass]", "type: submit-answer", "type: new"]
    {
        let name = kind.rsplit(' ').next().unwrap().trim_end_matches(']');
        check(&format!("//- p/problem.yaml\n{kind}\n{yes}"), 2, &[name]);
    }
}

#[test]
fn a_kattis_output_validator_exits_42_or_43() {
    let validator = r#"fn main() {
        let arguments: Vec<String> = std::env::args().collect();
        std::fs::write(format!("{}judgemessage.txt", arguments[3]), &arguments[4]).unwrap();
        std::process::exit(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())
    }"#;
    let old = "//- p/problem.yaml\nvalidation: custom\nvalidator_flags: flag\n//- p/output_validators/v/v.rs";
    let new = "//- p/problem.yaml\nproblem_format_version: 2023-07\n//- p/data/secret/test_group.yaml\noutput_validator_args: [flag]\n//- p/output_validator/v.rs";
    for layout in [old, new] {
        for (exit, code, part) in
            [(42, 0, "AC"), (43, 1, "says:\n    flag"), (0, 2, "the problem is at fault")]
        {
            check(&format!("{layout}\n{validator}//- p/data/secret/1.in\n{exit}\n//- p/data/secret/1.ans\n"), code, &[part]);
        }
    }
}

#[test]
fn a_polygon_package_brings_its_limits_and_checker() {
    let package = |count: u32, assets: &str| {
        format!(
            "//- p/problem.xml\n<problem><judging input-file=''><testset name='tests'><time-limit>1500</time-limit>\
             <memory-limit>67108864</memory-limit><test-count>{count}</test-count></testset></judging>\
             <assets>{assets}</assets></problem>\n//- p/tests/01\n1\n//- p/tests/01.a\n2\n//- p/files/any.rs\nfn main() {{}}"
        )
    };
    check(&package(1, ""), 1, &["1.5 s, 64 MB"]);
    check(&package(1, "<checker><source path='files/any.rs'/></checker>"), 0, &["AC"]);
    check(&package(1, "<interactor/>"), 2, &["interactive"]);
    check(&package(2, ""), 2, &["2 tests are listed"]);
}

#[test]
fn a_boj_problem_minds_leading_blanks_and_other_data_does_not() {
    let link = "metadata.yaml\nexternalLink: https://www.acmicpc.net/problem/1\n";
    let case = "//- p/1.in\n* \n**\n//- p/1.out\n *\n**\n";
    check(&format!("//- p/{link}{case}"), 1, &["expected: ·*", "only blanks"]);
    let folder = data(case);
    folder.xtask("judge p echo.rs").expect(0, &[]);
    folder.xtask("judge boj4179 echo.rs --data p").expect(1, &["only blanks"]);
    folder.xtask("gen p --suite boj1").expect(0, &[]);
    folder.xtask("judge boj1 echo.rs").expect(0, &[]);
    std::fs::remove_file(folder.path("boj1/metadata.yaml")).unwrap();
    folder.xtask("judge boj1 echo.rs").expect(1, &["only blanks"]);

    let checker = "//- p/checker.rs\nfn main() { let file = |n| std::fs::read(std::env::args().nth(n).unwrap()).unwrap(); \
                   std::process::exit(i32::from(file(2) != b\"*\\n**\" || file(3) != b\" *\\n**\")) }";
    check(&format!("//- p/{link}{case}{checker}"), 0, &["AC"]);
}

#[test]
fn the_rule_for_comparing_can_be_chosen() {
    let folder = data("//- p/1.in\n yes  1\n//- p/1.out\nYes 1\n//- q/1.in\n1 \n//- q/1.out\n1\n");
    for (problem, rule, code) in
        [("p", "tokens", 1), ("p", "any-case", 0), ("q", "boj", 0), ("q", "exact", 1)]
    {
        folder.xtask(&format!("judge {problem} echo.rs --compare {rule}")).expect(code, &[]);
        folder.xtask(&format!("gen {problem} --suite {rule} --compare {rule}")).expect(0, &[]);
        folder.xtask(&format!("judge {rule} echo.rs")).expect(code, &[]);
    }
    folder.add("//- k/problem.yaml\n//- k/data/secret/1.in\nyes\n//- k/data/secret/1.ans\nYES\n");
    folder.xtask("judge k echo.rs").expect(0, &["2 s is a guess"]);
    folder.xtask("judge k echo.rs --compare tokens").expect(1, &[]);
    folder.xtask("judge q echo.rs --tolerance 1e6").expect(0, &["warning", "1e-6"]);
}

#[test]
fn a_key_that_is_nearly_ours_gets_a_warning() {
    for (key, meant) in [
        ("timeLimitMS", "timeLimitMs"),
        ("time_limit", "timeLimitMs"),
        ("memorylimit", "memoryLimitMb"),
        ("isSpecialJugde", "isSpecialJudge"),
    ] {
        check(
            &format!("//- p/metadata.yaml\n{key}: 5\n//- p/1.in\n//- p/1.out\n"),
            0,
            &[key, meant],
        );
    }
    let folder = data(
        "//- p/metadata.yaml\ntitle: a\nauthors: {}\ntimeLimitMs: 5000\n//- p/1.in\n//- p/1.out\n",
    );
    assert_eq!(folder.xtask("judge p echo.rs").expect(0, &[]).stderr, "");
}

#[test]
fn a_program_may_read_and_write_named_files() {
    let folder = data("//- p/1.in\n5\n//- p/1.out\n5\n//- in.txt\nmine\n");
    folder.add("//- files.rs\nfn main() { std::fs::copy(\"in.txt\", \"out.txt\").unwrap(); }");
    folder.xtask("judge p files.rs --files in.txt,out.txt --reference echo.rs").expect(0, &[]);
    folder
        .xtask("judge p echo.rs --files in.txt,out.txt")
        .expect(1, &["out.txt, and made no such file"]);
    folder.xtask("judge p echo.rs --files ../in.txt,out.txt").expect(2, &["without a folder"]);
    folder.xtask("gen p --suite out --files in.txt,out.txt --reference files.rs").expect(0, &[]);
    folder.xtask("judge out files.rs").expect(0, &[]);
    folder.add("//- copy.sh\ncat in.txt > out.txt");
    folder.xtask("judge p --files in.txt,out.txt -- sh copy.sh").expect(0, &[]);
    folder.xtask("judge p --files in.txt,out.txt -- cp in.txt out.txt").expect(0, &[]);
    assert_eq!(support::read(folder.path("in.txt")), "mine\n");
    assert!(!folder.path("out.txt").exists());
}

#[test]
fn a_python_checker_rejects_by_assert_and_by_no_other_exception() {
    if !support::has("python3") {
        return;
    }
    let case = "//- p/1.in\n1\n//- p/1.out\n1\n//- p/checker.py\n";
    check(&format!("{case}assert False, 'too few'"), 1, &["says:\n    too few"]);
    check(&format!("{case}assert 1 == 2"), 1, &["failed: assert 1 == 2"]);
    check(&format!("{case}raise KeyError('AssertionError')"), 2, &["the problem is at fault"]);
}
