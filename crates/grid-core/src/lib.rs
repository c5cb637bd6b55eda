//! Reads the text grids of judge problems, and searches them.
//!
//! The shortest path through a maze of 1s and 0s, counted in cells:
//!
//! ```
//! use grid_core::{Input, FOUR};
//!
//! let mut input = Input::new("2 3\n110\n011\n".as_bytes());
//! let [rows, columns] = input.sides()?;
//! let maze = input.digit_map([rows, columns], 0..=1)?;
//! let steps = maze.search(FOUR).through(|cell| cell == 1).distance([0, 0], maze.corner());
//! assert_eq!(steps.map(|steps| steps + 1), Some(4));
//! # Ok::<(), grid_core::InputError>(())
//! ```
//!
//! | For any problem, to | use |
//! |---|---|
//! | write a solver's whole `main` | [`solve`], [`solve_with_help`] |
//! | read numbers and maps | [`Input`] |
//! | hold a grid of any cell | [`Map`] |
//! | find distances, routes and regions | [`Search`] |
//!
//! | For walls, floor and sources packed into a [`Board`], to | use |
//! |---|---|
//! | describe an input | [`Format`] |
//! | write a solver's whole `main` | [`run`] |
//! | read grids yourself | [`Reader`] |
//! | ask whether two cells are connected | [`joined`] |
//! | grow a set through walls | [`Dilation`] |
//! | outrun a fire | [`escape`] |

mod bits;
mod command;
mod fire;
mod geometry;
mod input;
mod map;
mod search;
mod solve;
mod system;
#[cfg(test)]
mod testing;

pub use bits::{joined, Board, Dilation};
pub use command::run;
pub use fire::{escape, Escape};
pub use geometry::{Cell, Size};
pub use input::{Cases, Format, Grid, Header, Input, InputError, Reader};
pub use map::{Map, Point};
pub use search::{Places, Regions, Route, Search, Spread, Step, EIGHT, FOUR, KNIGHT, SIX};
pub use solve::{solve, solve_with_help, Output};
