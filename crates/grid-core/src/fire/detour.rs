//! Open ground, without a race. It pays on `hall`.
//!
//! The runner can use an exit exactly if it is nearer to the runner than to every fire: a fire that
//! cut the route off would also get to the exit first. So find the nearest exit, then the fire
//! nearest to it. Each search takes a few [sweeps](super::sweep) of O(cells / 64). Where they do not
//! settle it, this gives up.

use super::building::{Building, Escape};
use super::sweep::Sweep;
use crate::{Board, Cell};

/// Each sweep looks at every target, so there must be few.
const MOST_FIRES: usize = 1024;
/// One search may sweep at most this many whole boards.
const MOST_BOARDS: usize = 10;

/// How far the nearest target is, and which. With no `target`, `steps` is the search's limit.
struct Nearest {
    steps: usize,
    target: Option<Cell>,
}

/// `None` if it gave up.
pub fn escape(Building { open, fires, runner }: Building) -> Option<Escape> {
    let fires: Vec<Cell> = fires.cells().take(MOST_FIRES).collect();
    if fires.len() == MOST_FIRES {
        return None;
    }
    let exits = open.on_rim();
    let has_one_exit = exits.len() == 1;
    // A sweep goes over every word, and a race to an exit d steps away over about d * d cells.
    // So sweeping for a near exit could waste more than the whole race costs.
    let Some(least) = exits.iter().map(|&exit| runner.distance(exit)).min() else {
        return Some(Escape::Impossible);
    };
    let budget = MOST_BOARDS.min(least * least / (open.strips.len() * open.size.rows));
    let Nearest { steps, target } = nearest(open, runner, exits, usize::MAX, budget)?;
    let Some(exit) = target else { return Some(Escape::Impossible) };
    match nearest(open, exit, fires, steps + 1, budget)?.target {
        None => Some(Escape::After(steps + 1)),
        Some(_) => has_one_exit.then_some(Escape::Impossible),
    }
}

/// The nearest target of those fewer than `limit` steps from `origin`, or `None` if sweeping
/// `budget` boards does not find it.
fn nearest(
    open: &Board,
    origin: Cell,
    mut targets: Vec<Cell>,
    limit: usize,
    budget: usize,
) -> Option<Nearest> {
    let mut best = Nearest { steps: limit, target: None };
    let (mut sweep, mut detours) = (Sweep::new(open, origin), 0);
    let board = open.strips.len();
    // A sweep counts for a quarter of the board on top of its strips, so a maze is soon given up.
    while 4 * sweep.strips_swept + detours * board < 4 * budget * board {
        let steps = |cell| origin.distance(cell) + 2 * detours;
        targets.retain(|&cell| steps(cell) < best.steps);
        if targets.is_empty() || !sweep.run() {
            return Some(best);
        }
        for &cell in &targets {
            if steps(cell) < best.steps && sweep.reached.contains(cell) {
                best = Nearest { steps: steps(cell), target: Some(cell) };
            }
        }
        detours += 1;
    }
    None
}
