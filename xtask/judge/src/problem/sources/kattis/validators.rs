//! A package's input and output validators.

use super::config::{words, Config};
use crate::files;
use crate::problem::roles::{
    Checker, GroupFlags, GroupValidator, Helper, Interactor, Objective, Protocol, Setup,
    KATTIS_ACCEPTS,
};
use crate::problem::sources::layout::KATTIS_FILE;
use crate::program::Language;
use crate::report::{shown, warning};
use crate::role::Role;
use anyhow::{bail, Result};
use serde_norway::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const INPUT_FOLDERS: [&str; 2] = ["input_validators", "input_format_validators"];
/// Files that lie beside programs, and are none.
const NO_PROGRAMS: [&str; 7] = ["h", "hh", "hpp", "md", "txt", "pyc", "o"];

/// Without any, outputs go to the default validator.
pub struct OutputValidators {
    helpers: Vec<Arc<Helper>>,
    is_interactive: bool,
    flaw: Option<Flaw>,
}

/// What is wrong with a package's output validators. It matters only to a verdict.
enum Flaw {
    SomeAreNotRun(String),
    AllAreMissing(String),
}

/// Each file or folder in `folder` that may be a program, whether or not the judge knows its language.
pub fn programs(folder: &Path) -> Result<Vec<PathBuf>> {
    let top = |file: PathBuf| files::child_towards(folder, &file);
    let mut paths: Vec<PathBuf> = files::all_below(folder)?.into_iter().filter_map(top).collect();
    paths.dedup();
    paths.retain(|path| match path.extension() {
        _ if path.is_dir() => !path.ends_with("__pycache__"),
        extension => {
            extension.is_some_and(|ending| !NO_PROGRAMS.iter().any(|other| ending == *other))
        }
    });
    Ok(paths)
}

fn is_runnable(path: &Path) -> bool {
    let is_description =
        |file: &PathBuf| file.extension().is_some_and(|ending| ending == "ctd" || ending == "viva");
    match path.is_dir() {
        true => !programs(path)
            .is_ok_and(|inside| !inside.is_empty() && inside.iter().all(is_description)),
        false => Language::of_file(path).is_some(),
    }
}

fn is_called(helper: &Helper, name: &str) -> bool {
    [helper.path.file_stem(), helper.path.file_name()].contains(&Some(name.as_ref()))
}

fn not_run(paths: &[PathBuf]) -> Option<String> {
    let names: Vec<String> = paths.iter().map(|path| shown(path)).collect();
    (!names.is_empty())
        .then(|| format!("not run, as the judge does not know its language: {}", names.join(", ")))
}

impl OutputValidators {
    pub fn in_folder(
        folder: &Path,
        is_interactive: bool,
        setup: &Setup,
    ) -> Result<OutputValidators> {
        let (known, others): (Vec<PathBuf>, _) =
            programs(folder)?.into_iter().partition(|path| is_runnable(path));
        if known.is_empty() {
            // One that cannot be built fails when it is first needed.
            return Ok(OutputValidators::of(&others, is_interactive, setup));
        }
        let flaw = not_run(&others).map(Flaw::SomeAreNotRun);
        Ok(OutputValidators { flaw, ..OutputValidators::of(&known, is_interactive, setup) })
    }

    pub fn of_package(path: &Path, config: &Config, setup: &Setup) -> Result<OutputValidators> {
        // Without this file, any validator counts.
        let has_config = path.join(KATTIS_FILE).is_file();
        let samples = || files::below(&path.join("data/sample"), &["interaction"]);
        let is_interactive = config.is("interactive") || !has_config && !samples()?.is_empty();
        let (one, several) = (path.join("output_validator"), path.join("output_validators"));
        if one.is_dir() {
            // The 2023 draft kept the program one folder further down.
            let inside = programs(&one)?;
            let program =
                if matches!(&inside[..], [only] if only.is_dir()) { inside } else { vec![one] };
            return Ok(OutputValidators::of(&program, is_interactive, setup));
        }
        let is_custom = config.is("custom") || is_interactive;
        if has_config && config.is_legacy() && !is_custom {
            let why = "as problem.yaml does not say `validation: custom`";
            let flaw = Flaw::SomeAreNotRun(format!("{} is not run, {why}", shown(&several)));
            let flaw = (!programs(&several)?.is_empty()).then_some(flaw);
            return Ok(OutputValidators { flaw, ..OutputValidators::of(&[], false, setup) });
        }
        let validators = OutputValidators::in_folder(&several, is_interactive, setup)?;
        if is_custom && validators.helpers.is_empty() {
            let kind = if is_interactive { "is interactive" } else { "asks for custom validation" };
            let flaw = format!("{} {kind}, but has no output validator", shown(path));
            let flaw = Some(Flaw::AllAreMissing(flaw));
            return Ok(OutputValidators {
                flaw,
                ..OutputValidators::of(&[several], is_interactive, setup)
            });
        }
        Ok(validators)
    }

    pub fn report_flaw(&self) -> Result<()> {
        match &self.flaw {
            Some(Flaw::AllAreMissing(why)) => bail!("{why}"),
            Some(Flaw::SomeAreNotRun(why)) => warning(why),
            None => {}
        }
        Ok(())
    }

    fn of(paths: &[PathBuf], is_interactive: bool, setup: &Setup) -> OutputValidators {
        let role = if is_interactive { Role::Interactor } else { Role::Checker };
        let helpers = paths.iter().map(|path| setup.helper(role, path, None)).collect();
        OutputValidators { helpers, is_interactive, flaw: None }
    }

    /// Only the one that is called `name`, if there are others.
    pub fn named(&self, name: Option<&str>) -> OutputValidators {
        let chosen =
            self.helpers.iter().find(|helper| name.is_some_and(|name| is_called(helper, name)));
        let helpers = chosen.map_or(self.helpers.clone(), |helper| vec![helper.clone()]);
        OutputValidators { helpers, flaw: None, ..*self }
    }

    pub fn checker(&self, flags: Vec<String>, objective: Option<Objective>) -> Result<Checker> {
        match &self.helpers[..] {
            _ if !self.is_interactive => Checker::kattis(&self.helpers, flags, objective),
            [helper] => {
                let protocol = Protocol::Kattis { flags, objective };
                let interactor = Interactor { helper: helper.clone(), protocol };
                Ok(Checker::Interactive { interactor, checker: None })
            }
            helpers => bail!(
                "an interactive problem needs one output validator, and has {}",
                helpers.len()
            ),
        }
    }
}

/// With no group yet.
pub fn input_validator(package: &Path, setup: &Setup) -> Result<GroupValidator> {
    let mut paths = Vec::new();
    for folder in INPUT_FOLDERS {
        paths.extend(programs(&package.join(folder))?);
    }
    let (known, others): (Vec<PathBuf>, _) = paths.into_iter().partition(|path| is_runnable(path));
    Ok(GroupValidator {
        helpers: known.iter().map(|path| setup.helper(Role::Validator, path, None)).collect(),
        legal_code: KATTIS_ACCEPTS,
        groups: Vec::new(),
        stored: BTreeMap::new(),
        remark: not_run(&others),
    })
}

/// `setting` is for all the validators, or names those that it is for.
pub fn input_flags(validator: &GroupValidator, setting: &Value) -> GroupFlags {
    let flags = |helper: &Arc<Helper>| {
        let is_it = |name: &Value| name.as_str().is_some_and(|name| is_called(helper, name));
        let own = setting
            .as_mapping()
            .into_iter()
            .flatten()
            .find(|(name, _)| is_it(name))
            .map(|(_, flags)| flags);
        match setting.get("name") {
            Some(name) if !is_it(name) => Vec::new(),
            _ => words(own.unwrap_or(setting)).into_iter().map(Into::into).collect(),
        }
    };
    validator.helpers.iter().map(flags).collect()
}
