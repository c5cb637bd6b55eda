//! Follows paths, and the traits that are used by being in scope.

use super::{Reach, Task};
use crate::bundle::load::Obstacle;
use crate::bundle::prune::mentions::{Mention, Usage};
use crate::bundle::prune::node::{NodeId, Role};
use crate::bundle::prune::scopes::{Namespace, Nodes, FOREIGN};
use crate::bundle::prune::standard::{self, is_in};
use crate::bundle::prune::variables::is_variable;
use std::collections::HashSet;

impl<'a> Reach<'a> {
    /// Marks all along a path, and returns what it could name.
    pub(super) fn walk(&mut self, module: NodeId, path: &[&'a str], at: usize) -> Nodes {
        let (index, mut ends) = (self.index, Nodes::from([module]));
        for (place, &name) in path.iter().enumerate() {
            for &before in &ends {
                match index.role(before) {
                    Some(Role::Module) => {
                        for open in self.scopes.open_seen_from(before) {
                            self.pass_through(before, open, at);
                            path[place..].iter().for_each(|segment| self.loosen(open, segment, at));
                        }
                        continue;
                    }
                    Some(Role::Type) => drop(self.live.members.of_type.insert((before, name))),
                    // `T::name` is a trait's. `Self::name` and `T::Item::name` may be any type's.
                    None if path[0] != "Self"
                        && (place == 1 || path[0] == "::" || standard::is_crate(path[0])) => {}
                    Some(Role::Trait | Role::Value | Role::Macro) if place == path.len() - 1 => {}
                    _ => drop(self.live.members.of_any_type.insert(name)),
                }
                self.use_associated(module, name, at);
            }
            let namespace = match path {
                [_] => self.namespace_of_word(name, at),
                _ => Namespace::of_segment(place, path.len()),
            };
            ends = self.step(&ends, name, namespace);
            // Where a module `f64` lacks the name, `f64::name` is the primitive type's.
            if place > 0 && ends.contains(&FOREIGN) {
                self.use_associated(module, name, at);
            }
        }
        ends
    }

    /// `at` may also be a string that captures `word`, or the start of a path that holds it.
    pub(super) fn namespace_of_word(&self, word: &str, at: usize) -> Namespace {
        let index = self.index;
        let matters = index.tokens.word(at) == Some(word) && !index.items.get(word).is_empty();
        if matters && is_variable(index, at) {
            Namespace::Types
        } else {
            Namespace::Any
        }
    }

    /// Like [`Reach::walk`], but leaves a function or a module that only shares the macro's name.
    pub(super) fn walk_to_macro(&mut self, module: NodeId, path: &[&'a str], at: usize) -> Nodes {
        let Some((_, way)) = path.split_last() else { return Nodes::new() };
        let ends = self.scopes.resolve(module, path);
        let is_macro =
            |&id: &NodeId| matches!(self.index.role(id), None | Some(Role::Macro | Role::Opaque));
        if ends.is_empty() || ends.iter().any(is_macro) {
            return self.walk(module, path, at);
        }
        self.walk(module, way, at);
        Nodes::new()
    }

    pub(super) fn step(&mut self, from: &Nodes, name: &str, namespace: Namespace) -> Nodes {
        let mut needed = Vec::new();
        let ends = self.scopes.step(from, name, namespace, Some(&mut needed));
        self.mark(needed);
        ends
    }

    pub(super) fn use_associated(&mut self, module: NodeId, name: &'a str, at: usize) {
        self.live.members.associated.insert(name);
        self.use_member(module, name, at);
    }

    /// Keeps each trait that has such a member and is in scope, with the imports that bring it.
    pub(super) fn use_member(&mut self, module: NodeId, name: &'a str, at: usize) {
        self.enter(module, at);
        if !self.members_used.entry(module).or_default().insert(name) {
            return;
        }
        let owners = self.index.traits_by_member.get(name).iter();
        let carriers = owners.flat_map(|owner| &self.carriers[owner]).copied();
        for id in Vec::from_iter(carriers.filter(|&id| self.scopes.is_visible(id, module))) {
            self.mark_in_scope(id, module);
        }
        for open in self.scopes.open_seen_from(module) {
            let mention = Mention { at, usage: Usage::Loose(name) };
            self.pending.push(Task::Read { module: open, mention });
        }
    }

    /// Keeps what `module`'s code may use without naming it. Whether `Write` or `std::io::*` brings
    /// a trait that is used, only the compiler knows.
    pub(super) fn enter(&mut self, module: NodeId, at: usize) {
        if self.members_used.contains_key(&module) {
            return;
        }
        self.members_used.insert(module, HashSet::new());
        let (index, scopes) = (self.index, self.scopes);
        let may_name_trait =
            |name: &String| name.starts_with(char::is_uppercase) && !is_in(standard::TYPES, name);
        let may_be_trait = |id: NodeId| {
            let named = index.nodes[id].import().filter(|import| import.name.is_some());
            let last = named.and_then(|import| import.path.last());
            scopes.targets(id).contains(&FOREIGN) && last.is_none_or(may_name_trait)
        };
        let imports = scopes.seen_from(module).flat_map(|seen| scopes.imports_of(seen));
        for id in imports.filter(|&id| may_be_trait(id) && scopes.is_visible(id, module)) {
            self.mark_in_scope(id, module);
        }
        for open in scopes.open_seen_from(module) {
            self.pass_through(module, open, at);
        }
    }

    fn mark_in_scope(&mut self, id: NodeId, module: NodeId) {
        let globs = self.scopes.globs_between(module, self.index.nodes[id].module);
        self.mark(globs.into_iter().chain([id]));
    }

    /// Notes that `module` may get any name from `open`, a module whose items are not all known.
    fn pass_through(&mut self, module: NodeId, open: NodeId, at: usize) {
        self.mark(self.scopes.globs_between(module, open).into_iter().chain([open]));
        match self.index.libraries.get(&open).and_then(|library| library.unit.obstacle.as_ref()) {
            Some(Obstacle::Missing(reason)) => drop(self.refusals.insert(at, reason.clone())),
            Some(Obstacle::Deferred) => self.needs_deferred = true,
            _ => {}
        }
    }
}
