//! A guessed layout, and whether samples fit it. It looks only at how many words each line has and at
//! the numbers that count something.

use crate::format::data::parse_number;
use std::collections::HashMap;
use std::iter::repeat;
use std::rc::Rc;

/// A place for a value in a guessed layout.
pub type Column = usize;
/// The latest value of each column, where that is a whole number.
pub type Numbers = Vec<Option<i128>>;

/// A [`Line::Keyed`] has up to this many kinds, each of up to that many words.
pub const MOST_KEYS: usize = 10;
pub const WIDEST_KEYED: usize = 8;

pub struct Sample<'a> {
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub words: Vec<&'a str>,
    pub text: &'a str,
    ends_with_blank: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Fixed(usize),
    /// `column * factor + offset`.
    Linear {
        column: Column,
        factor: i128,
        offset: i128,
    },
    Product(Column, Column),
}

/// One line of a layout. Its values have the columns from `first` on.
#[derive(Clone, Copy)]
pub enum Line {
    /// Some values, and then perhaps a list.
    Plain { first: Column, values: usize, list: Option<Amount> },
    /// The first word says how many follow.
    Keyed { first: Column },
    /// One value that may hold blanks.
    Text { first: Column },
}

#[derive(Clone)]
pub enum End {
    Count(Amount),
    Line(String),
    Input,
}

#[derive(Clone)]
pub enum Piece {
    Line(Line),
    Repeat(End, Vec<Piece>),
}

#[derive(Clone)]
pub struct Cursor {
    pub sample: usize,
    pub row: usize,
    pub numbers: Numbers,
    /// A number that is different for each run of lines.
    run: usize,
}

/// One value of a column.
pub struct Seen<'a> {
    pub word: &'a str,
    /// The latest numbers, as they were at the end of its line.
    pub numbers: Rc<Numbers>,
    pub run: usize,
    pub ends_with_blank: bool,
}

pub struct Key<'a> {
    pub word: &'a str,
    pub width: usize,
    pub rows: usize,
}

pub struct Matcher<'a> {
    pub samples: &'a [Sample<'a>],
    /// The kinds found so far of each keyed line.
    pub keys: HashMap<Column, Vec<Key<'a>>>,
    /// `None` while only the fit matters.
    pub seen: Option<HashMap<Column, Vec<Seen<'a>>>>,
    /// For each column, whether it has held a word and whether it has held a number.
    pub kinds: HashMap<Column, [bool; 2]>,
    /// How many lines it has been asked about.
    pub steps: usize,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a str) -> Sample<'a> {
        let row = |line: &'a str| Row {
            words: line.split_whitespace().collect(),
            text: line.trim_end(),
            ends_with_blank: line.ends_with(' '),
        };
        let mut rows: Vec<Row> = text.lines().map(row).collect();
        while rows.pop_if(|row| row.words.is_empty()).is_some() {}
        Sample { rows }
    }
}

impl Amount {
    pub fn value(self, numbers: &[Option<i128>]) -> Option<usize> {
        let of = |column: Column| {
            (*numbers.get(column)?).filter(|&number| (0..1 << 32).contains(&number))
        };
        match self {
            Amount::Fixed(count) => Some(count),
            Amount::Linear { column, factor, offset } => {
                (of(column)? * factor + offset).try_into().ok()
            }
            Amount::Product(one, other) => (of(one)? * of(other)?).try_into().ok(),
        }
    }

    pub fn columns(self) -> Vec<Column> {
        match self {
            Amount::Fixed(_) => Vec::new(),
            Amount::Linear { column, .. } => vec![column],
            Amount::Product(one, other) => vec![one, other],
        }
    }
}

impl Cursor {
    fn set_numbers(&mut self, first: Column, words: &[&str]) {
        self.numbers.resize(self.numbers.len().max(first + words.len()), None);
        for (number, word) in self.numbers[first..].iter_mut().zip(words) {
            *number = parse_number(word, 0);
        }
    }
}

impl Line {
    /// The column after its own.
    pub fn end(self) -> Column {
        match self {
            Line::Plain { first, values, list } => first + values + usize::from(list.is_some()),
            Line::Keyed { first } => first + MOST_KEYS * WIDEST_KEYED,
            Line::Text { first } => first + 1,
        }
    }
}

impl<'a> Matcher<'a> {
    pub fn new(samples: &'a [Sample<'a>]) -> Matcher<'a> {
        Matcher { samples, keys: HashMap::new(), kinds: HashMap::new(), seen: None, steps: 0 }
    }

    pub fn recording(samples: &'a [Sample<'a>]) -> Matcher<'a> {
        Matcher { seen: Some(HashMap::new()), ..Matcher::new(samples) }
    }

    pub fn starts(&self) -> Vec<Cursor> {
        let start =
            |sample| Cursor { sample, row: 0, numbers: Vec::new(), run: usize::MAX - sample };
        (0..self.samples.len()).map(start).collect()
    }

    pub fn rows_left(&self, cursor: &Cursor) -> &'a [Row<'a>] {
        &self.samples[cursor.sample].rows[cursor.row..]
    }

    /// How many rounds `amount` stands for, if that many lines are left.
    pub fn count(&self, amount: Amount, cursor: &Cursor) -> Option<usize> {
        amount.value(&cursor.numbers).filter(|&count| count <= self.rows_left(cursor).len())
    }

    /// Moves the cursor past `pieces`, and says whether they fit.
    pub fn all(&mut self, pieces: &[Piece], cursor: &mut Cursor) -> bool {
        pieces.iter().all(|piece| match piece {
            Piece::Line(line) => self.line(*line, cursor).is_some(),
            Piece::Repeat(end, body) => self.repeat(end, body, cursor).is_some(),
        })
    }

    fn repeat(&mut self, end: &End, body: &[Piece], cursor: &mut Cursor) -> Option<()> {
        self.steps += 1;
        let outer = std::mem::replace(&mut cursor.run, self.steps);
        let count = match end {
            End::Count(amount) => self.count(*amount, cursor)?,
            _ => usize::MAX,
        };
        for _ in 0..count {
            let (start, next) = (cursor.row, self.rows_left(cursor).first());
            match (end, next) {
                (End::Input, None) => break,
                (End::Line(line), Some(row)) if row.text == line => {
                    cursor.row += 1;
                    break;
                }
                _ => (self.all(body, cursor) && cursor.row > start).then_some(())?,
            }
        }
        cursor.run = outer;
        Some(())
    }

    fn line(&mut self, line: Line, cursor: &mut Cursor) -> Option<()> {
        self.steps += 1;
        let row = self.rows_left(cursor).first()?;
        cursor.row += 1;
        match line {
            Line::Text { first } => self.record(first.., &[row.text], cursor.run, row, cursor),
            Line::Plain { first, values, list } => {
                let (words, listed) = row.words.split_at_checked(values)?;
                (list.is_some() || listed.is_empty()).then_some(())?;
                cursor.set_numbers(first, words);
                let wanted = list.map_or(Some(0), |amount| amount.value(&cursor.numbers))?;
                (wanted == listed.len()).then_some(())?;
                self.record(first.., words, cursor.run, row, cursor);
                // A list's items share one column, and are a run of their own.
                self.record(repeat(first + values), listed, self.steps, row, cursor);
            }
            Line::Keyed { first } => {
                let (&word, words) = row.words.split_first()?;
                let keys = self.keys.entry(first).or_default();
                let place = keys.iter().position(|key| key.word == word).unwrap_or(keys.len());
                if place == keys.len() {
                    keys.push(Key { word, width: words.len(), rows: 0 });
                }
                keys[place].rows += 1;
                let is_allowed =
                    place < MOST_KEYS && words.len() <= WIDEST_KEYED && !word.contains('"');
                (is_allowed && words.len() == keys[place].width).then_some(())?;
                let first = first + place * WIDEST_KEYED;
                if self.seen.is_some() {
                    cursor.set_numbers(first, words);
                }
                self.record(first.., words, cursor.run, row, cursor);
            }
        }
        Some(())
    }

    /// Notes each of `words` as a value of its column.
    fn record(
        &mut self,
        columns: impl Iterator<Item = Column> + Clone,
        words: &[&'a str],
        run: usize,
        row: &Row,
        cursor: &Cursor,
    ) {
        for (column, word) in columns.clone().zip(words).take(WIDEST_KEYED) {
            let is_number = word.ends_with(|last: char| last.is_ascii_digit())
                && !word.contains(char::is_alphabetic);
            self.kinds.entry(column).or_default()[usize::from(is_number)] = true;
        }
        let Some(seen) = self.seen.as_mut().filter(|_| !words.is_empty()) else { return };
        let (numbers, ends_with_blank) = (Rc::new(cursor.numbers.clone()), row.ends_with_blank);
        for (column, &word) in columns.zip(words) {
            let value = Seen { word, numbers: numbers.clone(), run, ends_with_blank };
            seen.entry(column).or_default().push(value);
        }
    }
}
