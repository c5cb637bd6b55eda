//! Turns a binary and its libraries into one source file that behaves as `cargo run` does, or
//! refuses with a file, a line and a reason.
//!
//! Each stage is a folder that uses only those before it: syntax, load, link, prune, emit, verify.

mod emit;
mod link;
mod load;
mod product;
mod prune;
mod syntax;
mod verify;

use crate::program::Program;
use crate::workspace::{Solver, Workspace};
use anyhow::Result;
pub use emit::Style;
pub use product::Bundle;
use product::OtherEdition;
use std::path::Path;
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

impl Bundle {
    pub fn new(workspace: &Workspace, solver: &Solver, options: Options) -> Result<Bundle> {
        let edition = solver.edition();
        let first_line = format!("{SIGNATURE}: {}, Rust {edition}.\n", solver.name());

        let crates = load::load(&workspace.metadata, solver)?;
        let linked = link::link(&crates)?;
        let kept = if options.prune { prune::prune(linked)? } else { linked };
        let source = emit::emit(&kept, first_line, options.style)?;

        let others =
            crates.iter().filter(|unit| unit.target.edition != edition).map(|unit| OtherEdition {
                name: unit.package.name.to_string(),
                edition: unit.target.edition,
                folder: unit.target.src_path.as_std_path().with_file_name(""),
            });
        Ok(Bundle { source, edition, other_editions: others.collect() })
    }
}

/// The solver's bundle, compiled as a judge would but for any extra `flags`.
pub fn program(workspace: &Workspace, solver: &Solver, flags: &[&str]) -> Result<Program> {
    let bundle = Bundle::new(workspace, solver, Options::default())?;
    Ok(bundle.compile(Path::new("rustc"), flags)?.program)
}
