//! A model as the judge's generator, validator and reference.

use crate::models::{self, Grid, Model, Parser, Recipe, Size};
use anyhow::{ensure, Result};
use judge::files;
use judge::problem::{Case, Drawing, Family, Generator, Input, Parts, Reference, Rule, Validator};
use judge::program::Limits;
use judge::report::count;
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

/// All three statements give these.
const LIMITS: Limits = Limits::new(1.0, 256);

pub fn parts(model: &'static Model) -> Parts {
    Parts {
        name: Some(model.name.into()),
        limits: Some(LIMITS),
        generator: Some(Box::new(Shapes { model, size: None, cases: 1 })),
        validator: Some(Box::new(BuiltIn(model))),
        reference: Some(Box::new(BuiltIn(model))),
        is_on_boj: true,
        rule: Some(Rule::Boj),
        ..Parts::default()
    }
}

struct BuiltIn(&'static Model);

impl Validator for BuiltIn {
    fn objection(&self, input: &Path) -> Result<Option<String>> {
        Ok(self.0.parse_strictly(&files::read(input)?).err().map(|error| format!("{error:#}")))
    }
}

impl Reference for BuiltIn {
    fn answer(&self, input: &Path) -> Result<Vec<u8>> {
        let text = files::read(input)?;
        let grids: Vec<Grid> = Parser::new(self.0, &text[..]).collect::<Result<_>>()?;
        Ok(self.0.output(&grids).into())
    }
}

impl Display for BuiltIn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the built-in reference of {}", self.0.name)
    }
}

/// A model's shapes, with the size and the number of cases that one gets when asked for by name.
pub struct Shapes {
    model: &'static Model,
    size: Option<Size>,
    cases: usize,
}

impl Shapes {
    /// Fails if the statement does not allow such an input.
    pub fn new(model: &'static Model, size: Option<Size>, cases: usize) -> Result<Shapes> {
        let (name, most) = (model.name, model.most_cases());
        let (longest, actors) = (model.longest_side, model.rules.actors);
        ensure!(
            (1..=most).contains(&cases),
            "an input of {name} has at least 1 and at most {}",
            count(most, "case")
        );
        if let Some(size) = size {
            ensure!(
                size.rows.max(size.columns) <= longest,
                "a side of {name} is at most {longest}"
            );
            let least = count(actors, "cell");
            ensure!(size.cells() >= actors, "a grid of {name} needs at least {least}");
        }
        Ok(Shapes { model, size, cases })
    }
}

impl Generator for Shapes {
    fn families(&self) -> Vec<Family> {
        let shapes = self.model.rules.shapes.iter();
        shapes.map(|shape| Family { name: shape.name.into(), about: shape.about }).collect()
    }

    fn case(&self, family: usize, seed: u64) -> Case {
        let &Shapes { model, size, cases } = self;
        Recipe { problem: model, shape: &model.rules.shapes[family], size, seed, cases }.into()
    }

    fn suite(&self) -> Vec<Case> {
        models::suite(self.model).into_iter().map(Case::from).collect()
    }

    fn draw(&self, seed: u64, round: usize) -> Option<Case> {
        let (model, origin) = (self.model, format!("draw {} of seed {seed}", round + 1));
        Some(Case::new(
            origin.clone(),
            drawn(origin, move || model.input(&models::draw(model, seed, round))),
        ))
    }
}

impl From<Recipe> for Case {
    fn from(recipe: Recipe) -> Case {
        let size = recipe.size.map_or(String::new(), |size| format!(" {size}"));
        let name = format!("{}{size} seed {}", recipe.shape.name, recipe.seed);
        Case::new(name, drawn(recipe.command(), move || recipe.problem.input(&recipe.grids())))
    }
}

fn drawn(origin: String, draw: impl Fn() -> String + Send + Sync + 'static) -> Input {
    let draw = Arc::new(move |_| Ok(draw().into_bytes().into()));
    Input::Drawn(Drawing { origin, draw, tries: 1, is_large: false })
}
