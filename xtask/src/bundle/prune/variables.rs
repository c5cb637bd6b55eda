//! Tells a variable, a field or a method from a function of its name, as in `let rng` beside `rand::rng`.

use super::index::Index;
use syntax::Tokens;

/// Whether the word at `at` surely names no function, const or static.
pub fn is_variable(index: &Index, at: usize) -> bool {
    let tokens = index.tokens;
    if tokens.before(at, 1) == "." && tokens.before(at, 2) != "." {
        return !may_be_split_at_dots(index, at);
    }
    // A pattern may name a const, and those are in capitals.
    let is_plain = tokens.word(at).is_some_and(|word| word.starts_with(char::is_lowercase))
        && !matches!(tokens.text(at + 1), "(" | "::" | "!")
        && tokens.before(at, 1) != "::"
        && !index.macros.is_argument(at)
        && !is_in_import(tokens, at);
    let is_label = || tokens.text(at + 1) == ":" && !tokens.in_macro(at);
    is_plain
        && (is_label()
            || is_bound_by_let(tokens, at)
            || starts_its_closure(index, at)
            || is_in_scope(index, at))
}

/// Whether `at` is given to a macro with a pattern such as `.$step:ident` or `$($step:ident).*`.
fn may_be_split_at_dots(index: &Index, at: usize) -> bool {
    let tokens = index.tokens;
    let splits = |dot: usize| match (tokens.text(dot), tokens.text(dot + 1)) {
        (".", "$") => tokens.text(dot + 3) == ":",
        (".", "*" | "+") => true,
        _ => false,
    };
    let names = tokens.parents(at).filter_map(|open| open.checked_sub(2));
    let calls = names.filter(|&name| tokens.call(name).is_some());
    calls.flat_map(|name| index.macros.reached_from(tokens.whole_call(name))).flatten().any(splits)
}

fn is_in_import(tokens: &Tokens, at: usize) -> bool {
    let mut levels = [at].into_iter().chain(tokens.parents(at));
    levels.any(|level| tokens.leading_to(level).any(|before| tokens.text(before) == "use"))
}

/// An import hides the variables of the blocks around it. A macro or its argument may hold one.
fn may_import(index: &Index, block: usize) -> bool {
    let tokens = index.tokens;
    let starts_statement =
        |at| matches!(tokens.before(tokens.path_start(at), 1), "{" | "}" | ";" | "]");
    let is_unknown = |at| {
        tokens.text(at) == "$"
            || tokens.call(at).is_some_and(|name| !index.macros.is_standard(name))
    };
    let mut contents = tokens.siblings(tokens.inside(block));
    contents.any(|at| tokens.text(at) == "use" || is_unknown(at) && starts_statement(at))
}

/// Whether the word starts the body of a closure that declares it, as in `|rng: &mut Rng|
/// rng.next()`. Any later word may lie outside the closure.
fn starts_its_closure(index: &Index, at: usize) -> bool {
    let tokens = index.tokens;
    let mut earlier = tokens.leading_to(at).skip(1);
    let Some(open) = earlier.find(|&before| tokens.text(before) == "|") else { return false };
    // After a value, the bar is an operator or ends another closure's parameters.
    let opens = matches!(tokens.before(open, 1), "(" | "[" | "{" | "," | ";" | ":" | "=" | "move");
    tokens.before(at, 1) == "|"
        && opens
        && tokens.siblings(open + 1..at).any(|other| is_parameter(index, other, at))
}

/// Whether `name: Type` at `other` declares the word at `at`. An attribute may switch it off.
fn is_parameter(index: &Index, other: usize, at: usize) -> bool {
    let tokens = index.tokens;
    let start = other - usize::from(tokens.before(other, 1) == "mut");
    is_same_name(index, other, at)
        && tokens.text(other + 1) == ":"
        && matches!(tokens.before(start, 1), "(" | "|" | ",")
}

/// By hygiene, a variable that a macro's rules declare is not the one that its caller names.
fn is_same_name(index: &Index, one: usize, other: usize) -> bool {
    let (tokens, stream) = (index.tokens, &index.tree.stream);
    let rules = |at| tokens.definition_around(stream.origin(at));
    tokens.word(one) == tokens.word(other) && rules(one) == rules(other)
}

/// A `let` with an attribute may be switched off, and the pattern of a `let else` may name a const.
fn is_bound_by_let(tokens: &Tokens, at: usize) -> bool {
    let start = at - usize::from(tokens.before(at, 1) == "mut");
    let pattern = match (tokens.before(start, 1), tokens.text(at + 1), tokens.parents(at).next()) {
        ("(" | ",", "," | ")", Some(tuple)) => tuple,
        (_, "=" | ":" | ";", _) => start,
        _ => return false,
    };
    let mut rest =
        tokens.siblings(pattern..tokens.list.len()).take_while(|&after| tokens.text(after) != ";");
    tokens.before(pattern, 1) == "let"
        && matches!(tokens.before(pattern, 2), "{" | "}" | ";")
        && !rest.any(|after| tokens.text(after) == "else" && tokens.before(after, 1) != "}")
}

/// Looks outward through the blocks of the function around `at`.
fn is_in_scope(index: &Index, at: usize) -> bool {
    let tokens = index.tokens;
    let declares = |pattern: usize| {
        let mut words = pattern..tokens.after(pattern);
        matches!(tokens.before(pattern, 1), "let" | "mut")
            && words.any(|word| is_same_name(index, word, at) && is_bound_by_let(tokens, word))
    };
    for block in tokens.parents(at).filter(|&open| tokens.text(open) == "{") {
        if tokens.before(block, 2) == "mod" {
            break;
        }
        // A variable is in scope only after its own statement.
        let mut earlier = tokens.siblings(block + 1..at);
        let is_declared = earlier.any(declares);
        if is_declared && earlier.any(|after| tokens.text(after) == ";") {
            return true;
        }
        if may_import(index, block) {
            return false;
        }
        if let Some(open) = parameters(tokens, block) {
            let mut contents = tokens.siblings(tokens.inside(open));
            return contents.any(|other| is_parameter(index, other, at));
        }
    }
    false
}

/// The bracket of a function's parameters, if `block` is its body.
fn parameters(tokens: &Tokens, block: usize) -> Option<usize> {
    let is_keyword = |&at: &usize| tokens.text(at) == "fn" && tokens.text(at + 1) != "(";
    let keyword = tokens.leading_to(block).find(is_keyword)?;
    tokens.outermost(keyword..block).find(|&at| tokens.text(at) == "(")
}
