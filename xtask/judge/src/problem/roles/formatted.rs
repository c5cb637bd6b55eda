//! A format as a problem's generator and as its validator.

use super::case::{Case, Drawing, Input, Reason, Skip, Trust};
use super::generators::{seed_of_round, Family, Generator};
use super::validator::Validator;
use crate::files;
use crate::format::{Format, Shape, LIMIT_IN_WORDS};
use crate::report::note;
use anyhow::{anyhow, Result};
use std::path::Path;
use std::sync::{Arc, Once};

/// The judge's suite, small before large: each shape, and how many seeds it gets.
const SUITE: [(Shape, u64); 7] = [
    (Shape::Smallest, 2),
    (Shape::Random, 15),
    (Shape::Bounds, 10),
    (Shape::Ordered, 4),
    (Shape::Medium, 5),
    (Shape::Large, 2),
    (Shape::Largest, 2),
];
/// Under `stress` a largest input costs as much as many small ones, so the gap between two doubles.
const FIRST_LARGEST_ROUND: usize = 25;
pub const STRICTEST_ROUNDS: usize = 40;
const TRIES: u64 = 100;
/// Trying a large input again and again would take minutes.
const TRIES_IF_LARGE: u64 = 4;

/// Says where to get the input of a shape and a seed again.
pub type DescribeOrigin = Box<dyn Fn(&str, u64) -> String + Sync>;

pub struct FormatGenerator {
    pub format: Arc<Format>,
    /// The strictest guess, if `format` is a draft. Its inputs are likelier to be legal, so they come first.
    pub strictest: Option<Arc<Format>>,
    pub trust: Trust,
    pub origin: DescribeOrigin,
}

impl FormatGenerator {
    fn shaped(&self, format: &Arc<Format>, shape: Shape, seed: u64) -> Case {
        let format = format.clone();
        let draw = move |attempt: u64| {
            static SAID: Once = Once::new();
            let drawn = format.draw(shape, seed ^ attempt << 32).map_err(|error| {
                // If the rules allow small inputs, they are not at fault.
                match format.draw(Shape::Random, 1) {
                    Ok(_) => anyhow!(Skip(Reason::Illegal)).context(format!(
                        "found no `{}` input; try another shape or seed",
                        shape.name()
                    )),
                    Err(_) => error,
                }
            })?;
            if drawn.is_cut_short {
                SAID.call_once(|| {
                    note!("the bounds allow more, but `largest` stops at {LIMIT_IN_WORDS}")
                });
            }
            Ok(drawn.input.into())
        };
        let is_large = matches!(shape, Shape::Large | Shape::Largest);
        let (origin, tries) =
            ((self.origin)(shape.name(), seed), if is_large { TRIES_IF_LARGE } else { TRIES });
        let input = Input::Drawn(Drawing { origin, draw: Arc::new(draw), tries, is_large });
        Case { trust: self.trust, ..Case::new(format!("{} seed {seed}", shape.name()), input) }
    }
}

/// Small inputs with ties come first, then bounds, special shapes and size.
fn shape_of_round(round: usize) -> Shape {
    match (round, round % 20) {
        (..16, _) => Shape::Random,
        (16..20, _) => Shape::Smallest,
        _ if (round / FIRST_LARGEST_ROUND).is_power_of_two()
            && round.is_multiple_of(FIRST_LARGEST_ROUND) =>
        {
            Shape::Largest
        }
        (40.., 5) => Shape::Large,
        (_, 0 | 2 | 4 | 6 | 8 | 12) => Shape::Bounds,
        (_, 14 | 15) => Shape::Ordered,
        (_, 3 | 7 | 11 | 13 | 17 | 19) => Shape::Medium,
        _ => Shape::Random,
    }
}

impl Generator for FormatGenerator {
    fn families(&self) -> Vec<Family> {
        Shape::ALL.map(|shape| Family { name: shape.name().into(), about: shape.about() }).into()
    }

    fn case(&self, family: usize, seed: u64) -> Case {
        self.shaped(&self.format, Shape::ALL[family], seed)
    }

    fn suite(&self) -> Vec<Case> {
        let cases =
            |(shape, seeds)| (1..=seeds).map(move |seed| self.shaped(&self.format, shape, seed));
        SUITE.into_iter().flat_map(cases).collect()
    }

    fn draw(&self, seed: u64, round: usize) -> Option<Case> {
        let strictest = self.strictest.as_ref().filter(|_| round < STRICTEST_ROUNDS);
        let shape = shape_of_round(round);
        // The largest inputs take their own seeds in turn, since each seed gives another kind.
        let turn = if shape == Shape::Largest {
            (round / FIRST_LARGEST_ROUND).ilog2() as usize
        } else {
            round
        };
        Some(self.shaped(strictest.unwrap_or(&self.format), shape, seed_of_round(seed, turn)))
    }
}

impl Validator for Arc<Format> {
    fn objection(&self, input: &Path) -> Result<Option<String>> {
        Ok(Format::objection(self, &files::read(input)?))
    }
}
