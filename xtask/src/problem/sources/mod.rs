//! Where a problem comes from: a model, a solver's testdata, a folder, a package, or flags.

mod folder;
mod kattis;
mod layouts;
mod named;
mod overrides;
mod package;
mod polygon;

pub use overrides::Overrides;

use super::definition::Problem;
use super::roles::{Checker, Comparison, Input, Setup};
use crate::report::shown;
use anyhow::{bail, ensure, Result};
use std::path::Path;

/// `name` is a solver's or a folder's. A solver comes first, so its namesake folder needs `./`.
pub fn open(name: Option<&Path>, overrides: &Overrides) -> Result<Problem> {
    let setup = overrides.setup()?;
    let (name, data) = match (name, &overrides.data) {
        (None, data) => (data.as_deref(), None),
        (name, data) => (name, data.as_deref()),
    };
    let mut problem = match name {
        Some(name) => named::open(name, &setup)?,
        None => Problem::empty("the problem".into()),
    };
    if let Some(data) = data {
        problem = with_data(problem, data, &setup, overrides.reference.is_some())?;
    }
    overrides.apply(&mut problem, &setup)?;
    Ok(problem)
}

/// The cases of `data`. The limits, the checker and the rest are its own too, where it has them.
fn with_data(problem: Problem, data: &Path, setup: &Setup, has_reference: bool) -> Result<Problem> {
    ensure!(data.is_dir(), "found no .in files in {}, which is not a folder", shown(data));
    let is_solver = problem.solver.is_some() || problem.model.is_some();
    let inner = Some(data.join(&problem.name)).filter(|inner| is_solver && inner.is_dir());
    let mut outside = package::open(inner.as_deref().unwrap_or(data), Some(problem.limits), setup)?;
    if matches!(outside.checker, Checker::Compare(plain) if plain == Comparison::default()) {
        outside.checker = problem.checker;
    }
    outside.has_allowance &= problem.has_allowance;
    if !is_solver {
        outside.reference = outside.reference.or(problem.reference);
        outside.validator = outside.validator.or(problem.validator);
    } else if outside.reference.is_none() && !has_reference {
        demand_answers(&outside)?;
    }
    Ok(Problem { name: problem.name, model: problem.model, solver: problem.solver, ..outside })
}

/// For a solver, `--data` has always promised that a `NAME.in` without an answer is an error.
fn demand_answers(problem: &Problem) -> Result<()> {
    for case in problem.stored.iter().filter(|case| case.answer.is_none()) {
        match &case.input {
            Input::File(path) if path.extension().is_some_and(|it| it == "in") => {
                bail!("{} has no .out or .ans beside it", shown(path))
            }
            _ => {}
        }
    }
    Ok(())
}
