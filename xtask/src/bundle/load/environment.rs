//! The variables that Cargo gives to `env!`, which a judge's bare rustc will not.

use super::unit::Crate;
use crate::bundle::syntax::{hazard, Edit, Tokens};
use std::ops::Range;

/// Replaces an `env!` or `option_env!` of one of Cargo's variables by its value.
pub fn substitute(tokens: &Tokens, index: usize, unit: &Crate) -> Option<Edit> {
    let (name, variable) = (tokens.call(index)?, tokens.string(index + 3)?);
    let bytes = tokens.bytes(whole_call(tokens, index));
    // In a macro's rules the value is the calling crate's.
    match value(&variable, unit).filter(|_| tokens.definition_around(index).is_none()) {
        Some(value) if name == "env" => Some(Edit::replace(bytes, format!("{value:?}"))),
        Some(value) => {
            Some(Edit::replace(bytes, format!("::core::option::Option::Some({value:?})")))
        }
        None if variable.starts_with("CARGO") => {
            Some(hazard::mark(bytes, &format!("{variable} has no value that a bundle can hold")))
        }
        None => None,
    }
}

/// The value of the path expression at `index`: a string, or a `concat!` of strings and `env!`s.
pub fn evaluate(tokens: &Tokens, index: usize, unit: &Crate) -> Option<String> {
    match tokens.call(index) {
        None => tokens.string(index),
        Some("concat") => {
            tokens.parts(index + 2).iter().map(|part| evaluate(tokens, part.start, unit)).collect()
        }
        Some("env") => match tokens.string(index + 3)?.as_str() {
            "CARGO_MANIFEST_DIR" => Some(unit.package.manifest_path.parent()?.to_string()),
            variable => value(variable, unit),
        },
        Some(_) => None,
    }
}

/// The tokens of the standard macro's call at `index`, with any `std::` before it.
pub fn whole_call(tokens: &Tokens, index: usize) -> Range<usize> {
    let mut start = index;
    if tokens.before(start, 1) == "::" {
        start -= if tokens.before(start, 3) == "::" { 3 } else { 2 };
    }
    start..tokens.after(index + 2)
}

fn value(variable: &str, Crate { package, target, .. }: &Crate) -> Option<String> {
    Some(match variable {
        "CARGO_CRATE_NAME" => target.name.replace('-', "_"),
        "CARGO_BIN_NAME" if target.is_bin() => target.name.clone(),
        "CARGO_PKG_NAME" => package.name.to_string(),
        "CARGO_PKG_VERSION" => package.version.to_string(),
        "CARGO_PKG_VERSION_MAJOR" => package.version.major.to_string(),
        "CARGO_PKG_VERSION_MINOR" => package.version.minor.to_string(),
        "CARGO_PKG_VERSION_PATCH" => package.version.patch.to_string(),
        "CARGO_PKG_AUTHORS" => package.authors.join(":"),
        "CARGO_PKG_DESCRIPTION" => package.description.clone().unwrap_or_default(),
        _ => return None,
    })
}
