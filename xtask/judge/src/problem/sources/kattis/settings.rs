//! The settings of each group and case below `data`.

use super::config;
use crate::problem::roles::Constants;
use anyhow::Result;
use serde_norway::{Mapping, Value};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// By a group's folder or a case's input.
pub struct Settings(BTreeMap<PathBuf, Mapping>);

impl Settings {
    /// From those of `files` that are about a place that `is_judged`.
    pub fn read(
        files: &[PathBuf],
        is_judged: impl Fn(&Path) -> bool,
        constants: &Constants,
    ) -> Result<Settings> {
        let mut all: BTreeMap<PathBuf, Mapping> = BTreeMap::new();
        for file in
            files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "yaml"))
        {
            let place = match GROUP_FILES.iter().any(|name| file.ends_with(name)) {
                true => crate::files::folder_of(file).into(),
                false => file.with_extension("in"),
            };
            if place.exists() && is_judged(&place) {
                all.entry(place)
                    .or_default()
                    .extend(config::read_with::<Mapping>(file, constants)?);
            }
        }
        Ok(Settings(all))
    }

    /// What `place` itself says under any of `names`.
    pub fn own(&self, place: &Path, names: &[&str]) -> Option<&Value> {
        let keys = self.0.get(place)?;
        // The draft of 2023 kept its scoring keys in a map.
        let nested = |name| keys.get("scoring")?.get(name);
        names
            .iter()
            .find_map(|name| keys.get(name).or_else(|| nested(name)))
            .filter(|value| !value.is_null())
    }

    /// What `place` says, or else the nearest group around it.
    pub fn inherited(&self, place: &Path, names: &[&str]) -> &Value {
        place.ancestors().find_map(|place| self.own(place, names)).unwrap_or(&Value::Null)
    }

    pub fn say(&self, name: &str, value: &str) -> bool {
        self.0.keys().any(|place| self.own(place, &[name]).is_some_and(|said| said == value))
    }

    pub fn mention(&self, names: &[&str]) -> bool {
        self.0.keys().any(|place| self.own(place, names).is_some())
    }
}
