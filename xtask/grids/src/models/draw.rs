//! The inputs that `stress` tries.

use super::grid::{Grid, Size};
use super::model::Model;
use judge::random::Random;

/// An input gets no further case once it has this many cases or cells.
const MOST_CASES: usize = 20;
const ENOUGH_CELLS: usize = 20_000;

pub fn cells(grids: &[Grid]) -> usize {
    grids.iter().map(|grid| grid.cells.len()).sum()
}

/// The first rounds get tiny sizes. Later rounds stay mostly small, with a long or a large one now and then.
fn draw_size(problem: &Model, round: usize, random: &mut Random) -> Size {
    let longest = match round {
        0..12 => 4,
        12..60 => 4 + round % 3,
        // A full-size grid is rare because it costs as much as a hundred tiny ones.
        _ if round % 400 == 119 => return problem.full_size(),
        _ if round % 40 == 39 => 150,
        _ if round % 40 == 29 => {
            let long = Size { rows: 1 + random.below(4), columns: problem.longest_side };
            return random.pick(&[long, long.turned()]);
        }
        _ => random.pick(&[4, 5, 5, 6, 6, 8, 12, 20]),
    };
    Size::random(longest, random)
}

/// Each round has a stream of its own, so rounds can be drawn in any order.
pub fn draw(problem: &'static Model, seed: u64, round: usize) -> Vec<Grid> {
    let random = &mut Random::new(seed.rotate_left(32) ^ round as u64);
    let (shapes, mut grids) = (problem.rules.shapes, Vec::new());
    while grids.len() < problem.most_cases().min(1 + round).min(MOST_CASES)
        && cells(&grids) < ENOUGH_CELLS
    {
        let size = draw_size(problem, round, random);
        // A small grid has no room for a pattern, so it is mostly drawn as `random`.
        let is_random = random.percent(if size.cells() > 400 { 10 } else { 80 });
        let shape = &shapes[if is_random { 0 } else { random.below(shapes.len()) }];
        grids.push(shape.build(problem, size, random));
    }
    grids
}
