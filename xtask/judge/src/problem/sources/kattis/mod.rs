//! A Kattis problem package, in the legacy format or in those of 2023 and later.

mod config;
mod scoring;
mod settings;
mod timing;
mod validators;

pub use validators::OutputValidators;

use super::layout::{Opened, KATTIS_FILE as FILE, KATTIS_GROUPS as GROUPS};
use super::pairs;
use crate::files;
use crate::hint::Hint;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::metadata::StatedLimits;
use crate::problem::parts::{Home, Parts, Stored};
use crate::problem::roles::{Case, Checker, Input, Rule, Setup, Trust, Validator};
use crate::program::Limits;
use crate::report::{shown, warning};
use crate::role::Role;
use anyhow::{bail, ensure, Context, Result};
use config::{words, Config};
use settings::Settings;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const KNOWN_KINDS: [&str; 6] =
    ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
const KNOWN_VERSIONS: [&str; 3] = ["legacy", "2023-07", "2025-09"];
const OUTPUT_FLAGS: [&str; 2] = ["output_validator_args", "output_validator_flags"];
const INPUT_FLAGS: [&str; 2] = ["input_validator_args", "input_validator_flags"];

struct Package {
    path: PathBuf,
    config: Config,
    settings: Settings,
    output_validators: OutputValidators,
    setup: Setup,
}

/// `others` stand in for the limits that the package does not state.
pub fn open(path: &Path, others: Option<Limits>, setup: &Setup) -> Result<Opened> {
    let config: Config = config::read(&path.join(FILE))?;
    refuse_kinds(path, &config, |kind| !KNOWN_KINDS.contains(&kind))?;
    ensure!(
        files::all_below(&path.join("include"))?.is_empty(),
        "{} adds the code in `include` to submissions, which this judge cannot do",
        shown(path)
    );
    let in_package = || format!("in {}", shown(path));
    let stated = config.stated_limits(path).with_context(in_package)?;
    // The user's own time limit, or that of the problem whose data this is, leaves none to derive.
    let needs_time_limit = stated.seconds.is_none() && others.is_none() && setup.seconds == 0.0;
    let usual = Limits { megabytes: config::MEGABYTES, ..DEFAULT_LIMITS };
    let limits = stated.or(others.unwrap_or(usual)).with_context(in_package)?;
    let setup = Setup {
        promised: Some(config.validation_limits().with_context(in_package)?),
        constants: Arc::new(config.constants()),
        ..setup.at_least(limits.seconds)
    };
    let (data, constants) = (path.join("data"), setup.constants.clone());
    let files = files::all_below(&data)?;
    let package = Package {
        path: path.into(),
        settings: Settings::read(
            &files,
            |place| place == data || is_judged(path, place),
            &constants,
        )?,
        output_validators: OutputValidators::of_package(path, &config, &setup)?,
        config,
        setup,
    };
    let is_input = |file: &PathBuf| is_judged(path, file) && *file == file.with_extension("in");
    let (inputs, rest): (Vec<PathBuf>, Vec<PathBuf>) = files.into_iter().partition(is_input);
    let parts = Parts {
        name: Some(shown(path)),
        home: Some(Home::Package { path: path.into(), constants }),
        limits: Some(limits),
        has_same_limits_for_all: stated.seconds.is_some(),
        stored: Some(package.stored(&inputs, rest)?),
        validator: package.input_validator(&inputs)?,
        checker: package.checker(&path.join(GROUPS[1]))?,
        rule: Some(Rule::Tokens),
        ..Parts::default()
    };
    let remark = validators::input_validator(path, &package.setup)?
        .remark
        .filter(|_| parts.validator.is_none());
    Ok(Opened {
        parts,
        remark,
        finish: Box::new(move |parts| package.finish(parts, needs_time_limit)),
    })
}

/// A folder without a package's cases may still say that its problem is one that we cannot run.
pub fn refuse_caseless(path: &Path) -> Result<()> {
    let config: Config = config::read(&path.join(FILE))?;
    // Another tool's problem.yaml may have types of its own.
    refuse_kinds(path, &config, |kind| ["multi-pass", "submit-answer"].contains(&kind))?;
    let is_interactor = |file: &PathBuf| files::name_of(file).starts_with("interactor");
    ensure!(
        !config.is("interactive") || files::all_below(path)?.iter().any(is_interactor),
        "{} is an interactive problem with no cases in data/sample or data/secret",
        shown(path)
    );
    Ok(())
}

fn refuse_kinds(path: &Path, config: &Config, is_refused: impl Fn(&str) -> bool) -> Result<()> {
    if let Some(kind) = config.kinds().iter().find(|kind| is_refused(kind)) {
        bail!("{} is a problem of type {kind}, which this judge cannot run", shown(path));
    }
    Ok(())
}

fn is_judged(package: &Path, place: &Path) -> bool {
    GROUPS.iter().any(|group| place.starts_with(package.join(group)))
}

impl Package {
    fn finish(&self, parts: &mut Parts, needs_time_limit: bool) -> Result<()> {
        self.output_validators.report_flaw()?;
        let accepted = validators::programs(&self.path.join("submissions/accepted"))?;
        let mut accepted =
            accepted.iter().map(|path| self.setup.helper(Role::Reference, path, None));
        parts.jury = accepted.find(|helper| helper.is_usable());
        config::warn_of_misspellings(&self.path.join(FILE))?;
        self.warn_of_what_is_not_done(parts);
        if needs_time_limit {
            self.derive_time_limit(parts)?;
        }
        Ok(())
    }

    fn has_own_grader(&self) -> bool {
        self.path.join("graders").is_dir() || self.settings.say("grading", "custom")
    }

    /// `place` is a group's folder or a case's input.
    fn checker(&self, place: &Path) -> Result<Checker> {
        let own = self.settings.inherited(place, &OUTPUT_FLAGS);
        let flags = [words(&self.config.validator_flags), words(own)].concat();
        let checker = self
            .output_validators
            .named(own["name"].as_str())
            .checker(flags, self.config.objective());
        checker.with_context(|| format!("in {}", shown(&self.path)))
    }

    /// `rest` are the other files below `data`.
    fn stored(&self, inputs: &[PathBuf], mut rest: Vec<PathBuf>) -> Result<Stored> {
        let (data, mut cases) = (self.path.join("data"), Vec::new());
        let mut scoring = scoring::read(&data, inputs, &self.config, &self.settings)?;
        for input in inputs {
            let has_more = !words(self.settings.inherited(input, &["args"])).is_empty()
                || input.with_extension("files").is_dir();
            ensure!(
                !has_more,
                "{} comes with arguments or files, which this judge cannot pass on",
                shown(input)
            );
            cases.push(Case {
                trust: Trust::Packaged,
                answer: Some(input.with_extension("ans")).filter(|answer| answer.is_file()),
                checker: Some(self.checker(input)?),
                full_score: scoring.best.get(input).copied(),
                ..Case::new(pairs::case_name(&data, input), Input::File(input.into()))
            });
        }
        let answers = BTreeSet::from_iter(cases.iter().flat_map(|case| &case.answer));
        rest.retain(|file| !answers.contains(file));
        scoring.groups.is_scored &= !self.has_own_grader();
        Ok(Stored { unused: pairs::strays(&data, &rest), cases, groups: Some(scoring.groups) })
    }

    fn input_validator(&self, inputs: &[PathBuf]) -> Result<Option<Box<dyn Validator>>> {
        let mut validator = validators::input_validator(&self.path, &self.setup)?;
        if validator.helpers.is_empty() {
            return Ok(None);
        }
        let secret = self.path.join(GROUPS[1]);
        for input in inputs {
            let flags =
                validators::input_flags(&validator, self.settings.inherited(input, &INPUT_FLAGS));
            validator.add(input, flags, input.starts_with(&secret));
        }
        if validator.groups.is_empty() {
            let flags =
                validators::input_flags(&validator, self.settings.inherited(&secret, &INPUT_FLAGS));
            validator.groups.push(flags);
        }
        Ok(Some(Box::new(validator)))
    }

    fn warn_of_what_is_not_done(&self, parts: &Parts) {
        let (config, has) = (&self.config, |name: &str| self.path.join(name).is_dir());
        let say = |what: &str| warning(&format!("{} {what}", shown(&self.path)));
        let secret = || parts.cases().iter().filter(|case| case.name.starts_with("secret/"));
        if secret().next().is_none() {
            let made = if has("generators") { "; its generators are not run" } else { "" };
            say(&format!("has no secret cases, so only its samples are judged{made}"));
        }
        if self.has_own_grader() {
            say("has a grader of its own, which was not run, so no score is given");
        }
        let is_newer = config.objective().is_some() && !scoring::is_legacy(config, &self.settings);
        let is_unscored = secret().any(|case| case.full_score.is_none());
        if is_newer && is_unscored && parts.checker.helpers().is_empty() {
            say("has a group with no max_score, which scores 0");
        }
        if has("static_validator") {
            say("has a static validator, which was not run");
        }
        if !KNOWN_VERSIONS.iter().any(|known| config.version().starts_with(known)) {
            say(&format!("has the format {}, which is read as 2025-09", config.version()));
        }
        let languages = words(&config.languages).join(", ");
        if !["", "all"].contains(&languages.as_str()) {
            say(&format!("allows only {languages}, which is not checked"));
        }
        if let Some(kibibytes) = config.limits().code {
            say(&format!("limits a source to {kibibytes} KiB, which is not checked"));
        }
        for key in ["special_run", "special_compare"] {
            if let Some(script) = config::domjudge_value(&self.path, key) {
                say(&format!("names DOMjudge's {key} script {script:?}, which was not run"));
            }
        }
    }

    fn derive_time_limit(&self, parts: &mut Parts) -> Result<()> {
        let guess = parts.limits.unwrap_or(DEFAULT_LIMITS);
        let seconds = timing::derive(&self.path, parts, self.config.timing(), &self.setup)?;
        if seconds.is_none() {
            warning(&format!(
                "{} states no time limit, and has no accepted submission that runs here, so {} s is a guess; {} to set another",
                shown(&self.path), guess.seconds, Hint::GiveTimeLimit
            ));
        }
        parts.limits = Some(StatedLimits { seconds, ..StatedLimits::default() }.or(guess)?);
        parts.has_same_limits_for_all = seconds.is_some();
        Ok(())
    }
}
