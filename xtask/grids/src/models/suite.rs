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
    let repeated = shapes.iter().rev().take(4).map(|shape| Recipe { seed: 2, ..full(shape) });
    recipes.extend(repeated.filter(|recipe| recipe.cases > 1));
    recipes
}
