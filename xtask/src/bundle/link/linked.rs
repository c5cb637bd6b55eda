//! The program as one crate.

use crate::bundle::load::{Crate, Outside};
use anyhow::Result;
use syntax::{Source, Tokens};

pub struct Linked<'a> {
    pub source: Source,
    pub crates: &'a [Crate<'a>],
    pub libraries: Vec<Library<'a>>,
}

/// A top-level module that was a crate.
pub struct Library<'a> {
    pub module: String,
    pub unit: &'a Crate<'a>,
}

impl<'a> Linked<'a> {
    /// The libraries that are in `tokens`, each with the brace that opens it.
    pub fn bodies(&self, tokens: &Tokens) -> Vec<(&Library<'a>, usize)> {
        let is_module = |&open: &usize| tokens.before(open, 2) == "mod";
        let modules = tokens.siblings(tokens.indices()).filter(is_module);
        let library = |name| self.libraries.iter().find(|library| library.module == name);
        let modules = modules.filter(|&open| !tokens.inside(open).is_empty());
        modules.filter_map(|open| Some((library(tokens.before(open, 1))?, open))).collect()
    }

    /// The crates from outside that the source still names.
    pub fn outside(&self) -> Result<Vec<&'a Outside>> {
        let tokens = Tokens::new(&self.source)?;
        let mut outside = Vec::from_iter(self.crates.iter().flat_map(|unit| unit.outside.values()));
        outside.sort_by_key(|kept| &kept.name);
        outside.dedup();
        outside.retain(|kept| tokens.has_word(&kept.name));
        Ok(outside)
    }
}
