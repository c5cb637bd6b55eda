//! What a PROBLEM's name means: a workspace's solver, a built-in problem, a folder, a file of
//! cargo-compete's or cph's, one of the archive's, or the problem of a source file.

use super::request::Request;
use super::source::{self, Found};
use crate::workspace::Workspace;
use anyhow::{bail, Result};
use grids::models::{self, Model};
use judge::problem::sources::{compete, cph, folder, format, package};
use judge::problem::{boj, Parts};
use judge::program::{Language, Limits};
use judge::report::shown;
use std::path::{Path, PathBuf};

/// What this workspace knows of a problem, beyond what the judge needs.
#[derive(Default)]
pub struct Identity {
    pub built_in: Option<&'static Model>,
    pub solver: Option<OwnSolver>,
    /// Its number on BOJ, if it was named by that and is no folder of the user's.
    pub number: Option<u32>,
}

pub struct OwnSolver {
    pub name: String,
    /// The workspace's `target` folder.
    pub target: PathBuf,
}

#[derive(Default)]
pub struct Named {
    pub identity: Identity,
    /// The parts that its own files give.
    pub own: Parts,
}

impl From<Parts> for Named {
    fn from(own: Parts) -> Named {
        Named { identity: Identity::default(), own }
    }
}

/// A solver with `[package.metadata.judge]` comes first, so a folder of the same name needs `./`.
/// [`boj::number`] knows every way to spell a BOJ problem, while [`boj::in_name`] knows only the
/// form `boj1600`, which also gives solvers and folders their numbers.
pub fn look_up(name: &Path, request: &Request) -> Result<Named> {
    if compete::is_suite(name) || cph::is_problem(name) {
        return request.open_path(name, None).map(Named::from);
    }
    if name.is_file() && Language::of_file(name).is_some() {
        return match source::find(name, request)? {
            Found::Parts(parts) => Ok(Named::from(*parts)),
            Found::Number(number) => look_up(Path::new(&format!("boj{number}")), request),
        };
    }
    let number = name.to_str().and_then(boj::number);
    let is_plain = |word: &&str| !word.contains(std::path::is_separator) && !word.starts_with('.');
    // A name with a separator or a leading dot is a path or an address, so its `word` is empty.
    let word = name.to_str().filter(is_plain).unwrap_or_default();
    let mut identity =
        Identity { built_in: models::named(word), solver: None, number: boj::in_name(word) };
    let workspace = match word {
        "" => None,
        // What needs no workspace works inside a broken one.
        _ if number.is_some() || name.is_dir() => Workspace::around_here().ok().flatten(),
        _ => Workspace::around_here()?,
    };
    let solver =
        workspace.as_ref().map(|workspace| anyhow::Ok((workspace, workspace.solver(word)?)));
    let own = match (solver, number) {
        (Some(Ok((workspace, solver))), _) if solver.is_judged() || number.is_none() && !name.is_dir() => {
            let (name, stated) = (solver.name().to_owned(), solver.judge_metadata()?);
            let limits = Limits::new(stated.time_limit_seconds, stated.memory_limit_mb);
            identity.number = boj::in_name(&name);
            identity.solver = Some(OwnSolver { name: name.clone(), target: workspace.target().into() });
            let testdata = folder::open_testdata(&workspace.testdata(&solver), limits, &request.setup)?;
            Parts { name: Some(name), ..testdata }
        }
        _ if identity.built_in.is_some() => Parts::default(),
        _ if name.is_dir() && (number.is_none() || is_a_problem(name, request)?) => {
            return request.open_path(name, None).map(Named::from)
        }
        // Any other spelling is looked up again as `boj1600`, the form that a solver or a built-in
        // problem is named in, and that sets `identity.number`.
        (_, Some(number)) if word != format!("boj{number}") => {
            return look_up(Path::new(&format!("boj{number}")), request)
        }
        (_, Some(number)) => folder::open_archived(&request.archive.folder(number)?, number, &request.setup)?,
        _ if name.exists() => bail!(
            "{} is a file; the problem comes first, and is a BOJ number, a folder, a solver's name or cargo-compete's .yml",
            shown(name)
        ),
        _ if name.extension() == Some("yml".as_ref()) || Language::of_file(name).is_some() => bail!("there is no file {}", shown(name)),
        (Some(Err(error)), _) => bail!("there is no folder {}, it is no BOJ number, and {error}", shown(name)),
        _ => bail!("there is no folder {}, and it is no BOJ number such as 1600", shown(name)),
    };
    Ok(Named { identity, own })
}

/// A folder that is named for a BOJ problem may hold only the user's solutions to it.
fn is_a_problem(folder: &Path, request: &Request) -> Result<bool> {
    let parts = package::open(folder, None, &request.setup)?.parts;
    let Request { overrides, data, .. } = request;
    let has_flags =
        !overrides.generators.is_empty() || overrides.validator.is_some() || data.is_some();
    let has_validator = parts.validator.is_some() || folder.join(format::FILE).exists();
    Ok(parts.has_cases_or_programs() || has_validator || has_flags)
}
