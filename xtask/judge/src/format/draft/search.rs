//! Finds the simplest layout that fits every sample.
//!
//! Each piece has a cost, which is higher the likelier it is to fit by chance. Pieces are proposed
//! from the first sample and checked on all. The search is depth first under a limit on the total
//! cost, which grows until a layout is found or a fixed number of steps is spent.

use super::layout::{Amount, Column, Cursor, End, Line, Matcher, Piece, Sample};

const COST_LIMITS: [usize; 7] = [30, 42, 55, 70, 90, 120, 170];
/// The search may take this many steps, and as many more as `PASSES` passes over the samples take.
const MOST_STEPS: usize = 400_000;
const PASSES: usize = 60;

// The cost of each kind of piece.
const LINE: usize = 10;
const VALUE: usize = 2;
const LIST: usize = 3;
const REPEAT: usize = 1;
const FIXED_LIST: usize = 6;
const FIXED_REPEAT: usize = 25;
/// It is more than a line with a count costs, since a counted file may well end in 0.
const UNTIL_LINE: usize = 16;
const UNTIL_END: usize = 28;
const KEYED: usize = 16;
const TEXT: usize = 18;
/// A place that holds both numbers and words is likelier two places.
const MIXED: usize = 20;

const WIDEST_LINE: usize = 8;
const MOST_BEFORE_LIST: usize = 3;
/// Several lines repeat together only from this near the start.
const LATEST_BLOCK: usize = 2;

/// A layout's start, and how far it has got.
#[derive(Clone, Default)]
struct Prefix {
    pieces: Vec<Piece>,
    cost: usize,
    cursors: Vec<Cursor>,
    /// The columns that may count something from here on, and those that already do.
    scope: Vec<Column>,
    counting: Vec<Column>,
    next_column: Column,
}

struct Proposal {
    piece: Piece,
    cost: usize,
    next_column: Column,
}

struct Search<'a> {
    matcher: Matcher<'a>,
    most_steps: usize,
    /// A layout must cost less than this.
    limit: usize,
    best: Option<Vec<Piece>>,
}

pub fn simplest(samples: &[Sample]) -> Option<Vec<Piece>> {
    let matcher = Matcher::new(samples);
    let rows: usize = samples.iter().map(|sample| sample.rows.len()).sum();
    let start = Prefix { cursors: matcher.starts(), ..Prefix::default() };
    let mut search =
        Search { matcher, most_steps: MOST_STEPS + PASSES * rows, limit: 0, best: None };
    COST_LIMITS.into_iter().find_map(|limit| {
        search.limit = limit;
        search.complete(&start);
        search.best.take()
    })
}

impl Search<'_> {
    fn complete(&mut self, prefix: &Prefix) {
        if prefix.cursors.iter().all(|cursor| self.matcher.rows_left(cursor).is_empty()) {
            (self.limit, self.best) = (prefix.cost, Some(prefix.pieces.clone()));
            return;
        }
        let mut proposals = self.simple_pieces(prefix, true);
        if prefix.cursors[0].row <= LATEST_BLOCK {
            proposals.extend(self.blocks(prefix));
        }
        proposals.sort_by_key(|proposal| proposal.cost);
        for proposal in proposals {
            if let Some(longer) = self.extended(prefix, proposal).filter(|_| self.has_likely_keys())
            {
                self.complete(&longer);
            }
        }
    }

    fn extended(&mut self, prefix: &Prefix, proposal: Proposal) -> Option<Prefix> {
        let Proposal { piece, cost, next_column } = proposal;
        if prefix.cost + cost >= self.limit || self.matcher.steps > self.most_steps {
            return None;
        }
        self.matcher.keys.clear();
        self.matcher.kinds.clear();
        let moved = |cursor: &Cursor| {
            let mut cursor = cursor.clone();
            self.matcher.all(std::slice::from_ref(&piece), &mut cursor).then_some(cursor)
        };
        let cursors: Vec<Cursor> = prefix.cursors.iter().map(moved).collect::<Option<_>>()?;
        let is_mixed = self.matcher.kinds.values().any(|kinds| *kinds == [true; 2]);
        let cost = cost + MIXED * usize::from(is_mixed);
        (prefix.cost + cost < self.limit).then_some(())?;
        let (mut scope, mut counting) = (prefix.scope.clone(), prefix.counting.clone());
        match &piece {
            &Piece::Line(Line::Plain { first, values, list }) => {
                scope.extend(first..first + values);
                counting.extend(list.into_iter().flat_map(Amount::columns));
            }
            Piece::Repeat(End::Count(amount), _) => counting.extend(amount.columns()),
            _ => {}
        }
        let pieces = [&prefix.pieces[..], &[piece]].concat();
        Some(Prefix { pieces, cost: prefix.cost + cost, cursors, scope, counting, next_column })
    }

    /// Whether the first words of keyed lines look like keys. Without this test, any lines with
    /// different first numbers would pass for lines of different kinds.
    fn has_likely_keys(&self) -> bool {
        self.matcher.keys.values().all(|keys| {
            let are_words = keys.iter().all(|key| key.word.starts_with(char::is_alphabetic));
            let are_short = keys.iter().all(|key| key.word.len() <= 2);
            keys.iter().any(|key| key.width != keys[0].width)
                && (are_words || are_short && keys.iter().any(|key| key.rows > 1))
        })
    }

    /// One line, or one line that repeats. Only the outermost may run to a closing line or the end.
    fn simple_pieces(&self, prefix: &Prefix, is_outermost: bool) -> Vec<Proposal> {
        let proposal = |piece, cost, line: Line| Proposal { piece, cost, next_column: line.end() };
        let single = |(line, cost)| proposal(Piece::Line(line), cost, line);
        let mut proposals = Vec::from_iter(self.lines(prefix, &[], false).into_iter().map(single));
        for (end, end_cost) in self.ends(prefix, is_outermost) {
            let counting = if let End::Count(amount) = end { amount.columns() } else { Vec::new() };
            for (line, cost) in self.lines(prefix, &counting, true) {
                let run = Piece::Repeat(end.clone(), vec![Piece::Line(line)]);
                // Lists that come `n-1` times are likelier a few lists that each stand alone.
                let is_odd = matches!(
                    (&end, line),
                    (
                        End::Count(Amount::Linear { offset: ..0, .. }),
                        Line::Plain { list: Some(_), values: 0, .. }
                    )
                );
                proposals.push(proposal(
                    run,
                    end_cost + cost + (LINE + LIST) * usize::from(is_odd),
                    line,
                ));
            }
        }
        proposals
    }

    fn ends(&self, prefix: &Prefix, is_outermost: bool) -> Vec<(End, usize)> {
        let rows = self.matcher.rows_left(&prefix.cursors[0]);
        let fits = |&amount: &Amount| {
            let count = |cursor| self.matcher.count(amount, cursor);
            count(&prefix.cursors[0]) > Some(0)
                && prefix.cursors.iter().all(|at| count(at).is_some())
        };
        let counted =
            amounts(&prefix.scope, &prefix.counting).into_iter().filter(|(amount, _)| fits(amount));
        let mut ends: Vec<_> =
            counted.map(|(amount, cost)| (End::Count(amount), REPEAT + cost)).collect();
        let alike = rows.iter().take_while(|row| row.words.len() == rows[0].words.len()).count();
        ends.extend((alike > 2).then_some((End::Count(Amount::Fixed(alike)), FIXED_REPEAT)));
        if let Some(last) = rows.last().filter(|_| is_outermost && rows.len() > 1) {
            let is_mark = |word: &&str| {
                ["0", "-1", "#", "*", ".", "0.0"].contains(word) || word.eq_ignore_ascii_case("end")
            };
            let is_closing = last.words.iter().all(is_mark);
            ends.extend(is_closing.then(|| (End::Line(last.text.into()), UNTIL_LINE)));
            ends.push((End::Input, UNTIL_END));
        }
        ends
    }

    /// What the first sample's next line may be. `counting` has the columns that count such lines.
    fn lines(&self, prefix: &Prefix, counting: &[Column], repeats: bool) -> Vec<(Line, usize)> {
        let (cursor, first) = (&prefix.cursors[0], prefix.next_column);
        let rows = self.matcher.rows_left(cursor);
        let Some(row) = rows.first() else { return Vec::new() };
        let (width, mut lines) = (row.words.len(), Vec::new());
        let plain = |values, list| Line::Plain { first, values, list };
        lines.extend((width <= WIDEST_LINE).then_some((plain(width, None), LINE + VALUE * width)));
        let fixed_list = plain(0, Some(Amount::Fixed(width)));
        lines.extend((width > 4).then_some((fixed_list, LINE + LIST + FIXED_LIST)));
        let (mut numbers, mut scope) = (cursor.numbers.clone(), prefix.scope.clone());
        numbers.resize(first, None);
        let counting = [&prefix.counting, counting].concat();
        for values in 0..=width.min(MOST_BEFORE_LIST) {
            for (amount, cost) in amounts(&scope, &counting) {
                let is_own = amount.columns().iter().any(|&column| column >= first);
                if amount.value(&numbers) == Some(width - values)
                    && (width > values || is_own && repeats)
                {
                    // Two words on each line are likelier an edge than a list, and a list after other
                    // values mostly has its count among them. A width such as `n+1`, which costs more
                    // than a plain count, fits short lines by chance.
                    let doubt = 2 * usize::from(repeats && width <= 2)
                        + 3 * usize::from(values > 0 && !is_own)
                        + 4 * usize::from(repeats && width <= 5 && cost > 1 && !is_own);
                    let cost = LINE + VALUE * values + LIST + cost + 2 * usize::from(is_own);
                    lines.push((plain(values, Some(amount)), cost + doubt));
                }
            }
            numbers.push(row.words.get(values).and_then(|word| word.parse().ok()));
            scope.push(first + values);
        }
        lines.extend(repeats.then_some((Line::Keyed { first }, LINE + KEYED)));
        let has_letters = row.text.contains(|symbol| !matches!(symbol, '0'..='9' | ' ' | '-'));
        lines.extend(has_letters.then_some((Line::Text { first }, LINE + TEXT)));
        lines
    }

    /// Several lines that repeat together, as cases do.
    fn blocks(&mut self, prefix: &Prefix) -> Vec<Proposal> {
        let mut ends = self.ends(prefix, true);
        ends.retain(|(end, _)| match end {
            End::Count(amount) => matches!(amount, Amount::Linear { factor: 1, offset: 0, .. }),
            _ => true,
        });
        let Some(least) = ends.iter().map(|&(_, cost)| cost).min() else { return Vec::new() };
        let (cost, cursors) = (prefix.cost + least, prefix.cursors[..1].to_vec());
        let start = Prefix { pieces: Vec::new(), cost, cursors, ..prefix.clone() };
        let (mut bodies, mut proposals) = (vec![start], Vec::new());
        while let Some(body) = bodies.pop() {
            if !matches!(body.pieces[..], [] | [Piece::Line(_)]) {
                // A counted run of nothing but a run is a product, which leaves their order open.
                let is_product = |end: &End| matches!(end, End::Count(_)) && body.pieces.len() == 1;
                for (end, cost) in ends.iter().filter(|(end, _)| !is_product(end)) {
                    let piece = Piece::Repeat(end.clone(), body.pieces.clone());
                    let cost = body.cost - prefix.cost - least + cost + REPEAT;
                    proposals.push(Proposal { piece, cost, next_column: body.next_column });
                }
            }
            if body.cost + LINE < self.limit {
                let longer = self.simple_pieces(&body, false);
                self.matcher.steps += 10 * longer.len();
                bodies.extend(longer.into_iter().filter_map(|piece| self.extended(&body, piece)));
            }
        }
        proposals
    }
}

/// The counts that the columns in `scope` can make, each with its cost.
fn amounts(scope: &[Column], counting: &[Column]) -> Vec<(Amount, usize)> {
    let mut amounts = Vec::new();
    for (place, &column) in scope.iter().enumerate() {
        let reuse = usize::from(counting.contains(&column));
        for (factor, offset, cost) in [(1, 0, 0), (1, -1, 2), (1, 1, 4), (2, 0, 5), (1, -2, 6)] {
            amounts.push((Amount::Linear { column, factor, offset }, cost + reuse));
        }
        let product = |&other: &Column| (Amount::Product(other, column), 5 + reuse);
        amounts.extend(scope[..=place].iter().map(product));
    }
    amounts
}
