//! The files of a folder that is one program: their language, and where the program starts.

use super::java::Outline;
use super::language::{Choice, Language, Start};
use crate::files;
use crate::report::shown;
use anyhow::{anyhow, bail, ensure, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 10_000;
const MOST_MEGABYTES: u64 = 256;
const MOST_NAMES: usize = 5;
/// An entry point's usual names, in order of preference. Capitals make no difference.
const ENTRY_NAMES: [&str; 2] = ["__main__", "main"];

pub struct Sources {
    /// This and the other paths are absolute.
    pub folder: PathBuf,
    /// Every file in the folder, whether it is a source or not.
    pub files: Vec<PathBuf>,
    pub language: &'static Language,
    pub entry: PathBuf,
    /// The sources in its language other than the entry point.
    pub others: Vec<PathBuf>,
}

impl Sources {
    /// `tag` chooses among the languages of a folder that has several.
    pub fn find(folder: &Path, tag: Option<&str>) -> Result<Sources> {
        let folder = std::path::absolute(folder)?;
        let files = list(&folder)?;
        let is_source = |file: &Path| {
            Language::of_file(file).is_some() && !is_installed_or_generated(file, &folder)
        };
        let mut sources = only(&files, &is_source);
        ensure!(!files.is_empty(), "the folder is empty");
        ensure!(
            !sources.is_empty(),
            "the folder has no source file in a language that the judge knows, only {}",
            names(&files, &folder)
        );
        let language = choose_language(&sources, tag).ok_or_else(|| {
            anyhow!("the folder has sources in several languages: {}", names(&sources, &folder))
        })?;
        sources.retain(|file| language.can_link(file));
        let entry = find_entry(&sources, language, &folder)?;
        sources.retain(|file| *file != entry);
        if language.start == Start::GoPackage {
            sources.retain(|file| file.parent() == entry.parent());
            sources.retain(|file| !files::name_of(file).ends_with("_test.go"));
        }
        Ok(Sources { folder, files, language, entry, others: sources })
    }

    /// Fails if several files define `main`, which is then why they did not link.
    pub fn check_one_main(&self) -> Result<()> {
        let mut mains = [std::slice::from_ref(&self.entry), &self.others].concat();
        mains.retain(|file| has_main(file, self.language));
        let is_linked = matches!(self.language.start, Start::Linker | Start::GoPackage);
        ensure!(!is_linked || mains.len() < 2, ambiguous(&mains, &self.folder));
        Ok(())
    }

    /// The class to run, where a jar cannot name it because several Kotlin files have a `main`.
    pub fn kotlin_class(&self) -> Option<String> {
        let is_needed = self.language.start == Start::Function("fun")
            && self.others.iter().any(|file| has_main(file, self.language));
        let text = is_needed.then(|| text_of(&self.entry))?;
        let package = text.lines().find_map(|line| line.trim().strip_prefix("package "));
        let package = package.and_then(|rest| rest.split([' ', ';']).next());
        Some(package.map_or("MainKt".into(), |package| format!("{package}.MainKt")))
    }

    pub fn is_python_package(&self) -> bool {
        self.entry.ends_with("__main__.py") && self.entry.with_file_name("__init__.py").is_file()
    }
}

/// Every file of a program's folder, within the limits. A link that leads nowhere is left out,
/// unless it stands for a source.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut found, mut bytes) = (Vec::new(), 0);
    for file in files::walk(folder) {
        let file = file?;
        match file.metadata() {
            Ok(about) => bytes += about.len(),
            Err(_) if Language::of_file(&file).is_none() => continue,
            Err(error) => bail!("cannot read {}: {error}", shown(&file)),
        }
        found.push(file);
        ensure!(
            found.len() <= MOST_FILES && bytes <= MOST_MEGABYTES << 20,
            "the folder has over {MOST_FILES} files or {MOST_MEGABYTES} MB"
        );
    }
    Ok(found)
}

/// npm's packages, and the programs with which CMake tests a compiler.
fn is_installed_or_generated(file: &Path, folder: &Path) -> bool {
    let inside = file.strip_prefix(folder).unwrap_or(file);
    inside.iter().any(|part| part == "node_modules" || part == "CMakeFiles")
}

fn only(files: &[PathBuf], is_wanted: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    files.iter().filter(|file| is_wanted(file)).cloned().collect()
}

/// The language that was asked for, or else one that covers every source, or else that of the only
/// file called main.
fn choose_language(sources: &[PathBuf], tag: Option<&str>) -> Option<&'static Language> {
    let asked = tag.and_then(|tag| Choice::tagged(tag).ok()).map(|choice| choice.language);
    let present = || sources.iter().filter_map(|file| Language::of_file(file));
    let of_main = || match &called_main(sources)[..] {
        [main] => Language::of_file(main),
        _ => None,
    };
    present()
        .find(|language| asked.is_some_and(|asked| asked.extensions == language.extensions))
        .or_else(|| present().find(|language| sources.iter().all(|file| language.can_link(file))))
        .or_else(of_main)
}

fn find_entry(sources: &[PathBuf], language: &Language, folder: &Path) -> Result<PathBuf> {
    let extensions = |file: &Path| Some(Language::of_file(file)?.extensions);
    let own = only(sources, &|file| extensions(file) == Some(language.extensions));
    let with_main = only(&own, &|file| has_main(file, language));
    let choices = match language.start {
        _ if own.len() == 1 => vec![own.clone()],
        Start::Linker => vec![with_main.into_iter().chain(own.clone()).take(1).collect()],
        Start::Script => {
            let own = only(&own, &|file| !file.ends_with("__init__.py"));
            vec![called_main(&own), not_imported(&own), own.clone()]
        }
        Start::JavaClass => vec![only(&with_main, &runs_class_main), with_main],
        Start::Function(_) | Start::GoPackage => {
            vec![called_main(&with_main), with_main, called_main(&own)]
        }
    };
    match choices.into_iter().find(|files| !files.is_empty()).as_deref() {
        Some([entry]) => Ok(entry.clone()),
        Some(several) => Err(ambiguous(several, folder)),
        None => bail!("the program has no entry point: no `main` in {}", names(sources, folder)),
    }
}

fn ambiguous(candidates: &[PathBuf], folder: &Path) -> anyhow::Error {
    let names = names(candidates, folder);
    anyhow!("the entry point is ambiguous: the program could start in any of {names}")
}

fn called_main(sources: &[PathBuf]) -> Vec<PathBuf> {
    let rank = |file: &PathBuf| {
        let stem = file.file_stem()?;
        let name = ENTRY_NAMES.iter().position(|name| stem.eq_ignore_ascii_case(name))?;
        Some((file.components().count(), name))
    };
    let best = sources.iter().filter_map(rank).min();
    sources.iter().filter(|file| best.is_some() && rank(file) == best).cloned().collect()
}

/// The scripts that no other names in an import, but for tests.
fn not_imported(scripts: &[PathBuf]) -> Vec<PathBuf> {
    let stem = |file: &PathBuf| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_test =
        |file: &PathBuf| stem(file).split(['_', '.']).any(|word| word == "test" || word == "tests");
    let mut scripts = scripts.to_vec();
    if !scripts.iter().all(is_test) {
        scripts.retain(|file| !is_test(file));
    }
    let text: String = scripts.iter().map(|file| text_of(file) + "\n").collect();
    let imports = text.lines().filter(|line| line.contains("import ") || line.contains("require("));
    let is_gap = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let named: HashSet<&str> = imports.flat_map(|line| line.split(is_gap)).collect();
    scripts.retain(|file| !named.contains(stem(file).as_str()));
    scripts
}

fn has_main(file: &Path, language: &Language) -> bool {
    let keyword = match language.start {
        Start::Script => return false,
        Start::JavaClass => return Outline::new(&text_of(file)).main_class.is_some(),
        Start::Linker => "",
        Start::GoPackage => "func",
        Start::Function(keyword) => keyword,
    };
    let declares = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        code.split_once(" main").is_some_and(|(before, after)| {
            before.trim_end().ends_with(keyword) && after.trim_start().starts_with('(')
        })
    };
    text_of(file).lines().any(declares)
}

fn runs_class_main(file: &Path) -> bool {
    let class = Outline::new(&text_of(file)).main_class;
    class.is_some_and(|class| class.rsplit('.').next() == Some("Main"))
}

/// Empty if it cannot be read, which the build then reports.
fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&files::tidy(&files::read(file).unwrap_or_default())).into_owned()
}

fn names(files: &[PathBuf], folder: &Path) -> String {
    let name = |file: &PathBuf| shown(file.strip_prefix(folder).unwrap_or(file));
    let more = files.get(MOST_NAMES).map(|_| "...".into());
    files.iter().take(MOST_NAMES).map(name).chain(more).collect::<Vec<_>>().join(", ")
}
