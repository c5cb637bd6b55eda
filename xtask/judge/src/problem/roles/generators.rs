//! An input for a seed: the trait, and its implementation by a problem's own programs.

use super::case::{Case, GeneratorProgram, Input};
use super::helper::Helper;
use crate::files;

/// The judge's suite has about this many seeded inputs, and at least that many of each generator.
const SUITE_INPUTS: usize = 40;
const LEAST_SEEDS: usize = 5;
/// `stress --seed 1` passes 1, 2, 3 and so on, and each further seed starts this much later.
const ROUNDS_APART: u64 = 1_000_000;
/// Many generators read their seed into an `int`.
const LARGEST_SEED: u64 = i32::MAX as u64;

pub fn seed_of_round(seed: u64, round: usize) -> u64 {
    let start = seed.wrapping_sub(1).wrapping_mul(ROUNDS_APART) % LARGEST_SEED;
    (start + round as u64) % LARGEST_SEED + 1
}

/// A kind of input, which `gen` can be asked for by name.
pub struct Family {
    pub name: String,
    pub about: &'static str,
}

impl Family {
    /// The place of the family that is called `name`.
    pub fn find(families: &[Family], name: &str) -> Option<usize> {
        let exact = families.iter().position(|family| family.name == name);
        exact.or_else(|| families.iter().position(|family| family.goes_by(name)))
    }

    /// `generator_tree.cpp` also goes by `generator_tree` and by `tree`.
    fn goes_by(&self, name: &str) -> bool {
        let Some((stem, _)) = self.name.rsplit_once('.') else { return false };
        stem == name || stem.split_once('_').is_some_and(|(_, suffix)| suffix == name)
    }
}

pub trait Generator: Sync {
    fn families(&self) -> Vec<Family>;

    /// `family` is a place in [`Generator::families`].
    fn case(&self, family: usize, seed: u64) -> Case;

    /// Its part of the judge's suite.
    fn suite(&self) -> Vec<Case>;

    /// The endless series that `stress` tries, unless nothing takes a seed.
    fn draw(&self, seed: u64, round: usize) -> Option<Case>;

    /// The inputs that take no seed.
    fn fixed(&self) -> &[Case] {
        &[]
    }

    /// Warns of each program whose input is not decided by its seed.
    fn check_seeds(&self) {}

    /// The problem's own programs that it runs.
    fn helpers(&self) -> Vec<&Helper> {
        Vec::new()
    }

    /// The program that was made of the validator, if it runs that. It need not build.
    fn stand_in(&self) -> Option<&Helper> {
        None
    }
}

/// Several sources of inputs as one. Under `stress` they take turns.
impl Generator for Vec<Box<dyn Generator>> {
    fn families(&self) -> Vec<Family> {
        self.iter().flat_map(|source| source.families()).collect()
    }

    fn case(&self, family: usize, seed: u64) -> Case {
        let places = self
            .iter()
            .flat_map(|source| (0..source.families().len()).map(move |own| (source, own)));
        let (source, own) = Vec::from_iter(places)[family];
        source.case(own, seed)
    }

    fn suite(&self) -> Vec<Case> {
        self.iter().flat_map(|source| source.suite()).collect()
    }

    fn draw(&self, seed: u64, round: usize) -> Option<Case> {
        let seeded = Vec::from_iter(self.iter().filter(|source| source.draw(seed, 0).is_some()));
        seeded[round.checked_rem(seeded.len())?].draw(seed, round / seeded.len())
    }

    fn fixed(&self) -> &[Case] {
        self.first().map_or(&[], |source| source.fixed())
    }

    fn check_seeds(&self) {
        self.iter().for_each(|source| source.check_seeds());
    }

    fn helpers(&self) -> Vec<&Helper> {
        self.iter().flat_map(|source| source.helpers()).collect()
    }

    fn stand_in(&self) -> Option<&Helper> {
        self.iter().find_map(|source| source.stand_in())
    }
}

pub struct GeneratorPrograms {
    pub seeded: Vec<GeneratorProgram>,
    /// The `singlegen` programs.
    pub fixed: Vec<Case>,
}

impl GeneratorPrograms {
    pub fn unless_empty(self) -> Option<Box<dyn Generator>> {
        (!self.helpers().is_empty()).then(|| Box::new(self) as _)
    }
}

impl GeneratorProgram {
    pub fn case(&self, seed: Option<u64>) -> Case {
        let file = files::name_of(&self.helper.path);
        let name = seed.map_or(file.clone(), |seed| format!("{file} seed {seed}"));
        Case::new(name, Input::Generated { generator: self.clone(), seed })
    }
}

impl Generator for GeneratorPrograms {
    fn families(&self) -> Vec<Family> {
        let seeded = self.seeded.iter().map(|_| "an input for each seed");
        let abouts = seeded.chain(std::iter::repeat("always the same input"));
        let names = self.helpers().into_iter().map(|helper| files::name_of(&helper.path));
        names.zip(abouts).map(|(name, about)| Family { name, about }).collect()
    }

    fn case(&self, family: usize, seed: u64) -> Case {
        match self.seeded.get(family) {
            Some(generator) => generator.case(Some(seed)),
            None => self.fixed[family - self.seeded.len()].clone(),
        }
    }

    /// The fixed inputs are the large ones, so they come last.
    fn suite(&self) -> Vec<Case> {
        let seeds = (SUITE_INPUTS / self.seeded.len().max(1)).max(LEAST_SEEDS) as u64;
        let seeded = (1..=seeds)
            .flat_map(|seed| self.seeded.iter().map(move |generator| generator.case(Some(seed))));
        seeded.chain(self.fixed.iter().cloned()).collect()
    }

    fn draw(&self, seed: u64, round: usize) -> Option<Case> {
        let generator = &self.seeded[round.checked_rem(self.seeded.len())?];
        Some(generator.case(Some(seed_of_round(seed, round))))
    }

    fn check_seeds(&self) {
        self.seeded.iter().for_each(GeneratorProgram::check_seeds);
    }

    fn fixed(&self) -> &[Case] {
        &self.fixed
    }

    fn helpers(&self) -> Vec<&Helper> {
        let fixed = self.fixed.iter().filter_map(|case| match &case.input {
            Input::Generated { generator, .. } => Some(generator),
            _ => None,
        });
        self.seeded.iter().chain(fixed).map(|generator| &*generator.helper).collect()
    }
}
