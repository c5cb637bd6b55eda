//! What every part of linking knows.

use super::declarations::Declaration;
use super::homes::Homes;
use super::outline::Outline;
use crate::bundle::load::{Crate, CrateId, SOLVER};
use cargo_metadata::Edition;
use std::collections::BTreeSet;

pub struct Linker<'a> {
    pub crates: &'a [Crate<'a>],
    /// The bundle's edition, which need not be the solver's.
    pub edition: Edition,
    pub outlines: Vec<Outline<'a>>,
    pub homes: Homes,
    /// Every `extern crate` of every crate.
    pub declarations: Vec<Declaration>,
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

    /// Whether a crate is older than edition 2024, in a bundle of that edition.
    pub fn moves_to_2024(&self, id: CrateId) -> bool {
        self.crates[id].target.edition < Edition::E2024 && self.edition >= Edition::E2024
    }

    pub fn declared_in(&self, id: CrateId) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(move |declaration| declaration.home == id)
    }

    /// The crate in the bundle that a declaration names.
    pub fn bundled(&self, Declaration { home, real, .. }: &Declaration) -> Option<CrateId> {
        (real == "self").then_some(*home).or(self.crates[*home].dependencies.get(real).copied())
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
