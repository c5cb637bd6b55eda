//! Decides which impls, and which members of impls and traits, are live.
//!
//! No path names an impl, so it is live once it could apply: `impl Add<Edge> for Path` needs `Path`
//! to be live, and `Edge` too unless the compiler could infer it.
//! A member is live if its impl is and live code uses a member of its name.
//! Each header is read once, and a question then costs O(the types in the header).

use super::header::{header, Header};
use super::index::Index;
use super::inference::Rivals;
use super::liveness::Liveness;
use super::node::{NodeId, Role};
use super::scopes::{Nodes, Scopes, FOREIGN};
use super::standard::{is_in, INERT_ATTRIBUTES};
use super::types::TypeResolver;
use std::collections::HashMap;
use syntax::{Item, ItemKind};

enum Kind {
    /// `impl Type`, with the types that it may be for, if they are known.
    Inherent(Option<Nodes>),
    /// An impl of a trait in the bundle, whose members are pruned together with the impl's.
    BundledTrait,
    /// An impl of any other trait. The compiler or std may call its members, so none is pruned.
    ExternalTrait,
}

struct Impl {
    kind: Kind,
    /// For each type or trait in the header, what it may mean. One of each must be live.
    requirements: Vec<Nodes>,
    /// Set where the header is not understood, or an attribute macro may use any member.
    keeps_all_members: bool,
}

pub struct Impls<'a> {
    index: &'a Index<'a>,
    impls: HashMap<NodeId, Impl>,
    /// For a function or a macro call with impls inside it, the types and traits they may be for.
    nested: HashMap<NodeId, Nodes>,
}

impl<'a> Impls<'a> {
    pub fn new(index: &'a Index<'a>, scopes: &'a Scopes<'a>) -> Impls<'a> {
        let resolver = TypeResolver { index, scopes };
        let ids = index.ids().filter(|&id| matches!(index.nodes[id].role, Role::Impl));
        let headers: Vec<(NodeId, Header)> =
            ids.map(|id| (id, header(index.tokens, index.nodes[id].item))).collect();
        let rivals = Rivals::new(resolver, &headers);
        let read = |(id, header): &(NodeId, Header<'a>)| {
            let mut block = Impl::read(resolver, *id, header);
            block.requirements.extend(rivals.named_types(*id, header));
            (*id, block)
        };
        let impls = headers.iter().map(read).collect();
        let mut nested = HashMap::new();
        for (&id, words) in &index.hidden_impls {
            let mut types = resolver.named_anywhere(words.iter().copied().collect());
            // By the orphan rule, an impl names a type or a trait of its own crate.
            types.retain(|&named| index.nodes[named].library == index.nodes[id].library);
            nested.insert(id, types);
        }
        Impls { index, impls, nested }
    }

    /// Whether what is live so far makes the node live, although no path names it.
    pub fn implies(&self, id: NodeId, live: &Liveness) -> bool {
        let is_needed = match self.index.nodes[id].role {
            Role::Impl => self.impls[&id].is_needed(live),
            Role::Member { owner } => self.needs_member(id, owner, live),
            _ => false,
        };
        is_needed || self.nested.get(&id).is_some_and(|types| any_is_live(types, live))
    }

    /// Whether the members of `owner`, a trait or an impl, must match those of a trait in the bundle.
    pub fn shares_members(&self, owner: NodeId) -> bool {
        match self.impls.get(&owner) {
            None | Some(Impl { kind: Kind::BundledTrait, .. }) => true,
            Some(Impl { kind: Kind::ExternalTrait, keeps_all_members, .. }) => *keeps_all_members,
            Some(Impl { kind: Kind::Inherent(_), .. }) => false,
        }
    }

    fn needs_member(&self, id: NodeId, owner: NodeId, live: &Liveness) -> bool {
        let (member, used) = (self.index.nodes[id].item, &live.members);
        let block = self.impls.get(&owner);
        let is_unprunable =
            member.kind == ItemKind::Alias || block.is_some_and(|block| block.keeps_all_members);
        let is_used = |by_path: &dyn Fn(&str) -> bool| match self.index.name(id) {
            Some(name) if !is_unprunable => {
                by_path(name) || used.methods.contains(name) && self.takes_self(member)
            }
            _ => true,
        };
        match block.map(|block| (block, &block.kind)) {
            Some((block, Kind::Inherent(Some(types)))) => {
                let is_on_type =
                    |name: &str| types.iter().any(|&id| used.of_type.contains(&(id, name)));
                block.can_apply(live)
                    && is_used(&|name| used.of_any_type.contains(name) || is_on_type(name))
            }
            Some((block, Kind::Inherent(None))) => {
                block.can_apply(live) && is_used(&|name| used.associated.contains(name))
            }
            Some((_, Kind::ExternalTrait)) => live.nodes[owner],
            // A trait's own member, or one that implements it.
            None | Some((_, Kind::BundledTrait)) => {
                let is_named =
                    |name: &str| used.associated.contains(name) || used.defined.contains(name);
                live.nodes[owner] && is_used(&is_named)
            }
        }
    }

    fn takes_self(&self, member: &Item) -> bool {
        let signature = member.keyword..member.body.unwrap_or(member.tokens.end);
        member.kind == ItemKind::Function && self.index.tokens.says(signature, "self")
    }
}

impl Impl {
    fn read(resolver: TypeResolver, id: NodeId, header: &Header) -> Impl {
        let (node, tokens) = (&resolver.index.nodes[id], resolver.index.tokens);
        let is_macro = |name| name != "cfg_attr" && !is_in(INERT_ATTRIBUTES, name);
        let attributes = node.item.attributes(tokens);
        let mut keeps_all_members =
            attributes.iter().any(|attribute| is_macro(tokens.text(attribute.name)));
        let definitions = |path| resolver.definitions(id, path);
        let traits = header.trait_path.as_ref().and_then(definitions);
        let kind = if !header.of_trait {
            // `impl dyn Trait` is for no one type.
            let is_type = |&id: &NodeId| matches!(resolver.index.nodes[id].role, Role::Type);
            let types = header.type_paths.first().and_then(definitions);
            Kind::Inherent(types.filter(|types| types.iter().all(is_type)))
        } else if traits.is_some() {
            Kind::BundledTrait
        } else {
            let may_be_bundled =
                |path| resolver.candidates(id, path).iter().any(|&id| id != FOREIGN);
            keeps_all_members |= header.trait_path.as_ref().is_none_or(may_be_bundled);
            Kind::ExternalTrait
        };
        Impl { kind, requirements: Vec::from_iter(traits), keeps_all_members }
    }

    /// An inherent impl is kept only for the sake of its live members.
    fn is_needed(&self, live: &Liveness) -> bool {
        let is_inherent = matches!(self.kind, Kind::Inherent(_));
        (!is_inherent || self.keeps_all_members) && self.can_apply(live)
    }

    fn can_apply(&self, live: &Liveness) -> bool {
        self.requirements.iter().all(|candidates| any_is_live(candidates, live))
    }
}

fn any_is_live(nodes: &Nodes, live: &Liveness) -> bool {
    nodes.iter().any(|&id| live.nodes[id])
}
