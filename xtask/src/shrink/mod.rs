//! A smaller input that still fails. The passes only propose: the validator decides what is legal,
//! the reference what is right, and the verdict must stay the same.

mod failure;
mod grids;
mod oracle;
mod seeds;
mod shapes;
mod text;
mod trials;

pub use failure::Failure;
pub use trials::{Shrunk, Stop};

use crate::judge::Contestant;
use crate::problem::Problem;
use anyhow::Result;
use indicatif::ProgressBar;
use trials::Trials;

/// `seed` picks the other inputs to try first. It ends after `seconds`, or on Ctrl-C.
pub fn shrink(
    problem: &Problem,
    contestant: &Contestant,
    failure: Failure,
    seed: u64,
    seconds: f64,
    bar: &ProgressBar,
) -> Result<Shrunk> {
    let grids =
        problem.model.and_then(|model| Some((model, model.parse_strictly(&failure.input).ok()?)));
    let mut trials = Trials::new(problem, contestant, failure, seconds, bar)?;
    match grids {
        Some((model, grids)) => grids::shrink(model, grids, &mut trials),
        None => {
            seeds::shrink(problem, seed, &mut trials);
            if problem.validator.is_some() {
                text::shrink(&mut trials);
            }
        }
    }
    Ok(trials.finish())
}
