//! Gathers the sources of the problem that a command names. The judge chooses among their parts.

mod archive;
mod name;
pub mod placeholder;
mod request;
mod source;

pub use archive::Archive;
pub use request::Request;

use crate::workspace::{Solver, Workspace};
use anyhow::{bail, ensure, Result};
use grids::models::{self, Model};
use judge::files;
use judge::problem::sources::{compete, folder, Data, Sources};
use judge::problem::{boj, Case, Input, Parts, Problem, Setup};
use judge::program::{cache, check_interrupt, Limits};
use judge::report::{shown, warning};
use judge::stress::Remembered;
use name::{Identity, Named};
use std::path::Path;

pub struct Found {
    pub problem: Problem,
    pub identity: Identity,
}

impl Identity {
    /// The number under which the archive may have what a solver's testdata lacks.
    fn supplement(&self) -> Option<u32> {
        self.number.filter(|_| self.solver.is_some() && self.built_in.is_none())
    }

    fn has_code_here(&self) -> bool {
        self.solver.is_some() || self.built_in.is_some()
    }
}

impl Found {
    /// The built-in problem whose shapes are its inputs, unless a flag has named other generators.
    pub fn shapes(&self) -> Option<&'static Model> {
        self.identity.built_in.filter(|_| self.problem.generator().helpers().is_empty())
    }

    pub fn is_archived(&self) -> bool {
        self.identity.number.is_some() && !self.identity.has_code_here()
    }

    /// The failures that `stress` has found on it.
    pub fn remembered(&self) -> Result<Remembered> {
        let problem = &self.problem;
        Ok(match (self.identity.number, problem.path(), problem.reference_program()) {
            (Some(number), ..) => Remembered::new(&number.to_string(), true),
            (_, Some(folder), _) => Remembered::new(
                &format!("{:?}", folder.canonicalize().unwrap_or(folder.clone())),
                false,
            ),
            // The same file names are used for one problem after another, so only the text tells.
            (_, _, Some(reference)) if reference.path.is_file() => {
                Remembered::new(&cache::hash(&files::read(&reference.path)?), true)
            }
            _ => Remembered::new(problem.name(), false),
        })
    }
}

pub fn open(request: &Request) -> Result<Found> {
    let is_chosen = request.archive.is_chosen();
    let found = open_with(request, is_chosen)?;
    let could_gain = !is_chosen && found.identity.supplement().is_some();
    if could_gain && !(request.is_enough)(&found.problem) {
        return open_with(request, true);
    }
    Ok(found)
}

/// `uses_archive` lets a solver take from the archive what its testdata lacks.
fn open_with(request: &Request, uses_archive: bool) -> Result<Found> {
    let (name, data) = match (request.name, request.data) {
        (None, Some(folder)) if !is_one_input(folder) => (Some(folder), None),
        both => both,
    };
    let named = name.map(|name| name::look_up(name, request)).transpose()?;
    let Named { identity, mut own } = named.unwrap_or_default();
    let archive = identity.supplement().filter(|_| uses_archive).and_then(|number| {
        let folder = request.archive.folder(number);
        let parts =
            folder.and_then(|folder| folder::open_archived(&folder, number, &request.setup));
        parts.inspect_err(|error| warning(&format!("going on without the archive: {error:#}"))).ok()
    });
    check_interrupt()?;
    archive.iter().for_each(|archive| placeholder::keep_from_checker(&mut own, archive));
    let model = identity.built_in.map(grids::parts);
    // A built-in problem outside a workspace has no files, and so no name or limits but its model's.
    let base = model.as_ref().filter(|_| own.name.is_none()).unwrap_or(&own);
    let data = data.map(|path| read_data(path, base, &identity, request)).transpose()?;
    let is_standalone = matches!(data, Some(Data::Standalone(_)));
    let sources = Sources { flags: request.overrides.clone(), data, own, model, archive };
    let problem = sources.choose(&request.setup)?;
    if is_standalone && !problem.can_answer() {
        demand_answers(problem.stored())?;
    }
    Ok(Found { problem, identity })
}

/// A solver's stored cases and their checker: in its testdata, or else in `data`. Nothing is
/// downloaded, so `bundle` and `test` never wait for the archive.
pub fn stored(
    workspace: &Workspace,
    solver: &Solver,
    data: Option<&Path>,
    archive: &Archive,
) -> Result<Problem> {
    let (name, setup) = (solver.name(), Setup::default());
    let open = |folder: &Path| folder::open_testdata(folder, Limits::GENEROUS, &setup);
    let mut own = Parts { name: Some(name.into()), ..open(&workspace.testdata(solver))? };
    let number = boj::in_name(name).filter(|_| models::named(name).is_none());
    let on_disk = number.and_then(|number| Some((archive.on_disk(number)?, number)));
    let archive = on_disk.map(|(folder, number)| folder::open_archived(&folder, number, &setup));
    let archive =
        archive.transpose()?.map(|parts| Parts { checker: parts.checker, ..Parts::default() });
    archive.iter().for_each(|archive| placeholder::keep_from_checker(&mut own, archive));
    let data = data.map(open).transpose()?;
    data.iter().try_for_each(|data| demand_answers(data.cases()))?;
    Sources { own, archive, data: data.map(Data::Standalone), ..Sources::default() }.choose(&setup)
}

fn is_one_input(data: &Path) -> bool {
    data.is_file() && !compete::is_suite(data)
}

/// The cases at `path`, in place of those of the problem that has these `parts`.
fn read_data(path: &Path, parts: &Parts, identity: &Identity, request: &Request) -> Result<Data> {
    if is_one_input(path) {
        return folder::lone_case(path).map(Data::OneCase);
    }
    ensure!(
        path.is_dir() || path.is_file(),
        "found no .in files in {}, which is neither a file nor a folder",
        shown(path)
    );
    if !identity.has_code_here() {
        return request.open_path(path, parts.limits).map(Data::Borrowing);
    }
    let inner = parts.name.as_ref().map(|name| path.join(name)).filter(|inner| inner.is_dir());
    request.open_path(inner.as_deref().unwrap_or(path), parts.limits).map(Data::Standalone)
}

/// In other data for a solver, the manual promises that a `NAME.in` without an answer is an error.
fn demand_answers(cases: &[Case]) -> Result<()> {
    for case in cases.iter().filter(|case| case.answer.is_none()) {
        match &case.input {
            Input::File(path) if path.extension() == Some("in".as_ref()) => {
                bail!("{} has no .out or .ans beside it", shown(path))
            }
            _ => {}
        }
    }
    Ok(())
}
