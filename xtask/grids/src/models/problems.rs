//! What each statement says.

use super::model::{Cases, Model, Rules, Story};
use super::{fire, shapes, swans};
use anyhow::{Context, Result};

pub const ALL: [&Model; 3] = [&BOJ4179, &BOJ5427, &BOJ3197];

pub fn named(name: &str) -> Option<&'static Model> {
    ALL.into_iter().find(|model| model.name == name)
}

pub fn find(name: &str) -> Result<&'static Model> {
    let known = ALL.map(|model| model.name).join(", ");
    named(name).with_context(|| format!("only {known} can be explained, and not {name:?}"))
}

pub const BOJ4179: Model = Model {
    name: "boj4179",
    symbols: &['.', '#', 'J', 'F'],
    width_first: false,
    cases: Cases::OneOrCounted,
    longest_side: 1000,
    rules: &FIRE,
};

pub const BOJ5427: Model = Model {
    name: "boj5427",
    symbols: &['.', '#', '@', '*'],
    width_first: true,
    cases: Cases::Counted { most: 100 },
    longest_side: 1000,
    rules: &FIRE,
};

pub const BOJ3197: Model = Model {
    name: "boj3197",
    symbols: &['.', 'X', 'L'],
    width_first: false,
    cases: Cases::One,
    longest_side: 1500,
    rules: &SWANS,
};

const FIRE: Rules = Rules {
    story: Story::Fire,
    actors: 1,
    simulate: fire::simulate,
    search: fire::search,
    shapes: shapes::fire::SHAPES,
};

const SWANS: Rules = Rules {
    story: Story::Swans,
    actors: 2,
    simulate: swans::simulate,
    search: swans::search,
    shapes: shapes::lake::SHAPES,
};
