//! Finds the types and traits of the bundle that an impl's header may name.

use super::header::{header, TypePath};
use super::index::Index;
use super::node::{NodeId, Role};
use super::scopes::{Nodes, Scopes};
use std::collections::HashSet;

/// How many aliases in a row are looked through.
const LONGEST_ALIAS_CHAIN: usize = 8;

#[derive(Clone, Copy)]
pub struct TypeResolver<'a> {
    pub index: &'a Index<'a>,
    pub scopes: &'a Scopes<'a>,
}

impl<'a> TypeResolver<'a> {
    /// All that `path` could name as a type or a trait, in the header of the node `site`.
    pub fn candidates(&self, site: NodeId, path: &TypePath) -> Nodes {
        let mut candidates = self.scopes.resolve(self.index.nodes[site].module, &path.segments);
        candidates.retain(|&id| !matches!(self.index.role(id), Some(Role::Value | Role::Macro)));
        candidates
    }

    /// The candidates, if all of them are structs, enums or traits of the bundle.
    pub fn definitions(&self, site: NodeId, path: &TypePath) -> Option<Nodes> {
        let candidates = self.candidates(site, path);
        let is_definition = |&id: &NodeId| {
            matches!(self.index.role(id), Some(Role::Type | Role::Trait))
                && !self.is_variant_of(id, path)
        };
        (!candidates.is_empty() && candidates.iter().all(is_definition)).then_some(candidates)
    }

    pub fn may_be_alias(&self, site: NodeId, path: &TypePath) -> bool {
        self.candidates(site, path).iter().any(|&id| self.is_alias(id))
    }

    fn is_alias(&self, id: NodeId) -> bool {
        matches!(self.index.role(id), Some(Role::Alias))
    }

    /// A variant's path resolves to its enum, but does not name that type.
    fn is_variant_of(&self, id: NodeId, path: &TypePath) -> bool {
        path.segments.last().is_some_and(|name| {
            self.index.enums_by_variant.get(name).contains(&id) && self.index.name(id) != Some(name)
        })
    }

    /// For each type that `paths` are made of, its definitions. `Vec<Edge>` gives those of `Edge`.
    pub fn components(&self, site: NodeId, paths: &[TypePath]) -> Vec<Nodes> {
        let components = |path| self.components_of(site, path, LONGEST_ALIAS_CHAIN);
        paths.iter().flat_map(components).collect()
    }

    fn components_of(&self, site: NodeId, path: &TypePath, aliases_left: usize) -> Vec<Nodes> {
        let candidates = self.candidates(site, path);
        let Some(&alias) = candidates.iter().find(|&&id| self.is_alias(id)) else {
            let arguments = path.arguments.iter();
            let inner = arguments.flat_map(|path| self.components_of(site, path, aliases_left));
            return self.definitions(site, path).into_iter().chain(inner).collect();
        };
        if candidates.len() > 1 || aliases_left == 0 {
            return Vec::new();
        }
        // An alias may be dead while the type behind it is live, and may ignore its arguments.
        let aliased = header(self.index.tokens, self.index.nodes[alias].item).type_paths;
        let components = |path| self.components_of(alias, path, aliases_left - 1);
        aliased.iter().flat_map(components).collect()
    }

    /// The types and traits that `words` name in any module, through imports and aliases.
    pub fn named_anywhere(&self, mut words: Vec<&'a str>) -> Nodes {
        let (index, mut types, mut seen) = (self.index, Nodes::new(), HashSet::new());
        while let Some(word) = words.pop() {
            let items = index.items.get(word);
            let imported = items.iter().flat_map(|&id| self.scopes.targets(id));
            for &id in items.iter().chain(imported).filter(|&&id| seen.insert(id)) {
                match index.role(id) {
                    Some(Role::Type | Role::Trait) => drop(types.insert(id)),
                    Some(Role::Alias) => {
                        for tokens in index.macros.reached_from(index.nodes[id].own.clone()) {
                            words.extend(index.tokens.words(tokens));
                        }
                    }
                    _ => {}
                }
            }
        }
        types
    }
}
