//! The tolerance and the time limit in the `metadata.json` that atcoder-tools writes beside its cases.
//! Its `tools/models/metadata.py` and `common/judgetype.py` have the fields.

use crate::files;
use crate::problem::metadata::StatedLimits;
use crate::problem::parts::Parts;
use crate::problem::roles::{Checker, Comparison};
use crate::program::Limits;
use crate::report::shown;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::Path;

const FILE: &str = "metadata.json";
/// This key tells the file from any other tool's of the same name.
const MARK: &str = "\"sample_in_pattern\"";
/// The file has no memory limit, so this is what AtCoder usually gives.
const MEGABYTES: u32 = 1024;

#[derive(Deserialize)]
struct Metadata {
    judge: Option<Judge>,
    timeout_ms: Option<f64>,
}

#[derive(Deserialize)]
#[serde(tag = "judge_type", rename_all = "snake_case")]
enum Judge {
    Normal,
    Decimal { error_type: ErrorType, diff: f64 },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ErrorType {
    Absolute,
    Relative,
    AbsoluteOrRelative,
}

/// `limits` stand in for those that the file does not state. A folder without it has no parts.
pub fn open(folder: &Path, limits: Limits) -> Result<Parts> {
    let file = folder.join(FILE);
    let text = files::read_tidy(&file).unwrap_or_default();
    if !String::from_utf8_lossy(&text).contains(MARK) {
        return Ok(Parts::default());
    }
    let Metadata { judge, timeout_ms } =
        serde_json::from_slice(&text).with_context(|| format!("cannot read {}", shown(&file)))?;
    let exact = Comparison::default();
    let comparison = match judge.unwrap_or(Judge::Normal) {
        Judge::Normal => exact,
        Judge::Decimal { error_type: ErrorType::Absolute, diff } => exact.with_absolute_error(diff),
        Judge::Decimal { error_type: ErrorType::Relative, diff } => exact.with_relative_error(diff),
        Judge::Decimal { error_type: ErrorType::AbsoluteOrRelative, diff } => {
            exact.with_tolerance(diff)
        }
    };
    let seconds = timeout_ms.map(|limit| limit / 1000.0);
    let stated = StatedLimits { seconds, megabytes: Some(MEGABYTES), ..StatedLimits::default() };
    Ok(Parts {
        limits: Some(stated.or(limits)?),
        checker: Checker::Compare(comparison),
        ..Parts::default()
    })
}
