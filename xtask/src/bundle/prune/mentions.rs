//! The names that a piece of code says.

use super::index::Index;
use super::node::{Node, Role};
use crate::bundle::syntax::{Kind, Tokens};
use std::ops::Range;

pub enum Mention {
    /// To be resolved from the node's module.
    Path(Vec<String>),
    /// A method, or an item of a type or trait.
    Member(String),
    Macro(String),
    /// In a macro's hands, or in a block with imports of its own: it could name anything anywhere.
    Loose(String),
}

pub fn mentions(index: &Index, node: &Node) -> Vec<Mention> {
    let (tokens, mut found) = (index.tokens, Vec::new());
    let own = own_tokens(tokens, node);
    let has_own_scope = matches!(node.role, Role::MacroRules)
        || tokens.words(own.clone()).any(|word| matches!(word, "use" | "mod" | "macro_rules"));
    for at in own {
        let loose =
            || has_own_scope || tokens.calls_around(at).any(|name| index.macros.defines(name));
        if tokens.list[at].kind == Kind::Literal && tokens.in_macro(at) {
            let captures = format_captures(&tokens.string(at).unwrap_or_default());
            let mention =
                |name| if loose() { Mention::Loose(name) } else { Mention::Path(vec![name]) };
            found.extend(captures.into_iter().map(mention));
        } else if let Some(word) = tokens.word(at) {
            if matches!(tokens.call(at), Some("write" | "writeln")) {
                found.push(if loose() { Mention::Loose } else { Mention::Member }(
                    "write_fmt".into(),
                ));
            }
            if loose() {
                let is_variable = tokens.before(at, 1) == "$" && word != "crate";
                found.extend((!is_variable).then(|| Mention::Loose(word.into())));
            } else {
                found.extend(tokens.call(at).map(|name| Mention::Macro(name.into())));
                found.extend(plain_mention(tokens, at, word));
            }
        }
    }
    found
}

/// The tokens of `node` that belong to no smaller node.
fn own_tokens(tokens: &Tokens, node: &Node) -> Range<usize> {
    let all = node.tokens.clone();
    match node.role {
        Role::Module | Role::Import(_) => 0..0,
        Role::Impl { inherent: true, .. } => {
            all.start..all.clone().find(|&at| tokens.after(at) == all.end).unwrap_or(all.end)
        }
        _ => all,
    }
}

fn plain_mention(tokens: &Tokens, at: usize, word: &str) -> Option<Mention> {
    match tokens.before(at, 1) {
        "fn" => None,
        "::" => Some(Mention::Member(word.into())),
        // Two dots are a range. After one, only a call can be a method.
        "." if tokens.before(at, 2) != "." => {
            matches!(tokens.text(at + 1), "(" | "::").then(|| Mention::Member(word.into()))
        }
        _ => {
            let later = (at + 2..)
                .step_by(2)
                .map_while(|at| tokens.word(at).filter(|_| tokens.before(at, 1) == "::"));
            Some(Mention::Path([word].into_iter().chain(later).map(String::from).collect()))
        }
    }
}

/// Every word between braces, as in `{value:>WIDTH$}` or `{:0WIDTH$}`.
fn format_captures(text: &str) -> Vec<String> {
    let fields = text.split('{').skip(1).filter_map(|rest| Some(&rest[..rest.rfind('}')?]));
    let words = fields.flat_map(|field| field.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words
        .map(|word| word.trim_start_matches('0'))
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
