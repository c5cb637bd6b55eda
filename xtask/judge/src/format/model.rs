//! A format with its names resolved. A name that stands in two places of the layout has two slots,
//! and each rule is repeated for every place at which all of its names are in scope.

pub use super::expression::SlotId;
use super::expression::{Expression, Interval};
use std::fmt::{self, Display};

pub struct Format {
    /// The whole input, as a run of one round.
    pub root: Repeat,
    pub slots: Vec<Slot>,
    pub(super) constraints: Vec<Constraint>,
}

pub enum Node {
    Text(String),
    Value(SlotId),
    LineEnd,
    /// Each kind of line starts with a text, but for the last, which need not.
    Choice(Vec<Vec<Node>>),
    Repeat(Repeat),
}

/// A list on a line, or lines that repeat. Each time through `body` is a *round* of the *run*.
pub struct Repeat {
    pub count: Count,
    pub body: Vec<Node>,
    pub(super) rules: Vec<RunRule>,
    /// Every slot below this one comes before the run.
    pub(super) first_slot: SlotId,
    /// Only a run whose index a rule uses has one.
    pub(super) index: Option<Index>,
    pub(super) origin: Origin,
}

pub struct Index {
    pub slot: SlotId,
    pub first: Expression,
}

impl Repeat {
    /// Sets the index for a `round`, which counts from 0.
    pub(super) fn set_index(&self, round: usize, numbers: &mut [i128]) {
        if let Some(Index { slot, first }) = &self.index {
            numbers[*slot] = first.value(numbers).unwrap_or(1).saturating_add(round as i128);
        }
    }
}

pub enum Count {
    Times(Expression),
    UntilLine(String),
    UntilEnd,
}

/// A line of the format, or a part of one between semicolons.
#[derive(Clone, Default, PartialEq)]
pub struct Origin {
    pub line: usize,
    pub text: String,
}

pub struct Slot {
    pub name: String,
    pub role: SlotRole,
    pub(super) kind: Kind,
    pub(super) origin: Origin,
    /// The bounds that hold whatever the other values are. For a word they bound its length.
    pub(super) interval: Interval,
    /// Bounds that every legal value is sure to keep, as a list of all inputs needs. `interval` may be
    /// narrower, since it assumes that each later run has a round.
    pub(super) widest: Interval,
    /// The slots of one block either all come in an input or none does.
    pub(super) block: usize,
    /// The places in [`Format::constraints`] of those that mention it.
    pub(super) constraints: Vec<usize>,
    pub is_repeated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SlotRole {
    Plain,
    /// It counts items, characters or vertices.
    Size,
    /// It counts blocks that have sizes of their own.
    Cases,
    /// It is not in the input, and holds what is left for a round of a `sum`.
    Budget,
    /// It is not in the input either, and holds the index of a run's round.
    Index,
}

#[derive(Clone)]
pub enum Kind {
    /// It is held as a whole number of its last digit's units.
    Number {
        decimals: u32,
    },
    /// Its number is its place in the list.
    OneOf(Vec<String>),
    Word(Alphabet),
}

/// Each list is sorted.
#[derive(Clone)]
pub struct Alphabet {
    pub first: Vec<char>,
    pub rest: Vec<char>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    AtMost,
    Equal,
    Unequal,
}

/// A comparison, with `a < b` as `a + 1 <= b`.
pub struct Constraint {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    /// The slots that it mentions, in order. It can be checked once the last has its value.
    pub slots: Vec<SlotId>,
    /// It follows from a rule on a run, and only helps to build an input.
    pub is_implied: bool,
    pub origin: Origin,
}

pub struct RunRule {
    pub kind: RunKind,
    /// What it is about, for each kind of line that has it.
    pub subjects: Vec<Subject>,
    pub origin: Origin,
}

pub struct Subject {
    /// A round has the subject if it has this slot.
    pub last: SlotId,
    pub parts: Vec<Expression>,
}

pub enum RunKind {
    Distinct,
    Sorted,
    Simple,
    /// A tree is connected, and has one edge fewer than it has vertices.
    Connected {
        vertices: Expression,
        is_tree: bool,
    },
    /// The two slots hold the least and the most that the next round may add.
    Sum {
        total: Bounds,
        budget: [SlotId; 2],
    },
    Count {
        symbol: char,
        total: Bounds,
    },
}

#[derive(Clone)]
pub struct Bounds {
    pub least: Expression,
    pub most: Expression,
}

impl Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", crate::report::escape_controls(&self.text))
    }
}

impl Origin {
    pub fn mistake(&self, what: impl Display) -> anyhow::Error {
        anyhow::anyhow!("line {} of the format, {self}: {what}", self.line)
    }
}

impl Alphabet {
    /// A word that may hold a blank takes the whole rest of its line.
    pub fn has_blank(&self) -> bool {
        self.rest.binary_search(&' ').is_ok()
    }

    pub fn at(&self, place: usize) -> &[char] {
        if place == 0 {
            &self.first
        } else {
            &self.rest
        }
    }
}

impl Bounds {
    pub fn interval(&self, numbers: &[i128]) -> Option<Interval> {
        Some(Interval::new(self.least.value(numbers)?, self.most.value(numbers)?))
    }
}

impl Constraint {
    pub fn new(left: Expression, relation: Relation, right: Expression, origin: &Origin) -> Self {
        let mut slots = [left.slots(), right.slots()].concat();
        slots.sort_unstable();
        slots.dedup();
        Constraint { left, relation, right, slots, is_implied: false, origin: origin.clone() }
    }

    pub fn is_checked_at(&self, slot: SlotId) -> bool {
        self.slots[self.slots.len() - 1] == slot
    }

    pub fn holds(&self, numbers: &[i128]) -> bool {
        match (self.left.value(numbers), self.relation, self.right.value(numbers)) {
            (Some(left), Relation::AtMost, Some(right)) => left <= right,
            (Some(left), Relation::Equal, Some(right)) => left == right,
            (Some(left), Relation::Unequal, Some(right)) => left != right,
            // An implied one may multiply a missing bound, and must not fail on that overflow.
            _ => self.is_implied,
        }
    }
}

impl Format {
    /// Adds a constraint. One that has only constants is checked at once instead.
    pub(super) fn constrain(&mut self, constraint: Constraint) -> anyhow::Result<()> {
        if constraint.slots.is_empty() {
            anyhow::ensure!(constraint.holds(&[]), constraint.origin.mistake(UNSATISFIABLE));
            return Ok(());
        }
        for &slot in &constraint.slots {
            self.slots[slot].constraints.push(self.constraints.len());
        }
        self.constraints.push(constraint);
        Ok(())
    }

    pub(super) fn stated(&self, slot: SlotId) -> impl Iterator<Item = &Constraint> {
        let all = self.slots[slot].constraints.iter().map(|&place| &self.constraints[place]);
        all.filter(|constraint| !constraint.is_implied)
    }

    /// Whether `slot` is a plain number that `size` bounds from above, as a vertex or a place is.
    pub fn points_into(&self, slot: SlotId, size: SlotId) -> bool {
        let is_bounded = |constraint: &Constraint| {
            let through =
                |&other: &SlotId| other == size || other > slot && self.points_into(other, size);
            constraint.relation == Relation::AtMost
                && constraint.left.mentions(slot)
                && constraint.right.slots().iter().any(through)
        };
        self.slots[slot].role == SlotRole::Plain && self.stated(slot).any(is_bounded)
    }

    /// Whether `word`'s length is given by `size`, as that of a grid's row is.
    pub fn is_as_long_as(&self, word: SlotId, size: SlotId) -> bool {
        self.stated(word).any(|constraint| {
            constraint.relation == Relation::Equal && constraint.slots.contains(&size)
        })
    }

    /// What the first item is called where `slot` points at items: 0 or 1.
    pub fn first_place(&self, slot: SlotId) -> i128 {
        i128::from(self.slots[slot].interval.low > 0)
    }
}

pub const UNSATISFIABLE: &str =
    "nothing can satisfy this together with the other rules; loosen a bound";
