//! The rules that a search can follow: which cells a walker may enter, and what counts as visited.
//! Each is O(1) a move.
//!
//! A *spot* is a cell's index in the padded grid, and its *mark* is one byte that the rule owns.

use super::step::{Step, Stepper};
use super::walk::{Hop, Node, Rule, OPEN};

/// Enters each open cell once. A visited cell's mark is no longer [`OPEN`].
#[derive(Clone)]
pub struct Plain;

impl Rule for Plain {
    const REVISITS: bool = false;

    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        (*mark == OPEN).then(|| self.start(mark, hop.spot))
    }
}

/// Enters a limited number of walls too. A node's state is how many walls it broke before its own
/// cell.
///
/// Nodes come in order of distance, so a later visit to a cell helps only if it has broken fewer
/// walls than every earlier one. One bound a cell therefore replaces a visited flag for each state.
#[derive(Clone)]
pub struct Breaking;

/// A cell under [`Breaking`]: whether it is a wall in the lowest bit, and its bound in the rest. A
/// walker may enter only if it has broken fewer walls than the bound.
///
/// With a limit of 2, a wall starts with the bound 2 and an open cell with 3. After a visit with 1
/// wall broken the bound is 1, so only a walker that has broken none may enter again.
#[derive(Clone, Copy)]
pub struct BreakingMark(pub u8);

impl BreakingMark {
    fn new(bound: usize, is_wall: bool) -> BreakingMark {
        BreakingMark(2 * bound as u8 + u8::from(is_wall))
    }

    fn bound(self) -> usize {
        usize::from(self.0 / 2)
    }

    fn is_wall(self) -> bool {
        self.0 % 2 == 1
    }

    /// `WALL` and `OPEN` are the marks for a limit of 0. The padding, which is 0, stays closed.
    pub fn allowing(self, limit: usize) -> BreakingMark {
        let more = if self.0 == 0 { 0 } else { limit };
        BreakingMark::new(self.bound() + more, self.is_wall())
    }
}

impl Rule for Breaking {
    fn leave(&self, mark: u8, node: Node) -> usize {
        node.state() + usize::from(BreakingMark(mark).is_wall())
    }

    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        let (cell, broken) = (BreakingMark(*mark), hop.state);
        if broken >= cell.bound() {
            return None;
        }
        *mark = BreakingMark::new(broken, cell.is_wall()).0;
        Some(Node::new(broken, hop.spot))
    }
}

/// Enters each open cell once in each of the user's states. The marks never change.
#[derive(Clone)]
pub struct States<T, const D: usize, F> {
    pub stepper: Stepper<T, D>,
    /// A flag for each spot in state 0, then for each in state 1, and so on.
    pub seen: Vec<bool>,
    /// How many states there are, and the one in which a route starts.
    pub count: usize,
    pub first: usize,
    /// The state after a step, or `None` if the step is forbidden.
    pub next: F,
}

impl<T, const D: usize, F> States<T, D, F> {
    /// Says whether this is the first visit.
    #[inline(always)]
    fn visit(&mut self, state: usize, spot: usize) -> bool {
        // The index of a 32-bit state cannot wrap, and the compiler can usually drop that test.
        let index = |state| u64::from(state) * self.stepper.layout.length as u64 + spot as u64;
        let index = u32::try_from(state).ok().and_then(|state| usize::try_from(index(state)).ok());
        let seen = index.and_then(|index| self.seen.get_mut(index));
        !std::mem::replace(seen.expect("a step gave too high a state"), true)
    }
}

impl<T: Copy, const D: usize, F: Fn(Step<T, D>) -> Option<usize>> Rule for States<T, D, F> {
    fn start(&mut self, _: &mut u8, spot: usize) -> Node {
        self.visit(self.first, spot);
        Node::new(self.first, spot)
    }

    #[inline(always)]
    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        if *mark != OPEN {
            return None;
        }
        let state = (self.next)(self.stepper.step(hop))?;
        self.visit(state, hop.spot).then_some(Node::new(state, hop.spot))
    }
}

/// Follows another rule, and records each node's parent so that a route can be read back.
pub struct Traced<'a, R> {
    pub rule: R,
    pub links: &'a mut Vec<Link>,
}

pub struct Link {
    pub from: Node,
    pub to: Node,
}

impl<R: Rule> Rule for Traced<'_, R> {
    fn start(&mut self, mark: &mut u8, spot: usize) -> Node {
        self.rule.start(mark, spot)
    }

    fn leave(&self, mark: u8, node: Node) -> usize {
        self.rule.leave(mark, node)
    }

    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        let to = self.rule.claim(mark, hop)?;
        self.links.push(Link { from: hop.from, to });
        Some(to)
    }
}
