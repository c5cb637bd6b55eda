//! Lists every input of a format that allows only a few, so that trying them all is a proof.
//!
//! An input is a series of choices: each number, each character and each kind of line. The series
//! are counted through like an odometer, and one ends early at a value that breaks a comparison. The
//! work is bounded, and a format with one wide range is given up at once.

use super::data::{Data, Value};
use super::expression::Interval;
use super::model::{Count, Format, Kind, Node, Repeat, SlotId};

const MOST_INPUTS: usize = 10_000;
const MOST_STEPS: usize = 1_000_000;

/// Why a series of choices gave no input.
enum Stop {
    BreaksRule,
    TooMany,
}

struct Odometer<'a> {
    format: &'a Format,
    /// For each choice of the series, the values that are left. The lowest is the present one.
    wheels: Vec<Interval>,
    used: usize,
    numbers: Vec<i128>,
    steps: usize,
}

impl Format {
    /// The shortest first. `None` if there are too many.
    pub fn all_inputs(&self) -> Option<Vec<Vec<u8>>> {
        let numbers = vec![0; self.slots.len()];
        let mut odometer =
            Odometer { format: self, wheels: Vec::new(), used: 0, numbers, steps: 0 };
        let mut inputs = Vec::new();
        loop {
            match odometer.repeat(&self.root).map(|data| self.print(&data).into_bytes()) {
                Ok(input) if self.objection(&input).is_none() => inputs.push(input),
                Ok(_) | Err(Stop::BreaksRule) => {}
                Err(Stop::TooMany) => return None,
            }
            (inputs.len() <= MOST_INPUTS).then_some(())?;
            if odometer.advance().is_none() {
                inputs.sort_by_key(Vec::len);
                return Some(inputs);
            }
        }
    }
}

impl Odometer<'_> {
    /// `None` after the last series.
    fn advance(&mut self) -> Option<()> {
        while self.wheels.pop_if(|wheel| wheel.low >= wheel.high).is_some() {}
        self.used = 0;
        self.wheels.last_mut().map(|wheel| wheel.low += 1)
    }

    fn choose(&mut self, range: Interval) -> Result<i128, Stop> {
        self.steps += 1;
        if self.steps > MOST_STEPS || range.high - range.low >= MOST_INPUTS as i128 {
            return Err(Stop::TooMany);
        }
        if self.used == self.wheels.len() {
            self.wheels.push(range);
        }
        self.used += 1;
        Ok(self.wheels[self.used - 1].low)
    }

    fn place(&mut self, count: usize) -> Result<usize, Stop> {
        Ok(self.choose(Interval::new(0, count as i128 - 1))? as usize)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Data, Stop> {
        let Count::Times(count) = &repeat.count else { return Err(Stop::TooMany) };
        let count = count.value(&self.numbers).ok_or(Stop::BreaksRule)?;
        let rounds = (0..count).map(|round| {
            // A round may hold no choice, but it counts as work.
            self.place(1)?;
            repeat.set_index(round as usize, &mut self.numbers);
            self.block(&repeat.body)
        });
        rounds.collect::<Result<_, _>>().map(Data::Rounds)
    }

    fn block(&mut self, nodes: &[Node]) -> Result<Vec<Data>, Stop> {
        let data = |node: &Node| match node {
            Node::Text(_) | Node::LineEnd => Ok(Data::Fixed),
            Node::Value(slot) => Ok(Data::Value(*slot, self.value(*slot)?)),
            Node::Choice(lines) => {
                let line = self.place(lines.len())?;
                Ok(Data::Choice(line, self.block(&lines[line])?))
            }
            Node::Repeat(repeat) => self.repeat(repeat),
        };
        nodes.iter().map(data).collect()
    }

    fn value(&mut self, slot: SlotId) -> Result<Value, Stop> {
        let format = self.format;
        self.numbers[slot] = self.choose(format.slots[slot].widest)?;
        if format.stated(slot).any(|rule| rule.is_checked_at(slot) && !rule.holds(&self.numbers)) {
            return Err(Stop::BreaksRule);
        }
        let Kind::Word(alphabet) = &format.slots[slot].kind else {
            return Ok(Value::Number(self.numbers[slot]));
        };
        let symbols = (0..self.numbers[slot] as usize).map(|place| alphabet.at(place));
        let word = symbols.map(|symbols| Ok(symbols[self.place(symbols.len())?]));
        word.collect::<Result<_, _>>().map(Value::Word)
    }
}
