//! What every shortest-path search does with a node: it tries each move under a rule. O(moves).

use super::layout::Layout;

/// A walker's state in the high half and its spot in the low half, so that one write queues both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u64);

impl Node {
    pub fn new(state: usize, spot: usize) -> Node {
        Node((state as u64) << 32 | spot as u64)
    }

    pub fn state(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn spot(self) -> usize {
        self.0 as u32 as usize
    }
}

/// A cell starts with the mark `WALL` or `OPEN`, and a spot of the fence with 0.
pub const WALL: u8 = 1;
pub const OPEN: u8 = 2;

/// A move that is being tried: from a node at `distance`, which it leaves in `state`, to `spot`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hop {
    pub from: Node,
    pub state: usize,
    pub spot: usize,
    pub way: usize,
    pub distance: i64,
}

/// Where a walker may go, and what it remembers. Each `mark` is that of the spot in question.
pub trait Rule {
    /// Whether a cell can be reached again in another state.
    const REVISITS: bool = true;

    /// Takes `spot` as reached, and returns the node that starts there.
    fn start(&mut self, mark: &mut u8, spot: usize) -> Node {
        *mark = 0;
        Node::new(0, spot)
    }

    /// The state in which the walker leaves `node`.
    fn leave(&self, _mark: u8, node: Node) -> usize {
        node.state()
    }

    /// The node that `hop` leads to, if it is allowed and new. It is then taken as reached.
    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node>;
}

#[derive(Clone)]
pub struct Walk<const N: usize> {
    /// What each move adds to a spot.
    pub offsets: [isize; N],
    /// A byte for each spot, which the rule may change.
    pub marks: Vec<u8>,
}

impl<const N: usize> Walk<N> {
    /// A walk in which every spot is closed.
    pub fn new<const D: usize>(layout: Layout<D>, moves: [[isize; D]; N]) -> Self {
        Walk { offsets: moves.map(|by| layout.offset(by)), marks: vec![0; layout.length] }
    }

    /// Calls `visit` with the rule, the mark and the hop for each move from a node.
    #[inline(always)]
    pub fn hops<R: Rule>(
        &mut self,
        rule: &mut R,
        from: Node,
        distance: i64,
        mut visit: impl FnMut(&mut R, &mut u8, Hop),
    ) {
        // The compiler moves this out of the search's loop, so it is computed only once.
        let reach = self.offsets.iter().fold(0, |most, by| by.unsigned_abs().max(most));
        let here = from.spot();
        assert!(reach <= here && here + reach < self.marks.len());
        let state = rule.leave(self.marks[here], from);
        for (way, offset) in self.offsets.into_iter().enumerate() {
            let spot = here.wrapping_add_signed(offset);
            // SAFETY: the assertion covers every offset. Checking the moves instead costs the
            // examples about a tenth more instructions.
            let mark = unsafe { self.marks.get_unchecked_mut(spot) };
            visit(rule, mark, Hop { from, state, spot, way, distance });
        }
    }
}
