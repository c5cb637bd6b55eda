//! The points that a checker gives, and whether they are the full score.

use super::helper::Helper;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::sync::Arc;

/// Scores are printed in decimal, so two that differ by this share of their size are the same.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Points {
    Plain(f64),
    /// Of what the case is worth, from 0 to 1.
    Share(f64),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    #[default]
    Max,
    Min,
}

/// What a case's points are measured against, beside its answer.
#[derive(Clone, Default)]
pub struct Standard {
    /// As the problem states it.
    pub full_score: Option<f64>,
    /// A right solution, to talk to an interactor.
    pub jury: Option<Arc<Helper>>,
}

/// How the points of a case are to be read.
#[derive(Clone, Copy)]
pub struct Scale {
    pub objective: Objective,
    /// The best that the problem allows, if it says.
    pub best: Option<f64>,
}

/// What the checker makes of the jury's own answer.
#[derive(Clone, Copy)]
pub enum Jury {
    Scores(Points),
    /// Accepted outright, with no points.
    IsRight,
    /// There is no answer, or it is not an output.
    Unknown,
}

impl Points {
    pub fn number(self) -> f64 {
        let (Points::Plain(number) | Points::Share(number)) = self;
        number
    }
}

impl Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Points::Plain(points) => write!(out, "{}", rounded(points)),
            Points::Share(share) => write!(out, "{}%", rounded(100.0 * share)),
        }
    }
}

pub fn rounded(score: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (score * 1e6).round() / 1e6 + 0.0
}

impl Scale {
    pub fn new(objective: Option<Objective>, standard: &Standard) -> Scale {
        Scale { objective: objective.unwrap_or_default(), best: standard.full_score }
    }

    /// In words, how `points` are less than the full score, if they are.
    pub fn shortfall(self, points: Points, jury: Jury) -> Option<String> {
        let stated = match points {
            Points::Share(_) => Some(Points::Share(1.0)),
            Points::Plain(_) => self.best.map(Points::Plain),
        };
        let (whose, full) = match (jury, stated) {
            // An answer that is only data for the checker may well score nothing.
            (Jury::Scores(full), None) => ("the jury's answer gets", full),
            (Jury::Scores(full), _) if full.number() != 0.0 => ("the jury's answer gets", full),
            (_, Some(full)) => ("the full score is", full),
            (Jury::IsRight, None) => {
                return Some(format!(
                    "a score of {points}, and the jury's answer is accepted outright"
                ))
            }
            (Jury::Unknown, None) => return self.without_a_standard(points),
        };
        let lack = match self.objective {
            Objective::Max => full.number() - points.number(),
            Objective::Min => points.number() - full.number(),
        };
        (lack > ROUNDING * full.number().abs())
            .then(|| format!("a score of {points}, and {whose} {full}"))
    }

    fn without_a_standard(self, points: Points) -> Option<String> {
        (self.objective == Objective::Max && points.number() <= 0.0)
            .then(|| format!("a score of {points}"))
    }

    /// Whether anything tells what the full score is.
    pub fn knows_full_score(self, points: Points, jury: Jury) -> bool {
        matches!(points, Points::Share(_)) || self.best.is_some() || !matches!(jury, Jury::Unknown)
    }
}
