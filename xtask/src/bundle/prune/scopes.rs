//! What a path could name. Unlike the compiler this gives every candidate: it knows nothing of
//! shadowing, and of namespaces only what is a function, a const or a static.

use super::index::Index;
use super::node::{NodeId, Role, ROOT};
use super::standard;
use crate::bundle::load::Obstacle;
use crate::walk::reachable;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use syntax::ItemKind;

pub type Nodes = BTreeSet<NodeId>;
/// Stands for anything that is no node: the standard library's items, or a generic parameter.
pub const FOREIGN: NodeId = usize::MAX;

/// A module itself and all that its globs open, however indirectly, each with the globs that do.
type View = BTreeMap<NodeId, Vec<NodeId>>;

/// The kinds of item that a name may mean. The order matters: the narrower kind compares as less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    /// All but functions, consts and statics.
    Types,
    Any,
}

impl Namespace {
    pub fn of_segment(place: usize, length: usize) -> Namespace {
        if place + 1 < length {
            Namespace::Types
        } else {
            Namespace::Any
        }
    }
}

pub struct Scopes<'a> {
    index: &'a Index<'a>,
    /// What each import names, or for a glob, what it opens.
    targets: Vec<Nodes>,
    /// Each module's imports.
    imports: HashMap<NodeId, Vec<NodeId>>,
    views: HashMap<NodeId, View>,
    /// The modules whose items are not all known.
    open: Nodes,
    /// Whether every glob has been followed. Until then, a name that is not found may still turn
    /// up.
    has_whole_views: bool,
}

impl<'a> Scopes<'a> {
    pub fn new(index: &'a Index<'a>) -> Scopes<'a> {
        let (mut imports, mut open) = (HashMap::<_, Vec<_>>::new(), Nodes::new());
        for (id, node) in index.nodes.iter().enumerate() {
            match node.role {
                Role::Import(_) => imports.entry(node.module).or_default().push(id),
                Role::Opaque if !index.calls_standard(node.item, "compile_error") => {
                    open.extend([node.module])
                }
                _ => {}
            }
        }
        let missing = index.libraries.iter().filter(|(_, library)| {
            matches!(library.unit.obstacle, Some(Obstacle::Missing(_) | Obstacle::Deferred))
        });
        open.extend(missing.map(|(id, _)| id));
        let targets = vec![Nodes::new(); index.nodes.len()];
        let mut scopes =
            Scopes { index, targets, imports, views: HashMap::new(), open, has_whole_views: false };
        scopes.settle();
        scopes.has_whole_views = true;
        scopes.settle();
        scopes
    }

    /// Imports lean on one another in any order, so this resolves them until nothing changes.
    fn settle(&mut self) {
        let (index, mut grew) = (self.index, true);
        while std::mem::take(&mut grew) {
            let modules = index.ids().filter(|&id| matches!(index.nodes[id].role, Role::Module));
            self.views = modules.map(|module| (module, self.follow_globs(module))).collect();
            for id in index.use_items.iter().flat_map(|item| item.imports.clone()) {
                let (known, found) = (self.targets[id].len(), self.resolve_import(id));
                self.targets[id].extend(found);
                grew |= self.targets[id].len() > known;
            }
        }
    }

    fn follow_globs(&self, module: NodeId) -> View {
        let (mut view, mut pending) = (View::from([(module, Vec::new())]), vec![module]);
        while let Some(seen) = pending.pop() {
            let is_glob = |&id: &NodeId| {
                self.index.nodes[id].import().is_some_and(|import| import.name.is_none())
            };
            let globs = self.imports_of(seen).filter(is_glob);
            for glob in globs.filter(|&glob| self.may_use(module, glob)) {
                for &target in self.targets[glob].iter().filter(|&&target| target != module) {
                    pending.extend((!view.contains_key(&target)).then_some(target));
                    view.entry(target).or_default().push(glob);
                }
            }
        }
        view
    }

    fn resolve_import(&self, id: NodeId) -> Nodes {
        let node = &self.index.nodes[id];
        let path = node.import().map_or(&[][..], |import| &import.path);
        let macros: Nodes = self.macros_imported_by(id).collect();
        let mut ends = self.resolve(node.module, path);
        // `use name;` finds itself and so looks foreign, which it is not if it names a macro.
        if let ([_], true) = (path, macros.is_empty() && ends.is_empty() && self.has_whole_views) {
            ends.insert(FOREIGN);
        }
        &ends | &macros
    }

    /// `use name;` takes a macro from the text before it.
    fn macros_imported_by(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let node = &self.index.nodes[id];
        let named = match node.import().map(|import| &import.path[..]) {
            Some([name]) => self.index.macros_named.get(name),
            _ => &[],
        };
        named.iter().copied().filter(move |&named| {
            node.library.is_none() || self.index.nodes[named].library == node.library
        })
    }

    pub fn targets(&self, import: NodeId) -> &Nodes {
        &self.targets[import]
    }

    pub fn imports_of(&self, module: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.imports.get(&module).into_iter().flatten().copied()
    }

    pub fn is_module(&self, id: NodeId) -> bool {
        self.views.contains_key(&id)
    }

    pub fn seen_from(&self, module: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.views[&module].keys().copied()
    }

    pub fn open_seen_from(&self, module: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let view = &self.views[&module];
        self.open.iter().copied().filter(|open| view.contains_key(open))
    }

    /// The globs by which `module` sees into `other`.
    pub fn globs_between(&self, module: NodeId, other: NodeId) -> Vec<NodeId> {
        let view = &self.views[&module];
        let last = view.get(&other).cloned().unwrap_or_default();
        reachable(last, |glob| view[&self.index.nodes[glob].module].iter().copied())
    }

    pub fn resolve(&self, module: NodeId, path: &[impl AsRef<str>]) -> Nodes {
        path.iter().enumerate().fold([module].into(), |from, (place, segment)| {
            self.step(&from, segment.as_ref(), Namespace::of_segment(place, path.len()), None)
        })
    }

    /// What `name` could be inside any of `from`. The items and imports on the way join `needed`.
    pub fn step(
        &self,
        from: &Nodes,
        name: &str,
        namespace: Namespace,
        mut needed: Option<&mut Vec<NodeId>>,
    ) -> Nodes {
        let mut ends = Nodes::new();
        for &scope in from {
            match name {
                _ if scope == FOREIGN => drop(ends.insert(FOREIGN)),
                _ if !self.is_module(scope) => ends.extend(
                    self.index.enums_by_variant.get(name).iter().find(|&&owner| owner == scope),
                ),
                "::" => ends.extend([FOREIGN]),
                "crate" => ends.extend([ROOT]),
                "self" => ends.extend([scope]),
                "super" => ends.extend([self.index.nodes[scope].module]),
                _ => self.look_up(scope, name, namespace, &mut ends, needed.as_deref_mut()),
            }
        }
        let is_scope = |&id: &NodeId| self.is_module(id);
        if self.has_whole_views && ends.is_empty() && !from.iter().any(is_scope) {
            ends.insert(FOREIGN);
        }
        ends
    }

    fn look_up(
        &self,
        module: NodeId,
        name: &str,
        namespace: Namespace,
        ends: &mut Nodes,
        mut needed: Option<&mut Vec<NodeId>>,
    ) {
        let (index, view) = (self.index, &self.views[&module]);
        let mut need = |id: NodeId, seen: NodeId| {
            if let Some(needed) = &mut needed {
                needed.extend(self.globs_between(module, seen).into_iter().chain([id]));
            }
        };
        let (mut is_found, mut is_sure, mut may_be_crate) =
            (false, false, standard::is_crate(name));
        let fits = |id: NodeId| namespace == Namespace::Any || !self.is_surely_value(id);
        let items = index.items.get(name).iter();
        for &id in items.filter(|&&id| self.is_visible(id, module) && fits(id)) {
            let node = &index.nodes[id];
            need(id, node.module);
            match node.role {
                Role::Import(_) => ends.extend(&self.targets[id]),
                Role::ExternCrate => ends.extend([FOREIGN]),
                _ => ends.extend([id]),
            }
            is_found = true;
            is_sure |= node.module == module;
            may_be_crate &= node.module != module || !matches!(node.role, Role::Module);
        }
        let enums = index.enums_by_variant.get(name).iter();
        for &owner in enums.filter(|owner| view.contains_key(owner)) {
            need(owner, owner);
            ends.insert(owner);
        }
        if !is_found && view.contains_key(&FOREIGN) {
            // Keeps the globs that open a module from outside the bundle.
            need(FOREIGN, FOREIGN);
        }
        let may_be_elsewhere =
            || view.contains_key(&FOREIGN) || self.open_seen_from(module).next().is_some();
        if self.has_whole_views && (!is_found || may_be_crate || !is_sure && may_be_elsewhere()) {
            ends.insert(FOREIGN);
        }
    }

    /// Whether `id` is a function, a const or a static, or imports nothing else.
    fn is_surely_value(&self, id: NodeId) -> bool {
        let is_value = |&id: &NodeId| matches!(self.index.role(id), Some(Role::Value));
        is_value(&id) || !self.targets[id].is_empty() && self.targets[id].iter().all(is_value)
    }

    pub fn is_visible(&self, id: NodeId, module: NodeId) -> bool {
        self.views[&module].contains_key(&self.index.nodes[id].module) && self.may_use(module, id)
    }

    /// A private item comes through a glob only from inside its own module, as by `use super::*`.
    fn may_use(&self, module: NodeId, id: NodeId) -> bool {
        let node = &self.index.nodes[id];
        // The statics of a `thread_local!` say their own visibility.
        let is_private =
            node.item.kind != ItemKind::MacroCall && node.item.is_private(self.index.tokens);
        node.module == module
            || !is_private
            || self.index.ancestors(module).any(|outer| outer == node.module)
    }
}
