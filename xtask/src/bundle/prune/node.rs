//! A piece of the bundle that is kept or dropped whole.

use std::ops::Range;
use syntax::imports::Import;
use syntax::Item;

/// An entry of the syntax tree has the same number as a node. The imports follow them.
pub type NodeId = usize;
/// The bundle's own module.
pub const ROOT: NodeId = 0;

pub enum Role {
    Module,
    /// A struct, an enum or a union.
    Type,
    Trait,
    Alias,
    /// A function, a const or a static.
    Value,
    ExternCrate,
    Import(Import),
    Macro,
    Impl,
    /// An item of the impl or trait `owner`.
    Member {
        owner: NodeId,
    },
    /// A `use`, an `extern` block or an expanded macro call: it lives while one of its children does.
    Holder,
    /// A macro call that could not be expanded, and so may declare or import anything.
    Opaque,
    /// A test, or an item under a cfg that never holds.
    Off,
}

pub struct Node<'a> {
    pub role: Role,
    pub item: &'a Item,
    pub parent: NodeId,
    pub module: NodeId,
    /// The top-level module that it is in, if that was a library.
    pub library: Option<NodeId>,
    /// Its tokens, without those of its children.
    pub own: Range<usize>,
    /// The written tokens whose removal removes it. In a macro's rules, several nodes share them.
    pub site: Option<Range<usize>>,
    /// Whether it is live from the start, as the solver's own code and exported symbols are.
    pub is_root: bool,
}

impl Node<'_> {
    pub fn import(&self) -> Option<&Import> {
        match &self.role {
            Role::Import(import) => Some(import),
            _ => None,
        }
    }
}
