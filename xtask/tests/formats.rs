//! A format in place of a generator and a validator, and `stress` with less than that.

mod support;

use support::{has, read, root, unpack, Folder};

const COINS: &str = "'n amount; coins[n]; 1 <= n <= 100; 1 <= amount, coins <= 10,000'";

/// The manual's example with only `parts`, as the folder `p`, and its wrong solution beside that.
fn coins(parts: &[&str]) -> Folder {
    let example = |name: &str| read(root().join("docs/example").join(name));
    let folder = unpack(&format!("//- greedy.rs\n{}", example("rejected_greedy.rs")));
    for part in parts {
        folder.add(&format!("//- p/{part}\n{}", example(part)));
    }
    folder
}

#[test]
fn a_format_and_a_reference_give_a_counterexample_of_a_few_bytes() {
    let line =
        format!("stress greedy.rs --reference p/correct.rs --format {COINS} --seed 1 --json");
    assert_eq!(coins(&["correct.rs"]).json(1, &line)["counterexample"]["input"], "2 4\n3 2\n");
}

#[test]
fn judge_draws_a_suite_and_names_a_command_for_its_failure() {
    let folder = coins(&["correct.rs"]);
    let said = folder.alone(&format!("judge p greedy.rs --format {COINS}")).expect(1, &["WA"]);
    let command = said.stdout.lines().find_map(|line| line.split_once("xtask gen ")).unwrap().1;
    let input = folder.xtask(&format!("gen {command}")).expect(0, &[]).stdout;
    folder
        .add(&format!("//- a.in\n{input}"))
        .alone("judge p greedy.rs --data a.in")
        .expect(1, &["WA"]);
    folder.xtask(&format!("gen p --format {COINS} --suite out")).expect(0, &[]);
    folder.alone("judge out p/correct.rs").expect(0, &["40 of 40"]);
}

#[test]
fn a_validator_has_the_last_word() {
    let folder = coins(&["correct.rs", "validator.rs"]);
    folder.add("//- p/format.txt\nn amount; coins[n]; 1 <= n <= 3; 0 <= amount, coins <= 9\n");
    for seed in 1..10 {
        let input = folder.xtask(&format!("gen p --seed {seed}")).expect(0, &[]).stdout;
        assert!(!input.contains('0'), "{input}");
    }
}

#[test]
fn notes_of_the_same_name_stop_only_what_needs_them() {
    let folder = coins(&["correct.rs", "sample_1.in", "sample_1.out"]);
    folder.add("//- p/format.txt\nTwo lines, of course!\n");
    folder.alone("judge p p/correct.rs").expect(0, &["line 1 of the format"]);
    folder.alone("gen p").expect(2, &["format.txt", "line 1 of the format"]);
}

#[test]
fn samples_give_a_draft() {
    let folder = coins(&["correct.rs", "sample_1.in"]);
    let draft = folder.xtask("format p/sample_1.in").expect(0, &["n x\na[n]\n"]).stdout;
    folder.alone("stress p greedy.rs").expect(1, &["a[n]", "as far as the guess"]);
    folder
        .add(&format!("//- p/format.txt\n{draft}"))
        .xtask("validate p p/sample_1.in")
        .expect(0, &[]);
}

#[test]
fn without_a_reference_crashes_are_still_found() {
    if !has("python3") {
        return;
    }
    let folder = unpack("//- a.py\nprint(1 // (int(input()) // 7 - 1))\n//- b.py\nprint(0)\n//- checker.py\nimport sys\nsys.exit(open(sys.argv[1]).read() == '3\\n')\n");
    let stress = |rest: &str| folder.alone(&format!("stress --format 'n; 1 <= n <= 20' {rest}"));
    stress("a.py").expect(1, &["not looking for wrong answers", "RE", "\n7\n"]);
    stress("b.py --checker checker.py").expect(1, &["what the checker rejects", "WA", "\n3\n"]);
}

#[test]
fn an_input_that_is_too_large_for_the_reference_is_nobodys_fault() {
    if !has("python3") {
        return;
    }
    let folder = unpack(
        "//- slow.py\nn = int(input())\nwhile n > 5: pass\nprint(n)\n//- a.py\nprint(input())\n",
    );
    let said = folder
        .alone("stress a.py --reference slow.py --format 'n; a[n]; 1 <= n, a <= 99' --seconds 4")
        .expect(0, &[]);
    assert_eq!(said.stderr.matches("too large for the reference").count(), 1, "{said:?}");
}

#[test]
fn the_search_goes_past_a_timid_generator() {
    let folder = coins(&["correct.rs", "validator.rs"]);
    let solve = read(folder.path("p/correct.rs")).replace("fn main()", "fn solve()");
    folder.add(
        r#"//- p/generator.rs
fn main() {
    let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("2 {}\n{} 1", 20 + seed % 9, 3 + seed % 7);
}
"#,
    );
    folder.add(&format!(
        "//- a.rs\n{}\nfn main() {{ solve() }}\n",
        solve.replace("1..=amount", "1..=amount.min(5000)")
    ));
    folder.alone("stress p a.rs --seconds 60").expect(1, &["validator's bounds", "\n1 5001\n"]);
}

#[test]
fn no_input_is_run_twice_and_trying_all_is_a_proof() {
    if !has("python3") {
        return;
    }
    let folder = unpack("//- slow.py\nprint(input())\n");
    let log = folder.path("log");
    folder.add(&format!("//- a.py\nn = input()\nopen({log:?}, 'a').write(n + '\\n')\nprint(n)\n"));
    folder.alone("stress a.py slow.py --format 'n; 1 ≤ n ≤ 25' --seconds 600").expect(
        0,
        &["as understood:\n    1 <= n <= 25\n", "25 inputs, and the format allows no other"],
    );
    assert_eq!(read(log).lines().count(), 25);
    folder.add("//- 1.in\n900\n//- 1.out\n900\n");
    folder.alone("stress a.py slow.py").expect(2, &["allows only 1 input", "--format"]);
}

#[test]
fn stress_tries_one_large_case_and_many_small_ones() {
    let folder = unpack("//- slow.py\nprint(0)\n");
    let format = "t; t times: (n; a[n]); 1 <= t <= 2000; 1 <= n; sum n <= 4000; 1 <= a <= 9";
    for line in [1, 2].into_iter().filter(|_| has("python3")) {
        folder.add(&format!(
            "//- a.py\nprint(int(int(open(0).read().split()[{line} - 1]) > 1500))\n"
        ));
        let stress = format!(
            "stress a.py slow.py --format '{format}' --seed 1 --seconds 600 --shrink-seconds 0.01"
        );
        folder.alone(&stress).expect(1, &["largest --seed"]);
    }
}

#[test]
fn a_reference_that_crashes_makes_the_guess_stricter() {
    if !has("python3") {
        return;
    }
    let read_list = "input(); a = list(map(int, input().split()))";
    let folder = unpack(&format!(
        "//- 1.in\n5\n2 4 4 7 9\n//- 1.out\n9\n//- slow.py\n{read_list}\nassert a == sorted(a)\nprint(a[-1])\n\
        //- a.py\n{read_list}\nprint(max(a) + (a[0] == a[1] == 9))\n"
    ));
    folder.alone("stress a.py slow.py").expect(1, &["sorted a", "\n2\n9 9\n"]);
}
