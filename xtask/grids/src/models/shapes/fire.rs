//! Burning buildings.

use super::terrain::{
    far_end, maze, niches, room, rooms, rubble, snake, spiral, staircase, wide_maze, zigzag,
};
use super::{shape, Shape};
use crate::models::fire::{distances, fire_times, runner_times};
use crate::models::{Grid, Index, Kind, Random, Size};
use std::{cmp::Reverse, iter::successors};

pub const SHAPES: &[Shape] = &[
    shape("random", "walls, doors and fires anywhere", anything),
    shape("field", "no walls and no fire", |size, _| centred(Grid::filled(size, Kind::Floor))),
    shape("hall", "an empty room, with the fire on the runner's heels", |size, _| {
        chase(room(size))
    }),
    shape("inferno", "an empty room with one door and scattered fires", inferno),
    shape("rubble", "a chase where 30% of the cells are wall", |size, random| {
        chase(rubble(size, 30, random))
    }),
    shape("rooms", "a chase through rooms with doors", |size, random| {
        chase(rooms(size, 12, random))
    }),
    shape("maze", "a chase through long corridors", |size, random| chase(maze(size, 1, 0, random))),
    shape("thick-maze", "the same between thick walls", |size, random| {
        chase(maze(size, 3, 0, random))
    }),
    shape("branching-maze", "the same with many forks", |size, random| {
        chase(maze(size, 1, 30, random))
    }),
    shape("snake-rows", "one corridor along every row", |size, _| chase(snake(size, 1))),
    shape("snake-columns", "one along every column", |size, _| {
        chase(snake(size.turned(), 1)).turned()
    }),
    shape("wide-snake", "a corridor two cells wide", |size, _| chase(snake(size, 2))),
    shape("spiral", "a corridor that winds out from the middle", |size, _| unwind(spiral(size))),
    shape("zigzag", "a corridor that turns at every step", |size, _| chase(zigzag(size))),
    shape("exits", "rubble with a door every few cells, and some fires", exits),
    shape("dense-fire", "a sealed corridor through a sea of fire", |size, random| {
        furnace(size, false, random)
    }),
    shape("leak", "the same with one hole in its wall", |size, random| furnace(size, true, random)),
    shape("dead-heat", "fire and runner reach the only door together", |size, random| {
        heat(size, 0, random)
    }),
    shape("photo-finish", "the runner gets there one minute ahead", |size, random| {
        heat(size, 1, random)
    }),
    shape("on-the-rim", "a burning maze, with the runner one step from outside", on_the_rim),
    shape("ringed", "rubble, with fire on every side of the runner", ringed),
    shape("bands", "the runner and many fires, each in a corridor of its own", |size, random| {
        bands(size.turned(), random).turned()
    }),
    shape("wide-maze", "a chase through corridors three cells wide", |size, random| {
        chase(wide_maze(size, 3, random))
    }),
    shape("sparks", "a run past a room where 1% of the cells burn", sparks),
    shape("niches", "a corridor along the columns, with short dead ends", |size, random| {
        chase(niches(size.turned(), random)).turned()
    }),
    shape("staircase", "a corridor that turns after every 1 to 3 cells", |size, random| {
        chase(staircase(size, random))
    }),
    shape("lanes", "a long run, while thin fires burn along every other row", lanes),
];

fn anything(size: Size, random: &mut Random) -> Grid {
    let (walls, doors) = (random.pick(&[0, 10, 20, 35]), random.pick(&[10, 20, 40, 100]));
    let mut grid = Grid::filled(size, Kind::Floor);
    for index in grid.indices() {
        if random.percent(walls) || grid.depth(index) == 0 && !random.percent(doors) {
            grid.cells[index] = Kind::Wall;
        }
    }
    for _ in 0..random.pick(&[0, 1, 1, 1, 2, 2, 3, 5]) {
        grid.cells[random.below(size.cells())] = Kind::Fire;
    }
    // A start on the rim always answers 1, so it is kept rare.
    let tries: Vec<Index> =
        (0..random.pick(&[1, 12, 12, 12, 12])).map(|_| random.below(size.cells())).collect();
    let start = tries.iter().find(|&&index| grid.depth(index) > 0).unwrap_or(&tries[0]);
    grid.cells[*start] = Kind::Actor;
    grid
}

fn centred(mut grid: Grid) -> Grid {
    let middle = grid.index(grid.size.rows / 2, grid.size.columns / 2);
    grid.cells[middle] = Kind::Actor;
    grid
}

/// Sets each floor cell on fire with a chance in a million.
fn ignite(mut grid: Grid, per_million: usize, random: &mut Random) -> Grid {
    let floor = grid.cells.iter_mut().filter(|kind| **kind == Kind::Floor);
    floor.filter(|_| random.chance(per_million)).for_each(|kind| *kind = Kind::Fire);
    grid
}

fn inferno(size: Size, random: &mut Random) -> Grid {
    let mut grid = ignite(room(size), 20, random);
    grid.cells[size.columns / 2] = Kind::Floor;
    centred(grid)
}

fn exits(size: Size, random: &mut Random) -> Grid {
    let mut grid = ignite(rubble(size, 33, random), 4, random);
    let doors: Vec<Index> = grid.rim().filter(|_| random.percent(15)).collect();
    doors.into_iter().for_each(|door| grid.cells[door] = Kind::Floor);
    centred(grid)
}

fn on_the_rim(size: Size, random: &mut Random) -> Grid {
    let mut grid = ignite(maze(size, 1, 0, random), 2_000, random);
    grid.cells[size.columns / 2] = Kind::Actor;
    grid
}

fn ringed(size: Size, random: &mut Random) -> Grid {
    let mut grid = rubble(size, 30, random);
    let middle = grid.index(size.rows / 2, size.columns / 2);
    grid.cells[size.columns / 2] = Kind::Floor;
    Vec::from_iter(grid.beside(middle)).into_iter().for_each(|next| grid.cells[next] = Kind::Fire);
    centred(grid)
}

/// A snake, cut into lengths of six laps. The runner has the first, with a door at its end.
fn bands(size: Size, random: &mut Random) -> Grid {
    const HEIGHT: usize = 12;
    let mut grid = snake(size, 1);
    for index in grid.indices() {
        if grid.row(index).is_multiple_of(HEIGHT) {
            grid.cells[index] = Kind::Wall;
        }
    }
    let (Some(start), Some(end)) = (grid.find(Kind::Floor).next(), far_end(&grid)) else {
        return grid;
    };
    dig_out(&mut grid, end);
    grid.cells[start] = Kind::Actor;
    for row in (HEIGHT + 1..size.rows - 1).step_by(HEIGHT) {
        let fire = grid.index(row, 1 + random.below(size.columns - 2));
        grid.cells[fire] = Kind::Fire;
    }
    grid
}

/// A snake whose first laps are the runner's long way to a door. Each later lap burns from one end,
/// so there are hundreds of fronts of one cell. A shaft joins them all to the runner's laps.
fn lanes(size: Size, random: &mut Random) -> Grid {
    let mut grid = snake(size, 1);
    if size.rows < 9 || size.columns < 5 {
        return chase(grid);
    }
    // The fires start up to this far along their laps, so the runner does too.
    let (lead, shaft) = (size.columns.div_ceil(16), size.columns - 2);
    let (start, door) = (grid.index(1, 2 + lead), grid.index(3, 0));
    (grid.cells[start], grid.cells[door]) = (Kind::Actor, Kind::Floor);
    for row in 4..size.rows - 1 {
        let (west, east) = (grid.index(row, 1), grid.index(row, shaft));
        (grid.cells[west], grid.cells[east]) = (Kind::Wall, Kind::Floor);
        if row % 2 == 1 {
            let wall = west + if row == 5 { 0 } else { random.below(lead) };
            (grid.cells[wall], grid.cells[wall + 1]) = (Kind::Wall, Kind::Fire);
        }
    }
    grid
}

/// The runner's way out is along the top, walled off from the room but for its first cell.
fn sparks(size: Size, random: &mut Random) -> Grid {
    let room = ignite(room(size), 10_000, random);
    Grid::from_fn(size, |row, column| match (row, column) {
        (1, 1) => Kind::Actor,
        (1, 2..) | (2, 1) => Kind::Floor,
        (2, _) => Kind::Wall,
        _ => room.cells[room.index(row, column)],
    })
}

/// The fire starts on the first floor cell.
fn chase(grid: Grid) -> Grid {
    let start = grid.find(Kind::Floor).next();
    start.into_iter().fold(grid, chase_from)
}

/// The fire starts as far as can be from the first floor cell.
fn unwind(grid: Grid) -> Grid {
    far_end(&grid).into_iter().fold(grid, chase_from)
}

/// Puts the runner beside the fire, and the only door at the end of the longest safe run.
fn chase_from(mut grid: Grid, start: Index) -> Grid {
    grid.cells[start] = Kind::Fire;
    let beside = grid.beside(start).filter(|&next| grid.cells[next] == Kind::Floor);
    let room_to_run = |runner: Index| {
        let mut tried = grid.clone();
        tried.cells[runner] = Kind::Actor;
        let times = runner_times(&tried, &fire_times(&tried));
        let safe = tried.indices().filter(|&index| times.at(index).is_some());
        let end =
            safe.max_by_key(|&index| (Reverse(tried.depth(index).max(4)), times.at(index)))?;
        dig_out(&mut tried, end);
        Some((times.at(end), tried))
    };
    let longest = beside.filter_map(room_to_run).max_by_key(|(minutes, _)| *minutes);
    longest.map_or(grid, |(_, tried)| tried)
}

/// Digs straight from `from` through the nearest side, and returns the door.
fn dig_out(grid: &mut Grid, mut from: Index) -> Index {
    while let Some(next) = grid.beside(from).find(|&next| grid.depth(next) < grid.depth(from)) {
        if grid.cells[next] == Kind::Wall {
            grid.cells[next] = Kind::Floor;
        }
        from = next;
    }
    from
}

/// The leak is in the middle of the reading order, where a queue that overflows loses it.
fn furnace(size: Size, leaks: bool, random: &mut Random) -> Grid {
    let middle = size.rows / 2;
    let mut grid = Grid::from_fn(size, |row, column| match row.abs_diff(middle) {
        0 if column == 1 => Kind::Actor,
        0 if column > 1 => Kind::Floor,
        0 | 1 => Kind::Wall,
        _ if random.percent(50) => Kind::Fire,
        _ => Kind::Floor,
    });
    if leaks && middle > 0 {
        let hole = grid.index(middle - 1, size.columns * 3 / 4);
        grid.cells[hole] = Kind::Fire;
    }
    grid
}

/// One door, with the runner far from it and the fire `lead` steps farther.
fn heat(size: Size, lead: u32, random: &mut Random) -> Grid {
    let mut grid =
        if random.percent(50) { maze(size, 1, 5, random) } else { rubble(size, 15, random) };
    let floor: Vec<Index> = grid.find(Kind::Floor).collect();
    if floor.is_empty() {
        return grid;
    }
    let door = dig_out(&mut grid, random.pick(&floor));
    let times = distances(&grid, [door]);
    let ring =
        |time| Vec::from_iter(floor.iter().copied().filter(|&at| times.at(at) == Some(time)));
    let mut tries =
        successors(times.latest(), |&time| Some(time * 9 / 10).filter(|&time| time > 0));
    let has_room =
        |&time: &u32| !ring(time).is_empty() && ring(time + lead).len() > usize::from(lead == 0);
    if let Some(time) = tries.find(has_room) {
        let runner = random.pick(&ring(time));
        let others = ring(time + lead).into_iter().filter(|&index| index != runner);
        let fire = others.max_by_key(|index| index.abs_diff(runner));
        grid.cells[runner] = Kind::Actor;
        fire.into_iter().for_each(|fire| grid.cells[fire] = Kind::Fire);
    }
    grid
}
