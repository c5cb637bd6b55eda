//! A file has one edition, so older crates are rewritten where that takes only a token. What is
//! left fails to compile, or is found by the lints in `verify`.

use anyhow::Result;
use cargo_metadata::Edition;
use std::ops::Range;
use syn::visit::Visit;
use syntax::imports::flatten;
use syntax::{Edit, Source, Tokens};

pub fn migrate(source: Source, from: Edition, to: Edition) -> Result<Source> {
    if from >= to {
        return Ok(source);
    }
    let (tokens, mut edits) = (Tokens::new(&source)?, Vec::new());
    let to_2024 = to >= Edition::E2024;
    for index in tokens.indices() {
        let Range { start, end } = tokens.list[index].bytes;
        let is_fragment = tokens.before(index, 1) == ":" && tokens.before(index, 3) == "$";
        let is_quoted = || tokens.calls_around(index).any(|name| name == "stringify");
        let is_attribute = || tokens.spells(index.wrapping_sub(2), &["#", "["]);
        let is_rooted = || tokens.starts_path(index) && !is_anchored(tokens.text(index + 1));
        let (offset, text) = match tokens.text(index) {
            "gen" if to_2024 && !is_quoted() => (start, "r#"),
            "expr" if to_2024 && is_fragment => (end, "_2021"),
            "extern" if to_2024 && is_safe_extern_block(&tokens, index) => (start, "unsafe "),
            "no_mangle" | "export_name" | "link_section" if to_2024 && is_attribute() => {
                edits.push(Edit::insert(start, "unsafe("));
                (tokens.start(tokens.list[index - 1].last), ")")
            }
            "pat" if from < Edition::E2021 && is_fragment => (end, "_param"),
            "::" if from == Edition::E2015 && is_rooted() => (start, " crate"),
            _ => continue,
        };
        edits.push(Edit::insert(offset, text));
    }
    if from == Edition::E2015 {
        RootedImports(&mut edits).visit_file(&source.parse()?);
    }
    Ok(source.edited(edits))
}

fn is_safe_extern_block(tokens: &Tokens, index: usize) -> bool {
    let open = index + 1 + usize::from(tokens.string(index + 1).is_some());
    tokens.text(open) == "{" && tokens.before(index, 1) != "unsafe"
}

/// Whether a path that starts with `segment` means the same in every edition.
fn is_anchored(segment: &str) -> bool {
    matches!(segment, "self" | "super" | "crate" | "std" | "core" | "alloc")
}

/// In 2015 a `use` path starts at the crate's root, as does `::name`.
struct RootedImports<'a>(&'a mut Vec<Edit>);

impl Visit<'_> for RootedImports<'_> {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let mut imports = if item.leading_colon.is_none() { flatten(&item.tree) } else { return };
        imports.retain(|import| import.path.first().is_some_and(|first| !is_anchored(first)));
        imports.dedup_by_key(|import| import.root.start);
        self.0.extend(imports.iter().map(|import| Edit::insert(import.root.start, "crate::")));
    }
}
