//! Marks what the solver can reach. Most nodes come alive by being named; the others are asked
//! again and again until nothing changes.

use super::impls::Impls;
use super::index::Index;
use super::liveness::{Liveness, Said};
use super::mentions::{mentions, Mention, Usage};
use super::node::{NodeId, Role, ROOT};
use super::scopes::{Nodes, Scopes, FOREIGN};
use super::standard::{self, is_in};
use crate::bundle::load::{NeedsDeferred, Obstacle};
use crate::bundle::syntax::ItemKind;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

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
    /// By the token that is to blame.
    refusals: BTreeMap<usize, String>,
    needs_deferred: bool,
}

/// Work that is queued rather than recursed into, since chains can be as long as a library.
enum Task<'a> {
    Follow(NodeId),
    Read { module: NodeId, mention: Mention<'a> },
}

/// The loose words of one module's code, and the modules that
/// they lead to. A macro may join the words into any path, so each is looked up in each module.
#[derive(Default)]
struct Loose<'a> {
    words: BTreeMap<&'a str, Word<'a>>,
    scopes: Nodes,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    at: usize,
    standing: Standing,
}

/// How likely a loose word is to be a macro's name.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    Plain,
    Argument,
    Called,
}

impl<'a> Reach<'a> {
    pub fn new(index: &'a Index<'a>, scopes: &'a Scopes<'a>) -> Reach<'a> {
        let mut carriers: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
        for id in index.ids() {
            let meant = scopes.targets(id).iter().chain([&id]).filter(|&&it| it != FOREIGN);
            meant
                .filter(|&&it| matches!(index.nodes[it].role, Role::Trait))
                .for_each(|&it| carriers.entry(it).or_default().push(id));
        }
        let (nodes, tokens) =
            (vec![false; index.nodes.len()], vec![false; index.tree.stream().written]);
        Reach {
            index,
            scopes,
            impls: Impls::new(index, scopes),
            live: Liveness { nodes, tokens, called: HashSet::new(), said: Said::default() },
            pending: Vec::new(),
            carriers,
            loose: HashMap::new(),
            members_used: HashMap::new(),
            macros_used: HashSet::new(),
            refusals: BTreeMap::new(),
            needs_deferred: false,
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
        tokens.for_each(|at| self.live.tokens[self.index.tree.stream().origin(at)] = true);
    }

    fn is_implied(&self, id: NodeId) -> bool {
        let (node, live) = (&self.index.nodes[id], &self.live);
        let stays_in_text = || match &node.site {
            _ if self.index.is_written(id) => false,
            Some(site) => live.tokens[site.end - 1],
            None => true,
        };
        match node.role {
            Role::Off => false,
            Role::Opaque if live.nodes[node.module] => true,
            _ => {
                node.is_root
                    || live.nodes[node.parent] && stays_in_text()
                    || self.impls.implies(id, live)
            }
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
                    self.live.said.defined.extend(index.name(id));
                }
                self.enter(node.module, node.item.keyword);
                self.queue(node.module, node.own.clone(), id, false);
            }
        }
    }

    /// The children of an expanded call speak for themselves. It needs only its macro.
    fn follow_expanded(&mut self, id: NodeId) {
        let (index, node) = (self.index, &self.index.nodes[id]);
        let path: Vec<&str> = index.tokens.words(node.item.head..node.item.keyword + 1).collect();
        self.queue(node.module, node.own.start..node.item.head, id, false);
        let mut candidates = self.walk(node.module, &path, node.item.keyword);
        candidates.extend(path.last().into_iter().flat_map(|name| index.macros_named.get(name)));
        let origin = |at| index.tree.stream().origin(at);
        for candidate in candidates.into_iter().filter(|&it| it != FOREIGN) {
            let rules = index.nodes[candidate].item.body.map(origin);
            let is_used =
                index.tree.entries[id].expansions.iter().any(|it| Some(origin(it.rules)) == rules);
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

    /// Keeps what `module`'s code may use without naming it. Whether `Write` or `std::io::*` brings
    /// a trait that is used, only the compiler knows.
    fn enter(&mut self, module: NodeId, at: usize) {
        if self.members_used.contains_key(&module) {
            return;
        }
        self.members_used.insert(module, HashSet::new());
        let scopes = self.scopes;
        let may_be_trait = |id: NodeId| {
            let last = self.index.nodes[id]
                .import()
                .filter(|it| it.name.is_some())
                .and_then(|it| it.path.last());
            scopes.targets(id).contains(&FOREIGN)
                && last.is_none_or(|name| {
                    name.starts_with(char::is_uppercase) && !is_in(standard::TYPES, name)
                })
        };
        let imports = scopes.seen_from(module).flat_map(|seen| scopes.imports_of(seen));
        for id in imports
            .filter(|&id| may_be_trait(id) && scopes.is_visible(id, module))
            .collect::<Vec<_>>()
        {
            self.mark_in_scope(id, module);
        }
        for open in scopes.open_seen_from(module) {
            self.pass_through(module, open, at);
        }
    }

    fn mark_in_scope(&mut self, id: NodeId, module: NodeId) {
        self.mark(
            self.scopes.globs_between(module, self.index.nodes[id].module).into_iter().chain([id]),
        );
    }

    /// `module` may get any name from `open`.
    fn pass_through(&mut self, module: NodeId, open: NodeId, at: usize) {
        self.mark(self.scopes.globs_between(module, open).into_iter().chain([open]));
        match self.index.libraries.get(&open).and_then(|it| it.unit.obstacle.as_ref()) {
            Some(Obstacle::Missing(reason)) => drop(self.refusals.insert(at, reason.clone())),
            Some(Obstacle::Deferred) => self.needs_deferred = true,
            _ => {}
        }
    }

    fn read(&mut self, module: NodeId, Mention { at, usage }: Mention<'a>) {
        match usage {
            Usage::Path(path) => drop(self.walk(module, &path, at)),
            Usage::Call(path) => {
                let mut candidates = self.walk(module, &path, at);
                self.refuse_proc_macros(&candidates, at);
                candidates.extend(self.textual_macros(module, path[path.len() - 1]));
                candidates.into_iter().for_each(|id| self.call(module, id));
            }
            Usage::Method(name) => {
                self.live.said.methods.insert(name);
                self.use_member(module, name, at);
            }
            Usage::Associated(name) => {
                self.live.said.of_any_type.insert(name);
                self.use_associated(module, name, at);
            }
            Usage::Defined(name) => drop(self.live.said.defined.insert(name)),
            Usage::Loose(word) => self.loosen(module, word, at),
        }
    }

    /// Marks all along a path, and returns what it could name.
    fn walk(&mut self, module: NodeId, path: &[&'a str], at: usize) -> Nodes {
        let (index, mut ends) = (self.index, Nodes::from([module]));
        for (place, &name) in path.iter().enumerate() {
            for &before in &ends {
                match index.nodes.get(before).map(|node| &node.role) {
                    Some(Role::Module) => {
                        for open in self.scopes.open_seen_from(before) {
                            self.pass_through(before, open, at);
                            path[place..].iter().for_each(|segment| self.loosen(open, segment, at));
                        }
                        continue;
                    }
                    Some(Role::Type) => drop(self.live.said.of_type.insert((before, name))),
                    // `T::name` is a trait's. `Self::name` and `T::Item::name` may be any type's.
                    None if path[0] != "Self"
                        && (place == 1 || path[0] == "::" || standard::is_crate(path[0])) => {}
                    Some(Role::Trait | Role::Value | Role::Macro) if place == path.len() - 1 => {}
                    _ => drop(self.live.said.of_any_type.insert(name)),
                }
                self.use_associated(module, name, at);
            }
            ends = self.step(&ends, name);
            // Where a module `f64` lacks the name, `f64::name` is the primitive type's.
            if place > 0 && ends.contains(&FOREIGN) {
                self.use_associated(module, name, at);
            }
        }
        ends
    }

    fn step(&mut self, from: &Nodes, name: &str) -> Nodes {
        let mut needed = Vec::new();
        let ends = self.scopes.step(from, name, Some(&mut needed));
        self.mark(needed);
        ends
    }

    fn use_associated(&mut self, module: NodeId, name: &'a str, at: usize) {
        self.live.said.associated.insert(name);
        self.use_member(module, name, at);
    }

    /// Keeps each trait that has such a member and is in scope, with the imports that bring it.
    fn use_member(&mut self, module: NodeId, name: &'a str, at: usize) {
        self.enter(module, at);
        if !self.members_used.entry(module).or_default().insert(name) {
            return;
        }
        let carriers =
            self.index.traits_by_member.get(name).iter().flat_map(|it| &self.carriers[it]);
        for id in
            carriers.copied().filter(|&id| self.scopes.is_visible(id, module)).collect::<Vec<_>>()
        {
            self.mark_in_scope(id, module);
        }
        for open in self.scopes.open_seen_from(module) {
            self.pending.push(Task::Read {
                module: open,
                mention: Mention { at, usage: Usage::Loose(name) },
            });
        }
    }

    /// A macro is in scope by its place in the text, in whichever module.
    fn textual_macros(&self, module: NodeId, name: &str) -> Vec<NodeId> {
        let nodes = &self.index.nodes;
        // An exported macro's rules are read in its caller, where they find the caller's macros.
        let is_near = |&id: &NodeId| {
            nodes[id].library.is_none() || nodes[id].library == nodes[module].library
        };
        self.index.macros_named.get(name).iter().copied().filter(is_near).collect()
    }

    /// A call that is not expanded keeps all the rules, and may say any word of them in `module`.
    fn call(&mut self, module: NodeId, id: NodeId) {
        let is_macro = self
            .index
            .nodes
            .get(id)
            .is_some_and(|it| matches!(it.role, Role::Macro | Role::Opaque));
        if is_macro && self.macros_used.insert((module, id)) {
            let node = &self.index.nodes[id];
            self.live.called.insert(id);
            self.mark([id]);
            self.keep(node.own.clone());
            self.queue(module, node.item.keyword..node.own.end, id, true);
        }
    }

    fn refuse_proc_macros(&mut self, candidates: &Nodes, at: usize) {
        let index = self.index;
        for &id in candidates
            .iter()
            .filter(|&&id| id != FOREIGN && matches!(index.nodes[id].role, Role::Macro))
        {
            let unit = index.nodes[id].library.map(|it| index.libraries[&it].unit);
            if let Some(Obstacle::ProcMacro(reason)) = unit.and_then(|unit| unit.obstacle.as_ref())
            {
                self.refusals
                    .insert(at, format!("`{}` is {reason}", index.name(id).unwrap_or_default()));
            }
        }
    }

    fn loosen(&mut self, module: NodeId, word: &'a str, at: usize) {
        let (tokens, macros) = (self.index.tokens, &self.index.macros);
        let standing = match at {
            _ if tokens.call(at).is_some() || tokens.attribute_around(at).is_some() => {
                Standing::Called
            }
            _ if macros.may_be_called(at) => Standing::Argument,
            _ => Standing::Plain,
        };
        let loose = self
            .loose
            .entry(module)
            .or_insert_with(|| Loose { scopes: [module].into(), ..Loose::default() });
        // A word is read again only if it now stands where it can mean more.
        if loose.words.get(word).is_some_and(|known| known.standing >= standing) {
            return;
        }
        let word = Word { text: word, at, standing };
        loose.words.insert(word.text, word);
        let mut lookups: Vec<_> = loose.scopes.iter().map(|&scope| (scope, word)).collect();
        self.live.said.of_any_type.insert(word.text);
        if standing > Standing::Plain {
            self.textual_macros(module, word.text).into_iter().for_each(|id| self.call(module, id));
        }
        while let Some((scope, word)) = lookups.pop() {
            for end in self.look_up_loosely(module, scope, word) {
                let loose = self.loose.entry(module).or_default();
                if self.scopes.is_module(end) && loose.scopes.insert(end) {
                    lookups.extend(loose.words.values().map(|&word| (end, word)));
                    self.enter(end, word.at);
                }
            }
        }
    }

    fn look_up_loosely(&mut self, module: NodeId, scope: NodeId, word: Word<'a>) -> Nodes {
        self.use_associated(scope, word.text, word.at);
        let ends = self.step(&[scope].into(), word.text);
        if word.standing == Standing::Called {
            self.refuse_proc_macros(&ends, word.at);
        }
        ends.iter()
            .filter(|_| word.standing > Standing::Plain)
            .for_each(|&end| self.call(module, end));
        ends
    }
}
