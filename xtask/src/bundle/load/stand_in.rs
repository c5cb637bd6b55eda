//! A proc macro cannot live in the file that uses it. A crate of empty macros takes its place, so
//! that importing one is no fault and calling one can be traced.

use anyhow::Result;
use cargo_metadata::Target;
use std::collections::BTreeSet;
use syntax::{Source, Tokens};

pub fn for_proc_macros(target: &Target) -> Result<Source> {
    // The language wants them at the crate's root.
    let root = Source::read(target.src_path.as_std_path())?;
    let tokens = Tokens::new(&root)?;
    let name = |index: usize| match tokens.text(index) {
        _ if tokens.attribute_around(index).is_none() => None,
        "proc_macro_derive" => Some(index + 2),
        "proc_macro" | "proc_macro_attribute" => {
            (index..tokens.list.len()).find(|&at| tokens.before(at, 1) == "fn")
        }
        _ => None,
    };
    let names = BTreeSet::from_iter(tokens.indices().filter_map(name).map(|at| tokens.text(at)));
    let define =
        |name| format!("#[macro_export]\nmacro_rules! {name} {{ (never called) => {{}} }}\n");
    Ok(String::from_iter(names.into_iter().map(define)).into())
}
