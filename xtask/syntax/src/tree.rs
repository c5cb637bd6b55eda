//! Every item of a source outside its functions, with those that its macro calls declare.
//!
//! Where it is not certain which macro a call means, the call is expanded with each candidate. A call
//! that cannot be expanded has no children, and its reader must assume the worst.

use super::expand::{Expander, Expansion, Stream};
use super::item::{items, Item, ItemKind};
use super::tokens::Tokens;
use std::collections::HashMap;
use std::ops::Range;

/// Twice rustc's default `recursion_limit`.
const DEEPEST: usize = 256;
/// The standard macros that may stand for items.
const STANDARD: [&str; 5] =
    ["cfg_select", "compile_error", "global_asm", "include", "thread_local"];

pub struct Tree<'a> {
    pub stream: Stream<'a>,
    /// The file itself first, and each entry before those inside it.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub item: Item,
    /// The module, impl, trait, extern block or macro call that it is in.
    pub parent: usize,
    /// It is a test, or under a cfg that never holds. Such an entry has no children.
    pub is_off: bool,
    pub expansions: Vec<Expansion>,
}

struct Definition<'a> {
    name: &'a str,
    rules: usize,
    /// It has a cfg, so an earlier macro of its name may be the one that counts.
    is_conditional: bool,
}

struct Builder<'a> {
    tree: Tree<'a>,
    expander: Expander<'a>,
    /// The macros in textual scope, the latest last.
    in_scope: Vec<Definition<'a>>,
    /// The rules of every macro, under each name that a path could give it.
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Tree<'a> {
    pub fn new(tokens: Tokens<'a>) -> Tree<'a> {
        let all = tokens.indices();
        let outermost = all.clone().filter(|&index| tokens.definition(index).is_some());
        let outermost = outermost.filter(|&index| tokens.definition_around(index).is_none());
        let by_name = macros_by_name(&tokens, outermost, all.clone());
        let item =
            Item { kind: ItemKind::Module, tokens: all.clone(), head: 0, keyword: 0, body: None };
        let entries = vec![Entry { item, parent: 0, is_off: false, expansions: Vec::new() }];
        let (tree, expander) = (Tree { stream: Stream::new(tokens), entries }, Expander::default());
        let mut builder = Builder { tree, expander, in_scope: Vec::new(), by_name };
        builder.add_all(all, 0, 0);
        builder.tree
    }

    pub fn tokens(&self) -> &Tokens<'a> {
        &self.stream.tokens
    }

    /// `id`, and then the entries around it, without the file.
    pub fn lineage(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(id), |&id| Some(self.entries[id].parent))
            .take_while(|&id| id != 0)
    }
}

/// The brackets around the rules of the macros that are defined at `places`, by each macro's name
/// and by any name that the code in `imports` gives it.
pub fn macros_by_name<'a>(
    tokens: &Tokens<'a>,
    places: impl Iterator<Item = usize>,
    imports: Range<usize>,
) -> HashMap<&'a str, Vec<usize>> {
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
    for index in places {
        if let Some(name) = tokens.definition(index) {
            by_name.entry(name).or_default().push(index + 3);
        }
    }
    for index in imports.filter(|&index| tokens.text(index) == "as") {
        let Some(same) = by_name.get(tokens.before(index, 1)).cloned() else { continue };
        let Some(alias) = tokens.word(index + 1) else { continue };
        let known = by_name.entry(alias).or_default();
        known.retain(|rules| !same.contains(rules));
        known.extend(same);
    }
    by_name
}

impl<'a> Builder<'a> {
    fn add_all(&mut self, range: Range<usize>, parent: usize, depth: usize) {
        for item in items(self.tree.tokens(), range) {
            self.add(item, parent, depth);
        }
    }

    fn add(&mut self, item: Item, parent: usize, depth: usize) {
        let (tokens, id, outer_macros) =
            (self.tree.tokens(), self.tree.entries.len(), self.in_scope.len());
        let attributes = item.attributes(tokens);
        let has =
            |name| attributes.iter().any(|attribute| tokens.says(attribute.tokens.clone(), name));
        let (is_conditional, lends_macros) = (has("cfg") || has("cfg_attr"), has("macro_use"));
        let is_off = attributes.iter().any(|attribute| tokens.switches_off(attribute));
        let (name, inside) = (item.name(tokens), item.body.map(|open| tokens.inside(open)));
        let entry = Entry { item: item.clone(), parent, is_off, expansions: Vec::new() };
        self.tree.entries.push(entry);
        let Some(inside) = inside.filter(|_| !is_off) else { return };
        match item.kind {
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait | ItemKind::ExternBlock => {
                self.add_all(inside, id, depth)
            }
            ItemKind::MacroRules => self.define(name.unwrap_or_default(), inside.start - 1),
            ItemKind::MacroCall if depth < DEEPEST => self.expand(&item, id, depth + 1),
            _ => {}
        }
        if item.kind == ItemKind::Module && !lends_macros {
            self.in_scope.truncate(outer_macros);
        }
        for definition in &mut self.in_scope[outer_macros..] {
            definition.is_conditional |= is_conditional;
        }
    }

    fn define(&mut self, name: &'a str, rules: usize) {
        let (stream, known) = (&self.tree.stream, self.by_name.entry(name).or_default());
        if !known.contains(&stream.origin(rules)) {
            known.push(rules);
        }
        self.in_scope.push(Definition { name, rules, is_conditional: false });
    }

    fn expand(&mut self, call: &Item, id: usize, depth: usize) {
        let candidates = self.candidates(call).into_iter();
        let expand = |rules| self.expander.expand(&mut self.tree.stream, rules, call.keyword);
        let expansions: Vec<Expansion> = candidates.filter_map(expand).collect();
        let outer_macros = self.in_scope.len();
        for expansion in &expansions {
            self.add_all(self.tree.tokens().inside(expansion.output), id, depth);
        }
        for definition in &mut self.in_scope[outer_macros..] {
            definition.is_conditional |= expansions.len() > 1;
        }
        self.tree.entries[id].expansions = expansions;
    }

    /// The rules that `call` may mean.
    fn candidates(&self, call: &Item) -> Vec<usize> {
        let name = self.tree.tokens().word(call.keyword).unwrap_or_default();
        let mut found = Vec::new();
        let in_scope = self.in_scope.iter().rev().filter(|_| call.head == call.keyword);
        for definition in in_scope.filter(|definition| definition.name == name) {
            found.push(definition.rules);
            if !definition.is_conditional {
                return found;
            }
        }
        if STANDARD.contains(&name) {
            return Vec::new();
        }
        let others =
            self.by_name.get(name).into_iter().flatten().filter(|rules| !found.contains(rules));
        [others.copied().collect(), found].concat()
    }
}
