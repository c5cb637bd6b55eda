//! A piece of a front, in a window that is centred on it.
//!
//! ```text
//! +----------------+
//! |       5        |     Cells that start in the 6x6 core cannot leave the 16x16 window in
//! |    +------+    |     five steps. So those five minutes are taken in a register, with
//! | 5  | core |  5 |     no branch and no look at memory, whatever the walls are like.
//! |    +------+    |     Then the cells at the tip get a window of their own.
//! |       5        |
//! +----------------+
//! ```

use crate::bits::board::WORD;
use crate::bits::direction::Direction;
use crate::bits::kernel::{Rows, Tile, SIDE};
use crate::bits::sheet::{Sheet, Spot};
use crate::{Board, Cell};

/// The minutes in a round of the race.
pub const ROUND: usize = 5;
/// The side of a window's core.
pub const CORE: usize = SIDE - 2 * ROUND;

/// A piece of a front, one minute before the end of a round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch {
    pub corner: Spot,
    /// For how many rounds in a row it has neither split nor met another patch.
    pub lone_rounds: u32,
    /// The free cells that it has reached in this round, or until `run_on`, the cells that it starts on.
    pub passed: Rows,
}

impl Patch {
    pub fn new(corner: Spot, passed: Rows) -> Patch {
        Patch { corner, lone_rounds: 0, passed }
    }

    /// Takes the round's last step, and all the round's cells off `free`. Returns the tips: the
    /// cells of that step that were still free.
    #[inline(always)]
    pub fn claim<T: Tile>(&mut self, kernel: T, free: &mut Sheet) -> T {
        let passed = kernel.load(self.passed);
        self.take(passed.or(passed.around()), free).without(passed)
    }

    /// Takes `cells`, which include the passed ones, off `free`. Returns those that were free.
    #[inline(always)]
    pub fn take<T: Tile>(&mut self, cells: T, free: &mut Sheet) -> T {
        let (passed, taken) = (cells.load(self.passed), free.take(self.corner, cells));
        // If only some of the passed cells are gone, then another patch has taken them.
        let has_met = passed.meets(taken) & !passed.without(taken).is_empty();
        self.lone_rounds *= u32::from(!has_met);
        taken
    }

    /// Runs the round up to its last minute, from the cells that the patch starts on.
    #[inline(always)]
    pub fn run_on<T: Tile>(&mut self, kernel: T, free: &Sheet) {
        let (mut cells, open) = (kernel.load(self.passed), free.window(kernel, self.corner));
        for _ in 1..ROUND {
            cells = cells.spread(open);
        }
        self.passed = cells.rows();
    }

    /// The patch that starts the next round on those of this one's `tips` that are in `core`.
    #[inline(always)]
    pub fn piece<T: Tile>(&self, tips: T, core: Core) -> Patch {
        let (corner, cells) = (core.window(self.corner), core.centred(tips));
        // Arithmetic, because a branch on this would often be mispredicted.
        let is_whole = tips.without(core.cells(tips)).is_empty();
        let lone_rounds = (self.lone_rounds + 1) * u32::from(is_whole);
        Patch { corner, lone_rounds, passed: cells.rows() }
    }
}

/// Patches that have passed those of `cells` that are `open`.
pub fn cover(cells: &Board, open: &Board) -> Vec<Patch> {
    /// The side of a block: a window without its edge, which is room for one more step.
    const BLOCK: usize = SIDE - 2;
    let block_row = |word: u64, left: usize| (word >> left) as u16 % (1 << BLOCK);
    let mut patches = Vec::new();
    for (strip, words) in cells.strips.iter().enumerate() {
        for (top, words) in (0..).step_by(BLOCK).zip(words.chunks(BLOCK)) {
            let columns = words.iter().fold(0, |all, word| all | word);
            for left in (0..WORD).step_by(BLOCK).filter(|&left| block_row(columns, left) != 0) {
                let mut passed = [0; SIDE];
                for (row, word) in words.iter().enumerate() {
                    passed[1 + row] = block_row(word & open.word(strip, top + row), left) << 1;
                }
                let block = Spot::of(Cell::new(top, WORD * strip + left));
                let corner = block.toward(Direction::North, 1).toward(Direction::West, 1);
                patches.push(Patch::new(corner, passed));
            }
        }
    }
    patches
}

/// A square of a core's size, somewhere in a window.
#[derive(Clone, Copy)]
pub struct Core {
    top: u32,
    left: u32,
}

impl Core {
    const CENTRE: Core = Core { top: ROUND as u32, left: ROUND as u32 };

    /// A square that holds some of `cells`, and all of them if they fit.
    #[inline(always)]
    pub fn over(cells: impl Tile) -> Core {
        let core = Core { top: cells.first_row(), left: cells.first_column() };
        if core.cells(cells).meets(cells) {
            return core;
        }
        Core { left: cells.and(cells.load(band(core.top))).first_column(), ..core }
    }

    /// The square's cells, as far as they are in the window.
    #[inline(always)]
    pub fn cells<T: Tile>(self, kernel: T) -> T {
        kernel.load(band(self.top)).slid_west((SIDE - CORE) as u32).slid_east(self.left)
    }

    /// The corner of the window that has this square, of the window at `corner`, for its core.
    #[inline(always)]
    pub fn window(self, corner: Spot) -> Spot {
        let row = corner.row + self.top - Core::CENTRE.top;
        Spot { row, column: corner.column + self.left - Core::CENTRE.left }
    }

    /// Those of `cells` that are in this square, as that window sees them. None may be north of it.
    #[inline(always)]
    pub fn centred<T: Tile>(self, cells: T) -> T {
        let rows = (self.top + SIDE as u32 - Core::CENTRE.top) % SIDE as u32;
        let moved = cells.rolled_north(rows).slid_west(self.left).slid_east(Core::CENTRE.left);
        moved.and(Core::CENTRE.cells(cells))
    }
}

/// As many whole rows as a core has, from `top` down.
#[inline(always)]
fn band(top: u32) -> Rows {
    const BANDS: [Rows; SIDE] = {
        let (mut bands, mut index) = ([[0; SIDE]; SIDE], 0);
        while index < SIDE * SIDE {
            let (top, row) = (index / SIDE, index % SIDE);
            bands[top][row] = if top <= row && row < top + CORE { !0 } else { 0 };
            index += 1;
        }
        bands
    };
    BANDS[top as usize % SIDE]
}
