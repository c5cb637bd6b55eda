//! `judge --each`, `--students` and `--csv`.

mod support;

use support::{has, read, unpack, Folder};

const RIGHT: &str = "print(7)\n";
const WRONG: &str = "print(8)\n";

/// With a problem `p` whose one answer is 7. In `fixture`, RIGHT and WRONG stand for programs.
fn problem(fixture: &str) -> Folder {
    let folder = unpack("//- p/1.in\n3\n//- p/1.out\n7\n//- p/metadata.yaml\ntimeLimitMs: 30000\n");
    folder.add(&fixture.replace("RIGHT", RIGHT).replace("WRONG", WRONG));
    folder
}

fn problem_in_python(fixture: &str) -> Option<Folder> {
    has("python3").then(|| problem(fixture))
}

/// Each row's file name and verdict, and `!` if it is a wrong program that was let through.
#[track_caller]
fn rows(folder: &Folder, code: i32, line: &str) -> String {
    let row = |row: &serde_json::Value| {
        let name = row["program"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap().to_owned();
        let mark = if row["let_through"] == true { "!" } else { "" };
        format!("{name} {}{mark}", row["verdict"].as_str().unwrap())
    };
    let list = folder.json(code, &format!("judge {line} --json"));
    list.as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_student_gets_one_row() {
    let fixture =
        "//- c/a.py\nRIGHT//- c/b/main.py\nimport x\n//- c/b/x.py\nRIGHT//- c/c/report.hwp\n\
         //- c/d.zip\n//- c/e/one.py\n//- c/e/two.py\n//- c/f/a.py\nWRONG//- c/f/run\necho 7\n\
         //- c/g/hw/Cargo.toml\n[package]\nname = 'g'\nedition = '2021'\n\
         //- c/g/hw/src/main.rs\nfn main() { print!(\"{}\", g::N) }\n\
         //- c/g/hw/src/lib.rs\npub const N: u8 = 7;\n\
         //- c/h.py\n#!/usr/bin/python2\nRIGHT//- c/.DS_Store\n//- c/__MACOSX/._a.py\n";
    let Some(folder) = problem_in_python(fixture) else { return };
    std::fs::create_dir(folder.path("c/i")).unwrap();
    let expected = "a.py AC, b AC, c NJ, d.zip NJ, e NJ, f WA, g AC, h.py NJ, i NJ";
    assert_eq!(rows(&folder, 1, "p --students c --language python3"), expected);
    let reasons = ["only report.hwp", "unpack it", "one.py, two.py", "Python 2", "is empty"];
    folder.xtask("judge p --students c").expect(1, &reasons).expect(1, &["3 of 9"]);
    folder.add("//- d/a/solve.rs\n//- d/a/generate.py\n");
    assert_eq!(rows(&folder, 1, "p --students d --language python3"), "a NJ");
    assert_eq!(rows(&folder, 1, "p --each c/b"), "main.py RE, x.py AC");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let folder = problem("//- c/a.py\nRIGHT");
    folder.xtask("judge p c/a.py --students c").expect(2, &["--students takes the place"]);
    folder.xtask("judge p --each c --students c").expect(2, &["cannot be used with"]);
    folder.xtask("judge p c/a.py --csv a.csv").expect(2, &["--students"]);
    folder.xtask("judge p --students c/a.py").expect(2, &["needs a folder"]);
    folder.xtask("judge p --students c --language cobol").expect(2, &["cobol"]);
}

#[test]
fn a_checker_that_crashes_on_one_output_stops_no_other_row() {
    let fixture = "//- p/checker.py\nimport sys\nsys.exit(int(open(sys.argv[2]).read()) != 7)\n\
         //- c/a.py\nprint('seven')\n//- c/b.py\nRIGHT//- c/c.py\nWRONG";
    let Some(folder) = problem_in_python(fixture) else { return };
    for flag in ["--each", "--students"] {
        assert_eq!(rows(&folder, 1, &format!("p {flag} c")), "a.py NJ, b.py AC, c.py WA");
    }
    folder.xtask("judge p --each c").expect(1, &["checker.py failed"]);
    folder.add("//- p/checker.py\n(").xtask("judge p --each c --csv a.csv").expect(2, &["checker"]);
    assert!(!folder.path("a.csv").exists());
}

#[cfg(unix)]
#[test]
fn a_looping_link_stops_no_other_row() {
    let fixture = "//- c/a/main.py\nRIGHT//- c/b/main.py\nRIGHT//- c/z.py\nRIGHT";
    let Some(folder) = problem_in_python(fixture) else { return };
    for (link, target) in [("a/up", "../.."), ("b/own", "own"), ("d.py", "d.py"), ("e", ".")] {
        std::os::unix::fs::symlink(target, folder.path("c").join(link)).unwrap();
    }
    assert_eq!(rows(&folder, 1, "p --students c"), "a NJ, b NJ, d.py NJ, e NJ, z.py AC");
    let expected = "main.py AC, up NJ, main.py AC, own NJ, d.py NJ, e NJ, z.py AC";
    assert_eq!(rows(&folder, 1, "p --each c"), expected);
}

#[test]
fn a_flag_goes_only_to_the_compilers_that_it_suits() {
    if !["gcc", "g++", "python3", "javac"].into_iter().all(has) {
        return;
    }
    let c = "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }\n";
    let folder = problem(&format!(
        "//- c/a.c\n{c}//- c/b/b.cpp\n{c}static_assert(__cplusplus == 201703, \"\");\n\
         //- c/c.py\nimport sys\nprint(7 if __debug__ and sys.flags.dev_mode else 0)\n\
         //- c/d.rs\n#[cfg(local)] fn main() {{ print!(\"7\") }}\n\
         //- c/e.java\nclass A {{ public static void main(String[] a) {{ System.out.print(7); }} }}"
    ));
    let line = "p --students c --flags '-O -std=c++17 -Werror -D N=7 --cfg local -X dev'";
    assert_eq!(rows(&folder, 0, line), "a.c AC, b AC, c.py AC, d.rs AC, e.java AC");
    folder.xtask(&format!("judge {line}")).expect(0, &["not for gcc: '-std=c++17' --cfg local"]);
}

#[test]
fn the_sheet_keeps_names_as_text() {
    let fixture =
        "//- c/007/a.py\nRIGHT//- c/20240001/a.py\nRIGHT//- c/=1+1.py\nWRONG//- c/@a, b.txt\n\
         //- c/\u{1100}\u{1175}\u{11b7}/a.py\nRIGHT//- c/이영희.py\n(";
    let Some(folder) = problem_in_python(fixture) else { return };
    folder.xtask("judge p --students c --csv out/a.csv").expect(1, &["3 of 6"]);
    let sheet = read(folder.path("out/a.csv"));
    let lines: Vec<&str> = sheet.split_terminator("\r\n").collect();
    let starts = [
        "\u{feff}\"student\",\"verdict\",\"passed\",\"score\",\"time (ms)\",\"memory (MB)\",\"first f",
        "\"'007\",\"AC\",1,\"\",",
        "20240001,\"AC\",1,",
        "\"'=1+1.py\",\"WA\",0,",
        "\"'@a, b.txt\",\"NJ\",0,\"\",\"\",\"\",\"\",1,\"it is not a source",
        "\"김\",\"AC\",1,",
        "\"이영희.py\",\"CE\",0,",
    ];
    assert_eq!(lines.len(), starts.len());
    for (line, start) in lines.iter().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    assert!(lines[3].ends_with(",1,1,\"\""), "{}", lines[3]);

    for (file, why) in [("out/a.csv", "exists"), ("out/a.csv/b.csv", "cannot create")] {
        let said = folder.xtask(&format!("judge p --students c --csv {file}")).expect(2, &[why]);
        assert_eq!(said.stdout, "");
    }
    assert_eq!(read(folder.path("out/a.csv")), sheet);
}

#[test]
fn a_problems_own_folder_gives_rows_to_its_solutions() {
    let fixture = "//- p/correct.py\nRIGHT//- p/rejected_a.py\nWRONG//- p/rejected_b.py\nRIGHT\
         //- p/validator.py\n//- p/shared.py\n";
    let Some(folder) = problem_in_python(fixture) else { return };
    let expected = "correct.py AC, rejected_a.py WA, rejected_b.py AC!";
    assert_eq!(rows(&folder, 1, "p --each ./p/"), expected);
    let said = folder.xtask("judge p --each p --quiet").expect(1, &["shared.py"]);
    let named: Vec<&str> = said.stdout.lines().filter(|line| line.contains("through")).collect();
    assert!(matches!(named[..], [only] if only.ends_with("rejected_b.py")), "{named:?}");
    assert!(!said.stderr.contains("1.in"));

    let plain = problem("//- p/mine.py\nRIGHT//- p/validator.py\n");
    assert_eq!(rows(&plain, 0, "p --each p"), "mine.py AC");
}

#[test]
fn a_folder_in_a_kattis_packages_submissions_is_one_program() {
    let fixture = "//- k/problem.yaml\nlimits: {time_limit: 30}\n//- k/data/secret/1.in\n//- k/data/secret/1.ans\n7\n\
         //- k/input_validators/v.py\nexit(42)\n//- k/submissions/submissions.yaml\n\
         //- k/submissions/accepted/two/a.py\nRIGHT//- k/submissions/accepted/two/main.py\nimport a\n\
         //- k/submissions/accepted/two/notes.txt\n//- k/submissions/accepted/other/a.hs\n\
         //- k/submissions/wrong_answer/caught.py\nWRONG//- k/submissions/wrong_answer/missed.py\nRIGHT";
    let Some(folder) = problem_in_python(fixture) else { return };
    for (each, code, expected) in [
        ("k", 1, "two AC, caught.py WA, missed.py AC!"),
        ("k/submissions", 1, "two AC, caught.py WA, missed.py AC!"),
        ("k/submissions/accepted", 0, "two AC"),
        ("k/submissions/accepted/two", 0, "two AC"),
    ] {
        assert_eq!(rows(&folder, code, &format!("k --each {each}")), expected);
    }
    let said = folder.xtask("judge k --each k").expect(1, &["a.hs", "submissions.yaml"]);
    assert!(!said.stderr.contains("notes.txt"));
}

#[test]
fn a_polygon_package_lists_its_solutions() {
    if !has("python3") {
        return;
    }
    let solution = |[tag, name]: [&str; 2]| {
        format!("<solution tag='{tag}'><source path='solutions/{name}.py'/></solution>")
    };
    let solutions =
        [["main", "a"], ["wrong-answer", "b"], ["do-not-run", "c"]].map(solution).concat();
    let folder = problem(&format!(
        "//- q/problem.xml\n<problem><assets><solutions>{solutions}</solutions></assets></problem>\n\
         //- q/solutions/a.py\nRIGHT//- q/solutions/b.py\nRIGHT//- q/files/gen.py\n"
    ));
    assert_eq!(rows(&folder, 0, "p --each q"), "a.py AC, b.py AC!");
}

#[test]
fn a_folder_of_scripts_starts_in_the_one_that_no_other_imports() {
    let fixture = "//- c/a/sol.py\nimport util\nprint(util.N)\n//- c/a/util.py\nN = 7\n";
    let Some(folder) = problem_in_python(fixture) else { return };
    folder.add("//- c/b/src/solution.py\nprint(7)\n//- c/b/test.py\nprint(0)\n");
    folder.xtask("judge p --students c").expect(0, &["2 of 2 programs"]);
}
