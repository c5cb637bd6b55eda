//! What `bench` times a problem's solutions on, and the plain solution that it compares them with.

use super::definition::Problem;
use super::families::Order;
use super::roles::{Case, Input, Reference, Role};
use crate::models::{Recipe, Size};
use crate::program::{BuildOptions, Program};
use anyhow::{ensure, Result};

/// One grid a file would measure little but the start of the process.
const COUNTED_CASES: usize = 10;

pub struct Workload {
    /// For the built-in problems: the grids' size, and how many of them a file has.
    pub size: Option<Size>,
    pub cases: usize,
    pub inputs: Vec<Case>,
}

/// A plain solution, whose answers are taken to be right.
pub enum Baseline<'a> {
    Textbook(Box<Program>),
    Reference(&'a Program),
}

impl Baseline<'_> {
    pub fn name(&self) -> &'static str {
        match self {
            Baseline::Textbook(_) => "textbook",
            Baseline::Reference(_) => "reference",
        }
    }

    pub fn program(&self) -> &Program {
        match self {
            Baseline::Textbook(program) => program,
            Baseline::Reference(program) => program,
        }
    }
}

impl Problem {
    pub fn baseline(&self) -> Result<Baseline<'_>> {
        Ok(match self.reference.as_ref().ok_or_else(|| self.lacks(Role::Reference))? {
            Reference::Model(model) => {
                let program = Program::from_rust(model.rules.textbook, &BuildOptions::default())?;
                Baseline::Textbook(Box::new(program.with_argument(model.name)))
            }
            Reference::Program(helper) => Baseline::Reference(helper.program()?),
        })
    }

    /// One input of each family, named for it. `size` may be past the statement's.
    pub fn workload(&self, seed: u64, size: Option<Size>) -> Result<Workload> {
        let Some(model) = self.generators.model() else {
            let case = |name: String| {
                let case = self.case(&Order { family: Some(&name), seed, size, cases: None })?;
                Ok(Case { name, ..case })
            };
            let inputs = self
                .families()?
                .into_iter()
                .map(|family| case(family.name))
                .collect::<Result<_>>()?;
            return Ok(Workload { size: None, cases: 1, inputs });
        };
        ensure!(size.is_none_or(|size| size.cells() > 1), "--size needs at least 2 cells");
        let (size, cases) =
            (size.or(Some(model.full_size())), model.most_cases().min(COUNTED_CASES));
        let shapes = model.rules.shapes.iter().filter(|shape| !shape.is_random());
        let inputs = shapes.map(|shape| {
            Case::new(
                shape.name.into(),
                Input::Recipe(Recipe { problem: model, shape, size, seed, cases }),
            )
        });
        Ok(Workload { size, cases, inputs: inputs.collect() })
    }
}

impl Case {
    /// One grid of its size, and one of ten times the cells, if it has a size.
    pub fn tenfold(&self) -> Option<[Case; 2]> {
        let Input::Recipe(recipe @ Recipe { size: Some(size), .. }) = self.input else {
            return None;
        };
        let grow =
            |side: usize| ((side as f64 * 10f64.sqrt()).round() as usize).min(Size::LONGEST_SIDE);
        let sizes = [size, Size { rows: grow(size.rows), columns: grow(size.columns) }];
        Some(sizes.map(|size| Recipe { size: Some(size), cases: 1, ..recipe }.into()))
    }
}
