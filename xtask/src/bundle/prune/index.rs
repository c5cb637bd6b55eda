//! The bundle as a list of nodes, each of which is kept or dropped whole.

use super::expansion::{Expansion, Macros};
use super::node::{is_linker_attribute, Facts, Node, NodeId, Role, ROOT};
use crate::bundle::syntax::imports::{flatten, name_of};
use crate::bundle::syntax::Tokens;
use std::collections::HashMap;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ImplItem, Item, TraitItem};

pub struct UseItem<'a> {
    pub tree: &'a syn::UseTree,
    pub nodes: Range<NodeId>,
}

pub struct Index<'a> {
    pub tokens: &'a Tokens<'a>,
    pub macros: Macros<'a>,
    pub nodes: Vec<Node>,
    pub use_items: Vec<UseItem<'a>>,
    by_name: HashMap<String, Vec<NodeId>>,
}

impl<'a> Index<'a> {
    pub fn new(file: &'a syn::File, tokens: &'a Tokens<'a>, libraries: &[String]) -> Index<'a> {
        let facts = Facts { always: true, ..Facts::default() };
        let nodes = vec![Node { role: Role::Module, module: ROOT, tokens: 0..0, facts }];
        let mut index = Index {
            tokens,
            macros: Macros::new(tokens),
            nodes,
            use_items: Vec::new(),
            by_name: HashMap::new(),
        };
        for item in &file.items {
            let first = index.nodes.len();
            index.add_item(item, ROOT);
            if !matches!(item, Item::Mod(item) if libraries.contains(&name_of(&item.ident))) {
                index.nodes[first..].iter_mut().for_each(|node| node.facts.always = true);
            }
        }
        for (id, node) in index.nodes.iter().enumerate() {
            node.facts
                .names
                .iter()
                .for_each(|name| index.by_name.entry(name.clone()).or_default().push(id));
        }
        index
    }

    /// The nodes of this name in any module.
    pub fn named(&self, name: &str) -> &[NodeId] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len()
    }

    fn push(&mut self, role: Role, module: NodeId, tokens: Range<usize>, facts: Facts) -> NodeId {
        self.nodes.push(Node { role, module, tokens, facts });
        self.nodes.len() - 1
    }

    fn add_item(&mut self, item: &'a Item, module: NodeId) {
        let tokens = self.tokens.within(item.span().byte_range());
        let mut facts = self.common_facts(item, &tokens);
        let role = match item {
            Item::Use(item) => return self.add_imports(item, module, tokens),
            Item::Impl(item) => return self.add_impl(item, module, tokens, facts),
            Item::Mod(_) => Role::Module,
            Item::Struct(_) | Item::Union(_) => Role::Nominal,
            Item::Enum(item) => {
                facts.variants =
                    item.variants.iter().map(|variant| name_of(&variant.ident)).collect();
                Role::Nominal
            }
            Item::Trait(item) => {
                facts.members =
                    item.items.iter().flat_map(|item| self.trait_members(item)).collect();
                Role::Nominal
            }
            Item::Type(item) => {
                facts.aliased =
                    Expansion::of(&self.macros, self.tokens.within(item.ty.span().byte_range()))
                        .words();
                Role::Alias
            }
            Item::Macro(item) if item.ident.is_some() => Role::MacroRules,
            Item::Macro(_) => {
                facts = Expansion::of(&self.macros, tokens.clone()).facts();
                Role::MacroCall
            }
            Item::ForeignMod(_) => {
                facts.names = self.tokens.words(tokens.clone()).map(String::from).collect();
                Role::Value
            }
            _ => Role::Value,
        };
        facts.nominal |= matches!(role, Role::Nominal);
        let id = self.push(role, module, tokens, facts);
        if let Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = item {
            items.iter().for_each(|item| self.add_item(item, id));
        }
    }

    fn common_facts(&self, item: &Item, tokens: &Range<usize>) -> Facts {
        let mut facts = Facts { always: matches!(item, Item::Verbatim(_)), ..Facts::default() };
        if let Some(Declaration { name, visibility }) = declaration(item) {
            facts.names.push(name_of(name));
            facts.private = visibility.is_some_and(is_private);
        }
        if !matches!(item, Item::Mod(_) | Item::Macro(_)) {
            facts.always |= self.tokens.words(tokens.clone()).any(is_linker_attribute);
            let expansion = Expansion::of(&self.macros, tokens.clone());
            let mut nested = NestedImpls(facts.names == ["_"] || expansion.calls_for_impl());
            match item {
                Item::Impl(item) => visit::visit_item_impl(&mut nested, item),
                _ => nested.visit_item(item),
            }
            if nested.0 {
                facts.hidden_impl = expansion.words();
            }
        }
        facts
    }

    fn trait_members(&self, item: &TraitItem) -> Vec<String> {
        match item {
            TraitItem::Fn(item) => vec![name_of(&item.sig.ident)],
            TraitItem::Const(item) => vec![name_of(&item.ident)],
            TraitItem::Type(_) => Vec::new(),
            _ => Expansion::of(&self.macros, self.tokens.within(item.span().byte_range())).words(),
        }
    }

    fn add_imports(&mut self, item: &'a syn::ItemUse, module: NodeId, tokens: Range<usize>) {
        let first = self.nodes.len();
        for import in flatten(&item.tree) {
            let names = import.name.iter().cloned().collect();
            let facts = Facts { names, private: is_private(&item.vis), ..Facts::default() };
            self.push(Role::Import(import), module, tokens.clone(), facts);
        }
        self.use_items.push(UseItem { tree: &item.tree, nodes: first..self.nodes.len() });
    }

    fn add_impl(
        &mut self,
        item: &syn::ItemImpl,
        module: NodeId,
        tokens: Range<usize>,
        facts: Facts,
    ) {
        let mut header = HeaderPaths(Vec::new());
        header.visit_type(&item.self_ty);
        item.trait_.iter().for_each(|(_, path, _)| header.visit_path(path));
        header
            .0
            .retain(|path| !item.generics.type_params().any(|it| name_of(&it.ident) == path[0]));
        // An impl that holds another, or a symbol for the linker, is kept or dropped whole.
        let inherent = item.trait_.is_none() && !facts.always && facts.hidden_impl.is_empty();
        let owner = self.push(Role::Impl { header: header.0, inherent }, module, tokens, facts);
        for member in item.items.iter().filter(|_| inherent) {
            let name = match member {
                ImplItem::Fn(member) => Some(name_of(&member.sig.ident)),
                ImplItem::Const(member) => Some(name_of(&member.ident)),
                _ => None,
            };
            let tokens = self.tokens.within(member.span().byte_range());
            self.push(Role::Member { owner, name }, module, tokens, Facts::default());
        }
    }
}

fn is_private(visibility: &syn::Visibility) -> bool {
    match visibility {
        syn::Visibility::Restricted(restricted) => restricted.path.is_ident("self"),
        _ => matches!(visibility, syn::Visibility::Inherited),
    }
}

struct Declaration<'a> {
    name: &'a syn::Ident,
    visibility: Option<&'a syn::Visibility>,
}

fn declaration(item: &Item) -> Option<Declaration<'_>> {
    let (name, visibility) = match item {
        Item::Const(item) => (&item.ident, &item.vis),
        Item::Enum(item) => (&item.ident, &item.vis),
        Item::ExternCrate(item) => {
            (item.rename.as_ref().map_or(&item.ident, |(_, name)| name), &item.vis)
        }
        Item::Fn(item) => (&item.sig.ident, &item.vis),
        Item::Mod(item) => (&item.ident, &item.vis),
        Item::Static(item) => (&item.ident, &item.vis),
        Item::Struct(item) => (&item.ident, &item.vis),
        Item::Trait(item) => (&item.ident, &item.vis),
        Item::Type(item) => (&item.ident, &item.vis),
        Item::Union(item) => (&item.ident, &item.vis),
        Item::Macro(item) => {
            return Some(Declaration { name: item.ident.as_ref()?, visibility: None })
        }
        _ => return None,
    };
    Some(Declaration { name, visibility: Some(visibility) })
}

/// An impl inside a function applies everywhere, whether or not the function is called.
struct NestedImpls(bool);

impl Visit<'_> for NestedImpls {
    fn visit_item_impl(&mut self, _: &syn::ItemImpl) {
        self.0 = true;
    }
}

/// The paths that certainly are part of an impl's type or trait.
struct HeaderPaths(Vec<Vec<String>>);

impl Visit<'_> for HeaderPaths {
    fn visit_path(&mut self, path: &syn::Path) {
        if path.leading_colon.is_none() {
            self.0.push(path.segments.iter().map(|segment| name_of(&segment.ident)).collect());
        }
        visit::visit_path(self, path);
    }

    // `<A as B>::C` and `[u8; A::LENGTH]` may be types that have nothing of `A` in them.
    fn visit_type_path(&mut self, path: &syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}
}
