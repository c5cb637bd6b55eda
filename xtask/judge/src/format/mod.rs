//! An input's description in a few lines, from which inputs are drawn, checked and mended.
//! `docs/formats.md` has the language.
//!
//! The text is parsed by `syntax`, and `resolve` makes a [`Format`] of that. An input is a tree of
//! [`Data`]: `read` makes one from text, and `build` from random choices or from a tree that a
//! shrinker has edited. `draft` guesses a format from samples.

mod build;
mod data;
pub mod draft;
mod expression;
mod implied;
mod listing;
mod model;
mod ranges;
mod read;
mod resolve;
mod runs;
mod shapes;
mod style;
mod syntax;
#[cfg(test)]
mod tests;
mod understood;

pub use data::{Data, Value};
pub use expression::Expression;
pub use model::{Count, Format, Node, Repeat, SlotId, SlotRole};
pub use runs::Components;
pub use shapes::{Drawn, Shape, LIMIT_IN_WORDS};

impl Format {
    /// A mistake gets its line and, where there is one, a suggestion.
    pub fn parse(text: &str) -> anyhow::Result<Format> {
        let mut format = resolve::resolve(&syntax::parse(text)?)?;
        implied::complete(&mut format)?;
        Ok(format)
    }
}
