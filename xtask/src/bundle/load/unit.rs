//! One crate of the program.

use super::settings::Settings;
use cargo_metadata::{Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use syntax::Source;

/// A place in the list of loaded crates.
pub type CrateId = usize;
pub const SOLVER: CrateId = 0;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub settings: Settings,
    /// The bundled dependencies, by the names that this crate's code calls them.
    pub dependencies: BTreeMap<String, CrateId>,
    /// The dependencies that the judge provides, by the same names.
    pub outside: BTreeMap<String, Outside>,
    pub source: Source,
    /// Why `source` is only a stand-in. That is no fault until live code uses it.
    pub obstacle: Option<Obstacle>,
    /// If it is not built on this system, the cfgs of those on which it is.
    pub systems: BTreeSet<String>,
    /// A crate from outside that has its own copy of this one.
    pub also_inside: Option<&'a str>,
}

/// Why a crate has only a stand-in. Each string is the reason to give the user.
pub enum Obstacle {
    /// The stand-in has a macro of each of its names.
    ProcMacro(String),
    /// The stand-in is empty.
    Missing(String),
    /// The stand-in is empty, and the crate will be loaded if live code turns out to use it.
    Deferred,
}

/// Live code uses a crate that was deferred.
#[derive(Debug)]
pub struct NeedsDeferred;

impl fmt::Display for NeedsDeferred {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a dependency that the program needs is not loaded")
    }
}

impl std::error::Error for NeedsDeferred {}

/// A library that stays a dependency of the bundle.
#[derive(Clone, PartialEq)]
pub struct Outside {
    /// What a judge calls it in code.
    pub name: String,
    pub id: cargo_metadata::PackageId,
    pub version: String,
    pub features: Vec<String>,
}
