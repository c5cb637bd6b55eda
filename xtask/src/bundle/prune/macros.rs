//! What a macro call that is not expanded might do, judged from the rules that it can reach.

use super::standard::{self, is_in};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use syntax::{macros_by_name, ItemKind, Tokens, Tree};

/// The rules of every macro, by its name and by any name that it is imported under.
pub struct Macros<'a> {
    pub tokens: &'a Tokens<'a>,
    rules: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Macros<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Macros<'a> {
        let (tokens, written) = (tree.tokens(), 0..tree.stream.written);
        let items = tree.entries.iter().map(|entry| &entry.item);
        let generated =
            items.filter(|item| item.kind == ItemKind::MacroRules && item.keyword >= written.end);
        let places = written.clone().chain(generated.map(|item| item.keyword));
        Macros { tokens, rules: macros_by_name(tokens, places, written.clone()) }
    }

    /// Whether a call of `name` is surely to the standard library's macro.
    pub fn is_standard(&self, name: &str) -> bool {
        !self.rules.contains_key(name) && is_in(standard::MACROS, name)
    }

    /// Whether the token at `index` is given to a macro that may do anything with it.
    pub fn is_argument(&self, index: usize) -> bool {
        self.tokens.calls_around(index).any(|name| !self.is_standard(name))
    }

    /// Whether the word at `index` could come to be called as a macro.
    pub fn may_be_called(&self, index: usize) -> bool {
        matches!(self.tokens.text(index + 1), "!" | "as") || self.is_argument(index)
    }

    /// `code`, and then the rules of every macro that it may call, however indirectly.
    pub fn reached_from(&self, code: Range<usize>) -> Vec<Range<usize>> {
        let (mut parts, mut seen, mut next) = (vec![code], HashSet::new(), 0);
        while let Some(part) = parts.get(next).cloned() {
            // A macro is handed to another only where some macro is called.
            let is_called = |index: usize| matches!(self.tokens.text(index + 1), "!" | "as");
            for index in part.skip_while(|&index| !is_called(index)) {
                let Some(name) = self.tokens.word(index) else { continue };
                let Some(rules) = self.rules.get(name) else { continue };
                if self.may_be_called(index) && seen.insert(name) {
                    parts.extend(rules.iter().map(|&open| self.tokens.inside(open)));
                }
            }
            next += 1;
        }
        parts
    }
}
