//! What differs between systems. `.ci/systems` runs these tests again under Wine and with clang.
#![cfg(target_os = "linux")]

mod support;

use std::os::unix::fs::{symlink, PermissionsExt};
use support::{binary, has, read, run, unpack, Folder, Said};

const SUM: &str = "print(sum(map(int, input().split())))\n";

fn is_under(script: &str) -> bool {
    binary().ends_with(script)
}

/// A problem `p` whose one case is 3 + 4.
fn problem(fixture: &str) -> Option<Folder> {
    let case = "//- p/1.in\n3 4\n//- p/1.out\n7\n";
    (has("g++") && has("python3")).then(|| unpack(&format!("{case}{fixture}")))
}

fn judge(folder: &Folder, name: &str, source: &str, flags: &str) -> Said {
    folder.add(&format!("//- {name}\n{source}\n")).xtask(&format!("judge p {name} {flags}"))
}

#[test]
fn a_program_written_for_gcc_is_built_in_the_newest_standard() {
    let Some(folder) = problem("") else { return };
    let source = "#include <bits/stdc++.h>
        using namespace std;
        #ifndef _WIN32
        static_assert(__cplusplus > 202002L);
        #endif
        int main() { long long a, b; cin >> a >> b; int narrow[] = {a}; getchar_unlocked();
            printf(\"%lld\\n\", b + narrow[0] * abs(__gcd(-3, 5)) * __lg(a)); }";
    judge(&folder, "a.cpp", source, "--time-limit 30").expect(0, &["AC"]);
    let tree = "#include <ext/pb_ds/assoc_container.hpp>\nint main() { __builtin_printf(\"7\"); }";
    let said = judge(&folder, "a.cpp", tree, "--time-limit 30");
    match is_under("clang") {
        true => said.expect(2, &["only GCC has <ext/pb_ds/assoc_container.hpp>", "install"]),
        false => said.expect(0, &["AC"]),
    };
    let said =
        judge(&folder, "a.cpp", "int main() { return typo; }", "").expect(1, &["CE", "typo"]);
    judge(&folder, "a.cpp", "#include <bits/stdc+.h>", "").expect(1, &["CE"]);
    // The MinGW that is tested has GCC 5.
    assert_eq!(said.stdout.contains("older than a judge's"), is_under("wine"), "{said:?}");
    assert_eq!(said.stdout.contains("here is clang"), is_under("clang"), "{said:?}");
}

#[test]
fn time_and_memory_are_limited_and_a_crash_has_its_cause() {
    let Some(folder) = problem("") else { return };
    judge(&folder, "a.py", "while True: pass", "--time-limit 0.5").expect(1, &["TLE"]);
    let hog = "import time\nblock = b'x' * (200 << 20)\ntime.sleep(600)";
    judge(&folder, "a.py", hog, "--time-limit 60 --memory-limit 64").expect(1, &["MLE"]);
    let crash = "int main() { *(volatile int *)8 = 1; }";
    judge(&folder, "a.cpp", crash, "--time-limit 30").expect(1, &["RE", "a bad pointer"]);
    let overflow =
        "int main(int n, char **) { volatile int x = n + 2147483647; __builtin_printf(\"7\"); }";
    judge(&folder, "a.cpp", overflow, "--sanitize").expect(1, &["RE"]);
    judge(&folder, "a.py", "print(7)\nraise SystemExit(3)", "").expect(1, &["RE", ": 3"]);
    let said = judge(&folder, "a.py", "1 / 0", "").expect(1, &["RE", "ZeroDivisionError"]);
    assert_eq!(said.stdout.matches("File ").count(), 1, "{said:?}");
}

#[test]
fn the_stack_is_large() {
    let Some(folder) = problem("") else { return };
    let deep =
        "int down(int n) { volatile char frame[1000] = {7}; if (n) down(n - 1); return frame[0]; }
        int main() { __builtin_printf(\"%d\\n\", down(100000)); }";
    judge(&folder, "a.cpp", deep, "--time-limit 30").expect(0, &["AC"]);
    // A call through `map` takes the system's stack, which Python 3.12 limits by itself.
    let deep = "import sys\nsys.setrecursionlimit(10 ** 6)
def down(n): return sum(map(down, [n - 1])) if n else 7
if __name__ == '__main__': print(down(30000 if sys.version_info < (3, 12) else 1))";
    judge(&folder, "a.py", deep, "").expect(0, &["AC"]);
    let usual = "import threading\nthreading.stack_size(1 << 28)\n__builtins__.input = lambda: 7
def down(n): return down(n - 1) if n else input()\nprint(down(995))";
    judge(&folder, "a.py", usual, "").expect(0, &["AC"]);
}

#[test]
fn a_programs_children_end_with_it() {
    let Some(folder) = problem("") else { return };
    let mark = format!("child-of-{}", std::process::id());
    let parent = format!(
        "import subprocess, sys
code = 'import time; print(7, flush=True); time.sleep(600)'
child = subprocess.Popen([sys.executable, '-c', code, '{mark}'], stdout=subprocess.PIPE)
print(int(child.stdout.readline()))"
    );
    judge(&folder, "a.py", &parent, "").expect(0, &["AC"]);
    let is_alive = || {
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let mut lines = processes.flat_map(|entry| std::fs::read(entry.path().join("cmdline")));
        lines.any(|line| String::from_utf8_lossy(&line).contains(&mark))
    };
    // Wine ends the process behind a killed program a little later.
    for _ in (0..300).take_while(|_| is_alive()) {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert!(!is_alive());
}

#[test]
fn the_systems_line_ends_and_code_page_change_no_verdict() {
    let Some(folder) = problem("//- p/1.out\n일곱\n") else { return };
    judge(&folder, "a.py", "print('일곱')", "--compare exact").expect(0, &["AC"]);
    let named = "print('일곱', file=open('out', 'w'), flush=True)";
    judge(&folder, "a.py", named, "--compare exact --files stdin,out").expect(0, &["AC"]);
    let interactor =
        "import sys\nprint(7, flush=True)\nsys.exit(sys.stdin.buffer.readline() != b'2\\n')";
    folder.add(&format!("//- p/interactor.py\n{interactor}"));
    judge(&folder, "a.py", "import sys\nprint(len(sys.stdin.buffer.readline()))", "")
        .expect(0, &["AC"]);
    judge(&folder, "a.py", "print(3)", "").expect(1, &["WA"]);
    if is_under("wine") {
        let split = "import os, time\nos.write(1, b'2\\r')\ntime.sleep(0.2)\nos.write(1, b'\\n')";
        judge(&folder, "a.py", split, "").expect(0, &["AC"]);
    }
}

#[test]
fn a_problem_of_the_archive_is_judged_at_full_size() {
    let validator = "#include \"testlib.h\"
        int main(int count, char **words) { registerValidation(count, words);
            inf.readInt(1, 900, \"a\"); inf.readSpace(); inf.readInt(1, 900, \"b\"); inf.readEoln(); inf.readEof(); }";
    let Some(folder) = problem(&format!(
        "//- 자료/third_party/testlib/testlib.h\n{}//- 자료/testcase/boj/1/validator.cpp\n{validator}
//- 자료/testcase/boj/1/correct.py\n{SUM}//- 자료/testcase/boj/1/singlegen.py\nprint(1, 2)\n//- a.py\n{SUM}",
        include_str!("support/testlib.h")
    )) else {
        return;
    };
    folder
        .xtask("judge 1 a.py --archive 자료")
        .expect(0, &["singlegen.py", "a reached 900 of 900"]);
    folder.add("//- 자료/testcase/boj/1/correct.cpp\nonly for another compiler");
    let said = ["correct.py takes its place", "a reached 900 of 900"];
    folder.xtask("judge 1 a.py --archive 자료").expect(0, &said);
    folder.xtask("judge 자료/testcase/boj/1 a.py").expect(2, &["correct.cpp does not compile"]);
}

#[test]
fn korean_paths_serve_a_build_a_counterexample_and_a_class() {
    let source = "#include <cstdio>\n#include \"more.h\"
        int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b + MORE); }\n";
    let Some(folder) = problem(&format!("//- 우리 반/김.cpp\n{source}//- 우리 반/이.py\n{SUM}"))
    else {
        return;
    };
    folder.add("//- 우리 반/more.h\n#define MORE 0\n");
    folder
        .xtask("judge p --each '우리 반' --time-limit 30")
        .expect(0, &["김.cpp", "2 of 2 programs"]);
    folder.add("//- 우리 반/more.h\n#define MORE (a > 1)\n");
    let search = "--format 'a b; 1 <= a, b <= 9' --save 반례.in --seed 1 --shrink-seconds 600";
    folder
        .alone(&format!("stress '우리 반/김.cpp' '우리 반/이.py' {search} --time-limit 30"))
        .expect(1, &["WA"]);
    assert_eq!(read(folder.path("반례.in")), "2 1\n");
    folder.add("//- 우리 반/more.h\n#define MORE typo\n");
    folder.xtask("judge p '우리 반/김.cpp'").expect(1, &["CE", "김.cpp:3"]);
}

#[test]
fn a_tool_that_is_missing_or_a_stub_gives_no_verdict() {
    let fixture = format!("//- a.py\n{SUM}//- a.rs\nfn main() {{}}\n//- a.cpp\n#ifdef REAL\nint main() {{}}\n#endif\n");
    // The scripts for other systems set a PATH of their own.
    let Some(folder) = problem(&fixture).filter(|_| is_under("xtask")) else { return };
    let script = |name: &str, text: &str| {
        folder.add(&format!("//- bin/{name}\n#!/bin/sh\n{text}\n"));
        std::fs::set_permissions(folder.path("bin").join(name), PermissionsExt::from_mode(0o755))
            .unwrap();
    };
    let usual = format!("PATH='{}' exec", std::env::var("PATH").unwrap());
    let judge = |name: &str| {
        run(folder.command(&format!("judge p {name}")).env("PATH", folder.path("bin")))
    };

    script("python3", "echo 'Python was not found; install it from the Store' >&2; exit 49");
    judge("a.py").expect(2, &["cannot find `python3`", "python.org"]);
    script("py", &format!("{usual} python3 \"$@\""));
    judge("a.py").expect(0, &["AC"]);

    judge("a.cpp").expect(2, &["cannot find `g++`", "install"]);
    script("g++", "echo 'Apple clang version 16.0.0'; [ \"$1\" = --version ]");
    judge("a.cpp").expect(2, &["cannot build even the smallest program"]);
    script("g++-13", &format!("{usual} g++ -nostdinc \"$@\""));
    judge("a.cpp").expect(2, &["`g++-13` cannot build even the smallest program"]);
    script("g++-14", &format!("{usual} g++ -DREAL \"$@\""));
    judge("a.cpp").expect(1, &["WA"]);

    // That the compiler worked on an earlier day must not count.
    folder.add("//- b.rs\ntypo").xtask("judge p b.rs").expect(1, &["CE"]);
    symlink(which::which("rustc").unwrap(), folder.path("bin/rustc")).unwrap();
    judge("a.rs").expect(2, &["cannot build even the smallest program", "a linker"]);
}
