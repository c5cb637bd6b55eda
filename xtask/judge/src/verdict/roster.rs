//! Which programs a folder holds, when each is to get a row.

use crate::files;
use crate::problem::metadata::{self, read_yaml, Metadata};
use crate::problem::sources::layout::{has_kattis_submissions, Layout};
use crate::problem::sources::polygon::{self, Solution};
use crate::problem::Problem;
use crate::program::Language;
use crate::report::shown;
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};

const SUBMISSIONS: &str = "submissions";
/// It may expect other verdicts than a folder's name does, and name entry points.
const SUBMISSION_SETTINGS: &str = "submissions.yaml";
/// The folders of a Kattis package's `submissions` whose programs must fail some case.
const WRONG_GROUPS: [&str; 9] = [
    "rejected",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "brute_force",
    "partially_accepted",
    // DOMjudge's.
    "memory_limit_exceeded",
    "output_limit",
    "no_output",
];
const HELPER_PREFIXES: [&str; 5] = ["generator", "singlegen", "validator", "checker", "interactor"];
/// What archivers and file managers leave behind.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// Whether a folder is a Cargo package, and so one program.
pub type IsPackage = fn(&Path) -> bool;

#[derive(Default)]
pub struct Roster {
    pub members: Vec<Member>,
    /// Files in no language that the judge knows.
    pub unknown: Vec<PathBuf>,
    /// Sources in a problem's own folder that are neither its solutions nor its helpers.
    pub unlisted: Vec<PathBuf>,
    /// A package's settings for its submissions, which are not applied.
    pub unread: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Member {
    pub path: PathBuf,
    /// Its path from the folder that was named.
    pub name: PathBuf,
    /// The problem keeps it as a program that the tests should reject.
    pub is_wrong: bool,
    /// A dialect's tag, if the problem gives one.
    pub language: Option<String>,
    /// Why it cannot be judged, if that is known without building it.
    pub obstacle: Option<String>,
}

impl Member {
    fn new(path: &Path, folder: &Path) -> Member {
        let inside = path.strip_prefix(folder).ok().filter(|inside| !inside.as_os_str().is_empty());
        Member { path: path.into(), name: inside.unwrap_or(path).into(), ..Member::default() }
    }
}

impl Roster {
    /// Each file or folder directly in `folder`.
    pub fn of_students(folder: &Path) -> Result<Roster> {
        ensure!(folder.is_dir(), "--students needs a folder, and {} is none", shown(folder));
        let paths = entries(folder).with_context(|| format!("cannot read {}", shown(folder)))?;
        ensure!(!paths.is_empty(), "found no student in {}", shown(folder));
        let member =
            |path: &PathBuf| Member { obstacle: obstacle(path), ..Member::new(path, folder) };
        Ok(Roster { members: paths.iter().map(member).collect(), ..Roster::default() })
    }

    /// Each program below `folder`, or each solution if it is a problem's own.
    pub fn of_each(folder: &Path, problem: &Problem, is_package: IsPackage) -> Result<Roster> {
        ensure!(folder.is_dir(), "--each needs a folder, and {} is none", shown(folder));
        let is_the_problems = |own: &PathBuf| files::is_same(own, folder).unwrap_or(false);
        let is_a_problem =
            problem.path().is_some_and(is_the_problems) || folder.join(metadata::FILE).is_file();
        let submissions = folder.join(SUBMISSIONS);
        let roster = match Layout::of(folder) {
            _ if has_kattis_submissions(folder) => Roster::below(&submissions, is_package)?,
            Layout::Polygon => Roster::of_polygon(folder)?,
            _ if is_a_problem => Roster::below(folder, is_package)?.without_helpers(folder),
            _ => Roster::below(folder, is_package)?,
        };
        ensure!(!roster.members.is_empty(), "found no program in {}", shown(folder));
        Ok(roster)
    }

    fn below(folder: &Path, is_package: IsPackage) -> Result<Roster> {
        let (mut roster, real) = (Roster::default(), folder.canonicalize()?);
        for found in files::walk(folder) {
            let (file, obstacle) = match found {
                Ok(file) => (file, None),
                Err(bad) => (bad.path.clone(), Some(bad.to_string())),
            };
            let place = KattisPlace::of(&real.join(file.strip_prefix(folder)?));
            let inside = || file.ancestors().take_while(|above| above.starts_with(folder));
            let is_whole = |&above: &&Path| above != folder && above != file && is_package(above);
            let program = match &place {
                Some(place) => inside().nth(place.depth).or(Some(folder)),
                None => inside().filter(is_whole).last(),
            };
            let is_runnable = obstacle.is_some() || Language::of_file(&file).is_some();
            if file.ends_with(Path::new(SUBMISSIONS).join(SUBMISSION_SETTINGS)) {
                roster.unread.push(file);
            } else if is_runnable || (program.is_some() && place.is_none()) {
                let path = program.unwrap_or(&file);
                roster.members.push(Member {
                    is_wrong: place.is_some_and(|place| place.is_wrong),
                    // The build of a folder finds for itself what it cannot read.
                    obstacle: obstacle.filter(|_| path == file),
                    ..Member::new(path, folder)
                });
            } else {
                roster.unknown.push(file);
            }
        }
        let Roster { members, unknown, .. } = &mut roster;
        members.sort_by(|one, other| one.path.cmp(&other.path));
        members.dedup_by(|one, other| one.path == other.path);
        unknown.retain(|file| !members.iter().any(|member| file.starts_with(&member.path)));
        Ok(roster)
    }

    /// Keeps the `correct*` and `rejected*` programs, or all but the helpers if there are none.
    fn without_helpers(mut self, folder: &Path) -> Roster {
        let has_prefix = |path: &Path, prefixes: &[&str]| {
            let name = files::name_of(path);
            path.parent() == Some(folder) && prefixes.iter().any(|prefix| name.starts_with(prefix))
        };
        let is_solution = |path: &Path| has_prefix(path, &["correct", "rejected"]);
        self.members.retain(|Member { path, name, .. }| {
            !has_prefix(path, &HELPER_PREFIXES) && !name.starts_with("output_validators")
        });
        if self.members.iter().any(|member| is_solution(&member.path)) {
            let others = self.members.extract_if(.., |member| !is_solution(&member.path));
            self.unlisted = others.map(|member| member.path).collect();
        }
        // Whatever is wrong with that file, the problem reports.
        let mut metadata = read_yaml::<Metadata>(&folder.join(metadata::FILE)).unwrap_or_default();
        for member in &mut self.members {
            member.is_wrong = has_prefix(&member.path, &["rejected"]);
            member.language = metadata.codes.remove(&*member.name.to_string_lossy());
        }
        // The folder's cases and statement are expected, but a solution in another language is not.
        self.unknown.retain(|file| is_solution(file));
        self
    }

    /// The solutions that `problem.xml` lists.
    fn of_polygon(folder: &Path) -> Result<Roster> {
        let member = |Solution { path, is_wrong }| Member {
            is_wrong,
            obstacle: obstacle(&path),
            ..Member::new(&path, folder)
        };
        let members = polygon::solutions(folder)?.into_iter().map(member).collect();
        Ok(Roster { members, ..Roster::default() })
    }
}

/// Where a file is in a Kattis package's `submissions/GROUP/PROGRAM`.
struct KattisPlace {
    /// How far below PROGRAM.
    depth: usize,
    is_wrong: bool,
}

impl KattisPlace {
    fn of(file: &Path) -> Option<KattisPlace> {
        let above: Vec<&Path> = file.ancestors().collect();
        above.windows(4).enumerate().find_map(|(depth, window)| {
            let [_, group, submissions, package] = window else { return None };
            let is_wrong = WRONG_GROUPS.iter().any(|name| group.ends_with(name));
            (submissions.ends_with(SUBMISSIONS) && has_kattis_submissions(package))
                .then_some(KattisPlace { depth, is_wrong })
        })
    }
}

/// In order, without hidden files and litter.
fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| !files::is_hidden(path) && !LITTER.iter().any(|name| path.ends_with(name)));
    paths.sort();
    Ok(paths)
}

/// An archive often unpacks into one more folder, which may be a Cargo package.
pub fn innermost(path: &Path) -> PathBuf {
    match entries(path).as_deref() {
        Ok([only]) if only.is_dir() && !only.is_symlink() => innermost(only),
        _ => path.into(),
    }
}

fn obstacle(path: &Path) -> Option<String> {
    match path.metadata() {
        Err(error) => Some(format!("cannot read it: {error}")),
        Ok(about) if about.is_dir() => None,
        Ok(about) if !about.is_file() => Some("it is not a regular file".into()),
        Ok(_) if Language::of_file(path).is_some() => None,
        Ok(_) if is_archive(path) => Some("it is an archive; unpack it into a folder".into()),
        Ok(_) => Some("it is not a source file in a language that the judge knows".into()),
    }
}

fn is_archive(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let known = ["zip", "7z", "rar", "tar", "gz", "tgz", "egg"];
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
