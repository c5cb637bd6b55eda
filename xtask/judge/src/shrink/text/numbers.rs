//! Brings numbers toward zero: many at once, then those that are equal or go together, then each.

use super::document::{Document, Place};
use super::reducer::Reducer;
use crate::shrink::shrinker::{dropped, Attempt};
use std::collections::BTreeMap;

/// In lines up to this wide each column has its own meaning, as in `from to weight`.
const WIDEST_RECORD: usize = 4;
/// Pairs are tried among no more numbers than this.
const MOST_PAIRED: usize = 10;
/// Every value up to this is tried, since a failure may skip some of them.
const SMALL: i128 = 4;

pub fn lower(reducer: &mut Reducer) {
    for group in groups(reducer.best()).into_iter().take(reducer.patience) {
        lower_together(reducer, &group);
    }
    let places = numbers(reducer.best());
    let by_value = grouped(&places, &|place| reducer.best().number(place).unwrap_or(0));
    let equals = by_value.into_iter().take(reducer.patience);
    let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let pairs = pairs.map(|pair| pair.map(|at| places[at]).to_vec());
    let singles = places.iter().take(2 * reducer.patience).map(|&place| vec![place]);
    for places in equals.chain(singles).chain(pairs.take_while(|_| places.len() <= MOST_PAIRED)) {
        lower_in_step(reducer, &places);
    }
}

fn numbers(document: &Document) -> Vec<Place> {
    document.places().filter(|&place| document.number(place).is_some()).collect()
}

/// The sets of two or more places that have the same key, in the order of the keys.
fn grouped(places: &[Place], key: &dyn Fn(Place) -> i128) -> Vec<Vec<Place>> {
    let mut groups: BTreeMap<i128, Vec<Place>> = BTreeMap::new();
    places.iter().for_each(|&place| groups.entry(key(place)).or_default().push(place));
    groups.into_values().filter(|group| group.len() > 1).collect()
}

/// Sets of numbers that are likely of one kind: all, all but the header's, and each column.
fn groups(document: &Document) -> Vec<Vec<Place>> {
    let all = numbers(document);
    let body: Vec<Place> = all.iter().copied().filter(|place| place.line > 0).collect();
    // Each column of the records of each width is a group, and all longer lines are one more.
    let columns = grouped(&body, &|place| match document.width(place.line) {
        Some(width @ ..=WIDEST_RECORD) => (width * WIDEST_RECORD + place.word) as i128,
        _ => i128::MAX,
    });
    let but_first = all.iter().copied().skip(1).collect();
    let mut groups = [vec![all, but_first, body], columns].concat();
    groups.retain(|group| group.len() > 1);
    groups.dedup();
    groups
}

/// Lowers the numbers in ways that keep their order, and then sets as many as it can to one value.
fn lower_together(reducer: &mut Reducer, group: &[Place]) {
    let sizes = |document: &Document| -> Vec<i128> {
        let numbers = group.iter().filter_map(|&place| document.number(place));
        let mut sizes: Vec<i128> = numbers.map(i128::abs).filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    };
    let ranks = sizes(reducer.best());
    let rank = |number: i128| ranks.partition_point(|&size| size <= number.abs()) as i128;
    still_fails(reducer, group, |old| old.signum() * rank(old));
    for divisor in [1000, 10, 2] {
        while still_fails(reducer, group, |old| old.signum() * (old.abs() / divisor).max(1)) {}
    }
    let least = sizes(reducer.best()).first().copied().unwrap_or(1);
    for target in [0, 1].into_iter().chain((least > 1).then_some(least)) {
        let is_larger = |number: i128| number > target || number < 0;
        let mut larger = group.to_vec();
        larger.retain(|&place| reducer.best().number(place).is_some_and(is_larger));
        reducer.reduce_text(larger.len(), |document, kept| {
            dropped(&larger, kept).for_each(|place| document.set(place, target))
        });
    }
}

/// Tries the best input with the numbers at `places` changed.
fn still_fails(reducer: &mut Reducer, places: &[Place], change: impl Fn(i128) -> i128) -> bool {
    if reducer.oracle.is_over() {
        return false;
    }
    let mut changed = reducer.best().clone();
    for &place in places {
        if let Some(old) = changed.number(place) {
            changed.set(place, change(old));
        }
    }
    reducer.attempt(&changed) == Attempt::Fails
}

/// Moves the numbers toward zero by the same amount, as far as the failure goes with them.
fn lower_in_step(reducer: &mut Reducer, places: &[Place]) {
    still_fails(reducer, places, i128::abs);
    let size = |reducer: &Reducer| {
        places
            .iter()
            .filter_map(|&place| Some(reducer.best().number(place)?.abs()))
            .min()
            .unwrap_or(0)
    };
    let lower_to = |reducer: &mut Reducer, target: i128| {
        let step = size(reducer) - target;
        step > 0 && still_fails(reducer, places, |old| old - old.signum() * step)
    };
    let powers = std::iter::successors(Some(10), |power: &i128| power.checked_mul(10));
    let start = size(reducer);
    let mut passing = 0;
    for target in (0..=SMALL).chain(powers).take_while(|&target| target < start) {
        if lower_to(reducer, target) {
            break;
        }
        passing = target;
    }
    // A number such as a count cannot move at all, so three tries come before a binary search.
    let nearly = size(reducer) - 1;
    let can_move = [nearly, nearly - 1, nearly / 2]
        .into_iter()
        .any(|target| target > passing && lower_to(reducer, target));
    while can_move && passing + 1 < size(reducer) && !reducer.oracle.is_over() {
        let middle = passing + (size(reducer) - passing) / 2;
        if !lower_to(reducer, middle) {
            passing = middle;
        }
    }
}
