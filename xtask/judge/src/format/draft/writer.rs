//! Writes a guessed layout in the format's language, and has the rules guessed for each line of it.

use super::guesses::{self, Detail, Field, Group};
use super::layout::{Amount, Column, End, Line, Matcher, Piece, Seen, WIDEST_KEYED};
use super::Draft;
use std::collections::HashMap;
use std::ops::Range;

const SIZE_NAMES: &str = "n m k q p r";
const LIST_NAMES: &str = "a b c d e";
const VALUE_NAMES: &str = "x y z u v w f g h";
const WORD_NAMES: &str = "s word text";

struct Writer<'a> {
    matcher: &'a Matcher<'a>,
    detail: Detail,
    draft: &'a Draft<'a>,
    /// The columns that count something.
    sizes: Vec<Column>,
    names: HashMap<Column, String>,
    scope: Vec<Field<'a>>,
    rules: Vec<String>,
}

pub fn write(draft: &Draft, matcher: &Matcher, detail: Detail) -> String {
    let (names, scope, rules) = (HashMap::new(), Vec::new(), Vec::new());
    let mut writer =
        Writer { matcher, detail, draft, sizes: sizes(&draft.layout), names, scope, rules };
    let lines = writer.block(&draft.layout, None);
    format!("{lines}\n\n{}\n", writer.rules.join("\n"))
}

fn sizes(pieces: &[Piece]) -> Vec<Column> {
    let of_piece = |piece: &Piece| match piece {
        Piece::Line(Line::Plain { list: Some(amount), .. }) => amount.columns(),
        Piece::Line(_) => Vec::new(),
        Piece::Repeat(End::Count(amount), body) => [amount.columns(), sizes(body)].concat(),
        Piece::Repeat(_, body) => sizes(body),
    };
    pieces.iter().flat_map(of_piece).collect()
}

impl<'a> Writer<'a> {
    /// `end` is that of the run which the pieces are the body of.
    fn block(&mut self, pieces: &[Piece], end: Option<&End>) -> String {
        let (outer, mut lines) = (self.scope.len(), Vec::new());
        // A case's own lines are no list, so no rule on a run is guessed of them.
        let end = end.filter(|_| pieces.len() == 1);
        for piece in pieces {
            match piece {
                Piece::Line(line) => lines.push(self.line(*line, end)),
                Piece::Repeat(end, body) => {
                    let heading = match end {
                        End::Count(amount) => format!("{} times:", self.amount(*amount)),
                        End::Line(line) => format!("until \"{line}\":"),
                        End::Input => "until end:".into(),
                    };
                    let inner = self.block(body, Some(end));
                    let gap = if matches!(body[..], [Piece::Line(_)]) { " " } else { "\n  " };
                    lines.push(format!("{heading}{gap}{}", inner.replace('\n', gap)));
                }
            }
        }
        self.scope.truncate(outer);
        lines.join("\n")
    }

    fn amount(&self, amount: Amount) -> String {
        match amount {
            Amount::Fixed(count) => count.to_string(),
            Amount::Linear { column, factor: 1, offset: 0 } => self.names[&column].clone(),
            Amount::Linear { column, factor: 1, offset } => {
                format!("{}{offset:+}", self.names[&column])
            }
            Amount::Linear { column, factor, .. } => format!("{factor}*{}", self.names[&column]),
            Amount::Product(one, other) => format!("{}*{}", self.names[&one], self.names[&other]),
        }
    }

    fn line(&mut self, line: Line, end: Option<&End>) -> String {
        match line {
            Line::Text { first } => self.values(first..first + 1, end, VALUE_NAMES),
            Line::Plain { values: 0, list: None, .. } => "\"\"".into(),
            Line::Plain { first, values, list } => {
                let mut text = self.values(first..first + values, end, VALUE_NAMES);
                if let Some(amount) = list {
                    let name = self.values(
                        first + values..line.end(),
                        Some(&End::Count(amount)),
                        LIST_NAMES,
                    );
                    self.scope.pop();
                    text += &format!(" {name}[{}]", self.amount(amount));
                }
                let has_blank = self.draft.keeps_blanks
                    && self.seen(line.end() - 1).iter().all(|seen| seen.ends_with_blank);
                text.trim_start().to_owned() + if has_blank { " \"\"" } else { "" }
            }
            Line::Keyed { first } => {
                let (matcher, outer, mut kinds) = (self.matcher, self.scope.len(), Vec::new());
                for (key, first) in matcher.keys[&first].iter().zip((first..).step_by(WIDEST_KEYED))
                {
                    let values = self.values(first..first + key.width, end, VALUE_NAMES);
                    self.scope.truncate(outer);
                    kinds.push(format!("\"{}\" {values}", key.word).trim_end().to_owned());
                }
                kinds.join(" | ")
            }
        }
    }

    /// Names the columns, adds their rules and puts them in scope. `end` is that of their run, if any.
    fn values(&mut self, columns: Range<Column>, end: Option<&End>, names: &str) -> String {
        let fields: Vec<Field> = columns.map(|column| self.field(column, names)).collect();
        let count = if let Some(End::Count(amount)) = end { Some(*amount) } else { None };
        let (is_run, least_size_bound) = (end.is_some(), self.draft.least_size_bound);
        let group = Group { fields: &fields, outer: &self.scope, is_run, count, least_size_bound };
        self.rules.extend(guesses::rules(&group, self.detail));
        let text = fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(" ");
        self.scope.extend(fields);
        text
    }

    fn seen(&self, column: Column) -> &'a [Seen<'a>] {
        self.matcher.seen.as_ref().and_then(|seen| seen.get(&column)).map_or(&[], Vec::as_slice)
    }

    fn field(&mut self, column: Column, names: &str) -> Field<'a> {
        let mut field =
            Field::new(column, self.seen(column), self.sizes.contains(&column), &self.scope);
        let names = match () {
            () if field.is_size => SIZE_NAMES,
            () if field.numbers.is_none() => WORD_NAMES,
            () => names,
        };
        let free = names.split(' ').find(|name| self.names.values().all(|taken| taken != name));
        field.name =
            free.map_or_else(|| format!("{}{}", &names[..1], self.names.len()), Into::into);
        self.names.insert(column, field.name.clone());
        field
    }
}
