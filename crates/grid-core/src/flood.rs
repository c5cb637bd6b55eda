//! Flood fill by tiles. Order does not matter to a flood, so one visit fills all it can of a tile
//! in a register, and a depth-first stack heads for the goal. O(cells) at worst.

use crate::kernel::{dispatch, Tile};
use crate::tiles::{cut, Patch, Stride};
use crate::{Board, Cell};

/// Whether a route over `open` cells leads from `start` to `goal`, both ends included.
///
/// ```
/// # use grid_core::{joined, Board, Cell, Size};
/// let (left, middle, right) = (Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2));
/// let mut open = Board::new(Size::new(1, 3));
/// open.insert(left);
/// open.insert(right);
/// assert!(!joined(&open, left, right));
/// open.insert(middle);
/// assert!(joined(&open, left, right));
/// ```
pub fn joined(open: &Board, start: Cell, goal: Cell) -> bool {
    open.contains(start)
        && open.contains(goal)
        && dispatch!(|empty| flood(empty, open, start, goal))
}

#[inline(always)]
pub fn flood<T: Tile>(empty: T, open: &Board, start: Cell, goal: Cell) -> bool {
    let (stride, mut dry) = (Stride::of(open), cut(empty, open));
    let (start, goal) = if start.row <= goal.row { (start, goal) } else { (goal, start) };
    let (start, goal) = (stride.patch(empty, start), stride.patch(empty, goal));
    let mut filler = Filler { everything: empty.with_rows([!0; 16]), seeds: empty, filled: empty };
    let (mut stack, mut tidy_at) = (vec![start], 256);
    while let Some(Patch { index, cells }) = stack.pop() {
        let open = dry[index];
        if !cells.meets(open) {
            continue;
        }
        let cells = filler.fill(cells.and(open), open);
        if index == goal.index && cells.meets(goal.cells) {
            return true;
        }
        dry[index] = open.without(cells);
        let (crossed, beside) = (cells.crossed(), stride.beside(index));
        // The last is followed first: south, toward the goal.
        for way in [0, 2, 3, 1] {
            if crossed[way].meets(dry[beside[way]]) {
                stack.push(Patch { index: beside[way], cells: crossed[way] });
            }
        }
        // On open water most entries are reached by another way while they wait.
        if stack.len() > tidy_at {
            stack.retain(
                #[inline(always)]
                |patch| patch.cells.meets(dry[patch.index]),
            );
            tidy_at = 2 * stack.len() + 256;
        }
    }
    false
}

/// Fills tiles, and remembers the last fill: a straight channel looks the same in tile after tile.
struct Filler<T> {
    everything: T,
    seeds: T,
    filled: T,
}

impl<T: Tile> Filler<T> {
    /// The cells of `open` that are joined to `seeds`.
    #[inline(always)]
    fn fill(&mut self, seeds: T, open: T) -> T {
        let mut cells = seeds;
        if !self.everything.without(open).any() {
            cells = open;
        } else if !self.seeds.without(seeds).or(self.filled.without(open)).any() {
            // The last seeds are seeds again and all they reached is open again, so it is reached.
            cells = cells.or(self.filled);
        }
        while cells.around().meets(open.without(cells)) {
            for _ in 0..3 {
                cells = cells.or(cells.around().and(open));
            }
        }
        (self.seeds, self.filled) = (seeds, cells);
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::portable::EMPTY;
    use crate::testing::{Picture, Random};

    #[test]
    fn agrees_with_a_queue_search() {
        let mut random = Random(7);
        let mut outcomes = [0; 2];
        for _ in 0..3000 {
            let picture = Picture::any(&mut random);
            let (start, goal) = (picture.any_cell(&mut random), picture.any_cell(&mut random));
            let expected = picture.distances(&[start])[goal.row][goal.column].is_some();
            let open = picture.board(|symbol| symbol != b'#');
            assert_eq!(joined(&open, start, goal), expected, "{start:?} {goal:?}\n{picture}");
            if open.contains(start) && open.contains(goal) {
                assert_eq!(flood(EMPTY, &open, start, goal), expected, "portable\n{picture}");
            }
            outcomes[usize::from(expected)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
    }
}
