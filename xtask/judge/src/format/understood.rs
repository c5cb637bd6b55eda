//! A format's rules as they were understood, so that a misread bound is seen at once.

use super::data::{write_value, Value};
use super::expression::{Expression, Operator, INFINITY};
use super::implied::runs_in;
use super::model::{Constraint, Format, Kind, Relation, RunKind, RunRule, Slot, SlotId, SlotRole};
use crate::report::escape_controls;
use std::collections::BTreeSet;

impl Format {
    /// A line for each value's bounds, for each rule that ties values together, and for each on a run.
    pub fn understood(&self) -> Vec<String> {
        let is_tie = |rule: &&Constraint| {
            !rule.is_implied && (rule.slots.len() > 1 || rule.relation != Relation::AtMost)
        };
        let ties = self.constraints.iter().filter(is_tie).map(|rule| self.comparison(rule));
        let runs = runs_in(&self.root.body).into_iter().flat_map(|run| &run.rules);
        let on_runs = runs.map(|rule| self.on_run(rule));
        let mut lines = Vec::new();
        for line in self.slots.iter().filter_map(bounds).chain(ties).chain(on_runs) {
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        lines
    }

    fn on_run(&self, rule: &RunRule) -> String {
        let addend = &rule.subjects[0].parts[0];
        let (RunKind::Sum { total, .. }, false) = (&rule.kind, self.has_decimals(&addend.slots()))
        else {
            return escape_controls(&rule.origin.text);
        };
        let end = |bound: &Expression| {
            let is_missing =
                matches!(bound, Expression::Number(number) if number.abs() == INFINITY);
            (!is_missing).then(|| self.spelled(bound, false))
        };
        let sum = format!("sum {}", self.spelled(addend, true));
        Vec::from_iter([end(&total.least), Some(sum), end(&total.most)].into_iter().flatten())
            .join(" <= ")
    }

    /// A rule on decimals is held in units of their last digit, so only its own text shows it well.
    fn has_decimals(&self, slots: &[SlotId]) -> bool {
        slots.iter().any(|&slot| matches!(self.slots[slot].kind, Kind::Number { decimals: 1.. }))
    }

    fn comparison(
        &self,
        Constraint { left, relation, right, slots, origin, .. }: &Constraint,
    ) -> String {
        if self.has_decimals(slots) {
            return escape_controls(&origin.text);
        }
        let sign = match relation {
            Relation::AtMost => "<=",
            Relation::Equal => "==",
            Relation::Unequal => "!=",
        };
        format!("{} {sign} {}", self.spelled(left, false), self.spelled(right, false))
    }

    /// An operand of another sign gets brackets.
    fn spelled(&self, expression: &Expression, is_operand: bool) -> String {
        let (operator, left, right) = match expression {
            Expression::Number(number) => return number.to_string(),
            Expression::Slot(slot) => return name(&self.slots[*slot]),
            Expression::Binary(operator, left, right) => (operator, left, right),
        };
        let whole = |part| self.spelled(part, false);
        let sign = match operator {
            Operator::Min => return format!("min({}, {})", whole(left), whole(right)),
            Operator::Max => return format!("max({}, {})", whole(left), whole(right)),
            Operator::Distance => return format!("|{}|", whole(left)),
            Operator::Add if matches!(**right, Expression::Number(..0)) => "",
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::Power => "^",
        };
        let text = format!("{}{sign}{}", self.spelled(left, true), self.spelled(right, true));
        if is_operand {
            format!("({text})")
        } else {
            text
        }
    }
}

fn name(slot: &Slot) -> String {
    match (&slot.kind, slot.role) {
        (_, SlotRole::Index) => "i".into(),
        (Kind::Word(_), _) => format!("|{}|", slot.name),
        _ => slot.name.clone(),
    }
}

fn bounds(slot: &Slot) -> Option<String> {
    let end = |number: i128| {
        let mut text = String::new();
        write_value(&mut text, &slot.kind, &Value::Number(number));
        text
    };
    // A bound that only a later run gives is shown where the value has no other.
    let [widest, interval] = [slot.widest, slot.interval];
    let low = if widest.low < -INFINITY / 10 { interval.low } else { widest.low };
    let high = if widest.high > INFINITY / 10 { interval.high } else { widest.high };
    match (&slot.kind, slot.role) {
        (_, SlotRole::Budget | SlotRole::Index) => None,
        (Kind::OneOf(words), _) => {
            Some(format!("{} matches {}", slot.name, escape_controls(&words.join("|"))))
        }
        (Kind::Word(alphabet), _) => {
            let [first, rest] =
                [&alphabet.first, &alphabet.rest].map(|all| class(&all.iter().copied().collect()));
            let start =
                if first == rest { String::new() } else { format!(", starting with [{first}]") };
            Some(escape_controls(&format!("{low} <= {} <= {high}, of [{rest}]{start}", name(slot))))
        }
        _ => Some(format!("{} <= {} <= {}", end(low), name(slot), end(high))),
    }
}

/// The inside of `[...]`, with ranges for letters and digits that follow each other.
pub fn class(symbols: &BTreeSet<char>) -> String {
    let symbols = Vec::from_iter(symbols.iter().copied());
    let follows = |one: &char, next: &char| {
        one.is_alphanumeric() && next.is_alphanumeric() && *one as u32 + 1 == *next as u32
    };
    let spell = |run: &[char]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        [symbol] if "]\\-^".contains(*symbol) => format!("\\{symbol}"),
        _ => String::from_iter(run),
    };
    symbols.chunk_by(follows).map(spell).collect()
}
