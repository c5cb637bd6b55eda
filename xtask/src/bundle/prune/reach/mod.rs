//! Marks what the solver can reach. Most nodes come alive by being named; the others are asked
//! again and again until nothing changes.

mod calls;
mod paths;
mod words;

use super::fastout;
use super::impls::Impls;
use super::index::Index;
use super::liveness::Liveness;
use super::mentions::{mentions, Mention, Usage};
use super::node::{NodeId, Role, ROOT};
use super::scopes::{Scopes, FOREIGN};
use crate::bundle::load::NeedsDeferred;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use syntax::ItemKind;
use words::Loose;

pub struct Reach<'a> {
    index: &'a Index<'a>,
    scopes: &'a Scopes<'a>,
    impls: Impls<'a>,
    live: Liveness<'a>,
    pending: Vec<Task<'a>>,
    /// For each trait: itself and its imports, any of which brings its members into scope.
    carriers: HashMap<NodeId, Vec<NodeId>>,
    loose: HashMap<NodeId, Loose<'a>>,
    /// The modules with live code, and the members and macros that each has used.
    members_used: HashMap<NodeId, HashSet<&'a str>>,
    macros_used: HashSet<(NodeId, NodeId)>,
    /// The reasons to refuse the program, by the token that each blames.
    refusals: BTreeMap<usize, String>,
    needs_deferred: bool,
    pub fastout: fastout::Names,
}

/// Work that is queued rather than recursed into, since chains can be as long as a library.
enum Task<'a> {
    Follow(NodeId),
    Read { module: NodeId, mention: Mention<'a> },
}

impl<'a> Reach<'a> {
    pub fn new(index: &'a Index<'a>, scopes: &'a Scopes<'a>) -> Reach<'a> {
        let mut carriers: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
        for id in index.ids() {
            let is_trait = |&&target: &&NodeId| matches!(index.role(target), Some(Role::Trait));
            let traits = scopes.targets(id).iter().chain([&id]).filter(is_trait);
            traits.for_each(|&target| carriers.entry(target).or_default().push(id));
        }
        Reach {
            index,
            scopes,
            impls: Impls::new(index, scopes),
            live: Liveness {
                nodes: vec![false; index.nodes.len()],
                tokens: vec![false; index.tree.stream.written],
                ..Liveness::default()
            },
            pending: Vec::new(),
            carriers,
            loose: HashMap::new(),
            members_used: HashMap::new(),
            macros_used: HashSet::new(),
            refusals: BTreeMap::new(),
            needs_deferred: false,
            fastout: fastout::Names::new(),
        }
    }

    pub fn spread(&mut self) -> Result<&Liveness<'a>> {
        loop {
            let woken = self.index.ids().filter(|&id| !self.live.nodes[id] && self.is_implied(id));
            self.mark(woken.collect::<Vec<_>>());
            if self.pending.is_empty() {
                break;
            }
            while let Some(task) = self.pending.pop() {
                match task {
                    Task::Follow(id) => self.follow(id),
                    Task::Read { module, mention } => self.read(module, mention),
                }
            }
        }
        match self.refusals.first_key_value() {
            Some((&at, reason)) => Err(self.index.tokens.refusal(at, reason)),
            None if self.needs_deferred => Err(NeedsDeferred.into()),
            None => Ok(&self.live),
        }
    }

    /// Keeps the written tokens that `tokens` were copied from, and so all else that is made of them.
    pub fn keep(&mut self, tokens: Range<usize>) {
        tokens.for_each(|at| self.live.tokens[self.index.tree.stream.origin(at)] = true);
    }

    fn is_implied(&self, id: NodeId) -> bool {
        let (node, live) = (&self.index.nodes[id], &self.live);
        let stays_in_text = || match &node.site {
            _ if self.index.is_written(id) => false,
            Some(site) => live.tokens[site.end - 1],
            None => true,
        };
        let stays_with_parent = || live.nodes[node.parent] && stays_in_text();
        match node.role {
            Role::Off => false,
            Role::Opaque if live.nodes[node.module] => true,
            _ => node.is_root || stays_with_parent() || self.impls.implies(id, live),
        }
    }

    fn mark(&mut self, ids: impl IntoIterator<Item = NodeId>) {
        for id in ids.into_iter().filter(|&id| id != FOREIGN) {
            if !std::mem::replace(&mut self.live.nodes[id], true) {
                self.pending.push(Task::Follow(id));
            }
        }
    }

    /// Marks all that a live node needs.
    fn follow(&mut self, id: NodeId) {
        let (index, node) = (self.index, &self.index.nodes[id]);
        self.mark([node.parent]);
        if let Some(import) = node.import() {
            self.mark(self.scopes.targets(id).iter().copied());
            let path: Vec<&str> = import.path.iter().map(String::as_str).collect();
            self.walk(node.module, &path, node.item.keyword);
            return;
        } else if id == ROOT {
            return;
        }
        self.keep(node.item.tokens.end - 1..node.item.tokens.end);
        // Of a library's macro, only what its calls turn out to need is kept.
        if !(matches!(node.role, Role::Macro) && index.is_written(id) && node.library.is_some()) {
            self.keep(node.own.clone());
        }
        match (&node.role, node.item.kind) {
            (Role::Holder, ItemKind::MacroCall) => self.follow_expanded(id),
            (Role::Module | Role::Holder | Role::Macro, _) => {
                self.queue(node.module, node.own.start..node.item.head, id, false)
            }
            (role, _) => {
                if matches!(role, &Role::Member { owner } if self.impls.shares_members(owner)) {
                    self.live.members.defined.extend(index.name(id));
                }
                self.enter(node.module, node.item.keyword);
                self.queue(node.module, node.own.clone(), id, false);
            }
        }
    }

    /// An expanded call keeps only its macro alive. The items that it declares are nodes of their
    /// own.
    fn follow_expanded(&mut self, id: NodeId) {
        let (index, node) = (self.index, &self.index.nodes[id]);
        let path: Vec<&str> = index.tokens.words(node.item.head..node.item.keyword + 1).collect();
        self.queue(node.module, node.own.start..node.item.head, id, false);
        let mut candidates = self.walk_to_macro(node.module, &path, node.item.keyword);
        candidates.extend(path.last().into_iter().flat_map(|name| index.macros_named.get(name)));
        let origin = |at| index.tree.stream.origin(at);
        for candidate in candidates.into_iter().filter(|&candidate| candidate != FOREIGN) {
            let rules = index.nodes[candidate].item.body.map(origin);
            let mut expansions = index.tree.entries[id].expansions.iter();
            let is_used = expansions.any(|expansion| Some(origin(expansion.rules)) == rules);
            if is_used || matches!(index.nodes[candidate].role, Role::Opaque) {
                self.live.called.insert(candidate);
                self.mark([candidate]);
            }
        }
    }

    fn queue(&mut self, module: NodeId, code: Range<usize>, id: NodeId, is_loose: bool) {
        let found = mentions(self.index, code, self.index.nodes[id].item.keyword, is_loose);
        self.pending.extend(found.into_iter().map(|mention| Task::Read { module, mention }));
    }

    fn read(&mut self, module: NodeId, Mention { at, usage }: Mention<'a>) {
        match usage {
            Usage::Path(path) => drop(self.walk(module, &path, at)),
            Usage::Call(path) => {
                let mut candidates = match self.index.tokens.attribute_around(at) {
                    Some(_) => self.walk(module, &path, at),
                    None => self.walk_to_macro(module, &path, at),
                };
                self.note_proc_macros(&candidates, path[path.len() - 1], at);
                candidates.extend(self.textual_macros(module, path[path.len() - 1]));
                candidates.into_iter().for_each(|id| self.call(module, id));
            }
            Usage::Method(name) => {
                self.live.members.methods.insert(name);
                self.use_member(module, name, at);
            }
            Usage::Associated(name) => {
                self.live.members.of_any_type.insert(name);
                self.use_associated(module, name, at);
            }
            Usage::Defined(name) => drop(self.live.members.defined.insert(name)),
            Usage::Loose(word) => self.loosen(module, word, at),
        }
    }
}
