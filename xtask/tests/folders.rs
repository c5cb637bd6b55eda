//! Problems that are folders of small programs: `judge`, `stress` and `gen` on them.

mod support;

use support::{files_in, read, root, unpack, Folder};

/// The manual's example as `p`, with its wrong solution as `greedy.rs`.
fn example() -> Folder {
    let folder = unpack("");
    for file in files_in(root().join("docs/example")) {
        let name = file.file_name().unwrap().to_str().unwrap();
        support::write(folder.path("p").join(name), &read(&file));
    }
    std::fs::copy(folder.path("p/rejected_greedy.rs"), folder.path("greedy.rs")).unwrap();
    folder
}

fn remove(folder: &Folder, file: &str) {
    std::fs::remove_file(folder.path(file)).unwrap();
}

#[test]
fn the_example_is_judged_and_shrunk_and_left_as_it_was() {
    let folder = example();
    let before = files_in(folder.path("p"));
    folder.xtask("judge p p/correct.rs").expect(0, &["p: 41 cases, 1 s, 128 MB", "41 of 41"]);
    folder.xtask("judge p greedy.rs").expect(1, &["WA: first on generator.rs seed 1"]);
    let said = folder
        .xtask("stress p greedy.rs --save a.in --shrink-seconds 600")
        .expect(1, &["shrunk to 8 bytes"]);
    assert!(said.stdout.starts_with("found WA on input 1, of 105 bytes, and saved it as a.in"));
    assert_eq!([read(folder.path("a.in")), read(folder.path("a.out"))], ["2 4\n3 2\n", "2\n"]);
    folder.xtask("validate p a.in").expect(0, &["legal"]);
    folder.xtask("validate p a.out").expect(1, &["two lines"]);

    let flags =
        "--seed 1 --reference p/correct.rs --generator p/generator.rs --validator p/validator.rs";
    let again = folder.json(1, &format!("stress {flags} greedy.rs --json --shrink-seconds 600"));
    assert_eq!(again["counterexample"]["input"], "2 4\n3 2\n");
    folder.xtask("gen p --seed 1").expect(0, &["25 6005\n"]);
    folder.xtask("gen p --size 3x3").expect(2, &["only a seed"]);
    assert_eq!(files_in(folder.path("p")), before);
}

#[test]
fn a_missing_part_is_named_and_without_a_validator_only_seeds_are_tried() {
    let folder = example();
    remove(&folder, "p/validator.rs");
    let said = folder
        .xtask("stress p greedy.rs --save a.in")
        .expect(1, &["a validator would allow more", "p/validator.cpp"]);
    let kept = read(folder.path("a.in"));
    assert!(kept.len() < 105 && kept.split(' ').count() > 10, "{said:?}");
    folder.xtask("validate p a.in").expect(2, &["p/validator.cpp"]);
    folder.xtask("judge p greedy.rs --quiet").expect(1, &["WA: first on remembered failure"]);
    remove(&folder, "p/correct.rs");
    folder
        .xtask("stress p greedy.rs --seconds 0.3 --seed 1")
        .expect(0, &["not looking for wrong answers", "p/correct.cpp"]);
    folder.xtask("forget p").expect(0, &["forgot 1 failure"]);
    folder.xtask("judge p greedy.rs").expect(0, &["1 of 1 case accepted; 1 file not used"]);
    remove(&folder, "p/generator.rs");
    folder.xtask("gen p").expect(2, &["p/generator.cpp"]);
}

#[test]
fn a_broken_helper_is_the_problems_fault_and_gives_no_verdict() {
    for (file, source, parts) in [
        ("correct.rs", "fn main() { panic!() }", &["the reference p/correct.rs failed"][..]),
        ("correct.rs", "fn main() { oops }", &["p/correct.rs does not compile", "oops"]),
        (
            "generator.rs",
            "fn main() { std::process::abort() }",
            &["p/generator.rs failed", "seed 1"],
        ),
        (
            "generator.rs",
            "fn main() { println!(\"{:?}\", std::env::args()) }",
            &["p/validator.rs rejects", "--seed 1"],
        ),
        ("validator.rs", "fn main() { std::process::abort() }", &["p/validator.rs failed"]),
        ("checker.rs", "fn main() { std::process::exit(3) }", &["p/checker.rs failed"]),
        ("checker.cs", "", &["p/checker.cs cannot be built"]),
    ] {
        let folder = example();
        folder.add(&format!("//- p/{file}\n{source}"));
        for command in ["judge", "stress"] {
            let said = folder.xtask(&format!("{command} p greedy.rs")).expect(2, parts);
            assert!(!said.stdout.contains("WA"), "{said:?}");
        }
    }
}

#[test]
fn a_reference_that_hangs_is_the_problems_fault() {
    let folder = example();
    folder.add("//- p/correct.rs\nfn main() { loop { std::thread::park() } }");
    folder
        .xtask("stress p greedy.rs")
        .expect(2, &["seed 1", "p/correct.rs did not finish in 10 s"]);
}

#[test]
fn a_helper_that_fails_while_shrinking_loses_nothing() {
    let folder = example();
    let fragile = read(folder.path("p/correct.rs"))
        .replace("    let mut fewest", "assert!(coins.len() > 4); let mut fewest");
    folder.add(&format!("//- p/correct.rs\n{fragile}"));
    remove(&folder, "p/sample_1.in");
    folder
        .xtask("stress p greedy.rs --save a.in --shrink-seconds 600")
        .expect(1, &["could not be tried", "p/correct.rs"]);
    assert!(read(folder.path("a.in")).starts_with("5 "));
}

#[cfg(unix)]
#[test]
fn an_interrupt_while_shrinking_keeps_the_failure() {
    let folder = example();
    // It is wrong once, and from then on interrupts the judge and waits.
    folder.add("//- run.sh\nif [ -e a.in ]; then kill -INT $(cat id); sleep 600; fi; echo 0");
    let mut wrapped =
        folder.in_shell("echo $$ > id", "stress p --save a.in --time-limit 600 -- sh run.sh");
    support::run(&mut wrapped).expect(1, &["interrupted; this is the smallest failure so far"]);
    assert_eq!(read(folder.path("a.in")), folder.xtask("gen p").stdout);
}

#[test]
fn a_checker_or_a_tolerance_decides_what_is_right() {
    let folder = unpack(
        "//- p/1.in\n//- p/1.out\n0.5\n//- near.rs\nfn main() { println!(\"0.5000001\") }\n\
         //- no.rs\nfn main() { eprintln!(\"{}\", std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap()); std::process::exit(1) }",
    );
    folder.xtask("judge p near.rs").expect(1, &["WA"]);
    folder.xtask("judge p near.rs --tolerance 1e-6").expect(0, &["AC"]);
    folder.xtask("judge p near.rs --tolerance 1e-8").expect(1, &["WA"]);
    folder
        .xtask("judge p near.rs --checker no.rs")
        .expect(1, &["the checker says:\n    0.5000001"]);
}

#[test]
fn a_written_suite_gives_the_same_verdicts_and_overwrites_nothing() {
    let folder = example();
    folder.add("//- p/checker.rs\nmod beside;\nfn main() { beside::check() }\n//- p/beside.rs\npub fn check() { let [_, _, a, b] = &std::env::args().map(|it| std::fs::read(it).unwrap()).collect::<Vec<_>>()[..] else { panic!() }; std::process::exit(i32::from(a[0] != b[0])) }");
    folder.xtask("gen p --suite out").expect(0, &["wrote 41 cases"]);
    let verdicts = |problem| {
        let report = folder.json(1, &format!("judge {problem} greedy.rs --json"));
        report["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["verdict"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts("out"), verdicts("p"));
    assert!(read(folder.path("out/metadata.yaml"))
        .starts_with("timeLimitMs: 1000\nmemoryLimitMb: 128\n"));
    remove(&folder, "out/01-sample-1.in");
    folder.xtask("gen p --suite out").expect(2, &["exists"]);
    assert!(!folder.path("out/01-sample-1.in").exists());
}

#[test]
fn a_class_is_judged_in_one_run() {
    let folder = example();
    let right = read(folder.path("p/correct.rs"));
    folder.add(&format!(
        "//- class/a.rs\nfn main( {{\n//- class/b/main.rs\n{}//- class/notes.txt\n\
         //- class/c/Cargo.toml\n[package]\nname = 'c'\nedition = '2021'\n//- class/c/src/main.rs\n{right}",
        read(folder.path("greedy.rs"))
    ));
    let rows = folder.json(1, "judge p --each class --json --language cpp17");
    let rows: Vec<String> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["program"], it["verdict"]))
        .collect();
    assert_eq!(
        rows.join(" ").replace('"', "").replace("\\\\", "/"),
        "class/a.rs CE class/b/main.rs WA class/c AC"
    );
    let quiet = folder
        .xtask("judge p --each class --quiet")
        .expect(1, &["1 of 3 programs accepted", "notes.txt"]);
    assert!(!quiet.stdout.contains("AC"));
    assert_eq!(
        folder.xtask("judge p class/c --quiet").expect(0, &[]).stdout,
        "AC: 41 of 41 cases accepted\n"
    );
}

#[test]
fn a_stored_input_that_is_illegal_is_judged_but_is_no_counterexample() {
    let folder = example();
    folder.add("//- p/0.in\n1 0\n5\n//- p/0.out\n9\n");
    folder.xtask("judge p p/correct.rs").expect(1, &["first on 0;"]);
    remove(&folder, "p/generator.rs");
    folder.add("//- p/singlegen.rs\nfn main() { println!(\"1 5\\n5\") }");
    folder.xtask("stress p p/correct.rs --seconds 600").expect(0, &["no failure in 2 inputs"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_matters_only_as_a_case() {
    let folder = example();
    std::os::unix::fs::symlink("gone", folder.path("p/notes.pdf")).unwrap();
    folder.xtask("judge p p/correct.rs").expect(0, &["AC"]);
    std::os::unix::fs::symlink("gone", folder.path("p/lost.in")).unwrap();
    folder.xtask("judge p p/correct.rs").expect(2, &["lost.in"]);
}

#[test]
fn a_failure_is_remembered_until_it_is_illegal_or_forgotten() {
    let folder = example();
    folder
        .xtask("judge p p/correct.rs")
        .expect(0, &["not the judge's own tests", "stress p p/correct.rs"]);
    let said = folder.xtask("judge p greedy.rs").expect(1, &[]).stdout;
    assert!(said.rsplit_once(" ms ").unwrap().1.contains("expected:"), "{said}");

    folder.xtask("stress p greedy.rs --save a.txt --shrink-seconds 600").expect(1, &["--seed 1"]);
    folder
        .xtask("judge p greedy.rs")
        .expect(1, &["first on remembered failure", "forget p", "    3 2\n"]);
    let again = folder.xtask("stress p greedy.rs").expect(1, &["on input 1, of 8 bytes"]);
    assert!(!again.stdout.contains("--seed"), "{again:?}");
    folder.xtask("stress p greedy.rs --seed 1 --shrink-seconds 600").expect(1, &["of 105 bytes"]);
    folder.xtask("judge p greedy.rs --data a.txt").expect(1, &["0 of 1 case"]);

    let stricter = "fn main() { assert!(!std::io::read_to_string(std::io::stdin()).unwrap().starts_with(\"2 4\\n\")) }";
    folder.add(&format!("//- p/validator.rs\n{stricter}"));
    folder.xtask("judge p p/correct.rs").expect(0, &["forgot remembered failure", "41 of 41"]);
    folder.xtask("forget p").expect(0, &["forgot 0 failures"]);
}

#[test]
fn a_generator_that_ignores_its_seed_is_named_and_loses_no_failure() {
    // Of its runs, only the sixth prints what the greedy solution fails on.
    let folder = example();
    let counting = format!(
        "fn main() {{ let run = (1..).find(|n| std::fs::create_dir(format!(\"{{}}{{n}}\", {:?})).is_ok()).unwrap(); \
         if run == 6 {{ println!(\"2 4\\n3 2\") }} else {{ println!(\"1 {{run}}\\n1\") }} }}",
        folder.path("run")
    );
    folder.add(&format!("//- p/generator.rs\n{counting}"));
    let said = folder.xtask("stress p greedy.rs --seconds 600").expect(1, &["2 4\n3 2"]);
    assert_eq!(said.stderr.matches("another input for the same seed").count(), 1);
    assert!(!said.stdout.contains("from:"), "{said:?}");
    folder.add("//- p/generator.rs\nfn main() { println!(\"1 5\\n5\") }");
    folder.xtask("judge p p/correct.rs").expect(0, &["the same input for every seed"]);
}
