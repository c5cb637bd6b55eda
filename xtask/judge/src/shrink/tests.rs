//! Each kind of input, with a strict reader as its validator and a planted mistake.

use super::shrinker::{Attempt, Oracle};
use super::text::{self, document::Document};
use crate::random::Random;
use std::collections::HashSet;

/// `None` if the input is illegal, and otherwise whether it shows the mistake.
type Judge = fn(&mut Reader) -> Option<bool>;

struct Reader<'a>(std::str::Split<'a, char>);

impl Reader<'_> {
    fn line(&mut self) -> Option<&str> {
        self.0.next()
    }

    fn list(&mut self, length: i64, least: i64, most: i64) -> Option<Vec<i64>> {
        let number = |word: &str| {
            let number: i64 = word.parse().ok()?;
            ((least..=most).contains(&number) && number.to_string() == word).then_some(number)
        };
        let numbers: Vec<i64> = self.line()?.split(' ').map(number).collect::<Option<_>>()?;
        (numbers.len() as i64 == length).then_some(numbers)
    }

    fn row<const N: usize>(&mut self, least: i64, most: i64) -> Option<[i64; N]> {
        self.list(N as i64, least, most)?.try_into().ok()
    }

    fn permutation(&mut self, length: i64) -> Option<Vec<i64>> {
        self.list(length, 1, length).filter(|list| (1..=length).all(|value| list.contains(&value)))
    }

    fn rows(&mut self, count: i64, length: i64, least: i64, most: i64) -> Option<Vec<Vec<i64>>> {
        (0..count).map(|_| self.list(length, least, most)).collect()
    }
}

struct Fake {
    judge: Judge,
    best: Vec<u8>,
    tried: HashSet<Vec<u8>>,
}

impl Oracle for Fake {
    fn best(&self) -> &[u8] {
        &self.best
    }

    fn attempt(&mut self, input: &[u8]) -> Attempt {
        self.tried.insert(input.to_vec());
        let mut reader = Reader(std::str::from_utf8(input).unwrap().split('\n'));
        match (self.judge)(&mut reader).filter(|_| reader.0.eq([""])) {
            None => Attempt::Illegal,
            Some(false) => Attempt::Passes,
            Some(true) => {
                self.best = input.to_vec();
                Attempt::Fails
            }
        }
    }

    fn is_over(&self) -> bool {
        false
    }
}

/// Every failing input of the first few seeds must come down to `most` bytes, in few runs.
#[track_caller]
fn check(most: usize, generate: fn(&mut Draw) -> String, judge: Judge) {
    let new_fake = || Fake { judge, best: Vec::new(), tried: HashSet::new() };
    let is_legal = |text: &[u8]| new_fake().attempt(text) != Attempt::Illegal;
    let mut shrunk = 0;
    for seed in 0..8 {
        let (input, mut fake) = (generate(&mut Draw(Random::new(seed))), new_fake());
        let first = fake.attempt(input.as_bytes());
        assert_ne!(first, Attempt::Illegal, "{input}");
        if first == Attempt::Fails {
            let samples = (10..16).map(|seed| generate(&mut Draw(Random::new(seed))).into_bytes());
            let drafts = text::drafts(samples.collect(), input.as_bytes(), is_legal);
            text::shrink(&mut fake, &Vec::from_iter(&drafts), false);
            let (best, runs) = (String::from_utf8(fake.best).unwrap(), fake.tried.len());
            assert!(best.len() <= most && runs < 2500, "seed {seed}, {runs} runs:\n{best}");
            shrunk += 1;
        }
    }
    assert!(shrunk >= 2, "only {shrunk} inputs fail");
}

/// Draws the parts of an input, each as whole lines.
struct Draw(Random);

impl Draw {
    fn list(&mut self, length: usize, most: usize) -> String {
        line((0..length).map(|_| 1 + self.0.below(most)))
    }

    fn table(&mut self, rows: usize, columns: usize, most: usize) -> String {
        (0..rows).map(|_| self.list(columns, most)).collect()
    }

    fn nine_sized_tables(&mut self) -> String {
        let table = |_| {
            let (rows, columns) = (2 + self.0.below(9), 2 + self.0.below(9));
            format!("{rows} {columns}\n{}", self.table(rows, columns, 99))
        };
        (0..9).map(table).collect()
    }

    fn letters(&mut self, length: usize, alphabet: &[char]) -> String {
        (0..length).map(|_| self.0.pick(alphabet)).chain(['\n']).collect()
    }

    fn permutation(&mut self) -> String {
        let mut values: Vec<usize> = (1..=70).collect();
        self.0.shuffle(&mut values);
        line(values.into_iter())
    }

    fn parents(&mut self) -> String {
        line((1..70).map(|most| 1 + self.0.below(most)))
    }
}

fn line(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

fn has_equal_neighbours(values: &[i64]) -> bool {
    values.windows(2).any(|pair| pair[0] == pair[1])
}

#[test]
fn a_document_is_written_as_it_was_read() {
    for text in ["", "\n", "a", "a  b \n\n c\n", "1 2\n3", "é \n"] {
        assert_eq!(Document::new(text).to_string(), text);
    }
}

#[test]
fn parallel_lists_of_n_and_one_fewer() {
    let generate = |draw: &mut Draw| format!("90\n{}{}", draw.list(89, 900), draw.list(90, 20));
    check(10, generate, |input| {
        let [n] = input.row(2, 100)?;
        input.list(n - 1, 1, 1000)?;
        Some(has_equal_neighbours(&input.list(n, 1, 1000)?))
    });
}

#[test]
fn queries_that_point_into_a_list() {
    let generate =
        |draw: &mut Draw| format!("80 50\n{}{}", draw.list(80, 9), draw.table(50, 2, 80));
    check(16, generate, |input| {
        let [n, m] = input.row(1, 100)?;
        let (values, queries) = (input.list(n, 1, 9)?, input.rows(m, 2, 1, n)?);
        let value = |place: i64| values[place as usize - 1];
        Some(queries.iter().any(|ends| ends[0] != ends[1] && value(ends[0]) == value(ends[1])))
    });
}

#[test]
fn two_orders_of_the_same_values() {
    let generate = |draw: &mut Draw| format!("70\n{}{}", draw.permutation(), draw.permutation());
    check(10, generate, |input| {
        let [n] = input.row(1, 100)?;
        Some(input.permutation(n)? != input.permutation(n)?)
    });
}

#[test]
fn parents_and_then_a_permutation() {
    let generate = |draw: &mut Draw| format!("70\n{}{}", draw.parents(), draw.permutation());
    check(14, generate, |input| {
        let [n] = input.row(2, 100)?;
        let (parents, order) = (input.list(n - 1, 1, n)?, input.permutation(n)?);
        let is_legal = parents.iter().zip(1..).all(|(&parent, most)| parent <= most);
        is_legal.then(|| parents.iter().any(|&parent| parent > 1) && !order.is_sorted())
    });
}

#[test]
fn a_permutation() {
    let generate = |draw: &mut Draw| format!("70\n{}", draw.permutation());
    check(8, generate, |input| {
        let [n] = input.row(1, 100)?;
        Some(input.permutation(n)?.windows(3).any(|three| three.iter().rev().is_sorted()))
    });
}

#[test]
fn a_square_of_letters() {
    let generate = |draw: &mut Draw| {
        format!("30\n{}", String::from_iter((0..30).map(|_| draw.letters(30, &['R', 'G', 'B']))))
    };
    check(8, generate, |input| {
        let [n] = input.row(1, 100)?;
        let row = |_| Some(input.line().filter(|row| row.len() as i64 == n)?.contains("RG"));
        Some((0..n).map(row).collect::<Option<Vec<bool>>>()?.contains(&true))
    });
}

#[test]
fn layers_of_a_box() {
    let generate = |draw: &mut Draw| format!("7 5 6\n{}", draw.table(30, 7, 3));
    check(10, generate, |input| {
        let [columns, rows, layers] = input.row(1, 100)?;
        let cells = input.rows(rows * layers, columns, 1, 3)?;
        let mut stacked = cells.iter().zip(&cells[rows as usize..]);
        Some(stacked.any(|(below, above)| below[0] == 3 && above[0] == 3))
    });
}

#[test]
fn a_tree_with_weights() {
    let generate = |draw: &mut Draw| {
        let start = format!("60\n{}", draw.list(60, 500));
        (2..=60).fold(start, |text, child| format!("{text}{child} {}", draw.list(1, child - 1)))
    };
    check(22, generate, |input| {
        let [n] = input.row(2, 100)?;
        input.list(n, 1, 500)?;
        let (edges, mut groups) = (input.rows(n - 1, 2, 1, n)?, Vec::from_iter(0..=n));
        for edge in &edges {
            let [one, other] = [0, 1].map(|end| groups[edge[end] as usize]);
            (one != other).then_some(())?;
            groups.iter_mut().filter(|group| **group == one).for_each(|group| *group = other);
        }
        Some((1..=n).any(|vertex| edges.iter().filter(|edge| edge.contains(&vertex)).count() > 2))
    });
}

#[test]
fn a_graph_with_a_start_on_its_own_line() {
    let generate =
        |draw: &mut Draw| format!("40 120\n{}{}", draw.list(1, 40), draw.table(120, 3, 40));
    check(18, generate, |input| {
        let [n, m] = input.row(1, 200)?;
        let ([start], edges) = (input.row(1, n)?, input.rows(m, 3, 1, 200)?);
        edges.iter().all(|edge| edge[0].max(edge[1]) <= n).then_some(())?;
        let leaves = |from| edges.iter().filter(move |edge| edge[0] == from && edge[1] != from);
        Some(leaves(start).any(|first| leaves(first[1]).any(|second| second[1] != start)))
    });
}

#[test]
fn counted_cases_where_one_spoils_the_next() {
    let generate = |draw: &mut Draw| format!("9\n{}", draw.nine_sized_tables());
    check(14, generate, |input| {
        let [cases] = input.row(1, 100)?;
        let most = |_| {
            let [rows, columns] = input.row(1, 100)?;
            input.rows(rows, columns, 1, 99)?.concat().into_iter().max()
        };
        Some(!(0..cases).map(most).collect::<Option<Vec<i64>>>()?.is_sorted())
    });
}

#[test]
fn cases_until_a_mark() {
    let generate = |draw: &mut Draw| draw.nine_sized_tables() + "0 0\n";
    check(12, generate, |input| {
        let mut fails = false;
        while let [rows @ 1..=100, columns] = input.row(0, 100)? {
            fails |= input.rows(rows, columns, 1, 99)?.iter().any(|row| has_equal_neighbours(row));
        }
        Some(fails)
    });
}

#[test]
fn a_string_and_a_threshold() {
    const MOST: usize = 1_000_000_000;
    let generate = |draw: &mut Draw| draw.letters(200, &['a', 'b', 'c']) + &draw.list(1, MOST);
    check(10, generate, |input| {
        let has_pattern = input.line().filter(|line| !line.is_empty())?.contains("cab");
        Some(input.row::<1>(1, MOST as i64)?[0] >= 46_341 && has_pattern)
    });
}

#[test]
fn a_list_whose_validator_demands_a_last_blank() {
    let generate = |draw: &mut Draw| format!("50\n{}", draw.list(50, 9).replace('\n', " \n"));
    check(8, generate, |input| {
        let [n] = input.row(1, 100)?;
        let line = input.line()?.strip_suffix(' ')?;
        Some(has_equal_neighbours(&Reader(line.split('\n')).list(n, 1, 9)?))
    });
}

#[test]
fn cases_of_triangles_which_no_layout_fits() {
    let generate = |draw: &mut Draw| {
        (0..3).fold(String::from("3\n"), |text, _| {
            let rows = 8 + draw.0.below(8);
            (1..=rows).fold(format!("{text}{rows}\n"), |text, width| text + &draw.list(width, 99))
        })
    };
    check(19, generate, |input| {
        let ([cases], mut fails) = (input.row(1, 9)?, false);
        for _ in 0..cases {
            for width in 1..=input.row::<1>(1, 99)?[0] {
                fails |= input.list(width, 1, 99)?.iter().any(|&value| width > 2 && value > 9);
            }
        }
        Some(fails)
    });
}
