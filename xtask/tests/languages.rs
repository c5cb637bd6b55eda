//! Programs are built as judges build them, and built again only when something has changed.

mod support;

use support::{has, unpack, Folder};

/// With a problem `p` whose one answer is 7.
fn problem(fixture: &str) -> Folder {
    let folder = unpack("//- p/1.in\n3\n//- p/1.out\n7\n//- p/metadata.yaml\ntimeLimitMs: 30000\n");
    folder.add(fixture);
    folder
}

#[track_caller]
fn accepted(tool: &str, name: &str, source: &str) {
    if has(tool) {
        let folder = problem(&format!("//- {name}\n{source}"));
        folder.xtask(&format!("judge p {name}")).expect(0, &["AC"]);
    }
}

#[test]
fn c_and_cpp() {
    let defined = "#include <stdio.h>\n#if defined(BOJ) && defined(ONLINE_JUDGE)\nint main() { puts(\"7\"); }\n#endif\n";
    accepted("gcc", "a.c", &format!("\u{feff}{defined}int class;"));
    accepted("g++", "a.C", &format!("{defined}class A {{}};"));
    accepted("g++", "a.CPP", &format!("{defined}static_assert(__cplusplus > 202002);"));
    accepted("g++", "a.cc", &format!("{defined}int requires; void f() throw(int) {{}}"));
}

#[test]
fn rust_java_go_and_javascript() {
    accepted("rustc", "a.rs", "#[cfg(ONLINE_JUDGE)] fn main() { println!(\"7\") }");
    let main = "public static void main(String[] a)";
    let print = "System.out.println(System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 7);";
    accepted("javac", "a.java", &format!("class A {{ {main} {{}} }} // public class B\npublic class Main {{ {main} {{ {print} }} }}"));
    accepted("go", "a_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(7) }");
    accepted("node", "a.js", "console.log(+require('fs').readFileSync(0) + 4)");
}

#[test]
fn kotlin() {
    accepted("kotlinc", "a.kt", "fun main() = println(readLine()!!.toInt() + 4)");
}

#[test]
fn python_runs_alone_and_a_helper_may_have_modules() {
    accepted("pypy3", "a.py", "#!/usr/bin/env pypy3\nimport __pypy__\nprint(7)");
    if has("python3") {
        let folder = problem("//- a.py\nimport os, queue\nprint(7 + len(os.listdir()))\nopen('left', 'w')\n//- queue.py\nraise SystemExit(1)");
        folder.add("//- p/2.in\n//- p/queue.py\n1 / 0\n//- p/beside.py\nseven = 7\n//- p/correct.py\nimport queue, beside\nprint(beside.seven)");
        folder.xtask("judge p a.py").expect(0, &["2 of 2"]);
        assert!(!folder.path("p/__pycache__").exists());
        folder.add("//- p/checker.py\nimport beside").xtask("gen p --suite out").expect(0, &[]);
        folder.xtask("judge out a.py").expect(0, &["2 of 2"]);
        folder.add("//- same/metadata.yaml\ntimeLimitMs: 9000\nsameLimitsForAllLanguages: true");
        folder.add("//- more/1.in\n//- more/1.out\n7");
        folder.xtask("judge same a.py --data more").expect(0, &[" 9 s"]);
        folder.add("//- strict.py\nassert int(input()) > 3\n//- broken.py\nimport sys; sys.stdin.readlin()");
        folder.xtask("validate --validator strict.py p/1.in").expect(1, &["AssertionError"]);
        folder.xtask("validate --validator broken.py p/1.in").expect(2, &["AttributeError"]);
        folder.add("//- p/checker.py\n1 / 0");
        folder.xtask("judge p a.py").expect(2, &["checker.py failed", "ZeroDivisionError"]);
    }
}

#[test]
fn sanitizers_stop_at_the_users_line() {
    let folder = problem("//- a.rs\nfn main() {\nlet n = std::env::args().count() as u8;\nprintln!(\"{}\", n + 255 + 7);\n}");
    folder.xtask("judge p a.rs").expect(0, &["AC"]);
    folder
        .xtask("judge p a.rs --sanitize")
        .expect(1, &["RE", "overflow", "at a.rs:3\n    println!"]);
    if cfg!(target_os = "linux") && has("g++") {
        let vector = "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(9); v.resize(3); new int;\nprintf(\"%d\", v[INDEX] + 7); }";
        folder.add(&format!("//- a.cpp\n{vector}"));
        let judge = |flags: &str| folder.xtask(&format!("judge p a.cpp --sanitize {flags}"));
        judge("--flags -DINDEX=2 --memory-limit 4").expect(0, &["AC"]);
        judge("--flags -DINDEX=3").expect(1, &["Assertion", "at a.cpp:4"]);
    }
}

#[test]
fn testlib_is_found_above_the_folder_or_named_as_missing() {
    if has("g++") {
        let folder = problem("//- p/validator.cpp\n#include \"testlib.h\"\nint main() { return CODE; }\n//- headers/testlib.h\n#define CODE 0\n");
        folder.xtask("validate p p/1.in").expect(2, &["needs testlib.h", "--include"]);
        folder.xtask("validate p p/1.in --include headers").expect(0, &["legal"]);
        folder.add("//- third_party/testlib/testlib.h\n#define CODE 3\n");
        folder.xtask("validate p p/1.in").expect(1, &["illegal"]);
    }
}

#[test]
fn the_cache_minds_sources_headers_flags_and_damage() {
    let folder = problem("//- a b/a.rs\nfn main() { println!(\"{}\", 7 + cfg!(more) as i32) }");
    let judge = |flags: &str| folder.alone(&format!("judge p 'a b/a.rs' {flags}"));
    let built = || {
        let files = support::files_in(folder.path(".cache"));
        Vec::from_iter(files.into_iter().filter(|file| file.ends_with("main")))
    };
    std::thread::scope(|scope| {
        (0..3).for_each(|_| drop(scope.spawn(|| judge("").expect(0, &["AC"]))))
    });
    if cfg!(target_os = "linux") {
        let before = built();
        judge("").expect(0, &["AC"]);
        assert!(!before.is_empty() && built() == before);
        before.iter().for_each(|path| std::fs::write(path, "damaged").unwrap());
    }
    judge("").expect(0, &["AC"]);
    #[cfg(unix)]
    for path in built() {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o644))
            .unwrap();
    }
    judge("").expect(0, &["AC"]);
    judge("--flags '--cfg more'").expect(1, &["actual:   8"]);
    folder.add("//- a b/a.rs\nmod part;\nfn main() { println!(\"{}\", part::N) }");
    folder.add("//- a b/part.rs\npub const N: i32 = 7;");
    judge("").expect(0, &["AC"]);
    folder.add("//- a b/part.rs\npub const N: i32 = 6;");
    judge("").expect(1, &["actual:   6"]);
}

#[test]
fn no_change_to_what_a_c_build_reads_leaves_a_stale_program() {
    if !has("gcc") {
        return;
    }
    let main = "#include <stdio.h>\nint main() { printf(\"%d\", N); }\n";
    let (seven, six) = ("#define N 7\n", "#define N 6\n");
    let optional = "#if __has_include(\"n.h\")\n#define N 6\n#else\n#define N 7\n#endif";
    let (quoted, angled) = ("#include \"n.h\"", "#include <n.h>");
    let assembly = r#"asm(".data; N: .INCBIN \"n\"; .int 0; .text"); extern char N;"#;
    for (start, files, flags, change) in [
        (quoted, format!("n.h\n{seven}"), "", format!("n.h\n{six}")),
        (quoted, format!("n.h\n{seven}//- b.c\n"), "--flags b.c", format!("n.h\n{six}")),
        (quoted, format!("i/n.h\n{seven}"), "--include i", format!("n.h\n{six}")),
        (angled, format!("j/n.h\n{seven}"), "--flags '-Ii -I j'", format!("i/n.h\n{six}")),
        (assembly, "n\n\x07".into(), "", "n\n\x06".into()),
        (optional, "other\n".into(), "", "n.h\n".into()),
        ("", "options\n-DN=7".into(), "--flags @options", "options\n-DN=6".into()),
        ("extern int N;", "n.c\nint N = 7;".into(), "--flags n.o", "n.c\nint N = 6;".into()),
    ] {
        let folder = problem(&format!("//- a.c\n{start}\n{main}//- n.c\n//- {files}"));
        let judge = || {
            let mut object = std::process::Command::new("gcc");
            support::run(object.args(["-c", "n.c"]).current_dir(folder.path(""))).expect(0, &[]);
            folder.xtask(&format!("judge p a.c {flags}"))
        };
        judge().expect(0, &["AC"]);
        folder.add(&format!("//- {change}"));
        judge().expect(1, &["actual:   6"]);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_is_no_verdict() {
    let folder = problem("//- a.rs\nfn main() { print!(\"7{:60000}\", \"\") }");
    for program in ["a.rs", "-- head -c 60000 /dev/zero"] {
        let mut limited = folder.in_shell("ulimit -f 40", &format!("judge p {program}"));
        let said = support::run(limited.env("XDG_CACHE_HOME", folder.path("cache")));
        assert!(!said.expect(2, &["too large"]).stdout.contains(" ms "));
    }
}

#[test]
fn a_precompiled_header_changes_no_meaning() {
    if !cfg!(target_os = "linux") || !has("g++") {
        return;
    }
    let main = "#include <bits/stdc++.h>\nint main() { int n = 6; assert(++n); std::cout << n; }";
    let folder = problem(&format!("//- a.cpp\n{main}\n//- b.cpp\n#define NDEBUG\n{main}"));
    folder.xtask("judge p a.cpp").expect(0, &["AC"]);
    folder.xtask("judge p b.cpp").expect(1, &["actual:   6"]);
    folder.add(&format!("//- a.cpp\n#include <bits/stdc++.h>\n#define NDEBUG\n{main}"));
    folder.xtask("judge p a.cpp").expect(1, &["actual:   6"]);

    folder.add("//- p/checker.cpp\n#include \"testlib.h\"\nint main() { return code; }");
    for code in [0, 1] {
        folder.add(&format!("//- testlib/testlib.h\nconst int code = {code};"));
        folder.xtask("judge p a.cpp").expect(code, &[]);
    }
    folder.xtask("gen p --suite out").expect(0, &[]);
    assert_eq!(support::read(folder.path("out/testlib.h")), "const int code = 1;");
}

#[cfg(unix)]
#[test]
fn only_an_interpreter_gets_an_allowance() {
    let folder = problem("");
    let limit = |name: &str, arguments: &str, seconds: &str| {
        let script = support::write(folder.path(name), "");
        std::fs::remove_file(&script).unwrap();
        std::os::unix::fs::symlink(which::which("true").unwrap(), script).unwrap();
        folder.xtask(&format!("judge p -- ./{name} {arguments}")).expect(1, &[seconds]);
    };
    for name in ["node_tree", "node.out", "python-solution", "java2cpp", "pypyt"] {
        limit(name, "--fast", ", 30 s,");
    }
    limit("node", "", ", 30 s,");
    limit("node-20", "a.js", ", 92 s,");
    limit("python3.13t", "a.py", ", 450 s,");
}

#[test]
fn words_about_memory_or_disks_change_no_verdict() {
    let java = |body| format!("class A {{ public static void main(String[] a) {{ {body} }} }}");
    let cpp = |body| format!("#include <cstdio>\n#include <vector>\nint main() {{ {body} }}");
    let rust = |body| format!("fn main() {{ {body} }}");
    for (tool, name, source, verdict) in [
        ("python3", "a.py", "print([0] * 10 ** 15)".into(), "MLE"),
        ("python3", "a.py", "raise ValueError('no\\nMemoryError')".into(), "RE"),
        ("python3", "a.py", "1 / 0  # MemoryError".into(), "RE"),
        ("python3", "a.py", "raise MemoryError".into(), "RE"),
        ("python3", "a.py", "raise SystemExit('MemoryError')".into(), "RE"),
        ("python3", "a.py", "try: [0] * 10 ** 15\nexcept MemoryError: 1 / 0".into(), "RE"),
        ("javac", "a.java", java("long[] x = new long[2000000000];"), "MLE"),
        ("javac", "a.java", java("throw new Error(\"java.lang.OutOfMemoryError\");"), "RE"),
        ("node", "a.js", "new ArrayBuffer(2 ** 50)".into(), "MLE"),
        ("node", "a.js", "throw Error('heap out of memory')".into(), "RE"),
        ("g++", "a.cpp", cpp("std::vector<char> v(1ull << 50); puts(v.data());"), "MLE"),
        ("g++", "a.cpp", cpp("fputs(\"std::bad_alloc\", stderr); throw 1;"), "RE"),
        ("g++", "a.cpp", "#error No space left on device".into(), "CE"),
        ("rustc", "a.rs", rust("std::hint::black_box(vec![1u8; 1 << 50]);"), "MLE"),
        ("rustc", "a.rs", rust("panic!(\"memory allocation of 8 bytes failed\")"), "RE"),
    ] {
        if has(tool) {
            let report = problem(&format!("//- {name}\n{source}"))
                .json(1, &format!("judge p {name} --json"));
            assert_eq!(report["verdict"], verdict, "{source}");
        }
    }
}

#[test]
fn a_static_array_that_cannot_be_loaded_is_over_the_memory_limit() {
    if cfg!(target_os = "linux") && has("gcc") {
        let main = "int main(int n) { a[n] = 1; *(volatile char *)(long)n = a[2]; }";
        let folder = problem(&format!("//- a.c\nvolatile char a[SIZE];\n{main}"));
        folder.xtask("judge p a.c --flags '-DSIZE=(1L<<48)'").expect(1, &["MLE: "]);
        folder.xtask("judge p a.c --flags '-DSIZE=(1L<<29)'").expect(1, &["RE: "]);
    }
}

#[track_caller]
fn folder_accepted(tool: &str, files: &str) {
    if has(tool) {
        problem(&files.replace("//- ", "//- s/")).xtask("judge p s").expect(0, &["AC"]);
    }
}

#[test]
fn a_folder_of_compiled_sources_is_one_program() {
    let main = "#include <stdio.h>\nint seven(void);\nint main() { printf(\"%d\", seven()); }\n";
    let seven = "int seven(void) { return 7; }\n";
    let cmake = "//- out/CMakeFiles/id.c\nint main() {}\n";
    folder_accepted("gcc", &format!("//- z.c\n{main}//- lib/a.c\n{seven}{cmake}"));
    folder_accepted("g++", &format!("//- a.c\n{main}//- b.cxx\n{seven}"));
    folder_accepted("g++", &format!("//- main.c++\n{main}{seven}//- generate.py\n"));
    let rust = "mod a;\nfn main() { print!(\"{}\", a::N) }\n//- a.rs\npub const N: u8 = 7;\n";
    folder_accepted("rustc", &format!("//- main.rs\n{rust}//- old.rs\nfn main() {{}}"));
    folder_accepted("rustc", &format!("//- solve.rs\n{rust}"));
    let main = "public static void main(String[] a)";
    folder_accepted("javac", &format!(
        "//- src/x/A.java\n\u{feff}package x; public class A {{ static int n = 7; {main} {{}} }}\n\
         //- src/x/Main.java\n\u{feff}package x; class Main {{ {main} {{ System.out.print(A.n); }} }}"
    ));
    folder_accepted("go", "//- z.go\npackage main\nimport \"fmt\"\nfunc main() { fmt.Println(n) }\n//- a.go\npackage main\nconst n = 7\n//- a_test.go\nbroken");
}

#[test]
fn a_folder_of_kotlin_is_one_program() {
    let main = "package x\nfun main() = println(n)\n//- a.kt\npackage x\nval n = 7\n";
    folder_accepted("kotlinc", &format!("//- solve.kt\n{main}"));
    folder_accepted("kotlinc", &format!("//- main.kt\n{main}//- old.kt\nfun main() {{}}"));
}

#[test]
fn a_folder_of_scripts_is_one_program() {
    for files in [
        "//- __main__.py\nimport main\nprint(main.n)\n//- main.py\nn = 7",
        "//- hw/main.py\nfrom lib import a\nprint(a.n)\n//- hw/lib/a.py\nn = 7",
        "//- __init__.py\n//- __main__.py\nfrom . import a\nimport b\nprint(a.n + b.n)\n//- a.py\nn = 3\n//- b.py\nn = 4",
        "//- random.py\nimport random\nprint(random.randint(7, 7))\n//- notes.txt\n",
        "//- a.py3\nprint(7)\n//- run\n#!/bin/sh\necho 8\n//- build\nexit 1",
    ] {
        folder_accepted("python3", files);
    }
    folder_accepted("node", "//- main.js\nconsole.log(require('./a'))\n//- a.js\nmodule.exports = require('./n.json')\n//- n.json\n7");
    if has("python3") {
        let folder = problem("//- s/main.py\nimport a\n//- s/a.py\n1 / 0");
        folder.xtask("judge p s").expect(1, &["RE", "a.py\", line 1"]);
        folder.add("//- s/a.py\n(").xtask("judge p s").expect(1, &["CE", "File \"s"]);
    }
}

#[test]
fn a_folder_that_is_not_one_program_says_why() {
    let java = |name| format!("class {name} {{ public static void main(String[] a) {{}} }}\n");
    for (tool, files, reason) in [
        ("python3", "//- s/a.py\n//- s/b.py\n".into(), "could start in any of a.py, b.py"),
        ("gcc", "//- s/a.c\nint main() {}\n//- s/b.c\nint main() {}".into(), "any of a.c, b.c"),
        ("javac", format!("//- s/A.java\n{}//- s/B.java\n{}", java("A"), java("B")), "ambiguous"),
        ("rustc", "//- s/a.rs\n//- s/b.rs\n".into(), "no entry point"),
        ("rustc", "//- s/a.rs\n//- s/b.py\n".into(), "several languages: a.rs, b.py"),
        ("rustc", "//- s/a.hs\n".into(), "only a.hs"),
    ] {
        if has(tool) {
            problem(&files).xtask("judge p s").expect(2, &[reason, "--each"]);
        }
    }
}

#[test]
fn no_change_in_a_folder_leaves_a_stale_program() {
    let c = "main.c\n#include <stdio.h>\nextern int n; int main() { printf(\"%d\", n); }";
    let java =
        "Main.java\nclass Main { public static void main(String[] a) { System.out.print(A.n); } }";
    for (tool, main, part) in
        [("gcc", c, "a.c\nint n = 7;"), ("javac", java, "A.java\nclass A { static int n = 7; }")]
    {
        if has(tool) {
            let folder = problem(&format!("//- s/{main}\n//- s/{part}"));
            folder.xtask("judge p s").expect(0, &["AC"]);
            folder.add(&format!("//- s/{}", part.replace('7', "6")));
            folder.xtask("judge p s").expect(1, &["actual:   6"]);
        }
    }
}

#[test]
fn python_2_is_refused_by_name() {
    let folder =
        problem("//- a.py2\nprint(15 / 2)\n//- b.py\n#!/usr/bin/env python2.7\nprint(15 / 2)");
    for name in ["a.py2", "b.py"] {
        folder.xtask(&format!("judge p {name}")).expect(2, &["cannot build", "Python 2"]);
    }
    accepted("python3", "a.py", "# ported from python2\nprint(7)");
    accepted("python3", "a.py3", "print(7)");
}

#[cfg(unix)]
#[test]
fn a_helpers_folder_is_built_in_a_copy() {
    let check = |files: &str| {
        let folder = problem(&files.replace("//- ", "//- v/"));
        let before = support::files_in(folder.path("v"));
        folder.xtask("validate --validator v p/1.in").expect(0, &["legal"]);
        folder.xtask("validate --validator v p/1.out").expect(1, &["illegal"]);
        assert_eq!(support::files_in(folder.path("v")), before);
    };
    // None of these scripts is executable.
    check("//- run\n#!/bin/sh\r\nread n\r\ntest $n = 3\r\n");
    check("//- build\n./make.sh\n//- make.sh\n#!/bin/sh\necho 'read n; test $n = 3' > run");
    if has("python3") {
        check("//- main.py\nimport a\nopen(__file__ + '.log', 'w')\nassert input() == a.n\n//- a.py\nn = '3'\n//- unused.py\n(");
    }
}
