//! A thin front runs ahead on its own. It pays on `staircase` and on `snake-rows`.
//!
//! A patch that neither splits nor meets another is in a tunnel. It need not claim the cells
//! that it passes: whoever else comes into them can leave only by the way that it came in, which is
//! claimed, or by its tips, which will be. So it runs with no write and no other patch to wait for,
//! until it no longer fits a window, and is put back among the patches when its minute comes.
//!
//! ```text
//! +--------+--------+--------+      A step is a few operations in one register. When the tips
//! | . . .  |   . .  |        |      come to an edge, the window slides on by half. Where it then
//! |     . . . .  . o|        |      shows what it showed before, the same steps would follow, so
//! +--------+--------+--------+      a straight channel is only compared, and not walked.
//! ```
//!
//! The cost is O(steps).

use super::outside::steps_outside;
use super::patch::{Patch, ROUND};
use crate::bits::direction::Direction::{self, East, North, South, West};
use crate::bits::kernel::{dispatch, Rows, Tile, SIDE};
use crate::bits::sheet::{Sheet, Spot};
use crate::Size;

/// A stride is one slide of the window, which moves it by this many cells.
const STRIDE: usize = SIDE / 2;

const EDGES: [Rows; 4] = sides(1);
const HALVES: [Rows; 4] = sides(STRIDE);
/// For each side, the cells that a slide to the other side would drop or leave on the edge.
const REARS: [Rows; 4] = sides(STRIDE + 1);

/// Where a front comes out of a tunnel.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Landing {
    /// The minute in which the front rejoins the race, which is the last of a round.
    pub minute: usize,
    /// The search's frontier one minute earlier, in place of all the cells passed in that round.
    pub patch: Patch,
    /// The frontier before that one, in the same window. Claiming it keeps the patch from turning back.
    pub behind: Rows,
}

/// A breadth-first search in a window. `tips` is its frontier, and `behind` the frontier of the
/// minute before, which is all that it needs to keep from turning back.
#[derive(Clone, Copy)]
struct Front<T> {
    minute: usize,
    corner: Spot,
    tips: T,
    behind: T,
}

struct Walker<'a, T> {
    free: &'a Sheet,
    size: Size,
    now: Front<T>,
    /// The front when the window last slid.
    start: Front<T>,
    /// The window's free cells.
    open: T,
    /// The cells, free or not, that the steps since the last slide have depended on.
    seen: T,
}

/// Runs on from the `tips` that `patch` has in `minute`, for at most this many `rounds`, not
/// counting those that skipping adds. The landing is from the last round that ended with the front
/// in one window and not off the grid, so whatever was walked or skipped after that is discarded.
/// Returns `None` if no round ended so.
// It is kept out of the race's loop, so that the two do not compete for vector registers.
#[cold]
#[inline(never)]
pub fn run(
    patch: &Patch,
    tips: Rows,
    free: &Sheet,
    size: Size,
    minute: usize,
    rounds: usize,
) -> Option<Landing> {
    dispatch!(|kernel| {
        let (tips, behind) = (kernel.load(tips), kernel.load(patch.passed));
        Walker::new(Front { minute, corner: patch.corner, tips, behind }, free, size).run(rounds)
    })
}

impl<'a, T: Tile> Walker<'a, T> {
    #[inline(always)]
    fn new(now: Front<T>, free: &'a Sheet, size: Size) -> Self {
        let open = free.window(now.tips, now.corner);
        Walker { free, size, now, start: now, open, seen: now.tips }
    }

    #[inline(always)]
    fn run(mut self, rounds: usize) -> Option<Landing> {
        let (mut stop, mut landing) = (self.now.minute + ROUND - 1, None);
        for _ in 0..rounds {
            if self.now.tips.is_empty() || !self.walk_to(&mut stop) || self.is_outside() {
                break;
            }
            let Front { corner, tips, behind, .. } = self.now;
            let patch = Patch::new(corner, tips.rows());
            landing = Some(Landing { minute: stop + 1, patch, behind: behind.rows() });
            stop += ROUND;
        }
        landing
    }

    /// Walks until the minute `stop`, and says whether the front still fits a window. If a stretch
    /// is skipped, `stop` is put off by whole rounds until it lies beyond that stretch.
    #[inline(always)]
    fn walk_to(&mut self, stop: &mut usize) -> bool {
        let edge = |side: usize| self.open.load(EDGES[side]);
        let rim = edge(0).or(edge(1)).or(edge(2)).or(edge(3));
        loop {
            while self.now.tips.meets(rim) {
                // Four calls, so that each is compiled for its direction.
                if !(self.slide(South, stop)
                    || self.slide(East, stop)
                    || self.slide(North, stop)
                    || self.slide(West, stop))
                {
                    return false;
                }
            }
            let Front { minute, tips, behind, .. } = self.now;
            if minute == *stop {
                return true;
            }
            let around = tips.around();
            self.seen = self.seen.or(around);
            let next = around.and(self.open.without(behind.or(tips)));
            self.now = Front { minute: minute + 1, tips: next, behind: tips, ..self.now };
        }
    }

    /// Slides the window if the tips are at that edge and none would be left behind, and says
    /// whether it did. If the front then lies in the window as it did a stride ago, the strides
    /// that would only repeat the last one are skipped as well.
    #[inline(always)]
    fn slide(&mut self, direction: Direction, stop: &mut usize) -> bool {
        let Front { minute, corner, tips, behind } = self.now;
        if !tips.meets(tips.load(EDGES[direction as usize]))
            || tips.meets(tips.load(REARS[direction.opposite() as usize]))
        {
            return false;
        }
        let (tips, behind) = (slid(tips, direction), slid(behind, direction));
        let mut next = Front { minute, corner: corner.toward(direction, STRIDE), tips, behind };
        if tips.unlike(self.start.tips).or(behind.unlike(self.start.behind)).is_empty() {
            let strides = self.repeats(next.corner, direction);
            if strides > 0 && !self.is_outside() {
                next.corner = next.corner.toward(direction, strides * STRIDE);
                next.minute += strides * (minute - self.start.minute);
                *stop += next.minute.saturating_sub(*stop).next_multiple_of(ROUND);
            }
        }
        (self.now, self.start, self.seen) = (next, next, tips);
        self.open = self.free.window(tips, next.corner);
        true
    }

    /// How many strides from `corner` on can be skipped, as each would be like the last. The last
    /// window is left to be walked, so that a round ends in it and shows whether the front has left the grid.
    #[inline(always)]
    fn repeats(&self, corner: Spot, direction: Direction) -> usize {
        // What the last stride depended on, repeated so that it fills a window.
        let floor = repeated(self.seen.and(self.open), direction);
        let walls = repeated(self.seen.without(self.open), direction);
        if floor.meets(walls) {
            return 0;
        }
        let windows = self.free.repeats(corner, direction, floor.or(walls), floor);
        windows.saturating_sub(1) * (SIDE / STRIDE)
    }

    #[inline(always)]
    fn is_outside(&self) -> bool {
        steps_outside(self.now.corner, self.now.tips, self.size) > 0
    }
}

/// The cells as a window sees them that has slid in `direction`.
#[inline(always)]
fn slid<T: Tile>(cells: T, direction: Direction) -> T {
    match direction {
        North | South => {
            cells.rolled_north(STRIDE as u32).without(cells.load(HALVES[direction as usize]))
        }
        West => cells.slid_east(STRIDE as u32),
        East => cells.slid_west(STRIDE as u32),
    }
}

/// The cells, and their copies a stride before and after them.
#[inline(always)]
fn repeated<T: Tile>(cells: T, direction: Direction) -> T {
    cells.or(slid(cells, direction)).or(slid(cells, direction.opposite()))
}

/// For each direction, the `depth` rows or columns on that side of a window.
const fn sides(depth: usize) -> [Rows; 4] {
    // The order is that of `Direction`: north, south, west and east.
    let mut sides =
        [[0; SIDE], [0; SIDE], [!0 >> (SIDE - depth); SIDE], [!0 << (SIDE - depth); SIDE]];
    let mut row = 0;
    while row < depth {
        sides[North as usize][row] = !0;
        sides[South as usize][SIDE - 1 - row] = !0;
        row += 1;
    }
    sides
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::kernel::portable::PORTABLE;
    use crate::testing::Picture;

    #[test]
    fn a_straight_channel_is_skipped_in_each_direction() {
        let mut picture = Picture::snake(Size::new(3, 400), 1);
        picture.0[1][1] = b'J';
        for mut picture in picture.facing_each_way() {
            let corner = Spot::of(picture.take(b'J')).toward(North, STRIDE).toward(West, STRIDE);
            let free = Sheet::of(PORTABLE, &picture.board(|cell| cell == b'.'));
            let tips = PORTABLE.load(std::array::from_fn(|row| u16::from(row == STRIDE) << STRIDE));
            let now = Front { minute: 0, corner, tips, behind: PORTABLE };
            let mut stop = 30;
            assert!(Walker::new(now, &free, picture.size()).walk_to(&mut stop));
            assert!((350..400).contains(&stop), "{stop}");
        }
    }
}
