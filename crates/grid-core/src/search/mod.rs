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

pub use builder::Search;
pub use moves::{EIGHT, FOUR, KNIGHT, SIX};
pub use paths::{Route, Spread};
pub use places::Places;
pub use regions::Regions;
pub use step::Step;
