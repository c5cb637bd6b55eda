//! The maze that `new` plants as a solver's first case.

use judge::hint::Hint;
use judge::problem::{Case, Checker, Input, Parts, Problem};
use judge::report::shown;

pub const NAME: &str = "sample";
pub const INPUT: &str = "3 4\nS.#.\n#...\n..#G\n";
pub const ANSWER: &str = "5\n";

fn is_placeholder(case: &Case) -> bool {
    case.name == NAME
        && case.bytes().is_ok_and(|input| judge::files::tidy(&input) == INPUT.as_bytes())
}

/// The archive's checker is for the real problem, so the maze's answer is still only compared.
pub fn keep_from_checker(own: &mut Parts, archive: &Parts) {
    if own.checker.is_default() && !archive.checker.is_default() {
        let placeholders = own.cases_mut().iter_mut().filter(|case| is_placeholder(case));
        placeholders.for_each(|case| case.checker = Some(Checker::default()));
    }
}

/// What to do about it, if the case that failed is the placeholder.
pub fn advice(problem: &Problem, failed_case: &str) -> Option<String> {
    let case = problem.stored().iter().find(|case| case.name == failed_case)?;
    let Case { input: Input::File(path), .. } = case else { return None };
    is_placeholder(case).then(|| {
        format!(
            "{} is the placeholder maze that `new` wrote: put your problem's sample in it and in {NAME}.out, and {}",
            shown(path),
            Hint::Bless
        )
    })
}

/// Adds the advice to an error that a problem's program has had on the placeholder.
pub fn explaining<T>(problem: &Problem, result: anyhow::Result<T>) -> anyhow::Result<T> {
    result.map_err(|error| {
        let failed = problem.stored().iter().find(|case| case.fault() == error.to_string());
        match failed.and_then(|case| advice(problem, &case.name)) {
            Some(advice) => anyhow::anyhow!("{error:#}\n{advice}"),
            None => error,
        }
    })
}

/// `fault` with the advice below it.
pub fn explained(problem: &Problem, failed_case: &str, fault: String) -> String {
    advice(problem, failed_case).map_or(fault.clone(), |advice| format!("{fault}\n{advice}"))
}
