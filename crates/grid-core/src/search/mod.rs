//! Searches of a [`Map`](crate::Map), for any problem.
//!
//! A search is a *rule*, which says where a step may go and what the walker remembers, at a *pace*,
//! which says what a step costs. Each rule and pace is a type of its own, so the compiler joins the
//! two into the loop that one would write by hand, and a bundle holds only those that it uses.

mod bitset;
mod buckets;
mod builder;
mod connects;
mod forest;
mod layout;
mod moves;
mod pace;
mod paths;
mod places;
mod regions;
mod rule;
mod runs;
mod step;
mod walk;

// The files here lean on one another so much that they share one list of imports.
use crate::map::*;
use bitset::{bits_of, word_of, Bitset};
use step::Stepper;
use {buckets::Buckets, forest::Forest, layout::Layout, pace::*, rule::*, runs::Runs, walk::*};

pub use paths::{Route, Spread};
pub use {builder::Search, moves::*, places::Places, regions::Regions, step::Step};
