//! Marks what the solver can reach. Most nodes come alive by being named; impls, methods and
//! traits in scope are never named, so they are asked again and again until nothing changes.

use super::index::Index;
use super::mentions::{mentions, Mention};
use super::node::{Node, NodeId, Role};
use super::scopes::{Found, Scopes};
use std::collections::{BTreeSet, HashMap, HashSet};

pub fn live_nodes(index: &Index) -> Vec<bool> {
    let mut reach = Reach {
        index,
        scopes: &Scopes::new(index),
        live: vec![false; index.nodes.len()],
        pending: Vec::new(),
        members: HashMap::new(),
        loose: HashSet::new(),
        loose_modules: BTreeSet::new(),
        loosened: false,
    };
    loop {
        for id in index.ids() {
            reach.reconsider(id);
        }
        if !std::mem::take(&mut reach.loosened) && reach.pending.is_empty() {
            return reach.live;
        }
        while let Some(id) = reach.pending.pop() {
            reach.follow(id);
        }
    }
}

struct Reach<'a> {
    index: &'a Index<'a>,
    scopes: &'a Scopes<'a>,
    live: Vec<bool>,
    /// Live, but not yet read.
    pending: Vec<NodeId>,
    /// The modules in which each member's name is said.
    members: HashMap<String, BTreeSet<NodeId>>,
    loose: HashSet<String>,
    /// The modules in which loose words may end up.
    loose_modules: BTreeSet<NodeId>,
    /// Whether one was added since every node was last reconsidered.
    loosened: bool,
}

impl Reach<'_> {
    fn mark(&mut self, ids: impl IntoIterator<Item = NodeId>) {
        for id in ids {
            if !std::mem::replace(&mut self.live[id], true) {
                self.pending.push(id);
            }
        }
    }

    /// Marks all that a live node needs.
    fn follow(&mut self, id: NodeId) {
        let node = &self.index.nodes[id];
        self.mark([node.module]);
        match &node.role {
            Role::Import(import) => {
                self.mark_path(node.module, &import.path, self.scopes.resolve_import(id))
            }
            Role::Member { owner, .. } => self.mark([*owner]),
            _ => {}
        }
        for mention in mentions(self.index, node) {
            match mention {
                Mention::Path(path) => {
                    self.mark_path(node.module, &path, self.scopes.resolve(node.module, &path))
                }
                Mention::Member(name) => {
                    self.members.entry(name).or_default().insert(node.module);
                }
                Mention::Loose(word) => self.mark_loose(node.module, &word),
                Mention::Macro(name) if self.index.macros.defines(&name) => {
                    self.mark_loose(node.module, &name)
                }
                Mention::Macro(_) => {}
            }
        }
    }

    fn mark_path(&mut self, module: NodeId, path: &[String], found: Found) {
        self.mark(found.needed);
        if found.open {
            path.iter().for_each(|segment| self.mark_loose(module, segment));
        }
    }

    fn mark_loose(&mut self, module: NodeId, word: &str) {
        self.loosen(module);
        self.loose.insert(word.into());
    }

    /// A loose word names what any loose module sees, and a module that it names is loose in turn.
    fn keep_if_loosely_named(&mut self, id: NodeId, node: &Node) {
        let is_seen = || self.loose_modules.iter().any(|&it| self.scopes.sees(it, node.module));
        let is_textual = matches!(node.role, Role::MacroRules | Role::MacroCall);
        if node.facts.names.iter().any(|name| self.loose.contains(name))
            && (is_textual || is_seen())
        {
            self.mark([id]);
            for &meant in self.scopes.targets(id).iter().chain([&id]) {
                if matches!(self.index.nodes[meant].role, Role::Module) {
                    self.loosen(meant);
                }
            }
        }
    }

    /// A loose word could come through any glob here, or after `super::`, any above.
    fn loosen(&mut self, module: NodeId) {
        if self.loose_modules.insert(module) {
            self.loosened = true;
            self.mark(self.scopes.globs_seen(module));
            self.loosen(self.index.nodes[module].module);
        }
    }

    fn reconsider(&mut self, id: NodeId) {
        let node = &self.index.nodes[id];
        if !self.live[id] && (node.facts.always || self.is_implied(id, node)) {
            self.mark([id]);
        }
        self.keep_if_loosely_named(id, node);
        self.keep_trait_in_scope(id, node);
        self.keep_foreign_import_in_scope(id, node);
    }

    fn is_implied(&self, id: NodeId, node: &Node) -> bool {
        let by_role = match &node.role {
            Role::Impl { inherent: false, .. } => self.can_apply(id),
            Role::Member { owner, name } => {
                let is_said = |name| self.members.contains_key(name) || self.loose.contains(name);
                name.as_ref().is_none_or(is_said) && self.can_apply(*owner)
            }
            // What declares nothing, such as a `compile_error!`, is there for its effect.
            Role::MacroCall => {
                let is_effect = node.facts.names.is_empty() && node.facts.hidden_impl.is_empty();
                self.live[node.module] && (node.facts.opens_module || is_effect)
            }
            _ => false,
        };
        by_role || self.names_live_type(&node.facts.hidden_impl)
    }

    /// An impl cannot apply while a type or trait in its header is surely dead.
    fn can_apply(&self, id: NodeId) -> bool {
        let node = &self.index.nodes[id];
        let Role::Impl { header, .. } = &node.role else { return true };
        !header.iter().any(|path| {
            let Found { ends, foreign, open, .. } = self.scopes.resolve(node.module, path);
            // An alias, even one that a macro declares, may be dead while the type behind it lives.
            let is_dead = |&end: &NodeId| !self.live[end] && self.index.nodes[end].facts.nominal;
            !foreign && !open && !ends.is_empty() && ends.iter().all(is_dead)
        })
    }

    /// Looks through aliases, which may be dead while the type behind them lives.
    fn names_live_type(&self, words: &[String]) -> bool {
        let (mut pending, mut seen): (Vec<&String>, _) = (words.iter().collect(), HashSet::new());
        while let Some(word) = pending.pop() {
            let named = self.index.named(word).iter();
            for &id in named.flat_map(|id| self.scopes.targets(*id).iter().chain([id])) {
                let node = &self.index.nodes[id];
                if self.live[id] && matches!(node.role, Role::Nominal | Role::MacroCall) {
                    return true;
                }
                pending.extend(node.facts.aliased.iter().filter(|&word| seen.insert(word)));
            }
        }
        false
    }

    /// Keeps a trait, or an import of one, for each module that sees it and says one of its members.
    fn keep_trait_in_scope(&mut self, id: NodeId, node: &Node) {
        let meant =
            self.scopes.targets(id).iter().chain([&id]).filter(|_| !node.facts.names.is_empty());
        let mut users = BTreeSet::new();
        for member in meant.flat_map(|&id| &self.index.nodes[id].facts.members) {
            users.extend(self.members.get(member).into_iter().flatten());
            users.extend(self.loose_modules.iter().filter(|_| self.loose.contains(member)));
        }
        self.keep_for(id, users);
    }

    /// Whether `Write` or `std::io::*` brings a trait that is used, only the compiler knows.
    fn keep_foreign_import_in_scope(&mut self, id: NodeId, node: &Node) {
        let Some(import) = node.import().filter(|_| self.scopes.targets(id).is_empty()) else {
            return;
        };
        if import.name.is_none()
            || import.path.last().is_some_and(|last| last.starts_with(char::is_uppercase))
        {
            let users = self.index.ids().filter(|&user| {
                self.live[user] && matches!(self.index.nodes[user].role, Role::Module)
            });
            self.keep_for(id, users.collect());
        }
    }

    fn keep_for(&mut self, id: NodeId, users: BTreeSet<NodeId>) {
        for user in users.into_iter().filter(|&user| self.scopes.is_visible(id, user)) {
            self.mark(self.scopes.globs_between(user, self.index.nodes[id].module).chain([id]));
        }
    }
}
