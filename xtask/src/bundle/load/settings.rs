//! The cfgs and variables that one crate is compiled with, as far as a bundle fixes them.

use std::collections::{BTreeMap, BTreeSet};

/// The cfgs that a target's name decides. Others, such as `target_feature`, depend on the flags.
const OF_TARGET: &str =
    "unix windows target_abi target_arch target_endian target_env target_family \
    target_has_atomic target_os target_pointer_width target_vendor";

#[derive(Clone, Default)]
pub struct Settings {
    /// For each cfg that is settled, its values. A cfg that is simply on has the value `None`.
    cfgs: BTreeMap<String, BTreeSet<Option<String>>>,
    /// The cfgs that only this crate has on, so that a judge's compiler would read them as off.
    private: BTreeSet<String>,
    /// What its build script gives to `env!`.
    pub variables: BTreeMap<String, String>,
}

impl Settings {
    pub fn new<'a>(features: impl IntoIterator<Item = &'a String>) -> Settings {
        let mut settings = Settings::default();
        ["feature", "test", "doc", "docsrs", "doctest"]
            .into_iter()
            .for_each(|name| settings.settle(name));
        features.into_iter().for_each(|name| settings.set_privately(&format!("feature={name}")));
        settings
    }

    /// Settles what a target decides, given what `rustc --print=cfg` printed for it.
    pub fn set_target(&mut self, printed: &str) {
        for name in OF_TARGET.split(' ') {
            self.settle(name);
            for cfg in printed.lines().filter(|line| line.split('=').next() == Some(name)) {
                self.set(cfg);
            }
        }
    }

    /// From now on `name` is off unless it is set.
    pub fn settle(&mut self, name: &str) {
        self.cfgs.entry(name.into()).or_default();
    }

    /// Takes `name` or `name="value"`, as rustc's `--cfg` does, and returns the name.
    fn set<'a>(&mut self, cfg: &'a str) -> &'a str {
        let (name, value) =
            cfg.split_once('=').map_or((cfg, None), |(name, value)| (name, Some(value)));
        let value = value.map(|value| value.trim().trim_matches('"').to_owned());
        self.cfgs.entry(name.trim().into()).or_default().insert(value);
        name.trim()
    }

    pub fn set_privately(&mut self, cfg: &str) {
        let name = self.set(cfg);
        self.private.insert(name.into());
    }

    /// `None` if that is for the judge's compiler to say.
    pub fn holds(&self, name: &str, value: &Option<String>) -> Option<bool> {
        self.cfgs.get(name).map(|values| values.contains(value))
    }

    pub fn is_private(&self, name: &str) -> bool {
        self.private.contains(name)
    }
}
