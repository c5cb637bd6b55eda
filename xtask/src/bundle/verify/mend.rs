//! Some old spellings that a newer edition rejects cannot be rewritten without types, such as `ref`
//! in a pattern that already borrows. rustc's errors say how, and these edits keep the meaning.

use super::compiler::{offset, Compiler};
use crate::bundle::product::Bundle;
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::Edition;
use judge::program::BuildOptions;
use std::collections::BTreeMap;
use syntax::{Edit, Source};

/// A trait object without `dyn`, and a range pattern with three dots.
const OLD_SPELLINGS: [&str; 2] = ["E0782", "E0783"];

/// `None` if there is nothing to mend. One round may uncover errors for the next.
pub fn mended(bundle: &Bundle) -> Result<Option<Source>> {
    let is_old = |edition| {
        edition == Edition::E2015 || edition < Edition::E2024 && bundle.edition >= Edition::E2024
    };
    let old = bundle.bytes_in(is_old);
    if old.is_empty() {
        return Ok(None);
    }
    let compiler = Compiler::new(bundle, &BuildOptions::default())?;
    let said = compiler.ask(bundle.text(), bundle.edition, &[])?.said;
    let is_in_old_code = |error: &&Diagnostic| {
        offset(error).is_some_and(|at| old.iter().any(|bytes| bytes.contains(&at)))
    };
    let errors = said.iter().filter(|diagnostic| diagnostic.level == DiagnosticLevel::Error);
    let spans = errors.filter(is_in_old_code).filter_map(remedy).flatten();
    // A macro's rules get the same advice for each call.
    let advice = spans.map(|span| ([span.byte_start, span.byte_end], replacement(span)));
    let edit =
        |([start, end], text): ([u32; 2], &str)| Edit::replace(start as usize..end as usize, text);
    let edits = BTreeMap::from_iter(advice).into_iter().map(edit);
    Ok(Some(bundle.source.edited(edits.collect())).filter(|source| source.text() != bundle.text()))
}

fn replacement(span: &DiagnosticSpan) -> &str {
    span.suggested_replacement.as_deref().unwrap_or_default()
}

fn remedy(error: &Diagnostic) -> Option<&[DiagnosticSpan]> {
    let is_wanted = |span: &DiagnosticSpan| match &error.code {
        Some(code) => OLD_SPELLINGS.contains(&code.code.as_str()),
        // The error about patterns has no code.
        None => replacement(span).split([' ', '&']).all(|word| matches!(word, "" | "ref" | "mut")),
    };
    let is_sure = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    let is_safe = |span: &DiagnosticSpan| is_sure(span) && is_wanted(span);
    let mut remedies = error.children.iter().map(|child| &child.spans[..]);
    remedies.find(|spans| !spans.is_empty() && spans.iter().all(is_safe))
}
