//! Drops the library code that the solver cannot reach.
//!
//! Compiling does not prove a removal safe: without a `Drop` impl, an override, a variant or a
//! const that a pattern names, a program still builds and prints something else. So this works
//! without types and errs toward keeping. Every word of live code counts as a use of anything it
//! could name, and fields, variants and the members of trait impls are never touched.

mod expansion;
mod index;
mod mentions;
mod node;
mod reach;
mod scopes;

use super::link::Linked;
use super::syntax::imports;
use super::syntax::{Edit, Tokens};
use anyhow::Result;
use index::Index;
use syn::spanned::Spanned;

pub fn prune(linked: Linked) -> Result<Linked> {
    let (file, tokens) = (linked.source.parse()?, Tokens::new(&linked.source)?);
    let index = Index::new(&file, &tokens, &linked.libraries);
    let live = reach::live_nodes(&index);
    let delete =
        |node: &node::Node| Edit::delete(tokens.bytes(node.tokens.clone()), linked.source.text());
    let dead =
        index.nodes.iter().zip(&live).filter(|(node, &live)| !live && node.import().is_none());
    let mut edits: Vec<Edit> = dead.map(|(node, _)| delete(node)).collect();
    for item in index.use_items.iter().filter(|item| live[item.nodes.clone()].contains(&false)) {
        edits.push(
            match imports::render(item.tree, &mut live[item.nodes.clone()].iter().copied()) {
                Some(tree) => Edit::replace(item.tree.span().byte_range(), tree),
                None => delete(&index.nodes[item.nodes.start]),
            },
        );
    }
    Ok(Linked { source: linked.source.edited(edits), ..linked })
}
