//! The bundle as a list of nodes, and the tables that find them by name.

use super::macros::Macros;
use super::nested::effects;
use super::node::{Node, NodeId, Role, ROOT};
use super::sites::site;
use crate::bundle::link::Library;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use syntax::imports::flatten;
use syntax::{Item, ItemKind, Tokens, Tree};

#[derive(Default)]
pub struct ByName(HashMap<String, Vec<NodeId>>);

impl ByName {
    pub fn get(&self, name: &str) -> &[NodeId] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, name: &str, id: NodeId) {
        self.0.entry(name.into()).or_default().push(id);
    }
}

pub struct UseItem {
    pub id: NodeId,
    pub syntax: syn::ItemUse,
    pub imports: Range<NodeId>,
}

pub struct Index<'a> {
    pub tree: &'a Tree<'a>,
    pub tokens: &'a Tokens<'a>,
    pub macros: Macros<'a>,
    pub nodes: Vec<Node<'a>>,
    pub use_items: Vec<UseItem>,
    pub libraries: HashMap<NodeId, &'a Library<'a>>,
    /// The items and imports of modules.
    pub items: ByName,
    /// Macros, and opaque calls by any macro that they may define.
    pub macros_named: ByName,
    pub enums_by_variant: ByName,
    pub traits_by_member: ByName,
    /// For a node with impls inside it: the words that could name their types or traits.
    pub hidden_impls: HashMap<NodeId, BTreeSet<&'a str>>,
}

impl<'a> Index<'a> {
    pub fn new(tree: &'a Tree<'a>, libraries: &'a [Library<'a>]) -> Index<'a> {
        let mut index = Index {
            tree,
            tokens: tree.tokens(),
            macros: Macros::new(tree),
            nodes: Vec::new(),
            use_items: Vec::new(),
            libraries: HashMap::new(),
            items: ByName::default(),
            macros_named: ByName::default(),
            enums_by_variant: ByName::default(),
            traits_by_member: ByName::default(),
            hidden_impls: HashMap::new(),
        };
        for (id, entry) in tree.entries.iter().enumerate() {
            let is_top = id != ROOT && entry.parent == ROOT && entry.item.kind == ItemKind::Module;
            let name = entry.item.name(index.tokens);
            let library = libraries.iter().find(|library| is_top && name == Some(&library.module));
            index.libraries.extend(library.map(|library| (id, library)));
            index.add_node(id);
            index.add_names(id);
            index.add_effects(id);
        }
        index.ids().for_each(|id| index.add_imports(id));
        index
    }

    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len()
    }

    pub fn name(&self, id: NodeId) -> Option<&'a str> {
        self.nodes[id].item.name(self.tokens)
    }

    /// Whether `id` stands in the source, and does not come from a macro.
    pub fn is_written(&self, id: NodeId) -> bool {
        self.nodes[id].item.keyword < self.tree.stream.written
    }

    /// `None` for what is outside the bundle.
    pub fn role(&self, id: NodeId) -> Option<&Role> {
        self.nodes.get(id).map(|node| &node.role)
    }

    /// The modules around `id`, innermost first.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let parent = |&id: &NodeId| (id != ROOT).then(|| self.nodes[id].module);
        std::iter::successors(parent(&id), parent)
    }

    fn add_node(&mut self, id: NodeId) {
        let (tree, entry) = (self.tree, &self.tree.entries[id]);
        let (item, parent, role) = (&entry.item, entry.parent, self.role_of_entry(id));
        let module =
            tree.lineage(parent).find(|&outer| tree.entries[outer].item.kind == ItemKind::Module);
        let library = tree.lineage(id).last().filter(|top| self.libraries.contains_key(top));
        let own = match (&role, item.body) {
            _ if id == ROOT => 0..0,
            (Role::Module | Role::Trait | Role::Impl | Role::Holder, Some(open)) => {
                item.tokens.start..open
            }
            _ => item.tokens.clone(),
        };
        let (module, site) = (module.unwrap_or(ROOT), site(tree, item));
        let is_root = library.is_none();
        self.nodes.push(Node { role, item, parent, module, library, own, site, is_root });
    }

    fn role_of_entry(&self, id: NodeId) -> Role {
        let entry = &self.tree.entries[id];
        let kind_of = |id: NodeId| self.tree.entries[id].item.kind;
        let around =
            self.tree.lineage(entry.parent).find(|&outer| kind_of(outer) != ItemKind::MacroCall);
        let owner =
            around.filter(|&outer| matches!(kind_of(outer), ItemKind::Impl | ItemKind::Trait));
        match (entry.item.kind, owner) {
            _ if entry.is_off => Role::Off,
            _ if !entry.expansions.is_empty() => Role::Holder,
            (_, Some(owner)) => Role::Member { owner },
            (ItemKind::Module, _) => Role::Module,
            (ItemKind::Use | ItemKind::ExternBlock, _) => Role::Holder,
            (ItemKind::ExternCrate, _) => Role::ExternCrate,
            (ItemKind::Function | ItemKind::Constant, _) => Role::Value,
            (ItemKind::Struct | ItemKind::Enum, _) => Role::Type,
            (ItemKind::Trait, _) => Role::Trait,
            (ItemKind::Alias, _) => Role::Alias,
            (ItemKind::Impl, _) => Role::Impl,
            (ItemKind::MacroRules, _) => Role::Macro,
            _ if self.calls_standard(&entry.item, "thread_local") => Role::Value,
            (ItemKind::MacroCall | ItemKind::Unknown, _) => Role::Opaque,
        }
    }

    pub fn calls_standard(&self, item: &Item, name: &str) -> bool {
        self.tokens.call(item.keyword) == Some(name) && self.macros.is_standard(name)
    }

    /// Every word that the macro call `id` may expand to.
    fn possible_words(&self, id: NodeId) -> BTreeSet<&'a str> {
        let parts = self.macros.reached_from(self.nodes[id].own.clone());
        parts.into_iter().flat_map(|part| self.tokens.words(part)).collect()
    }

    fn add_names(&mut self, id: NodeId) {
        let (tokens, item) = (self.tokens, self.nodes[id].item);
        match (&self.nodes[id].role, self.name(id).filter(|_| id != ROOT)) {
            (&Role::Member { owner }, name) if matches!(self.nodes[owner].role, Role::Trait) => {
                let names = name.map_or_else(|| self.possible_words(id), |name| [name].into());
                names.into_iter().for_each(|name| self.traits_by_member.add(name, owner));
            }
            (Role::Member { .. } | Role::Off, _) => {}
            (Role::Opaque, _) => {
                let words =
                    Some(self.possible_words(id)).filter(|words| words.contains("macro_rules"));
                words.into_iter().flatten().for_each(|word| self.macros_named.add(word, id));
            }
            (Role::Value, None) => {
                let is_name =
                    |&at: &usize| tokens.before(at, 1) == "static" && tokens.before(at, 2) != "'";
                let statics = tokens.siblings(tokens.inside(item.keyword + 2)).filter(is_name);
                statics.filter_map(|at| tokens.word(at)).for_each(|name| self.items.add(name, id));
            }
            (Role::Macro, Some(name)) => self.macros_named.add(name, id),
            (_, Some(name)) => self.items.add(name, id),
            (_, None) => {}
        }
        let is_enum = matches!(self.nodes[id].role, Role::Type) && item.kind == ItemKind::Enum;
        if let Some(open) = item.body.filter(|_| is_enum) {
            let name = |variant: Range<usize>| tokens.word(tokens.after_attributes(variant.start));
            let variants = tokens.parts(open).into_iter().filter_map(name);
            variants.for_each(|name| self.enums_by_variant.add(name, id));
        }
    }

    fn add_effects(&mut self, id: NodeId) {
        let (tokens, node) = (self.tokens, &mut self.nodes[id]);
        if node.is_root || matches!(node.role, Role::Off | Role::Macro | Role::Holder) {
            return;
        }
        let mut effects = effects(&self.macros, node);
        let is_error = tokens.call(node.item.keyword) == Some("compile_error");
        if matches!(node.role, Role::Opaque) && !is_error {
            effects.impl_words.extend(tokens.words(node.own.clone()));
        }
        node.is_root = effects.for_the_linker;
        if !effects.impl_words.is_empty() {
            self.hidden_impls.insert(id, effects.impl_words);
        }
    }

    fn add_imports(&mut self, id: NodeId) {
        let Node { item, module, library, is_root, .. } = self.nodes[id];
        if item.kind != ItemKind::Use || !matches!(self.nodes[id].role, Role::Holder) {
            return;
        }
        let code = self.tokens.spelled(item.keyword..item.tokens.end);
        let Ok(syntax) = syn::parse_str::<syn::ItemUse>(&code) else {
            self.nodes[id].role = Role::Opaque;
            return;
        };
        let first = self.nodes.len();
        for mut import in flatten(&syntax.tree) {
            import.path.splice(..0, syntax.leading_colon.map(|_| "::".into()));
            import.name.iter().for_each(|name| self.items.add(name, self.nodes.len()));
            let (role, parent) = (Role::Import(import), id);
            let node = Node { role, item, parent, module, library, own: 0..0, site: None, is_root };
            self.nodes.push(node);
        }
        self.use_items.push(UseItem { id, syntax, imports: first..self.nodes.len() });
    }
}
