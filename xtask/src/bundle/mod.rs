//! Turns a binary and its libraries into one source file that behaves as `cargo run` does, or
//! refuses with a file, a line and a reason.
//!
//! resolve -> load (cfg, strip) -> link -> prune -> hazards -> layout -> verify

mod cfg;
mod editions;
mod environment;
mod hazards;
mod imports;
mod layout;
mod link;
mod load;
mod prune;
mod resolve;
mod source;
mod strip;
mod tokens;
mod verify;

use crate::program::Program;
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
use cargo_metadata::Edition;
pub use layout::Style;
use source::Source;
use std::path::{Path, PathBuf};
pub use verify::Compiled;

/// How every bundle begins, which also tells one from a user's file.
const SIGNATURE: &str = "// Bundled by `cargo xtask bundle`";

/// Whether the first line is exactly one that [`Bundle::new`] writes.
pub fn is_bundle(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let fields = head.lines().next().and_then(|line| {
        line.strip_prefix(SIGNATURE)?.strip_prefix(": ")?.strip_suffix('.')?.split_once(", Rust ")
    });
    fields.is_some_and(|(name, edition)| !name.contains(' ') && edition.parse::<u16>().is_ok())
}

#[derive(Clone, Copy)]
pub struct Options {
    pub prune: bool,
    pub style: Style,
}

impl Default for Options {
    fn default() -> Options {
        Options { prune: true, style: Style::Readable }
    }
}

pub struct Bundle {
    source: Source,
    pub edition: Edition,
    other_editions: Vec<OtherEdition>,
}

/// A crate that was written for another edition than the bundle's.
struct OtherEdition {
    name: String,
    edition: Edition,
    folder: PathBuf,
}

impl Bundle {
    pub fn new(workspace: &Workspace, solver: &Solver, options: Options) -> Result<Bundle> {
        let crates = resolve::crates(&workspace.metadata, solver)?;
        let linked = link::link(&crates)?;
        let kept = if options.prune { prune::prune(&linked)? } else { linked.source };
        hazards::check(&kept)?;

        let edition = solver.edition();
        let mut source = Source::from(format!("{SIGNATURE}: {}, Rust {edition}.\n", solver.name()));
        source.append(&layout::lay_out(&kept, &linked.libraries, options.style)?);
        let others =
            crates.iter().filter(|unit| unit.target.edition != edition).map(|unit| OtherEdition {
                name: unit.package.name.to_string(),
                edition: unit.target.edition,
                folder: unit.target.src_path.as_std_path().with_file_name(""),
            });
        Ok(Bundle { source, edition, other_editions: others.collect() })
    }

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

/// The solver's bundle, compiled as a judge would but for any extra `flags`.
pub fn program(workspace: &Workspace, solver: &Solver, flags: &[&str]) -> Result<Program> {
    let bundle = Bundle::new(workspace, solver, Options::default())?;
    Ok(bundle.compile(Path::new("rustc"), flags)?.program)
}
