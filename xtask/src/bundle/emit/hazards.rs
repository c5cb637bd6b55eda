//! Refuses the code that survived pruning and would mean something else in a bundle.

use crate::bundle::load::Crate;
use anyhow::Result;
use std::ops::Range;
use syntax::hazard::{is_diagnostic, MARKER};
use syntax::Tokens;

pub fn check(tokens: &Tokens) -> Result<()> {
    for index in tokens.indices() {
        let what = self_description(tokens, index).filter(|_| !is_diagnostic(tokens, index));
        let reason =
            what.map(|what| format!("{what} would tell of the bundle and not of this file"));
        if let Some(reason) = reason.or_else(|| missing_at_judge(tokens, index)) {
            return Err(tokens.refusal(index, reason));
        }
    }
    Ok(())
}

/// Two copies of a type do not compile together, but two of a static do, and then drift apart.
pub fn check_second_copy(tokens: &Tokens, mut code: Range<usize>, unit: &Crate) -> Result<()> {
    let is_static = |&at: &usize| tokens.text(at) == "static" && tokens.before(at, 1) != "'";
    let Some(kept) = unit.also_inside else { return Ok(()) };
    let Some(index) = code.find(is_static) else { return Ok(()) };
    let name = &unit.package.name;
    let reason =
        format!("the judge's {kept} has its own copy of this static; pass `--keep {name}` too");
    Err(tokens.refusal(index, reason))
}

fn self_description(tokens: &Tokens, index: usize) -> Option<String> {
    let is_qualified = tokens.before(index, 1) == "::";
    match tokens.text(index) {
        name @ ("file" | "line" | "column" | "module_path") if calls_std(tokens, index) => {
            Some(format!("{name}!"))
        }
        "caller" if is_qualified && tokens.has_word("Location") => Some("Location::caller".into()),
        _ => None,
    }
}

fn missing_at_judge(tokens: &Tokens, index: usize) -> Option<String> {
    match tokens.text(index) {
        MARKER => tokens.string(index + 3),
        name @ ("include" | "include_str" | "include_bytes") if calls_std(tokens, index) => {
            Some(format!("{name}! needs a literal path, outside any macro_rules!"))
        }
        name if tokens.text(index + 1) == "as" && is_renamed_builtin(tokens, index) => {
            Some(format!("{name}! depends on its file; call it by its own name"))
        }
        "env" if calls_std(tokens, index) => {
            Some("env! reads a variable that a judge will not set".into())
        }
        "mod" if tokens.text(index + 1) == "$" && tokens.text(index + 3) == ";" => {
            Some("a macro names this module's file; declare the module outside the macro".into())
        }
        _ => None,
    }
}

/// Whether `index` starts the `line as other` of an import, by which such a macro would go unseen.
fn is_renamed_builtin(tokens: &Tokens, index: usize) -> bool {
    let (name, alias) = (tokens.text(index), tokens.word(index + 2));
    let builtins = "column env file include include_bytes include_str line module_path option_env";
    builtins.split(' ').any(|builtin| builtin == name)
        && alias.is_some_and(|alias| alias != name)
        && tokens.indices().any(|at| tokens.call(at) == alias)
        && tokens.indices().all(|at| tokens.definition(at) != Some(name))
}

/// Whether `index` calls the standard library's macro, and not one of the program's by that name.
fn calls_std(tokens: &Tokens, index: usize) -> bool {
    let Some(name) = tokens.call(index) else { return false };
    let defines = |at: usize| {
        let is_imported = || tokens.indices().any(|at| tokens.spells(at, &["use", name, ";"]));
        tokens.definition(at) == Some(name)
            && (at < index || tokens.definition_around(index).is_some() || is_imported())
    };
    let root = tokens.words(tokens.path_start(index)..index).next();
    let is_spelled_out = matches!(root, Some("std" | "core"));
    is_spelled_out || !tokens.indices().any(defines)
}
