//! A source's tokens in one flat list. A syntax tree stops at a macro's brackets; this sees inside.

use super::lexer::{lex, Kind, Token};
use super::source::{Edit, Source};
use anyhow::Result;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

/// The operators of several characters, each of which rustc takes as one token.
const OPERATORS: [&str; 24] = [
    "<<=", ">>=", "...", "..=", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=", "<<", ">>", "..", "->", "=>", "<-",
];

#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(word,
        "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum" | "extern"
        | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move"
        | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait" | "true" | "type"
        | "unsafe" | "use" | "where" | "while")
}

#[derive(Clone)]
pub struct Tokens<'a> {
    pub source: &'a Source,
    pub list: Arc<Vec<Token>>,
}

/// `#[name ...]` or `#![name ...]`.
pub struct Attribute {
    pub tokens: Range<usize>,
    pub name: usize,
    pub inner: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Result<Tokens<'a>> {
        if let Some(list) = source.lexed.get() {
            return Ok(Tokens { source, list: list.clone() });
        }
        let list =
            lex(source.text()).map_err(|fault| source.refusal(fault.offset, fault.reason))?;
        Ok(Tokens { source, list: source.lexed.get_or_init(|| Arc::new(list)).clone() })
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// The text of the token at `index`, which is empty past either end.
    pub fn text(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| &self.source.text()[token.bytes.clone()])
    }

    pub fn before(&self, index: usize, distance: usize) -> &'a str {
        self.text(index.wrapping_sub(distance))
    }

    /// The identifier at `index`, without any `r#`.
    pub fn word(&self, index: usize) -> Option<&'a str> {
        let is_word = self.list.get(index)?.kind == Kind::Word;
        is_word.then(|| self.text(index)).map(|word| word.strip_prefix("r#").unwrap_or(word))
    }

    pub fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> + '_ {
        tokens.filter_map(|index| self.word(index))
    }

    /// Whether the code says `word` outside its comments and strings.
    pub fn has_word(&self, word: &str) -> bool {
        self.source.text().contains(word) && self.says(self.indices(), word)
    }

    pub fn says(&self, tokens: Range<usize>, word: &str) -> bool {
        self.words(tokens).any(|said| said == word)
    }

    /// The value of the string literal at `index`.
    pub fn string(&self, index: usize) -> Option<String> {
        let literal = (self.list.get(index)?.kind == Kind::Literal).then(|| self.text(index))?;
        Some(syn::parse_str::<syn::LitStr>(literal).ok()?.value())
    }

    /// The segments of the path whose first is at `index`.
    pub fn path(&self, index: usize) -> Vec<&'a str> {
        let segment =
            |at: usize| self.word(at).filter(|_| at == index || self.before(at, 1) == "::");
        (index..).step_by(2).map_while(segment).collect()
    }

    pub fn refusal(&self, index: usize, reason: impl Display) -> anyhow::Error {
        self.source.refusal(self.start(index), reason)
    }

    pub fn spells(&self, index: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(step, text)| self.text(index.wrapping_add(step)) == *text)
    }

    /// The offset of the token at `index`.
    pub fn start(&self, index: usize) -> usize {
        self.list[index].bytes.start
    }

    /// The bytes of some tokens, of which there must be at least one.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.list[tokens.start].bytes.start..self.list[tokens.end - 1].bytes.end
    }

    pub fn slice(&self, tokens: Range<usize>) -> &'a str {
        &self.source.text()[self.bytes(tokens)]
    }

    /// Deletes some tokens, with the `//` comments right above them and the one that ends their line.
    pub fn delete(&self, tokens: Range<usize>) -> Edit {
        let (text, mut bytes) = (self.source.text(), self.bytes(tokens.clone()));
        let previous =
            self.list[..tokens.start].last().map_or(bytes.start, |token| token.bytes.end);
        let next = self.list.get(tokens.end).map_or(text.len(), |token| token.bytes.start);
        // The text's last token may be followed by those of expansions, which lie before it.
        let (above, behind) = (&text[previous..bytes.start], &text[bytes.end..next.max(bytes.end)]);
        let line_end = above.rfind("\n\n").or(above.find('\n'));
        if let Some(line_end) = line_end.filter(|_| !above.contains("/*")) {
            bytes.start = previous + line_end + 1;
        }
        let rest_of_line = behind.split_once('\n').map_or("", |(rest, _)| rest);
        if rest_of_line.trim().starts_with("//") {
            bytes.end += rest_of_line.trim_end().len();
        }
        Edit::delete(bytes, text)
    }

    /// The tokens that start in `bytes`.
    pub fn within(&self, bytes: Range<usize>) -> Range<usize> {
        let first_from = |offset| self.list.partition_point(|token| token.bytes.start < offset);
        first_from(bytes.start)..first_from(bytes.end)
    }

    /// The token after the one at `index`, or after its closing bracket.
    pub fn after(&self, index: usize) -> usize {
        self.list[index].last + 1
    }

    /// The token after what `$any:tt` would take at `index`: a group, a lifetime or a whole operator.
    pub fn after_tree(&self, index: usize) -> usize {
        let Some(token) = self.list.get(index) else { return index + 1 };
        if token.kind != Kind::Punctuation {
            return token.last + 1;
        }
        let text = &self.source.text()[token.bytes.start..];
        let is_here = |operator: &&&str| {
            text.starts_with(**operator)
                && (1..operator.len()).all(|step| self.touches(index + step))
        };
        let operator_length = OPERATORS.iter().find(is_here).map(|operator| operator.len());
        index + operator_length.unwrap_or(1 + usize::from(text.starts_with('\'')))
    }

    /// Whether the token at `index` was written right behind the one before it.
    fn touches(&self, index: usize) -> bool {
        index < self.list.len() && self.start(index) == self.list[index - 1].bytes.end
    }

    /// The code of some tokens, which need not be neighbours in the source.
    pub fn spelled(&self, tokens: Range<usize>) -> String {
        let mut code = String::new();
        for index in tokens.filter(|&index| self.list[index].kind != Kind::DocComment) {
            code += if code.is_empty() || self.touches(index) { "" } else { " " };
            code += self.text(index);
        }
        code
    }

    /// What the group that opens at `open` holds.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.list[open].last
    }

    /// The tokens of `range` that are in none of its groups, and each group's opening bracket.
    pub fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let next = |&index: &usize| self.list.get(index).map(|token| token.last + 1);
        std::iter::successors(Some(range.start), next).take_while(move |&index| index < range.end)
    }

    /// The first of the siblings in `range` that is `text`.
    pub fn find(&self, range: Range<usize>, text: &str) -> Option<usize> {
        self.siblings(range).find(|&index| self.text(index) == text)
    }

    /// The bracket that the one at `close` closes.
    pub fn opening(&self, close: usize) -> usize {
        match self.list[close - 1] {
            Token { kind: Kind::Open, .. } => close - 1,
            Token { parent, .. } => parent.unwrap_or_default(),
        }
    }

    /// In a type, 1 for a `<`, -1 for a `>` that closes one, and otherwise 0.
    pub fn angle(&self, index: usize) -> i32 {
        match self.text(index) {
            "<" => 1,
            ">" if self.before(index, 1) != "-" => -1,
            _ => 0,
        }
    }

    /// The tokens of `range` that are in no brackets, angled or other.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let mut depth = 0;
        self.siblings(range).filter(move |&at| {
            depth += self.angle(at);
            depth == 0
        })
    }

    pub fn after_visibility(&self, index: usize) -> usize {
        let is_restricted = || {
            let is_short = matches!(self.text(index + 2), "crate" | "self" | "super")
                && self.text(index + 3) == ")";
            self.text(index + 1) == "(" && (is_short || self.text(index + 2) == "in")
        };
        match self.text(index) {
            "pub" if is_restricted() => self.after(index + 1),
            "pub" => index + 1,
            _ => index,
        }
    }

    /// The comma-separated parts of the group that opens at `open`.
    pub fn parts(&self, open: usize) -> Vec<Range<usize>> {
        let (mut parts, mut rest) = (Vec::new(), self.inside(open));
        while !rest.is_empty() {
            let end = self.find(rest.clone(), ",").unwrap_or(rest.end);
            parts.extend(Some(rest.start..end).filter(|part| !part.is_empty()));
            rest.start = end + 1;
        }
        parts
    }

    pub fn attribute(&self, index: usize) -> Option<Attribute> {
        let inner = self.text(index + 1) == "!";
        let open = index + 1 + usize::from(inner);
        let found = self.text(index) == "#" && self.text(open) == "[";
        found.then(|| Attribute { tokens: index..self.after(open), name: open + 1, inner })
    }

    /// The attribute that the token at `index` is part of.
    pub fn attribute_around(&self, index: usize) -> Option<Attribute> {
        let hash = |open: usize| open.checked_sub(1 + usize::from(self.before(open, 1) == "!"));
        let brackets = self.parents(index);
        brackets.filter(|&open| self.text(open) == "[").find_map(|open| self.attribute(hash(open)?))
    }

    /// Every attribute, at any depth.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute> + '_ {
        self.indices().filter_map(|index| self.attribute(index))
    }

    /// The attributes and doc comments that follow one another from `index` on.
    fn decorations(&self, index: usize, inner: bool) -> impl Iterator<Item = Range<usize>> + '_ {
        let at = move |index: usize| match self.attribute(index) {
            Some(attribute) => Some(attribute.tokens).filter(|_| attribute.inner == inner),
            None if self.list.get(index)?.kind != Kind::DocComment => None,
            None => (self.is_inner_doc(index) == inner).then_some(index..index + 1),
        };
        std::iter::successors(at(index), move |previous| at(previous.end))
    }

    /// The outer attributes from `index` on, passing over doc comments.
    pub fn attributes_from(&self, index: usize) -> Vec<Attribute> {
        self.decorations(index, false).filter_map(|found| self.attribute(found.start)).collect()
    }

    /// The outer attributes of the item whose keyword is at `index`.
    pub fn attributes_before(&self, index: usize) -> Vec<Attribute> {
        let attributes = self.leading_to(index).filter_map(|at| self.attribute(at));
        attributes.filter(|attribute| !attribute.inner).collect()
    }

    pub fn inner_attributes(&self, index: usize) -> Vec<Attribute> {
        self.decorations(index, true).filter_map(|found| self.attribute(found.start)).collect()
    }

    pub fn after_attributes(&self, index: usize) -> usize {
        self.decorations(index, false).last().map_or(index, |last| last.end)
    }

    /// The offset at which the file's first item could go.
    pub fn after_inner_attributes(&self) -> usize {
        self.decorations(0, true).last().map_or(0, |last| self.bytes(last).end)
    }

    pub fn is_inner_doc(&self, index: usize) -> bool {
        self.text(index).starts_with("//!") || self.text(index).starts_with("/*!")
    }

    /// Whether it marks a test, or is a cfg that holds nowhere.
    pub fn switches_off(&self, attribute: &Attribute) -> bool {
        self.spells(attribute.name, &["test", "]"])
            || self.condition(attribute).and_then(|condition| self.truth(condition)) == Some(false)
    }

    /// The condition of a `#[cfg(..)]`, or `None` for any other attribute.
    pub fn condition(&self, attribute: &Attribute) -> Option<Range<usize>> {
        self.spells(attribute.name, &["cfg", "("]).then(|| self.inside(attribute.name + 1))
    }

    /// The value of a cfg's condition, if its `all`, `any` and `not` alone decide it.
    pub fn truth(&self, condition: Range<usize>) -> Option<bool> {
        let open = condition.start + 1;
        if self.text(open) != "(" || self.after(open) != condition.end {
            return None;
        }
        let parts = Vec::from_iter(self.parts(open).into_iter().map(|part| self.truth(part)));
        let decisive = match (self.text(condition.start), &parts[..]) {
            ("not", [part]) => return part.map(|holds| !holds),
            ("any", _) => true,
            ("all", _) => false,
            _ => return None,
        };
        if parts.contains(&Some(decisive)) {
            return Some(decisive);
        }
        (!parts.contains(&None)).then_some(!decisive)
    }

    /// The name of the macro whose call starts at `index`.
    pub fn call(&self, index: usize) -> Option<&'a str> {
        let called =
            self.text(index.wrapping_add(1)) == "!" && self.list.get(index + 2)?.kind == Kind::Open;
        self.word(index).filter(|_| called && !is_keyword(self.text(index)))
    }

    /// The first token of the path that has a segment at `index`, which may be a `::` or a `$`.
    pub fn path_start(&self, mut index: usize) -> usize {
        while self.before(index, 1) == "::" {
            if self.word(index.wrapping_sub(2)).is_none() || is_keyword(self.before(index, 2)) {
                return index - 1;
            }
            index -= 2;
        }
        index - usize::from(self.before(index, 1) == "$")
    }

    /// The last segment of the path at `index`, if a macro is called by it.
    pub fn called_name(&self, mut index: usize) -> Option<usize> {
        index += usize::from(self.text(index) == "::");
        while self.word(index).is_some() && self.text(index + 1) == "::" {
            index += 2;
        }
        self.call(index).map(|_| index)
    }

    /// The tokens of the call whose name is at `index`, with the path before it.
    pub fn whole_call(&self, index: usize) -> Range<usize> {
        self.path_start(index)..self.after(index + 2)
    }

    /// The tokens at the same depth that lead up to `index` in its item, nearest first.
    pub fn leading_to(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let is_inside =
            |&at: &usize| self.list[at].kind != Kind::Open && !matches!(self.text(at), ";" | "}");
        let previous = move |&at: &usize| {
            let at = at.checked_sub(1).filter(is_inside)?;
            Some(if self.list[at].kind == Kind::Close { self.opening(at) } else { at })
        };
        std::iter::successors(previous(&index), previous)
    }

    /// The `macro_rules` of each exported macro in whose rules `index` lies, innermost first.
    pub fn exports_around(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let keyword = |open: usize| open.checked_sub(3 + usize::from(self.before(open, 2) == "$"));
        let is_export =
            |at| self.leading_to(at).any(|before| self.spells(before, &["[", "macro_export"]));
        let keywords = self.parents(index).filter_map(keyword);
        keywords.filter(move |&at| self.spells(at, &["macro_rules", "!"]) && is_export(at))
    }

    /// The name of the macro whose `macro_rules!` starts at `index`.
    pub fn definition(&self, index: usize) -> Option<&'a str> {
        self.spells(index, &["macro_rules", "!"]).then(|| self.word(index + 2))?
    }

    /// Whether the token at `index` is the `::` that begins a path, as in `::std::mem`.
    pub fn starts_path(&self, index: usize) -> bool {
        let before = self.before(index, 1);
        let after_segment = self.word(index.wrapping_sub(1)).is_some() && !is_keyword(before);
        let after_type = before == ">"
            && !matches!(self.before(index, 2), "-" | "=")
            && self.text(index + 2) != "::";
        self.text(index) == "::" && !after_segment && !after_type && self.text(index + 1) != "<"
    }

    /// Whether some macro calls another that it is given, as `$name!(..)`. Then any word may be a call.
    pub fn calls_by_variable(&self) -> bool {
        self.indices().any(|index| self.text(index) == "$" && self.call(index + 1).is_some())
    }

    /// The brackets around `index`, innermost first.
    pub fn parents(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.list[index].parent, |&open| self.list[open].parent)
    }

    /// The macros in whose arguments `index` lies, innermost first.
    pub fn calls_around(&self, index: usize) -> impl Iterator<Item = &'a str> + '_ {
        self.parents(index).filter_map(|open| self.call(open.checked_sub(2)?))
    }

    /// The outermost macro in whose rules `index` lies.
    pub fn definition_around(&self, index: usize) -> Option<&'a str> {
        self.parents(index).filter_map(|open| self.definition(open.checked_sub(3)?)).last()
    }

    /// Whether a macro, and not the compiler, decides what the token at `index` means.
    pub fn in_macro(&self, index: usize) -> bool {
        self.calls_around(index).next().is_some() || self.definition_around(index).is_some()
    }
}
