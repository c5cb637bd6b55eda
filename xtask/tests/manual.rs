//! Runs the commands that the README and the manual show, and follows their links.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines after it are all
//! that it prints. `...` stands for any text, line ends included.
#![cfg(unix)]

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use support::{files_in, has, read, root, run, unpack, Folder, Said};

/// The files that the manual calls the reader's own, and a stand-in for the archive.
const READERS_FILES: &str = r#"
//- a.cpp
#include <cstdio>
int main() { int n; scanf("%d", &n); printf("%d\n", n % 5 % 3 ? -1 : n / 5 + n % 5 / 3); }
//- archive/testcase/boj/2839/generator.py
import sys
print(11 * int(sys.argv[1]) % 4998 + 11)
//- archive/testcase/boj/2839/validator.py
assert 3 <= int(input()) <= 5000
//- archive/testcase/boj/2839/correct.py
n = int(input())
print(min((k + (n - 5 * k) // 3 for k in range(n // 5 + 1) if (n - 5 * k) % 3 == 0), default=-1))
//- sugar/problem.yaml
limits: {time_limit: 1}
//- sugar/data/sample/1.in
18
//- sugar/data/sample/1.ans
4
//- sugar/data/secret/1.in
4
//- sugar/data/secret/1.ans
-1
//- mine.cpp
#include <vector>
int main() {
    std::vector<int> coins(3);
    return coins[3];
}
//- handed-in/park.zip
//- abc/Cargo.toml
package = { name = "abc", edition = "2021" }
workspace = {}
//- abc/src/bin/b.rs
fn main() { println!("Yes"); }
//- abc/testcases/b.yml
{type: Batch, timelimit: 2s, match: Lines, cases: [{name: sample1, in: "1\n", out: "Yes\n"}]}
"#;

/// `cargo xtask` runs the binary under test, with the variable by which it knows that Cargo started
/// it. The two commands that would build it again do nothing.
const PRELUDE: &str = r#"exec 2>&1
cargo() {
    case $1 in
        xtask) CARGO_PKG_NAME=xtask "$@" ;;
        test | install) ;;
        *) command cargo "$@" ;;
    esac
}
"#;

fn pages() -> Vec<PathBuf> {
    let mut pages = files_in(root().join("docs"));
    pages.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.push(root().join("README.md"));
    pages
}

/// The text of each code block in `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A copy of the workspace without xtask, beside the reader's files.
fn checkout() -> Folder {
    let folder = unpack(READERS_FILES);
    let copy = |from: &str, to: &str| {
        run(Command::new("cp").arg("-R").arg(root().join(from)).arg(folder.path(to)))
            .expect(0, &[]);
    };
    for name in ["crates", "docs", "testdata"] {
        copy(name, name);
    }
    copy("docs/example/correct.rs", "handed-in/kim.rs");
    copy("docs/example/rejected_greedy.rs", "handed-in/lee.rs");
    let manifest = read(root().join("Cargo.toml")).replace(", \"xtask\"", "");
    folder.add(&format!("//- Cargo.toml\n{}", manifest.split("[profile").next().unwrap()));
    folder
}

fn shell(folder: &Folder, cache: &Path, script: &str) -> Said {
    let tools = Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap();
    run(Command::new("sh")
        .args(["-ec", &format!("{PRELUDE}{script}")])
        .current_dir(folder.path(""))
        .env("PATH", format!("{}:{}", tools.display(), std::env::var("PATH").unwrap()))
        .env_remove("CARGO_PKG_NAME")
        .env("XDG_CACHE_HOME", cache)
        .env("CARGO_TARGET_DIR", folder.path("target"))
        .env("BOJ_ARCHIVE", folder.path("archive"))
        .envs([("CARGO_NET_OFFLINE", "true"), ("CARGO_TERM_QUIET", "true")]))
}

/// Hides the time and the memory in a verdict's row, which are never the same twice.
fn without_measurements(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        match words.windows(4).position(|four| four[1] == "ms" && four[3].starts_with("MB")) {
            Some(time) => (words[time], words[time + 2]) = ("TIME", "MEMORY"),
            None => return line.trim_end().to_owned(),
        }
        words.join(" ")
    });
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

fn fits(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|tail| fits(rest, tail))
    })
}

fn check_commands(page: &Path, cache: &Path) {
    let (text, folder) = (read(page), checkout());
    for block in blocks(&text, "console") {
        let block = format!("\n{}", block.replace("\\\n", ""));
        for example in block.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = shell(&folder, cache, command).stdout;
            assert!(
                fits(&without_measurements(shown), &without_measurements(&printed)),
                "{}: `{command}` prints:\n{printed}",
                page.display()
            );
        }
    }
}

#[test]
fn each_command_prints_what_its_page_shows() {
    if has("g++") && has("python3") {
        let cache = tempfile::tempdir().unwrap();
        let cache = cache.path();
        std::thread::scope(|scope| {
            for some in pages().chunks(6).map(<[PathBuf]>::to_vec) {
                scope.spawn(move || some.iter().for_each(|page| check_commands(page, cache)));
            }
        });
    }
}

#[test]
fn each_format_draws_what_it_accepts() {
    let page = read(root().join("docs/formats.md"));
    let examples = blocks(&page, "text");
    assert!(!examples.is_empty());
    for example in examples {
        let folder =
            unpack(&format!("//- p/format.txt\n\u{feff}{}", example.replace('\n', "\r\n")));
        let input = folder.xtask("gen p medium").expect(0, &[]).stdout;
        folder.add(&format!("//- good.in\n{input}//- bad.in\n0{input}"));
        folder.xtask("validate --format p/format.txt good.in").expect(0, &[]);
        folder.xtask("validate p bad.in").expect(1, &["line 1, column 1"]);
    }
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn each_link_leads_somewhere() {
    for page in pages() {
        let text = read(&page);
        let inline = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        let defined = text.lines().filter_map(|line| line.strip_prefix('[')?.split_once("]: "));
        for link in inline.chain(defined.map(|(_, link)| link)).filter(|link| !link.contains(':')) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let is_found = target.exists()
                && (anchor.is_empty() || anchors(&read(&target)).contains(&anchor.to_owned()));
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}
