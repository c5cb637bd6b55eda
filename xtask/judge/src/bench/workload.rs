//! The inputs that programs are timed on.

use crate::problem::{Case, Problem};
use crate::role::Role;
use anyhow::{ensure, Result};

pub struct Workload {
    /// Of each case, where inputs are made to a size.
    pub size: Option<String>,
    /// How many cases a file has.
    pub cases: usize,
    pub inputs: Vec<TimedInput>,
}

pub struct TimedInput {
    pub case: Case,
    /// An input of its kind and one ten times as large, if scaling is to be measured.
    pub tenfold: Option<[Case; 2]>,
}

impl Workload {
    /// One input of each family, named for it.
    pub fn of_families(problem: &Problem, seed: u64) -> Result<Workload> {
        ensure!(problem.has_generator(), problem.lacks(Role::Generator));
        let families = problem.generator().families().into_iter().enumerate();
        let inputs = families.map(|(place, family)| {
            let case = Case { name: family.name, ..problem.generator().case(place, seed) };
            TimedInput { case, tenfold: None }
        });
        Ok(Workload { size: None, cases: 1, inputs: inputs.collect() })
    }
}
