//! Builds a source file as a judge would.

use super::{tool_output, Program};
use crate::files;
use crate::report::{excerpt, Rejection};
use anyhow::{bail, Result};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Checks the syntax, and finds the real interpreter behind any slow wrapper script.
const PYTHON_CHECK: &str =
    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

/// A small young generation keeps garbage from counting as memory used.
const JAVA_FLAGS: [&str; 5] =
    ["-Xss256m", "-Xmn32m", "-Xmx4g", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

impl Program {
    /// A compile error is a [`Rejection`].
    pub fn from_source(path: &Path) -> Result<Program> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = String::from_utf8_lossy(&files::read(path)?).into_owned();
        let (path, mut program) = (std::path::absolute(path)?, Program::in_new_folder()?);
        let native = |compiler: &str, flags: &[&str]| {
            compile(
                Command::new(compiler).arg(&path).args(flags).arg("-o").arg(program.executable()),
            )
        };
        match extension.as_str() {
            "rs" => drop(native("rustc", &["-O", "--crate-name=main", "--edition", rust_edition(&text)])?),
            "c" => drop(native("gcc", &["-O2", "-DONLINE_JUDGE", "-lm"])?),
            // C++17 first, as most judges: C++20 changes what `cin >> char_array` reads.
            "cpp" | "cc" | "cxx" => {
                let standard = |flag| native("g++", &["-O2", flag, "-DONLINE_JUDGE"]);
                standard("-std=gnu++17").or_else(|_| standard("-std=gnu++20"))?;
            }
            "swift" => drop(native("swiftc", &["-O"])?),
            "py" => {
                let python = compile(Command::new("python3").args(["-c", PYTHON_CHECK]).arg(&path))?;
                program.command = vec![python.trim().into(), "-B".into(), path.into()];
            }
            "java" => program.command = build_java(text.trim_start_matches('\u{feff}'), program.folder())?,
            _ => bail!(
                "{} is not a .rs, .c, .cpp, .py, .java or .swift file; to run it as it is, put `--` before it",
                path.display()
            ),
        }
        Ok(program)
    }
}

/// Returns what the compiler printed.
fn compile(command: &mut Command) -> Result<String> {
    let output = tool_output(command)?;
    if !output.status.success() {
        bail!(Rejection(format!("the program does not compile\n{}", excerpt(&output.stderr, 30))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A bundle names its edition in its first line.
fn rust_edition(text: &str) -> &'static str {
    if text.lines().next().is_some_and(|line| line.contains("Rust 2024")) {
        "2024"
    } else {
        "2021"
    }
}

/// javac wants the file named for its public class, whatever the user has called it.
fn build_java(text: &str, folder: &Path) -> Result<Vec<OsString>> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let words =
        code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && !"_$.".contains(it)));
    let words: Vec<&str> = words.filter(|word| !matches!(*word, "" | "final")).collect();
    let public = words.windows(3).find(|it| it.starts_with(&["public", "class"]));
    let file = folder.join(format!("{}.java", public.map_or("Main", |it| it[2])));
    std::fs::write(&file, text)?;
    compile(Command::new("javac").args(["-encoding", "UTF-8", "-d"]).arg(folder).arg(file))?;
    let mut command: Vec<OsString> = ["java"].iter().chain(&JAVA_FLAGS).map(Into::into).collect();
    command.extend(["-cp".into(), folder.into(), main_class(folder)?.into()]);
    Ok(command)
}

/// The compiled class that has `main`'s name and signature among its constants.
fn main_class(folder: &Path) -> Result<String> {
    for path in files::below(folder, &["class"])? {
        let constants = String::from_utf8_lossy(&files::read(&path)?).into_owned();
        if constants.contains("\0\x04main") && constants.contains("([Ljava/lang/String;)V") {
            return Ok(path
                .strip_prefix(folder)?
                .with_extension("")
                .to_string_lossy()
                .replace(['/', '\\'], "."));
        }
    }
    bail!(Rejection("the program has no `public static void main(String[])`".into()))
}
