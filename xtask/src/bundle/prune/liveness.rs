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
    /// `value.name()`, which needs a `self`.
    pub methods: HashSet<&'a str>,
    /// `Anything::name`.
    pub associated: HashSet<&'a str>,
    /// Of those, the ones that follow a type which could be any.
    pub of_any_type: HashSet<&'a str>,
    /// And the ones that follow a known type.
    pub of_type: HashSet<(NodeId, &'a str)>,
    /// Some live trait or impl of one has this member, so the others must.
    pub defined: HashSet<&'a str>,
}
