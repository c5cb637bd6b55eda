//! Reads an input by its format, and says where it departs from that. O(the input's length).

use super::data::{parse_number, Data, Value};
use super::model::{Alphabet, Count, Format, Kind, Node, Repeat, Slot, SlotId};
use super::runs::{State, Tally};

/// A round may hold nothing, so a count is not bounded by the input's length alone.
const MOST_EMPTY_ROUNDS: i128 = 1_000_000;

struct Reader<'a> {
    format: &'a Format,
    text: &'a str,
    at: usize,
    is_in_line: bool,
    /// If this is false, only the layout is checked.
    checks_rules: bool,
    state: State,
}

struct Objection {
    at: usize,
    what: String,
}

impl Format {
    /// Why `input` is illegal, with the line and the column, if it is.
    pub fn objection(&self, input: &[u8]) -> Option<String> {
        let text = String::from_utf8_lossy(input);
        let Objection { at, what } = self.read(&text, true).err()?;
        let lines = || text[..at].split('\n');
        let column = lines().next_back().unwrap_or_default().chars().count() + 1;
        Some(format!("line {}, column {column}: {what}", lines().count()))
    }

    /// The values of an input that has the layout, whatever rules they break.
    pub fn values(&self, input: &[u8]) -> Option<Data> {
        self.read(std::str::from_utf8(input).ok()?, false).ok()
    }

    fn read(&self, text: &str, checks_rules: bool) -> Result<Data, Objection> {
        let state = State::new(self.slots.len());
        let mut reader =
            Reader { format: self, text, at: 0, is_in_line: false, checks_rules, state };
        let data = reader.repeat(&self.root)?;
        let is_done = reader.at == text.len() || !checks_rules && reader.rest().trim().is_empty();
        is_done.then_some(data).ok_or_else(|| reader.unexpected("the end of the input"))
    }
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Up to the next blank or line end, or with `has_blanks` to the line end.
    fn next_word(&self, has_blanks: bool) -> &'a str {
        let (bytes, mut end) = (self.text.as_bytes(), self.at);
        while end < bytes.len() && bytes[end] != b'\n' && (has_blanks || bytes[end] != b' ') {
            end += 1;
        }
        &self.text[self.at..end]
    }

    fn unexpected(&self, expected: &str) -> Objection {
        let found = match (self.next_word(false), self.rest().chars().next()) {
            (_, None) => "the end of the input".into(),
            (_, Some('\n')) => "the end of the line".into(),
            (_, Some(' ')) => "a blank".into(),
            (word, _) => format!("{:?}", word.chars().take(30).collect::<String>()),
        };
        self.objection(format!("found {found}, expected {expected}"))
    }

    fn objection(&self, what: String) -> Objection {
        Objection { at: self.at, what }
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.text.as_bytes().get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes the blank before an item.
    fn start_item(&mut self, name: &str) -> Result<(), Objection> {
        if std::mem::replace(&mut self.is_in_line, true) && !self.take(b' ') {
            return Err(self.unexpected(&format!("a blank and then {name}")));
        }
        Ok(())
    }

    fn block(&mut self, nodes: &[Node]) -> Result<Vec<Data>, Objection> {
        let mut block = Vec::with_capacity(nodes.len());
        for node in nodes {
            block.push(match node {
                Node::Text(text) => self.text(text)?,
                Node::Value(slot) => self.value(*slot)?,
                Node::LineEnd => self.line_end()?,
                Node::Choice(choices) => self.choice(choices)?,
                Node::Repeat(repeat) => self.repeat(repeat)?,
            });
        }
        Ok(block)
    }

    fn text(&mut self, text: &str) -> Result<Data, Objection> {
        self.start_item(text)?;
        if self.next_word(false) != text {
            return Err(self.unexpected(&format!("{text:?}")));
        }
        self.at += text.len();
        Ok(Data::Fixed)
    }

    fn line_end(&mut self) -> Result<Data, Objection> {
        while !self.checks_rules && self.take(b' ') {}
        self.is_in_line = false;
        let is_there = self.take(b'\n');
        is_there.then_some(Data::Fixed).ok_or_else(|| self.unexpected("the end of the line"))
    }

    fn choice(&mut self, choices: &[Vec<Node>]) -> Result<Data, Objection> {
        let starts = choices.iter().map(|nodes| match &nodes[0] {
            Node::Text(text) => Some(text.as_str()),
            _ => None,
        });
        let word = self.next_word(false);
        match starts.clone().position(|start| start.is_none_or(|start| start == word)) {
            Some(choice) => Ok(Data::Choice(choice, self.block(&choices[choice])?)),
            None => Err(self.unexpected(&format!("one of {:?}", Vec::from_iter(starts.flatten())))),
        }
    }

    fn value(&mut self, id: SlotId) -> Result<Data, Objection> {
        let Slot { name, kind, constraints, .. } = &self.format.slots[id];
        self.start_item(name)?;
        let word = self.next_word(matches!(kind, Kind::Word(alphabet) if alphabet.has_blank()));
        let expected = |what: &str| self.unexpected(&format!("{name}, {what}"));
        let value = match kind {
            Kind::Number { decimals } => match parse_number(word, *decimals) {
                Some(units) => Value::Number(units),
                None if *decimals == 0 => return Err(expected("a plain whole number")),
                None => return Err(expected(&format!("a plain number with {decimals} decimals"))),
            },
            Kind::OneOf(words) => match words.iter().position(|known| known == word) {
                Some(place) => Value::Number(place as i128),
                None => return Err(expected(&format!("one of {words:?}"))),
            },
            Kind::Word(alphabet) => Value::Word(self.word(word, alphabet, name)?),
        };
        self.state.set(id, &value);
        for &place in if self.checks_rules { &constraints[..] } else { &[] } {
            let rule = &self.format.constraints[place];
            if !rule.is_implied && rule.is_checked_at(id) && !rule.holds(&self.state.numbers) {
                let is = match value {
                    Value::Word(word) => format!("has the length {}", word.len()),
                    Value::Number(_) => format!("is {word}"),
                };
                return Err(self.objection(format!("{name} {is}, which breaks {}", rule.origin)));
            }
        }
        self.at += word.len();
        Ok(Data::Value(id, value))
    }

    fn word(&self, word: &str, alphabet: &Alphabet, name: &str) -> Result<Vec<char>, Objection> {
        for (at, character) in word.char_indices().filter(|_| self.checks_rules) {
            if alphabet.at(at).binary_search(&character).is_err() {
                let what =
                    format!("found {character:?}, which is not in the class that {name} matches");
                return Err(Objection { at: self.at + at, what });
            }
        }
        Ok(word.chars().collect())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Data, Objection> {
        let rules = if self.checks_rules { &repeat.rules[..] } else { &[] };
        let mut tallies: Vec<Tally> = rules.iter().map(Tally::new).collect();
        let (start, mut rounds) = (self.at, Vec::new());
        while self.goes_on(repeat, rounds.len())? {
            let (at, time) = (self.at + usize::from(self.is_in_line), self.state.now);
            repeat.set_index(rounds.len(), &mut self.state.numbers);
            rounds.push(self.block(&repeat.body)?);
            for tally in &mut tallies {
                let Some(subject) = self.state.subject(tally.rule, time) else { continue };
                if !tally.admits(&subject) {
                    let what = format!("this breaks {}", tally.rule.origin);
                    return Err(Objection { at, what });
                }
                tally.add(subject);
            }
        }
        for tally in &tallies {
            if let Some(why) = tally.objection(&self.state.numbers) {
                let what = format!("what starts here breaks {}, by {why}", tally.rule.origin);
                return Err(Objection { at: start, what });
            }
        }
        Ok(Data::Rounds(rounds))
    }

    fn goes_on(&mut self, repeat: &Repeat, done: usize) -> Result<bool, Objection> {
        match &repeat.count {
            Count::Times(count) => {
                let is_endless = done as i128 > self.text.len() as i128 + MOST_EMPTY_ROUNDS;
                let count =
                    count.value(&self.state.numbers).filter(|&count| count >= 0 && !is_endless);
                let what = || format!("the count of {} is negative or too large", repeat.origin);
                count.map(|count| count > done as i128).ok_or_else(|| self.objection(what()))
            }
            _ if done > self.text.len() => Err(self.unexpected("a line that the format has")),
            Count::UntilEnd => Ok(self.at < self.text.len()),
            Count::UntilLine(line) if self.at == self.text.len() => {
                Err(self.unexpected(&format!("the closing line {line:?}")))
            }
            Count::UntilLine(line) if self.next_word(true) == line => {
                self.at += line.len();
                self.line_end().map(|_| false)
            }
            Count::UntilLine(_) => Ok(true),
        }
    }
}
