//! What a macro call might expand to, judged from its words and those of the rules it can reach.

use super::node::{is_linker_attribute, Facts};
use crate::bundle::syntax::{is_keyword, Tokens};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

const DECLARING: [&str; 9] =
    ["struct", "enum", "union", "trait", "type", "fn", "const", "static", "mut"];
const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize self Self";

/// Macros whose arguments are ordinary code, unless the program redefines them.
const STANDARD: &str =
    "assert assert_eq assert_ne debug_assert eprint eprintln format matches panic \
    print println thread_local todo unreachable vec write writeln";

/// The rules of every macro, by its name and by any name that it is imported under.
pub struct Macros<'a> {
    tokens: &'a Tokens<'a>,
    rules: HashMap<&'a str, Vec<Range<usize>>>,

    /// The rules of each `macro_rules! $name`, which could be called anything.
    generated: Vec<Range<usize>>,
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
        let generated = tokens.indices().filter(|&index| {
            tokens.spells(index, &["macro_rules", "!", "$"]) && tokens.text(index + 4) != ":"
        });
        let generated = generated.map(|index| index + 4..tokens.after(index + 4)).collect();
        Macros { tokens, rules, generated, any_by_variable: tokens.calls_by_variable() }
    }

    /// Whether a call of `name` may be to one of the program's own macros.
    pub fn defines(&self, name: &str) -> bool {
        self.rules_of(name).next().is_some()
    }

    fn rules_of(&self, name: &str) -> impl Iterator<Item = &Range<usize>> {
        let is_standard = STANDARD.split(' ').any(|it| it == name);
        self.rules
            .get(name)
            .into_iter()
            .flatten()
            .chain(self.generated.iter().filter(move |_| !is_standard))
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
            for rules in called
                .filter_map(|index| macros.tokens.word(index))
                .flat_map(|name| macros.rules_of(name))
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
            aliased: words_if(declares("type")),
            names: names.unwrap_or_else(|| {
                let is_argument = |&index: &usize| self.tokens.calls_around(index).next().is_some();
                let is_declared = |&index: &usize| {
                    DECLARING.contains(&self.tokens.before(index, 1))
                        || self.tokens.before(index, 2) == "macro_rules"
                };
                let in_rules =
                    self.outside_bodies().filter(|index| is_argument(index) || is_declared(index));
                self.names_among(self.parts[0].clone().chain(in_rules))
            }),
            variants: words_if(self.has("enum")),
            members: words_if(self.has("trait")),
            hidden_impl: words_if(self.has_outward_impl()),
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

    /// Whether the macros that this code calls may add an impl to some other type.
    pub fn calls_for_impl(&self) -> bool {
        Expansion { tokens: self.tokens, parts: self.parts[1..].to_vec() }.has_outward_impl()
    }

    /// Whether some impl here may be for a type that is declared somewhere else.
    fn has_outward_impl(&self) -> bool {
        let is_type = |index| {
            matches!(
                [self.tokens.before(index, 2), self.tokens.before(index, 1)],
                ["-", ">"] | [_, ":" | "&"]
            )
        };
        self.indices().any(|index| {
            self.tokens.text(index) == "impl" && !is_type(index) && !self.is_for_own_type(index)
        })
    }

    /// Whether the impl at `index` is `for $name`, with a `struct $name` or `enum $name` beside it.
    fn is_for_own_type(&self, index: usize) -> bool {
        let (tokens, parent) = (self.tokens, self.tokens.list[index].parent);
        let siblings = parent
            .map_or(0..0, |open| open + 1..tokens.list[open].last)
            .filter(|&at| tokens.list[at].parent == parent);
        let header = siblings
            .clone()
            .filter(|&at| at >= index)
            .take_while(|&at| !matches!(tokens.text(at), "{" | "where"));
        let Some(before) = header.filter(|&at| matches!(tokens.text(at), "impl" | "for")).last()
        else {
            return false;
        };
        let declares = |keyword| {
            siblings.clone().any(|at| tokens.spells(at, &[keyword, "$", tokens.text(before + 2)]))
        };
        tokens.text(before + 1) == "$"
            && tokens.text(before + 3) != "::"
            && (declares("struct") || declares("enum"))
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
