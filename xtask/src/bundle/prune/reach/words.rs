//! The words that a macro is given, or holds in its rules.

use crate::bundle::prune::scopes::{Namespace, Nodes};
use std::collections::BTreeMap;

/// The words that one module's code gives to macros, and the modules that those words name. A macro
/// may join the words into any path, so each word is looked up in each of these modules.
#[derive(Default)]
pub struct Loose<'a> {
    pub words: BTreeMap<&'a str, Word<'a>>,
    pub scopes: Nodes,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub at: usize,
    pub standing: Standing,
    pub namespace: Namespace,
}

/// How likely a loose word is to be a macro's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Plain,
    Argument,
    Called,
}
