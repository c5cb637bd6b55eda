//! Cuts items out of an input's values: a case, a list's item, a grid's row or column, a vertex.
//!
//! A size such as `n` stands for the items 1 to n. Cutting some shortens every list and word that `n`
//! counts, and renumbers every value that points into them, such as a query's ends or an edge's. So a
//! cut keeps what is left of the input as it was, and O(log n) cuts find each item that must stay.
//!
//! This file only applies a cut. [`Shrinker::reduce`] chooses the items, from halves of a list down
//! to single ones. A *run* is a list or lines that repeat, a *round* is one repetition of it, and a
//! *block* holds the data of one round.

use super::reducer::Reducer;
use crate::format::{Components, Count, Data, Expression, Format, Node, Repeat, SlotId, Value};
use crate::shrink::shrinker::{dropped, filtered, Attempt, Shrinker};
use std::collections::HashSet;

const MOST_ITEMS: i128 = 5_000_000;

/// Where a size or an `until` is.
struct Place<'a> {
    /// For each run around it, the run's index in its block, and the round.
    path: Vec<[usize; 2]>,
    /// Its index in both `block` and `nodes`.
    at: usize,
    /// The innermost block around it.
    block: &'a [Data],
    /// The layout of `block`.
    nodes: &'a [Node],
}

/// What becomes of a value that points at an item which is cut.
#[derive(Clone, Copy, PartialEq)]
enum Pointers {
    /// It points at a neighbour instead.
    Move,
    /// Its line goes too.
    Drop,
    /// It is taken to be no pointer, and stays as it is where it can.
    Ignore,
}

struct Cut<'a> {
    format: &'a Format,
    size: SlotId,
    kept: &'a [bool],
    /// For each item, its new place from 0.
    places: Vec<i128>,
    pointers: Pointers,
    /// For each slot that points at the items, the number by which it calls the first one.
    first_numbers: Vec<Option<i128>>,
    /// Where a run has `size * other` rounds, whether an item's rounds lie together.
    is_outer_factor: bool,
    /// The new values of the slots that count a run which has lost rounds.
    counts: Vec<(SlotId, usize)>,
}

pub fn cut(reducer: &mut Reducer, format: &Format) {
    let Some(mut data) = format.values(reducer.oracle.best()) else { return };
    // Of many cases, the first few are enough to find which sizes matter.
    for index in 0..2 * reducer.patience {
        let places = places_in(format, &format.root, &data, &[], 0);
        let Some(place) = places.get(index).filter(|_| !reducer.oracle.is_over()) else { return };
        if cut_at(reducer, format, &data, place) {
            let Some(now) = format.values(reducer.oracle.best()) else { return };
            data = now;
        }
    }
}

/// The places inside `run`, which has the index `at` in the block that `path` leads to.
fn places_in<'a>(
    format: &Format,
    run: &'a Repeat,
    data: &'a Data,
    path: &[[usize; 2]],
    at: usize,
) -> Vec<Place<'a>> {
    let Data::Rounds(rounds) = data else { return Vec::new() };
    let is_size = |node: &Node| match node {
        Node::Value(slot) => stands_for_items(format, &run.body, *slot),
        Node::Repeat(inner) => !matches!(inner.count, Count::Times(_)),
        _ => false,
    };
    let (sizes, mut places) = (Vec::from_iter(run.body.iter().map(is_size)), Vec::new());
    for (round, block) in rounds.iter().enumerate().take(1000) {
        let path = [path, &[[at, round]]].concat();
        for (at, (node, data)) in run.body.iter().zip(block).enumerate() {
            places.extend(sizes[at].then(|| Place {
                path: path.clone(),
                at,
                block,
                nodes: &run.body,
            }));
            if let Node::Repeat(inner) = node {
                places.extend(places_in(format, inner, data, &path, at));
            }
        }
    }
    places
}

fn stands_for_items(format: &Format, nodes: &[Node], size: SlotId) -> bool {
    nodes.iter().any(|node| match node {
        Node::Value(slot) if *slot > size => {
            format.is_as_long_as(*slot, size)
                || format.slots[*slot].is_repeated && format.points_into(*slot, size)
        }
        Node::Choice(choices) => choices.iter().any(|nodes| stands_for_items(format, nodes, size)),
        Node::Repeat(run) => is_counted_by(run, size) || stands_for_items(format, &run.body, size),
        _ => false,
    })
}

fn is_counted_by(repeat: &Repeat, size: SlotId) -> bool {
    matches!(&repeat.count, Count::Times(count) if count.mentions(size))
}

impl Place<'_> {
    /// The same block in a copy of the input.
    fn block_mut<'a>(&self, input: &'a mut Data) -> &'a mut [Data] {
        self.path.iter().fold(std::slice::from_mut(input), |block, &[at, round]| {
            let Data::Rounds(rounds) = &mut block[at] else {
                unreachable!("a path leads through runs")
            };
            &mut rounds[round]
        })
    }
}

/// Removes as many of the items or rounds at `place` as it can, and says whether any were removed.
fn cut_at(reducer: &mut Reducer, format: &Format, whole: &Data, place: &Place) -> bool {
    let attempt = |reducer: &mut Reducer, edit: &mut dyn FnMut(&mut [Data])| {
        let mut edited = whole.clone();
        edit(place.block_mut(&mut edited));
        reducer.attempt_values(format, &edited)
    };
    let &Place { nodes, block, at, .. } = place;
    let (size, items) = match &block[at] {
        Data::Value(size, Value::Number(items @ 1..=MOST_ITEMS)) => (*size, *items as usize),
        Data::Rounds(rounds) => {
            return reducer.reduce(rounds.len(), |reducer, kept| {
                let left = || Data::Rounds(filtered(rounds.iter().cloned(), kept));
                match kept.contains(&true) {
                    true => attempt(reducer, &mut |block| block[at] = left()),
                    // An `until` keeps at least one round.
                    false => Attempt::Passes,
                }
            });
        }
        _ => return false,
    };
    let has_contracted = Edges::find(format, place, size, items).is_some_and(|edges| {
        reducer.reduce(edges.ends.len(), |reducer, kept_edges| {
            let (kept, places, kept_edges) = edges.contracted(items, kept_edges);
            let mut cut = Cut { places, ..Cut::new(format, size, &kept, Pointers::Move) };
            attempt(reducer, &mut |block| cut.apply(nodes, block, Some((edges.at, &kept_edges))))
        })
    });
    let has_pointers = (size..format.slots.len()).any(|slot| format.points_into(slot, size));
    let mut ways = vec![(Pointers::Drop, true), (Pointers::Move, true), (Pointers::Ignore, true)];
    ways.retain(|&(pointers, _)| has_pointers || pointers == Pointers::Ignore);
    ways.extend(has_product(nodes, size).then_some((ways[0].0, false)));
    let try_each_way = |reducer: &mut Reducer, kept: &[bool]| {
        let mut best = Attempt::Illegal;
        for &(pointers, is_outer_factor) in &ways {
            let mut cut = Cut { is_outer_factor, ..Cut::new(format, size, kept, pointers) };
            match attempt(reducer, &mut |block| cut.apply(nodes, block, None)) {
                Attempt::Fails => return Attempt::Fails,
                Attempt::Passes => best = Attempt::Passes,
                Attempt::Illegal => {}
            }
        }
        best
    };
    has_contracted || reducer.reduce(items, try_each_way)
}

/// Whether a run is counted by `size` together with another value, as in `n*m times:`.
fn has_product(nodes: &[Node], size: SlotId) -> bool {
    nodes.iter().any(|node| {
        let Node::Repeat(Repeat { count: Count::Times(count), .. }) = node else { return false };
        count.mentions(size) && count.slots().len() > 1
    })
}

/// A run whose lines start with two pointers.
struct Edges {
    /// The run's index in its block.
    at: usize,
    /// The two vertices of each line, counted from 0.
    ends: Vec<[usize; 2]>,
}

impl Edges {
    fn find(format: &Format, place: &Place, size: SlotId, vertices: usize) -> Option<Edges> {
        let end = |data: &Data| {
            let Data::Value(slot, value) = data else { return None };
            let vertex = usize::try_from(value.number() - format.first_place(*slot)).ok();
            vertex.filter(|&vertex| vertex < vertices)
        };
        place.nodes.iter().zip(place.block).enumerate().find_map(|(at, pair)| {
            let (Node::Repeat(repeat), Data::Rounds(rounds)) = pair else { return None };
            let [Node::Value(one), Node::Value(other), ..] = repeat.body[..] else { return None };
            (format.points_into(one, size) && format.points_into(other, size)).then_some(())?;
            let ends = rounds.iter().map(|round| Some([end(&round[0])?, end(&round[1])?]));
            Some(Edges { at, ends: ends.collect::<Option<_>>()? })
        })
    }

    /// Merges the ends of each edge that is not kept, which unlike dropping it leaves a tree a tree.
    /// Returns which vertices stay, each vertex's new place, and the edges that are then neither
    /// loops nor repeats.
    fn contracted(
        &self,
        vertices: usize,
        kept_edges: &[bool],
    ) -> (Vec<bool>, Vec<i128>, Vec<bool>) {
        let mut components = Components::new(vertices);
        for ends in dropped(&self.ends, kept_edges) {
            components.join(ends);
        }
        let leaders: Vec<usize> = (0..vertices).map(|vertex| components.leader(vertex)).collect();
        let kept: Vec<bool> = (0..vertices).map(|vertex| leaders[vertex] == vertex).collect();
        let (places, mut seen) = (places_after(&kept), HashSet::new());
        let is_new = |(ends, &is_kept): (&[usize; 2], &bool)| {
            let [one, other] = ends.map(|end| leaders[end]);
            is_kept && one != other && seen.insert([one.min(other), one.max(other)])
        };
        let kept_edges = self.ends.iter().zip(kept_edges).map(is_new).collect();
        (kept, leaders.iter().map(|&leader| places[leader]).collect(), kept_edges)
    }
}

/// For each item, its place from 0 after the cut. A removed item shares the place before it.
fn places_after(kept: &[bool]) -> Vec<i128> {
    let mut staying = 0;
    let place = |&is_kept: &bool| {
        staying += i128::from(is_kept);
        (staying - 1).max(0)
    };
    kept.iter().map(place).collect()
}

impl<'a> Cut<'a> {
    fn new(format: &'a Format, size: SlotId, kept: &'a [bool], pointers: Pointers) -> Cut<'a> {
        let is_pointer = |slot| pointers != Pointers::Ignore && format.points_into(slot, size);
        let first_number = |slot| is_pointer(slot).then(|| format.first_place(slot));
        let first_numbers = (0..format.slots.len()).map(first_number).collect();
        let (places, counts) = (places_after(kept), Vec::new());
        Cut { format, size, kept, places, pointers, first_numbers, is_outer_factor: true, counts }
    }

    /// Edits the block that has the size. `edges` is a run's index there and its rounds to keep, if
    /// the caller has chosen those.
    fn apply(&mut self, nodes: &[Node], block: &mut [Data], edges: Option<(usize, &[bool])>) {
        self.cut_runs(nodes, block, edges);
        self.counts.push((self.size, self.kept.iter().filter(|&&is_kept| is_kept).count()));
        let slots = 0..self.format.slots.len();
        let is_tied = Vec::from_iter(slots.map(|slot| self.format.is_as_long_as(slot, self.size)));
        let mut edit = |slot: SlotId, value: &mut Value| match value {
            Value::Number(number) => *number = self.renumbered(slot, *number).unwrap_or(*number),
            Value::Word(_) if !is_tied[slot] => {}
            Value::Word(word) => {
                *word = filtered(word.iter().copied(), &self.flags_for(word.len()))
            }
        };
        block.iter_mut().for_each(|data| data.for_each_value(&mut edit));
    }

    /// The new value of a count or a pointer.
    fn renumbered(&self, slot: SlotId, number: i128) -> Option<i128> {
        match self.counts.iter().rfind(|(counter, _)| *counter == slot) {
            Some(&(_, count)) => Some(count as i128),
            None => Some(self.first_numbers[slot]? + self.places[self.item(slot, number)?]),
        }
    }

    /// The item that `number` points at, if `slot` is a pointer.
    fn item(&self, slot: SlotId, number: i128) -> Option<usize> {
        let item = usize::try_from(number - self.first_numbers[slot]?).ok();
        item.filter(|&item| item < self.kept.len())
    }

    fn cut_runs(&mut self, nodes: &[Node], block: &mut [Data], edges: Option<(usize, &[bool])>) {
        for (at, pair) in nodes.iter().zip(block).enumerate() {
            match pair {
                (Node::Choice(choices), Data::Choice(choice, block)) => {
                    self.cut_runs(&choices[*choice], block, None)
                }
                (Node::Repeat(repeat), Data::Rounds(rounds)) => {
                    let kept = match edges {
                        Some((run, kept)) if run == at => kept.to_vec(),
                        _ => self.kept_rounds(repeat, rounds),
                    };
                    *rounds = filtered(rounds.drain(..), &kept);
                    if let Count::Times(Expression::Slot(count)) = repeat.count {
                        self.counts.extend(kept.contains(&false).then_some((count, rounds.len())));
                    }
                    rounds.iter_mut().for_each(|block| self.cut_runs(&repeat.body, block, None));
                }
                _ => {}
            }
        }
    }

    /// A flag for each round that says whether it stays. An empty list keeps them all, because
    /// [`filtered`] keeps whatever lies past the last flag.
    fn kept_rounds(&self, repeat: &Repeat, rounds: &mut [Vec<Data>]) -> Vec<bool> {
        let items_of = |round: &mut Vec<Data>| {
            let mut items = Vec::new();
            for data in round.iter_mut().filter(|data| !matches!(data, Data::Rounds(_))) {
                data.for_each_value(&mut |slot, value| {
                    items.extend(self.item(slot, value.number()))
                });
            }
            items
        };
        let is_counted = is_counted_by(repeat, self.size);
        if self.pointers == Pointers::Ignore || !is_counted && self.pointers == Pointers::Move {
            return if is_counted { self.flags_for(rounds.len()) } else { Vec::new() };
        }
        let items: Vec<Vec<usize>> = rounds.iter_mut().map(items_of).collect();
        // A permutation loses the values that are cut, and not the values in the places that are cut.
        let is_permutation = rounds.len() == self.kept.len()
            && items.iter().all(|items| items.len() == 1)
            && HashSet::<&usize>::from_iter(items.iter().flatten()).len() == rounds.len();
        match is_counted && !is_permutation {
            true => self.flags_for(rounds.len()),
            false => items.iter().map(|items| items.iter().all(|&item| self.kept[item])).collect(),
        }
    }

    /// The same cut for `length` things: one fewer or more than the items, or several for each.
    fn flags_for(&self, length: usize) -> Vec<bool> {
        let (mut flags, items) = (self.kept.to_vec(), self.kept.len());
        if length + 1 == items {
            flags.remove(flags.iter().position(|&is_kept| is_kept).unwrap_or(0));
        } else if length > items && length.is_multiple_of(items) {
            let each = length / items;
            let item = |place| if self.is_outer_factor { place / each } else { place % items };
            flags = (0..length).map(|place| self.kept[item(place)]).collect();
        }
        flags
    }
}
