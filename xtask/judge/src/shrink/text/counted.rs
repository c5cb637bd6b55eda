//! Cuts lines or words together with the number that may count them, for text that no layout fits,
//! such as a triangle or lines of any length.

use super::document::{Document, Place};
use super::reducer::Reducer;
use std::ops::Range;

/// A count stands among this many words at the start of its line.
const LATEST_WORD: usize = 3;
/// The lines after a count's own in which its list may be.
const FARTHEST_LIST: usize = 2;

/// What a count may stand for.
enum Items {
    Lines(Vec<Range<usize>>),
    /// The words of a line from this one on.
    Words(Place),
}

pub fn cut(reducer: &mut Reducer) {
    let mut tried = 0;
    for line in 0..reducer.best().lines.len() {
        for place in (0..LATEST_WORD).map(|word| Place { line, word }) {
            let count = reducer.best().number(place).and_then(|number| number.try_into().ok());
            let Some(count @ 2..) = count else { continue };
            let guesses = guesses(reducer.best(), place, count);
            tried += guesses.len();
            guesses.iter().any(|items| {
                reducer.reduce_text(count, |document, kept| keep(document, place, items, kept))
            });
        }
        if tried > reducer.patience || line > 10 * reducer.patience || reducer.oracle.is_over() {
            return;
        }
    }
}

fn guesses(document: &Document, place: Place, count: usize) -> Vec<Items> {
    let (next, end, mut guesses) = (place.line + 1, document.lines.len(), Vec::new());
    if count <= end - next && document.width(place.line) <= Some(LATEST_WORD) {
        // Cases are taken to start with lines as wide as the first case's.
        let starts_a_case = |&line: &usize| document.width(line) == document.width(next);
        let starts = Vec::from_iter((next..end).filter(starts_a_case));
        if starts.len().is_multiple_of(count) && starts.len() < end - next {
            let starts = Vec::from_iter(starts.iter().step_by(starts.len() / count).chain([&end]));
            guesses.push(Items::Lines(starts.windows(2).map(|pair| *pair[0]..*pair[1]).collect()));
        }
        let mut firsts = vec![next, end - count];
        firsts.dedup();
        let lines = |first: usize| (first..first + count).map(|line| line..line + 1).collect();
        guesses.extend(firsts.into_iter().map(|first| Items::Lines(lines(first))));
    }
    let lists = (next..next + FARTHEST_LIST).map(|line| Place { line, word: 0 });
    let lists = lists.chain([Place { word: place.word + 1, ..place }]);
    let has_count = |first: &Place| document.width(first.line) == Some(first.word + count);
    guesses.extend(lists.filter(has_count).map(Items::Words));
    guesses
}

fn keep(document: &mut Document, count: Place, items: &Items, kept: &[bool]) {
    document.set(count, kept.iter().filter(|&&is_kept| is_kept).count());
    match items {
        Items::Lines(blocks) => {
            let mut kept_lines = vec![true; document.lines.len()];
            for (block, &is_kept) in blocks.iter().zip(kept) {
                kept_lines[block.clone()].fill(is_kept);
            }
            document.keep_lines(&kept_lines);
        }
        Items::Words(first) => document.keep_words(*first, kept),
    }
}
