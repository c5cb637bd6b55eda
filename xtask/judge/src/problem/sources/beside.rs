//! The files beside a source that are its problem's. One folder often holds a whole contest, so a file
//! that is named for another program is left out, and so is any folder that is not named for cases.

use super::misnamed::PROGRAM_STEMS;
use crate::files;
use crate::program::Language;
use anyhow::Result;
use std::path::{Path, PathBuf};

const CASE_FOLDERS: &str =
    "test tests testcase testcases testdata sample samples cases in out input output";

pub struct Beside {
    pub own: Vec<PathBuf>,
    pub of_other_programs: Vec<PathBuf>,
}

pub fn files_of(source: &Path) -> Result<Beside> {
    let (own, mut all) = (stem(source), Vec::new());
    for entry in files::folder_of(source).read_dir()? {
        let path = entry?.path();
        let is_for_cases = CASE_FOLDERS.split(' ').any(|name| name == stem(&path));
        if !files::is_hidden(&path) && (path.is_file() || is_for_cases) {
            all.extend(files::all_below(&path)?);
        }
    }
    all.sort();
    let (mut programs, data): (Vec<PathBuf>, Vec<PathBuf>) =
        all.into_iter().partition(|file| Language::of_file(file).is_some());
    let mut stems: Vec<String> = programs.iter().map(|program| stem(program)).collect();
    // `a2.cpp` is a second try at the same problem, and `a2.in` is the second case.
    stems.retain(|other| {
        *other == own
            || without_number(other).is_empty()
            || without_number(other) != without_number(&own)
    });
    // Of `a.cpp` and `a_fast.cpp`, the file `a_fast1.in` is the second one's.
    let owner = |file: &Path| {
        let named = stems.iter().filter(|program| is_named_for(file, program));
        competitest_owner(file).or(named.max_by_key(|program| program.len()).cloned())
    };
    let letter = problem_letter(&own);
    let is_own = |file: &PathBuf| {
        let inside = file.strip_prefix(files::folder_of(source)).unwrap_or(file);
        let named = inside.iter().find_map(|part| problem_letter(&part.to_string_lossy()));
        letter.zip(named).is_none_or(|(letter, named)| letter == named)
            && owner(file).is_none_or(|owner| owner == own)
    };
    let (data, of_other_programs): (Vec<PathBuf>, _) = data.into_iter().partition(is_own);
    // A solution called `checkers.py` is no checker, and no program checks itself.
    programs.retain(|program| {
        let name = stem(program);
        let is_longer_word = |role: &&str| {
            name.strip_prefix(*role).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        (name != own || name.starts_with("correct")) && !PROGRAM_STEMS.iter().any(is_longer_word)
    });
    Ok(Beside { own: [programs, data].concat(), of_other_programs })
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_ascii_digit())
}

/// A contest's problem, as in `b`, `B1.in` and `b-2.in`, whether or not it has a program yet.
fn problem_letter(name: &str) -> Option<char> {
    let mut letters = name.chars();
    let first = letters.next().filter(char::is_ascii_alphabetic)?;
    (!letters.next().is_some_and(char::is_alphabetic)).then(|| first.to_ascii_lowercase())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// As `a.in`, `a1.in` and `a-1.in` are for `a.cpp`. But `10.in` is not for `1.cpp`, and a `test1.in`
/// is not for a `test.cpp` alone.
fn is_named_for(file: &Path, program: &str) -> bool {
    let name = files::name_of(file).to_lowercase();
    let Some(next) = name.strip_prefix(program).and_then(|rest| rest.chars().next()) else {
        return false;
    };
    let starts_number =
        next.is_ascii_digit() && !program.ends_with(|last: char| last.is_ascii_digit());
    (!next.is_alphanumeric() || starts_number)
        && !CASE_FOLDERS.split(' ').any(|word| word == program)
}

/// The `NAME` of `NAME_input0.txt` or `NAME_output0.txt`. These are the default names in
/// competitest.nvim's `config.lua`, and they outlive their program.
fn competitest_owner(file: &Path) -> Option<String> {
    let name = files::name_of(file).to_lowercase();
    let numbered = name.strip_suffix(".txt")?;
    let start = without_number(numbered);
    let owner = start.strip_suffix("_input").or(start.strip_suffix("_output"))?;
    let is_case_word = CASE_FOLDERS.split(' ').any(|word| word == owner);
    (start.len() < numbered.len() && !is_case_word).then(|| owner.into())
}
