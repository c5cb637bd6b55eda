//! The languages, a row each.
//!
//! Commands are split as a shell would split them, and then these are filled in:
//!
//! | | |
//! |---|---|
//! | `{source}` | the file that is built |
//! | `{others}` | the other sources of a program that is a folder |
//! | `{home}` | the folder that the user keeps it in |
//! | `{out}`, `{exe}` | the folder to build into, and the executable in it |
//! | `{system}` | the flags that this system needs |
//! | `{prelude}` | the language's prelude, if it has one |
//! | `{flags}` | the dialect's flag, the sanitizers' and the user's |
//! | `{includes}` | `-I` and a folder, for each folder of headers |
//! | `{class}` | the main class, on the JVM |
//! | `{printed}` | what the build printed |
//!
//! A build that reads other files lists them in `{out}/main.d`.

use super::reuse::Reuse;
use super::run::Limits;
use super::{system, tools};
use crate::report::shown;
use anyhow::{ensure, Context, Result};
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

pub struct Language {
    /// A copy of the source that is built gets the first of these.
    pub extensions: &'static [&'static str],
    /// Tried in order until one compiles.
    pub dialects: &'static [Dialect],
    pub placement: Placement,
    pub build: &'static str,
    pub run: &'static str,
    /// The command for a problem's own programs, which lets them use the files beside them.
    pub run_as_helper: Option<&'static str>,
    /// More flags for such a program, if it is a single file that uses testlib.
    pub testlib_flags: &'static str,
    pub system_flags: &'static str,
    /// Whether it can use precompiled headers.
    pub precompiles: bool,
    pub prelude: Option<Prelude>,
    pub start: Start,
    /// A program to try a flag on. It prints 1 if the language is interpreted.
    pub sample: &'static str,
    /// More flags for the sample, which make the compiler refuse a flag that is for another language.
    pub sample_flags: &'static str,
    pub reuse: Reuse,
    /// The flags that turn on sanitizers, if the language has any.
    pub sanitize: &'static str,
    pub allowance: Allowance,
    /// A command with one of these names, and perhaps a version, gets the allowance too.
    pub commands: &'static [&'static str],
    /// On standard error, this tells a crash from an exit that the program chose.
    pub crash_sign: Option<&'static str>,
}

/// A script of ours that the interpreter runs before the program.
#[derive(Clone, Copy)]
pub struct Prelude {
    pub name: &'static str,
    pub text: &'static str,
}

pub struct Dialect {
    /// The name by which users and testcase.ac's `metadata.yaml` ask for it.
    pub tag: &'static str,
    pub flag: &'static str,
    /// A file whose first line holds this asks for the dialect.
    first_line: Option<&'static str>,
}

#[derive(PartialEq)]
pub enum Placement {
    /// Compiled where it is, so that its headers or modules are found.
    InPlace,
    /// Copied to `Main` in an empty folder.
    Alone,
    /// Copied to the name of its public class.
    JavaClass,
}

/// How the entry point is found among several files.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// The linker finds it.
    Linker,
    /// By the file's name.
    Script,
    /// A `main` that is declared with this keyword.
    Function(&'static str),
    /// A `func main`, which is built with the files beside it.
    GoPackage,
    JavaClass,
}

/// What a slower language gets on top of a problem's limits.
#[derive(Clone, Copy)]
pub struct Allowance {
    time_factor: f64,
    more_seconds: f64,
    memory_factor: u32,
    more_megabytes: u32,
    /// No problem gives less memory than this.
    least_megabytes: u32,
}

impl Allowance {
    pub const NONE: Allowance = Allowance {
        time_factor: 1.0,
        more_seconds: 0.0,
        memory_factor: 1,
        more_megabytes: 0,
        least_megabytes: 0,
    };

    pub fn on(self, limits: Limits) -> Limits {
        let megabytes = limits.megabytes.saturating_mul(self.memory_factor);
        Limits {
            seconds: limits.seconds * self.time_factor + self.more_seconds,
            megabytes: megabytes.saturating_add(self.more_megabytes).max(self.least_megabytes),
            ..limits
        }
    }

    /// Whether the memory that it gives is only the least for any problem, and may be too much.
    pub fn guesses_memory(self, limits: Limits) -> bool {
        Allowance { least_megabytes: 0, ..self }.on(limits).megabytes < self.least_megabytes
    }
}

/// Sanitizers slow a program several times over, and keep shadow memory and freed blocks.
pub const FOR_SANITIZERS: Allowance = Allowance {
    time_factor: 10.0,
    more_seconds: 2.0,
    memory_factor: 4,
    more_megabytes: 1024,
    least_megabytes: 0,
};

const fn dialect(tag: &'static str, flag: &'static str) -> Dialect {
    Dialect { tag, flag, first_line: None }
}

const C: Language = Language {
    extensions: &["c"],
    dialects: &[dialect("c", ""), dialect("c11", "-std=gnu11"), dialect("c99", "-std=gnu99")],
    placement: Placement::InPlace,
    build:
        "gcc -O2 {system} -DONLINE_JUDGE -DBOJ {source} {others} {includes} {flags} -lm -MD -MF {out}/main.d -o {exe}",
    run: "{exe}",
    run_as_helper: None,
    testlib_flags: "",
    system_flags: system::C_FLAGS,
    precompiles: false,
    prelude: None,
    start: Start::Linker,
    sample: "#include <stdio.h>\nint main(void) { return 0; }\n",
    sample_flags: "-Werror -fsyntax-only",
    reuse: Reuse::ByPreprocessing,
    sanitize: system::C_SANITIZERS,
    allowance: Allowance::NONE,
    commands: &[],
    crash_sign: None,
};

const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    dialects: &[
        dialect("cpp23", "-std=gnu++23"),
        dialect("cpp20", "-std=gnu++20"),
        dialect("cpp17", "-std=gnu++17"),
        dialect("cpp14", "-std=gnu++14"),
    ],
    build: "g++ -O2 {system} -DONLINE_JUDGE -DBOJ {source} {others} {includes} {flags} -MD -MF {out}/main.d -o {exe}",
    // The unused part of testlib is dropped, and the rest only lightly optimised.
    testlib_flags: "-fwhole-program -Og",
    // MinGW must load such a header at a fixed address, and fails where that is taken.
    precompiles: cfg!(unix),
    ..C
};

const RUST: Language = Language {
    extensions: &["rs"],
    dialects: &[
        dialect("rust2021", "--edition=2021"),
        // A bundle names its edition there.
        Dialect { tag: "rust2024", flag: "--edition=2024", first_line: Some("Rust 2024") },
    ],
    build: "rustc -O {system} --cfg ONLINE_JUDGE --crate-name=main {flags} --emit=link,dep-info --out-dir {out} {source}",
    system_flags: system::RUST_FLAGS,
    start: Start::Function("fn"),
    sample: "//! A sample.\nfn main() {}",
    sample_flags: "",
    reuse: Reuse::IfAlone,
    sanitize: "-g -Coverflow-checks=on -Cdebug-assertions=on",
    ..C
};

const SWIFT: Language = Language {
    extensions: &["swift"],
    dialects: &[dialect("swift", "")],
    build: "swiftc -O {source} {others} {flags} -o {exe}",
    start: Start::Script,
    sample: "print(1)",
    reuse: Reuse::Never,
    sanitize: "",
    ..RUST
};

const GO: Language = Language {
    extensions: &["go"],
    dialects: &[dialect("golang", "")],
    placement: Placement::Alone,
    build: "go build {flags} -o {exe} {source} {others}",
    start: Start::GoPackage,
    sample: "package main\nfunc main() {}",
    allowance: Allowance { more_seconds: 2.0, more_megabytes: 512, ..Allowance::NONE },
    crash_sign: Some("\ngoroutine "),
    ..SWIFT
};

/// A small young generation keeps garbage from counting as memory used.
macro_rules! java {
    ($what:literal) => {
        concat!(
            "java -Xss256m -Xmn32m -Xmx4g -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 ",
            "-Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -DONLINE_JUDGE=true -DBOJ=true ",
            $what
        )
    };
}

const JAVA: Language = Language {
    extensions: &["java"],
    dialects: &[dialect("java", "")],
    placement: Placement::JavaClass,
    build: "javac -encoding UTF-8 -cp {out} {flags} -d {out} {source} {others}",
    run: java!("-cp {out} {class}"),
    start: Start::JavaClass,
    sample: "class Main { public static void main(String[] arguments) {} }",
    reuse: Reuse::WithoutFlags,
    allowance: Allowance {
        time_factor: 2.0,
        more_seconds: 1.0,
        memory_factor: 2,
        more_megabytes: 16,
        least_megabytes: 0,
    },
    commands: &["java"],
    crash_sign: Some("Exception in thread "),
    ..GO
};

const KOTLIN: Language = Language {
    extensions: &["kt"],
    dialects: &[dialect("kotlin", "")],
    placement: Placement::Alone,
    build: "kotlinc {source} {others} {flags} -include-runtime -d {out}/main.jar",
    start: Start::Function("fun"),
    sample: "fun main() {}",
    run: java!("-jar {out}/main.jar"),
    commands: &[],
    ..JAVA
};

/// For a jar that has several classes with a `main`.
pub const RUN_KOTLIN_CLASS: &str = java!("-cp {out}/main.jar {class}");

const JAVASCRIPT: Language = Language {
    extensions: &["js"],
    dialects: &[dialect("nodejs", "")],
    build: "node --check {source}",
    run: "node --stack-size=65536 {flags} {source}",
    run_as_helper: Some("node --stack-size=65536 {source}"),
    start: Start::Script,
    sample: "console.log(1)",
    allowance: Allowance {
        time_factor: 3.0,
        more_seconds: 2.0,
        memory_factor: 2,
        ..Allowance::NONE
    },
    commands: &["node", "nodejs"],
    crash_sign: Some("\n    at "),
    ..GO
};

/// Checks the syntax, and finds the real interpreter behind any slow wrapper script.
macro_rules! check_python {
    ($tool:literal) => {
        concat!(
            $tool,
            r#" -I -X utf8 -c "import sys; [compile(open(f, 'rb').read(), f, 'exec') for f in sys.argv[1:]]; "#,
            r#"print(sys.executable)" {source} {others}"#
        )
    };
}

const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    dialects: &[dialect("python3", "")],
    build: check_python!("python3"),
    sample: "print(1)",
    run: "{printed} -B {flags} {prelude} {source}",
    prelude: match cfg!(target_os = "linux") {
        true => None,
        false => Some(Prelude { name: "large_stack.py", text: include_str!("large_stack.py") }),
    },
    // The modules beside a helper come after Python's own.
    run_as_helper: Some(
        r#"{printed} -B {prelude} -c "import sys; del sys.argv[0]; sys.path.append(sys.argv.pop(0)); __file__ = sys.argv[0]; exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))" {home} {source}"#,
    ),
    // Most judges' limits are met with PyPy, and this is CPython.
    allowance: Allowance {
        time_factor: 15.0,
        more_seconds: 0.0,
        memory_factor: 2,
        more_megabytes: 32,
        least_megabytes: 0,
    },
    commands: &["python", "pypy"],
    crash_sign: Some("Traceback (most recent call last)"),
    ..JAVASCRIPT
};

const PYPY: Language = Language {
    dialects: &[Dialect { tag: "pypy3", flag: "", first_line: Some("env pypy") }],
    build: check_python!("pypy3"),
    allowance: Allowance { more_megabytes: 128, ..JAVASCRIPT.allowance },
    commands: &[],
    ..PYTHON
};

/// For a `__main__.py` beside an `__init__.py`, so that `import a` and `from . import a` both work.
pub const RUN_PYTHON_PACKAGE: &str = concat!(
    r#"{printed} -B {flags} {prelude} -c "import os, runpy, sys; del sys.argv[0]; "#,
    r#"home = os.path.dirname(sys.argv[0]); sys.path[:1] = [home, os.path.dirname(home)]; "#,
    r#"runpy.run_module(os.path.basename(home), run_name='__main__', alter_sys=True)" {source}"#
);

/// It is known only so that it is refused by name. Python 3 would run much of it, wrongly.
const PYTHON_2: Language =
    Language { extensions: &["py2"], dialects: &[], build: "", commands: &[], ..PYTHON };

/// Of the rows that share an extension, the first is the default.
const ALL: [&Language; 11] =
    [&RUST, &C, &CPP, &PYTHON, &PYPY, &PYTHON_2, &JAVA, &KOTLIN, &GO, &JAVASCRIPT, &SWIFT];

/// BOJ links C and C++ statically. Here they also load this much of shared libraries, which on
/// Windows are those of the system.
const SHARED_LIBRARIES: Allowance =
    Allowance { more_megabytes: if cfg!(windows) { 16 } else { 2 }, ..Allowance::NONE };
/// A statement with little memory often gives the JVM a limit of its own, mostly of this size, and
/// the archive does not record that.
const JVM_ON_BOJ: Allowance = Allowance { least_megabytes: 256, ..JAVA.allowance };

/// The rows that BOJ builds, runs or limits in another way.
const ON_BOJ: [&Language; 7] = [
    &Language { allowance: SHARED_LIBRARIES, ..C },
    &Language { allowance: SHARED_LIBRARIES, ..CPP },
    &Language {
        build: "rustc -O {system} --crate-name=main {flags} --emit=link,dep-info --out-dir {out} {source}",
        allowance: Allowance { more_megabytes: 16, ..Allowance::NONE },
        ..RUST
    },
    &Language { allowance: Allowance { more_megabytes: 32, ..JAVASCRIPT.allowance }, ..PYTHON },
    &Language { allowance: JVM_ON_BOJ, ..JAVA },
    &Language { allowance: JVM_ON_BOJ, ..KOTLIN },
    &Language {
        run: "node --stack-size=65536 --require {prelude} {flags} {source}",
        prelude: Some(Prelude { name: "stdin.cjs", text: include_str!("stdin.cjs") }),
        // Node itself takes about 40 MB here, of which BOJ counts 10.
        allowance: Allowance { more_megabytes: 32, least_megabytes: 128, ..JAVASCRIPT.allowance },
        ..JAVASCRIPT
    },
];

/// A language, and the dialects to try.
#[derive(Clone, Copy)]
pub struct Choice {
    pub language: &'static Language,
    pub dialects: &'static [Dialect],
}

impl Language {
    pub fn tool(&self) -> &'static str {
        self.build.split(' ').next().unwrap_or_default()
    }

    /// Its row for a problem of BOJ's, or else itself.
    pub fn at(&'static self, is_on_boj: bool) -> &'static Language {
        ON_BOJ.into_iter().find(|row| is_on_boj && row.tool() == self.tool()).unwrap_or(self)
    }

    /// The user's flags go to the command that runs an interpreted program, and not to its build.
    pub fn is_interpreted(&self) -> bool {
        self.run.contains("{flags}")
    }

    /// Whether a sanitized build reports the line at which it went wrong.
    pub fn can_name_faulty_line(&self) -> bool {
        self.sanitize.split(' ').any(|flag| flag == "-g")
    }

    pub fn is_installed(&self) -> bool {
        tools::find(self.tool()).is_some()
    }

    /// `.C` is C++ and `.c` is C. Other extensions may be in either case.
    pub fn of_file(path: &Path) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        let with = |ending: &str| ALL.into_iter().find(|row| row.extensions.contains(&ending));
        with(extension).or_else(|| with(&extension.to_lowercase()))
    }

    /// Whether `file` can be part of a program in this language, as C can be of one in C++.
    pub fn can_link(&self, file: &Path) -> bool {
        let own = Language::of_file(file).map(|language| language.extensions);
        own == Some(self.extensions)
            || (self.extensions == CPP.extensions && own == Some(C.extensions))
    }

    /// The language whose interpreter `command` calls. An interpreter is given a program to run, so
    /// a command of one word is a solution, whatever it is called.
    pub fn of_command(command: &[OsString]) -> Option<&'static Language> {
        let [tool, _, ..] = command else { return None };
        let name = Path::new(tool).file_name()?.to_str()?;
        let name = name.strip_suffix(".exe").unwrap_or(name);
        let is_called = |known: &&str| name.strip_prefix(known).is_some_and(is_version);
        ALL.into_iter().find(|language| language.commands.iter().any(is_called))
    }
}

/// Whether `text` is like `3.12`, `-20`, free-threaded Python's `3.13t`, or nothing.
fn is_version(text: &str) -> bool {
    let number = text.strip_suffix('t').filter(|rest| rest.contains('.')).unwrap_or(text);
    number.chars().all(|symbol| symbol.is_ascii_digit() || ".-".contains(symbol))
}

/// The error for a file whose extension belongs to no language.
#[derive(Debug)]
pub struct UnknownLanguage(PathBuf);

impl fmt::Display for UnknownLanguage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut known =
            Vec::from_iter(single_dialects().map(|choice| choice.language.extensions[0]));
        known.dedup();
        write!(out, "{} is not a .{} file", self.0.display(), known.join(", ."))
    }
}

impl std::error::Error for UnknownLanguage {}

impl Choice {
    pub fn tagged(tag: &str) -> Result<Choice> {
        single_dialects().find(|choice| choice.dialects[0].tag == tag).with_context(|| {
            let tags: Vec<&str> = single_dialects().map(|choice| choice.dialects[0].tag).collect();
            format!("no language is called {tag:?}; choose from: {}", tags.join(", "))
        })
    }

    pub fn for_file(path: &Path, text: &[u8]) -> Result<Choice> {
        let language = Language::of_file(path).ok_or_else(|| UnknownLanguage(path.into()))?;
        let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let line = String::from_utf8_lossy(line);
        ensure!(
            !is_python_2(path, &line),
            "cannot build {}: it is Python 2, and the judge runs only Python 3",
            shown(path)
        );
        let asked = single_dialects().find(|choice| {
            choice.language.extensions == language.extensions
                && choice.dialects[0].first_line.is_some_and(|sign| line.contains(sign))
                && choice.language.is_installed()
        });
        Ok(asked.unwrap_or(Choice { language, dialects: language.dialects }))
    }
}

fn is_python_2(path: &Path, first_line: &str) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named = first_line.starts_with("#!") && first_line.contains("python2");
    extension == "py2" || (extension == "py" && is_named)
}

fn single_dialects() -> impl Iterator<Item = Choice> {
    ALL.into_iter().flat_map(|language| {
        language.dialects.chunks(1).map(move |dialects| Choice { language, dialects })
    })
}
