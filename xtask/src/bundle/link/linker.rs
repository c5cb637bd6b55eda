//! What every part of linking knows.

use super::homes::Homes;
use super::outline::Outline;
use crate::bundle::load::{Crate, CrateId, SOLVER};
use cargo_metadata::Edition;
use std::collections::BTreeSet;

pub struct Linker<'a> {
    pub crates: &'a [Crate<'a>],
    pub outlines: Vec<Outline<'a>>,
    pub homes: Homes,
    /// Each crate's module. The solver's is empty.
    pub names: Vec<String>,
    /// Every word in any macro's rules: it may come to stand wherever the macro is called.
    pub macro_words: BTreeSet<&'a str>,
    pub quoting_macros: BTreeSet<&'a str>,
}

impl Linker<'_> {
    pub fn libraries(&self) -> std::ops::Range<CrateId> {
        1..self.crates.len()
    }

    pub fn edition(&self, id: CrateId) -> Edition {
        self.crates[id].target.edition
    }

    /// The path of a crate's root in the bundle.
    pub fn root(&self, id: CrateId) -> String {
        if id == SOLVER {
            "crate".into()
        } else {
            format!("crate::{}", self.names[id])
        }
    }
}
