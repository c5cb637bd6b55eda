//! The rules of the swans' lake.

use super::grid::{Grid, Index, Kind};
use super::model::Answer;
use super::times::Times;

pub fn simulate(grid: &Grid) -> Answer {
    let ([swan, other], mut lake) = (swans(grid), grid.clone());
    for day in 0.. {
        let is_water = |index: Index| lake.cells[index] != Kind::Wall;
        if Times::spread(&lake, [swan], |index, _| is_water(index)).at(other).is_some() {
            return Some(day);
        }
        let melting: Vec<Index> =
            lake.find(Kind::Wall).filter(|&ice| lake.beside(ice).any(is_water)).collect();
        melting.into_iter().for_each(|ice| lake.cells[ice] = Kind::Floor);
    }
    None
}

pub fn search(grid: &Grid) -> Answer {
    let [swan, other] = swans(grid);
    reach_days(grid, &melt_days(grid), swan).at(other)
}

pub fn swans(grid: &Grid) -> [Index; 2] {
    let mut swans = grid.find(Kind::Actor);
    [swans.next(), swans.next()].map(|swan| swan.expect("a lake has two swans"))
}

/// The day from which each cell is water.
pub fn melt_days(grid: &Grid) -> Times {
    let water = grid.indices().filter(|&index| grid.cells[index] != Kind::Wall);
    Times::spread(grid, water, |_, _| true)
}

/// The day from which `swan` can swim to each cell. Ice beside its water melts overnight,
/// so today's cells and tomorrow's are the only two kinds.
pub fn reach_days(grid: &Grid, melt: &Times, swan: Index) -> Times {
    let mut days = Times::never(grid);
    let (mut today, mut tomorrow, mut day) = (vec![swan], Vec::new(), 0);
    days.set(swan, 0);
    while let Some(index) = today.pop() {
        for next in grid.beside(index) {
            if days.at(next).is_none() {
                let is_water = melt.by(next, day);
                days.set(next, day + u32::from(!is_water));
                if is_water { &mut today } else { &mut tomorrow }.push(next);
            }
        }
        if today.is_empty() {
            (today, day) = (std::mem::take(&mut tomorrow), day + 1);
        }
    }
    days
}
