//! What linking needs to know of one crate: its modules, and the names and macros in them.

use super::exports::{exported_macros, ExportedMacro};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::visit::Visit;
use syn::Item;
use syntax::imports::{flatten, name_of, Import};
use syntax::{Source, Tokens};

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    pub depth: usize,
    /// The bytes between its braces.
    pub body: Range<usize>,
    /// Its modules, types and traits: the names that could hide a crate's.
    pub types: BTreeSet<String>,
    pub imports: Vec<Import>,
    pub re_exports: Vec<ReExport>,
}

/// A `pub use`.
pub struct ReExport {
    pub after_pub: usize,
    pub imports: Vec<Import>,
}

pub struct Outline<'a> {
    pub tokens: Tokens<'a>,
    /// The root first, and each module before those inside it.
    pub modules: Vec<Module>,
    pub exported: Vec<ExportedMacro>,
    current: usize,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a Source) -> Result<Outline<'a>> {
        let (file, tokens) = (source.parse()?, Tokens::new(source)?);
        let modules = vec![Module { body: 0..source.text().len(), ..Module::default() }];
        let mut outline =
            Outline { exported: exported_macros(&tokens), tokens, modules, current: 0 };
        outline.add_items(&file.items);
        Ok(outline)
    }

    pub fn depth_at(&self, offset: usize) -> usize {
        let innermost = self.modules.iter().rfind(|module| module.body.contains(&offset));
        innermost.map_or(0, |module| module.depth)
    }

    pub fn mentions(&self, bytes: Range<usize>, name: &str) -> bool {
        self.tokens.says(self.tokens.within(bytes), name)
    }

    /// Every macro that the crate defines.
    pub fn macros(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.tokens.indices().filter_map(|index| self.tokens.definition(index))
    }

    fn add_items(&mut self, items: &[Item]) {
        for item in items {
            let module = &mut self.modules[self.current];
            match item {
                Item::Use(item) => {
                    let imports = flatten(&item.tree);
                    if let syn::Visibility::Public(keyword) = item.vis {
                        let after_pub = keyword.span.byte_range().end;
                        module.re_exports.push(ReExport { after_pub, imports: imports.clone() });
                    }
                    module.imports.extend(imports);
                }
                _ => module.types.extend(type_name(item).map(name_of)),
            }
            self.visit_item(item);
        }
    }
}

impl Visit<'_> for Outline<'_> {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let Some((braces, items)) = &item.content else { return };
        let parent = self.current;
        self.modules.push(Module {
            name: item.ident.to_string(),
            parent: Some(parent),
            depth: self.modules[parent].depth + 1,
            body: braces.span.open().byte_range().end..braces.span.close().byte_range().start,
            ..Module::default()
        });
        self.current = self.modules.len() - 1;
        self.add_items(items);
        self.current = parent;
    }
}

fn type_name(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Mod(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}
