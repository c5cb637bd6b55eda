//! An input for a seed: a model's shapes, or a problem's own programs.

use super::case::{Case, Generator, Input};
use super::helper::Helper;
use crate::files;
use crate::models::{self, Model, Recipe};

/// The judge's suite has about this many seeded inputs, and at least that many of each generator.
const SUITE_INPUTS: usize = 40;
const LEAST_SEEDS: usize = 5;
/// `stress --seed 1` passes 1, 2, 3 and so on, and each further seed starts this much later.
const ROUNDS_APART: u64 = 1_000_000;
/// Many generators read their seed into an `int`.
const LARGEST_SEED: u64 = i32::MAX as u64;

pub enum Generators {
    Shapes(&'static Model),
    Programs {
        seeded: Vec<Generator>,
        /// The `singlegen` programs.
        fixed: Vec<Case>,
    },
}

impl Generator {
    pub fn case(&self, seed: Option<u64>) -> Case {
        let file = files::name_of(&self.helper.path);
        let name = seed.map_or(file.clone(), |seed| format!("{file} seed {seed}"));
        Case::new(name, Input::Generated { generator: self.clone(), seed })
    }
}

impl From<Recipe> for Case {
    fn from(recipe: Recipe) -> Case {
        let size = recipe.size.map_or(String::new(), |size| format!(" {size}"));
        Case::new(
            format!("{}{size} seed {}", recipe.shape.name, recipe.seed),
            Input::Recipe(recipe),
        )
    }
}

impl Generators {
    pub const NONE: Generators = Generators::Programs { seeded: Vec::new(), fixed: Vec::new() };

    pub fn model(&self) -> Option<&'static Model> {
        match self {
            Generators::Shapes(model) => Some(model),
            Generators::Programs { .. } => None,
        }
    }

    pub fn seeded(&self) -> &[Generator] {
        match self {
            Generators::Shapes(_) => &[],
            Generators::Programs { seeded, .. } => seeded,
        }
    }

    pub fn fixed(&self) -> &[Case] {
        match self {
            Generators::Shapes(_) => &[],
            Generators::Programs { fixed, .. } => fixed,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.model().is_none() && self.seeded().is_empty() && self.fixed().is_empty()
    }

    /// The seeded programs, and then the fixed ones.
    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let fixed = self.fixed().iter().filter_map(|case| match &case.input {
            Input::Generated { generator, .. } => Some(generator),
            _ => None,
        });
        self.seeded().iter().chain(fixed).map(|generator| &*generator.helper)
    }

    /// One case of each program, in the order of [`Generators::helpers`].
    pub fn one_of_each(&self, seed: u64) -> Vec<Case> {
        let seeded = self.seeded().iter().map(|generator| generator.case(Some(seed)));
        seeded.chain(self.fixed().iter().cloned()).collect()
    }

    /// Their part of the judge's suite. The fixed inputs are the large ones, so they come last.
    pub fn suite(&self) -> Vec<Case> {
        if let Some(model) = self.model() {
            return models::suite(model).into_iter().map(Case::from).collect();
        }
        let seeds = (SUITE_INPUTS / self.seeded().len().max(1)).max(LEAST_SEEDS) as u64;
        let seeded =
            (1..=seeds).flat_map(|seed| self.seeded().iter().map(move |it| it.case(Some(seed))));
        seeded.chain(self.fixed().iter().cloned()).collect()
    }

    /// The endless series that `stress` tries, unless nothing takes a seed.
    pub fn draw(&self, seed: u64, round: usize) -> Option<Case> {
        if let Some(model) = self.model() {
            let input = Input::Drawn { model, seed, round };
            return Some(Case::new(input.origin(), input));
        }
        let generator = &self.seeded()[round.checked_rem(self.seeded().len())?];
        let start = seed.wrapping_sub(1).wrapping_mul(ROUNDS_APART) % LARGEST_SEED;
        Some(generator.case(Some((start + round as u64) % LARGEST_SEED + 1)))
    }
}
