//! Finds a crate's `#[macro_export]` macros, those that other macros make included.

use std::ops::Range;
use syntax::{ItemKind, Tokens, Tree};

#[derive(PartialEq)]
pub struct ExportedMacro {
    pub name: String,
    /// The cfgs on it and on all around it, as attributes.
    pub cfgs: String,
    pub attribute: Range<usize>,
    pub rules: Range<usize>,
    /// The first place in its module where it is in scope.
    pub after: usize,
    /// The modules around it, innermost first and without the crate's root.
    pub modules: Vec<Enclosing>,
}

#[derive(PartialEq)]
pub struct Enclosing {
    pub name: String,
    /// Where its body ends.
    pub end: usize,
}

pub fn exported_macros(tokens: &Tokens) -> Vec<ExportedMacro> {
    let mut found = Vec::new();
    if tokens.source.text().contains("macro_export") {
        let tree = Tree::new(tokens.clone());
        for exported in (0..tree.entries.len()).filter_map(|id| exported(&tree, id)) {
            found.extend((!found.contains(&exported)).then_some(exported));
        }
    }
    found
}

fn exported(tree: &Tree, id: usize) -> Option<ExportedMacro> {
    let (tokens, item_of) = (tree.tokens(), |id: usize| &tree.entries[id].item);
    let item = item_of(id);
    let rules =
        item.body.filter(|_| item.kind == ItemKind::MacroRules && !tree.entries[id].is_off)?;
    let mut own_attributes = item.attributes(tokens).into_iter();
    let export = own_attributes.find(|attribute| tokens.text(attribute.name) == "macro_export")?;
    // Passed on as `#[$meta]`, the word and the brackets were written in different places.
    let start = tree.stream.origin(export.name).checked_sub(2)?;
    let attribute = tokens.bytes(tokens.attribute(start)?.tokens);

    let is_module = |id: &usize| item_of(*id).kind == ItemKind::Module;
    let last = |id: usize| tokens.list[item_of(id).tokens.end - 1].bytes.clone();
    let enclosing = |id: usize| Enclosing {
        name: tokens.text(item_of(id).keyword + 1).into(),
        end: last(id).start,
    };
    let attributes = tree.lineage(id).flat_map(|id| item_of(id).attributes(tokens));
    let cfgs = attributes.filter(|attribute| tokens.text(attribute.name) == "cfg");
    let cfgs = cfgs.map(|cfg| format!("#[{}] ", tokens.spelled(cfg.name..cfg.tokens.end - 1)));
    Some(ExportedMacro {
        name: tokens.text(item.keyword + 2).into(),
        cfgs: cfgs.collect(),
        attribute,
        rules: tokens.bytes(rules..tokens.after(rules)),
        after: last(tree.lineage(id).take_while(|id| !is_module(id)).last()?).end,
        modules: tree.lineage(id).filter(is_module).map(enclosing).collect(),
    })
}
