//! Lets Cargo run the build scripts, and takes from each what it gives to its crate.

use super::request::Tools;
use super::settings::Settings;
use anyhow::{Context, Result};
use cargo_metadata::{BuildScript, Message, Package, Target};

/// Every Rust program is linked with these anyway.
const SYSTEM_LIBRARIES: [&str; 6] = ["c", "dl", "m", "pthread", "rt", "util"];

pub struct Scripts(Vec<BuildScript>);

pub fn script(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_custom_build())
}

impl Scripts {
    pub fn run(target: Option<&str>, tools: &dyn Tools) -> Result<Scripts> {
        let arguments = target.map_or(Vec::new(), |target| vec!["--target", target]);
        let ran = tools.cargo_check(&arguments)?.into_iter().filter_map(|message| match message {
            Message::BuildScriptExecuted(script) => Some(script),
            _ => None,
        });
        let mut scripts: Vec<BuildScript> = ran.collect();
        // A package that a build tool also uses may run twice, with other features. Only under
        // `--target` does the folder tell which run is the program's.
        let is_twice = |script: &BuildScript| {
            scripts.iter().any(|other| other.package_id == script.package_id && other != script)
        };
        if target.is_none() && scripts.iter().any(is_twice) {
            let version = tools.rustc(&["-vV"])?;
            let host = version.lines().find_map(|line| line.strip_prefix("host: "));
            return Scripts::run(Some(host.context("rustc names no host")?), tools);
        }
        scripts.sort_by_key(|script| script.out_dir.iter().rev().nth(4) != target);
        Ok(Scripts(scripts))
    }

    /// Adds what `package`'s script has set, and returns any native library that it links.
    pub fn apply(&self, package: &Package, settings: &mut Settings) -> Result<Option<String>> {
        let ran = self.0.iter().find(|script| script.package_id == package.id);
        let ran =
            ran.with_context(|| format!("Cargo did not run the build script of {}", package.name))?;
        // A cfg that the script could have set and did not is off for good, so its code can go.
        let text = script(package).and_then(|own| std::fs::read_to_string(&own.src_path).ok());
        let mentions = text.iter().flat_map(|text| text.split("rustc-cfg=").skip(1));
        let names = mentions.filter_map(|rest| Some(rest.split_once('"')?.0));
        let is_name =
            |name: &&str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        names.filter(is_name).for_each(|name| settings.settle(name));
        ran.cfgs.iter().for_each(|cfg| settings.set_privately(cfg));
        settings.variables.extend(ran.env.iter().cloned());
        settings.variables.insert("OUT_DIR".into(), ran.out_dir.to_string());
        let is_own = |library: &&str| {
            !SYSTEM_LIBRARIES.contains(&library.strip_prefix("dylib=").unwrap_or(library))
        };
        let native = ran.linked_libs.iter().map(|library| library.as_str()).find(is_own);
        Ok(native.map(|library| library.rsplit('=').next().unwrap_or(library).to_owned()))
    }
}
