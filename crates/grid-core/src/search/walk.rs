//! What every shortest-path search does with a node: it tries each move under a rule. O(moves).

use std::ops::Range;

/// A walker on a spot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub state: u32,
    pub spot: u32,
}

impl Node {
    pub fn new(state: usize, spot: usize) -> Node {
        Node { state: state as u32, spot: spot as u32 }
    }
}

/// The mark that a cell starts with. The fence has 0.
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
        node.state as usize
    }

    /// The node that `hop` leads to, if it is allowed and new. It is then taken as reached.
    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node>;

    /// The states that a route may end in.
    fn last_states(&self) -> Range<u32> {
        0..u32::MAX
    }
}

#[derive(Clone)]
pub struct Walk<const N: usize> {
    /// What each move adds to a spot. None is longer than `margin`.
    pub offsets: [isize; N],
    pub margin: u32,
    /// A byte for each spot, which the rule may change.
    pub marks: Vec<u8>,
}

impl<const N: usize> Walk<N> {
    /// Calls `visit` with the rule, the mark and the hop for each move from a node.
    #[inline(always)]
    pub fn hops<R: Rule>(
        &mut self,
        rule: &mut R,
        from: Node,
        distance: i64,
        mut visit: impl FnMut(&mut R, &mut u8, Hop),
    ) {
        // One bounds check covers all the moves. `min` changes nothing, but shows that to the compiler.
        let (first, span) = ((from.spot - self.margin) as usize, 2 * self.margin as usize);
        let near = &mut self.marks[first..first + span + 1];
        let state = rule.leave(near[span / 2], from);
        for way in 0..N {
            let at = (span / 2).wrapping_add_signed(self.offsets[way]).min(span);
            visit(rule, &mut near[at], Hop { from, state, spot: first + at, way, distance });
        }
    }
}
