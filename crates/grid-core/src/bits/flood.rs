//! Flood fill by tiles. Order does not matter to a flood, so one visit fills all it can of a tile
//! in a register, and a depth-first stack heads for the goal. O(cells) at worst.

use crate::bits::kernel::{dispatch, Tile};
use crate::bits::tiles::{cut, Patch, Stride};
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
    // Small blocks would stay behind in the heap, and keep the next board from reusing these pages.
    let mut stack = Stack { patches: Vec::with_capacity(1024), tidy_at: 0 };
    stack.patches.push(start);
    while let Some(Patch { index, cells }) = stack.patches.pop() {
        let open = dry[index];
        if !cells.meets(open) {
            continue;
        }
        let seeds = cells.and(open);
        let cells = filler.fill(seeds, open);
        dry[index] = open.without(cells);
        let index = follow_channel(&mut dry, stride, Patch { index, cells }, seeds, goal.index);
        if index == goal.index && cells.meets(goal.cells) {
            return true;
        }
        let (crossed, beside) = (cells.crossed(), stride.beside(index));
        // The last is followed first: south, toward the goal.
        for way in [0, 2, 3, 1] {
            if crossed[way].meets(dry[beside[way]]) {
                stack.patches.push(Patch { index: beside[way], cells: crossed[way] });
            }
        }
        stack.tidy(&dry);
    }
    false
}

#[inline(always)]
fn same<T: Tile>(left: T, right: T) -> bool {
    !left.without(right).or(right.without(left)).any()
}

/// A straight channel leaves a tile only as it came in on `seeds`, and looks the same in the next.
/// So this takes the same cells from tile after tile, and returns the last: at most `goal`.
#[inline(always)]
fn follow_channel<T: Tile>(
    dry: &mut [T],
    stride: Stride,
    filled: Patch<T>,
    seeds: T,
    goal: usize,
) -> usize {
    let Patch { mut index, cells } = filled;
    let (crossed, beside) = (cells.crossed(), stride.beside(index));
    for way in 0..4 {
        let (back, aside) = (way ^ 1, crossed[way ^ 2].or(crossed[way ^ 3]));
        if same(crossed[way], seeds)
            && !aside.any()
            && same(crossed[back], seeds.crossed()[back])
            && !crossed[back].meets(dry[beside[back]])
        {
            let (gap, banks) = (beside[way].wrapping_sub(index), cells.or(cells.around()));
            while index != goal && same(dry[index.wrapping_add(gap)].and(banks), cells) {
                index = index.wrapping_add(gap);
                dry[index] = dry[index].without(cells);
            }
            break;
        }
    }
    index
}

/// The patches that wait their turn. On open water most are reached by another way meanwhile, so
/// those are thrown out whenever the stack has doubled.
struct Stack<T> {
    patches: Vec<Patch<T>>,
    tidy_at: usize,
}

impl<T: Tile> Stack<T> {
    #[inline(always)]
    fn tidy(&mut self, dry: &[T]) {
        if self.patches.len() >= self.tidy_at {
            // `retain` would not be inlined, and so would not be vector code.
            let mut kept = 0;
            for at in 0..self.patches.len() {
                let waiting = self.patches[at];
                self.patches[kept] = waiting;
                kept += usize::from(waiting.cells.meets(dry[waiting.index]));
            }
            self.patches.truncate(kept);
            self.tidy_at = 2 * kept + 256;
        }
    }
}

/// Fills tiles, and remembers the last fill, as the next tile often holds the same channel.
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
    use crate::bits::kernel::portable::EMPTY;
    use crate::testing::{Picture, Random};

    #[test]
    fn agrees_with_a_queue_search() {
        let mut random = Random(7);
        let mut outcomes = [0; 2];
        for _ in 0..6000 {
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
