//! Finds the problem that a name means: a built-in one, a workspace's solver, or a folder.

use super::{folder, package};
use crate::models::{self, Model};
use crate::problem::definition::{OwnSolver, Problem};
use crate::problem::roles::{Generators, Reference, Setup, Validator};
use crate::program::Limits;
use crate::report::shown;
use crate::workspace::{Solver, Workspace};
use anyhow::{bail, Result};
use std::path::Path;

/// All three statements give these.
const BUILT_IN_LIMITS: Limits = Limits::new(1.0, 256);

pub fn open(name: &Path, setup: &Setup) -> Result<Problem> {
    let is_plain = |word: &&str| !word.contains(std::path::is_separator) && !word.starts_with('.');
    let word = name.to_str().filter(is_plain).unwrap_or_default();
    let model = models::named(word);
    let workspace = match word {
        "" => None,
        // What needs no workspace works inside a broken one.
        _ if model.is_some() || name.is_dir() => Workspace::around_here().ok().flatten(),
        _ => Workspace::around_here()?,
    };
    let found =
        workspace.as_ref().map(|workspace| anyhow::Ok((workspace, workspace.solver(word)?)));
    let problem = match found {
        Some(Ok((workspace, solver)))
            if solver.is_judged() || model.is_none() && !name.is_dir() =>
        {
            of_solver(workspace, &solver, setup)?
        }
        _ if model.is_some() => Problem { limits: BUILT_IN_LIMITS, ..Problem::empty(word.into()) },
        _ if name.is_dir() => package::open(name, None, setup)?,
        _ if name.exists() => bail!(
            "{} is a file; the problem comes first, and is a folder or a solver's name",
            shown(name)
        ),
        Some(Err(error)) => bail!("there is no folder {}, and {error}", shown(name)),
        _ => {
            let built_in = models::ALL.map(|model| model.name).join(", ");
            bail!("there is no folder {}, and the built-in problems are {built_in}", shown(name))
        }
    };
    Ok(match model {
        Some(model) => with_model(problem, model),
        None => problem,
    })
}

fn of_solver(workspace: &Workspace, solver: &Solver, setup: &Setup) -> Result<Problem> {
    let stated = solver.judge_metadata()?;
    let limits = Limits::new(stated.time_limit_seconds, stated.memory_limit_mb);
    let name = solver.name().to_owned();
    Ok(Problem {
        solver: Some(OwnSolver { name: name.clone(), target: workspace.target().into() }),
        skips_illegal: true,
        name,
        ..folder::open(&workspace.testdata(solver), limits, setup)?
    })
}

/// The model fills each role that the solver's testdata has no program for. A generator there adds
/// cases to the shapes.
fn with_model(mut problem: Problem, model: &'static Model) -> Problem {
    let added = std::mem::replace(&mut problem.generators, Generators::Shapes(model));
    problem.stored.extend(added.suite());
    problem.validator.get_or_insert(Validator::Model(model));
    problem.reference.get_or_insert(Reference::Model(model));
    Problem { model: Some(model), ..problem }
}
