//! Random grids as plain bytes, and slow searches over them that share nothing with the engine.

use crate::{Board, Cell, Size};
use std::collections::VecDeque;
use std::fmt;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

pub fn is_on_rim(cell: Cell, size: Size) -> bool {
    [0, size.rows - 1].contains(&cell.row) || [0, size.columns - 1].contains(&cell.column)
}

/// Sides on and around the edges of bytes, tiles and words.
const SIDES: [usize; 20] =
    [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 48, 63, 64, 65, 127, 128, 129];

#[derive(Clone)]
pub struct Picture(pub Vec<Vec<u8>>);

impl Picture {
    pub fn any(random: &mut Random) -> Picture {
        let size = Size::new(random.pick(&SIDES), random.pick(&SIDES));
        Picture::of_size(size, random)
    }

    /// Floor `.` and walls `#`: either rubble or tunnels of one or two cells' width.
    pub fn of_size(size: Size, random: &mut Random) -> Picture {
        let mut picture = Picture(vec![vec![b'#'; size.columns]; size.rows]);
        if random.below(2) == 0 {
            let walls = random.pick(&[0, 5, 20, 30, 40, 50]);
            for symbol in picture.0.iter_mut().flatten().filter(|_| random.below(100) >= walls) {
                *symbol = b'.';
            }
        } else {
            picture.dig_maze(random);
        }
        picture
    }

    fn dig_maze(&mut self, random: &mut Random) {
        let (width, run) = (random.pick(&[1, 1, 1, 2]), random.pick(&[1, 1, 3, 20]));
        let (pitch, loops) = (width + random.pick(&[1, 1, 2]), random.pick(&[0, 0, 1, 10]));
        let mut stack = vec![self.any_cell(random)];
        let mut way = 0;
        while let Some(&cell) = stack.last() {
            way = if random.below(run) == 0 { random.below(4) } else { way };
            let fresh = |way: &usize| {
                self.step(cell, *way, pitch)
                    .is_some_and(|to| self.at(to) == b'#' || random.below(100) < loops)
            };
            let Some(chosen) = (0..4).map(|turn| (way + turn) % 4).find(fresh) else {
                stack.pop();
                continue;
            };
            way = chosen;
            for dug in
                (0..=pitch).filter_map(|length| self.step(cell, way, length)).collect::<Vec<_>>()
            {
                for row in self.0.iter_mut().skip(dug.row).take(width) {
                    row.iter_mut().skip(dug.column).take(width).for_each(|symbol| *symbol = b'.');
                }
            }
            stack.extend(self.step(cell, way, pitch));
        }
    }

    /// One corridor, `width` cells wide, that winds along the rows inside a wall.
    pub fn snake(size: Size, width: usize) -> Picture {
        let mut picture = Picture(vec![vec![b'#'; size.columns]; size.rows]);
        for cell in picture.cells().filter(|&cell| !is_on_rim(cell, size)) {
            let (lap, row) = ((cell.row - 1) / (width + 1), (cell.row - 1) % (width + 1));
            let from_end = if lap % 2 == 0 { size.columns - 1 - cell.column } else { cell.column };
            if row < width || from_end <= width {
                picture.set(cell, b'.');
            }
        }
        picture
    }

    /// Puts `symbol` on up to `count` cells.
    pub fn scatter(&mut self, symbol: u8, count: usize, random: &mut Random) {
        (0..count).for_each(|_| self.set(self.any_cell(random), symbol));
    }

    /// With west and east swapped.
    pub fn mirrored(&self) -> Picture {
        Picture(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect())
    }

    /// This picture with its east side facing each way in turn.
    pub fn facing_each_way(&self) -> [Picture; 4] {
        [self.clone(), self.mirrored(), self.turned(), self.mirrored().turned()]
    }

    /// The first cell that shows `symbol`, which becomes floor.
    pub fn take(&mut self, symbol: u8) -> Cell {
        let cell = self.cells().find(|&cell| self.at(cell) == symbol).unwrap();
        self.set(cell, b'.');
        cell
    }

    /// With rows and columns swapped.
    pub fn turned(&self) -> Picture {
        let column = |column| self.0.iter().map(|row| row[column]).collect();
        Picture((0..self.size().columns).map(column).collect())
    }

    pub fn size(&self) -> Size {
        Size::new(self.0.len(), self.0[0].len())
    }

    pub fn at(&self, cell: Cell) -> u8 {
        self.0[cell.row][cell.column]
    }

    pub fn set(&mut self, cell: Cell, symbol: u8) {
        self.0[cell.row][cell.column] = symbol;
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let Size { rows, columns } = self.size();
        (0..rows * columns).map(move |at| Cell::new(at / columns, at % columns))
    }

    pub fn any_cell(&self, random: &mut Random) -> Cell {
        Cell::new(random.below(self.size().rows), random.below(self.size().columns))
    }

    fn step(&self, cell: Cell, way: usize, length: usize) -> Option<Cell> {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][way];
        let row = cell.row.checked_add_signed(down * length as isize)?;
        let column = cell.column.checked_add_signed(right * length as isize)?;
        self.0.get(row)?.get(column).map(|_| Cell::new(row, column))
    }

    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        (0..4).filter_map(move |way| self.step(cell, way, 1))
    }

    pub fn board(&self, wanted: impl Fn(u8) -> bool) -> Board {
        let mut board = Board::new(self.size());
        self.cells().filter(|&cell| wanted(self.at(cell))).for_each(|cell| board.insert(cell));
        board
    }

    pub fn distances(&self, sources: &[Cell]) -> Vec<Vec<Option<usize>>> {
        let mut distances = vec![vec![None; self.size().columns]; self.size().rows];
        let mut queue: VecDeque<_> = sources.iter().map(|&cell| (cell, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            if self.at(cell) != b'#' && distances[cell.row][cell.column].is_none() {
                distances[cell.row][cell.column] = Some(distance);
                queue.extend(self.beside(cell).map(|next| (next, distance + 1)));
            }
        }
        distances
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} {}", self.size().rows, self.size().columns)?;
        self.0.iter().try_for_each(|row| writeln!(out, "{}", String::from_utf8_lossy(row)))
    }
}
