//! Finds items among tokens. Unlike a full parser this also reads what a macro expands to, and it
//! never looks inside a function.

use super::lexer::Kind;
use super::tokens::{Attribute, Tokens};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Function,
    /// A const or a static.
    Constant,
    /// A struct or a union.
    Struct,
    Enum,
    Trait,
    Alias,
    Impl,
    MacroRules,
    MacroCall,
    Unknown,
}

#[derive(Clone)]
pub struct Item {
    pub kind: ItemKind,
    pub tokens: Range<usize>,
    /// The first token after its attributes.
    pub head: usize,
    /// `fn`, `impl` or the like. In a macro call, the macro's name.
    pub keyword: usize,
    /// The bracket that ends it, or that holds a macro's rules or arguments.
    pub body: Option<usize>,
}

/// The items in `range`, which is the inside of a file, a module, an impl or a trait.
pub fn items(tokens: &Tokens, mut range: Range<usize>) -> Vec<Item> {
    let mut items = Vec::new();
    while !range.is_empty() {
        if let Some(inner) = tokens.attribute(range.start).filter(|attribute| attribute.inner) {
            range.start = inner.tokens.end;
        } else if tokens.text(range.start) == ";" || tokens.is_inner_doc(range.start) {
            range.start += 1;
        } else {
            let item = Item::first_in(tokens, range.clone());
            range.start = item.tokens.end;
            items.push(item);
        }
    }
    items
}

impl Item {
    pub fn first_in(tokens: &Tokens, range: Range<usize>) -> Item {
        let head = tokens.after_attributes(range.start).min(range.end - 1);
        let mut keyword = tokens.after_visibility(head);
        while is_qualifier(tokens, keyword) {
            keyword += 1;
        }
        let called = tokens.called_name(keyword);
        let kind = called.map_or_else(|| kind_at(tokens, keyword), |_| ItemKind::MacroCall);
        let keyword = called.unwrap_or(keyword).min(range.end - 1);
        let body = match kind {
            ItemKind::MacroCall => Some(keyword + 2),
            ItemKind::MacroRules => Some(keyword + 3),
            ItemKind::Use | ItemKind::Constant | ItemKind::Alias => None,
            _ => braces(tokens, keyword..range.end),
        };
        let end = match body.map(|open| (tokens.text(open), tokens.after(open))) {
            Some(("{", end)) => end,
            Some((_, end)) => end + usize::from(tokens.text(end) == ";"),
            None => tokens.find(keyword..range.end, ";").map_or(range.end, |at| at + 1),
        };
        Item { kind, tokens: range.start..end.min(range.end), head, keyword, body }
    }

    pub fn name<'a>(&self, tokens: &Tokens<'a>) -> Option<&'a str> {
        match self.kind {
            ItemKind::Use | ItemKind::Impl | ItemKind::ExternBlock => None,
            ItemKind::MacroCall | ItemKind::Unknown => None,
            ItemKind::ExternCrate => tokens.word(self.tokens.end - 2),
            ItemKind::MacroRules => tokens.word(self.keyword + 2),
            _ if tokens.text(self.keyword + 1) == "mut" => tokens.word(self.keyword + 2),
            _ => tokens.word(self.keyword + 1),
        }
    }

    /// Its outer attributes, and the inner ones of its body.
    pub fn attributes(&self, tokens: &Tokens) -> Vec<Attribute> {
        let mut attributes = tokens.attributes_from(self.tokens.start);
        if let Some(open) = self.body.filter(|_| self.kind != ItemKind::MacroCall) {
            attributes.extend(tokens.inner_attributes(open + 1));
        }
        attributes
    }

    pub fn is_private(&self, tokens: &Tokens) -> bool {
        tokens.text(self.head) != "pub" || tokens.spells(self.head + 1, &["(", "self"])
    }
}

fn is_qualifier(tokens: &Tokens, index: usize) -> bool {
    let next = tokens.text(index + 1);
    let is_abi = |at: usize| tokens.list.get(at).is_some_and(|token| token.kind == Kind::Literal);
    match tokens.text(index) {
        "unsafe" | "async" => true,
        "safe" | "default" | "auto" => tokens.word(index + 1).is_some(),
        "const" => matches!(next, "fn" | "unsafe" | "async" | "extern"),
        "extern" => next == "fn" || is_abi(index + 1) && tokens.text(index + 2) == "fn",
        _ => is_abi(index) && next == "fn",
    }
}

fn kind_at(tokens: &Tokens, keyword: usize) -> ItemKind {
    match tokens.text(keyword) {
        "mod" => ItemKind::Module,
        "use" => ItemKind::Use,
        "extern" if tokens.text(keyword + 1) == "crate" => ItemKind::ExternCrate,
        "extern" => ItemKind::ExternBlock,
        "fn" => ItemKind::Function,
        "const" | "static" => ItemKind::Constant,
        "struct" | "union" => ItemKind::Struct,
        "enum" => ItemKind::Enum,
        "trait" => ItemKind::Trait,
        "type" => ItemKind::Alias,
        "impl" => ItemKind::Impl,
        _ if tokens.definition(keyword).is_some() => ItemKind::MacroRules,
        _ => ItemKind::Unknown,
    }
}

/// The braces that end a header, as against those in `Array<{ N + 1 }>` or `a_type! {}`.
fn braces(tokens: &Tokens, header: Range<usize>) -> Option<usize> {
    let mut depth = 0;
    tokens.siblings(header).take_while(|&at| tokens.text(at) != ";").find(|&at| {
        depth += tokens.angle(at);
        tokens.text(at) == "{" && depth <= 0 && tokens.call(at.wrapping_sub(2)).is_none()
    })
}
