//! Opens a folder in whichever layout it has.

use super::layout::{problems_inside, Layout, Opened};
use super::{folder, kattis, polygon};
use crate::files;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::roles::Setup;
use crate::program::Limits;
use crate::report::{count, shown};
use anyhow::{bail, Result};
use std::path::Path;

/// `limits` stand in for those that the folder does not state, before its layout's defaults.
pub fn open(path: &Path, limits: Option<Limits>, setup: &Setup) -> Result<Opened> {
    let usual = limits.unwrap_or(DEFAULT_LIMITS);
    match Layout::of(path) {
        Layout::Kattis => return kattis::open(path, limits, setup),
        Layout::Polygon => return polygon::open(path, usual, setup),
        Layout::Plain => kattis::refuse_caseless(path)?,
    }
    let parts = folder::open(path, usual, setup)?;
    if parts.has_cases_or_programs() {
        return Ok(parts.into());
    }
    match &problems_inside(path, &files::all_below(path)?)[..] {
        [] => Ok(parts.into()),
        // An archive often unpacks into one more folder.
        [only] => open(only, limits, setup),
        several @ [first, ..] => bail!(
            "{} holds {}; name one, such as {}",
            shown(path),
            count(several.len(), "problem"),
            shown(first)
        ),
    }
}
