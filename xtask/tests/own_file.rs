//! A source file that is named without its problem.

mod support;

use support::{has, unpack, Folder};

const SUM: &str = "print(sum(map(int, input().split())))\n";

fn with_python(fixture: &str, test: impl FnOnce(Folder)) {
    if has("python3") {
        test(unpack(&format!("//- a.py\n{SUM}{fixture}")));
    }
}

#[test]
fn the_cases_beside_a_file_are_its_own_and_no_other_programs() {
    let contest = "//- a1.in\n2 3\n//- a1.out\n5\n//- test/sample-1.in\n1 1\n//- test/sample-1.out\n2\n\
        //- a_input0.txt\n4 4\n//- a_output0.txt\n8\n//- gone_input0.txt\n1\n//- gone_output0.txt\n0\n\
        //- a1.py\n//- checkers.py\n//- tests/c/1.in\n1\n//- tests/c/1.out\n0\n//- b1.in\n1\n//- b1.out\n0\n//- old/1.in\n1\n//- old/1.out\n0\n";
    with_python(contest, |folder| {
        folder.xtask("judge a.py").expect(
            0,
            &["found 3 cases beside a.py\n", "3 of 3", "6 files named for another program"],
        );
        folder.xtask("judge old/c.py").expect(2, &["there is no file old/c.py"]);
        folder.add("//- new/c.py\n").xtask("judge new/c.py").expect(2, &["found no problem"]);
    });
}

#[test]
fn a_second_file_is_the_reference_and_each_hint_works() {
    let wrong = "//- b.py\na, b = map(int, input().split())\nprint(a + b + (a == 7))\n//- format.txt\na b; 1 <= a, b <= 9\n";
    with_python(wrong, |folder| {
        folder.alone("stress b.py a.py").expect(1, &["the problem's files beside b.py", "\n7 1\n"]);
        let said = folder.alone("judge b.py a.py").expect(1, &["remembered failure"]);
        let all = said.stdout + &said.stderr;
        for command in ["gen ", "forget "] {
            let hint =
                all.lines().find_map(|line| line.split_once(&format!(" {command}"))).unwrap().1;
            folder.alone(&format!("{command}{hint}")).expect(0, &[]);
        }
        folder.alone("forget b.py").expect(0, &["forgot 0"]);
        folder.alone("stress . b.py a.py").expect(1, &["WA"]);
        folder.alone("stress b.py a.py --reference a.py").expect(2, &["leave out"]);
    });
}

#[test]
fn cph_gives_cases_and_limits_and_two_problems_are_both_named() {
    let saved = r#"{"tests": [{"input": "2 3", "output": "5"}, {"input": "", "output": ""}], "timeLimit": 1500, "memoryLimit": 77, "srcPath": "/moved/a.py"}"#;
    with_python(
        &format!("//- .cph/.a.py_0123.prob\n{saved}//- .cph/.ba.py_0123.prob\n"),
        |folder| {
            folder.xtask("judge a.py").expect(0, &["cph keeps for a.py", "1.5 s, 77 MB", "1 of 1"]);
            folder.add("//- 1.in\n1 1\n//- 1.out\n3\n");
            folder.xtask("judge a.py").expect(2, &[".a.py_0123.prob", "1 case beside a.py"]);
            folder.xtask("judge .cph/.a.py_0123.prob a.py").expect(0, &[]);
            folder.xtask("judge . a.py").expect(1, &[]);
        },
    );
}

#[test]
fn a_number_in_the_path_is_a_boj_problem() {
    let archive = "//- all/testcase/boj/1000/1.in\n1 2\n//- all/testcase/boj/1000/1.out\n3\n";
    with_python(archive, |folder| {
        for (path, code, words) in [
            ("boj1000.py", 0, "BOJ problem 1000 in the name of boj1000.py"),
            ("1000.\u{2005}A+B/A+B.py", 0, "in the name of the folder"),
            ("1001/1000.py", 2, "two problems fit"),
            ("SWEA/1000.\u{2005}A/A.py", 2, "found no problem"),
        ] {
            folder.add(&format!("//- {path}\n{SUM}"));
            folder.xtask(&format!("judge '{path}' --archive all")).expect(code, &[words]);
        }
    });
}

#[test]
fn atcoder_tools_gives_its_tolerance() {
    let metadata = r#"{"sample_in_pattern": "in_*.txt", "timeout_ms": 3000, "judge": {"judge_type": "decimal", "error_type": "KIND", "diff": 0.01}}"#;
    with_python("//- in_1.txt\n100 100\n//- out_1.txt\n201.0\n", |folder| {
        for (kind, code) in [("relative", 0), ("absolute", 1), ("absolute_or_relative", 0)] {
            folder.add(&format!("//- metadata.json\n{}", metadata.replace("KIND", kind)));
            folder.xtask("judge a.py").expect(code, &["3 s, 1024 MB"]);
        }
    });
}

#[test]
fn a_file_that_is_nearly_named_for_a_role_is_named() {
    let near =
        "//- 1.in\n1 1\n//- 1.out\n2\n//- format.txt.txt\n//- Generator_2.py\n//- metadata.yml\n\
        //- validater.cpp\n//- correct.py.txt\n//- notes.txt\n//- collect.py\n";
    with_python(near, |folder| {
        let meant = [
            "it format.txt?",
            "generator_2.py?",
            "metadata.yaml?",
            "validator.cpp?",
            "correct.py?",
        ];
        let said = folder.xtask("judge a.py").expect(0, &meant);
        assert_eq!(said.stderr.matches("warning").count(), meant.len(), "{said:?}");
    });
}

#[test]
fn the_case_that_failed_is_shown_only_if_the_split_is_certain() {
    let cases = "//- 1.in\n3\n2\n1 2\n3\n-4 -5 -6\n1\n7\n//- 1.out\n2\n-4\n7\n\
        //- zero.py\nfor _ in range(int(input())): input(); print(max(0, *map(int, input().split())))\n\
        //- kept.py\na = []\nfor _ in range(int(input())): input(); a += map(int, input().split()); print(max(a))\n\
        //- sort/1.in\n3\n9\n5\n2\n//- sort/1.out\n2\n5\n9\n\
        //- sort/b.py\nfor x in sorted(open(0).read().split()[1:])[::-1]: print(x)\n";
    with_python(cases, |folder| {
        folder.xtask("judge zero.py").expect(1, &["case 2 of 3:\n    3\n    -4 -5 -6\n"]);
        folder.xtask("judge kept.py").expect(1, &["case 2 of 3, which passes alone"]);
        assert!(!folder.xtask("judge sort/b.py").expect(1, &[]).stdout.contains(" of 3"));
    });
}
