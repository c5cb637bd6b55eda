//! Problems in which the program talks to an interactor.
#![cfg(unix)]

mod support;

use support::{has, unpack, Folder};

/// Guess a number from 1 to 100 in eight questions. It exits with `right` or `wrong`.
fn interactor(right: i32, wrong: i32) -> String {
    format!(
        "import sys
secret = int(open(sys.argv[1]).read())
for _ in range(8):
    kind, number = input().split()
    if kind == '!':
        sys.exit({right} if int(number) == secret else {wrong})
    print('yes' if secret <= int(number) else 'no', flush=True)
print('too many questions', file=sys.stderr)
sys.exit({wrong})
"
    )
}

const SEARCH: &str = "low, high = 1, 100
while low < high:
    middle = (low + high) // 2
    print('?', middle, flush=True)
    low, high = (low, middle) if input() == 'yes' else (middle + 1, high)
print('!', low, flush=True)
";

fn guessing() -> Option<Folder> {
    let fixture =
        format!("//- p/1.in\n37\n//- p/interactor.py\n{}//- right.py\n{SEARCH}", interactor(0, 1));
    has("python3").then(|| unpack(&fixture))
}

#[test]
fn the_side_that_fails_first_decides() {
    let Some(folder) = guessing() else { return };
    folder.xtask("judge p right.py").expect(0, &["1 of 1"]);
    for (program, parts) in [
        (
            "while True: print('?', 1, flush=True); input()",
            &["WA", "too many questions", "interactor: no"][..],
        ),
        ("print('!', 1, flush=True)\nwhile True: pass", &["WA", "program:    ! 1"]),
        ("print('!', 1, flush=True)\nraise SystemExit(3)", &["WA"]),
        (
            "print('?', 1, flush=True); input(); 1 / 0",
            &["RE", "ZeroDivisionError", "interactor: no"],
        ),
        ("print('!', 37, flush=True)\nraise SystemExit(3)", &["RE"]),
        ("pass", &["WA", "EOFError"]),
        ("import os; os.read(0, 1)", &["TLE", "flush", "neither side has said anything"]),
    ] {
        let said =
            folder.add(&format!("//- a.py\n{program}\n")).xtask("judge p a.py").expect(1, parts);
        assert!(said.stdout.contains(&format!("{}: first on", parts[0])), "{said:?}");
    }
    folder.add("//- a.py\nwhile True: pass");
    let said = folder.xtask("judge p a.py --time-limit 0.5").expect(1, &["TLE"]);
    assert!(!said.stdout.contains("flush"));
    folder.add("//- p/interactor.py\nraise SystemExit(3)");
    folder.xtask("judge p right.py").expect(2, &["the problem is at fault", "the interactor"]);
}

#[test]
fn stress_shrinks_the_secret_with_no_reference() {
    let Some(folder) = guessing() else { return };
    folder.add(&format!("//- a.py\n{}", SEARCH.replace("1, 100", "1, 60")));
    let line = "stress a.py --interactor p/interactor.py --format 'n; 1 <= n <= 100' --json";
    let report: serde_json::Value =
        serde_json::from_str(&folder.alone(line).expect(1, &[]).stdout).unwrap();
    assert_eq!(report["counterexample"]["input"], "61\n");
    folder
        .alone("stress p right.py --reference a.py --format 'n; 61 <= n <= 100'")
        .expect(2, &["rejects the reference"]);
}

#[test]
fn a_checker_judges_what_the_interactor_wrote_against_the_references_run() {
    let Some(folder) = guessing() else { return };
    folder.add("//- p/interactor.py\nimport sys\nopen(sys.argv[2], 'w').write(input())\n//- p/correct.py\nprint(4)\n");
    folder.add("//- p/checker.py\nimport sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read(), 'not the same'\n");
    folder.add("//- five.py\nprint(5)").xtask("gen p --suite out").expect(0, &[]);
    for problem in ["p", "out"] {
        folder.xtask(&format!("judge {problem} p/correct.py")).expect(0, &[]);
        folder.xtask(&format!("judge {problem} five.py")).expect(1, &["not the same"]);
    }
}

#[test]
fn interactive_packages_are_judged_and_exported() {
    let Some(folder) = guessing() else { return };
    folder.add(&format!(
        "//- k/problem.yaml\nvalidation: custom interactive\n//- k/output_validators/v.py\n{}",
        interactor(42, 43)
    ));
    folder.add(&format!("//- k/data/secret/1.in\n70\n//- k/data/secret/1.ans\n//- k/submissions/accepted/a.py\n{SEARCH}"));
    folder.add("//- g/problem.xml\n<problem><assets><interactor><source path='i.py'/></interactor></assets></problem>");
    folder.add(&format!(
        "//- g/tests/01\n70\n//- g/i.py\n{}//- a.py\nprint('! 1')",
        interactor(0, 1)
    ));
    for package in ["k", "g"] {
        folder.xtask(&format!("gen {package} --suite {package}2")).expect(0, &[]);
        for problem in [package.into(), format!("{package}2")] {
            folder.xtask(&format!("judge {problem} right.py")).expect(0, &[]);
            folder.xtask(&format!("judge {problem} a.py")).expect(1, &["WA"]);
        }
    }
    folder.xtask("judge k right.py --tolerance 1e-6").expect(2, &["interactive"]);
}

#[test]
fn an_interactors_points_are_measured_against_the_references() {
    let Some(folder) = guessing() else { return };
    folder.add("//- p/interactor.py\nimport sys\nprint('points', input(), file=sys.stderr)\nsys.exit(7)\n//- p/correct.py\nprint(50)\n");
    folder.xtask("judge p p/correct.py").expect(0, &["score 50"]);
    folder
        .add("//- a.py\nprint(5)")
        .xtask("judge p a.py")
        .expect(1, &["a score of 5, and the jury's answer gets 50"]);
    folder.add("//- a.py\nprint(0)\ninput()").xtask("judge p a.py").expect(1, &["WA: first"]);
}

#[test]
fn nothing_about_an_interactor_is_passed_over() {
    let Some(folder) = guessing() else { return };
    folder.add("//- a.py\nprint('hello')").xtask("judge p a.py").expect(1, &["WA", "ValueError"]);
    folder.add(
        "//- p/interactor.py\nimport sys\nopen(sys.argv[2], 'w').write(input())\n//- p/1.out\n37\n",
    );
    folder.xtask("judge p a.py").expect(2, &["AC?", "pass --compare tokens"]);
    folder
        .add("//- b.py\nprint('other')")
        .xtask("stress p a.py --format 'n; 1 <= n <= 3' --seconds 1 --reference b.py")
        .expect(2, &["known to be right"]);
    folder.xtask("judge p a.py --compare tokens").expect(1, &["expected: 37", "actual:   hello"]);
    folder.xtask("gen p --suite out --compare tokens").expect(0, &[]);
    folder.xtask("judge out a.py").expect(1, &[]);
    folder.add("//- q/1.in\n//- q/1.out\nhello\n//- q/interactor.pas\n");
    folder.xtask("judge q a.py").expect(2, &["interactor.pas", "language"]);
}
