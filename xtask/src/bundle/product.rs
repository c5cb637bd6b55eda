//! A finished bundle.

use super::syntax::Source;
use cargo_metadata::Edition;
use std::path::PathBuf;

pub struct Bundle {
    pub(super) source: Source,
    pub edition: Edition,
    pub(super) other_editions: Vec<OtherEdition>,
}

/// A crate that was written for another edition than the bundle's.
pub(super) struct OtherEdition {
    pub(super) name: String,
    pub(super) edition: Edition,
    pub(super) folder: PathBuf,
}

impl Bundle {
    pub fn text(&self) -> &str {
        self.source.text()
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
