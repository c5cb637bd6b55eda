//! The variables that Cargo and build scripts give to `env!`, which a judge's bare rustc will not.

use super::unit::Crate;
use syntax::{hazard, Edit, Tokens};

/// Replaces an `env!` or `option_env!` of one of Cargo's variables by its value.
pub fn substitute(tokens: &Tokens, index: usize, unit: &Crate) -> Option<Edit> {
    let (name, variable) = (tokens.call(index)?, tokens.string(index + 3)?);
    let bytes = tokens.bytes(tokens.whole_call(index));
    let known = value(&variable, unit);
    let is_set = known.is_some() || variable.starts_with("CARGO");
    // In an exported macro's rules the value is the calling crate's.
    let is_own = tokens.exports_around(index).next().is_none();
    let Some(value) = known.filter(|value| is_own && !is_local_path(value, unit)) else {
        let reason = format!("{variable} has no value that a bundle can hold");
        return is_set.then(|| hazard::mark(bytes, &reason));
    };
    let option = format!("::core::option::Option::Some({value:?})");
    Some(Edit::replace(bytes, if name == "env" { format!("{value:?}") } else { option }))
}

/// The value of the path expression at `index`: a string, or a `concat!` of strings and `env!`s.
pub fn evaluate(tokens: &Tokens, index: usize, unit: &Crate) -> Option<String> {
    let Some(index) = tokens.called_name(index) else { return tokens.string(index) };
    match tokens.text(index) {
        "concat" => {
            tokens.parts(index + 2).iter().map(|part| evaluate(tokens, part.start, unit)).collect()
        }
        "env" => match tokens.string(index + 3)?.as_str() {
            "CARGO_MANIFEST_DIR" => Some(unit.package.manifest_path.parent()?.to_string()),
            variable => value(variable, unit),
        },
        _ => None,
    }
}

/// A path on this machine leads nowhere on a judge's.
fn is_local_path(value: &str, unit: &Crate) -> bool {
    let package = unit.package.manifest_path.parent().map(|folder| folder.as_str());
    let generated = unit.settings.variables.get("OUT_DIR").map(String::as_str);
    package.into_iter().chain(generated).any(|folder| value.contains(folder))
}

fn value(variable: &str, Crate { package, target, settings, .. }: &Crate) -> Option<String> {
    Some(match variable {
        _ if settings.variables.contains_key(variable) => settings.variables[variable].clone(),
        "CARGO_CRATE_NAME" => target.name.replace('-', "_"),
        "CARGO_BIN_NAME" if target.is_bin() || target.is_example() => target.name.clone(),
        "CARGO_PKG_NAME" => package.name.to_string(),
        "CARGO_PKG_VERSION" => package.version.to_string(),
        "CARGO_PKG_VERSION_MAJOR" => package.version.major.to_string(),
        "CARGO_PKG_VERSION_MINOR" => package.version.minor.to_string(),
        "CARGO_PKG_VERSION_PATCH" => package.version.patch.to_string(),
        "CARGO_PKG_VERSION_PRE" => package.version.pre.to_string(),
        "CARGO_PKG_AUTHORS" => package.authors.join(":"),
        "CARGO_PKG_DESCRIPTION" => package.description.clone().unwrap_or_default(),
        _ => return None,
    })
}
