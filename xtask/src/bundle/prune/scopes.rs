//! What a path could name. Unlike the compiler this gives every candidate: it knows nothing of
//! namespaces, local variables or shadowing.

use super::index::Index;
use super::node::{NodeId, Role, ROOT};
use std::collections::{BTreeSet, HashMap};

type Nodes = BTreeSet<NodeId>;

#[derive(Default)]
pub struct Found {
    /// The items that the whole path could name, with imports followed.
    pub ends: Nodes,
    /// Every item, module and import on the way.
    pub needed: Nodes,
    /// It could also be something of the standard library's.
    pub foreign: bool,
    /// It went through a module in which a macro may have imported anything.
    pub open: bool,
}

pub struct Scopes<'a> {
    index: &'a Index<'a>,
    /// What each import names, or for a glob, what it opens.
    targets: Vec<Nodes>,
    globs: Vec<NodeId>,
    /// For each module: itself, and the modules and enums that its globs open, however indirectly.
    views: HashMap<NodeId, Nodes>,
    open_modules: Nodes,
}

impl<'a> Scopes<'a> {
    /// Imports lean on one another in any order, so this resolves them until nothing changes.
    pub fn new(index: &'a Index<'a>) -> Scopes<'a> {
        let is_glob =
            |&id: &NodeId| index.nodes[id].import().is_some_and(|import| import.name.is_none());
        let open_modules =
            index.nodes.iter().filter(|node| node.facts.opens_module).map(|node| node.module);
        let mut scopes = Scopes {
            index,
            targets: vec![Nodes::new(); index.nodes.len()],
            globs: index.ids().filter(is_glob).collect(),
            views: HashMap::new(),
            open_modules: open_modules.collect(),
        };
        loop {
            let modules = index.ids().filter(|&id| matches!(index.nodes[id].role, Role::Module));
            scopes.views = modules.map(|module| (module, scopes.follow_globs(module))).collect();
            let targets: Vec<Nodes> =
                index.ids().map(|id| scopes.resolve_import(id).ends).collect();
            if targets == scopes.targets {
                return scopes;
            }
            scopes.targets = targets;
        }
    }

    fn follow_globs(&self, module: NodeId) -> Nodes {
        let (mut view, mut pending) = (Nodes::from([module]), vec![module]);
        while let Some(module) = pending.pop() {
            let globs = self.globs.iter().filter(|&&glob| self.index.nodes[glob].module == module);
            pending.extend(
                globs.flat_map(|&glob| &self.targets[glob]).filter(|&&target| view.insert(target)),
            );
        }
        view
    }

    pub fn targets(&self, import: NodeId) -> &Nodes {
        &self.targets[import]
    }

    pub fn sees(&self, module: NodeId, other: NodeId) -> bool {
        module == other || self.views.get(&module).is_some_and(|view| view.contains(&other))
    }

    /// The globs that `module` sees.
    pub fn globs_seen(&self, module: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.globs
            .iter()
            .copied()
            .filter(move |&glob| self.sees(module, self.index.nodes[glob].module))
    }

    /// The globs by which `module` sees into `other`.
    pub fn globs_between(
        &self,
        module: NodeId,
        other: NodeId,
    ) -> impl Iterator<Item = NodeId> + '_ {
        let leads_there =
            move |&glob: &NodeId| self.targets[glob].iter().any(|&target| self.sees(target, other));
        self.globs_seen(module).filter(move |_| module != other).filter(leads_there)
    }

    pub fn resolve_import(&self, id: NodeId) -> Found {
        let node = &self.index.nodes[id];
        let Some(import) = node.import() else { return Found::default() };
        let mut found = self.resolve(node.module, &import.path);
        if let [name] = &import.path[..] {
            found.ends.extend(self.macros_named(name));
            found.needed.extend(self.macros_named(name));
        }
        found
    }

    /// A macro is in scope by its place in the text, in whichever module.
    pub fn macros_named(&self, name: &str) -> impl Iterator<Item = NodeId> + '_ {
        let is_macro = |&id: &NodeId| match self.index.nodes[id].role {
            Role::MacroRules => true,
            Role::MacroCall => self.index.macros.defines(name),
            _ => false,
        };
        self.index.named(name).iter().copied().filter(is_macro).collect::<Vec<_>>().into_iter()
    }

    pub fn resolve(&self, module: NodeId, path: &[impl AsRef<str>]) -> Found {
        let mut found = Found { ends: Nodes::from([module]), ..Found::default() };
        for segment in path {
            let modules = std::mem::take(&mut found.ends)
                .into_iter()
                .filter(|end| self.views.contains_key(end));
            for module in modules {
                match segment.as_ref() {
                    "crate" => drop(found.ends.insert(ROOT)),
                    "self" => drop(found.ends.insert(module)),
                    "super" => drop(found.ends.insert(self.index.nodes[module].module)),
                    name => self.look_up(module, name, &mut found),
                }
            }
        }
        found
    }

    fn look_up(&self, module: NodeId, name: &str, found: &mut Found) {
        let (nodes, view) = (&self.index.nodes, &self.views[&module]);
        found.open |= !view.is_disjoint(&self.open_modules);
        for &id in self.index.named(name).iter().filter(|&&id| self.is_visible(id, module)) {
            found.needed.insert(id);
            found.needed.extend(self.globs_between(module, nodes[id].module));
            if nodes[id].import().is_some() {
                found.ends.extend(&self.targets[id]);
                found.foreign |= self.targets[id].is_empty();
            } else {
                found.ends.insert(id);
            }
        }
        for &owner in
            view.iter().filter(|&&owner| nodes[owner].facts.variants.iter().any(|it| it == name))
        {
            found.needed.extend(self.globs_between(module, owner));
        }
    }

    /// A private item comes through a glob only from inside its own module, as by `use super::*`.
    pub fn is_visible(&self, id: NodeId, module: NodeId) -> bool {
        let node = &self.index.nodes[id];
        let from_inside = || {
            self.views[&module].iter().any(|&seen| self.ancestors(seen).any(|it| it == node.module))
        };
        node.module == module
            || self.sees(module, node.module) && (!node.facts.private || from_inside())
    }

    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let parent = |&id: &NodeId| (id != ROOT).then(|| self.index.nodes[id].module);
        std::iter::successors(parent(&id), parent)
    }
}
