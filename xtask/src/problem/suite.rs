//! The cases that a program is judged on. All are legal and in the statement's exact format.

use crate::files;
use crate::models::{self, Model, Random, Recipe, Shape, Size};
use crate::problem::cases::{self, Answered};
use crate::report::shown;
use crate::workspace::{Solver, Workspace};
use anyhow::{ensure, Result};
use std::path::Path;

/// The jury's file for 5427 holds about this many cells. No input here holds many more.
const CELLS_PER_INPUT: usize = 2_000_000;
/// Small grids to try. A format without a count takes fewer, as each is a run of its own.
const SMALL_INPUTS: u64 = 80;
const SMALL_COUNTED_INPUTS: u64 = 20;

pub enum Test {
    Stored(Answered),
    Generated(Recipe),
}

impl Test {
    /// A generated input is written into `folder`.
    pub fn prepare(&self, folder: &Path) -> Result<Answered> {
        let recipe = match self {
            Test::Stored(case) => return Ok(case.clone()),
            Test::Generated(recipe) => recipe,
        };
        let (grids, input) = (recipe.grids(), folder.join("input"));
        std::fs::write(&input, recipe.problem.input(&grids))?;
        let size = recipe.size.map_or(String::new(), |size| format!(" {size}"));
        let name = format!("{}{size} seed {}", recipe.shape.name, recipe.seed);
        Ok(Answered { name, input, answer: recipe.problem.output(&grids).into() })
    }

    /// Where to get the input again.
    pub fn origin(&self) -> String {
        match self {
            Test::Stored(case) => shown(&case.input),
            Test::Generated(recipe) => recipe.command(),
        }
    }
}

pub fn suite(workspace: &Workspace, solver: &Solver, data: Option<&Path>) -> Result<Vec<Test>> {
    let testdata = workspace.testdata(solver);
    let stored = match (data, models::find(solver.name())) {
        (Some(data), _) => {
            let inner = [data.join(solver.name()), data.join("data")]
                .into_iter()
                .find(|folder| folder.is_dir());
            cases::outside(inner.as_deref().unwrap_or(data))?
        }
        (None, Ok(problem)) => {
            let generated = recipes(problem).into_iter().map(Test::Generated);
            return Ok(legal_cases(problem, &testdata)?
                .into_iter()
                .map(Test::Stored)
                .chain(generated)
                .collect());
        }
        (None, Err(_)) => cases::all(&testdata)?,
    };
    let stored = cases::answered(stored);
    ensure!(!stored.is_empty(), "found no .in file with a .out or .ans in {}", shown(&testdata));
    Ok(stored.into_iter().map(Test::Stored).collect())
}

fn legal_cases(problem: &'static Model, testdata: &Path) -> Result<Vec<Answered>> {
    let mut legal = Vec::new();
    for cases::Case { name, input, .. } in cases::all(testdata)? {
        if let Some(grids) = problem.parse_strictly(&files::read(&input)?) {
            legal.push(Answered { name, input, answer: problem.output(&grids).into() });
        }
    }
    Ok(legal)
}

/// Small before large, so that the first failure is one that a person can read.
fn recipes(problem: &'static Model) -> Vec<Recipe> {
    let recipe = |shape: &'static Shape, size: Option<Size>, seed| {
        let fitting = CELLS_PER_INPUT / size.map_or(1, Size::cells);
        Recipe { problem, shape, size, seed, cases: fitting.clamp(1, problem.most_cases()) }
    };
    let (shapes, longest, mut random) =
        (problem.rules.shapes, problem.longest_side, Random::new(0));
    let small = if problem.most_cases() > 1 { SMALL_COUNTED_INPUTS } else { SMALL_INPUTS };
    let mut recipes: Vec<Recipe> = (1..=small).map(|seed| recipe(&shapes[0], None, seed)).collect();
    for shape in shapes {
        let (rows, columns) = (5 + random.below(12), 17 + random.below(20));
        let sizes = [Size { rows, columns }, Size { rows, columns }.turned()];
        recipes.extend(sizes.map(|size| Recipe {
            cases: problem.most_cases().min(10),
            ..recipe(shape, Some(size), 1)
        }));
    }
    for rows in [1, 3, longest / 10] {
        let size = Size { rows, columns: longest };
        let long = |size| Recipe {
            cases: problem.most_cases().min(2),
            ..recipe(&shapes[1], Some(size), 1)
        };
        recipes.extend([size, size.turned()].map(long));
    }
    recipes.push(recipe(&shapes[0], Some(Size::square(140)), 1));
    let full = |shape| recipe(shape, Some(problem.full_size()), 1);
    recipes.extend(shapes.iter().map(|shape| Recipe { cases: 1, ..full(shape) }));
    // State can leak between large cases where it does not between small ones.
    let repeated = shapes.iter().rev().take(2).map(|shape| Recipe { seed: 2, ..full(shape) });
    recipes.extend(repeated.filter(|recipe| recipe.cases > 1));
    recipes
}
