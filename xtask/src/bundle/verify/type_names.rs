//! A type's name holds its crate's, so it differs in a bundle. Libraries mostly ask for one in a
//! `Debug` or `Display` that stays with its type and is never called. Pruning cannot tell, but rustc
//! generates code only for the functions that `main` can reach.

use super::compiler::Compiler;
use crate::bundle::product::Bundle;
use anyhow::Result;
use judge::program::BuildOptions;
use syntax::hazard::is_diagnostic;
use syntax::{Edit, Tokens};

const REASON: &str = "a type's name would tell of the bundle and not of this file";

pub fn check_type_names(bundle: &Bundle) -> Result<()> {
    if !bundle.text().contains("type_name") {
        return Ok(());
    }
    let tokens = Tokens::new(&bundle.source)?;
    let uses: Vec<usize> = tokens.indices().filter(|&at| asks_for_name(&tokens, at)).collect();
    let Some(&first) = uses.first() else { return Ok(()) };
    let mut probes = Vec::new();
    for &at in &uses {
        let start = function_start(&tokens, at).ok_or_else(|| tokens.refusal(at, REASON))?;
        probes.push(Edit::insert(start, format!("::std::hint::black_box({:?});", label(at))));
    }
    let (compiler, code) =
        (Compiler::new(bundle, &BuildOptions::default())?, bundle.source.edited(probes));
    let built = compiler.ask(code.text(), bundle.edition, &["--emit=llvm-ir"])?;
    let program = built.program.ok_or_else(|| tokens.refusal(first, REASON))?;
    let generated = std::fs::read_to_string(program.folder().join("main.ll"))?;
    let reached = uses.into_iter().find(|&at| generated.contains(&label(at)));
    reached.map_or(Ok(()), |at| Err(tokens.refusal(at, REASON)))
}

fn label(index: usize) -> String {
    format!("type name {index} is reached")
}

fn asks_for_name(tokens: &Tokens, index: usize) -> bool {
    let is_free = match tokens.before(index, 1) {
        "::" => tokens.before(index, 2) == "any",
        before => !matches!(before, "." | "fn"),
    };
    matches!(tokens.text(index), "type_name" | "type_name_of_val")
        && is_free
        && matches!(tokens.text(index + 1), "::" | "(" | "as")
        && !is_diagnostic(tokens, index)
        && tokens.has_word("any")
}

/// Where a statement can go in the function around `index`, unless that may run at compile time.
fn function_start(tokens: &Tokens, index: usize) -> Option<usize> {
    let has = |open: usize, word: &str| tokens.leading_to(open).any(|at| tokens.text(at) == word);
    let mut blocks = tokens.parents(index).filter(|&open| tokens.text(open) == "{");
    let open = blocks
        .find(|&open| ["fn", "impl", "trait", "macro_rules"].iter().any(|word| has(open, word)))?;
    let is_const = tokens.leading_to(open).any(|at| {
        tokens.text(at) == "const" && matches!(tokens.text(at + 1), "fn" | "unsafe" | "extern")
    });
    (has(open, "fn") && !is_const).then(|| tokens.list[open].bytes.end)
}
