//! An input as a tree, and its text.

use super::model::{Count, Format, Kind, Node, SlotId};
use std::fmt::Write;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(i128),
    Word(Vec<char>),
}

/// What an input has for one [`Node`] of the layout.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Data {
    /// A text or a line end, for which the layout leaves no choice.
    Fixed,
    Value(SlotId, Value),
    Choice(usize, Vec<Data>),
    Rounds(Vec<Vec<Data>>),
}

impl Value {
    /// The number itself, or a word's length.
    pub fn number(&self) -> i128 {
        match self {
            Value::Number(number) => *number,
            Value::Word(word) => word.len() as i128,
        }
    }
}

impl Data {
    /// Visits each value in the input's order.
    pub fn for_each_value<'a>(&'a mut self, visit: &mut dyn FnMut(SlotId, &'a mut Value)) {
        match self {
            Data::Fixed => {}
            Data::Value(slot, value) => visit(*slot, value),
            Data::Choice(_, block) => block.iter_mut().for_each(|data| data.for_each_value(visit)),
            Data::Rounds(rounds) => {
                rounds.iter_mut().flatten().for_each(|data| data.for_each_value(visit))
            }
        }
    }
}

struct Printer<'a> {
    format: &'a Format,
    text: String,
    /// The line has an item, so the next needs a blank before it.
    is_in_line: bool,
}

impl Format {
    pub(super) fn print(&self, data: &Data) -> String {
        let mut printer = Printer { format: self, text: String::new(), is_in_line: false };
        if let Data::Rounds(rounds) = data {
            rounds.iter().for_each(|round| printer.block(&self.root.body, round));
        }
        printer.text
    }
}

impl Printer<'_> {
    fn block(&mut self, nodes: &[Node], block: &[Data]) {
        let slots = &self.format.slots;
        for (node, data) in nodes.iter().zip(block) {
            match (node, data) {
                (Node::Text(text), _) => self.next_item().push_str(text),
                (_, Data::Value(slot, value)) => {
                    write_value(self.next_item(), &slots[*slot].kind, value)
                }
                (Node::Choice(choices), Data::Choice(choice, block)) => {
                    self.block(&choices[*choice], block)
                }
                (Node::Repeat(repeat), Data::Rounds(rounds)) => {
                    rounds.iter().for_each(|round| self.block(&repeat.body, round));
                    if let Count::UntilLine(line) = &repeat.count {
                        self.text += &format!("{line}\n");
                    }
                }
                _ => {
                    self.text.push('\n');
                    self.is_in_line = false;
                }
            }
        }
    }

    fn next_item(&mut self) -> &mut String {
        if std::mem::replace(&mut self.is_in_line, true) {
            self.text.push(' ');
        }
        &mut self.text
    }
}

pub fn write_value(text: &mut String, kind: &Kind, value: &Value) {
    match (kind, value) {
        (_, Value::Word(word)) => text.extend(word),
        (Kind::OneOf(words), Value::Number(place)) => text.push_str(&words[*place as usize]),
        (&Kind::Number { decimals: decimals @ 1.. }, Value::Number(units)) => {
            let (sign, unit) = (if *units < 0 { "-" } else { "" }, 10i128.pow(decimals));
            let (whole, fraction) = (units.abs() / unit, units.abs() % unit);
            let _ = write!(text, "{sign}{whole}.{fraction:00$}", decimals as usize);
        }
        (_, Value::Number(number)) => drop(write!(text, "{number}")),
    }
}

/// The units of a number that has exactly `decimals` digits after its point, and no `+`, no needless
/// zero and no `-0`.
pub fn parse_number(word: &str, decimals: u32) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word).as_bytes();
    let whole = digits.len().checked_sub(if decimals == 0 { 0 } else { decimals as usize + 1 })?;
    if whole == 0 || whole > 1 && digits[0] == b'0' || digits.len() > 37 {
        return None;
    }
    let mut units = 0;
    for (place, &byte) in digits.iter().enumerate() {
        match byte {
            b'.' if place == whole => {}
            b'0'..=b'9' if place != whole => units = 10 * units + i128::from(byte - b'0'),
            _ => return None,
        }
    }
    match digits.len() < word.len() {
        true => (units > 0).then_some(-units),
        false => Some(units),
    }
}
