//! Finds code that builds in two editions but does something else in each. rustc's migration lints
//! know such code, and run in the older of the two.

use super::alone::alone;
use super::compiler::{first_error, offset, Compiler};
use super::if_let::IfLet;
use crate::bundle::product::Bundle;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::Edition;
use std::ops::Range;
use syntax::Tokens;

const CHANGED_IN_2021: [&str; 3] =
    ["array_into_iter", "non_fmt_panics", "rust_2021_incompatible_closure_captures"];
const CHANGED_IN_2024: [&str; 3] = ["boxed_slice_into_iter", IF_LET, LAST_EXPRESSION];
const LAST_EXPRESSION: &str = "tail_expr_drop_order";
const IF_LET: &str = "if_let_rescope";

pub fn check(bundle: &Bundle, compiler: &Compiler) -> Result<()> {
    let mixed = bundle.mixed_editions().unwrap_or_default();
    let refusal = |at: usize, what: &str| bundle.source.refusal(at, format!("{what}; {mixed}"));
    for (older, newer, lints) in [
        (Edition::E2018, Edition::E2021, CHANGED_IN_2021),
        (Edition::E2021, Edition::E2024, CHANGED_IN_2024),
    ] {
        let bytes = bundle.bytes_in(|edition| (edition >= newer) != (bundle.edition >= newer));
        if bytes.is_empty() {
            continue;
        }
        let is_crossing = |at: usize| bytes.iter().any(|range| range.contains(&at));
        let mut code = bundle.text().to_owned();
        let mut said = compiler.lint(&code, older, &lints)?;
        // The whole bundle comes first, since only there are the macros that the solver calls expanded.
        let mut compiles = first_error(&said).is_none();
        if !compiles {
            if let Some(libraries) = alone(&Tokens::new(&bundle.source)?, is_crossing) {
                let said_alone = compiler.lint(&libraries, older, &lints)?;
                (code, compiles) = (libraries, first_error(&said_alone).is_none());
                said.extend(said_alone);
            }
        }
        let mut rescoped = Vec::new();
        for finding in &said {
            let Some(at) = offset(finding).filter(|&at| is_crossing(at)) else { continue };
            match lints.into_iter().find(|lint| has_code(finding, lint)) {
                Some(IF_LET) => rescoped.push(at),
                Some(LAST_EXPRESSION) if !order_can_show(bundle, is_crossing)? => {}
                Some(_) => return Err(refusal(at, &finding.message)),
                None => {}
            }
        }
        if newer == Edition::E2024 && compiles {
            if let Some(at) = changed_if_let(bundle, &code, compiler, &rescoped, is_crossing)? {
                let what = "this `if let` drops a temporary sooner since edition 2024";
                return Err(refusal(at, what));
            }
        }
    }
    Ok(())
}

/// The lint takes any generic value to have a destructor. But two drops that change places show
/// only if one runs the program's own code, or if both write.
fn order_can_show(bundle: &Bundle, is_crossing: impl Fn(usize) -> bool) -> Result<bool> {
    let tokens = Tokens::new(&bundle.source)?;
    let writes = |at: usize| matches!(tokens.text(at), "BufWriter" | "LineWriter");
    // The buffer of a `#[fastout]` stays in its function, whose last expression has no temporary.
    let is_ours = |at: usize| tokens.before(tokens.path_start(at), 2) == "__buffer";
    let made =
        tokens.indices().filter(|&at| writes(at) && tokens.text(at + 1) == "::" && !is_ours(at));
    let shows = |at| tokens.text(at) == "Drop" || writes(at) && is_crossing(tokens.start(at));
    Ok(!bundle.outside.is_empty() || made.count() > 1 || tokens.indices().any(shows))
}

/// The first `if let` whose temporaries can matter. `warned` has the offsets of the lint's findings
/// in `linted`, which is the bundle or a part of it.
fn changed_if_let(
    bundle: &Bundle,
    linted: &str,
    compiler: &Compiler,
    warned: &[usize],
    is_crossing: impl Fn(usize) -> bool,
) -> Result<Option<usize>> {
    let tokens = Tokens::new(&bundle.source)?;
    let start = |if_let: &IfLet| tokens.start(if_let.keyword);
    let is_at =
        |if_let: &IfLet, at: usize| tokens.bytes(if_let.keyword..if_let.keyword + 2).contains(&at);
    let is_warned = |if_let: &IfLet| warned.iter().any(|&at| is_at(if_let, at));
    let mut doubtful = Vec::from_iter(tokens.indices().filter_map(|at| IfLet::at(&tokens, at)));
    let is_unread = |&&at: &&usize| !doubtful.iter().any(|if_let| is_at(if_let, at));
    if let Some(&unread) = warned.iter().find(is_unread) {
        return Ok(Some(unread));
    }
    doubtful.retain(|if_let| {
        is_crossing(start(if_let))
            && !if_let.is_harmless(&tokens)
            && (is_warned(if_let) || if_let.may_hide_a_guard(&tokens))
    });
    if doubtful.is_empty() {
        return Ok(None);
    }
    let (mut code, mut done, mut probes) = (String::new(), 0, Vec::new());
    for if_let in &doubtful {
        code += &linted[std::mem::replace(&mut done, start(if_let))..start(if_let)];
        let probe = if_let.probe(&tokens);
        probes.push(code.len()..code.len() + probe.len());
        code += &probe;
    }
    let said = compiler.lint(&(code + &linted[done..]), Edition::E2021, &[LAST_EXPRESSION])?;
    let findings = said.iter().filter(|finding| has_code(finding, LAST_EXPRESSION));
    let fired: Vec<usize> = findings.filter_map(offset).collect();
    // Where a probe does not compile, as in a `const fn`, the finding of `if_let_rescope` is
    // believed.
    let matters = |(if_let, probe): &(&IfLet, Range<usize>)| {
        fired.iter().any(|at| probe.contains(at))
            || first_error(&said).is_some() && is_warned(if_let)
    };
    Ok(doubtful.iter().zip(probes).find(matters).map(|(if_let, _)| start(if_let)))
}

fn has_code(diagnostic: &Diagnostic, lint: &str) -> bool {
    diagnostic.code.as_ref().is_some_and(|code| code.code == lint)
}
