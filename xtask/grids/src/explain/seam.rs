//! The seam is the last day's ice that joins the pools along one route. The route crosses only a
//! part of it, and another route through other pools may have a seam of its own. O(cells).

use crate::models::{Grid, Index, Times};

/// The cells that melt on `day` and join two pools on or beside `route`, in reading order.
/// Ice melts from both shores, so a join is one or two cells thick.
pub fn find(grid: &Grid, melt: &Times, route: &[Index], day: u32) -> Vec<Index> {
    let Some(before) = day.checked_sub(1) else { return Vec::new() };
    let seeds = route.iter().flat_map(|&index| grid.beside(index).chain([index]));
    let pools = label(grid, seeds, |index| melt.by(index, before), |index| grid.beside(index));
    let melts = |index: &Index| melt.at(*index) == Some(day);
    let shores = |ice: Index| grid.beside(ice).filter_map(|index| pools[index]);
    let joins = |&ice: &Index| {
        let across = || grid.beside(ice).filter(melts).chain([ice]).flat_map(shores);
        shores(ice).any(|pool| across().any(|other| other != pool))
    };
    grid.indices().filter(melts).filter(joins).collect()
}

/// The words that follow "that route's pools join". `crossed` of the seam's cells are on the route.
pub fn describe(grid: &Grid, seam: &[Index], crossed: usize) -> String {
    let rows = range("row", seam.iter().map(|&index| grid.row(index)));
    let columns = range("column", seam.iter().map(|&index| grid.column(index)));
    let cells = seam.len();
    match count_places(grid, seam) {
        1 if cells == crossed => format!("at {rows}, {columns}"),
        1 => format!("along a seam of {cells} cells, in {rows}, {columns}"),
        places => format!("in {places} places, {cells} cells in all, within {rows}, {columns}"),
    }
}

fn range(noun: &str, lines: impl Iterator<Item = usize> + Clone) -> String {
    let [first, last] = [lines.clone().min(), lines.max()].map(|line| line.unwrap_or(0) + 1);
    if first == last {
        format!("{noun} {first}")
    } else {
        format!("{noun}s {first} to {last}")
    }
}

/// Cells that touch at a corner are one place, or a slanting seam would count as many.
fn count_places(grid: &Grid, seam: &[Index]) -> u32 {
    let around = |index| {
        let near = |line: usize, lines: usize| line.saturating_sub(1)..lines.min(line + 2);
        near(grid.row(index), grid.size.rows).flat_map(move |row| {
            near(grid.column(index), grid.size.columns).map(move |column| grid.index(row, column))
        })
    };
    let is_in_seam = |index| seam.binary_search(&index).is_ok();
    label(grid, seam.iter().copied(), is_in_seam, around).into_iter().flatten().max().unwrap_or(0)
}

/// Numbers, from 1, each connected component that holds one of `seeds`.
fn label<Neighbours: Iterator<Item = Index>>(
    grid: &Grid,
    seeds: impl Iterator<Item = Index>,
    is_inside: impl Fn(Index) -> bool,
    neighbours: impl Fn(Index) -> Neighbours,
) -> Vec<Option<u32>> {
    let (mut labels, mut components) = (vec![None; grid.cells.len()], 0);
    for seed in seeds.filter(|&seed| is_inside(seed)) {
        if labels[seed].is_some() {
            continue;
        }
        components += 1;
        labels[seed] = Some(components);
        let mut pending = vec![seed];
        while let Some(index) = pending.pop() {
            for next in neighbours(index) {
                if labels[next].is_none() && is_inside(next) {
                    labels[next] = Some(components);
                    pending.push(next);
                }
            }
        }
    }
    labels
}
