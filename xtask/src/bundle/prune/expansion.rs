//! What a macro call might expand to, judged from its words and those of the rules it can reach.

use super::index::{is_linker_attribute, Facts};
use crate::bundle::tokens::{is_keyword, Tokens};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

const DECLARING: [&str; 9] =
    ["struct", "enum", "union", "trait", "type", "fn", "const", "static", "mut"];
const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize self Self";

/// The rules of every macro, by its name and by any name that it is imported under.
pub struct Macros<'a> {
    tokens: &'a Tokens<'a>,
    rules: HashMap<&'a str, Vec<Range<usize>>>,
    /// Some macro calls another that it is given, as `$name!(..)`, so any word may be a call.
    any_by_variable: bool,
}

impl<'a> Macros<'a> {
    pub fn new(tokens: &'a Tokens<'a>) -> Macros<'a> {
        let mut rules: HashMap<&str, Vec<Range<usize>>> = HashMap::new();
        for index in tokens.indices() {
            if let Some(name) = tokens.definition(index) {
                rules.entry(name).or_default().push(index + 3..tokens.after(index + 3));
            }
        }
        for index in tokens.indices().filter(|&index| tokens.text(index) == "as") {
            if let (Some(same), Some(alias)) =
                (rules.get(tokens.before(index, 1)).cloned(), tokens.word(index + 1))
            {
                rules.entry(alias).or_default().extend(same);
            }
        }
        let any_by_variable = tokens
            .indices()
            .any(|index| tokens.text(index) == "$" && tokens.call(index + 1).is_some());
        Macros { tokens, rules, any_by_variable }
    }

    /// Any other macro is the standard library's.
    pub fn defines(&self, name: &str) -> bool {
        self.rules.contains_key(name)
    }
}

pub struct Expansion<'a> {
    tokens: &'a Tokens<'a>,
    parts: Vec<Range<usize>>,
}

impl<'a> Expansion<'a> {
    pub fn of(macros: &Macros<'a>, code: Range<usize>) -> Expansion<'a> {
        let (mut parts, mut next) = (vec![code], 0);
        while let Some(part) = parts.get(next).cloned() {
            let called = part
                .filter(|&index| macros.any_by_variable || macros.tokens.text(index + 1) == "!");
            for rules in
                called.filter_map(|index| macros.rules.get(macros.tokens.word(index)?)).flatten()
            {
                if !parts.contains(rules) {
                    parts.push(rules.clone());
                }
            }
            next += 1;
        }
        Expansion { tokens: macros.tokens, parts }
    }

    pub fn words(&self) -> Vec<String> {
        self.names_among(self.indices())
    }

    /// The words that could name an item, so not macros, `$variables` or their `:kinds`.
    fn names_among(&self, indices: impl Iterator<Item = usize>) -> Vec<String> {
        let tokens = self.tokens;
        let is_variable = |&index: &usize| {
            tokens.before(index, 1) == "$"
                || tokens.before(index, 1) == ":"
                    && tokens.before(index, 3) == "$"
                    && is_fragment(tokens.text(index))
        };
        let words = indices
            .filter(|index| !is_variable(index) && tokens.call(*index).is_none())
            .filter_map(|index| tokens.word(index));
        let names =
            words.filter(|word| !is_keyword(word) && !PRIMITIVES.split(' ').any(|it| it == *word));
        names.map(String::from).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn facts(&self) -> Facts {
        let words_if = |condition: bool| if condition { self.words() } else { Vec::new() };
        let declares =
            |keyword| self.outside_bodies().any(|index| self.tokens.text(index) == keyword);
        let (opens_module, names) = (declares("use") || declares("mod"), self.declared_names());
        Facts {
            nominal: names.is_some() && !declares("type"),
            names: names.unwrap_or_else(|| {
                self.names_among(self.parts[0].clone().chain(self.outside_bodies()))
            }),
            variants: words_if(self.has("enum")),
            members: words_if(self.has("trait")),
            hidden_impl: words_if(self.has("impl")),
            opens_module,
            always: self.indices().any(|index| is_linker_attribute(self.tokens.text(index))),
            private: false,
        }
    }

    /// Without the names of `$variables`, which may be keywords.
    fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.parts.iter().cloned().flatten().filter(|&index| self.tokens.before(index, 1) != "$")
    }

    fn has(&self, keyword: &str) -> bool {
        self.indices().any(|index| self.tokens.text(index) == keyword)
    }

    /// `None` if the macro's arguments choose a name.
    fn declared_names(&self) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for index in self.outside_bodies() {
            let is_lifetime = self.tokens.before(index, 1) == "'";
            let name = match self.tokens.text(index) {
                "macro_rules" => index + 2,
                keyword if DECLARING.contains(&keyword) && !is_lifetime => index + 1,
                _ => continue,
            };
            if self.tokens.text(name) == "$" {
                return None;
            }
            names.extend(self.tokens.word(name).filter(|word| !is_keyword(word)).map(String::from));
        }
        Some(names)
    }

    /// The tokens outside the bodies of impls, traits and functions, which declare no module's items.
    fn outside_bodies(&self) -> impl Iterator<Item = usize> + '_ {
        self.indices().filter(|&index| !self.tokens.parents(index).any(|open| self.is_body(open)))
    }

    fn is_body(&self, open: usize) -> bool {
        let tokens = self.tokens;
        let level = (0..open).rev().take_while(|&at| Some(at) != tokens.list[open].parent);
        let siblings = level.filter(|&at| tokens.list[at].parent == tokens.list[open].parent);
        let mut header =
            siblings.map(|at| tokens.text(at)).take_while(|text| !matches!(*text, ";" | "}" | "!"));
        tokens.text(open) == "{" && header.any(|text| matches!(text, "impl" | "trait" | "fn"))
    }
}

fn is_fragment(word: &str) -> bool {
    "block expr ident item lifetime literal meta pat path stmt tt ty vis"
        .split(' ')
        .any(|it| it == word)
}
