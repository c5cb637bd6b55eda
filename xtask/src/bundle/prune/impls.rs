//! Impls and their members are never named by a path, so they live by what else does.

use super::header::{header, TypePath};
use super::index::Index;
use super::liveness::Liveness;
use super::node::{NodeId, Role};
use super::scopes::{Nodes, Scopes, FOREIGN};
use super::standard::{is_in, INERT_ATTRIBUTES, INPUT_TRAITS};
use crate::bundle::syntax::{Item, ItemKind};
use std::collections::{HashMap, HashSet};

/// How many aliases in a row are looked through.
const LONGEST_ALIAS_CHAIN: usize = 8;

enum Kind {
    /// With the types that it may be for, if they are known.
    Inherent(Option<Nodes>),
    /// Of a trait whose members are pruned with its own.
    OwnTrait,
    /// Of a trait from outside, whose members the language itself may call.
    ForeignTrait,
}

struct Impl {
    kind: Kind,
    /// It cannot apply while every node in one of these sets is dead.
    needs: Vec<Nodes>,
    /// An attribute macro reads it, and may make anything of its members.
    is_whole: bool,
}

pub struct Impls<'a> {
    index: &'a Index<'a>,
    scopes: &'a Scopes<'a>,
    impls: HashMap<NodeId, Impl>,
    /// For a node with impls inside it, the types and traits that they may be for.
    hidden: HashMap<NodeId, Nodes>,
}

impl<'a> Impls<'a> {
    pub fn new(index: &'a Index<'a>, scopes: &'a Scopes<'a>) -> Impls<'a> {
        let mut new = Impls { index, scopes, impls: HashMap::new(), hidden: HashMap::new() };
        let ids = index.ids().filter(|&id| matches!(index.nodes[id].role, Role::Impl));
        new.impls = ids.map(|id| (id, new.read(id))).collect();
        for (&id, words) in &index.hidden_impls {
            let mut types = new.types_named(words.iter().copied().collect());
            // By the orphan rule, an impl names a type or a trait of its own crate.
            types.retain(|&it| index.nodes[it].library == index.nodes[id].library);
            new.hidden.insert(id, types);
        }
        new
    }

    pub fn implies(&self, id: NodeId, live: &Liveness) -> bool {
        let by_role = match self.index.nodes[id].role {
            Role::Impl => {
                let it = &self.impls[&id];
                (it.is_whole || !matches!(it.kind, Kind::Inherent(_))) && it.can_apply(live)
            }
            Role::Member { owner } => self.needs_member(id, owner, live),
            _ => false,
        };
        by_role || self.hidden.get(&id).is_some_and(|types| types.iter().any(|&it| live.nodes[it]))
    }

    /// Whether a member of `owner` has to match those of a trait in the bundle.
    pub fn shares_members(&self, owner: NodeId) -> bool {
        self.impls.get(&owner).is_none_or(|it| {
            !matches!(it.kind, Kind::Inherent(_))
                && (it.is_whole || matches!(it.kind, Kind::OwnTrait))
        })
    }

    fn needs_member(&self, id: NodeId, owner: NodeId, live: &Liveness) -> bool {
        let (item, said, it) = (self.index.nodes[id].item, &live.said, self.impls.get(&owner));
        let is_optional = item.kind != ItemKind::Alias && !it.is_some_and(|it| it.is_whole);
        let name = || self.index.name(id).filter(|_| is_optional);
        let is_called = |name| said.methods.contains(name) && self.takes_self(item);
        match it {
            Some(it @ Impl { kind: Kind::Inherent(types), .. }) => {
                let is_on_type = |name| match types {
                    Some(types) => {
                        said.of_any_type.contains(name)
                            || types.iter().any(|&it| said.of_type.contains(&(it, name)))
                    }
                    None => said.associated.contains(name),
                };
                it.can_apply(live) && name().is_none_or(|name| is_called(name) || is_on_type(name))
            }
            Some(Impl { kind: Kind::ForeignTrait, .. }) => live.nodes[owner],
            _ => {
                let is_said = |name| {
                    is_called(name) || said.associated.contains(name) || said.defined.contains(name)
                };
                live.nodes[owner] && name().is_none_or(is_said)
            }
        }
    }

    fn takes_self(&self, item: &Item) -> bool {
        let tokens = self.index.tokens;
        let signature = item.keyword..item.body.unwrap_or(item.tokens.end);
        item.kind == ItemKind::Function && tokens.words(signature).any(|word| word == "self")
    }

    fn read(&self, id: NodeId) -> Impl {
        let (node, tokens) = (&self.index.nodes[id], self.index.tokens);
        let (header, mut needs) = (header(tokens, node.item), Vec::new());
        header.type_paths.iter().for_each(|path| self.add_needs(node.module, path, 0, &mut needs));
        let mut kind = Kind::ForeignTrait;
        if let Some(path) = &header.trait_path {
            let traits = self.nominal(node.module, path);
            // Any other trait's argument may be inferred from this very impl, and never be named.
            if traits.is_none() && path.segments.last().is_some_and(|it| is_in(INPUT_TRAITS, it)) {
                path.arguments
                    .iter()
                    .for_each(|path| self.add_needs(node.module, path, 0, &mut needs));
            }
            kind = if traits.is_some() { Kind::OwnTrait } else { kind };
            needs.extend(traits);
        } else if !header.of_trait {
            let types = header.type_paths.first().and_then(|path| self.nominal(node.module, path));
            kind = Kind::Inherent(types.filter(|all| {
                all.iter().all(|&it| matches!(self.index.nodes[it].role, Role::Type))
            }));
        }
        let is_macro = |name| name != "cfg_attr" && !is_in(INERT_ATTRIBUTES, name);
        let may_be_own = header
            .trait_path
            .as_ref()
            .is_some_and(|path| self.types(node.module, path).iter().any(|&it| it != FOREIGN));
        let is_whole = may_be_own && matches!(kind, Kind::ForeignTrait)
            || header.of_trait && header.trait_path.is_none()
            || node.item.attributes(tokens).iter().any(|it| is_macro(tokens.text(it.name)));
        Impl { kind, needs, is_whole }
    }

    /// What `path` could name where a type or a trait is expected.
    fn types(&self, module: NodeId, path: &TypePath) -> Nodes {
        let mut ends = self.scopes.resolve(module, &path.segments);
        ends.retain(|&it| {
            it == FOREIGN || !matches!(self.index.nodes[it].role, Role::Value | Role::Macro)
        });
        ends
    }

    /// The structs, enums and traits of the bundle that `path` could name, if it can name nothing else.
    fn nominal(&self, module: NodeId, path: &TypePath) -> Option<Nodes> {
        let is_nominal = |&id: &NodeId| {
            // A variant leads to its enum, but is not it.
            let is_variant = || {
                path.segments.last().is_some_and(|it| {
                    self.index.enums_by_variant.get(it).contains(&id)
                        && self.index.name(id) != Some(it)
                })
            };
            id != FOREIGN
                && matches!(self.index.nodes[id].role, Role::Type | Role::Trait)
                && !is_variant()
        };
        Some(self.types(module, path))
            .filter(|ends| !ends.is_empty() && ends.iter().all(is_nominal))
    }

    /// An alias may be dead while the type behind it lives, and may ignore its arguments.
    fn add_needs(&self, module: NodeId, path: &TypePath, depth: usize, needs: &mut Vec<Nodes>) {
        let ends = self.types(module, path);
        let is_alias =
            |&id: &NodeId| id != FOREIGN && matches!(self.index.nodes[id].role, Role::Alias);
        match ends.iter().copied().find(is_alias) {
            Some(alias) if ends.len() == 1 && depth < LONGEST_ALIAS_CHAIN => {
                let node = &self.index.nodes[alias];
                for path in header(self.index.tokens, node.item).type_paths {
                    self.add_needs(node.module, &path, depth + 1, needs);
                }
            }
            Some(_) => {}
            None => {
                needs.extend(self.nominal(module, path));
                path.arguments.iter().for_each(|path| self.add_needs(module, path, depth, needs));
            }
        }
    }

    /// The types and traits that `words` name in any module, through imports and aliases.
    fn types_named(&self, mut words: Vec<&'a str>) -> Nodes {
        let (index, mut types, mut seen) = (self.index, Nodes::new(), HashSet::new());
        while let Some(word) = words.pop() {
            let named = index
                .items
                .get(word)
                .iter()
                .flat_map(|id| self.scopes.targets(*id).iter().chain([id]));
            for &id in named.filter(|&&id| id != FOREIGN && seen.insert(id)) {
                match index.nodes[id].role {
                    Role::Type | Role::Trait => drop(types.insert(id)),
                    Role::Alias => words.extend(
                        index
                            .macros
                            .reached_from(index.nodes[id].own.clone())
                            .into_iter()
                            .flat_map(|part| index.tokens.words(part)),
                    ),
                    _ => {}
                }
            }
        }
        types
    }
}

impl Impl {
    fn can_apply(&self, live: &Liveness) -> bool {
        self.needs.iter().all(|candidates| candidates.iter().any(|&it| live.nodes[it]))
    }
}
