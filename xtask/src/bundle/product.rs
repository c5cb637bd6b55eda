//! A finished bundle.

use super::emit::Style;
use super::link::Linked;
use super::load::{Outside, Request, SOLVER};
use crate::workspace::Solver;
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
    pub(super) other_editions: Vec<OtherEdition>,
    /// The crates that it needs from the judge.
    pub(super) outside: Vec<Outside>,
    /// The solver's name, and what picks it out on Cargo's command line.
    pub(super) name: String,
    pub(super) selection: Vec<String>,
}

/// A crate in the bundle that was written for another edition.
pub(super) struct OtherEdition {
    name: String,
    pub edition: Edition,
    pub bytes: Vec<Range<usize>>,
}

impl Bundle {
    pub(super) fn describing(
        source: Source,
        style: Style,
        request: Request,
        linked: &Linked,
    ) -> Result<Bundle> {
        let (Request { solver, edition, .. }, mut others) = (request, Vec::new());
        if linked.crates.iter().any(|unit| unit.target.edition != edition) {
            others = by_crate(&Tokens::new(&source)?, solver, linked);
            others.retain(|other| other.edition != edition);
        }
        let outside = linked.outside()?.into_iter().cloned().collect();
        let name = solver.name().into();
        let selection = request.selection().into_iter().map(String::from).collect();
        let has_own_unsafe = has_word(&linked.crates[SOLVER].source, "unsafe")?;
        Ok(Bundle {
            source,
            edition,
            style,
            has_own_unsafe,
            other_editions: others,
            outside,
            name,
            selection,
        })
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The packages that it needs from the judge.
    pub fn kept(&self) -> impl Iterator<Item = &PackageId> {
        self.outside.iter().map(|outside| &outside.id)
    }

    pub fn asks_if_at_a_judge(&self) -> Result<bool> {
        has_word(&self.source, "ONLINE_JUDGE")
    }

    pub fn mixed_editions(&self) -> Option<String> {
        let others = self
            .other_editions
            .iter()
            .map(|other| format!("{} is edition {}", other.name, other.edition));
        let others = others.collect::<Vec<_>>().join(", ");
        (!others.is_empty())
            .then(|| format!("{others}, but the bundle is edition {}", self.edition))
    }
}

/// Outside comments and strings.
fn has_word(source: &Source, word: &str) -> Result<bool> {
    Ok(source.text().contains(word) && {
        let tokens = Tokens::new(source)?;
        tokens.indices().any(|index| tokens.text(index) == word)
    })
}

/// The libraries that pruning has left, and the solver, which has the bytes between them.
fn by_crate(tokens: &Tokens, solver: &Solver, linked: &Linked) -> Vec<OtherEdition> {
    let (mut crates, mut between, mut done) = (Vec::new(), Vec::new(), 0);
    for (library, open) in linked.bodies(tokens) {
        let bytes = tokens.bytes(open..tokens.after(open));
        between.push(std::mem::replace(&mut done, bytes.end)..bytes.start);
        let (name, edition) = (library.unit.package.name.to_string(), library.unit.target.edition);
        crates.extend(library.unit.obstacle.is_none().then(|| OtherEdition {
            name,
            edition,
            bytes: vec![bytes],
        }));
    }
    between.push(done..tokens.source.text().len());
    crates.insert(
        0,
        OtherEdition {
            name: solver.package.name.to_string(),
            edition: solver.binary.edition,
            bytes: between,
        },
    );
    crates
}
