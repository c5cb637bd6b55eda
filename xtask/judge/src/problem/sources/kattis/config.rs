//! `problem.yaml`, and the other files in which a package states limits.

use crate::files;
use crate::problem::metadata::{read_yaml, warn_of_near_keys, StatedLimits};
use crate::problem::roles::{Constants, Objective};
use crate::problem::sources::layout::DOMJUDGE_FILE;
use crate::program::Limits;
use crate::report::shown;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::Deserialize;
use serde_norway::Value;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// What the format gives as a typical system's defaults.
pub const MEGABYTES: u32 = 2048;
const VALIDATION_SECONDS: f64 = 60.0;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    problem_format_version: Value,
    #[serde(rename = "type")]
    kind: Value,
    validation: Value,
    pub validator_flags: Value,
    limits: Option<ConfigLimits>,
    #[serde(alias = "scoring")]
    pub grading: Value,
    pub languages: Value,
    constants: Option<BTreeMap<String, Value>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct ConfigLimits {
    time_limit: Option<f64>,
    memory: Option<u32>,
    output: Option<u32>,
    pub code: Option<f64>,
    validation_time: Option<f64>,
    validation_memory: Option<u32>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

/// A time limit is the slowest accepted run times `factor`, rounded up to whole steps.
#[derive(Clone, Copy)]
pub struct Timing {
    pub factor: f64,
    pub step_seconds: f64,
    /// Only the accepted submissions count.
    pub is_legacy: bool,
}

/// YAML in which the last of a repeated key counts, as for the format's own tools.
#[derive(Deserialize)]
#[serde(untagged)]
enum Lenient {
    Map(HashMap<Value, Lenient>),
    List(Vec<Lenient>),
    Scalar(Value),
}

impl Lenient {
    fn into_value(self) -> Value {
        match self {
            Lenient::Map(map) => {
                Value::Mapping(map.into_iter().map(|(key, it)| (key, it.into_value())).collect())
            }
            Lenient::List(list) => list.into_iter().map(Lenient::into_value).collect(),
            Lenient::Scalar(value) => value,
        }
    }
}

/// A missing or empty file gives the defaults.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let value = read_yaml::<Option<Lenient>>(path)?.map(Lenient::into_value);
    typed(value).with_context(|| format!("cannot read {}", shown(path)))
}

/// Like [`read`], after filling in the constants.
pub fn read_with<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    let text = constants.fill(&files::tidy(&files::read(path)?));
    let parse =
        || typed(serde_norway::from_slice::<Option<Lenient>>(&text)?.map(Lenient::into_value));
    parse().with_context(|| format!("cannot read {}", shown(path)))
}

fn typed<T: DeserializeOwned + Default>(value: Option<Value>) -> Result<T> {
    let Some(value) = value else { return Ok(T::default()) };
    // Only an error in a text names its key. Its line is not the file's.
    serde_norway::from_str(&serde_norway::to_string(&value)?).map_err(|error| {
        anyhow::anyhow!("{}", error.to_string().split(" at line ").next().unwrap_or_default())
    })
}

fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => serde_norway::to_string(other).unwrap_or_default().trim().into(),
    }
}

/// Flags as a string, as a list, or as the legacy map with `flags` in it.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Sequence(list) => list.iter().map(scalar).collect(),
        Value::Mapping(map) => map.get("flags").map_or(Vec::new(), words),
        other => scalar(other).split_whitespace().map(Into::into).collect(),
    }
}

/// Each as a number, where `inf` and `unbounded` are infinite.
pub fn numbers(value: &Value) -> Result<Vec<f64>> {
    let number = |word: String| {
        let parsed =
            word.replace("unbounded", "inf").parse().ok().filter(|number: &f64| !number.is_nan());
        parsed.with_context(|| format!("{word:?} is no score"))
    };
    words(value).into_iter().map(number).collect()
}

pub fn warn_of_misspellings(file: &Path) -> Result<()> {
    const KEYS: [&str; 9] = [
        "problem_format_version",
        "type",
        "validation",
        "validator_flags",
        "limits",
        "grading",
        "scoring",
        "languages",
        "constants",
    ];
    const LIMITS: [&str; 8] = [
        "time_limit",
        "memory",
        "output",
        "validation_time",
        "validation_memory",
        "time_multiplier",
        "time_multipliers",
        "time_resolution",
    ];
    let keys: Value = read(file)?;
    warn_of_near_keys(file, &keys, &KEYS, &[]);
    warn_of_near_keys(file, &keys["limits"], &LIMITS, &["time_limit_to_tle"]);
    Ok(())
}

/// A value of DOMjudge's own file.
pub fn domjudge_value(package: &Path, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(package.join(DOMJUDGE_FILE)).ok()?;
    let mut pairs =
        text.trim_start_matches('\u{feff}').lines().filter_map(|line| line.split_once('='));
    let value = pairs.find(|(key, _)| key.trim() == name)?.1.replace(['\'', '"'], "");
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

impl Config {
    pub fn version(&self) -> String {
        words(&self.problem_format_version).pop().unwrap_or("legacy".into())
    }

    pub fn is_legacy(&self) -> bool {
        self.version().starts_with("legacy")
    }

    /// The words of `type` and of `validation`.
    pub fn kinds(&self) -> Vec<String> {
        let drafted = self.validation.as_mapping().into_iter().flatten();
        let drafted = drafted.filter(|(_, is_set)| **is_set == true).map(|(kind, _)| scalar(kind));
        [words(&self.kind), words(&self.validation), drafted.collect()].concat()
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds().iter().any(|own| own == kind)
    }

    /// `None` unless the problem is scored.
    pub fn objective(&self) -> Option<Objective> {
        let objective =
            if self.grading["objective"] == "min" { Objective::Min } else { Objective::Max };
        (self.is("scoring") || self.is("score")).then_some(objective)
    }

    pub fn limits(&self) -> ConfigLimits {
        self.limits.unwrap_or_default()
    }

    /// The legacy format has no time limit, so DOMjudge's two places for one are read as well.
    pub fn stated_limits(&self, package: &Path) -> Result<StatedLimits> {
        let text = std::fs::read_to_string(package.join(".timelimit")).ok();
        let parse = |text: String| {
            text.trim().parse().with_context(|| format!("{text:?} is no time limit"))
        };
        let domjudge =
            text.or_else(|| domjudge_value(package, "timelimit")).map(parse).transpose()?;
        let ConfigLimits { time_limit, memory, output, .. } = self.limits();
        Ok(StatedLimits {
            seconds: time_limit.or(domjudge),
            megabytes: memory,
            output_megabytes: output,
        })
    }

    pub fn validation_limits(&self) -> Result<Limits> {
        let ConfigLimits { validation_time: seconds, validation_memory: megabytes, .. } =
            self.limits();
        StatedLimits { seconds, megabytes, output_megabytes: None }
            .or(Limits::new(VALIDATION_SECONDS, MEGABYTES))
    }

    pub fn timing(&self) -> Timing {
        let limits = self.limits();
        let stated = limits
            .time_multipliers
            .and_then(|factors| factors.ac_to_time_limit)
            .or(limits.time_multiplier);
        Timing {
            factor: stated.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }),
            is_legacy: self.is_legacy(),
            step_seconds: limits.time_resolution.unwrap_or(1.0),
        }
    }

    pub fn constants(&self) -> Constants {
        let mut values = BTreeMap::new();
        for (name, value) in self.constants.iter().flatten() {
            for (variant, value) in value.as_mapping().into_iter().flatten() {
                values.insert(format!("{name}.{}", scalar(variant)), scalar(value));
            }
            let plain = scalar(value.get("value").unwrap_or(value));
            values.extend([(format!("{name}.value"), plain.clone()), (name.clone(), plain)]);
        }
        Constants::new(values)
    }
}
