//! What is to be bundled, and for which judge.

use crate::workspace::Solver;
use cargo_metadata::{Edition, Metadata};

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub solver: &'a Solver<'a>,
    /// It has every package that the solver may need.
    pub metadata: &'a Metadata,
    /// Cargo's flags that choose the solver's features.
    pub feature_flags: &'a [String],
    /// The edition that the judge will compile the bundle as.
    pub edition: Edition,
    /// The packages that the judge provides, whether the solver uses them or not.
    pub keep: &'a [String],
    /// The judge's system, if the bundle need not build on any other.
    pub target: Option<&'a str>,
}

impl<'a> Request<'a> {
    /// The arguments that make Cargo build this program.
    pub fn selection(&self) -> Vec<&'a str> {
        self.solver.selection(self.feature_flags)
    }
}
