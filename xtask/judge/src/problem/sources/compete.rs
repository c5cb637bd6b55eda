//! cargo-compete's `testcases/NAME.yml`, as `testsuite.rs` of its library snowchains_core reads it.

use crate::files;
use crate::hint::Hint;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::metadata::{read_yaml, StatedLimits};
use crate::problem::parts::{Home, Parts};
use crate::problem::roles::{Blanks, Case, Checker, Comparison, Input, Rule};
use crate::program::cache::Entry;
use crate::program::Limits;
use crate::report::shown;
use crate::role::Role;
use anyhow::{anyhow, bail, ensure, Context, Result};
use fast_glob::glob_match;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The format has no memory limit, so this is no less than AtCoder usually gives.
const LIMITS: Limits = Limits { megabytes: 1024, ..DEFAULT_LIMITS };

#[derive(Deserialize)]
#[serde(tag = "type")]
enum TestSuite {
    Batch(Batch),
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Batch {
    timelimit: Option<String>,
    r#match: Match,
    #[serde(default)]
    cases: Vec<WrittenCase>,
    #[serde(default)]
    extend: Vec<Extension>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCase {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<Match>,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Extension {
    Text(TextFiles),
    SystemTestCases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TextFiles {
    path: PathBuf,
    r#in: String,
    out: String,
    timelimit: Option<String>,
    r#match: Option<Match>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker(serde::de::IgnoredAny),
}

struct Reader<'a> {
    file: &'a Path,
    batch: &'a Batch,
    /// A checker from the command line will replace the file's.
    has_checker: bool,
    /// Holds the written cases as files.
    scratch: Arc<Entry>,
}

pub fn is_suite(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "yml" || ending == "yaml") && path.is_file()
}

/// `limits` stand in for those that the file does not state.
pub fn open(file: &Path, limits: Option<Limits>, has_checker: bool) -> Result<Parts> {
    let suite: Option<TestSuite> = read_yaml(file)?;
    let parts = match suite {
        Some(TestSuite::Batch(batch)) => {
            let scratch = Arc::new(Entry::temporary()?);
            Reader { file, batch: &batch, has_checker, scratch }.parts(limits.unwrap_or(LIMITS))
        }
        Some(TestSuite::Interactive) => Err(anyhow!("the problem is interactive, and the file has no interactor; put inputs and an interactor in a folder, and name that")),
        Some(TestSuite::Unsubmittable) => Err(anyhow!("the problem is Unsubmittable, and has no cases")),
        None => Err(anyhow!("there is no test suite of cargo-compete's")),
    };
    parts.with_context(|| format!("in {}", shown(file)))
}

impl Reader<'_> {
    fn parts(&self, limits: Limits) -> Result<Parts> {
        let seconds = seconds(self.batch.timelimit.as_deref())?;
        let written = self.batch.cases.iter().zip(1..);
        let mut stored: Vec<Case> =
            written.map(|(case, number)| self.written(case, number)).collect::<Result<_>>()?;
        for extension in &self.batch.extend {
            match extension {
                Extension::Text(text_files) => stored.extend(self.in_files(text_files)?),
                Extension::SystemTestCases => bail!(
                    "SystemTestCases are not read; name as the PROBLEM their folder, which is below cargo-compete/system-test-cases in your cache folder"
                ),
            }
        }
        Ok(Parts {
            name: Some(shown(self.file)),
            home: Some(Home::package(self.file)),
            limits: Some(StatedLimits { seconds, ..StatedLimits::default() }.or(limits)?),
            has_same_limits_for_all: seconds.is_some(),
            checker: self.checker(self.batch.r#match)?,
            rule: Some(Rule::Tokens),
            stored: Some(stored.into()),
            ..Parts::default()
        })
    }

    fn written(&self, case: &WrittenCase, number: usize) -> Result<Case> {
        self.refuse_own_limit(case.timelimit.as_deref())?;
        let name = case.name.clone().unwrap_or(format!("case {number}"));
        Ok(Case {
            checker: case.r#match.map(|matching| self.checker(matching)).transpose()?,
            ..Case::unpacked(
                name,
                self.file,
                &case.r#in,
                case.out.as_deref(),
                &self.scratch,
                number,
            )?
        })
    }

    /// A missing folder has no cases, since cargo-compete makes it empty and git then drops it.
    fn in_files(&self, text_files: &TextFiles) -> Result<Vec<Case>> {
        self.refuse_own_limit(text_files.timelimit.as_deref())?;
        let relative = text_files.path.strip_prefix(".").unwrap_or(&text_files.path);
        let folder = self.file.with_file_name("").join(relative);
        let folder = if folder.as_os_str().is_empty() { ".".into() } else { folder };
        let inputs = by_stem(&folder, &text_files.r#in)?;
        let answers = by_stem(&folder, &text_files.out)?;
        if let Some((_, lone)) = answers.iter().find(|(name, _)| !inputs.contains_key(*name)) {
            bail!("the answer {} has no input", shown(lone));
        }
        let checker = text_files.r#match.map(|matching| self.checker(matching)).transpose()?;
        let case = |(name, input)| Case {
            answer: answers.get(&name).cloned(),
            checker: checker.clone(),
            ..Case::new(name, Input::File(input))
        };
        Ok(inputs.into_iter().map(case).collect())
    }

    fn refuse_own_limit(&self, limit: Option<&str>) -> Result<()> {
        ensure!(
            limit.is_none() || seconds(limit)? == seconds(self.batch.timelimit.as_deref())?,
            "a case has a timelimit of its own, and this judge has one for all cases"
        );
        Ok(())
    }

    fn checker(&self, matching: Match) -> Result<Checker> {
        Ok(Checker::Compare(match matching {
            Match::Exact => Comparison::minding(Blanks::Exact),
            Match::SplitWhitespace => Comparison::default(),
            Match::Lines => Comparison::minding(Blanks::SameLines),
            Match::Float { relative_error, absolute_error } => {
                Comparison::minding(Blanks::SameLineEnds)
                    .with_absolute_error(tolerance(absolute_error)?)
                    .with_relative_error(tolerance(relative_error)?)
            }
            Match::Checker(_) if self.has_checker => Comparison::default(),
            Match::Checker(_) => {
                bail!(
                    "the shell command of `match: Checker` is not run; {}",
                    Hint::GiveProgram(Role::Checker)
                )
            }
        }))
    }
}

fn seconds(limit: Option<&str>) -> Result<Option<f64>> {
    let parse = |text| {
        humantime::parse_duration(text)
            .with_context(|| format!("the timelimit {text:?} is no time such as 2s or 500ms"))
    };
    Ok(limit.map(parse).transpose()?.map(|duration| duration.as_secs_f64()))
}

fn tolerance(error: Option<f64>) -> Result<f64> {
    let error = error.unwrap_or(0.0);
    ensure!(error.is_finite() && error >= 0.0, "an error of {error} makes no sense");
    Ok(error)
}

/// An input and its answer have the same name but for the extension. `pattern` is read as a line
/// of `.gitignore` is: without a slash it matches at any depth.
fn by_stem(folder: &Path, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
    ensure!(
        !pattern.starts_with('!'),
        "the pattern {pattern:?} is not read; write one such as /in/*.txt"
    );
    let glob = match pattern.contains('/') {
        true => pattern.trim_start_matches("./").trim_start_matches('/').to_owned(),
        false => format!("**/{pattern}"),
    };
    let matches = |file: &PathBuf| {
        glob_match(&glob, file.strip_prefix(folder).unwrap_or(file).as_os_str().as_encoded_bytes())
    };
    let mut found = BTreeMap::new();
    for file in files::all_below(folder)?.into_iter().filter(matches) {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(other) = found.insert(name, file.clone()) {
            bail!("{} and {} are for the same case", shown(&other), shown(&file));
        }
    }
    Ok(found)
}
