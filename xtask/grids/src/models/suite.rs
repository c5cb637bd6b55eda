//! The generated part of the judge's suite. All of it is legal and in the statement's exact format.

use super::grid::Size;
use super::model::Model;
use super::recipe::Recipe;
use super::shapes::Shape;
use judge::random::Random;

/// The jury's file for 5427 holds about this many cells. No input here holds many more.
const CELLS_PER_INPUT: usize = 2_000_000;
/// How many inputs of small grids to try. A format with a case count needs fewer, because each of
/// its inputs holds many grids.
const SMALL_INPUTS: u64 = 80;
const SMALL_COUNTED_INPUTS: u64 = 20;

/// Small inputs come before large ones, so that the first failure is one that a person can read.
pub fn suite(problem: &'static Model) -> Vec<Recipe> {
    let recipe = |shape: &'static Shape, size: Option<Size>, seed| {
        let fitting = CELLS_PER_INPUT / size.map_or(1, Size::cells);
        Recipe { problem, shape, size, seed, cases: fitting.clamp(1, problem.most_cases()) }
    };
    let few = |shape, size, most| Recipe {
        cases: problem.most_cases().min(most),
        ..recipe(shape, Some(size), 1)
    };
    let (shapes, mut random) = (problem.rules.shapes, Random::new(0));
    let small = if problem.most_cases() > 1 { SMALL_COUNTED_INPUTS } else { SMALL_INPUTS };
    let mut recipes: Vec<Recipe> = (1..=small).map(|seed| recipe(&shapes[0], None, seed)).collect();
    for shape in shapes {
        let size = Size { rows: 5 + random.below(12), columns: 17 + random.below(20) };
        recipes.extend([size, size.turned()].map(|size| few(shape, size, 10)));
    }
    for rows in [1, 3, problem.longest_side / 10] {
        let size = Size { rows, columns: problem.longest_side };
        recipes.extend([size, size.turned()].map(|size| few(&shapes[1], size, 2)));
    }
    recipes.push(recipe(&shapes[0], Some(Size::square(140)), 1));
    let full = |shape| recipe(shape, Some(problem.full_size()), 1);
    recipes.extend(shapes.iter().map(|shape| Recipe { cases: 1, ..full(shape) }));
    // State can leak between large cases where it does not between small ones.
    let repeated = shapes.iter().rev().take(4).map(|shape| Recipe { seed: 2, ..full(shape) });
    recipes.extend(repeated.filter(|recipe| recipe.cases > 1));
    recipes
}
