//! A grid as plain cells in reading order.

use judge::random::Random;
use std::fmt::{self, Display};
use std::str::FromStr;

/// A cell's place in reading order.
pub type Index = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Floor, or water on a lake.
    Floor,
    /// A wall, or ice on a lake.
    Wall,
    /// The runner, or a swan.
    Actor,
    Fire,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Floor, Kind::Wall, Kind::Actor, Kind::Fire];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    /// What the solvers accept, which is more than any statement allows.
    pub const LONGEST_SIDE: usize = 20_000;

    pub fn square(side: usize) -> Size {
        Size { rows: side, columns: side }
    }

    /// A random size. Most have a cell inside the rim, and all have room for two swans.
    pub fn random(longest: usize, random: &mut Random) -> Size {
        let mut side = || match random.percent(12) {
            true => 1 + random.below(longest),
            false => 3 + random.below(longest - 2),
        };
        let (rows, columns) = (side(), side());
        Size { rows, columns: if rows * columns == 1 { 2 } else { columns } }
    }

    pub fn turned(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }
}

impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Size, &'static str> {
        let side = |text: &str| {
            text.trim().parse().ok().filter(|side| (1..=Size::LONGEST_SIDE).contains(side))
        };
        let size = |(rows, columns)| Some(Size { rows: side(rows)?, columns: side(columns)? });
        let size = text.split_once(['x', 'X', '×']).and_then(size);
        size.ok_or("expected ROWSxCOLUMNS, such as 20x30")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub size: Size,
    pub cells: Vec<Kind>,
}

impl Grid {
    pub fn filled(size: Size, kind: Kind) -> Grid {
        Grid { size, cells: vec![kind; size.cells()] }
    }

    /// `kind_at` is given a row and a column.
    pub fn from_fn(size: Size, mut kind_at: impl FnMut(usize, usize) -> Kind) -> Grid {
        let cells = (0..size.cells()).map(|at| kind_at(at / size.columns, at % size.columns));
        Grid { size, cells: cells.collect() }
    }

    pub fn index(&self, row: usize, column: usize) -> Index {
        row * self.size.columns + column
    }

    pub fn row(&self, index: Index) -> usize {
        index / self.size.columns
    }

    pub fn column(&self, index: Index) -> usize {
        index % self.size.columns
    }

    pub fn indices(&self) -> std::ops::Range<Index> {
        0..self.cells.len()
    }

    pub fn find(&self, kind: Kind) -> impl DoubleEndedIterator<Item = Index> + '_ {
        self.indices().filter(move |&index| self.cells[index] == kind)
    }

    pub fn beside(&self, index: Index) -> impl Iterator<Item = Index> {
        let (columns, column) = (self.size.columns, self.column(index));
        let ways = [
            index.checked_sub(columns),
            (column > 0).then(|| index - 1),
            (column + 1 < columns).then_some(index + 1),
            Some(index + columns).filter(|&below| below < self.cells.len()),
        ];
        ways.into_iter().flatten()
    }

    /// The steps to the nearest cell of the rim, walls or no walls.
    pub fn depth(&self, index: Index) -> usize {
        let (row, column) = (self.row(index), self.column(index));
        row.min(column).min(self.size.rows - 1 - row).min(self.size.columns - 1 - column)
    }

    pub fn rim(&self) -> impl Iterator<Item = Index> + '_ {
        self.indices().filter(|&index| self.depth(index) == 0)
    }

    pub fn turned(&self) -> Grid {
        Grid::from_fn(self.size.turned(), |row, column| self.cells[self.index(column, row)])
    }
}
