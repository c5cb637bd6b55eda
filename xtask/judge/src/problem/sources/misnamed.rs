//! Names the files that are nearly named for a role, which would otherwise be passed over in silence.

use super::format;
use crate::files;
use crate::near::nearest;
use crate::problem::metadata;
use crate::program::Language;
use crate::report::{shown, warning};
use std::path::{Path, PathBuf};

pub const PROGRAM_STEMS: [&str; 6] =
    ["correct", "generator", "singlegen", "validator", "checker", "interactor"];
const TEXT_ENDINGS: [&str; 4] = ["", "txt", "yml", "yaml"];

/// `files` are those of the problem in `folder`.
pub fn warn(folder: &Path, files: &[PathBuf]) {
    for file in files.iter().filter(|file| file.parent() == Some(folder)) {
        // Where letter case does not count, `Format.txt` is found under the right name.
        let is_unused = |meant: &String| {
            Language::of_file(Path::new(meant)).is_some() || !folder.join(meant).exists()
        };
        if let Some(meant) = meant_by(&files::name_of(file)).filter(is_unused) {
            warning(&format!("{} is not used; did you mean to call it {meant}?", shown(file)));
        }
    }
}

fn meant_by(name: &str) -> Option<String> {
    let (stem, ending) = name.split_once('.').unwrap_or((name, ""));
    if ending.split('.').all(|ending| TEXT_ENDINGS.contains(&&*ending.to_lowercase())) {
        let is_near = |file: &&str| !nearest(stem, file.split('.').take(1)).is_empty();
        return [format::FILE, metadata::FILE].into_iter().find(is_near).map(Into::into);
    }
    // Notepad adds `.txt` to whatever it saves.
    let ending = ending.strip_suffix(".txt").unwrap_or(ending);
    Language::of_file(Path::new(&format!("{stem}.{ending}")))?;
    let (word, suffix) =
        stem.split_at(stem.find(|letter: char| !letter.is_alphabetic()).unwrap_or(stem.len()));
    // A solution may be called anything, such as `collect.py`, so only one slip is allowed.
    let is_slip = |role: &&&str| strsim::osa_distance(&word.to_lowercase(), role) <= 1;
    let meant = format!("{}{suffix}.{ending}", PROGRAM_STEMS.iter().find(is_slip)?);
    let is_used =
        PROGRAM_STEMS.iter().any(|role| name.starts_with(role)) && !name.ends_with(".txt");
    (!is_used).then_some(meant)
}
