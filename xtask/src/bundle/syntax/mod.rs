//! Rust text as the stages see it: a [`Source`] that remembers where it came from, and its [`Tokens`].

pub mod hazard;
pub mod imports;
mod lexer;
mod source;
mod tokens;

pub use lexer::Kind;
pub use source::{Edit, Source};
pub use tokens::{is_keyword, Attribute, Tokens};
