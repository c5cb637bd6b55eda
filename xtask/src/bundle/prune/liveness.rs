//! All that is known to be needed so far. It only ever grows.

use super::node::NodeId;
use std::collections::HashSet;

#[derive(Default)]
pub struct Liveness<'a> {
    pub nodes: Vec<bool>,
    /// The written tokens that some live node is made from.
    pub tokens: Vec<bool>,
    /// The macros that are called, as against only imported.
    pub called: HashSet<NodeId>,
    pub members: MemberNames<'a>,
}

/// The names by which live code may reach a member of a trait or an impl.
#[derive(Default)]
pub struct MemberNames<'a> {
    /// The names called as `value.name()`, which reaches only a member that takes `self`.
    pub methods: HashSet<&'a str>,
    /// The names used as `Anything::name`.
    pub associated: HashSet<&'a str>,
    /// The associated names whose type is not known, so that they may be any type's.
    pub of_any_type: HashSet<&'a str>,
    /// The associated names whose type is known, each with that type.
    pub of_type: HashSet<(NodeId, &'a str)>,
    /// The members that a live trait or trait impl defines. Its other impls must keep them too.
    pub defined: HashSet<&'a str>,
}
