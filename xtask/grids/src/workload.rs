//! What `bench` times a built-in problem on.

use crate::models::{Model, Recipe, Size};
use anyhow::{ensure, Result};
use judge::bench::{TimedInput, Workload};
use judge::problem::Case;

/// The cases in a timed file, if the format counts them. With only one, the time would be mostly
/// the start of the process.
const COUNTED_CASES: usize = 10;

/// One input of each shape, named for it. `size` may be past the statement's.
pub fn workload(
    model: &'static Model,
    seed: u64,
    size: Option<Size>,
    measures_scaling: bool,
) -> Result<Workload> {
    let (size, cases) = (size.unwrap_or(model.full_size()), model.most_cases().min(COUNTED_CASES));
    ensure!(size.cells() > 1, "--size needs at least 2 cells");
    let grow =
        |side: usize| ((side as f64 * 10f64.sqrt()).round() as usize).min(Size::LONGEST_SIDE);
    let sizes = [size, Size { rows: grow(size.rows), columns: grow(size.columns) }];
    let inputs = model.rules.shapes.iter().filter(|shape| !shape.is_random()).map(|shape| {
        let case =
            |size, cases| Recipe { problem: model, shape, size: Some(size), seed, cases }.into();
        TimedInput {
            case: Case { name: shape.name.into(), ..case(size, cases) },
            tenfold: measures_scaling.then(|| sizes.map(|size| case(size, 1))),
        }
    });
    Ok(Workload { size: Some(size.to_string()), cases, inputs: inputs.collect() })
}
