//! Expands `macro_rules!` calls, only to learn what they declare. No expansion reaches a bundle, so
//! hygiene and precedence need no care here.

mod fragment;
mod matcher;
mod rules;
mod stream;
mod transcriber;

use rules::Rule;
use std::collections::HashMap;
pub use stream::Stream;
use transcriber::Loops;

/// A call is left unexpanded once the expansions hold this many tokens.
const MOST_TOKENS: usize = 8_000_000;

pub struct Expander<'a> {
    pub stream: Stream<'a>,
    pub loops: Loops,
    /// Each macro's parsed rules, by the bracket that holds them. `None` if they could not be read.
    rules: HashMap<usize, Option<Vec<Rule<'a>>>>,
}

pub struct Expansion {
    /// The brackets of the macro's rules, and of what they gave.
    pub rules: usize,
    pub output: usize,
}

impl<'a> Expander<'a> {
    pub fn new(stream: Stream<'a>) -> Expander<'a> {
        Expander { stream, loops: Loops::new(), rules: HashMap::new() }
    }

    /// Applies the rules in the brackets at `rules` to those at `arguments`.
    pub fn expand(&mut self, rules: usize, arguments: usize) -> Option<Expansion> {
        let stream = Some(&mut self.stream).filter(|stream| stream.end() < MOST_TOKENS)?;
        let parsed = self.rules.entry(rules).or_insert_with(|| rules::parse(&stream.tokens, rules));
        let (rule, bindings) = parsed
            .as_ref()?
            .iter()
            .find_map(|rule| Some((rule, matcher::bind(stream, &rule.matcher, arguments)?)))?;
        let output = transcriber::transcribe(stream, rule, &bindings, &mut self.loops)?;
        Some(Expansion { rules, output })
    }
}
