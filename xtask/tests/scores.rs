//! What Kattis and Polygon packages say beyond their cases: scores, groups, flags, limits and commands.

mod support;

use support::{has, unpack, Folder};

/// With `echo.py`, and `small.py`, which is right only below 10. `None` without Python.
fn package(fixture: &str) -> Option<Folder> {
    let programs = "//- echo.py\nprint(input())\n//- small.py\nprint(min(9, int(input())))\n";
    has("python3").then(|| unpack(&format!("{programs}{fixture}")))
}

/// Each is a case's name below `data`, and its number.
fn cases(all: &[(&str, u32)]) -> String {
    let case = |(name, number): &(&str, u32)| {
        format!("//- p/data/{name}.in\n{number}\n//- p/data/{name}.ans\n{number}\n")
    };
    all.iter().map(case).collect()
}

const SUBTASKS: [(&str, u32); 5] =
    [("sample/1", 1), ("secret/a/1", 2), ("secret/a/2", 3), ("secret/b/1", 4), ("secret/b/2", 20)];
/// Scores the number that is printed.
const SCORER: &str =
    "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)\n";

#[test]
fn legacy_groups_are_scored_as_the_default_grader_does() {
    let Some(folder) = package(&cases(&SUBTASKS)) else { return };
    folder.add("//- p/problem.yaml\ntype: scoring\n//- p/.timelimit\n9\n//- p/data/testdata.yaml\ngrader_flags: ignore_sample\n");
    folder.add("//- p/data/secret/testdata.yaml\ngrader_flags: accept_if_any_accepted\n");
    folder.add("//- p/data/secret/a/testdata.yaml\ngrader_flags: min\naccept_score: 30\n");
    folder.add("//- p/data/secret/b/testdata.yaml\ngrader_flags: sum\naccept_score: 35\n");
    folder.xtask("judge p echo.py").expect(0, &["accepted; score 100"]);
    let lines = [
        "passed group secret/a: 2 of 2 cases, score 30",
        "failed group secret/b: 1 of 2 cases, score 0",
        "accepted; score 30",
    ];
    folder.xtask("judge p small.py").expect(1, &lines);
    folder.add("//- p/graders/grader.py\nprint('AC 1')\n");
    let report = folder
        .xtask("judge p small.py")
        .expect(1, &["grader of its own, which was not run", "group secret/a"]);
    assert!(!report.stdout.contains("score"));
}

#[test]
fn newer_groups_have_an_aggregation_and_may_need_others() {
    let Some(folder) = package(&cases(&SUBTASKS)) else { return };
    folder.add("//- p/problem.yaml\nproblem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 9}\n");
    folder.add("//- p/data/secret/a/test_group.yaml\nmax_score: 40\n");
    folder.add("//- p/data/secret/b/test_group.yaml\nmax_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a\n");
    assert_eq!(folder.json(1, "judge p small.py --json")["score"], 70.0);
    folder.add("//- p/data/secret/a/2.ans\n0\n");
    assert_eq!(folder.json(1, "judge p echo.py --json")["score"], 0.0);
}

#[test]
fn a_score_is_accepted_only_if_it_is_as_good_as_the_jurys() {
    let Some(folder) =
        package(&format!("{}//- p/output_validators/v.py\n{SCORER}", cases(&[("secret/1", 20)])))
    else {
        return;
    };
    let config =
        "//- p/.timelimit\n9\n//- p/problem.yaml\ntype: scoring\nvalidation: custom score\n";
    folder.add(config).xtask("judge p echo.py").expect(0, &["score 20"]);
    folder.xtask("judge p small.py").expect(1, &["a score of 9, and the jury's answer gets 20"]);
    folder.add(&format!("{config}grading: {{objective: min}}\n"));
    folder.xtask("judge p small.py").expect(0, &[]);
    folder.xtask("gen p --suite out").expect(0, &[]);
    folder.add("//- large.py\nprint(21)").xtask("judge out large.py").expect(1, &["a score of 21"]);

    // An answer that is no output leaves the stated range as the measure.
    folder
        .add(config)
        .add("//- p/data/secret/1.ans\n//- p/data/secret/testdata.yaml\nrange: 0 20\n");
    folder.xtask("judge p echo.py").expect(0, &[]);
    folder.xtask("judge p small.py").expect(1, &["the full score is 20"]);
}

#[test]
fn testlibs_partial_results_are_told_by_their_words() {
    let Some(folder) = package("//- p/1.in\n20\n//- p/1.out\n20\n") else { return };
    for (words, code, score) in [
        ("points 0.5 half", 7, "0.5"),
        ("partially correct (0) ", 0, "0"),
        ("partially correct (3) ", 3, "3"),
    ] {
        folder.add(&format!("//- p/checker.py\nimport sys\nif open(sys.argv[2]).read() != '20\\n':\n print('{words}', file=sys.stderr)\n sys.exit({code})"));
        folder.xtask("judge p echo.py").expect(0, &[]);
        folder.xtask("judge p small.py").expect(1, &[&format!("a score of {score},")]);
    }
}

#[test]
fn a_missing_time_limit_comes_from_the_accepted_submissions_once() {
    let Some(folder) = package(&cases(&[("secret/1", 1)])) else { return };
    // So wide a step that the limit does not depend on this machine's speed.
    folder.add(
        "//- p/problem.yaml\nproblem_format_version: 2025-09\nlimits: {time_resolution: 500}\n",
    );
    folder.alone("judge p echo.py").expect(0, &["is a guess"]);
    folder
        .add("//- p/submissions/accepted/a.py\nprint(input())\n//- p/submissions/accepted/b.hs\n");
    folder.alone("judge p echo.py --time-limit 7").expect(0, &[", 7 s"]);
    folder
        .alone("judge p echo.py")
        .expect(0, &["timing its 2 submissions", "know the language: b.hs", ", 500 s"]);
    assert_eq!(folder.alone("judge p echo.py").expect(0, &[", 500 s"]).stderr, "");
    folder.add("//- p/submissions/submissions.yaml\naccepted/*.py: {use_for_time_limit: false}\n");
    folder.alone("judge p echo.py").expect(0, &["is a guess"]);
}

#[test]
fn an_input_is_validated_by_its_own_group_with_the_constants() {
    let Some(folder) = package(&cases(&[("secret/a/1", 20), ("secret/b/1", 20)])) else { return };
    folder.add("//- p/problem.yaml\nproblem_format_version: 2025-09\nname: a\nname: b\nconstants: {low: 3, top: {value: 30}}\n");
    folder.add("//- p/input_validators/v/v.py\nimport sys\nsys.exit(42 if {{low}} <= int(input()) <= int(sys.argv[1]) + int(open('more').read()) else 43)\n");
    folder.add("//- p/input_validators/v/more\n1\n//- p/input_validators/other.ctd\n");
    folder.add("//- p/data/secret/a/test_group.yaml\ninput_validator_args: [10]\n");
    folder
        .add("//- p/data/secret/b/test_group.yaml\ninput_validator_args: {v: ['{{top.value}}']}\n");
    folder.add("//- p/output_validator/broken.py\n(\n//- 2\n2\n//- 31\n31\n//- 32\n32\n");
    for (file, code) in
        [("p/data/secret/a/1.in", 1), ("p/data/secret/b/1.in", 0), ("2", 1), ("31", 0), ("32", 1)]
    {
        folder.xtask(&format!("validate p {file}")).expect(code, &["other.ctd"]);
    }
}

#[test]
fn a_package_without_its_yaml_or_its_secret_cases_is_still_one() {
    let Some(folder) = package(&cases(&[("sample/1", 20)])) else { return };
    folder.xtask("judge p small.py").expect(1, &[]);
    folder.add("//- p/output_validators/v.py\nraise SystemExit(42)\n");
    folder.xtask("judge p small.py").expect(0, &["no secret cases"]);
}

#[test]
fn a_standard_polygon_package_has_its_tests_made_and_scored() {
    let xml = "<problem><judging input-file='in.txt' output-file=''><testset name='tests'><time-limit>9000</time-limit>\
        <test-count>4</test-count><tests><test method='manual' group='1' points='10'/><test cmd='gen 2' group='1' points='20'/>\
        <test cmd='many' from-file='3' group='2' points='30'/><test cmd='many' from-file='4' group='2' points='40'/></tests>\
        <groups><group name='2' points-policy='complete-group'/></groups></testset></judging>\
        <files><executables><executable><source path='files/gen.py'/></executable><executable><source path='files/many.py'/></executable></executables></files>\
        <assets><validators><validator><source path='files/v.py'/></validator></validators><solutions>\
        <solution tag='main'><source path='old.py' type='python.2'/></solution><solution tag='accepted'><source path='new.py'/></solution></solutions></assets></problem>";
    let Some(folder) = package(&format!(
        "//- p/problem.xml\n{xml}//- p/tests/01\n1\n//- p/old.py\nprint raw_input()\n"
    )) else {
        return;
    };
    folder.add("//- p/new.py\nprint(open('in.txt').read())\n//- p/files/gen.py\nimport sys\nprint(sys.argv[1])\n");
    folder.add("//- p/files/many.py\nopen('3', 'w').write('5')\nopen('4', 'w').write('50')\n");
    folder.add("//- p/files/v.py\nimport sys\nsys.exit(sys.argv[1:] != ['--testset', 'tests', '--group', '1'])\n");
    folder.alone("validate p p/tests/01").expect(0, &[]);
    folder
        .alone("judge p p/new.py")
        .expect(0, &["making the 3 tests", "4 of 4 cases accepted; score 100"]);
    folder.add("//- small.py\nprint(min(9, int(open('in.txt').read())))");
    let again = folder
        .alone("judge p small.py")
        .expect(1, &["from `many`", "group 2: 1 of 2 cases, score 0", "; score 30"]);
    assert_eq!(again.stderr, "");
    assert_eq!(support::files_in(folder.path("p/tests")).len(), 1);
    folder.add("//- p/files/gen.py\nraise SystemExit(3)");
    folder.alone("judge p p/new.py").expect(2, &["cannot make test 2 with `gen 2`"]);
}

#[test]
fn a_legacy_group_stops_at_its_first_failure_unless_told_to_continue() {
    let Some(folder) = package(&cases(&[("secret/1", 1), ("secret/2", 20), ("secret/3", 3)]))
    else {
        return;
    };
    folder.add("//- p/.timelimit\n9\n//- p/problem.yaml\ntype: scoring\nlimits: {memroy: 5}\n");
    folder.add("//- p/data/testdata.yaml\ngrader_flags: always_accept\n");
    folder.xtask("judge p small.py").expect(1, &["score 1", "did you mean memory?"]);
    folder.add("//- p/data/secret/testdata.yaml\non_reject: continue\n");
    folder.xtask("judge p small.py").expect(1, &["score 2"]);
}

#[test]
fn a_polygon_test_is_worth_its_points_at_most_and_may_need_a_later_group() {
    let xml = "//- p/problem.xml\n<problem><judging><testset name='tests'><tests><test group='a'/><test group='b' points='20'/></tests>\
        <groups><group name='a' points='7'><dependencies><dependency group='b'/></dependencies></group></groups></testset></judging>\
        <assets><checker><source path='check.py'/></checker><solutions><solution tag='main'><source path='s/a.py'/></solution></solutions></assets></problem>";
    let Some(folder) = package(&format!("{xml}//- p/tests/01\n30\n//- p/tests/02\n20\n//- p/s/a.py\nimport b\n//- p/s/b.py\nprint(input())\n")) else { return };
    folder.add("//- p/check.py\nimport sys\nprint('points', open(sys.argv[2]).read(), file=sys.stderr)\nsys.exit(7)\n");
    folder.alone("judge p echo.py").expect(0, &["accepted; score 27"]);
    folder
        .alone("judge p small.py")
        .expect(1, &["score 0, as it needs group b", "accepted; score 9"]);
    folder
        .add("//- p/s/b.py\nprint(input() + '0')\n")
        .alone("judge p echo.py")
        .expect(1, &["gets 300"]);
}

#[test]
fn a_programs_words_give_it_no_points() {
    let checker = "//- p/checker.py\nimport sys\nsys.exit(open(sys.argv[2]).read())\n";
    let Some(folder) =
        package(&format!("{checker}//- p/1.in\npartially correct (200)\n//- p/1.out\n"))
    else {
        return;
    };
    assert!(folder.json(1, "judge p echo.py --json")["score"].is_null());
}
