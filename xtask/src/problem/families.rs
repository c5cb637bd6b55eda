//! A problem's inputs by name: a model's shapes, or a folder's generators.

use super::definition::Problem;
use super::roles::{Case, Input, Role};
use crate::files;
use crate::models::{Model, Recipe, Size};
use crate::report::{count, invocation, quoted};
use anyhow::{ensure, Context, Result};

pub struct Family {
    pub name: String,
    pub about: &'static str,
}

/// Which input is wanted. Only a model's shapes take a size or a number of cases.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    /// The first, if none is named.
    pub family: Option<&'a str>,
    pub seed: u64,
    pub size: Option<Size>,
    pub cases: Option<usize>,
}

impl Problem {
    /// There is at least one.
    pub fn families(&self) -> Result<Vec<Family>> {
        if let Some(model) = self.generators.model() {
            return Ok(model
                .rules
                .shapes
                .iter()
                .map(|it| Family { name: it.name.into(), about: it.about })
                .collect());
        }
        ensure!(!self.generators.is_empty(), self.lacks(Role::Generator));
        let seeded = self.generators.seeded().iter().map(|_| "an input for each seed");
        let abouts = seeded.chain(std::iter::repeat("always the same input"));
        let names = self.generators.helpers().map(|helper| files::name_of(&helper.path));
        Ok(names.zip(abouts).map(|(name, about)| Family { name, about }).collect())
    }

    pub fn case(&self, order: &Order) -> Result<Case> {
        let families = self.families()?;
        // `generator_tree.cpp` also goes by `generator_tree` and by `tree`.
        let is_called = |family: &Family, name: &str| {
            let stem = family.name.rsplit_once('.').map(|(stem, _)| stem);
            stem.is_some_and(|stem| {
                stem == name || stem.split_once('_').is_some_and(|it| it.1 == name)
            })
        };
        let find = |name: &str| {
            let exact = families.iter().position(|family| family.name == name);
            exact.or_else(|| families.iter().position(|it| is_called(it, name))).with_context(
                || {
                    format!(
                        "no shape is called {name:?}; see `{} gen {} --list`",
                        invocation(),
                        quoted(&self.name)
                    )
                },
            )
        };
        let place = order.family.map_or(Ok(0), find)?;
        if let Some(model) = self.generators.model() {
            return Ok(recipe(model, place, order)?.into());
        }
        ensure!(
            order.size.is_none() && order.cases.is_none(),
            "--size and --cases are for the built-in shapes; a generator takes only a seed"
        );
        Ok(self.generators.one_of_each(order.seed).swap_remove(place))
    }

    /// The input, which the validator has passed if there is one.
    pub fn generate(&self, order: &Order) -> Result<Vec<u8>> {
        let case = self.case(order)?;
        if matches!(case.input, Input::Recipe(_)) {
            return case.bytes();
        }
        let folder = crate::program::scratch_folder()?;
        let file = folder.path().join("input");
        self.write_generated(&case, &file).with_context(|| case.fault())?;
        files::read(&file)
    }
}

fn recipe(
    model: &'static Model,
    shape: usize,
    &Order { size, seed, cases, .. }: &Order,
) -> Result<Recipe> {
    let (name, most, longest, actors) =
        (model.name, model.most_cases(), model.longest_side, model.rules.actors);
    let cases = cases.unwrap_or(1);
    ensure!(
        (1..=most).contains(&cases),
        "an input of {name} has at least 1 and at most {}",
        count(most, "case")
    );
    if let Some(size) = size {
        ensure!(size.rows.max(size.columns) <= longest, "a side of {name} is at most {longest}");
        ensure!(
            size.cells() >= actors,
            "a grid of {name} needs at least {}",
            count(actors, "cell")
        );
    }
    Ok(Recipe { problem: model, shape: &model.rules.shapes[shape], size, seed, cases })
}
