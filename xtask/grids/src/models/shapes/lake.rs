//! Frozen lakes.

use super::terrain::{far_end, maze, rooms, rubble, snake, spiral, wide_maze, zigzag};
use super::{shape, Shape};
use crate::models::{Grid, Kind, Random, Size};

pub const SHAPES: &[Shape] = &[
    shape("random", "ice and swans anywhere", |size, random| {
        frozen(size, 10_000 * random.pick(&[0, 5, 10, 20, 35, 50, 70]), random)
    }),
    shape("glacier", "solid ice, with the swans in opposite corners", |size, random| {
        corners(frozen(size, 0, random))
    }),
    shape("puddles", "ice with a few puddles", |size, random| corners(frozen(size, 500, random))),
    shape("slush", "10% water", |size, random| corners(frozen(size, 100_000, random))),
    shape("floes", "62% water", |size, random| far_apart(rubble(size, 38, random))),
    shape("rooms", "pools joined by gaps", |size, random| far_apart(rooms(size, 12, random))),
    shape("maze", "long channels", |size, random| far_apart(maze(size, 1, 0, random))),
    shape("thick-maze", "the same in thick ice", |size, random| {
        far_apart(maze(size, 3, 0, random))
    }),
    shape("branching-maze", "the same with many forks", |size, random| {
        far_apart(maze(size, 1, 30, random))
    }),
    shape("snake-rows", "one channel along every row", |size, _| far_apart(snake(size, 1))),
    shape("snake-columns", "one along every column", |size, _| {
        far_apart(snake(size.turned(), 1)).turned()
    }),
    shape("spiral", "a channel that winds in to the middle", |size, _| far_apart(spiral(size))),
    shape("zigzag", "a channel that turns at every step", |size, _| far_apart(zigzag(size))),
    shape("barrier", "open water, split by a broad band of ice", |size, _| {
        corners(lake(size, |row, _| (size.rows / 4..size.rows * 3 / 4).contains(&row)))
    }),
    shape("next-door", "a maze, with the swans side by side", |size, random| {
        let mut grid = maze(size, 1, 0, random);
        let middle = grid.index(size.rows / 2, size.columns / 2);
        let swans = [Some(middle), grid.beside(middle).next()];
        swans.into_iter().flatten().for_each(|swan| grid.cells[swan] = Kind::Actor);
        grid
    }),
    shape("diagonals", "stripes of water between thin diagonals of ice", |size, _| {
        corners(lake(size, |row, column| (row + column) % 3 == 2))
    }),
    shape("wide-maze", "channels three cells wide", |size, random| {
        far_apart(wide_maze(size, 3, random))
    }),
];

fn lake(size: Size, mut is_ice: impl FnMut(usize, usize) -> bool) -> Grid {
    Grid::from_fn(size, |row, column| if is_ice(row, column) { Kind::Wall } else { Kind::Floor })
}

fn frozen(size: Size, water_per_million: usize, random: &mut Random) -> Grid {
    lake(size, |_, _| !random.chance(water_per_million))
}

fn corners(mut grid: Grid) -> Grid {
    for corner in [0, grid.cells.len() - 1] {
        grid.cells[corner] = Kind::Actor;
    }
    grid
}

/// One swan on the first water, and the other as long a swim away as there is.
fn far_apart(mut grid: Grid) -> Grid {
    let (first, last) = (grid.find(Kind::Floor).next(), far_end(&grid));
    first.into_iter().chain(last).for_each(|swan| grid.cells[swan] = Kind::Actor);
    grid
}
