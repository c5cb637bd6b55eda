//! Builds an input that obeys the rules, value by value in the input's order.
//!
//! Each value starts as a *wish*, and becomes the nearest that the rules allow. Drawing makes the
//! wishes up. Mending takes them from an edited input, so whatever depended on the edit follows it.
//! O(the input's length), but for rounds that have to be tried again.
//!
//! A run is built round by round. A round that breaks a rule on the run is tried again, with a plan
//! for the values that the rule is about.

mod plans;
mod values;

pub use values::{deadline, Builder, DeadEnd, MOST_COST, VALUE_COST};

use super::data::{write_value, Data, Value};
use super::expression::{Expression, Interval, INFINITY};
use super::model::*;
use super::runs::Tally;
use super::style::{near_zero, Order, Spread, Style};
use crate::program::is_interrupted;
use crate::random::Random;
use plans::Shuffle;
use std::time::Instant;

const MOST_TRIES: usize = 30;
/// Failed tries may cost this many times as much as what was kept.
const MOST_WASTE: i128 = 20;

/// Values for a rule's subject, which a round must take as they are.
struct Plan<'a> {
    rule: &'a RunRule,
    numbers: Vec<i128>,
}

impl Plan<'_> {
    fn assignments(&self) -> impl Iterator<Item = (SlotId, i128)> + '_ {
        let parts = self.rule.subjects.iter().flat_map(|each| each.parts.iter().zip(&self.numbers));
        parts.map(|(part, &number)| (part.slots()[0], number))
    }
}

/// A run that is being built.
struct Run<'a> {
    repeat: &'a Repeat,
    count: usize,
    tallies: Vec<Tally<'a>>,
    /// For each rule that is a sum, what a round can add.
    addends: Vec<Interval>,
    /// The ends of a spanning tree's edges, and the edges that are still to come.
    tree: Option<(&'a RunRule, Vec<[i128; 2]>)>,
    /// For each rule that forbids repeats, its place and its tuples. Made once a round has failed.
    fresh: Vec<(usize, Shuffle)>,
}

impl Format {
    /// The legal input that is nearest to `wishes`, if one is found. A run that is too short is
    /// repeated from its start.
    pub fn mend(&self, wishes: &Data) -> Option<Vec<u8>> {
        let mut builder =
            Builder::new(self, Style::plain(self.slots.len()), Random::new(0), deadline());
        let text = self.print(&builder.input(Some(wishes)).ok()?).into_bytes();
        self.objection(&text).is_none().then_some(text)
    }
}

impl<'a> Builder<'a> {
    pub fn input(&mut self, wishes: Option<&Data>) -> Result<Data, DeadEnd<'a>> {
        self.repeat(&self.format.root, wishes)
    }

    fn block(
        &mut self,
        nodes: &'a [Node],
        wishes: Option<&[Data]>,
    ) -> Result<Vec<Data>, DeadEnd<'a>> {
        let mut block = Vec::with_capacity(nodes.len());
        for node in nodes {
            let wish = wishes.and_then(|wishes| wishes.get(block.len()));
            block.push(match (node, wish) {
                (Node::Text(text), _) => {
                    self.spend(VALUE_COST + text.len() as i128).map(|()| Data::Fixed)?
                }
                (Node::LineEnd, _) => Data::Fixed,
                (Node::Value(slot), Some(Data::Value(_, wish))) => self.value(*slot, Some(wish))?,
                (Node::Value(slot), _) => self.value(*slot, None)?,
                (Node::Choice(choices), Some(Data::Choice(choice, wishes))) => {
                    Data::Choice(*choice, self.block(&choices[*choice], Some(wishes))?)
                }
                (Node::Choice(choices), _) => {
                    let choice = self.random.below(choices.len());
                    Data::Choice(choice, self.block(&choices[choice], None)?)
                }
                (Node::Repeat(repeat), _) => self.repeat(repeat, wish)?,
            });
        }
        Ok(block)
    }

    fn repeat(&mut self, repeat: &'a Repeat, wishes: Option<&Data>) -> Result<Data, DeadEnd<'a>> {
        let wishes = match wishes {
            Some(Data::Rounds(rounds)) => &rounds[..],
            _ => &[],
        };
        let mut run = self.start_run(repeat, wishes.len())?;
        let wishes = if run.tree.is_some() { &[] } else { wishes };
        let mut rounds = Vec::with_capacity(run.count);
        for round in 0..run.count {
            repeat.set_index(round, &mut self.state.numbers);
            self.set_budgets(&run, run.count - round - 1);
            let wish = round.checked_rem(wishes.len()).map(|place| &wishes[place][..]);
            rounds.push(self.round(&mut run, wish)?);
        }
        self.arrange(&run, &mut rounds);
        let mut data = Data::Rounds(rounds);
        self.mend_counts(repeat, &mut data);
        Ok(data)
    }

    fn start_run(&mut self, repeat: &'a Repeat, wished: usize) -> Result<Run<'a>, DeadEnd<'a>> {
        let count = match &repeat.count {
            Count::Times(count) => match count.value(&self.state.numbers) {
                Some(count @ 0..) => count,
                _ => return Err(DeadEnd::Rule(&repeat.origin)),
            },
            _ if wished > 0 => wished as i128,
            _ if self.style.is_full => self.style.open_rounds(),
            _ => self.random.between(1, self.style.open_rounds()),
        };
        self.has_open_run |= !matches!(repeat.count, Count::Times(_));
        // A count that is far too large is refused before any round is built. The run itself costs
        // as much as a value, so that runs of nothing but runs are bounded too.
        self.spend(count.saturating_mul(VALUE_COST).saturating_add(VALUE_COST))?;
        self.cost -= count * VALUE_COST;
        let (count, tallies) = (count as usize, repeat.rules.iter().map(Tally::new).collect());
        let mut run =
            Run { repeat, count, tallies, addends: Vec::new(), tree: None, fresh: Vec::new() };
        for rule in &repeat.rules {
            if let RunKind::Sum { budget: [least, most], .. } = rule.kind {
                (self.state.numbers[least], self.state.numbers[most]) = (-INFINITY, INFINITY);
            }
        }
        for rule in &repeat.rules {
            run.addends.push(self.interval_ahead(repeat, &rule.subjects[0].parts[0]));
            if let (RunKind::Connected { vertices, .. }, true) = (&rule.kind, wished < count) {
                let vertices =
                    vertices.value(&self.state.numbers).unwrap_or(0).clamp(0, count as i128 + 1);
                run.tree = Some((rule, plans::tree(vertices as usize, &mut self.random)));
            }
        }
        Ok(run)
    }

    /// What `part` may be in the rounds of a run that is about to start.
    fn interval_ahead(&self, repeat: &Repeat, part: &Expression) -> Interval {
        part.interval(&|slot| match slot < repeat.first_slot {
            true => Interval::point(self.state.numbers[slot]),
            false => self.format.range(slot, repeat.first_slot, &self.state.numbers),
        })
    }

    /// Leaves each sum enough, and not too much, for the `later` rounds.
    fn set_budgets(&mut self, run: &Run, later: usize) {
        for (tally, addend) in run.tallies.iter().zip(&run.addends) {
            let RunKind::Sum { total, budget: [least, most] } = &tally.rule.kind else { continue };
            let total = total.interval(&self.state.numbers).unwrap_or(Interval::ALL);
            let left = |bound: i128, each: i128| {
                let reserved = each.saturating_mul(later as i128);
                Interval::ALL.nearest(bound.saturating_sub(tally.total).saturating_sub(reserved))
            };
            let (low, mut high) = (left(total.low, addend.high), left(total.high, addend.low));
            if self.style.shares_evenly && self.format.is_total_of_sizes(tally.rule) {
                let share = (total.high - tally.total) / (later as i128 + 1);
                high = high.min(share.max(low).max(addend.low));
            }
            (self.state.numbers[*least], self.state.numbers[*most]) = (low, high);
        }
    }

    fn round(
        &mut self,
        run: &mut Run<'a>,
        mut wishes: Option<&[Data]>,
    ) -> Result<Vec<Data>, DeadEnd<'a>> {
        let mut edge = run.tree.as_mut().and_then(|(rule, edges)| Some((*rule, edges.pop()?)));
        let (was_retrying, cost, mut tries) = (self.is_retrying, self.cost, 0);
        let is_planned = edge.is_some() || wishes.is_none() && !run.fresh.is_empty();
        let mut plans = if is_planned { self.next_plans(run, &mut edge) } else { Vec::new() };
        let result = loop {
            let result = self.try_round(run, wishes, &plans);
            let is_whole_input = std::ptr::eq(run.repeat, &self.format.root);
            if is_whole_input || !matches!(result, Err(DeadEnd::Rule(_))) {
                break result;
            }
            plans = self.next_plans(run, &mut edge);
            // A try with a plan from a shuffle is not counted, since the shuffle ends by itself.
            tries += usize::from(edge.is_some() || plans.is_empty());
            self.wasted += self.cost - cost + VALUE_COST;
            if tries == MOST_TRIES || self.wasted > MOST_WASTE * (cost + 1000) {
                break result;
            }
            wishes = wishes.filter(|_| !plans.is_empty());
            (self.is_retrying, self.cost) = (true, cost);
        };
        self.is_retrying = was_retrying;
        result
    }

    /// `edge` is that of the run's tree which this round is to be, if any.
    fn next_plans(
        &mut self,
        run: &mut Run<'a>,
        edge: &mut Option<(&'a RunRule, [i128; 2])>,
    ) -> Vec<Plan<'a>> {
        if let Some((rule, ends)) = edge {
            let plan = Plan { rule, numbers: ends.to_vec() };
            // A rule such as `u < v` allows an edge only one way round.
            ends.reverse();
            return vec![plan];
        }
        if run.fresh.is_empty() {
            run.fresh = self.shuffles(run);
        }
        let Run { repeat, tallies, fresh, .. } = run;
        let unused = |(place, shuffle): &mut (usize, Shuffle)| loop {
            let plan =
                Plan { rule: tallies[*place].rule, numbers: shuffle.next(&mut self.random)? };
            if self.may_take(&plan, &tallies[*place], repeat) {
                return Some(plan);
            }
        };
        fresh.iter_mut().filter_map(unused).collect()
    }

    /// Whether `plan` is new, and obeys the comparisons that need no other value of its round.
    fn may_take(&mut self, plan: &Plan, tally: &Tally, repeat: &Repeat) -> bool {
        let mut subject: Vec<Value> = plan.numbers.iter().copied().map(Value::Number).collect();
        if matches!(plan.rule.kind, RunKind::Simple) {
            subject.sort_unstable();
        }
        let planned: Vec<_> = plan.assignments().take(subject.len()).collect();
        planned.iter().for_each(|&(slot, number)| self.state.numbers[slot] = number);
        let is_known =
            |slot: &SlotId| *slot < repeat.first_slot || planned.iter().any(|(own, _)| own == slot);
        let is_obeyed = |&place: &usize| {
            let constraint = &self.format.constraints[place];
            constraint.slots.len() == 1
                || !constraint.slots.iter().all(is_known)
                || constraint.holds(&self.state.numbers)
        };
        let mut rules = planned.iter().flat_map(|&(slot, _)| &self.format.slots[slot].constraints);
        tally.admits(&subject) && rules.all(is_obeyed)
    }

    /// Whether the round's first line would be read as the one that closes the run.
    fn closes(&self, repeat: &Repeat, block: &[Data]) -> bool {
        let Count::UntilLine(closing) = &repeat.count else { return false };
        let mut line = String::new();
        for data in block {
            let Data::Value(slot, value) = data else { break };
            write_value(&mut line, &self.format.slots[*slot].kind, value);
            line.push(' ');
        }
        line.trim_end() == closing && !line.is_empty()
    }

    fn try_round(
        &mut self,
        run: &mut Run<'a>,
        wishes: Option<&[Data]>,
        plans: &[Plan<'a>],
    ) -> Result<Vec<Data>, DeadEnd<'a>> {
        if is_interrupted() || Instant::now() > self.deadline {
            return Err(DeadEnd::TooLarge);
        }
        let (planned, start) =
            (Vec::from_iter(plans.iter().flat_map(Plan::assignments)), self.state.now);
        planned.iter().for_each(|&(slot, number)| self.planned[slot] = Some(number));
        let block = self.block(&run.repeat.body, wishes);
        planned.iter().for_each(|&(slot, _)| self.planned[slot] = None);
        let block = block?;
        if self.closes(run.repeat, &block) {
            return Err(DeadEnd::Rule(&run.repeat.origin));
        }
        let mut subjects = Vec::new();
        for tally in &run.tallies {
            let subject = self.state.subject(tally.rule, start);
            let is_admitted = |subject: &Vec<Value>| match (&tally.rule.kind, plans) {
                // Sorting comes afterwards.
                (RunKind::Sorted, _) => true,
                (RunKind::Connected { .. }, [edge]) if std::ptr::eq(edge.rule, tally.rule) => {
                    subject.iter().map(Value::number).eq(edge.numbers.iter().copied())
                }
                _ => tally.admits(subject),
            };
            if !subject.iter().all(is_admitted) {
                return Err(DeadEnd::Rule(&tally.rule.origin));
            }
            subjects.push(subject);
        }
        for (tally, subject) in run.tallies.iter_mut().zip(subjects) {
            let is_sorted = matches!(tally.rule.kind, RunKind::Sorted);
            // Each round needs a key to be sorted by.
            if let Some(subject) = subject.or(is_sorted.then(|| vec![Value::Number(0)])) {
                tally.add(subject);
            }
        }
        Ok(block)
    }

    /// A shuffle for each rule that forbids repeats of numbers, unless an earlier shuffle already
    /// chooses some of its values.
    fn shuffles(&self, run: &Run) -> Vec<(usize, Shuffle)> {
        let range = |part: &Expression| {
            let (range, room) = (self.interval_ahead(run.repeat, part), 2 * run.count as i128 + 2);
            match self.style.spreads[part.slots()[0]] {
                Spread::NearZero(_) | Spread::Lowest if !range.is_empty() => near_zero(range, room),
                Spread::Highest => Interval::new(range.low.max(range.high - room), range.high),
                _ => range,
            }
        };
        let (mut shuffles, mut taken) = (Vec::new(), Vec::new());
        for (place, RunRule { kind, subjects, .. }) in run.repeat.rules.iter().enumerate() {
            let parts = &subjects[0].parts;
            let is_free = |part: &Expression| {
                !matches!(self.format.slots[part.slots()[0]].kind, Kind::Word(_))
                    && !taken.contains(&part)
            };
            if matches!(kind, RunKind::Distinct | RunKind::Simple) && parts.iter().all(is_free) {
                shuffles.push((place, Shuffle::new(parts.iter().map(range).collect())));
                taken.extend(parts);
            }
        }
        shuffles
    }

    /// Puts the rounds in order. Only `sorted` and a rule with an index are about their order.
    fn arrange(&mut self, run: &Run, rounds: &mut Vec<Vec<Data>>) {
        let mut sorted =
            run.tallies.iter().filter(|tally| matches!(tally.rule.kind, RunKind::Sorted));
        if let Some(tally) = sorted.next() {
            let mut keyed: Vec<_> = tally.subjects.iter().zip(std::mem::take(rounds)).collect();
            keyed.sort_by_key(|(key, _)| *key);
            rounds.extend(keyed.into_iter().map(|(_, round)| round));
            return sorted
                .for_each(|tally| sort_column(run.repeat, tally.rule.subjects[0].last, rounds));
        }
        match self.style.order {
            _ if run.repeat.index.is_some() => {}
            Order::Ascending => rounds.sort_unstable(),
            Order::Descending => rounds.sort_unstable_by(|one, other| other.cmp(one)),
            Order::AsDrawn if run.tree.is_some() => self.random.shuffle(rounds),
            Order::AsDrawn => {}
        }
    }

    fn mend_counts(&mut self, repeat: &Repeat, data: &mut Data) {
        let counts = repeat.rules.iter().filter_map(|rule| match &rule.kind {
            RunKind::Count { symbol, total } => Some((rule, *symbol, total)),
            _ => None,
        });
        let is_limited = |wanted: char| {
            counts.clone().any(|(_, symbol, total)| {
                symbol == wanted && total.most != Expression::Number(INFINITY)
            })
        };
        // Surplus symbols go first, which frees their cells.
        for is_first in [true, false] {
            for (rule, symbol, total) in counts.clone() {
                let Some(mut wanted) = total.interval(&self.state.numbers) else { continue };
                let kind = &self.format.slots[rule.subjects[0].last].kind;
                let Kind::Word(alphabet) = kind else { continue };
                wanted.low = if is_first { 0 } else { wanted.low };
                let mut free = alphabet.rest.clone();
                free.retain(|&other| other != symbol && !is_limited(other));
                let mut cells = Vec::new();
                data.for_each_value(&mut |slot, value| {
                    let is_counted = rule.subjects.iter().any(|subject| subject.last == slot);
                    if let (Value::Word(word), true) = (value, is_counted) {
                        cells.extend(word);
                    }
                });
                plans::mend_count(&mut cells, symbol, wanted, &free, &mut self.random);
            }
        }
    }
}

/// Sorts the values of `slot` among the rounds, and leaves the rest of each round where it is.
fn sort_column(repeat: &Repeat, slot: SlotId, rounds: &mut [Vec<Data>]) {
    let is_slot = |node: &Node| matches!(node, Node::Value(own) if *own == slot);
    let Some(at) = repeat.body.iter().position(is_slot) else { return };
    let mut column: Vec<Data> = rounds.iter().map(|round| round[at].clone()).collect();
    column.sort_unstable();
    rounds.iter_mut().zip(column).for_each(|(round, data)| round[at] = data);
}
