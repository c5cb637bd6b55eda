//! The rules that a search can follow. Each is O(1) a move.

use super::*;

/// Any open cell, with nothing to remember. Reaching a cell clears its mark.
#[derive(Clone)]
pub struct Plain;

impl Rule for Plain {
    const REVISITS: bool = false;

    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        (*mark == OPEN).then(|| self.start(mark, hop.spot))
    }
}

/// Some walls as well. Whoever comes to a cell later is of use only with fewer walls broken, so one
/// byte a cell does for all the states: twice the count that a newcomer must be under, plus 1 for a
/// wall. A node's state is the walls broken before its own cell, which it pays for as it leaves.
#[derive(Clone)]
pub struct Breaking;

impl Rule for Breaking {
    fn leave(&self, mark: u8, node: Node) -> usize {
        node.state() + usize::from(mark % 2)
    }

    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        let twice = 2 * hop.state as u8;
        (twice + 1 < *mark).then(|| {
            *mark = twice + *mark % 2;
            Node::new(hop.state, hop.spot)
        })
    }
}

/// The user's own states. The marks never change, and `seen` has a flag for each state of each
/// spot.
#[derive(Clone)]
pub struct States<T, const D: usize, F> {
    pub stepper: Stepper<T, D>,
    pub seen: Vec<bool>,
    pub count: usize,
    pub first: usize,
    pub next: F,
}

impl<T: Copy, const D: usize, F: Fn(Step<T, D>) -> Option<usize>> Rule for States<T, D, F> {
    fn start(&mut self, _: &mut u8, spot: usize) -> Node {
        self.seen[self.first * self.stepper.layout.length + spot] = true;
        Node::new(self.first, spot)
    }

    #[inline(always)]
    fn claim(&mut self, mark: &mut u8, hop: Hop) -> Option<Node> {
        let state = (*mark == OPEN).then(|| (self.next)(self.stepper.step(hop)))??;
        let seen = self.seen.get_mut(state * self.stepper.layout.length + hop.spot);
        let is_new = !std::mem::replace(seen.expect("a step gave too high a state"), true);
        is_new.then_some(Node::new(state, hop.spot))
    }
}

/// Another rule, with a record of every hop that reached something new.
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
