//! A piece of the bundle that is kept or dropped whole.

use crate::bundle::syntax::imports::Import;
use std::ops::Range;

pub type NodeId = usize;
/// The bundle's own module.
pub const ROOT: NodeId = 0;

pub enum Role {
    Module,
    /// A struct, enum, union or trait.
    Nominal,
    Alias,
    /// A function, const, static or `extern` item.
    Value,
    Import(Import),
    MacroRules,
    /// A macro call that stands for items.
    MacroCall,
    /// It matters only while all that `header` names does.
    Impl {
        header: Vec<Vec<String>>,
        inherent: bool,
    },
    /// An item of the inherent impl `owner`. One without a name is a macro call.
    Member {
        owner: NodeId,
        name: Option<String>,
    },
}

pub struct Node {
    pub role: Role,
    pub module: NodeId,
    pub tokens: Range<usize>,
    pub facts: Facts,
}

/// How a node can be reached.
#[derive(Default)]
pub struct Facts {
    /// What it is called in its module.
    pub names: Vec<String>,
    pub private: bool,
    /// Its names are types or traits of their own, and no aliases.
    pub nominal: bool,
    /// If it may declare an alias: the words that could name the type behind it.
    pub aliased: Vec<String>,
    pub variants: Vec<String>,
    /// A trait's items. Calling one needs the trait in scope, but not by name.
    pub members: Vec<String>,
    /// If there may be an impl inside it: the words that could name the impl's type or trait.
    pub hidden_impl: Vec<String>,
    /// It may import anything at all into its module.
    pub opens_module: bool,
    /// It is the solver's, or the linker can see it.
    pub always: bool,
}

impl Node {
    pub fn import(&self) -> Option<&Import> {
        match &self.role {
            Role::Import(import) => Some(import),
            _ => None,
        }
    }
}

pub fn is_linker_attribute(word: &str) -> bool {
    ["no_mangle", "export_name", "link_section", "global_allocator", "panic_handler", "global_asm"]
        .contains(&word)
}
