//! Since 2024, `if let` drops its temporaries before the `else`, and not at the end of the statement.
//!
//! rustc's lint for this warns of values that the pattern takes whole, and misses a guard that is
//! only dereferenced, as in `lock.lock().unwrap().len()`. Its lint for a block's last expression
//! follows moves exactly, so a doubtful value is copied to the end of a block that never runs.

use std::ops::Range;
use syntax::{Kind, Tokens};

pub struct IfLet {
    pub keyword: usize,
    pattern: Range<usize>,
    value: Range<usize>,
    /// The token after `else`.
    otherwise: usize,
}

impl IfLet {
    /// The one that starts at `keyword`, if it has an `else`.
    pub fn at(tokens: &Tokens, keyword: usize) -> Option<IfLet> {
        let open =
            tokens.list[keyword].parent.filter(|_| tokens.spells(keyword, &["if", "let"]))?;
        let end = tokens.list[open].last;
        let is_equals = |&at: &usize| tokens.text(at) == "=" && tokens.before(at, 1) != ".";
        let is_block = |&at: &usize| tokens.text(at) == "{" && tokens.before(at, 1) != "unsafe";
        let equals = tokens.siblings(keyword..end).find(is_equals)?;
        let block = tokens.siblings(equals..end).find(is_block)?;
        let is_nested =
            tokens.siblings(equals..block).any(|at| matches!(tokens.text(at), "if" | "match"));
        let (pattern, value) = (keyword + 2..equals, equals + 1..block);
        let found = IfLet { keyword, pattern, value, otherwise: tokens.after(block) + 1 };
        (tokens.before(found.otherwise, 1) == "else" && !is_nested).then_some(found)
    }

    /// Whether no code runs between the two editions' moments of dropping.
    pub fn is_harmless(&self, tokens: &Tokens) -> bool {
        is_idle(tokens, self.otherwise) && (is_statement(tokens, self) || is_last(tokens, self))
    }

    /// Whether the value is reached through the result of a call.
    pub fn may_hide_a_guard(&self, tokens: &Tokens) -> bool {
        let is_used = |at: usize| tokens.text(at) == ")" && at + 1 < self.value.end;
        self.value.clone().any(is_used) || tokens.text(self.value.start) == "*"
    }

    /// Code to put before it, in which `tail_expr_drop_order` fires if a temporary has a destructor.
    pub fn probe(&self, tokens: &Tokens) -> String {
        let value = tokens.slice(self.value.clone());
        // After `Some(all)` nothing is left of a call's result, and a `None` holds nothing.
        let is_taken = tokens.text(self.pattern.start) == "Some"
            && takes_all(tokens, self.pattern.clone())
            && value.ends_with(')')
            && !value.starts_with(['*', '(']);
        let last = if is_taken {
            format!("::std::mem::forget({value})")
        } else {
            format!("match {value} {{ _ => () }}")
        };
        format!("if false {{ let () = {{ let _guard = ::std::io::stdin().lock(); {last} }}; loop {{}} }} else ")
    }
}

/// Whether the block at `open` is empty, or gives a literal or `None`, so that it runs no code.
fn is_idle(tokens: &Tokens, open: usize) -> bool {
    let is_constant = |at: usize| {
        tokens.list[at].kind == Kind::Literal
            || matches!(tokens.text(at), "None" | "true" | "false" | "(" | ")")
    };
    tokens.text(open) == "{" && tokens.inside(open).all(is_constant)
}

/// Whether its statement ends where it does, so that both editions drop at the same moment.
fn is_statement(tokens: &Tokens, if_let: &IfLet) -> bool {
    let (first, next) =
        (tokens.leading_to(if_let.keyword).last(), tokens.text(tokens.after(if_let.otherwise)));
    let is_in_block =
        tokens.list[if_let.keyword].parent.is_some_and(|open| tokens.text(open) == "{");
    match first {
        None => is_in_block && !matches!(next, "}" | "." | "?"),
        Some(first) => {
            tokens.text(first) == "let" && tokens.before(if_let.keyword, 1) == "=" && next == ";"
        }
    }
}

/// Whether it is all that a function's body holds, and the function owns nothing to drop after it.
fn is_last(tokens: &Tokens, if_let: &IfLet) -> bool {
    let open = if_let.keyword - 1;
    let signature: Vec<usize> = tokens.leading_to(open).collect();
    let is_list = |&&at: &&usize| tokens.text(at) == "(" && tokens.before(at, 1) != "pub";
    let Some(&parameters) = signature.iter().rfind(is_list) else { return false };
    let is_borrowed = |part: &Range<usize>| {
        tokens.text(part.start) == "&" || tokens.spells(part.start + 1, &[":", "&"])
    };
    tokens.list[open].last == tokens.after(if_let.otherwise)
        && signature.iter().any(|&at| tokens.text(at) == "fn")
        && tokens.parts(parameters).iter().all(is_borrowed)
}

/// Whether `pattern` is a variant that moves all it holds into bindings, as `Some((key, value))` does.
fn takes_all(tokens: &Tokens, pattern: Range<usize>) -> bool {
    let is_binding = |word: &str| {
        !matches!(word, "ref" | "_" | "true" | "false") && !word.starts_with(char::is_uppercase)
    };
    (pattern.start + 1..pattern.end).all(|at| match tokens.word(at) {
        Some(word) => is_binding(word) && tokens.text(at + 1) != "(",
        None => matches!(tokens.text(at), "(" | ")" | ","),
    })
}
