//! Checks a lone reference with sanitizers. It may overflow or leave an array where a statement
//! promises more than its validator checks, such as that the answer fits 32 bits.

use super::definition::Problem;
use super::roles::Helper;
use super::test::Test;
use crate::program::Program;
use std::sync::{Arc, OnceLock};

/// One of these is in the report of a sanitizer, or of Rust's checks. On Windows a failed check
/// prints nothing, and ends the program with the last of them as its code.
const UNSOUND_SIGNS: [&str; 4] =
    ["runtime error:", "ERROR: AddressSanitizer:", "panicked at", "0xc000001d"];

pub struct Auditor {
    reference: Arc<Helper>,
    second_opinions: Vec<Arc<Helper>>,
    sanitized: OnceLock<Option<Arc<Helper>>>,
}

impl Auditor {
    pub fn of(problem: &Problem) -> Option<Auditor> {
        let reference = problem.reference_program()?.clone();
        let second_opinions = problem.second_opinions().to_vec();
        Some(Auditor { reference, second_opinions, sanitized: OnceLock::new() })
    }

    /// Whether the reference overflows or leaves an array while it makes the test's answer.
    pub fn objects_to(&self, test: &Test) -> bool {
        let Some(sanitized) = self.sanitized.get_or_init(|| self.build()) else { return false };
        let is_report = |said: String| UNSOUND_SIGNS.iter().any(|sign| said.contains(sign));
        test.answer_of(sanitized, None).is_err_and(|error| is_report(error.to_string()))
    }

    /// `None` if another reference vouches for the answers, or if there are no sanitizers.
    fn build(&self) -> Option<Arc<Helper>> {
        let reference = self.reference.in_force();
        let vouches = |other: &Arc<Helper>| other.path != reference.path && other.program().is_ok();
        let lone = (!self.second_opinions.iter().any(vouches)).then(|| reference.sanitized());
        lone.filter(|sanitized| sanitized.program().is_ok_and(Program::is_sanitized))
    }
}
