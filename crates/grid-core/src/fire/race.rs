//! The general search: fire and runner take turns on one sheet of free cells.
//!
//! A cell that either has had is of no use to the other. Where the fire was first, the runner may
//! not go. Where the runner was first, the fire would only ever be behind. So each cell is claimed
//! once, and the cost is O(cells).
//!
//! A turn is called a round, and covers five minutes. Between rounds each front waits one minute
//! before a round's end, since only the cells of that last minute can be a tie between the two. The
//! starting cells wait there too, so the first round is only one minute long.

use super::building::Escape;
use super::front::Front;
use super::outside;
use crate::bits::kernel::{dispatch, Tile};
use crate::bits::sheet::Sheet;
use crate::{Board, Size};

pub struct Race {
    pub fire: Front,
    pub runner: Front,
    size: Size,
    /// The cells that neither side has claimed.
    free: Sheet,
    /// The minute in which the next round ends.
    pub minute: usize,
}

impl Race {
    /// Starts where both sides stand after `minute`. `open` has the floor that nobody has left behind.
    pub fn new(open: &Board, fire: &Board, runner: &Board, minute: usize) -> Race {
        let free = dispatch!(|kernel| outside::with_paths(kernel, open));
        let (fire, runner) = (Front::new(fire, open), Front::new(runner, open));
        Race { fire, runner, size: open.size, free, minute: minute + 1 }
    }

    /// Runs whole rounds until the race is over, or else until it has moved this many `patches`.
    pub fn run(&mut self, patches: usize) -> Option<Escape> {
        dispatch!(|kernel| self.run_with(kernel, patches))
    }

    pub fn finish(&mut self) -> Escape {
        self.run(usize::MAX).expect("no grid has that many patches")
    }

    #[inline(always)]
    fn run_with(&mut self, kernel: impl Tile, mut patches: usize) -> Option<Escape> {
        let Race { fire, runner, size, free, minute } = self;
        while patches > 0 {
            patches = patches.saturating_sub(fire.width() + runner.width());
            if fire.next_turn(*minute).is_some() {
                // The fire wins a tie, so it goes first. But it dies where the runner was earlier.
                runner.claim_passed(kernel, free);
                fire.advance(kernel, free, *size, *minute);
            }
            let steps_outside = runner.advance(kernel, free, *size, *minute);
            if steps_outside > 0 {
                return Some(Escape::After(*minute + 1 - steps_outside));
            }
            let Some(turn) = runner.next_turn(*minute) else { return Some(Escape::Impossible) };
            *minute = fire.next_turn(*minute).map_or(turn, |fire_turn| fire_turn.min(turn));
        }
        None
    }
}
