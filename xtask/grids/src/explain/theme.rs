//! The words and colours of a story, which every view shares.

use serde::Serialize;

#[derive(Serialize)]
pub struct Theme {
    pub unit: &'static str,
    /// The name of each kind of cell, in the order of [`crate::models::Kind::ALL`].
    pub kinds: &'static [&'static str],
    pub spread: Wording,
    /// One for each table of [`super::Replay::reach`].
    pub reach: &'static [Wording],
    /// Whether the spread opens cells, as melting does. Otherwise it closes them, as fire does.
    pub opens: bool,
    pub legend: &'static [Key],
}

/// How to speak of one table of times.
#[derive(Serialize)]
pub struct Wording {
    pub title: &'static str,
    /// The words before a unit and a number, such as "fire in" for "fire in minute 3".
    pub arrives: &'static str,
    pub never: &'static str,
}

/// One line of the legend. The hues follow Okabe and Ito's palette for colour-blind readers.
#[derive(Serialize)]
pub struct Key {
    pub paint: Paint,
    pub colour: u32,
    pub label: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Paint {
    Untouched,
    Wall,
    Spread,
    /// A cell that the runner or the first swan has reached.
    Reached,
    ReachedBySecond,
    ReachedByBoth,
    Route,
    Decisive,
    /// A swan, or the runner's start.
    Actor,
    Runner,
    Exit,
    Seam,
}
