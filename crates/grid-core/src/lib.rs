//! Reads the text grids of judge problems into bit boards, and searches them.
//!
//! | To | use |
//! |---|---|
//! | describe an input | [`Format`] |
//! | write a solver's whole `main` | [`run`] |
//! | read grids yourself | [`Reader`], or [`Lines`] for an unusual layout |
//! | find when each cell is reached | [`ArrivalTimes`] |
//! | ask whether two cells are connected | [`joined`] |
//! | grow a set through walls | [`Dilation`] |
//! | outrun a fire | [`escape`] |
//!
//! The shortest path through a maze of 1s and 0s, counted in cells:
//!
//! ```
//! use grid_core::{ArrivalTimes, Cell, Format, Reader};
//!
//! let mut reader = Reader::new("2 3\n110\n011\n".as_bytes(), Format::new("1", "0"));
//! let maze = reader.next_grid()?.unwrap();
//! let times = ArrivalTimes::new(&maze.open, [Cell::new(0, 0)]);
//! assert_eq!(times.at(Cell::new(1, 2)).map(|steps| steps + 1), Some(4));
//! # Ok::<(), grid_core::InputError>(())
//! ```

mod arrival;
mod bits;
mod command;
mod fire;
mod geometry;
mod input;
mod map;
mod search;
mod solve;
#[cfg(test)]
mod testing;

pub use arrival::ArrivalTimes;
pub use bits::{joined, Board, Dilation};
pub use command::run;
pub use fire::{escape, Escape};
pub use geometry::{Cell, Size};
pub use input::{is_blank, Cases, Format, Grid, Header, Input, InputError, Line, Lines, Reader};
pub use map::{Map, Point};
pub use search::{Places, Regions, Route, Search, Spread, Step, EIGHT, FOUR, KNIGHT, SIX};
pub use solve::{solve, solve_with_help, Output};
