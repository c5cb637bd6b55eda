//! Asks rustc about the system that a program is built for.

use super::request::Tools;
use super::settings::Settings;
use anyhow::Result;

/// The cfgs that a target's name decides. Others, such as `target_feature`, depend on the flags.
const DECIDED: &str = "unix windows target_abi target_arch target_endian target_env target_family \
    target_has_atomic target_os target_pointer_width target_vendor";

/// What `rustc --print cfg` says of one target.
pub struct System(String);

impl System {
    pub fn named(target: &str, tools: &dyn Tools) -> Result<System> {
        tools.rustc(&["--print=cfg", "--target", target]).map(System)
    }

    pub fn apply(&self, settings: &mut Settings) {
        for name in DECIDED.split(' ') {
            settings.settle(name);
            for cfg in self.0.lines().filter(|line| line.split('=').next() == Some(name)) {
                settings.set(cfg);
            }
        }
    }
}
