//! Drops the library code that the solver cannot reach.
//!
//! Compiling does not prove a removal safe: without a `Drop` impl, an override, a variant or a
//! const that a pattern names, a program still builds and prints something else. So this works
//! without types and errs toward keeping. Every word of live code counts as a use of anything it
//! could name, and fields and variants are never touched.

mod cuts;
mod fastout;
mod header;
mod impls;
mod index;
mod inference;
mod liveness;
mod macros;
mod mentions;
mod nested;
mod node;
mod reach;
mod scopes;
mod sites;
mod standard;
mod types;
mod variables;

use super::link::Linked;
use anyhow::Result;
use cuts::Cuts;
use index::Index;
use reach::Reach;
use scopes::Scopes;
use syntax::{Tokens, Tree};

/// Refuses if what is left needs a crate that cannot be bundled. With `keeps_all`, that is the
/// only thing to find out.
pub fn prune(linked: Linked, keeps_all: bool) -> Result<Linked> {
    if keeps_all && linked.libraries.iter().all(|library| library.unit.obstacle.is_none()) {
        return Ok(linked);
    }
    let tree = Tree::new(Tokens::new(&linked.source)?);
    let mut index = Index::new(&tree, &linked.libraries);
    index.nodes.iter_mut().for_each(|node| node.is_root |= keeps_all);
    let scopes = Scopes::new(&index);
    let mut reach = Reach::new(&index, &scopes);
    let edits = match keeps_all {
        true => reach.spread().map(|_| Vec::new())?,
        false => loop {
            let cuts = Cuts::new(&index, reach.spread()?);
            let loops = cuts.broken_loops();
            if loops.is_empty() {
                break cuts.edits();
            }
            loops.into_iter().for_each(|tokens| reach.keep(tokens));
        },
    };
    let names = reach.fastout;
    fastout::expand(Linked { source: linked.source.edited(edits), ..linked }, &names)
}
