//! Turns a binary and its libraries into one source file that behaves as `cargo run` does, or
//! refuses with a file, a line and a reason.
//!
//! Each stage is a folder that uses only those before it: load, link, prune, emit, verify.

mod boundary;
mod emit;
mod fallback;
mod link;
mod load;
mod product;
mod prune;
mod verify;

use crate::cargo::Selection;
use anyhow::Result;
pub use emit::Style;
pub use fallback::retry_unpruned;
pub use load::{dependency_names, is_called, Request};
use load::{Crate, Loader, NeedsDeferred};
pub use product::Bundle;
pub use verify::UNOPTIMISED;

/// How every bundle begins, which also tells one from a user's file.
const SIGNATURE: &str = "// Bundled by `cargo xtask bundle`";

/// How often rustc is asked to mend old code. It stops at the first of its passes that finds
/// errors, and three passes can.
const MENDING_ROUNDS: usize = 3;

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
    /// A bundle that is larger than this as written is minified.
    pub max_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options { prune: true, style: Style::AsWritten, max_bytes: usize::MAX }
    }
}

impl Bundle {
    /// `selection` is the requested program on Cargo's command line.
    pub fn new(request: Request, selection: &Selection, options: Options) -> Result<Bundle> {
        let bundle = |loader: &Loader| from_crates(&loader.crates, request, selection, options);
        let load_and_bundle = |mut loader| match bundle(&loader) {
            Err(error) if error.is::<NeedsDeferred>() => {
                loader.load_deferred()?;
                bundle(&loader)
            }
            result => result,
        };
        let bundled = Loader::load(request, selection).and_then(load_and_bundle);
        bundled.map_err(boundary::refusal_as_rejection)
    }
}

fn from_crates(
    crates: &[Crate],
    request: Request,
    selection: &Selection,
    options: Options,
) -> Result<Bundle> {
    let linked = link::link(crates, request.edition)?;
    let kept = prune::prune(linked, !options.prune)?;
    let mut heading = format!("{SIGNATURE}: {}, Rust {}.\n", request.binary.name, request.edition);
    heading.extend(request.target.map(|target| format!("// For {target} only.\n")));
    let in_style = |style| {
        let describe =
            |source| Bundle::describing(source, style, request.edition, selection, &kept);
        let mut bundle = describe(emit::emit(&kept, &heading, style)?)?;
        for _ in 0..MENDING_ROUNDS {
            let Some(source) = verify::mended(&bundle)? else { break };
            bundle = describe(source)?;
        }
        anyhow::Ok(bundle)
    };
    let mut bundle = in_style(options.style)?;
    if bundle.style == Style::AsWritten && bundle.text().len() > options.max_bytes {
        bundle = in_style(Style::Minified)?;
    }
    verify::check_type_names(&bundle)?;
    Ok(bundle)
}
