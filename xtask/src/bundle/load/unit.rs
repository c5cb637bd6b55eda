//! One crate of the program.

use crate::bundle::syntax::Source;
use cargo_metadata::{Package, Target};
use std::collections::{BTreeMap, BTreeSet};

pub type Features = BTreeSet<String>;
/// A place in the list of loaded crates.
pub type CrateId = usize;
pub const SOLVER: CrateId = 0;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: Features,
    /// By the names that this crate's code calls them.
    pub dependencies: BTreeMap<String, CrateId>,
    pub source: Source,
}
