//! Settles the part of each `cfg` that Cargo decides: features, and whether this is a test build.
//! What the judge's compiler decides, such as the target, is left for it.

use super::unit::Features;
use crate::bundle::syntax::{hazard, Attribute, Edit, Source, Tokens};
use anyhow::Result;
use std::ops::Range;

/// The condition that never holds.
pub const NEVER: &str = "any()";
const ALWAYS: &str = "all()";

pub enum Scope<'a> {
    /// Left for another pass.
    Skipped,
    Features(&'a Features),
    /// In an exported macro that several crates call, each with features of its own.
    Shared,
}

/// Repeats until nothing changes, because a `cfg_attr` can hold another.
pub fn settle<'a>(
    mut source: Source,
    scope: impl Fn(&Tokens, usize) -> Scope<'a>,
) -> Result<Source> {
    while source.text().contains("cfg") || source.text().contains("feature") {
        let tokens = Tokens::new(&source)?;
        let candidates =
            tokens.indices().filter(|&index| matches!(tokens.text(index), "#" | "cfg" | "feature"));
        let edit = |index| match scope(&tokens, index) {
            Scope::Skipped => None,
            Scope::Features(features) => {
                Settler { tokens: &tokens, features: Some(features) }.edit(index)
            }
            Scope::Shared => Settler { tokens: &tokens, features: None }.edit(index),
        };
        let edited = source.edited(candidates.filter_map(edit).collect());
        if edited.text() == source.text() {
            break;
        }
        source = edited;
    }
    Ok(source)
}

struct Settler<'a> {
    tokens: &'a Tokens<'a>,
    features: Option<&'a Features>,
}

impl Settler<'_> {
    fn edit(&self, index: usize) -> Option<Edit> {
        let tokens = self.tokens;
        if let Some(attribute) = tokens.attribute(index) {
            self.attribute(&attribute)
        } else if let Some(open) = self.bare_condition(index) {
            let condition = self.simplify(tokens.parts(open).into_iter().next()?);
            Some(Edit::replace(tokens.bytes(open + 1..tokens.list[open].last), condition))
        } else {
            self.stray_feature(index)
        }
    }

    /// The bracket of a `cfg!(..)`, or of a `cfg(..)` that a macro will make an attribute of.
    fn bare_condition(&self, index: usize) -> Option<usize> {
        let tokens = self.tokens;
        let is_argument = tokens.spells(index, &["cfg", "("])
            && matches!(tokens.before(index, 1), "," | "(")
            && tokens.in_macro(index);
        let is_feature = || {
            tokens.parts(index + 1).len() == 1
                && tokens.words(index..tokens.after(index + 1)).any(|it| it == "feature")
        };
        (tokens.call(index) == Some("cfg"))
            .then_some(index + 2)
            .or((is_argument && is_feature()).then_some(index + 1))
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

    /// A feature that a macro assembles from its arguments would read as off in the bundle.
    fn stray_feature(&self, index: usize) -> Option<Edit> {
        let tokens = self.tokens;
        let is_on = |name: String| self.features.is_none_or(|features| features.contains(&name));
        let stray = tokens.spells(index, &["feature", "="])
            && tokens.in_macro(index)
            && (tokens.text(index + 2) == "$"
                && tokens.parents(index).any(|open| self.is_cfg(open))
                || tokens.string(index + 2).is_some_and(is_on) && tokens.before(index, 1) != "let");
        let reason = "this macro is given a feature, or tests one for several crates";
        stray.then(|| hazard::mark(tokens.bytes(index..index + 1), reason))
    }

    fn is_cfg(&self, open: usize) -> bool {
        [1, 2].iter().any(|&distance| self.tokens.before(open, distance).starts_with("cfg"))
    }

    /// The condition with all that is known filled in: [`ALWAYS`], [`NEVER`] or what is left.
    fn simplify(&self, condition: Range<usize>) -> String {
        let (tokens, start) = (self.tokens, condition.start);
        let known = |holds| if holds { ALWAYS } else { NEVER }.to_owned();
        let is_call = tokens.text(start + 1) == "(" && tokens.after(start + 1) == condition.end;
        match (tokens.text(start), condition.len(), self.features, tokens.string(start + 2)) {
            ("test" | "doc" | "doctest" | "false", 1, ..) => known(false),
            ("true", 1, ..) => known(true),
            ("feature", 3, Some(features), Some(name)) => known(features.contains(&name)),
            (operator @ ("all" | "any" | "not"), ..) if is_call => {
                let parts = tokens.parts(start + 1).into_iter().map(|part| self.simplify(part));
                combine(operator, parts.collect())
            }
            _ => tokens.slice(condition).to_owned(),
        }
    }
}

fn combine(operator: &str, mut parts: Vec<String>) -> String {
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
