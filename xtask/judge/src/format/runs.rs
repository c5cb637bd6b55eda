//! Follows a rule on a run round by round, for the reader and the builder alike.

use super::data::Value;
use super::expression::Expression;
use super::model::{RunKind, RunRule, SlotId};
use std::collections::HashSet;

/// The latest value of each slot.
pub struct State {
    pub numbers: Vec<i128>,
    /// The latest word of each slot that holds words.
    words: Vec<Option<Vec<char>>>,
    /// When each was last set, on a clock that ticks at every value.
    times: Vec<u64>,
    pub now: u64,
}

impl State {
    pub fn new(slots: usize) -> State {
        State { numbers: vec![0; slots], words: vec![None; slots], times: vec![0; slots], now: 0 }
    }

    pub fn set(&mut self, slot: SlotId, value: &Value) {
        self.now += 1;
        (self.numbers[slot], self.times[slot]) = (value.number(), self.now);
        if let Value::Word(word) = value {
            self.words[slot] = Some(word.clone());
        }
    }

    /// What `rule` is about in the round that began at `start`, if that has it.
    pub fn subject(&self, rule: &RunRule, start: u64) -> Option<Vec<Value>> {
        let subject = rule.subjects.iter().find(|subject| self.times[subject.last] > start)?;
        let is_sum = matches!(rule.kind, RunKind::Sum { .. });
        let value = |part: &Expression| match part {
            Expression::Slot(slot) if !is_sum && self.words[*slot].is_some() => {
                self.words[*slot].clone().map(Value::Word)
            }
            _ => part.value(&self.numbers).map(Value::Number),
        };
        let mut values: Vec<Value> = subject.parts.iter().map(value).collect::<Option<_>>()?;
        if matches!(rule.kind, RunKind::Simple) {
            values.sort_unstable();
        }
        Some(values)
    }
}

/// What a rule has seen of one run.
pub struct Tally<'a> {
    pub rule: &'a RunRule,
    /// The subjects so far, if the rule forbids repeats.
    seen: HashSet<Vec<Value>>,
    /// The subjects so far in their order, if the rule is about order or about edges.
    pub subjects: Vec<Vec<Value>>,
    pub total: i128,
}

impl Tally<'_> {
    pub fn new(rule: &RunRule) -> Tally<'_> {
        Tally { rule, seen: HashSet::new(), subjects: Vec::new(), total: 0 }
    }

    /// Whether a round with `subject` may come next.
    pub fn admits(&self, subject: &[Value]) -> bool {
        match self.rule.kind {
            RunKind::Distinct => !self.seen.contains(subject),
            RunKind::Simple => subject[0] != subject[1] && !self.seen.contains(subject),
            RunKind::Sorted => self.subjects.last().is_none_or(|last| &last[..] <= subject),
            _ => true,
        }
    }

    pub fn add(&mut self, subject: Vec<Value>) {
        match (&self.rule.kind, &subject[0]) {
            (RunKind::Distinct | RunKind::Simple, _) => drop(self.seen.insert(subject)),
            (RunKind::Sum { .. }, value) => self.total = self.total.saturating_add(value.number()),
            (RunKind::Count { symbol, .. }, Value::Word(word)) => {
                self.total += word.iter().filter(|&character| character == symbol).count() as i128
            }
            _ => self.subjects.push(subject),
        }
    }

    /// What is wrong with the whole run, if anything is.
    pub fn objection(&self, numbers: &[i128]) -> Option<String> {
        match &self.rule.kind {
            RunKind::Sum { total, .. } | RunKind::Count { total, .. } => {
                let is_right = total.interval(numbers).is_some_and(|all| all.contains(self.total));
                (!is_right).then(|| "its total".into())
            }
            RunKind::Connected { vertices, is_tree } => {
                let (vertices, edges) =
                    (vertices.value(numbers).unwrap_or(0), self.subjects.len() as i128);
                if edges < vertices - 1 || *is_tree && edges != vertices - 1 {
                    return Some("its number of edges".into());
                }
                let mut components = Components::new(vertices.max(0) as usize);
                let mut join = |ends: &&Vec<Value>| {
                    components.join([0, 1].map(|end| ends[end].number() as usize - 1))
                };
                let joins = self.subjects.iter().filter(&mut join).count() as i128;
                (joins < vertices - 1).then(|| "a vertex that cannot be reached".into())
            }
            _ => None,
        }
    }
}

/// Union-find, in which the lowest vertex of a component stands for it.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(vertices: usize) -> Components {
        Components((0..vertices).collect())
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Says whether the two were apart.
    pub fn join(&mut self, ends: [usize; 2]) -> bool {
        let [one, other] = ends.map(|end| self.leader(end));
        self.0[one.max(other)] = one.min(other);
        one != other
    }
}
