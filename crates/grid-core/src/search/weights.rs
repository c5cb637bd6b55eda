//! What a step costs, and so which node comes next: always the nearest. O(1) a move, and a
//! logarithm for a cost of 16 or over.
//!
//! Each loop is `#[inline(never)]`, because in a function of its own the compiler knows that a
//! write to a mark changes nothing else.

use super::buckets::{unsigned, Buckets};
use super::step::{Step, Stepper};
use super::walk::{Hop, Node, Rule, Walk, OPEN};

pub trait Weights {
    /// Offers `stop` each node with its distance, and returns the distance that it stops at.
    fn run<const N: usize>(
        self,
        walk: &mut Walk<N>,
        rule: &mut impl Rule,
        starts: Vec<Node>,
        stop: impl FnMut(Node, i64) -> bool,
    ) -> Option<i64>;
}

/// Every step costs 1.
#[derive(Clone)]
pub struct Unweighted;

impl Weights for Unweighted {
    #[inline(never)]
    fn run<const N: usize>(
        self,
        walk: &mut Walk<N>,
        rule: &mut impl Rule,
        mut front: Vec<Node>,
        mut stop: impl FnMut(Node, i64) -> bool,
    ) -> Option<i64> {
        let (mut next, mut distance) = (Vec::new(), 0);
        while !front.is_empty() {
            for &node in &front {
                if stop(node, distance) {
                    return Some(distance);
                }
                walk.hops(rule, node, distance, |rule, mark, hop| {
                    if let Some(node) = rule.claim(mark, hop) {
                        next.push(node);
                    }
                });
            }
            front.clear();
            (front, next, distance) = (next, front, distance + 1);
        }
        None
    }
}

/// A step costs what the cell that it enters does. The first route to enter a cell is then also the
/// cheapest, so no table of distances is needed.
#[derive(Clone)]
pub struct CellCosts<T, F> {
    pub cells: Vec<T>,
    pub cost: F,
}

impl<T: Copy, F: Fn(T) -> i64> Weights for CellCosts<T, F> {
    #[inline(never)]
    fn run<const N: usize>(
        self,
        walk: &mut Walk<N>,
        rule: &mut impl Rule,
        starts: Vec<Node>,
        mut stop: impl FnMut(Node, i64) -> bool,
    ) -> Option<i64> {
        let mut queue = Buckets::new(starts);
        loop {
            let (node, distance) = queue.take_with_distance()?;
            if stop(node, distance) {
                return Some(distance);
            }
            walk.hops(rule, node, distance, |rule, mark, hop| {
                if let Some(node) = rule.claim(mark, hop) {
                    queue.put((self.cost)(self.cells[hop.spot]), node);
                }
            });
        }
    }
}

/// Any step may cost anything, so a hop waits in the queue, and claims its cell only when it is taken.
#[derive(Clone)]
pub struct StepCosts<T, const D: usize, F> {
    pub stepper: Stepper<T, D>,
    pub cost: F,
}

impl<T: Copy, const D: usize, F: Fn(Step<T, D>) -> i64> Weights for StepCosts<T, D, F> {
    #[inline(never)]
    fn run<const N: usize>(
        self,
        walk: &mut Walk<N>,
        rule: &mut impl Rule,
        mut starts: Vec<Node>,
        mut stop: impl FnMut(Node, i64) -> bool,
    ) -> Option<i64> {
        let mut queue = Buckets::<Hop>::new(Vec::new());
        let first_marks = walk.marks.clone();
        loop {
            let node = starts.pop().or_else(|| loop {
                let hop = queue.take()?;
                if let Some(node) = rule.claim(&mut walk.marks[hop.spot], hop) {
                    break Some(node);
                }
            })?;
            let distance = queue.distance();
            if stop(node, distance) {
                return Some(distance);
            }
            walk.hops(rule, node, distance, |_, mark, hop| {
                // No rule enters a spot whose mark is below `OPEN`, so such a hop is not queued.
                if *mark >= OPEN {
                    queue.put((self.cost)(self.stepper.step(hop)), hop);
                } else if first_marks[hop.spot] >= OPEN {
                    // This panics on a negative cost, which could shorten a settled distance.
                    unsigned((self.cost)(self.stepper.step(hop)));
                }
            });
        }
    }
}

/// Other weights, which offer only the nodes in one state.
#[derive(Clone)]
pub struct EndingIn<P> {
    pub state: usize,
    pub weights: P,
}

impl<P: Weights> Weights for EndingIn<P> {
    fn run<const N: usize>(
        self,
        walk: &mut Walk<N>,
        rule: &mut impl Rule,
        starts: Vec<Node>,
        mut stop: impl FnMut(Node, i64) -> bool,
    ) -> Option<i64> {
        self.weights
            .run(walk, rule, starts, |node, at| node.state() == self.state && stop(node, at))
    }
}
