//! The rules that the values of one line, or one list, obey in every sample.
//!
//! A rule is guessed only where chance would hardly explain it: the test is how likely values drawn
//! evenly from the range seen would be to obey it too. For example, six different numbers in all
//! are too few to guess `distinct`. Each rule is returned as a line of the format language.

use super::layout::{Amount, Column, Seen};
use crate::format::data::{parse_number, write_value, Value};
use crate::format::model::Kind;
use crate::format::runs::Components;
use crate::format::understood::class;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// A rule that only narrows what is drawn is guessed if its chance is below this.
const RARE: f64 = 0.01;
/// A rule whose lack would make most inputs illegal is guessed if its chance is below this.
const UNLIKELY: f64 = 0.05;
/// A short sample is this many times likelier to be in order than a random list is.
const HABIT_OF_ORDER: f64 = 100.0;
/// Stands for a bound that only a validator knows.
const WIDE: &str = "10^30";
const LONGEST_NUMBER: usize = 19;
/// Up to this many words that come again and again are listed, and not spelled from letters.
const MOST_KEYWORDS: usize = 8;
/// This many words are enough to tell that they start with characters of their own.
const ENOUGH_WORDS: usize = 4;

/// How much a draft says beside the layout.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// The ranges seen and every guess, so that what is drawn is likely to be legal.
    Ranges,
    /// The same, on a tenth of the evidence.
    Likely,
    /// The same, with every rule that the samples obey.
    Strictest,
    /// Only how values depend on each other. Each is otherwise as free as a validator may allow.
    Relations,
    Layout,
}

impl Detail {
    fn has_ranges(self) -> bool {
        matches!(self, Detail::Ranges | Detail::Likely | Detail::Strictest)
    }

    /// Whether a rule is guessed that random values obey with this `chance`. A broken rule's chance
    /// is NaN, which is below no `limit`.
    fn believes(self, chance: f64, limit: f64) -> bool {
        match self {
            Detail::Strictest => !chance.is_nan(),
            Detail::Likely => chance < 10.0 * limit,
            _ => chance < limit,
        }
    }
}

pub struct Field<'a> {
    pub name: String,
    pub is_size: bool,
    /// In units of the last decimal. `None` for words.
    pub numbers: Option<Vec<i128>>,
    column: Column,
    seen: &'a [Seen<'a>],
    decimals: u32,
}

/// The values of one line, or of one list.
pub struct Group<'a> {
    pub fields: &'a [Field<'a>],
    /// The values that are in scope before it.
    pub outer: &'a [Field<'a>],
    /// Whether it repeats by itself, and then how often, if a count says.
    pub is_run: bool,
    pub count: Option<Amount>,
    pub least_size_bound: i128,
}

impl<'a> Field<'a> {
    pub fn new(column: Column, seen: &'a [Seen<'a>], is_size: bool, outer: &[Field]) -> Field<'a> {
        let point = seen.first().and_then(|first| first.word.split_once('.'));
        let decimals = point.map_or(0, |(_, fraction)| fraction.len().min(18) as u32);
        let number = |seen: &Seen| {
            parse_number(seen.word, decimals).filter(|_| seen.word.len() <= LONGEST_NUMBER + 1)
        };
        let numbers = seen.iter().map(number).collect();
        let mut field = Field { name: String::new(), is_size, numbers, column, seen, decimals };
        // A grid's rows may be all digits.
        let has_long_word = seen.iter().any(|seen| seen.word.len() > 2);
        if !is_size && has_long_word && field.length_given_by(outer, None).is_some() {
            let few_digits = field.symbols().len() <= 3;
            field.numbers = field.numbers.filter(|_| seen.len() < 3 && !few_digits);
        }
        field
    }

    /// The name of an earlier number that is the length of each word. In a square grid of `n m`
    /// both are, and the one that does not count the lines is preferred.
    fn length_given_by<'o>(&self, outer: &'o [Field], count: Option<Amount>) -> Option<&'o str> {
        let is_length = |size: &&Field| {
            self.seen.iter().all(|seen| size.at(seen) == Some(seen.word.chars().count() as i128))
        };
        let counts_lines =
            |size: &&Field| count.is_some_and(|count| count.columns().contains(&size.column));
        outer.iter().filter(is_length).min_by_key(counts_lines).map(|size| size.name.as_str())
    }

    fn symbols(&self) -> BTreeSet<char> {
        self.seen.iter().flat_map(|seen| seen.word.chars()).collect()
    }

    /// Each of its numbers, with the value that `size` had at that point of the sample.
    fn beside(&self, size: &'a Field) -> impl Iterator<Item = (i128, Option<i128>)> + '_ {
        self.numbers.iter().flatten().copied().zip(self.seen.iter().map(|seen| size.at(seen)))
    }

    /// Its value when `seen` came.
    fn at(&self, seen: &Seen) -> Option<i128> {
        (*seen.numbers.get(self.column)?).filter(|_| self.numbers.is_some())
    }

    fn whole_numbers(&self) -> Option<&[i128]> {
        self.numbers.as_deref().filter(|numbers| self.decimals == 0 && !numbers.is_empty())
    }

    fn range(&self) -> [i128; 2] {
        let numbers = || self.numbers.iter().flatten().copied();
        [numbers().min().unwrap_or(0), numbers().max().unwrap_or(0)]
    }

    fn choices(&self) -> f64 {
        (self.range()[1] - self.range()[0] + 1) as f64
    }

    /// For each run, which is one occurrence of the list or of the repeated lines in a sample, the
    /// indices of its values in `seen` and `numbers`.
    fn runs(&self) -> Vec<Range<usize>> {
        let lengths = self.seen.chunk_by(|one, next| one.run == next.run).map(<[_]>::len);
        let next = |end: &mut usize, length| {
            *end += length;
            Some(*end - length..*end)
        };
        lengths.scan(0, next).collect()
    }

    fn spelled(&self, units: i128) -> String {
        let mut text = String::new();
        write_value(&mut text, &Kind::Number { decimals: self.decimals }, &Value::Number(units));
        text
    }
}

pub fn rules(group: &Group, detail: Detail) -> Vec<String> {
    let mut rules = Vec::new();
    let tree = group.edges().filter(|edges| detail != Detail::Layout && edges.are_a_tree());
    for (place, field) in group.fields.iter().enumerate() {
        match field.numbers {
            Some(_) if tree.is_some() && place < 2 => {}
            Some(_) => rules.extend(group.bounds(place, detail)),
            None => rules.extend(group.pattern(place, detail)),
        }
    }
    if detail != Detail::Layout {
        rules.extend(group.fields.windows(2).filter_map(|pair| order(&pair[0], &pair[1], detail)));
        // As in `x1 y1 x2 y2`.
        let corners = group.fields.windows(3).filter(|_| group.fields.len() >= 4);
        rules.extend(corners.filter_map(|three| order(&three[0], &three[2], detail)));
        rules.extend(match (tree, group.edges()) {
            (Some(edges), _) => Some(format!("tree {} on {}", edges.names(), edges.vertices.name)),
            (None, Some(edges)) => edges.rule_on_ends(detail),
            (None, None) => None,
        });
        rules.extend(
            (detail == Detail::Strictest).then(|| group.cautious_rules()).into_iter().flatten(),
        );
        if let Some(first) = group.fields.first().filter(|_| group.is_run) {
            rules.extend(run_rules(first, detail));
            rules.extend(group.are_parents().then(|| format!("{}_i <= i", first.name)));
        }
    }
    rules
}

impl<'a> Group<'a> {
    /// The earlier number that the field's values all stay within, as a vertex stays within `n`.
    fn limit(&self, place: usize) -> Option<&'a Field<'a>> {
        let is_within = |field: &Field, size: &Field| {
            field.whole_numbers().is_some()
                && field.beside(size).all(|(value, most)| value >= 0 && most >= Some(value))
        };
        let is_near =
            |(value, most): (i128, Option<i128>)| most > Some(1) && most <= Some(2 * value);
        let is_limit = |size: &&Field| {
            let comes_near = |field| is_within(field, size) && field.beside(size).any(is_near);
            let is_likely =
                if self.is_run { self.fields.iter().any(comes_near) } else { size.is_size };
            is_likely && is_within(&self.fields[place], size)
        };
        let before = if self.is_run { &[] } else { &self.fields[..place] };
        let counts_it = |size: &&Field| {
            self.count == Some(Amount::Linear { column: size.column, factor: 1, offset: 0 })
        };
        self.outer.iter().chain(before).filter(is_limit).min_by_key(counts_it)
    }

    fn bounds(&self, place: usize, detail: Detail) -> Vec<String> {
        let (field, mut rules) = (&self.fields[place], Vec::new());
        let ([mut least, most], name) = (field.range(), &field.name);
        rules.extend((field.decimals > 0).then(|| format!("decimals {name} {}", field.decimals)));
        let is_wanted = detail.has_ranges() || detail == Detail::Relations && !field.is_size;
        let limit = self.limit(place).filter(|_| is_wanted).map(|size| {
            let is_below = field.beside(size).all(|(value, most)| most > Some(value));
            let less = if least == 0 && is_below { "-1" } else { "" };
            (format!("{}{less}", size.name), size.range()[1])
        });
        if !detail.has_ranges() {
            let wide = if field.decimals > 0 { "10^17" } else { WIDE };
            rules.push(match limit {
                Some((size, _)) => format!("{} <= {name} <= {size}", least.min(1)),
                None => format!("-{wide} <= {name} <= {wide}"),
            });
            return rules;
        }
        // One value alone is no range, and would make every input alike.
        if field.seen.len() == 1 && field.decimals == 0 && most <= 100 {
            least = least.min(if field.is_size { 2 } else { (least + 1) / 2 }.max(2));
        }
        let may_grow = field.is_size && least < most && detail != Detail::Strictest;
        let most = if may_grow { most.max(self.least_size_bound) } else { most };
        let most = match limit {
            Some((size, largest)) if most + 1 >= largest => size,
            Some((size, _)) => format!("min({size}, {most})"),
            None => field.spelled(most),
        };
        rules.push(format!("{} <= {name} <= {most}", field.spelled(least)));
        rules
    }

    fn pattern(&self, place: usize, detail: Detail) -> Vec<String> {
        let (field, name) = (&self.fields[place], &self.fields[place].name);
        let words = BTreeSet::from_iter(field.seen.iter().map(|seen| seen.word));
        let tied = field.length_given_by(self.outer, self.count);
        let tied = tied.or(field.length_given_by(&self.fields[..place], None));
        let is_spelled = |word: &str| word.chars().all(char::is_alphabetic);
        let are_keywords = words.iter().any(|word| word.len() > 1 && is_spelled(word))
            && words.iter().all(|word| *word == "-" || is_spelled(word));
        let are_few = words.len() <= MOST_KEYWORDS && field.seen.len() >= 2 * words.len();
        if are_keywords && are_few && tied.is_none() && detail.has_ranges() {
            return vec![format!("{name} matches {}", Vec::from_iter(words).join("|"))];
        }
        let symbols = field.symbols();
        let lengths = || words.iter().map(|word| word.chars().count());
        let [least, most] = [lengths().min(), lengths().max()].map(Option::unwrap_or_default);
        let length = match tied {
            Some(size) => size.into(),
            None if !detail.has_ranges() => "0,10^8".into(),
            None if least == most => least.to_string(),
            None => format!("{least},{most}"),
        };
        let are_digits = symbols.iter().all(char::is_ascii_digit) && symbols.len() > 3;
        let are_numbers =
            are_digits && least > 0 && words.iter().all(|word| !word.starts_with('0'));
        if are_numbers && tied.is_none() && detail.has_ranges() {
            return vec![format!("{name} matches [1-9][0-9]{{{},{}}}", least - 1, most - 1)];
        }
        let firsts = BTreeSet::from_iter(words.iter().filter_map(|word| word.chars().next()));
        let others = BTreeSet::from_iter(words.iter().flat_map(|word| word.chars().skip(1)));
        // As in `+13` and `B4`.
        let has_sign = firsts.is_disjoint(&others)
            && (!firsts.iter().copied().any(char::is_alphanumeric)
                || others.iter().all(char::is_ascii_digit));
        if has_sign && least > 1 && field.seen.len() >= ENOUGH_WORDS && detail.has_ranges() {
            let [first, rest] = [&firsts, &others].map(class);
            return vec![format!("{name} matches [{first}][{rest}]{{{},{}}}", least - 1, most - 1)];
        }
        let mut rules = vec![format!("{name} matches [{}]{{{length}}}", class(&symbols))];
        if detail != Detail::Layout && tied.is_some() {
            rules.extend(marks(field, &symbols, detail));
        }
        rules
    }

    /// The rules that a few lines obey by chance so often that only the strictest guess has them.
    fn cautious_rules(&self) -> Vec<String> {
        let [one, other, ..] = self.fields else { return Vec::new() };
        if !self.is_run {
            // As in `n k`, where k picks from n things.
            let within = |later| order(later, one, Detail::Strictest);
            return self.fields[1..].iter().filter_map(within).collect();
        }
        let has_no_repeat = one.runs().into_iter().all(|mut run| {
            let mut pairs = HashSet::new();
            run.all(|place| pairs.insert([one.seen[place].word, other.seen[place].word]))
        });
        let distinct = has_no_repeat.then(|| format!("distinct {} {}", one.name, other.name));
        let connected = self.edges().filter(|edges| edges.are_connected() && !edges.are_a_tree());
        let connected = connected
            .map(|edges| format!("connected {} on {}", edges.names(), edges.vertices.name));
        distinct.into_iter().chain(connected).collect()
    }

    /// Whether the first field is a tree, as the parent of each vertex from the second on. As for
    /// edges, a count of `n-1` is evidence enough.
    fn are_parents(&self) -> bool {
        let Some(numbers) = self.fields[0].whole_numbers() else { return false };
        let is_above = |run: Range<usize>| {
            numbers[run].iter().zip(1..).all(|(parent, place)| (0..=place).contains(parent))
        };
        matches!(self.count, Some(Amount::Linear { factor: 1, offset: -1, .. }))
            && self.fields.len() == 1
            && self.fields[0].runs().into_iter().all(is_above)
    }

    /// The first two fields, if they are the ends of edges.
    fn edges(&self) -> Option<Edges<'a>> {
        let [one, other, ..] = self.fields else { return None };
        let vertices = self.limit(0).filter(|_| self.is_run)?;
        let edges = Edges { ends: [one, other], vertices, count: self.count };
        (self.limit(1)?.column == vertices.column).then_some(edges)
    }
}

struct Edges<'a> {
    ends: [&'a Field<'a>; 2],
    vertices: &'a Field<'a>,
    count: Option<Amount>,
}

impl Edges<'_> {
    fn names(&self) -> String {
        format!("{} {}", self.ends[0].name, self.ends[1].name)
    }

    /// Each run's count of vertices, and its edges.
    fn graphs(&self) -> Vec<(usize, Vec<[usize; 2]>)> {
        let vertex = |end: &Field, place: usize| end.numbers.as_ref().map_or(0, |all| all[place]);
        let edge = |place: usize| self.ends.map(|end| vertex(end, place) as usize);
        let graph = |run: Range<usize>| {
            let vertices = self.vertices.at(&self.ends[0].seen[run.start]).unwrap_or(0);
            (vertices as usize, run.map(edge).collect())
        };
        self.ends[0].runs().into_iter().map(graph).collect()
    }

    /// No test against chance is needed, since a count of `n-1` is evidence enough.
    fn are_a_tree(&self) -> bool {
        self.count == Some(Amount::Linear { column: self.vertices.column, factor: 1, offset: -1 })
            && self.are_connected()
    }

    fn are_connected(&self) -> bool {
        self.graphs().into_iter().all(|(vertices, edges)| {
            vertices <= edges.len() + 1 && !edges.as_flattened().contains(&0) && {
                let mut components = Components::new(vertices + 1);
                edges.into_iter().filter(|&ends| components.join(ends)).count() + 1 == vertices
            }
        })
    }

    fn rule_on_ends(&self, detail: Detail) -> Option<String> {
        let (mut chance_of_no_loop, mut chance_of_no_repeat, mut has_repeat) = (1.0, 1.0, false);
        for (vertices, edges) in self.graphs() {
            let (vertices, mut pairs) = (vertices as f64, HashSet::new());
            for [one, other] in edges {
                (one != other).then_some(())?;
                chance_of_no_loop *= 1.0 - 1.0 / vertices;
                chance_of_no_repeat *=
                    1.0 - pairs.len() as f64 / (vertices * (vertices - 1.0) / 2.0).max(1.0);
                has_repeat |= !pairs.insert([one.min(other), one.max(other)]);
            }
        }
        let chance_of_simple = chance_of_no_loop * chance_of_no_repeat;
        if !has_repeat
            && detail.believes(chance_of_simple, UNLIKELY)
            && detail.believes(chance_of_no_repeat, 0.5)
        {
            return Some(format!("simple {}", self.names()));
        }
        let [one, other] = self.ends.map(|end| &end.name);
        detail.believes(chance_of_no_loop, UNLIKELY).then(|| format!("{one} != {other}"))
    }
}

/// `l <= r` for two fields whose ranges overlap.
fn order(one: &Field, other: &Field, detail: Detail) -> Option<String> {
    let pairs = || Some(one.whole_numbers()?.iter().zip(other.whole_numbers()?));
    let below = pairs()?.filter(|(one, other)| one < other).count();
    let holds = pairs()?.all(|(one, other)| one <= other);
    // The range of a lone value is widened, so it may come to overlap.
    let holds = holds && (one.range()[1] >= other.range()[0] || detail == Detail::Strictest);
    let sign = if below == one.seen.len() { "<" } else { "<=" };
    (holds && detail.believes(0.5f64.powi(below.min(99) as i32), UNLIKELY))
        .then(|| format!("{} {sign} {}", one.name, other.name))
}

/// Guesses `distinct` and `sorted`, each on its own evidence. `sorted` allows ties, so a strictly
/// increasing list is written as both rules.
fn run_rules(field: &Field, detail: Detail) -> Vec<String> {
    let Some(numbers) = &field.numbers else { return Vec::new() };
    let (mut chance_distinct, mut chance_sorted, choices) = (1.0, 1.0, field.choices());
    for run in field.runs() {
        let (run, mut seen) = (&numbers[run], HashSet::new());
        for &number in run {
            chance_distinct *= 1.0 - seen.len() as f64 / choices;
            // Of the k! orders of k different numbers one is sorted, so the kth divides by k.
            match seen.insert(number) {
                true => chance_sorted /= seen.len() as f64,
                false => chance_distinct = f64::NAN,
            }
        }
        chance_sorted = if run.is_sorted() { chance_sorted } else { f64::NAN };
    }
    let is_distinct = detail.believes(chance_distinct, RARE) || is_permutation(field, numbers);
    let is_sorted = detail.believes(chance_sorted * HABIT_OF_ORDER, RARE);
    let mut rules = Vec::from_iter(is_distinct.then(|| format!("distinct {}", field.name)));
    rules.extend(is_sorted.then(|| format!("sorted {}", field.name)));
    rules
}

/// Whether each run has every number from its first place to its last. `1 2 3` alone does not count,
/// as that is how any sample may start.
fn is_permutation(field: &Field, numbers: &[i128]) -> bool {
    let (least, runs) = (field.range()[0], field.runs());
    let is_whole = |run: &Range<usize>| {
        let values = BTreeSet::from_iter(numbers[run.clone()].iter().copied());
        values.into_iter().eq(least..least + run.len() as i128)
    };
    (0..=1).contains(&least)
        && runs.iter().all(is_whole)
        && runs.iter().any(|run| run.len() > 2 && !numbers[run.clone()].is_sorted())
}

/// The symbols that every grid has just once or twice, such as a start and a goal.
fn marks(field: &Field, symbols: &BTreeSet<char>, detail: Detail) -> Vec<String> {
    let (mut rules, mut chance) = (Vec::new(), 1.0);
    let grid = |run: Range<usize>| field.seen[run].iter().map(|row| row.word).collect();
    let grids: Vec<String> = field.runs().into_iter().map(grid).collect();
    for &symbol in symbols.iter().filter(|&&symbol| symbol != '"' && symbols.len() <= 8) {
        let count = grids[0].matches(symbol).count();
        let is_in_each = grids.iter().all(|grid| grid.matches(symbol).count() == count);
        if (1..=2).contains(&count) && is_in_each {
            let share = 1.0 / symbols.len() as f64;
            let at_most = |cells: f64| {
                (1.0 - share).powf(cells - count as f64) * (1.0 + cells * share).powi(count as i32)
            };
            let cells = grids.iter().map(|grid| grid.chars().count() as f64);
            chance *= cells.map(|cells| at_most(cells).min(1.0)).product::<f64>();
            rules.push(format!("count \"{symbol}\" in {} == {count}", field.name));
        } else if detail == Detail::Strictest && grids.iter().all(|grid| grid.contains(symbol)) {
            rules.push(format!("count \"{symbol}\" in {} >= 1", field.name));
        }
    }
    // Of only two symbols the rarer is mostly a wall, and one grid cannot tell otherwise.
    rules.retain(|_| detail.believes(chance, UNLIKELY) && (symbols.len() > 2 || grids.len() > 1));
    rules
}
