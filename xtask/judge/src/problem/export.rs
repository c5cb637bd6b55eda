//! Writes a suite as a problem folder of plain files, on which the judge gives the same verdicts.

use super::definition::Problem;
use super::metadata::{self, Metadata};
use super::roles::{Checker, Comparison, Helper, Interactor, Protocol};
use super::suite::Suite;
use crate::files;
use crate::hint::Hint;
use crate::report::{shown, warning};
use anyhow::{ensure, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 60;

/// The files to copy, by their paths in the new folder.
type Copies = BTreeMap<PathBuf, PathBuf>;

/// Writes nothing if one of the files is there already.
pub fn write(problem: &Problem, suite: &Suite, folder: &Path) -> Result<()> {
    let mut metadata = Metadata::with_limits(problem.limits());
    metadata.compare = Some(problem.rule());
    metadata.files = (!problem.files().are_standard()).then(|| problem.files().to_string());
    if problem.groups().is_some_and(|groups| groups.is_scored) {
        warning("the suite has no groups and no jury's solution, so its total score is only the sum of the checker's points");
    }
    metadata.same_limits_for_all_languages = !problem.has_allowance();
    let (mut copies, digits) = (Copies::new(), suite.tests.len().to_string().len());
    for (test, number) in suite.tests.iter().zip(1..) {
        let name = format!("{number:0digits$}-{}", plain(&test.name));
        copies.insert(format!("{name}.in").into(), test.input.clone());
        copies.extend(test.has_answer.then(|| (format!("{name}.out").into(), test.answer.clone())));
        metadata.full_scores.extend(test.standard.full_score.map(|score| (name.clone(), score)));
        add_checker(&test.checker, name, &mut metadata, &mut copies)?;
    }
    for path in copies.keys().map(|name| folder.join(name)).chain([folder.join(metadata::FILE)]) {
        ensure!(path.symlink_metadata().is_err(), "{} exists; choose another folder", shown(&path));
    }
    for (name, source) in &copies {
        files::copy_new(source, &folder.join(name))?;
    }
    files::create(&folder.join(metadata::FILE), metadata.text()?.as_bytes())
}

/// A name that every system can store, and that has no dot to be misread.
fn plain(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect()
}

fn add_checker(
    checker: &Checker,
    case: String,
    metadata: &mut Metadata,
    copies: &mut Copies,
) -> Result<()> {
    match checker {
        Checker::Compare(comparison)
            if Some(*comparison) == metadata.compare.map(Comparison::of) => {}
        Checker::Compare(comparison) => {
            drop(metadata.output_validator_args.insert(case, comparison.flags()))
        }
        Checker::Testlib { helper, .. } => {
            metadata.is_special_judge = true;
            add_in_role(helper, "checker", metadata, copies)?;
        }
        Checker::Kattis { validators, flags, objective } => {
            metadata.output_validator_args.insert(case, flags.clone());
            metadata.score_objective = *objective;
            for helper in validators {
                let name =
                    Path::new(metadata::OUTPUT_VALIDATORS).join(files::name_of(&helper.path));
                add_program(helper, &name, copies)?;
            }
        }
        Checker::Interactive {
            interactor: Interactor { helper, protocol: Protocol::Testlib },
            checker,
        } => {
            add_in_role(helper, "interactor", metadata, copies)?;
            match checker.as_deref() {
                // Beside an interactor, a rule means that its OUTPUT is compared.
                None => metadata.compare = None,
                Some(Checker::Compare(comparison)) => ensure!(
                    Some(*comparison) == metadata.compare.map(Comparison::of),
                    "a suite cannot hold a tolerance for an interactor's OUTPUT; {} when judging it", Hint::GiveTolerance
                ),
                Some(checker) => add_checker(checker, case, metadata, copies)?,
            }
        }
        Checker::Interactive {
            interactor: Interactor { helper, protocol: Protocol::Kattis { flags, objective } },
            ..
        } => {
            metadata.output_validator_is_interactive = true;
            let plain = Checker::Kattis {
                validators: vec![helper.clone()],
                flags: flags.clone(),
                objective: *objective,
            };
            add_checker(&plain, case, metadata, copies)?;
        }
    }
    Ok(())
}

fn add_in_role(
    helper: &Helper,
    stem: &str,
    metadata: &mut Metadata,
    copies: &mut Copies,
) -> Result<()> {
    let name = Path::new(stem).with_extension(helper.path.extension().unwrap_or_default());
    metadata.codes.extend(helper.language.clone().map(|tag| (files::name_of(&name), tag)));
    add_program(helper, &name, copies)
}

/// With the headers from its own folder, and testlib's from anywhere.
fn add_program(helper: &Helper, name: &Path, copies: &mut Copies) -> Result<()> {
    let source = std::path::absolute(helper.files()?)?;
    if source.is_dir() {
        for file in files::all_below(&source)? {
            copies.insert(name.join(file.strip_prefix(&source)?), file);
        }
        return Ok(());
    }
    if helper.program()?.origin().is_none() {
        warning(&format!("{helper} is copied without its package; if it needs that, bundle it"));
    }
    let original = std::path::absolute(&helper.path)?;
    for header in helper.program()?.sources().iter().filter(|&path| *path != source) {
        let testlib = header.ends_with("testlib.h").then_some(Path::new("testlib.h"));
        let inside = header.strip_prefix(files::folder_of(&original)).ok();
        let inside = inside.filter(|path| path.iter().all(|part| part != ".."));
        copies.extend(testlib.or(inside).map(|file| (name.with_file_name(file), header.clone())));
    }
    if helper.program()?.language().is_some_and(|language| language.run_as_helper.is_some()) {
        add_modules(&source, name, copies)?;
    }
    copies.insert(name.into(), source);
    Ok(())
}

/// An interpreter lists nothing, so a script brings each script beside it that it names.
fn add_modules(script: &Path, name: &Path, copies: &mut Copies) -> Result<()> {
    let text = String::from_utf8_lossy(&files::read(script)?).into_owned();
    let imports = text.lines().filter(|line| line.contains("import") || line.contains("require"));
    for word in imports
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
    {
        let file = Path::new(word).with_extension(script.extension().unwrap_or_default());
        let module = script.with_file_name(&file);
        if !word.is_empty()
            && module.is_file()
            && copies.insert(name.with_file_name(file), module.clone()).is_none()
        {
            add_modules(&module, name, copies)?;
        }
    }
    Ok(())
}
