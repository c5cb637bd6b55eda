//! What a command asks for.

use super::archive::Archive;
use anyhow::Result;
use judge::problem::sources::{compete, cph, package, Opened, Overrides};
use judge::problem::{Parts, Problem, Setup};
use judge::program::Limits;
use judge::report::warning;
use std::path::Path;

pub struct Request<'a> {
    pub name: Option<&'a Path>,
    /// A file or a folder whose cases replace the problem's.
    pub data: Option<&'a Path>,
    pub overrides: Overrides,
    pub setup: Setup,
    pub archive: Archive,
    /// Whether the problem's cases and limits will be used, which may have to be made first.
    pub is_judging: bool,
    /// Whether a problem has all that the command needs, so that the archive need not be asked.
    pub is_enough: fn(&Problem) -> bool,
}

impl Request<'_> {
    /// Reads a folder in any layout, or cargo-compete's or cph's file. `limits` stand in for those that it
    /// does not state.
    pub fn open_path(&self, path: &Path, limits: Option<Limits>) -> Result<Parts> {
        if compete::is_suite(path) {
            return compete::open(path, limits, self.overrides.checker.is_some());
        }
        if cph::is_problem(path) {
            return cph::open(path);
        }
        let Opened { mut parts, remark, finish } = package::open(path, limits, &self.setup)?;
        match self.is_judging {
            true => finish(&mut parts)?,
            false => remark.iter().for_each(|remark| warning(remark)),
        }
        Ok(parts)
    }
}
