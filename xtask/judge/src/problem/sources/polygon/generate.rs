//! Makes the tests that a standard package leaves out, into the cache.

use super::testset::ListedTest;
use super::xml;
use crate::problem::roles::{Helper, Setup};
use crate::program::cache::{Cache, Entry};
use crate::program::scratch_folder;
use crate::report::{count, note, progress};
use crate::role::Role;
use crate::{files, parallel};
use anyhow::{Context, Result};
use roxmltree::Node;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A package's tests may take hundreds of megabytes.
const TESTS: Cache = Cache { name: "polygon-tests", most: 10 };

/// By the name that a command uses.
type Generators = BTreeMap<String, Arc<Helper>>;

pub fn file_of(folder: &Entry, test: &ListedTest) -> PathBuf {
    folder.path().join(format!("{}.in", test.number))
}

/// Each of `tests` has a command.
pub fn generate(package: &Path, root: Node, tests: &[&ListedTest], setup: &Setup) -> Result<Entry> {
    let sources =
        xml::all(root, "executable").filter_map(xml::source).map(|source| package.join(source));
    let named = |path: PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        (name, setup.helper(Role::Generator, &path, None))
    };
    let generators: Generators = sources.map(named).collect();
    let key = key(&generators, tests)?;
    if let Some(folder) = TESTS.find(&key) {
        return Ok(folder);
    }
    note!("making the {} that the package leaves out, once", count(tests.len(), "test"));
    let mut by_command: BTreeMap<&str, Vec<&ListedTest>> = BTreeMap::new();
    for &test in tests {
        by_command.entry(test.command.unwrap_or_default()).or_default().push(test);
    }
    let (mut folder, bar) = (TESTS.start(&key)?, progress(by_command.len() as u64));
    parallel::map(&Vec::from_iter(by_command), |_, (command, tests)| {
        bar.inc(1);
        run(&generators, command, tests, &folder)
            .with_context(|| format!("cannot make test {} with `{command}`", tests[0].number))
    })?;
    folder.keep();
    Ok(folder)
}

fn key(generators: &Generators, tests: &[&ListedTest]) -> Result<String> {
    let commands = tests.iter().map(|test| (test.number, test.command, test.from_file));
    let mut used = Vec::from_iter(
        tests
            .iter()
            .filter_map(|test| parse(generators, test.command?).ok())
            .map(|call| call.generator),
    );
    used.sort_by_key(|generator| &generator.path);
    used.dedup_by_key(|generator| &generator.path);
    let fingerprints = parallel::map(&used, |_, generator| generator.fingerprint())?;
    Ok(format!("{:?} {fingerprints:?}", Vec::from_iter(commands)))
}

struct Call<'a> {
    generator: &'a Helper,
    arguments: Vec<OsString>,
}

fn parse<'a>(generators: &'a Generators, command: &str) -> Result<Call<'a>> {
    let words =
        shlex::split(command).filter(|words| !words.is_empty()).context("that is no command")?;
    let stem = words[0].rsplit_once('.').map(|(stem, _)| stem).unwrap_or_default();
    let generator = generators.get(&words[0]).or(generators.get(stem));
    let generator = generator.with_context(|| format!("no executable is called {}", words[0]))?;
    Ok(Call { generator, arguments: words[1..].iter().map(Into::into).collect() })
}

fn run(generators: &Generators, command: &str, tests: &[&ListedTest], into: &Entry) -> Result<()> {
    let (Call { generator, arguments }, folder) = (parse(generators, command)?, scratch_folder()?);
    let run = generator.program()?.call_in(folder.path(), &arguments, generator.limits()?)?;
    generator.demand_success(&run)?;
    for test in tests {
        // testlib's `startTest` writes to a file that is named for the test's number.
        let written =
            folder.path().join(test.from_file.map_or(test.number.to_string(), Into::into));
        let is_written = test.from_file.is_some() || written.is_file();
        let input = if is_written { files::read(&written)? } else { run.stdout.clone() };
        files::write_scratch(&file_of(into, test), &files::tidy(&input))?;
    }
    Ok(())
}
