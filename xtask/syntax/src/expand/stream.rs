//! A source's tokens, followed by those of its macros' expansions. An expansion is made of copies,
//! so each of its tokens can be traced to the one that the user wrote.

use super::fragment::{Capture, Fragment};
use crate::lexer::{Kind, Token};
use crate::tokens::Tokens;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub struct Stream<'a> {
    pub tokens: Tokens<'a>,
    /// How many of the tokens are the source's own.
    pub written: usize,
    /// The written `$(...)*` that were used, by their first tokens.
    pub loops: BTreeMap<usize, Loop>,
    origins: Vec<usize>,
    /// For each token, the captured fragment that starts at it.
    captures: Vec<Option<Capture>>,
    /// For each written token, whether its presence may have steered an expansion.
    inspected: Vec<bool>,
    unclosed: Vec<usize>,
}

pub struct Loop {
    pub tokens: Range<usize>,
    /// The variables that it repeats. It does not compile without one.
    pub drivers: Vec<usize>,
}

impl<'a> Stream<'a> {
    pub fn new(tokens: Tokens<'a>) -> Stream<'a> {
        let written = tokens.list.len();
        let (origins, captures) = (tokens.indices().collect(), vec![None; written]);
        let (inspected, loops) = (vec![false; written], BTreeMap::new());
        Stream { tokens, written, loops, origins, captures, inspected, unclosed: Vec::new() }
    }

    /// The written token of which the one at `index` is a copy.
    pub fn origin(&self, index: usize) -> usize {
        self.origins[index]
    }

    pub fn is_inspected(&self, written: usize) -> bool {
        self.inspected[written]
    }

    pub fn starts_captured_item(&self, index: usize) -> bool {
        self.captures[index].is_some_and(|capture| capture.fragment == Fragment::Item)
    }

    pub(super) fn end(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn capture(&self, index: usize) -> Option<Capture> {
        self.captures[index]
    }

    pub(super) fn inspect(&mut self, index: usize) {
        self.inspected[self.origins[index]] = true;
    }

    pub(super) fn copy(&mut self, range: Range<usize>) {
        let list = Arc::make_mut(&mut self.tokens.list);
        for from in range {
            let (kind, last) = (list[from].kind, list.len());
            if let Some(open) = self.unclosed.pop_if(|_| kind == Kind::Close) {
                list[open].last = last;
            }
            let (bytes, parent) = (list[from].bytes.clone(), self.unclosed.last().copied());
            list.push(Token { kind, bytes, last, parent });
            self.unclosed.extend((kind == Kind::Open).then_some(last));
            self.origins.push(self.origins[from]);
            self.captures.push(self.captures[from]);
        }
    }

    /// Copies what a variable holds. Other macros then see it as one opaque token.
    pub(super) fn substitute(&mut self, range: Range<usize>, fragment: Fragment) {
        let (start, length) = (self.end(), range.len());
        self.copy(range);
        if length > 0 && fragment.is_opaque() {
            self.captures[start] = Some(Capture { fragment, length });
        }
    }

    pub(super) fn truncate(&mut self, end: usize) {
        Arc::make_mut(&mut self.tokens.list).truncate(end);
        self.origins.truncate(end);
        self.captures.truncate(end);
        self.unclosed.clear();
    }
}
