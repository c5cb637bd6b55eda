//! A package's folders as groups, with the scores that its settings give them.

use super::config::{numbers, words, Config};
use super::settings::Settings;
use crate::files;
use crate::problem::groups::{Group, Groups, Member, Passing, Total, Worth};
use crate::problem::roles::Objective;
use crate::problem::sources::pairs;
use crate::report::shown;
use anyhow::{bail, Context, Result};
use serde_norway::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const LEGACY_KEYS: [&str; 5] =
    ["on_reject", "grader_flags", "accept_score", "reject_score", "range"];
const SECRET_SCORE: f64 = 100.0;

pub struct Scoring {
    pub groups: Groups,
    /// By its input, the best score that a case may get, where the package says.
    pub best: BTreeMap<PathBuf, f64>,
}

struct Reader<'a> {
    data: &'a Path,
    config: &'a Config,
    settings: &'a Settings,
    best: BTreeMap<PathBuf, f64>,
}

/// How one group is scored.
struct Rules {
    total: Total,
    passing: Passing,
    worth: Worth,
    /// Of one of its cases.
    best: Option<f64>,
    counts_samples: bool,
    stops_at_failure: bool,
}

/// Some packages name a later format, and score in the legacy way.
pub fn is_legacy(config: &Config, settings: &Settings) -> bool {
    config.is_legacy() || settings.mention(&LEGACY_KEYS)
}

/// `inputs` are in order.
pub fn read(
    data: &Path,
    inputs: &[PathBuf],
    config: &Config,
    settings: &Settings,
) -> Result<Scoring> {
    let mut reader = Reader { data, config, settings, best: BTreeMap::new() };
    let root = reader.group(data, inputs)?;
    Ok(Scoring {
        groups: Groups { root, is_scored: config.objective().is_some() },
        best: reader.best,
    })
}

impl Reader<'_> {
    fn group(&mut self, folder: &Path, inputs: &[PathBuf]) -> Result<Group> {
        let members: Vec<&[PathBuf]> = inputs
            .chunk_by(|one, next| self.member_of(folder, one) == self.member_of(folder, next))
            .collect();
        let rules = match self.config.objective() {
            None => Ok(Rules::plain()),
            Some(objective) if is_legacy(self.config, self.settings) => {
                self.legacy_rules(folder, members.len(), objective)
            }
            Some(_) => self.rules(folder, members.len()),
        };
        let rules = rules.with_context(|| format!("in the settings of {}", shown(folder)))?;
        let mut group = Group::new(pairs::case_name(self.data, folder), rules.total, rules.passing);
        group.stops_at_failure = rules.stops_at_failure;
        group.needs = self.settings.own(folder, &["require_pass"]).map_or(Vec::new(), words);
        for inputs in members {
            let member = self.member_of(folder, &inputs[0]);
            if member == inputs[0] {
                let name = pairs::case_name(self.data, &member);
                group.members.push(Member::Case { name, worth: rules.worth });
                self.best
                    .extend(rules.best.filter(|best| best.is_finite()).map(|best| (member, best)));
            } else {
                let counts = rules.counts_samples || member != self.data.join("sample");
                group.members.push(Member::Group(Group { counts, ..self.group(&member, inputs)? }));
            }
        }
        Ok(group)
    }

    /// The group inside `folder` that holds `input`, or else the input itself.
    fn member_of(&self, folder: &Path, input: &Path) -> PathBuf {
        files::child_towards(folder, input)
            .filter(|child| self.is_group(child))
            .unwrap_or(input.into())
    }

    /// Since the format of 2025, a folder inside `secret` only sorts its cases, unless it has settings.
    fn is_group(&self, folder: &Path) -> bool {
        let needs_settings =
            self.config.version().as_str() >= "2025" && !is_legacy(self.config, self.settings);
        !needs_settings
            || folder.parent() == Some(self.data)
            || folder.join("test_group.yaml").is_file()
    }

    /// Those of the default grader.
    fn legacy_rules(&self, folder: &Path, members: usize, objective: Objective) -> Result<Rules> {
        let setting = |name: &str| {
            self.config.grading.get(name).unwrap_or(self.settings.inherited(folder, &[name]))
        };
        let score = |name, default| anyhow::Ok(numbers(setting(name))?.pop().unwrap_or(default));
        let worth = Worth {
            rejected: score("reject_score", 0.0)?,
            ..Worth::of(score("accept_score", 1.0)?)
        };
        let mut rules =
            Rules { worth, stops_at_failure: setting("on_reject") != "continue", ..Rules::plain() };
        let is_custom = setting("grading") == "custom";
        for flag in words(setting("grader_flags")).iter().filter(|_| !is_custom) {
            match flag.as_str() {
                "sum" => rules.total = Total::Sum,
                "avg" => rules.total = Total::Average,
                "min" => rules.total = Total::Least,
                "max" => rules.total = Total::Most,
                "always_accept" => rules.passing = Passing::None,
                "accept_if_any_accepted" if rules.passing == Passing::All => {
                    rules.passing = Passing::Any
                }
                "ignore_sample" => rules.counts_samples = false,
                "accept_if_any_accepted" | "worst_error" | "first_error" => {}
                _ => bail!("the default grader has no flag {flag:?}"),
            }
        }
        let range = numbers(setting("range"))?;
        let bound = if objective == Objective::Max { range.last() } else { range.first() };
        // An inherited range bounds more than this group, and is no measure of one case.
        let is_own =
            self.settings.own(folder, &["range"]).is_some() || folder == self.data.join("secret");
        let sharers = if rules.total == Total::Sum { members } else { 1 };
        rules.best = bound.filter(|_| is_own).map(|bound| bound / sharers as f64);
        Ok(rules)
    }

    /// Those of the formats since 2023.
    fn rules(&self, folder: &Path, members: usize) -> Result<Rules> {
        let is_secret = folder == self.data.join("secret");
        let own = |names: &[&str]| self.settings.own(folder, names).unwrap_or(&Value::Null);
        let most = numbers(own(&["max_score", "score"]))?.pop();
        let most = most.unwrap_or(if is_secret { SECRET_SCORE } else { f64::INFINITY });
        let aggregation = words(own(&["score_aggregation", "aggregation"])).pop();
        let usual = if is_secret || folder == self.data { "sum" } else { "pass-fail" };
        let (total, passing, best) = match aggregation.as_deref().unwrap_or(usual) {
            "sum" => (Total::Sum, Passing::None, most / members as f64),
            "min" | "pass-fail" => (Total::Least, Passing::All, most),
            other => bail!("scores cannot be aggregated by {other:?}"),
        };
        let accepted = if best.is_finite() { best } else { 0.0 };
        let worth = Worth::of(accepted);
        Ok(Rules {
            total,
            passing,
            worth,
            best: Some(best),
            counts_samples: false,
            stops_at_failure: false,
        })
    }
}

impl Rules {
    fn plain() -> Rules {
        let worth = Worth::of(0.0);
        Rules {
            total: Total::Sum,
            passing: Passing::All,
            worth,
            best: None,
            counts_samples: true,
            stops_at_failure: false,
        }
    }
}
