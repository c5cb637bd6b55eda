//! Tells which judge's layout a folder has.

use crate::problem::metadata;
use crate::problem::parts::Parts;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub const KATTIS_FILE: &str = "problem.yaml";
pub const KATTIS_GROUPS: [&str; 2] = ["data/sample", "data/secret"];
pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
pub const POLYGON_FILE: &str = "problem.xml";
/// With one of these beside its groups, a folder is a Kattis package even without [`KATTIS_FILE`].
const KATTIS_MARKS: [&str; 8] = [
    "output_validators",
    "output_validator",
    "input_validators",
    "input_format_validators",
    "submissions/accepted",
    "problem_statement",
    ".timelimit",
    DOMJUDGE_FILE,
];

#[derive(PartialEq)]
pub enum Layout {
    Kattis,
    Polygon,
    /// testcase.ac's, which any other folder is taken for.
    Plain,
}

/// The parts of a folder in any layout, as far as they are quick to read.
pub struct Opened {
    pub parts: Parts,
    /// Why it has no validator, for a command that checks or makes inputs.
    pub remark: Option<String>,
    /// The rest of the work, which only a verdict needs. It makes missing tests and derives a
    /// missing limit. It also warns of, or refuses, whatever the judge cannot do.
    pub finish: Finish,
}

type Finish = Box<dyn FnOnce(&mut Parts) -> Result<()>>;

impl Layout {
    pub fn of(folder: &Path) -> Layout {
        let has = |name: &str| folder.join(name).exists();
        let is_marked =
            has(KATTIS_FILE) || KATTIS_MARKS.into_iter().any(has) && !has(metadata::FILE);
        if is_marked && KATTIS_GROUPS.into_iter().any(has) {
            Layout::Kattis
        } else if has(POLYGON_FILE) {
            Layout::Polygon
        } else {
            Layout::Plain
        }
    }
}

/// Whether its submissions are sorted as Kattis's are. The data may be elsewhere, or all there is.
pub fn has_kattis_submissions(folder: &Path) -> bool {
    let has = |name: &&str| folder.join(name).exists();
    has(&"submissions") && KATTIS_GROUPS.iter().chain([&KATTIS_FILE]).any(has)
}

impl From<Parts> for Opened {
    fn from(parts: Parts) -> Opened {
        Opened { parts, remark: None, finish: Box::new(|_| Ok(())) }
    }
}

/// The folders below `path` that say they are problems of their own. `files` are all those below it.
pub fn problems_inside(path: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let marks = [metadata::FILE, KATTIS_FILE, POLYGON_FILE];
    let marked = files.iter().filter(|file| marks.iter().any(|mark| file.ends_with(mark)));
    let folders: BTreeSet<&Path> =
        marked.filter_map(|file| file.parent()).filter(|&folder| folder != path).collect();
    folders.into_iter().map(Into::into).collect()
}
