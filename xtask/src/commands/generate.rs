//! `cargo xtask gen`

use super::flags::PartFlags;
use crate::problems::{self, Found, Request};
use anyhow::{ensure, Context, Result};
use grids::models::{self, Size};
use grids::Shapes;
use judge::format::Shape;
use judge::problem::{export, Family, Generator, Preparer, Problem, Purpose, Suite};
use judge::report::{self, count, say, shown, Status};
use judge::role::Role;
use judge::verdict::view;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A BOJ problem's number or address, a problem's folder, cargo-compete's .yml, or a solver of your own
    problem: Option<PathBuf>,
    /// A built-in problem's or a format's shape, or one of a folder's generators; see --list [default: the first]
    shape: Option<String>,
    /// Rows by columns [default: small for `random`, and otherwise the statement's largest]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The same seed always gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases, where a built-in format has a count [default: 1]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Name the shapes or generators instead
    #[arg(long)]
    list: bool,
    /// Write the judge's whole suite into DIR instead, with its answers and limits
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shape", "size", "seed", "cases", "list"])]
    suite: Option<PathBuf>,
    #[command(flatten)]
    pub parts: PartFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let is_enough = match arguments.suite {
        Some(_) => Problem::has_answers,
        None => Problem::has_generator,
    };
    let open = |name: Option<&Path>| {
        let request = arguments.parts.request(name, is_enough)?;
        problems::open(&Request { is_judging: arguments.suite.is_some(), ..request })
    };
    if arguments.problem.is_none() && !arguments.parts.name_a_program() {
        ensure!(arguments.list, "name a PROBLEM, or pass --format or --generator");
        for model in models::ALL {
            say!("{}:", model.name);
            list(&open(Some(Path::new(model.name)))?.problem.generator().families())?;
        }
        return Ok(Status::Passed);
    }
    // With --format or --validator there need be no PROBLEM before the shape.
    let is_shape = |word: &&str| {
        Shape::ALL
            .iter()
            .any(|shape| word.get(..4) == shape.name().get(..4) && !Path::new(word).is_dir())
    };
    let first = arguments.problem.as_deref().and_then(Path::to_str);
    let lone_shape = first
        .filter(|_| arguments.parts.give_shapes() && arguments.shape.is_none())
        .filter(is_shape);
    let found = open(arguments.problem.as_deref().filter(|_| lone_shape.is_none()))?;
    let (problem, resized) = (&found.problem, resized(&found, arguments)?);
    if let Some(folder) = &arguments.suite {
        let suite = Suite::new(problem, &[])?;
        export::write(problem, &suite, folder)?;
        let wrote = format!("wrote {} to {}", count(suite.tests.len(), "case"), shown(folder));
        say!("{}", view::with_unused(wrote, &suite.unused, false));
        return Ok(Status::Passed);
    }
    ensure!(problem.has_generator(), problem.lacks(Role::Generator));
    let generator = resized.as_ref().map_or(problem.generator(), |shapes| shapes as &dyn Generator);
    if arguments.list {
        return list(&generator.families()).map(|()| Status::Passed);
    }
    let family = lone_shape.or(arguments.shape.as_deref()).map_or(Ok(0), |name| {
        Family::find(&generator.families(), name).with_context(|| {
            let list = arguments
                .parts
                .repeated()
                .gen_with_format(problem.word().as_deref(), "--list".into());
            format!("no shape is called {name:?}; see `{list}`")
        })
    })?;
    let case = generator.case(family, arguments.seed);
    report::print(Preparer::new(problem, Purpose::Verdict).generate(&case)?)?;
    Ok(Status::Passed)
}

/// The built-in shapes at another size, if the flags ask for one.
fn resized(
    found: &Found,
    &Arguments { size, cases, list, .. }: &Arguments,
) -> Result<Option<Shapes>> {
    if list || size.is_none() && cases.is_none() {
        return Ok(None);
    }
    let why = "--size and --cases are for the built-in shapes; a generator takes only a seed";
    Shapes::new(found.shapes().context(why)?, size, cases.unwrap_or(1)).map(Some)
}

fn list(families: &[Family]) -> Result<()> {
    let width = families.iter().map(|family| family.name.len() + 2).fold(16, usize::max);
    for family in families {
        say!("{:width$}{}", family.name, family.about);
    }
    Ok(())
}
