//! Works out what a format says only indirectly: which values are sizes, and what the rules on a run
//! demand of the values before it. `distinct a` with `1 <= a <= k` needs `n <= k`, so that is known
//! when `k` is drawn, and the list need not fail.

use super::expression::{Expression, Interval, Operator, INFINITY};
use super::model::*;
use anyhow::Result;

/// A bound on repeated values is taken for a count of vertices only up to this.
const MOST_VERTICES: i128 = 1_000_000;

pub fn complete(format: &mut Format) -> Result<()> {
    // An index is bounded by its run's count, and in turn bounds the run's values. So each narrowing
    // that can change a count is repeated after the indices have been bounded.
    narrow(format, false)?;
    bound_indices(format);
    narrow(format, false)?;
    format.slots.iter_mut().for_each(|slot| slot.widest = slot.interval);
    narrow(format, true)?;
    let (mut constraints, mut roles) = (Vec::new(), Vec::new());
    for repeat in [&format.root].into_iter().chain(runs_in(&format.root.body)) {
        roles.extend(sizes_of(format, repeat));
        if let Count::Times(count) = &repeat.count {
            constraints.push(at_most(Expression::Number(0), count.clone(), &repeat.origin));
        }
        constraints.extend(repeat.rules.iter().flat_map(|rule| implied_by(format, repeat, rule)));
    }
    constraints.into_iter().try_for_each(|constraint| format.constrain(constraint))?;
    narrow(format, true)?;
    bound_indices(format);
    narrow(format, true)?;
    check_bounds(format)?;
    for (slot, role) in roles {
        format.slots[slot].role = role;
    }
    for slot in (0..format.slots.len()).rev() {
        if format.slots[slot].role == SlotRole::Plain && is_size(format, slot) {
            format.slots[slot].role = SlotRole::Size;
        }
    }
    Ok(())
}

fn narrow(format: &mut Format, looks_into_runs: bool) -> Result<()> {
    let narrowed = format.narrow_intervals(looks_into_runs);
    narrowed.map_err(|constraint| constraint.origin.mistake(UNSATISFIABLE))
}

/// An index is tied to its run's count by no constraint, since that would forbid an empty run.
fn bound_indices(format: &mut Format) {
    let of_slot = |slot: SlotId| format.slots[slot].interval;
    let bounds = |repeat: &Repeat| {
        let Index { slot, first } = repeat.index.as_ref()?;
        let count = match &repeat.count {
            Count::Times(count) => count.interval(&of_slot).high,
            _ => MOST_VERTICES,
        };
        let first = first.interval(&of_slot);
        Some((*slot, Interval::new(first.low, (first.high + count.max(1) - 1).min(INFINITY))))
    };
    let all: Vec<_> = runs_in(&format.root.body).into_iter().filter_map(bounds).collect();
    all.into_iter().for_each(|(slot, interval)| format.slots[slot].interval = interval);
}

fn check_bounds(format: &Format) -> Result<()> {
    let stated =
        format.slots.iter().filter(|slot| !matches!(slot.role, SlotRole::Budget | SlotRole::Index));
    for Slot { name, kind, origin, interval, .. } in stated {
        let missing = match (interval.low < -INFINITY / 10, interval.high > INFINITY / 10) {
            (true, true) => "bounds",
            (true, false) => "lower bound",
            (false, true) => "upper bound",
            (false, false) => continue,
        };
        let example = match kind {
            Kind::Word(_) => format!("`1 <= |{name}| <= 100`"),
            _ => format!("`1 <= {name} <= 100`, or `{name} matches [a-z]{{1,100}}` for a word"),
        };
        let what = format!("`{name}` has no {missing}; add a rule such as {example}");
        return Err(origin.mistake(what));
    }
    Ok(())
}

/// Every run among `nodes`, at any depth.
pub fn runs_in(nodes: &[Node]) -> Vec<&Repeat> {
    let runs = nodes.iter().flat_map(|node| match node {
        Node::Repeat(repeat) => [vec![repeat], runs_in(&repeat.body)].concat(),
        Node::Choice(choices) => choices.iter().flat_map(|nodes| runs_in(nodes)).collect(),
        _ => Vec::new(),
    });
    runs.collect()
}

/// The slots that count its rounds or its vertices.
fn sizes_of(format: &Format, repeat: &Repeat) -> Vec<(SlotId, SlotRole)> {
    let count_slots = |repeat: &Repeat| match &repeat.count {
        Count::Times(count) => count.slots(),
        _ => Vec::new(),
    };
    let is_own = |slot: &SlotId| *slot >= repeat.first_slot && format.slots[*slot].is_repeated;
    let lines =
        repeat.body.iter().filter(|node| matches!(node, Node::LineEnd | Node::Repeat(_))).count();
    let has_own_sizes =
        runs_in(&repeat.body).iter().any(|inner| count_slots(inner).iter().any(is_own));
    // One line of `k a[k]` is an item of a list, such as a vertex's neighbours, and no case.
    let is_one_line = lines <= 2 && matches!(repeat.body.last(), Some(Node::LineEnd));
    let role = if has_own_sizes && !is_one_line { SlotRole::Cases } else { SlotRole::Size };
    let mut sizes: Vec<_> = count_slots(repeat).into_iter().map(|slot| (slot, role)).collect();
    for rule in &repeat.rules {
        if let RunKind::Connected { vertices, .. } = &rule.kind {
            sizes.extend(vertices.slots().into_iter().map(|slot| (slot, SlotRole::Size)));
        }
    }
    sizes
}

/// Whether it gives a word's length, or bounds a list's values as a count of vertices does.
fn is_size(format: &Format, slot: SlotId) -> bool {
    let own = &format.slots[slot];
    format.slots.iter().enumerate().skip(slot + 1).any(|(later, other)| match other.kind {
        Kind::Word(_) => format.is_as_long_as(later, slot),
        _ => {
            other.is_repeated
                && other.origin != own.origin
                && own.interval.high <= MOST_VERTICES
                && format.points_into(later, slot)
        }
    })
}

fn at_most(left: Expression, right: Expression, origin: &Origin) -> Constraint {
    Constraint { is_implied: true, ..Constraint::new(left, Relation::AtMost, right, origin) }
}

fn implied_by(format: &Format, repeat: &Repeat, rule: &RunRule) -> Vec<Constraint> {
    let mut pairs: Vec<[Expression; 2]> = Vec::new();
    if let RunKind::Sum { total, budget: [least, most] } = &rule.kind {
        for part in rule.subjects.iter().map(|subject| &subject.parts[0]) {
            pairs.push([Expression::Slot(*least), part.clone()]);
            pairs.push([part.clone(), Expression::Slot(*most)]);
            let is_never_negative = part.interval(&|slot| format.slots[slot].interval).low >= 0;
            pairs.extend(is_never_negative.then(|| [part.clone(), total.most.clone()]));
        }
    }
    let is_in_every_round = !repeat.body.iter().any(|node| matches!(node, Node::Choice(_)));
    if let (Count::Times(count), true) = (&repeat.count, is_in_every_round) {
        pairs.extend(limits_on_count(format, repeat, rule, count.clone()));
    }
    pairs.into_iter().map(|[left, right]| at_most(left, right, &rule.origin)).collect()
}

/// Pairs of which the first is at most the second.
fn limits_on_count(
    format: &Format,
    repeat: &Repeat,
    rule: &RunRule,
    count: Expression,
) -> Vec<[Expression; 2]> {
    let parts = &rule.subjects[0].parts;
    let bounds = |part: &Expression| outer_bounds(format, repeat, part);
    let choices = |part: &Expression| {
        let Bounds { least, most } = bounds(part);
        most.with(Operator::Subtract, least).plus(1)
    };
    let times = |other: Expression| count.clone().with(Operator::Multiply, other);
    let is_word = |part: &Expression| {
        part.slots().iter().any(|&slot| matches!(format.slots[slot].kind, Kind::Word(_)))
    };
    match &rule.kind {
        RunKind::Distinct if !parts.iter().any(is_word) => {
            // Past any count, one more choice changes nothing, and the product must not overflow.
            let capped =
                |all: Expression| all.with(Operator::Min, Expression::Number(1_000_000_000));
            let multiply = |all, next| capped(all).with(Operator::Multiply, capped(next));
            let product = parts.iter().map(choices).reduce(multiply);
            Vec::from_iter(product.map(|product| [count.clone(), product]))
        }
        RunKind::Simple => {
            let [one, other] = [&parts[0], &parts[1]].map(bounds);
            let least = one.least.with(Operator::Min, other.least);
            let span = one.most.with(Operator::Max, other.most).with(Operator::Subtract, least);
            let ordered_pairs = span.clone().with(Operator::Multiply, span.plus(1));
            vec![[times(Expression::Number(2)), ordered_pairs]]
        }
        RunKind::Connected { vertices, is_tree } => {
            let edges = vertices.clone().plus(-1);
            let upper = is_tree.then(|| [count.clone(), edges.clone()]);
            [[edges, count.clone()]].into_iter().chain(upper).collect()
        }
        RunKind::Sum { total, .. } => {
            let Bounds { least, most } = bounds(&parts[0]);
            vec![[times(least), total.most.clone()], [total.least.clone(), times(most)]]
        }
        RunKind::Count { total, .. } => vec![[total.least.clone(), times(bounds(&parts[0]).most)]],
        _ => Vec::new(),
    }
}

/// The bounds of `part` in terms of the values before the run.
fn outer_bounds(format: &Format, repeat: &Repeat, part: &Expression) -> Bounds {
    let interval = part.interval(&|slot| format.slots[slot].interval);
    let [mut least, mut most] = [interval.low, interval.high].map(Expression::Number);
    let is_outer = |other: &Expression| {
        let slots = other.slots();
        !slots.is_empty() && slots.iter().all(|&slot| slot < repeat.first_slot)
    };
    let bounding = format.constraints.iter().filter(|rule| rule.relation != Relation::Unequal);
    for Constraint { left, relation, right, .. } in bounding {
        let is_equal = *relation == Relation::Equal;
        for (own, other, is_upper) in [(left, right, true), (right, left, false)] {
            if own == part && is_outer(other) && (is_upper || is_equal) {
                most = most.with(Operator::Min, other.clone());
            }
            if own == part && is_outer(other) && (!is_upper || is_equal) {
                least = least.with(Operator::Max, other.clone());
            }
        }
    }
    Bounds { least, most }
}
