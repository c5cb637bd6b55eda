//! Floors and walls, for fires and lakes alike. All are walled in.

use crate::models::fire::distances;
use crate::models::{Grid, Index, Kind, Random, Size};

/// Floor where `is_floor` says, given a row and a column counted from inside the rim.
fn walled(size: Size, mut is_floor: impl FnMut(usize, usize) -> bool) -> Grid {
    Grid::from_fn(size, |row, column| {
        let inside = (1..size.rows - 1).contains(&row) && (1..size.columns - 1).contains(&column);
        if inside && is_floor(row - 1, column - 1) {
            Kind::Floor
        } else {
            Kind::Wall
        }
    })
}

pub fn room(size: Size) -> Grid {
    walled(size, |_, _| true)
}

/// The floor cell that is the longest walk from the first.
pub fn far_end(grid: &Grid) -> Option<Index> {
    let times = distances(grid, grid.find(Kind::Floor).next());
    grid.find(Kind::Floor).max_by_key(|&index| times.at(index))
}

/// Clear in the middle and at two corners, so that whoever starts there can get out.
pub fn rubble(size: Size, percent: usize, random: &mut Random) -> Grid {
    let near = |row: usize, column: usize, [to_row, to_column]: [usize; 2]| {
        row.abs_diff(to_row) < size.rows / 50 && column.abs_diff(to_column) < size.columns / 50
    };
    let clearings = [[0, 0], [size.rows / 2, size.columns / 2], [size.rows, size.columns]];
    walled(size, |row, column| {
        !random.percent(percent) || clearings.iter().any(|&middle| near(row, column, middle))
    })
}

/// One corridor, `width` cells wide, that runs along every row.
pub fn snake(size: Size, width: usize) -> Grid {
    walled(size, |row, column| {
        let from_end =
            if (row / (width + 1)).is_multiple_of(2) { size.columns - 3 - column } else { column };
        row % (width + 1) < width || from_end < width
    })
}

/// One corridor that winds in to the middle.
pub fn spiral(size: Size) -> Grid {
    let mut lattice = Lattice::new(size, 2);
    let (mut at, mut way) = (lattice.start(), 0);
    while let Some(here) = at {
        let fresh = [way, (way + 1) % 4].into_iter().find(|&way| lattice.is_fresh(here, way));
        way = fresh.unwrap_or(way);
        at = fresh.map(|way| lattice.dig(here, way));
    }
    lattice.grid
}

/// Diagonal staircases joined end to end: a corridor that turns at every step.
pub fn zigzag(size: Size) -> Grid {
    let (rows, columns) = (size.rows.saturating_sub(2), size.columns.saturating_sub(2));
    walled(size, |row, column| {
        let on_stair = (row + column) % 4 < 2;
        let lower_end = column == 0 || row == rows - 1;
        let upper_end = row == 0 || column == columns - 1;
        on_stair || if ((row + column) / 4).is_multiple_of(2) { lower_end } else { upper_end }
    })
}

/// As `zigzag`, but each step is 1 to 3 cells long, so the corridor has no short period.
pub fn staircase(size: Size, random: &mut Random) -> Grid {
    let (rows, columns) = (size.rows.saturating_sub(2), size.columns.saturating_sub(2));
    // All stairs have the same steps. This counts the upright moves before each diagonal.
    let (mut climbed, mut upright) = (vec![0], 0);
    while climbed.len() <= rows + columns {
        for _ in 0..=random.below(3) {
            climbed.push(climbed[climbed.len() - 1] + upright);
        }
        upright = 1 - upright;
    }
    let stairs = walled(size, |row, column| {
        // Even lanes are stairs. Odd ones are walls, open at alternate ends.
        let lane = row + climbed[rows + column - row] - climbed[rows];
        let lower_end = column == 0 || row == rows - 1;
        let upper_end = row == 0 || column == columns - 1;
        lane.is_multiple_of(2) || if (lane / 2).is_multiple_of(2) { lower_end } else { upper_end }
    });
    one_corridor(&stairs)
}

/// Only a shortest walk from the first floor cell to the farthest, which is one cell wide.
fn one_corridor(grid: &Grid) -> Grid {
    let times = distances(grid, grid.find(Kind::Floor).next());
    let mut corridor = Grid::filled(grid.size, Kind::Wall);
    for index in far_end(grid).into_iter().flat_map(|end| times.route_to(grid, end)) {
        corridor.cells[index] = Kind::Floor;
    }
    corridor
}

/// One corridor along every fourth row. Dead ends, 1 or 2 cells deep and 2 to 12 apart, go into each
/// wall from either side.
pub fn niches(size: Size, random: &mut Random) -> Grid {
    const PITCH: usize = 4;
    let mut grid = walled(size, |row, column| {
        let turn = if (row / PITCH).is_multiple_of(2) { size.columns - 3 } else { 0 };
        row.is_multiple_of(PITCH) || column == turn
    });
    for above in (1..size.rows.saturating_sub(PITCH + 1)).step_by(PITCH) {
        let mut column = 3 + random.below(11);
        while column + 3 < size.columns {
            let depth = 1 + random.below(2);
            let top = random.pick(&[above + 1, above + PITCH - depth]);
            for row in top..top + depth {
                grid.cells[row * size.columns + column] = Kind::Floor;
            }
            column += 2 + random.below(11);
        }
    }
    grid
}

/// Square rooms with a door in each wall.
pub fn rooms(size: Size, side: usize, random: &mut Random) -> Grid {
    let across = size.columns / side + 1;
    let doors: Vec<usize> =
        (0..2 * across * (size.rows / side + 1)).map(|_| random.below(side - 1)).collect();
    walled(size, |row, column| {
        let room = 2 * (row / side * across + column / side);
        match [row % side, column % side].map(|offset| offset == side - 1) {
            [true, _] => column % side == doors[room],
            [_, true] => row % side == doors[room + 1],
            _ => true,
        }
    })
}

/// A depth-first maze has long corridors. Digging on from any older cell, `branching` times in a
/// hundred, makes them short.
pub fn maze(size: Size, wall: usize, branching: usize, random: &mut Random) -> Grid {
    let mut lattice = Lattice::new(size, wall + 1);
    let mut stack = Vec::from_iter(lattice.start());
    while !stack.is_empty() {
        let place =
            if random.percent(branching) { random.below(stack.len()) } else { stack.len() - 1 };
        let ways: Vec<usize> = (0..4).filter(|&way| lattice.is_fresh(stack[place], way)).collect();
        if ways.is_empty() {
            stack.swap_remove(place);
        } else {
            stack.push(lattice.dig(stack[place], random.pick(&ways)));
        }
    }
    lattice.grid
}

/// A maze whose corridors and walls are all `width` cells wide.
pub fn wide_maze(size: Size, width: usize, random: &mut Random) -> Grid {
    let narrowed = |side: usize| side.saturating_sub(2).div_ceil(width) + 2;
    let narrow = Size { rows: narrowed(size.rows), columns: narrowed(size.columns) };
    let plan = maze(narrow, 1, 0, random);
    walled(size, |row, column| {
        plan.cells[plan.index(row / width + 1, column / width + 1)] == Kind::Floor
    })
}

/// Solid wall, to be dug between cells `pitch` apart. Ways are numbered clockwise from east.
struct Lattice {
    grid: Grid,
    pitch: usize,
}

impl Lattice {
    fn new(size: Size, pitch: usize) -> Lattice {
        Lattice { grid: Grid::filled(size, Kind::Wall), pitch }
    }

    fn start(&mut self) -> Option<Index> {
        let start =
            (self.grid.size.rows.min(self.grid.size.columns) > 2).then(|| self.grid.index(1, 1))?;
        self.grid.cells[start] = Kind::Floor;
        Some(start)
    }

    fn step(&self, from: Index, way: usize, length: usize) -> Option<Index> {
        let [down, right] =
            [[0, 1], [1, 0], [0, -1], [-1, 0]][way].map(|unit| unit * length as isize);
        let inside = |at: usize, by, side: usize| {
            at.checked_add_signed(by).filter(|at| (1..side - 1).contains(at))
        };
        let row = inside(self.grid.row(from), down, self.grid.size.rows)?;
        Some(self.grid.index(row, inside(self.grid.column(from), right, self.grid.size.columns)?))
    }

    fn is_fresh(&self, from: Index, way: usize) -> bool {
        self.step(from, way, self.pitch).is_some_and(|to| self.grid.cells[to] == Kind::Wall)
    }

    fn dig(&mut self, from: Index, way: usize) -> Index {
        (0..self.pitch).fold(from, |at, _| {
            let next = self.step(at, way, 1).unwrap_or(at);
            self.grid.cells[next] = Kind::Floor;
            next
        })
    }
}
