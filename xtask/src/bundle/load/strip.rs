//! Deletes tests, and code under a `cfg` that never holds. Where this knows no safe extent for such
//! code it leaves it, still switched off.

use super::cfg::NEVER;
use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syntax::{Attribute, Edit, Source, Tokens};

pub fn strip(source: Source) -> Result<Source> {
    if !source.text().contains(NEVER) && !source.text().contains("test]") {
        return Ok(source);
    }
    // An included file may be one expression. A real syntax error is reported when linking.
    let Ok(file) = source.parse() else { return Ok(source) };
    let tokens = Tokens::new(&source)?;
    let mut stripper = Stripper { tokens: &tokens, edits: Vec::new() };
    stripper.visit_file(&file);
    tokens.attributes().for_each(|attribute| stripper.empty_if_off(&attribute));
    Ok(source.edited(stripper.edits))
}

/// A macro may count on what it is given, so there a switched-off function, module or block only
/// loses its body.
pub fn hollow_in_macros(source: Source) -> Result<Source> {
    let tokens = Tokens::new(&source)?;
    let body = |attribute: Attribute| {
        let header = tokens.siblings(attribute.tokens.end..tokens.list.len());
        let open = header
            .take_while(|&at| !matches!(tokens.text(at), ";" | "," | ")" | "}" | "]"))
            .find(|&at| tokens.text(at) == "{")?;
        let is_item = open == attribute.tokens.end
            || tokens.words(attribute.tokens.end..open).any(|word| matches!(word, "fn" | "mod"));
        // In a macro's rules, the body may be a pattern, or hold the variable that a `$(..)*` repeats.
        let inside = tokens.inside(open);
        let mut dollars = inside.clone().filter(|&at| tokens.text(at) == "$");
        let is_repeated = tokens.parents(open).any(|at| tokens.before(at, 1) == "$");
        let is_plain = !dollars.any(|at| is_repeated || tokens.text(at + 2) == ":");
        (is_item && !inside.is_empty() && is_plain).then(|| Edit::replace(tokens.bytes(inside), ""))
    };
    let off = tokens.attributes().filter(|attribute| {
        !attribute.inner && tokens.switches_off(attribute) && tokens.in_macro(attribute.name)
    });
    Ok(source.edited(off.filter_map(body).collect()))
}

struct Stripper<'a> {
    tokens: &'a Tokens<'a>,
    edits: Vec<Edit>,
}

impl Stripper<'_> {
    /// Says whether it deleted `node`, with any comma after it.
    fn delete_if_off(&mut self, node: &impl Spanned) -> bool {
        let mut extent = self.tokens.within(node.span().byte_range());
        let attributes = self.tokens.attributes_from(extent.start);
        let off = attributes.iter().any(|attribute| self.tokens.switches_off(attribute));
        if off {
            extent.end += usize::from(self.tokens.text(extent.end) == ",");
            self.edits.push(self.tokens.delete(extent));
        }
        off
    }

    /// `#![cfg(test)]` stays to switch its module off, but nothing after it does.
    fn empty_if_off(&mut self, attribute: &Attribute) {
        let list = &self.tokens.list;
        let end = list[attribute.tokens.start].parent.map_or(list.len(), |open| list[open].last);
        if attribute.inner && self.tokens.switches_off(attribute) && attribute.tokens.end < end {
            self.edits.push(Edit::replace(self.tokens.bytes(attribute.tokens.end..end), ""));
        }
    }
}

macro_rules! deletable {
    ($($method:ident: $node:ident,)*) => {$(
        fn $method(&mut self, node: &'ast syn::$node) {
            if !self.delete_if_off(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Stripper<'_> {
    fn visit_expr_array(&mut self, array: &'ast syn::ExprArray) {
        for element in &array.elems {
            if !self.delete_if_off(element) {
                self.visit_expr(element);
            }
        }
    }

    deletable! {
        visit_item: Item,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_foreign_item: ForeignItem,
        visit_stmt: Stmt,
        visit_arm: Arm,
        visit_field: Field,
        visit_field_value: FieldValue,
        visit_variant: Variant,
    }
}
