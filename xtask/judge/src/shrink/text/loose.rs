//! Cuts the lines, words and characters that nothing counts, and makes symbols plainer.

use super::document::Place;
use super::reducer::Reducer;
use crate::shrink::shrinker::{dropped, filtered};
use std::collections::BTreeSet;

/// Symbols are made plainer only once the input is this short, as that saves no bytes.
const MOST_PLAIN_BYTES: usize = 2000;

pub fn trim_lines(reducer: &mut Reducer) {
    let mut trimmed = reducer.best().clone();
    trimmed.lines.iter_mut().for_each(|line| line.ends_with_blank = false);
    reducer.attempt(&trimmed);
}

pub fn cut_lines_and_words(reducer: &mut Reducer) {
    reducer.reduce_text(reducer.best().lines.len(), |document, kept| document.keep_lines(kept));
    let widths = reducer.best().lines.iter().map(|line| line.words.len()).enumerate();
    let wide = Vec::from_iter(widths.filter(|&(_, width)| width > 1).take(reducer.patience));
    for (line, width) in wide {
        let first = Place { line, word: 0 };
        reducer.reduce_text(width, |document, kept| document.keep_words(first, kept));
    }
}

/// Cuts from all the longest words at once, in case their lengths must match, and then from each word.
pub fn cut_characters(reducer: &mut Reducer) {
    let document = reducer.best();
    let is_string = |&place: &Place| {
        document.length(place) > if document.number(place).is_some() { 3 } else { 1 }
    };
    let places: Vec<Place> = document.places().filter(is_string).collect();
    let most = places.iter().map(|&place| document.length(place)).max();
    let mut longest = places.clone();
    longest.retain(|&place| Some(document.length(place)) == most);
    let singles = places.chunks(1).take(reducer.patience);
    for group in (longest.len() > 1).then_some(&longest[..]).into_iter().chain(singles) {
        reducer.reduce_text(reducer.best().length(group[0]), |document, kept| {
            for &place in group {
                document.set(place, filtered::<_, String>(document.word(place).chars(), kept));
            }
        });
    }
}

/// Turns symbols into the first two of those in use, so that what is left stands out.
pub fn plainer_symbols(reducer: &mut Reducer) {
    if reducer.bytes() > MOST_PLAIN_BYTES {
        return;
    }
    let document = reducer.best();
    let is_row = |&place: &Place| {
        let is_alone = place.line > 0 && document.width(place.line) == Some(1);
        let is_row_of_digits = is_alone && document.length(place) > 2;
        document.word(place).is_ascii() && (document.number(place).is_none() || is_row_of_digits)
    };
    let places: Vec<Place> = document.places().filter(is_row).collect();
    let used = BTreeSet::from_iter(places.iter().flat_map(|&place| document.word(place).chars()));
    for plain in used.into_iter().take(2) {
        let mut cells = Vec::new();
        for &place in &places {
            let later = reducer.best().word(place).match_indices(|symbol| symbol > plain);
            cells.extend(later.map(|(at, _)| (place, at)));
        }
        reducer.reduce_text(cells.len(), |document, kept| {
            for (place, at) in dropped(&cells, kept) {
                let word = document.word(place);
                document.set(place, format!("{}{plain}{}", &word[..at], &word[at + 1..]));
            }
        });
    }
}
