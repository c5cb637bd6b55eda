//! A finished bundle.

use super::emit::Style;
use super::link::Linked;
use super::load::{Crate, Outside, SOLVER};
use crate::cargo::Selection;
use anyhow::Result;
use cargo_metadata::{Edition, PackageId};
use std::ops::Range;
use syntax::{Source, Tokens};

pub struct Bundle {
    pub(super) source: Source,
    pub edition: Edition,
    pub style: Style,
    /// Whether the solver's own crate has an `unsafe`.
    pub has_own_unsafe: bool,
    /// Whether its code reads `ONLINE_JUDGE`.
    pub asks_if_at_a_judge: bool,
    other_editions: Vec<OtherEdition>,
    /// The crates that it needs from the judge.
    pub(super) outside: Vec<Outside>,
    pub(super) selection: Selection,
}

/// A crate in the bundle that was written for another edition.
struct OtherEdition {
    name: String,
    edition: Edition,
    bytes: Vec<Range<usize>>,
}

impl Bundle {
    pub(super) fn describing(
        source: Source,
        style: Style,
        edition: Edition,
        selection: &Selection,
        linked: &Linked,
    ) -> Result<Bundle> {
        let mut other_editions = Vec::new();
        if linked.crates.iter().any(|unit| unit.target.edition != edition) {
            other_editions = by_crate(&Tokens::new(&source)?, linked);
            other_editions.retain(|other| other.edition != edition);
        }
        Ok(Bundle {
            source,
            edition,
            style,
            has_own_unsafe: Tokens::new(&linked.crates[SOLVER].source)?.has_word("unsafe"),
            asks_if_at_a_judge: Tokens::new(&linked.source)?.has_word("ONLINE_JUDGE"),
            other_editions,
            outside: linked.outside()?.into_iter().cloned().collect(),
            selection: selection.clone(),
        })
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The packages that it needs from the judge.
    pub fn kept(&self) -> impl Iterator<Item = &PackageId> {
        self.outside.iter().map(|outside| &outside.id)
    }

    pub fn mixed_editions(&self) -> Option<String> {
        let describe =
            |other: &OtherEdition| format!("{} is edition {}", other.name, other.edition);
        let others = Vec::from_iter(self.other_editions.iter().map(describe)).join(", ");
        let edition = self.edition;
        (!others.is_empty()).then(|| format!("{others}, but the bundle is edition {edition}"))
    }

    /// The bytes of the crates that were written for another edition, if that `is_wanted`.
    pub(super) fn bytes_in(&self, is_wanted: impl Fn(Edition) -> bool) -> Vec<&Range<usize>> {
        let wanted = self.other_editions.iter().filter(|other| is_wanted(other.edition));
        wanted.flat_map(|other| &other.bytes).collect()
    }
}

/// The libraries that pruning has left, and the solver, which has the bytes between them.
fn by_crate(tokens: &Tokens, linked: &Linked) -> Vec<OtherEdition> {
    let describe = |unit: &Crate, bytes| OtherEdition {
        name: unit.package.name.to_string(),
        edition: unit.target.edition,
        bytes,
    };
    let (mut crates, mut between, mut done) = (Vec::new(), Vec::new(), 0);
    for (library, open) in linked.bodies(tokens) {
        let bytes = tokens.bytes(open..tokens.after(open));
        between.push(std::mem::replace(&mut done, bytes.end)..bytes.start);
        if library.unit.obstacle.is_none() {
            crates.push(describe(library.unit, vec![bytes]));
        }
    }
    between.push(done..tokens.source.text().len());
    crates.insert(0, describe(&linked.crates[SOLVER], between));
    crates
}
