//! Searches of a [`Map`](crate::Map), for any problem.
//!
//! A search has a *rule*, which says where a step may go and what the walker remembers, and
//! *weights*, which say what a step costs. Each is a type of its own, so the compiler joins the two
//! into the loop that one would write by hand, and a bundle holds only those that it uses.

mod bitset;
mod buckets;
mod builder;
mod connects;
mod forest;
mod layout;
mod moves;
mod paths;
mod places;
mod regions;
mod rule;
mod runs;
mod step;
mod walk;
mod weights;

// The files here lean on one another so much that they share one list of imports.
use crate::map::*;
use bitset::{bits_of, word_of, Bitset};
use buckets::{unsigned, Buckets};
use step::Stepper;
use {forest::Forest, layout::Layout, rule::*, runs::Runs, walk::*, weights::*};

pub use paths::{Route, Spread};
pub use {moves::*, places::Places, regions::Regions, step::Step};

/// A way of walking on a [`Map`]. [`Map::search`] starts one, clauses in this order refine it, and
/// a question runs it and uses it up. To ask again, build it again or clone it.
///
/// | clause | |
/// |---|---|
/// | where one may go | [`through`](Self::through) |
/// | at most one rule | [`breaking`](Self::breaking), [`only_if`](Self::only_if), [`with_states`](Self::with_states) |
/// | at most one kind of cost | [`with_costs`](Self::with_costs), [`with_step_costs`](Self::with_step_costs) |
/// | the states at the two ends | [`starting_in`](Self::starting_in), [`ending_in`](Self::ending_in) |
///
/// | question | |
/// |---|---|
/// | to the nearest goal | [`distance`](Self::distance), [`route`](Self::route), [`connects`](Self::connects) |
/// | to everywhere | [`distances`](Self::distances), [`spread`](Self::spread) |
/// | which cells hang together | [`regions`](Self::regions), [`regions_by`](Self::regions_by) |
///
/// A question takes O(cells × states × moves) time. A search takes a byte a cell, another for each
/// state of a cell, and a copy of the map for each rule or cost that looks at cells.
///
/// ```
/// # use grid_core::{Input, FOUR};
/// let maze = Input::new("S#G\n...".as_bytes()).letter_map([2, 3], b".#SG")?;
/// let walk = maze.search(FOUR).through(|cell| cell != b'#');
/// assert_eq!(walk.clone().distance(b'S', b'G'), Some(4));
/// assert_eq!(walk.breaking(1).distance(b'S', b'G'), Some(2));
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search<'a, T, const D: usize, const N: usize, R = Plain, P = Unweighted> {
    map: &'a Map<T, D>,
    layout: Layout<D>,
    walk: Walk<N>,
    rule: R,
    weights: P,
}
