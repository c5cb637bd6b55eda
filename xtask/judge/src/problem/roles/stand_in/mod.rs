//! A testlib validator as a generator. It is built once more, against a stand-in for testlib's `inf`
//! whose reads choose a value and print it. `search.h` has the method.

use super::case::{Case, Drawing, Drawn, Input, Reach, Reason, Skip, Trust};
use super::generators::{seed_of_round, Family, Generator};
use super::helper::Helper;
use crate::files;
use crate::hint::Hint;
use anyhow::{anyhow, ensure, Result};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::Arc;

const STAND_IN: &str = concat!(
    include_str!("values.h"),
    include_str!("words.h"),
    include_str!("stream.h"),
    include_str!("search.h")
);
/// More hints than this would not fit on a command line.
const MOST_HINTS: usize = 200;
/// The stand-in and the validator can disagree, as on a decimal's form. Then another seed is tried.
const TRIES: u64 = 2;

struct Shape {
    name: &'static str,
    about: &'static str,
    /// How many seeds it gets in the judge's suite.
    suite_seeds: u64,
}

const RANDOM: Shape = Shape {
    name: "random",
    about: "small, with any values that the validator allows",
    suite_seeds: 1,
};
const SMALLEST: Shape =
    Shape { name: "smallest", about: "the least that the validator allows", suite_seeds: 1 };
const BOUNDS: Shape =
    Shape { name: "bounds", about: "small, with values at the validator's bounds", suite_seeds: 3 };
const LARGEST: Shape =
    Shape { name: "largest", about: "the validator's largest sizes", suite_seeds: 4 };
const SHAPES: [&Shape; 4] = [&RANDOM, &SMALLEST, &BOUNDS, &LARGEST];

pub struct StandIn {
    program: Arc<Helper>,
    hints: Arc<[OsString]>,
    problem: Option<String>,
    /// It tells these shapes from a format's of the same names.
    prefix: &'static str,
}

impl StandIn {
    /// `None` unless `validator` is one C++ file that uses testlib.
    pub fn of(validator: &Helper, problem: Option<String>, has_format: bool) -> Option<StandIn> {
        let source = String::from_utf8_lossy(&files::read_tidy(&validator.path).ok()?).into_owned();
        let is_testlib = source.contains("testlib.h") && source.contains("registerValidation");
        let text = is_testlib.then(|| format!("#include \"testlib.h\"\n{STAND_IN}\n{source}"))?;
        Some(StandIn {
            program: validator.as_generator(text),
            hints: hints(&source).into_iter().take(MOST_HINTS).map(Into::into).collect(),
            problem,
            prefix: if has_format { "validator-" } else { "" },
        })
    }

    fn shaped(&self, shape: &'static Shape, seed: u64) -> Case {
        let (program, hints) = (self.program.clone(), self.hints.clone());
        let draw = move |attempt: u64| {
            let words = [shape.name.into(), (seed ^ attempt << 32).to_string().into()];
            draw(&program, &[&words, &hints[..]].concat()).map_err(|error| {
                anyhow!(Skip(Reason::Illegal)).context(format!(
                    "the validator's bounds gave no `{}` input: {error:#}",
                    shape.name
                ))
            })
        };
        let name = format!("{}{}", self.prefix, shape.name);
        let origin = Hint::DrawShape { problem: self.problem.as_deref(), shape: &name, seed };
        let is_large = shape.name == LARGEST.name;
        let drawing =
            Drawing { origin: origin.to_string(), draw: Arc::new(draw), tries: TRIES, is_large };
        Case {
            trust: Trust::Extreme,
            ..Case::new(format!("{name} seed {seed}"), Input::Drawn(drawing))
        }
    }
}

fn draw(program: &Helper, arguments: &[OsString]) -> Result<Drawn> {
    ensure!(
        program.program().is_ok(),
        "it uses a part of testlib that the judge cannot stand in for"
    );
    let run = program.call(arguments, None)?;
    ensure!(run.usage.code == Some(0), "its other rules refused every try");
    let reach = |line: &str| {
        let mut words = line.splitn(3, ' ');
        let mut number = || words.next()?.parse().ok();
        Some(Reach { reached: number()?, bound: number()?, name: words.next()?.into() })
    };
    let reaches = String::from_utf8_lossy(&run.stderr).lines().filter_map(reach).collect();
    Ok(Drawn { input: run.stdout, reaches })
}

/// The letters, compared words and numbers in a validator's code, each after the letter of its kind.
/// They suggest what to write where a word has no pattern.
fn hints(source: &str) -> BTreeSet<String> {
    let mut hints = BTreeSet::new();
    for line in source.lines().map(|line| line.split("//").next().unwrap_or_default()) {
        let letters = line.as_bytes().windows(3).filter_map(|three| match three {
            [b'\'', letter, b'\''] if letter.is_ascii_graphic() => {
                Some(format!("l{}", char::from(*letter)))
            }
            _ => None,
        });
        let compared = ["== \"", "!= \""].into_iter().flat_map(|sign| line.split(sign).skip(1));
        let words = compared.filter_map(|rest| Some(format!("w{}", rest.split_once('"')?.0)));
        let numbers = line
            .split(|letter: char| !letter.is_alphanumeric())
            .filter_map(|word| word.parse::<u32>().ok());
        hints.extend(
            letters
                .chain(words)
                .chain(numbers.filter(|&number| number > 0).map(|number| format!("n{number}"))),
        );
    }
    hints
}

impl Generator for StandIn {
    fn families(&self) -> Vec<Family> {
        SHAPES
            .map(|shape| Family {
                name: format!("{}{}", self.prefix, shape.name),
                about: shape.about,
            })
            .into()
    }

    fn case(&self, family: usize, seed: u64) -> Case {
        self.shaped(SHAPES[family], seed)
    }

    fn suite(&self) -> Vec<Case> {
        let cases = |shape: &'static Shape| {
            (1..=shape.suite_seeds).map(move |seed| self.shaped(shape, seed))
        };
        SHAPES.into_iter().flat_map(cases).collect()
    }

    /// A largest input costs as much as many small ones, so the gap between two of them doubles.
    fn draw(&self, seed: u64, round: usize) -> Option<Case> {
        self.program.program().ok()?;
        Some(match round {
            0 => self.shaped(&SMALLEST, seed),
            _ if round > 1 && round.is_power_of_two() => {
                self.shaped(&LARGEST, seed_of_round(seed, round.ilog2() as usize - 1))
            }
            _ if round % 2 == 1 => self.shaped(&BOUNDS, seed_of_round(seed, round / 2)),
            _ => self.shaped(&RANDOM, seed_of_round(seed, round)),
        })
    }

    fn stand_in(&self) -> Option<&Helper> {
        Some(&self.program)
    }
}
