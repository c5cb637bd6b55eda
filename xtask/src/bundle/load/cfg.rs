//! Settles the part of each `cfg` that Cargo decides: features, what a build script sets, and
//! whether this is a test build. What the judge's compiler decides is left for it.

use super::branches;
use super::settings::Settings;
use anyhow::Result;
use std::ops::Range;
use syntax::{hazard, Attribute, Edit, Source, Tokens};

/// The condition that never holds.
pub const NEVER: &str = "any()";
/// The condition that always holds.
pub const ALWAYS: &str = "all()";

/// `compiled_in` gives the crates that a cfg is compiled in: several, if it is in a macro that
/// several call, and `None` to leave it for another pass.
///
/// This repeats until nothing changes, because a `cfg_attr` can hold another.
pub fn settle<'a>(
    mut source: Source,
    compiled_in: impl Fn(&Tokens, usize) -> Option<Vec<&'a Settings>>,
) -> Result<Source> {
    while source.text().contains("cfg") || source.text().contains("feature") {
        let tokens = Tokens::new(&source)?;
        let is_candidate = |&index: &usize| {
            matches!(tokens.text(index), "#" | "cfg" | "cfg_select" | "feature")
                || is_lone_argument(&tokens, index)
        };
        let edits = |index| {
            Some(Settler { tokens: &tokens, crates: compiled_in(&tokens, index)? }.edits(index))
        };
        let edits = tokens.indices().filter(is_candidate).filter_map(edits).flatten();
        let edited = source.edited(edits.collect());
        if edited.text() == source.text() {
            break;
        }
        source = edited;
    }
    Ok(source)
}

/// Whether `index` starts a `name` or a `name = "value"` that a macro could put into a cfg.
fn is_lone_argument(tokens: &Tokens, index: usize) -> bool {
    matches!(tokens.before(index, 1), "(" | "[" | "{" | "," | ";")
        && matches!(tokens.text(index + 1), ")" | "]" | "}" | "," | ";" | "=")
        && tokens.word(index).is_some()
        && tokens.calls_around(index).next().is_some()
}

struct Settler<'a> {
    tokens: &'a Tokens<'a>,
    crates: Vec<&'a Settings>,
}

impl Settler<'_> {
    fn edits(&self, index: usize) -> Vec<Edit> {
        let tokens = self.tokens;
        let conditions = if let Some(attribute) = tokens.attribute(index) {
            return self.attribute(&attribute).into_iter().collect();
        } else if let Some(open) = self.bare_condition(index) {
            tokens.parts(open)
        } else if tokens.call(index) == Some("cfg_select") {
            branches::arms(tokens, index).into_iter().map(|arm| arm.condition).collect()
        } else {
            return self.stray(index).into_iter().collect();
        };
        let settle = |condition: Range<usize>| {
            Edit::replace(tokens.bytes(condition.clone()), self.simplify(condition))
        };
        conditions.into_iter().filter(|condition| !condition.is_empty()).map(settle).collect()
    }

    /// The bracket of a `cfg!(..)`, or of a `cfg(..)` that a macro will make an attribute of.
    fn bare_condition(&self, index: usize) -> Option<usize> {
        let tokens = self.tokens;
        let is_argument = tokens.spells(index, &["cfg", "("])
            && matches!(tokens.before(index, 1), "," | "(")
            && tokens.in_macro(index);
        let is_feature = || {
            tokens.parts(index + 1).len() == 1 && tokens.says(tokens.inside(index + 1), "feature")
        };
        let called = (tokens.call(index) == Some("cfg")).then_some(index + 2);
        called.or((is_argument && is_feature()).then_some(index + 1))
    }

    fn attribute(&self, attribute: &Attribute) -> Option<Edit> {
        let (tokens, name) = (self.tokens, self.tokens.text(attribute.name));
        if !matches!(name, "cfg" | "cfg_attr") || tokens.text(attribute.name + 1) != "(" {
            return None;
        }
        let parts = tokens.parts(attribute.name + 1);
        let (condition, bytes) =
            (self.simplify(parts.first()?.clone()), tokens.bytes(attribute.tokens.clone()));
        Some(match (name, condition.as_str()) {
            // A macro may insist on seeing the attribute.
            ("cfg", ALWAYS) if !tokens.in_macro(attribute.name) => {
                Edit::delete(bytes, tokens.source.text())
            }
            ("cfg_attr", NEVER) => Edit::delete(bytes, tokens.source.text()),
            ("cfg_attr", ALWAYS) => {
                let open = if attribute.inner { "#![" } else { "#[" };
                let unwrapped =
                    parts[1..].iter().map(|part| format!("{open}{}]", tokens.slice(part.clone())));
                Edit::replace(bytes, unwrapped.collect::<String>())
            }
            _ => Edit::replace(tokens.bytes(parts[0].clone()), condition),
        })
    }

    /// A cfg that a macro assembles from its arguments would read as off in the bundle.
    fn stray(&self, index: usize) -> Option<Edit> {
        let (tokens, name) = (self.tokens, self.tokens.text(index));
        let value = || tokens.string(index + 2).filter(|_| tokens.text(index + 1) == "=");
        let is_on = |settings: &&Settings| {
            settings.is_private(name) && settings.holds(name, &value()) == Some(true)
        };
        let is_chosen = tokens.spells(index, &["feature", "=", "$"])
            && tokens.parents(index).any(|open| self.is_cfg(open));
        let is_stray =
            is_chosen || tokens.before(index, 1) != "let" && self.crates.iter().any(is_on);
        let reason = "this macro is given a feature, or a cfg from a build script";
        (is_stray && tokens.in_macro(index))
            .then(|| hazard::mark(tokens.bytes(index..index + 1), reason))
    }

    fn is_cfg(&self, open: usize) -> bool {
        [1, 2].iter().any(|&distance| self.tokens.before(open, distance).starts_with("cfg"))
    }

    /// The condition with all that is known filled in: [`ALWAYS`], [`NEVER`] or what is left.
    fn simplify(&self, condition: Range<usize>) -> String {
        let (tokens, start) = (self.tokens, condition.start);
        let known = |holds| if holds { ALWAYS } else { NEVER }.to_owned();
        let is_call = tokens.text(start + 1) == "(" && tokens.after(start + 1) == condition.end;
        let value = tokens.string(start + 2).filter(|_| condition.len() == 3);
        match (tokens.text(start), condition.len()) {
            ("false", 1) => known(false),
            ("true", 1) => known(true),
            (name, length) if length == 1 || value.is_some() => {
                let mut answers = self.crates.iter().map(|settings| settings.holds(name, &value));
                let reason = "several crates call this macro, and they differ in this cfg";
                match answers.clone().flatten().max() {
                    Some(true) if answers.any(|answer| answer != Some(true)) => {
                        hazard::marker(reason)
                    }
                    Some(holds) => known(holds),
                    None => tokens.slice(condition).to_owned(),
                }
            }
            (operator @ ("all" | "any" | "not"), _) if is_call => {
                let parts = tokens.parts(start + 1).into_iter().map(|part| self.simplify(part));
                combine(operator, parts.collect())
            }
            _ => tokens.slice(condition).to_owned(),
        }
    }
}

/// The attribute, on a line of its own, for code that is compiled only under `condition`.
pub fn attribute(condition: &str) -> String {
    match condition {
        ALWAYS => String::new(),
        _ => format!("#[cfg({condition})]\n"),
    }
}

/// The condition that `condition` holds and none of the `exceptions` does.
pub fn unless(condition: &str, exceptions: impl IntoIterator<Item = String>) -> String {
    let excepted = combine("any", Vec::from_iter(exceptions));
    combine("all", vec![condition.into(), combine("not", vec![excepted])])
}

/// `all`, `any` or `not` of some conditions, in its shortest form.
pub fn combine(operator: &str, mut parts: Vec<String>) -> String {
    let (neutral, decisive) = if operator == "any" { (NEVER, ALWAYS) } else { (ALWAYS, NEVER) };
    match (operator, &parts[..]) {
        ("not", [part]) if part == ALWAYS => return NEVER.into(),
        ("not", [part]) if part == NEVER => return ALWAYS.into(),
        ("not", _) => {}
        _ if parts.iter().any(|part| part == decisive) => return decisive.into(),
        _ => parts.retain(|part| part != neutral),
    }
    match &parts[..] {
        // A macro's `$(...)*` may stand for any number of conditions.
        [part] if operator != "not" && !part.contains('$') => part.clone(),
        _ => format!("{operator}({})", parts.join(", ")),
    }
}
