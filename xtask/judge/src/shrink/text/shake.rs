//! Gets out of a dead end. When every cut loses the failure, one of those cuts may have it again
//! with a value or two changed.

use super::document::{Document, Place};
use super::reducer::Reducer;
use crate::random::Random;
use crate::shrink::shrinker::Attempt;

/// An input of this many bytes can be read at a glance.
const SHORT_ENOUGH: usize = 10;

pub fn shake(reducer: &mut Reducer, random: &mut Random) -> Option<Attempt> {
    let misses = reducer.near_misses.len();
    if misses == 0 || reducer.bytes() <= SHORT_ENOUGH {
        return None;
    }
    // A format that was drafted from one large input may not fit what is left of it.
    reducer.format =
        reducer.fullest_format.filter(|format| format.values(reducer.oracle.best()).is_some());
    let mut candidate = Document::new(&reducer.near_misses[random.below(misses)]);
    for _ in 0..=random.below(3) {
        disturb(&mut candidate, reducer.best(), random);
    }
    let attempt = reducer.attempt(&candidate);
    // A shaken input is not shaken again, so that each try stays close to the failing input.
    reducer.near_misses.truncate(misses);
    Some(attempt)
}

/// The first line is mostly counts, so it is spared if there is another.
fn any_place(document: &Document, random: &mut Random) -> Option<Place> {
    let may_change = |place: &Place| place.line > 0 || document.lines.len() == 1;
    let places: Vec<Place> = document.places().filter(may_change).collect();
    (!places.is_empty()).then(|| random.pick(&places))
}

/// Changes one word, mostly to something that the failing input has.
fn disturb(document: &mut Document, failing: &Document, random: &mut Random) -> Option<()> {
    let (place, donor) = (any_place(document, random)?, any_place(failing, random)?);
    let mut symbols: Vec<char> = document.word(place).chars().collect();
    match (document.number(place), failing.number(donor)) {
        (Some(old), Some(other)) if symbols.len() < 3 || random.percent(50) => {
            let small = random.below(10) as i128;
            document.set(place, random.pick(&[other, other, other, old + 1, old - 1, small]));
        }
        _ if symbols.is_empty() || failing.word(donor).is_empty() => {}
        _ => {
            let at = random.below(symbols.len());
            symbols[at] = random.pick(&Vec::from_iter(failing.word(donor).chars()));
            document.set(place, String::from_iter(symbols));
        }
    }
    Some(())
}
