//! Shrinks any text. `cuts` needs a format, and edits the input's values. The other passes see only
//! lines of words, and where a format fits, it mends each of their candidates.

mod counted;
mod cuts;
pub(super) mod document;
mod loose;
mod numbers;
mod reducer;
mod shake;

use super::shrinker::{Attempt, Oracle, Shrinker};
use crate::format::draft::{Detail, Draft};
use crate::format::Format;
use crate::random::Random;
use reducer::Reducer;

/// The first stages give up early on each cut, so that every pass gets its turn on a long input.
const PATIENCE_OF_STAGES: [usize; 2] = [12, 150];
/// A format makes each shaken input legal, so that few tries are enough.
const SHAKES_WITH_A_FORMAT: usize = 40;
/// A validator program refuses many shaken inputs, and those tries are lost.
const SHAKES_WITH_A_VALIDATOR: usize = 300;

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    patience: usize,
    format: Option<&'a Format>,
}

/// `formats` may describe the input, and the one that says most comes first. If that one is also
/// the validator, then text that does not fit it is never tried.
pub fn shrink(oracle: &mut dyn Oracle, formats: &[&Format], is_format_the_validator: bool) {
    let mut stages = Vec::new();
    for patience in PATIENCE_OF_STAGES {
        stages.extend(formats.iter().map(|&format| Stage { patience, format: Some(format) }));
        stages.extend((!is_format_the_validator).then_some(Stage { patience, format: None }));
    }
    let shakes =
        if is_format_the_validator { SHAKES_WITH_A_FORMAT } else { SHAKES_WITH_A_VALIDATOR };
    if std::str::from_utf8(oracle.best()).is_ok() {
        Reducer::new(oracle, formats.first().copied()).shrink(&stages, shakes);
    }
}

impl<'a> Shrinker for Reducer<'a> {
    type Stage = Stage<'a>;

    fn oracle(&self) -> &dyn Oracle {
        self.oracle
    }

    fn patience(&self) -> usize {
        self.patience
    }

    fn cut(&mut self, Stage { patience, format }: Stage<'a>) {
        (self.patience, self.format) = (patience, format);
        while let Some(format) = format {
            // The slower passes wait until these cuts take less than a quarter of the input.
            let before = self.bytes();
            cuts::cut(self, format);
            if self.bytes() >= before * 3 / 4 {
                break;
            }
        }
        loose::trim_lines(self);
        if format.is_none() {
            counted::cut(self);
            loose::cut_lines_and_words(self);
        }
        loose::cut_characters(self);
        numbers::lower(self);
        loose::plainer_symbols(self);
    }

    fn shake(&mut self, random: &mut Random) -> Option<Attempt> {
        shake::shake(self, random)
    }
}

/// The layout of a failing input with the relations that were guessed, and then without them, since
/// they may be only a habit of the generator's.
pub fn drafts(
    mut samples: Vec<Vec<u8>>,
    failing: &[u8],
    is_legal: impl Fn(&[u8]) -> bool,
) -> Vec<Format> {
    samples.push(failing.to_vec());
    let draft = Draft::new(&samples).or_else(|_| Draft::new(&samples[samples.len() - 1..]));
    let Ok(mut draft) = draft else { return Vec::new() };
    let trimmed = String::from_utf8_lossy(failing).replace(" \n", "\n");
    draft.keeps_blanks = trimmed.len() < failing.len() && !is_legal(trimmed.as_bytes());
    [Detail::Relations, Detail::Layout].iter().flat_map(|&detail| draft.format(detail)).collect()
}
