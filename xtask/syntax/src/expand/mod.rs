//! Expands `macro_rules!` calls, only to learn what they declare. No expansion reaches a bundle, so
//! hygiene and precedence need no care here.

mod fragment;
mod matcher;
mod rules;
mod stream;
mod transcriber;

use rules::Rule;
use std::collections::HashMap;
pub use stream::{Loop, Stream};

/// A call is left unexpanded once the expansions hold this many tokens.
const MOST_TOKENS: usize = 8_000_000;

#[derive(Default)]
pub struct Expander<'a> {
    /// Each macro's parsed rules, by the bracket that holds them. `None` if they could not be read.
    rules: HashMap<usize, Option<Vec<Rule<'a>>>>,
}

pub struct Expansion {
    /// The brackets of the macro's rules, and of what they gave.
    pub rules: usize,
    pub output: usize,
}

impl<'a> Expander<'a> {
    /// Applies the rules in the brackets at `rules` to the call whose name is at `call`.
    pub fn expand(
        &mut self,
        stream: &mut Stream<'a>,
        rules: usize,
        call: usize,
    ) -> Option<Expansion> {
        if stream.end() >= MOST_TOKENS {
            return None;
        }
        let parsed = self.rules.entry(rules).or_insert_with(|| rules::parse(&stream.tokens, rules));
        let mut bind = |rule: &Rule<'a>| matcher::bind(stream, &rule.matcher, call + 2);
        let (rule, bindings) =
            parsed.as_ref()?.iter().find_map(|rule| Some((rule, bind(rule)?)))?;
        let output = transcriber::transcribe(stream, rule, &bindings)?;
        Some(Expansion { rules, output })
    }
}
