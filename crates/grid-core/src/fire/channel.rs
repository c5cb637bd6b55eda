//! Straight channels, in one jump. It pays on `snake-rows`, which takes 2.8 times as long
//! without it.
//!
//! ```text
//! ##########################        A patch that fills a channel from bank to bank keeps its
//!    o . . . . . . . . o . .        shape all the way down. So it is enough to measure the
//!  o . . . . . . . . o . . .        channel, 16 cells at a look, and to put the patch back
//! ##########################        at the far end when its minute comes.
//! ```
//!
//! The cells in between are never claimed, and need not be: whoever comes up the channel meanwhile
//! finds no way out but the one that the patch came in by, which is taken.

use super::patch::{Core, Patch, CORE, ROUND};
use crate::bits::checkpoint::checkpoint;
use crate::bits::direction::Direction;
use crate::bits::kernel::{Tile, SIDE};
use crate::bits::sheet::{Sheet, Spot};

/// A patch on its way down a channel.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Jump {
    /// The last minute of the round in which it lands.
    pub landing: usize,
    /// What it has passed by then, as if it had grown in that round.
    pub patch: Patch,
}

/// The jump that the `tips` of `patch` can start after `minute`, if a long channel lies straight on.
#[inline(always)]
pub fn jump(patch: &Patch, tips: impl Tile, free: &Sheet, minute: usize) -> Option<Jump> {
    let core = Core::over(tips);
    if !tips.without(core.cells(tips)).is_empty() {
        return None;
    }
    let (corner, cells) = (core.window(patch.corner), core.centred(tips));
    // Four calls, so that each is compiled for its direction.
    match core.heading()? {
        Direction::North => jump_toward(Direction::North, corner, cells, free, minute),
        Direction::South => jump_toward(Direction::South, corner, cells, free, minute),
        Direction::West => jump_toward(Direction::West, corner, cells, free, minute),
        Direction::East => jump_toward(Direction::East, corner, cells, free, minute),
    }
}

/// The same for `cells` in the core of the window at `corner`.
#[inline(always)]
fn jump_toward(
    direction: Direction,
    corner: Spot,
    cells: impl Tile,
    free: &Sheet,
    minute: usize,
) -> Option<Jump> {
    let (ahead, behind) = (trail(cells, direction), trail(cells, direction.opposite()));
    let lanes = behind.or(cells).or(ahead);
    let with_banks = lanes.or(lanes.around());
    let here = free.window(cells, corner);
    let fills_the_channel = here.and(with_banks).equals(ahead);
    let keeps_its_shape = cells.around().and(here).equals(cells.moved(direction));
    if !fills_the_channel || !keeps_its_shape {
        return None;
    }
    let length = SIDE * free.repeats(corner, direction, with_banks, lanes);
    if length == 0 {
        return None;
    }
    checkpoint!(Jumped);
    // There is a round's room in the first window too, and a jump takes whole rounds.
    let mut steps = (ROUND + length) / ROUND * ROUND;
    // The channel may go on for part of another window.
    while free.window(cells, corner.toward(direction, steps)).and(with_banks).equals(lanes) {
        steps += ROUND;
    }
    let patch = Patch::new(corner.toward(direction, steps), behind.rows());
    Some(Jump { landing: minute + steps, patch })
}

/// The cells that lie straight on from `cells`, which are in the core, up to the window's edge.
#[inline(always)]
fn trail<T: Tile>(cells: T, direction: Direction) -> T {
    let mut trail = cells.moved(direction);
    for _ in 1..ROUND + CORE - 1 {
        trail = trail.or(trail.moved(direction));
    }
    trail
}
