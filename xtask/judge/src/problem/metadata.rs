//! `metadata.yaml`: testcase.ac's keys, and those of our own that `gen --suite` needs.

use super::definition::DEFAULT_LIMITS;
use super::roles::{Objective, Rule};
use crate::files;
use crate::hint::Hint;
use crate::near::nearest;
use crate::program::Limits;
use crate::report::{shown, warning};
use anyhow::{ensure, Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_norway::Value;
use std::collections::BTreeMap;
use std::ops::Not;
use std::path::Path;

pub const FILE: &str = "metadata.yaml";
/// Holds the programs that [`Metadata::output_validator_args`] are for.
pub const OUTPUT_VALIDATORS: &str = "output_validators";
/// Eleven days, as for `--time-limit`.
const MOST_SECONDS: f64 = 1e6;
const KEYS: [&str; 14] = [
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "outputOnly",
    "externalLink",
    "codes",
    "compare",
    "outputLimitMb",
    "sameLimitsForAllLanguages",
    "outputValidatorArgs",
    "outputValidatorIsInteractive",
    "scoreObjective",
    "fullScores",
    "files",
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    /// Here and for the memory, 0 means the default.
    pub time_limit_ms: f64,
    pub memory_limit_mb: u32,
    #[serde(skip_serializing_if = "Not::not")]
    pub is_special_judge: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub output_only: bool,
    #[serde(skip_serializing)]
    pub external_link: Option<String>,
    /// A dialect's tag for a file's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub codes: BTreeMap<String, String>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_limit_mb: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    pub same_limits_for_all_languages: bool,
    /// The cases that are checked as Kattis would, by name, each with its flags.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub output_validator_args: BTreeMap<String, Vec<String>>,
    /// Their program is an interactor.
    #[serde(skip_serializing_if = "Not::not")]
    pub output_validator_is_interactive: bool,
    /// Set if the scores of their programs count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_objective: Option<Objective>,
    /// By the cases' names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub full_scores: BTreeMap<String, f64>,
    /// As for `--files`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
}

/// Limits as a problem states them, where any may be missing.
#[derive(Clone, Copy, Default)]
pub struct StatedLimits {
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
    pub output_megabytes: Option<u32>,
}

impl StatedLimits {
    pub fn or(self, others: Limits) -> Result<Limits> {
        let limits = Limits {
            seconds: self.seconds.unwrap_or(others.seconds),
            megabytes: self.megabytes.unwrap_or(others.megabytes),
            output_bytes: self
                .output_megabytes
                .map_or(others.output_bytes, |megabytes| u64::from(megabytes) << 20),
            ..Limits::GENEROUS
        };
        ensure!(
            limits.seconds > 0.0 && limits.seconds <= MOST_SECONDS && limits.megabytes > 0,
            "a limit of {} s and {} MB makes no sense",
            limits.seconds,
            limits.megabytes
        );
        Ok(limits)
    }
}

impl Metadata {
    /// Warns of a key that is nearly one of ours. Others belong to other tools.
    pub fn read(path: &Path) -> Result<Metadata> {
        let metadata = read_yaml(path)?;
        let keys: Value = read_yaml(path).unwrap_or_default();
        warn_of_near_keys(path, &keys, &KEYS, &[]);
        if keys.get("tolerance").is_some() {
            warning(&format!(
                "{} has the key \"tolerance\", which is not read; {}",
                shown(path),
                Hint::GiveTolerance
            ));
        }
        Ok(metadata)
    }

    pub fn with_limits(limits: Limits) -> Metadata {
        let is_usual = limits.output_bytes == DEFAULT_LIMITS.output_bytes;
        Metadata {
            time_limit_ms: (limits.seconds * 1e6).round() / 1e3,
            memory_limit_mb: limits.megabytes,
            output_limit_mb: (!is_usual).then_some((limits.output_bytes >> 20) as u32),
            ..Metadata::default()
        }
    }

    pub fn limits(&self) -> StatedLimits {
        StatedLimits {
            seconds: Some(self.time_limit_ms / 1000.0).filter(|&seconds| seconds != 0.0),
            megabytes: Some(self.memory_limit_mb).filter(|&megabytes| megabytes != 0),
            output_megabytes: self.output_limit_mb,
        }
    }

    pub fn text(&self) -> Result<String> {
        // Other readers want a whole number of milliseconds written as one.
        Ok(serde_norway::to_string(self)?.replacen(".0\n", "\n", 1))
    }
}

/// Of each key of `map` that is nearly one of `read`, unless it is one of `others`.
pub fn warn_of_near_keys(file: &Path, map: &Value, read: &[&str], others: &[&str]) {
    let keys = map.as_mapping().into_iter().flat_map(|map| map.keys()).filter_map(Value::as_str);
    for key in keys.filter(|key| !read.contains(key) && !others.contains(key)) {
        if let Some(meant) = meant_by(key, read) {
            warning(&format!(
                "{} has the key {key:?}, which is not read; did you mean {meant}?",
                shown(file)
            ));
        }
    }
}

/// The key that `key` is but for a slip of typing, its separators or a limit's unit.
fn meant_by<'a>(key: &str, known: &[&'a str]) -> Option<&'a str> {
    let plain = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let limit = |name: &str| Some(plain(name).split_once("limit")?.0.to_owned());
    let is_alike = |name: &&str| {
        plain(name) == plain(key) || limit(key).is_some() && limit(name) == limit(key)
    };
    // Other tools keep their own keys here, and a short word is near many others.
    let is_slip = |name: &&str| name.len() > 7 || strsim::osa_distance(key, name) == 1;
    let near = nearest(key, known.iter().copied()).into_iter().find(is_slip);
    known.iter().copied().find(is_alike).or(near)
}

/// A missing or empty file gives the defaults.
pub fn read_yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let read: Option<T> = serde_norway::from_slice(&files::read_tidy(path)?)
        .with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(read.unwrap_or_default())
}
