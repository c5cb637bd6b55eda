//! A repository with a package for each contest, judged and bundled as it is.

mod support;

use support::{read, unpack, write, Folder};

/// Two rounds with a binary `b` each, and a library. `twice` is in a registry that stands for
/// crates.io, under a name that AtCoder provides.
const REPOSITORY: &str = r#"
//- Cargo.toml
[workspace]
members = ["one", "two", "mine"]
exclude = ["registry"]
resolver = "2"
//- .cargo/config.toml
[source.crates-io]
replace-with = "local"
[source.local]
directory = "registry"
//- registry/tap/.cargo-checksum.json
{"files": {}}
//- registry/tap/Cargo.toml
[package]
name = "tap"
version = "1.0.0"
edition = "2021"
//- registry/tap/src/lib.rs
pub fn twice(number: u32) -> u32 {
    // Cargo caps these lints in other people's crates.
    let two: u8 = 258;
    macro_rules! one { () => { 1; }; }
    let _ = (one!(), || 1u8 << 8, || 1 / 0);
    number * u32::from(two)
}
//- mine/Cargo.toml
[package]
name = "counter"
version = "0.7.0"
edition = "2021"
//- mine/src/lib.rs
pub fn read_number() -> u32 {
    std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()
}
//- one/Cargo.toml
[package]
name = "one"
version = "0.1.0"
edition = "2021"
[dependencies]
counter = { path = "../mine" }
tap = "1"
//- one/src/bin/a.rs
fn main() { println!("{}", counter::read_number().min(3) * 2); }
//- one/src/bin/b.rs
fn main() { println!("{}", tap::twice(counter::read_number())); }
//- one/examples/slow.rs
fn main() { println!("{}", (0..counter::read_number()).map(|_| 2).sum::<u32>()); }
//- one/lone.rs
fn main() { println!("4"); }
//- two/Cargo.toml
[package]
name = "two"
version = "0.1.0"
edition = "2021"
//- two/src/bin/b.rs
fn main() { println!("second round"); }
//- double/1.in
2
//- double/1.out
4
"#;

fn bundle_from(repository: &Folder, folder: &str, line: &str) -> String {
    let mut command = repository.command(&format!("bundle --stdout --no-verify {line}"));
    support::run(command.current_dir(repository.path(folder))).expect(0, &[]).stdout
}

/// A file in cargo-compete's format, and a program that prints its input.
fn suite(rest: &str) -> Folder {
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    unpack(&format!("//- echo.rs\n{echo}\n//- testcases/a.yml\n---\ntype: Batch\n{rest}\n"))
}

#[test]
fn a_source_file_is_judged_with_its_package_or_alone() {
    let repository = unpack(REPOSITORY);
    for program in ["one/src/bin/b.rs", "one/examples/slow.rs", "one/lone.rs"] {
        repository.alone(&format!("judge double {program}")).expect(0, &["AC"]);
    }
    repository.alone("judge double two/src/bin/b.rs").expect(1, &["second round"]);
    repository.alone("judge double one").expect(2, &["one/src/bin/a.rs, one/src/bin/b.rs"]);
    repository.alone("bundle one/lone.rs").expect(2, &["no binary or example"]);
    repository.alone("bundle one/gone.rs").expect(2, &["there is no file one/gone.rs"]);

    write(repository.path("one/Cargo.toml"), "[package");
    repository.alone("judge double one/lone.rs").expect(0, &["is taken as a lone file"]);
}

#[test]
fn the_current_package_decides_between_namesakes() {
    let repository = unpack(REPOSITORY);
    assert!(bundle_from(&repository, "one/src", "b").contains("read_number"));
    for (folder, line) in [
        ("two", "b"),
        ("two", ""),
        ("one", "b --manifest-path ../two/Cargo.toml"),
        ("one", "../two/src/bin/b.rs"),
    ] {
        assert!(bundle_from(&repository, folder, line).contains("second round"), "{line}");
    }
    repository.alone("bundle b").expect(2, &["one/src/bin/b.rs, two/src/bin/b.rs"]);
    repository.alone("bundle one/src/bin/b.rs two/src/bin/b.rs").expect(2, &["both be written"]);
}

#[test]
fn a_binary_goes_by_the_stem_of_its_file() {
    let repository = unpack(REPOSITORY);
    for package in ["one", "two"] {
        let manifest = repository.path(package).join("Cargo.toml");
        let binary = format!("[[bin]]\nname = '{package}-b'\npath = 'src/bin/b.rs'\n");
        write(&manifest, &(read(&manifest) + &binary));
    }
    assert!(bundle_from(&repository, "two", "b").contains("second round"));
    repository.alone("bundle b").expect(2, &["one/src/bin/b.rs, two/src/bin/b.rs"]);
}

#[test]
fn a_mistyped_name_gets_the_nearest_few_and_no_list_is_long() {
    let repository = unpack(REPOSITORY);
    for number in 1000..1400 {
        write(repository.path(&format!("two/src/bin/p{number}.rs")), "fn main() {}");
    }
    for (line, part) in [
        ("bundle q1200", "did you mean p1200?"),
        ("test p139", "did you mean p1039 or p1139 or p1239?"),
        ("bundle --example slwo", "did you mean slow?"),
        ("bundle nothing-like-it", "and 391 more"),
        ("bundle two", "and 389 more"),
        ("bundle", "and 391 more"),
    ] {
        let said = repository.alone(line).expect(2, &[part]).stderr;
        assert!(said.len() < 500, "{said}");
    }
}

#[test]
fn stress_bundles_its_reference_and_its_hint_repeats_the_flags() {
    let repository = unpack(REPOSITORY);
    let line = "stress one/src/bin/a.rs --reference one/src/bin/b.rs --format 'n; 1 <= n <= 9'";
    let found = repository.alone(&format!("{line} --keep tap --json")).expect(1, &[]);
    let report: serde_json::Value = serde_json::from_str(&found.stdout).unwrap();
    assert_eq!(report["counterexample"]["input"], "4\n");
    let repeat = report["counterexample"]["repeat"].as_str().unwrap();
    assert!(repeat.contains("--keep tap"), "{repeat}");
    repository.alone(&repeat[repeat.find(" stress ").unwrap()..]).expect(1, &["WA"]);
}

#[test]
fn keep_lets_a_proc_macro_be_judged() {
    let repository = unpack(REPOSITORY);
    let manifest = read(repository.path("registry/tap/Cargo.toml")) + "[lib]\nproc-macro = true\n";
    write(repository.path("registry/tap/Cargo.toml"), &manifest);
    repository.add(
        r#"//- registry/tap/src/lib.rs
use proc_macro::TokenStream;
#[proc_macro]
pub fn four(_: TokenStream) -> TokenStream { "4".parse().unwrap() }
//- one/src/bin/b.rs
fn main() { println!("{}", tap::four!()); }"#,
    );
    repository.alone("judge double one/src/bin/b.rs").expect(1, &["--keep tap"]);
    repository.alone("judge double one/src/bin/b.rs --keep tap").expect(0, &["AC"]);
    repository.alone("judge double one/src/bin/b.rs --judge atcoder").expect(0, &["AC"]);
}

#[test]
fn a_judge_keeps_only_the_crates_that_it_has_in_an_allowed_version() {
    let repository = unpack(REPOSITORY);
    let for_judge = |name| bundle_from(&repository, "one", &format!("b --judge {name}"));
    let bundle = for_judge("atcoder");
    assert!(!bundle.contains("fn twice") && bundle.contains("fn read_number"), "{bundle}");
    assert!(for_judge("kattis").contains("fn twice"));

    let manifest = repository.path("one/Cargo.toml");
    write(&manifest, &read(&manifest).replace(r#"tap = "1""#, r#"tap = "=1.0.0""#));
    assert!(for_judge("atcoder").contains("fn twice"));
}

#[test]
fn a_kept_crate_that_is_newer_than_the_judges_gets_one_warning() {
    let warning = "but the judge has 1.0.1";
    for (version, line, count) in [
        ("1.0.0", "one/src/bin/b.rs --judge atcoder", 0),
        ("1.0.1", "one/src/bin/b.rs --judge atcoder", 0),
        ("1.2.0", "one/src/bin/b.rs one/examples/slow.rs --judge atcoder", 1),
        ("1.2.0", "one/src/bin/a.rs --judge atcoder", 0),
        ("1.2.0", "one/src/bin/b.rs --keep tap", 0),
        ("0.4.0", "one/src/bin/b.rs --judge atcoder --keep tap", 1),
    ] {
        let repository = unpack(&REPOSITORY.replace("1.0.0", version).replace(r#""1""#, r#""*""#));
        repository.add("//- one/examples/slow.rs\nfn main() { tap::twice(1); }\n");
        let said = repository.alone(&format!("bundle --no-verify {line}")).expect(0, &[]);
        assert_eq!(said.stderr.matches(warning).count(), count, "{line}: {}", said.stderr);
    }
}

#[test]
fn a_kept_name_that_is_nearly_a_dependency_gets_one_warning() {
    let renamed = "tap = \"1\"\nown = { path = \"../mine\", package = \"counter\" }";
    let repository = unpack(REPOSITORY);
    let warnings = |names: &str| {
        let line = format!("bundle one/src/bin/a.rs one/src/bin/b.rs --no-verify --keep {names}");
        let said = repository.alone(&line).expect(0, &[]).stderr;
        Vec::from_iter(said.lines().filter(|line| line.starts_with("warning")).map(String::from))
    };
    let warning = |name, meant| {
        [format!("warning: --keep {name} names no dependency; did you mean {meant}?")]
    };
    for (name, meant) in [("tpa", "tap"), ("Tap", "tap"), ("conter", "counter")] {
        assert_eq!(warnings(name), warning(name, meant));
    }
    assert_eq!(warnings("tap,az,itertools,serde,two"), [""; 0]);

    let manifest = repository.path("one/Cargo.toml");
    let plain = "counter = { path = \"../mine\" }\ntap = \"1\"";
    write(&manifest, &read(&manifest).replace(plain, renamed));
    assert_eq!(warnings("own"), warning("own", "counter"));
}

#[test]
fn a_judge_sets_the_size_limit_and_the_system() {
    let repository = unpack(REPOSITORY);
    let text = "x".repeat(100_000);
    let program =
        format!("#[cfg(windows)]\nfn on_windows() {{}}\nfn main() {{ println!({text:?}); }}\n");
    write(repository.path("two/src/bin/b.rs"), &program);
    assert!(!bundle_from(&repository, "two", "--judge kattis").contains("on_windows"));
    repository.alone("bundle two --judge codeforces").expect(1, &["limit of 65536"]);
    repository.alone("bundle two --judge boj --max-bytes 9").expect(1, &["limit of 9;"]);
}

#[test]
fn each_match_of_cargo_compete_compares_as_it_does_there_and_is_exported() {
    let float = "{Float: {relative_error: ~, absolute_error: 1e-3}}";
    let cases = [
        ("Exact", r"a\n", r"a\n", "AC"),
        ("Exact", "a", r"a\n", "WA"),
        ("Lines", "a b", r"a b\n", "AC"),
        ("Lines", r"a b \n", r"a b\n", "WA"),
        ("Lines", r"a\nb\n", r"a b\n", "WA"),
        ("Lines", r"a\n\n", r"a\n", "WA"),
        ("Lines", "yes", "Yes", "WA"),
        ("SplitWhitespace", r"a \nb", r"a b\n", "AC"),
        (float, "x  1.0005 ", "x 1", "AC"),
        (float, "1000.1", "1000", "WA"),
        (float, r"1\n2", "1 2", "WA"),
    ];
    let written = cases.map(|(matching, output, answer, _)| {
        format!("  - {{in: \"{output}\", out: \"{answer}\", match: {matching}}}\n")
    });
    let folder = suite(&format!("match: Exact\ncases:\n{}", written.concat()));
    folder.xtask("gen testcases/a.yml --suite exported").expect(0, &[]);
    for problem in ["testcases/a.yml", "--data testcases/a.yml", "exported"] {
        let report = folder.json(1, &format!("judge {problem} echo.rs --json"));
        for (place, case) in cases.iter().enumerate() {
            assert_eq!(report["cases"][place]["verdict"], case.3, "{problem} {case:?}");
        }
    }
}

#[test]
fn cargo_competes_limit_and_extra_files_are_taken_however_it_was_saved() {
    let folder = suite(
        "timelimit: 2s 500ms\nmatch: Lines\ncases:\n  - name: sample1\n    in: |\n      1\n      2\n    out: |\n      1\n      2\n\
         extend:\n  - {type: Text, path: ./a, in: ./in/*.txt, out: /**/out/*.txt}",
    );
    let file = folder.path("testcases/a.yml");
    write(&file, &format!("\u{feff}{}", read(&file).replace('\n', "\r\n")));
    folder.xtask("judge testcases/a.yml echo.rs").expect(0, &["2.5 s", "sample1"]);

    folder.add("//- testcases/a/in/own.txt\n5\n//- testcases/a/out/own.txt\n6\n");
    let report = folder.json(1, "judge testcases/a.yml echo.rs --json");
    assert_eq!(report["cases"][0]["input"], "sample1 of testcases/a.yml");
    assert_eq!(report["first_failure"], "own");
}

#[test]
fn what_is_not_honoured_in_cargo_competes_file_is_refused_by_name() {
    for (rest, named) in [
        ("match: {Checker: {cmd: 'true', shell: Bash}}", "--checker"),
        ("match: Words", "Words"),
        ("match: Lines\ntimelimit: soon", "soon"),
        ("match: Lines\ncases: [{in: a, out: a, timelimit: 1s}]", "timelimit of its own"),
        ("match: Lines\ncases: [{in: a, output: a}]", "output"),
        ("match: Lines\nextend: [{type: SystemTestCases}]", "SystemTestCases"),
        ("match: Lines\nextend: [{type: Text, path: a, in: '!*.in', out: '*.out'}]", "!*.in"),
    ] {
        suite(rest).xtask("judge testcases/a.yml echo.rs").expect(2, &["a.yml", named]);
    }
    suite("").xtask("judge testcases echo.rs").expect(2, &["testcases/a.yml, name that file"]);
    suite("").xtask("judge testcases/b.yml echo.rs").expect(2, &["no file testcases/b.yml"]);
    let folder = unpack("//- a.yml\ntype: Interactive\ntimelimit: 2s\n");
    folder.xtask("judge a.yml echo.rs").expect(2, &["interactive"]);

    let folder = suite("match: {Checker: {cmd: 'true', shell: Bash}}\ncases: [{in: a, out: b}]");
    folder.add("//- accepts.rs\nfn main() {}\n");
    folder.xtask("judge testcases/a.yml echo.rs --checker accepts.rs").expect(0, &["AC"]);
}

#[test]
fn a_file_that_needs_no_bundle_is_never_refused_and_an_error_keeps_its_detail() {
    let repository = unpack(REPOSITORY);
    repository.add("//- two/src/bin/b.rs\nfn main() { println!(\"{}\", line!() + 3); }\n");
    repository.alone("judge double two/src/bin/b.rs").expect(0, &["is taken as a lone file"]);
    repository.add("//- two/src/bin/b.rs\nfn main() { let _: u32 = \"\"; }\n");
    repository.alone("judge double two/src/bin/b.rs").expect(1, &["CE", "expected `u32`"]);
}

#[test]
fn a_last_blank_is_shown_and_an_empty_file_is_named() {
    let cases = "match: Lines\ncases:\n  - in: \"a \\n\"\n    out: \"a\\n\"";
    let line = "judge testcases/a.yml echo.rs";
    suite(cases).alone(line).expect(1, &["actual:   a·"]);
    suite("match: Lines\ncases: []").alone(line).expect(2, &["lists no case"]);
}
