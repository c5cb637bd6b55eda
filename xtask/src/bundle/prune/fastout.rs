//! Writes out proconio's `#[fastout]` in plain Rust.
//!
//! This follows pruning, which finds out what the attribute is called in the program. A function
//! that defined macros any earlier would also make pruning keep more.

use crate::bundle::link::Linked;
use crate::bundle::load::fastout::Buffered;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syntax::{Attribute, Edit, Item, Tokens};

/// The names by which live code calls the attribute.
pub type Names = BTreeMap<String, Buffered>;

/// The standard macros that are buffered, each with the one that does its work on a writer.
const PRINTS: [(&str, &str); 2] = [("print", "write"), ("println", "writeln")];

pub fn expand<'a>(linked: Linked<'a>, names: &Names) -> Result<Linked<'a>> {
    if names.is_empty() {
        return Ok(linked);
    }
    let (tokens, mut edits) = (Tokens::new(&linked.source)?, Vec::new());
    let outside = linked.outside()?;
    for index in tokens.indices() {
        let Some(&buffered) = tokens.word(index).and_then(|word| names.get(word)) else { continue };
        let start = start_of_import(&tokens, index);
        let root = tokens.words(start..index).next();
        if outside.iter().any(|kept| Some(kept.name.as_str()) == root) {
            let reason = "this attribute comes from both a kept crate and a bundled one; \
                pass `--keep proconio,proconio-derive` if the judge provides them";
            return Err(tokens.refusal(index, reason));
        }
        if let Some(call) = Call::at(&tokens, index, buffered) {
            edits.extend(call.edits()?);
        }
    }
    Ok(Linked { source: linked.source.edited(edits), ..linked })
}

/// The start of the path that `name` ends or renames, looking out of groups such as `proconio::{..}`.
fn start_of_import(tokens: &Tokens, name: usize) -> usize {
    let name = if tokens.before(name, 1) == "as" { name - 2 } else { name };
    let is_group = |&open: &usize| tokens.text(open) == "{" && tokens.before(open, 1) == "::";
    tokens.path_start(tokens.parents(name).take_while(is_group).last().unwrap_or(name))
}

/// One use of the attribute.
struct Call<'a> {
    tokens: &'a Tokens<'a>,
    buffered: Buffered,
    attribute: Attribute,
    /// The last segment of its path.
    name: usize,
    /// Its path, and any empty brackets after that.
    path: Range<usize>,
    /// The conditions of the `cfg_attr`s around it, which only the judge's compiler can decide.
    conditions: Vec<&'a str>,
}

impl<'a> Call<'a> {
    fn at(tokens: &'a Tokens<'a>, name: usize, buffered: Buffered) -> Option<Call<'a>> {
        let attribute = tokens.attribute_around(name)?;
        let end = name + if tokens.spells(name + 1, &["(", ")"]) { 3 } else { 1 };
        let path = tokens.path_start(name)..end;
        let condition = |open: usize| {
            let first = tokens.parts(open).into_iter().next()?;
            (tokens.before(open, 1) == "cfg_attr" && first.end < name).then(|| tokens.slice(first))
        };
        let groups = tokens.parents(name).take_while(|&open| open > attribute.name);
        let conditions = groups.map(condition).collect::<Option<_>>()?;
        let is_whole = matches!(tokens.before(path.start, 1), "[" | ",")
            && matches!(tokens.text(end), "]" | ")" | ",");
        is_whole.then_some(Call { tokens, buffered, attribute, name, path, conditions })
    }

    fn edits(&self) -> Result<Vec<Edit>> {
        let tokens = self.tokens;
        let reason = "`#[fastout]` is not written on a function here; move it onto the `fn` itself";
        let body = self.body().ok_or_else(|| tokens.refusal(self.path.start, reason))?;
        // A macro may count on an attribute here, and the flush may follow an endless loop.
        let mut edits =
            vec![Edit::replace(tokens.bytes(self.path.clone()), "allow(unreachable_code)")];
        if self.buffered == Buffered::WrittenCalls {
            edits.extend(self.redirected_calls(body.clone())?);
        }
        let (opening, closing) = self.frame();
        let bytes = tokens.bytes(body.clone());
        if tokens.text(body.start) == "{" {
            let inner = tokens.inner_attributes(body.start + 1);
            let start = inner.last().map_or(body.start, |last| last.tokens.end - 1);
            edits.push(Edit::insert(tokens.list[start].bytes.end, opening));
            edits.push(Edit::insert(bytes.end - 1, closing));
        } else {
            edits.push(Edit::insert(bytes.start, format!("{{{opening}")));
            edits.push(Edit::insert(bytes.end, format!("{closing}}}")));
        }
        Ok(edits)
    }

    /// The function's `fn`, which follows only attributes, qualifiers and a visibility.
    fn keyword(&self, end: usize) -> Option<usize> {
        let tokens = self.tokens;
        let is_item_variable = |at: usize| {
            let declares = |place| tokens.spells(place, &["$", tokens.text(at + 1), ":", "vis"]);
            tokens.text(at) == "$" && tokens.text(at + 1) != "(" && !tokens.indices().any(declares)
        };
        tokens
            .siblings(self.attribute.tokens.end..end)
            .take_while(|&at| !matches!(tokens.text(at), "{" | ";") && !is_item_variable(at))
            .find(|&at| tokens.text(at) == "fn" && !self.attribute.inner)
    }

    /// The function's block, or the `$block` that stands for it in a macro's rules.
    fn body(&self) -> Option<Range<usize>> {
        let tokens = self.tokens;
        let parent = tokens.list[self.attribute.tokens.start].parent;
        let end = parent.map_or(tokens.list.len(), |open| tokens.list[open].last);
        let keyword = self.keyword(end)?;
        let starts_item = |&at: &usize| {
            matches!(tokens.text(at), "#" | "pub" | "struct" | "enum" | "mod" | "use")
                || tokens.text(at) == "fn" && tokens.text(at + 1) != "("
        };
        let end = tokens.siblings(keyword + 1..end).find(starts_item).unwrap_or(end);
        match Item::first_in(tokens, keyword..end).body {
            Some(open) => Some(open..tokens.after(open)),
            None => (tokens.before(end, 2) == "$").then_some(end - 2..end),
        }
    }

    /// The text before and after the function's statements. An early return or a panic skips the
    /// flush, and the buffer is then written as it drops.
    fn frame(&self) -> (String, String) {
        let (cfg, path) = (self.cfg(), self.tokens.slice(self.path.start..self.name + 1));
        // Naming the attribute again keeps every import that leads to it in use.
        let buffer = format!(
            "\n    {cfg}#[allow(unused_imports)] use {path} as _;\
             \n    {cfg}let __stdout = ::std::io::stdout();\
             \n    {cfg}let mut __buffer = ::std::io::BufWriter::new(__stdout.lock());"
        );
        let flush =
            format!("\n    {cfg}::std::io::Write::flush(&mut __buffer).unwrap();\n    __result\n");
        if self.tokens.definition_around(self.path.start).is_none() {
            let macros = self.macros("$");
            return (format!("{buffer}{macros}\n    let __result = {{"), format!("    }};{flush}"));
        }
        // In a macro's rules, a repetition can only be written with a `$` that is passed in.
        let macros = self.macros("$__dollar ");
        (
            format!("{buffer}\n    macro_rules! __body {{ ($__dollar:tt) => {{{{{macros}\n    {{"),
            format!("    }} }}}} }}\n    let __result = __body!($);{flush}"),
        )
    }

    /// The attribute for code that is wanted only where the call takes effect.
    fn cfg(&self) -> String {
        match &self.conditions[..] {
            [] => String::new(),
            all => format!("#[cfg(all({}))] ", all.join(", ")),
        }
    }

    fn macros(&self, dollar: &str) -> String {
        let is_renamed = self.buffered == Buffered::WrittenCalls;
        let (prefix, arguments) =
            (if is_renamed { "__" } else { "" }, format!("{dollar}({dollar}token)*"));
        let define = |cfg: String, name: &str, code: String| {
            format!(
                "\n    {cfg}#[allow(unused_macros)]\n    macro_rules! {prefix}{name} \
                 {{ ({dollar}({dollar}token:tt)*) => {{{{ {code}; }}}} }}"
            )
        };
        let mut macros = String::new();
        for (print, write) in PRINTS {
            let code = format!(
                "use ::std::io::Write as _; ::std::{write}!(__buffer, {arguments}).unwrap()"
            );
            macros += &define(self.cfg(), print, code);
            if is_renamed && !self.conditions.is_empty() {
                let otherwise = format!("#[cfg(not(all({})))] ", self.conditions.join(", "));
                macros += &define(otherwise, print, format!("{print}!({arguments})"));
            }
        }
        macros
    }

    fn redirected_calls(&self, body: Range<usize>) -> Result<Vec<Edit>> {
        let (tokens, offset) = (self.tokens, self.tokens.list[body.start].bytes.start);
        let reason = "what proconio-derive 0.1 buffers here depends on the macro's arguments; \
            write the function outside the macro";
        let block = syn::parse_str::<syn::ExprBlock>(tokens.slice(body))
            .map_err(|_| tokens.refusal(self.path.start, reason))?;
        let mut calls = WrittenCalls { offset, edits: Vec::new() };
        calls.visit_expr_block(&block);
        Ok(calls.edits)
    }
}

/// Visits what proconio-derive 0.1 does, and points the calls there at the buffer's macros.
struct WrittenCalls {
    /// Where the parsed text starts in the source.
    offset: usize,
    edits: Vec<Edit>,
}

impl Visit<'_> for WrittenCalls {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_arm(&mut self, _: &syn::Arm) {}

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        call.args.iter().for_each(|argument| self.visit_expr(argument));
    }

    /// proconio-derive 0.1 parses a macro statement with braces as an item, and so skips it.
    fn visit_stmt_macro(&mut self, statement: &syn::StmtMacro) {
        if !matches!(statement.mac.delimiter, syn::MacroDelimiter::Brace(_)) {
            self.visit_macro(&statement.mac);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let path = Vec::from_iter(call.path.segments.iter().map(|part| part.ident.to_string()));
        let name = match &path[..] {
            [name] => name,
            [root, name] if root == "std" => name,
            _ => return,
        };
        if PRINTS.iter().any(|(print, _)| print == name) {
            let bytes = call.path.span().byte_range();
            let bytes = self.offset + bytes.start..self.offset + bytes.end;
            self.edits.push(Edit::replace(bytes, format!("__{name}")));
        }
    }
}
