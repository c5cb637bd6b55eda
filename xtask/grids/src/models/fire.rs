//! The rules of the two fire problems.

use super::grid::{Grid, Index, Kind};
use super::model::Answer;
use super::times::Times;

/// Keeps every cell where the runner could be. Waiting is allowed, as it never helps.
pub fn simulate(grid: &Grid) -> Answer {
    let mut now = grid.clone();
    for minute in 1.. {
        if now.find(Kind::Actor).any(|index| now.depth(index) == 0) {
            return Some(minute);
        }
        let touches = |index, kind| now.beside(index).any(|next| now.cells[next] == kind);
        let next = now.indices().map(|index| match now.cells[index] {
            Kind::Wall => Kind::Wall,
            _ if touches(index, Kind::Fire) => Kind::Fire,
            Kind::Floor if touches(index, Kind::Actor) => Kind::Actor,
            same => same,
        });
        let cells: Vec<Kind> = next.collect();
        if cells == now.cells {
            break;
        }
        now.cells = cells;
    }
    None
}

pub fn search(grid: &Grid) -> Answer {
    let runner = runner_times(grid, &fire_times(grid));
    Some(runner.at(nearest_exit(grid, &runner)?)? + 1)
}

/// The walking distance from `sources`, with nothing but walls in the way.
pub fn distances(grid: &Grid, sources: impl IntoIterator<Item = Index>) -> Times {
    Times::spread(grid, sources, |index, _| grid.cells[index] != Kind::Wall)
}

pub fn fire_times(grid: &Grid) -> Times {
    distances(grid, grid.find(Kind::Fire))
}

pub fn runner_times(grid: &Grid, fire: &Times) -> Times {
    let is_safe = |index, minute| grid.cells[index] != Kind::Wall && !fire.by(index, minute);
    Times::spread(grid, grid.find(Kind::Actor), is_safe)
}

pub fn nearest_exit(grid: &Grid, times: &Times) -> Option<Index> {
    grid.rim().filter(|&index| times.at(index).is_some()).min_by_key(|&index| times.at(index))
}
