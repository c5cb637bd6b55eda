//! Rust text as the stages see it: a [`Source`] that remembers where it came from, and its [`Tokens`].

mod expand;
pub mod hazard;
pub mod imports;
mod item;
mod lexer;
mod source;
mod tokens;
mod tree;

pub use expand::Loop;
pub use item::{items, Item, ItemKind};
pub use lexer::Kind;
pub use source::{Edit, Refusal, Source};
pub use tokens::{is_keyword, Attribute, Tokens};
pub use tree::{macros_by_name, Tree};
