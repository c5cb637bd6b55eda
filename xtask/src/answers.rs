//! How `bundle` and `test` hold a solver to its stored answers: with the judge's cases, checker and
//! compiler flags, but with time to spare, since speed is for `judge` to check.

use crate::bundle::{Bundle, UNOPTIMISED};
use anyhow::Result;
use judge::problem::Test;
use judge::program::{BuildOptions, Limits, Program};
use judge::verdict::{self, describe};
use std::path::Path;

/// A run that needs longer without optimising is left to the optimised build.
const UNOPTIMISED_LIMITS: Limits = Limits { seconds: 2.0, ..Limits::GENEROUS };

/// A bundle under test. It is first compiled without optimising, which is quick. Only the optimised
/// build, which a judge would make, can fail a case.
pub struct Candidate<'a> {
    bundle: &'a Bundle,
    /// Options for the optimised build, which is made only if a case fails.
    optimised: Option<BuildOptions>,
    program: Program,
    pub warnings: usize,
}

impl<'a> Candidate<'a> {
    pub fn new(bundle: &'a Bundle, rustc: Option<&Path>, is_on_boj: bool) -> Result<Candidate<'a>> {
        let options =
            BuildOptions { compiler: rustc.map(Into::into), is_on_boj, ..BuildOptions::default() };
        // Undefined behaviour may show only under optimisation.
        let optimised = (!bundle.has_own_unsafe).then(|| options.clone());
        let flags = optimised.iter().flat_map(|_| UNOPTIMISED).map(Into::into).collect();
        let first = bundle.compile(&BuildOptions { flags, ..options })?;
        Ok(Candidate { bundle, optimised, program: first.program, warnings: first.warnings })
    }

    /// Runs `find_fault` on the bundle. A fault counts only if the optimised build has it too.
    pub fn check(
        &mut self,
        find_fault: impl Fn(&Program, Limits) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        if let Some(options) = &self.optimised {
            if find_fault(&self.program, UNOPTIMISED_LIMITS)?.is_none() {
                return Ok(None);
            }
            (self.program, self.optimised) = (self.bundle.compile(options)?.program, None);
        }
        find_fault(&self.program, Limits::GENEROUS)
    }
}

/// Describes the program's verdict on a test, or returns `None` if that is AC.
pub fn fault(program: &Program, test: &Test, limits: Limits) -> Result<Option<String>> {
    let outcome = verdict::attempt(program, test, limits)?;
    let words = || format!("{} on this case\n{}", outcome.verdict, describe(&outcome, program));
    Ok(outcome.verdict.is_failure().then(words))
}
