//! Checks each rule against the layout, for what a statement may have meant in another way than the
//! rule would be read. It also drops a statement's `(1 <= i <= n)`, which only says "for each item".

use super::tokens::THOUSANDS;
use super::{Element, End, Rule, Stated, Syntax, Term};
use crate::format::expression::Operator;
use crate::format::model::Kind;
use anyhow::Result;

const INDICES: [&str; 2] = ["i", "j"];
/// Each ending that marks an item of a list, and its index. A copy from a web page loses the `_`.
const SUBSCRIPTS: [[&str; 2]; 6] =
    [["_i", "i"], ["_j", "j"], ["_ij", "ij"], ["ᵢ", "i"], ["i", "i"], ["j", "j"]];

/// The names of the layout.
pub struct Names<'a>(pub Vec<&'a str>);

/// The first and the last index of a list, or of lines that repeat.
struct Span<'a> {
    first: &'a Term,
    last: &'a Term,
    names: Names<'a>,
}

impl<'a> Names<'a> {
    pub fn of(elements: &'a [Element], enters_runs: bool) -> Names<'a> {
        let names = elements.iter().flat_map(|element| match element {
            Element::Value { name, .. } => vec![name.as_str()],
            Element::Choice(lines) => {
                lines.iter().flat_map(|line| Names::of(line, enters_runs).0).collect()
            }
            Element::Repeat { body, .. } if enters_runs => Names::of(body, true).0,
            _ => Vec::new(),
        });
        Names(names.collect())
    }

    /// A statement's `a_i` is the layout's `a`, with the index `i`.
    fn split<'n>(&self, name: &'n str) -> Option<[&'n str; 2]> {
        let split = |[ending, index]: [&'n str; 2]| Some([name.strip_suffix(ending)?, index]);
        let mut splits = SUBSCRIPTS.into_iter().filter_map(split);
        splits.find(|[base, _]| self.0.contains(base) && !self.0.contains(&name))
    }

    pub fn meaning<'n>(&self, name: &'n str) -> &'n str {
        self.split(name).map_or(name, |[base, _]| base)
    }

    pub fn is_index(&self, name: &str) -> bool {
        INDICES.contains(&name) && !self.0.contains(&name)
    }

    /// The list whose index a rule uses, as `p` is in `p_i < i`.
    pub fn indexed<'r>(&self, rule: &'r Rule) -> Option<&'r str> {
        let index = rule.names().into_iter().find(|name| self.is_index(name))?;
        let mut items = rule.names().into_iter().filter_map(|name| self.split(name));
        items.find_map(|[list, own]| (own == index).then_some(list))
    }
}

pub fn check(Syntax { layout, rules }: Syntax) -> Result<Syntax> {
    let (names, spans) = (Names::of(&layout, true), spans(&layout));
    let mut is_kept = Vec::new();
    for stated in &rules {
        let is_quantifier = is_quantifier(stated, &rules, &names, &spans);
        if let Some(doubt) = doubt(stated, &rules, &names).filter(|_| !is_quantifier) {
            return Err(stated.origin.mistake(doubt));
        }
        is_kept.push(!is_quantifier);
    }
    let kept = rules.into_iter().zip(is_kept).filter_map(|(rule, is_kept)| is_kept.then_some(rule));
    Ok(Syntax { layout, rules: kept.collect() })
}

fn spans(elements: &[Element]) -> Vec<Span<'_>> {
    let mut all = Vec::new();
    for element in elements {
        let Element::Repeat { end, body, .. } = element else { continue };
        if let End::Count { first, last } = end {
            all.push(Span { first, last, names: Names::of(body, true) });
        }
        all.extend(spans(body));
    }
    all
}

/// Whether it only repeats where an index starts or ends, in a run that its own line is about.
fn is_quantifier(stated: &Stated, all: &[Stated], names: &Names, spans: &[Span]) -> bool {
    let (left, right) = match &stated.rule {
        Rule::Compare(left, "<=", right) => (left, right),
        Rule::Compare(left, "<", right) => {
            (left, &right.clone().with(Operator::Subtract, Term::whole(1)))
        }
        _ => return false,
    };
    let is_index = |term: &Term| matches!(term, Term::Name(name) if names.is_index(name));
    let on_line = all.iter().filter(|other| other.origin == stated.origin);
    let used: Vec<&str> = on_line.flat_map(|other| other.rule.names()).collect();
    spans.iter().any(|span| {
        used.iter().any(|name| span.names.0.contains(&names.meaning(name)))
            && (is_index(right) && left == span.first || is_index(left) && right == span.last)
    })
}

fn doubt(Stated { rule, origin }: &Stated, all: &[Stated], names: &Names) -> Option<&'static str> {
    let has =
        |is_wanted: &dyn Fn(&Term) -> bool| rule.terms().iter().any(|term| term.has(is_wanted));
    let kind = |wanted: &str| {
        all.iter().find_map(|stated| match &stated.rule {
            Rule::Kind { name, kind } if names.meaning(name) == names.meaning(wanted) => Some(kind),
            _ => None,
        })
    };
    let used = rule.names();
    let is_whole =
        !used.iter().any(|name| matches!(kind(name), Some(Kind::Number { decimals: 1.. })));
    let has_subscript =
        |index| used.iter().any(|name| names.split(name).is_some_and(|[_, own]| own == index));
    let has_thousands = |term: &Term| matches!(term, Term::Number(number) if number.decimals == 3 && number.units >= 1000);
    let is_flat_power = |term: &Term| matches!(term, Term::Number(number) if number.decimals == 0 && matches!(number.units, 103..=109 | 231 | 232 | 263 | 264 | 1010..=1018));
    // A number's absolute value seldom has a lower bound.
    let has_least =
        matches!(rule, Rule::Compare(Term::Number(least), "<=", Term::Size(_)) if least.units > 0);
    let is_length = |term: &Term| {
        let is_word = |name: &str| {
            kind(name).is_none() && (has_least || ["s", "S", "T"].contains(&names.meaning(name)))
        };
        matches!(term, Term::Size(_)) && term.is_lone() && is_word(term.names()[0])
    };
    // Whoever types a rule in plain signs has read how it is understood.
    let is_pasted = origin.text.contains(['≤', '≦', '⩽', '≥', '\\', '$']);
    if INDICES.into_iter().all(has_subscript) {
        Some("this is a rule on pairs of items, which a format lacks; `distinct a` and `sorted a` say how a list's items relate")
    } else if used.iter().any(|name| names.is_index(name)) && names.indexed(rule).is_none() {
        Some("an index needs its item beside it, as in `p_i < i`; a rule holds for a whole list, so give the list its range, as in `p[2..n]`, and leave the index's bounds out")
    } else if is_whole && has(&has_thousands) {
        Some(THOUSANDS)
    } else if is_pasted && has(&is_flat_power) {
        Some("a number such as 105 is mostly 10^5 whose exponent was lost in copying; write the `^`, or `<=` as the sign if the number is right")
    } else if is_pasted && has(&is_length) {
        Some("this may be a word's length; add a rule such as `S matches [a-z]+`, or for a number write `<=` as the sign")
    } else if is_pasted
        && !origin.text.contains('⌊')
        && !origin.text.contains("floor")
        && minds_rounding(rule)
    {
        Some("a quotient rounds down here, which would move this bound; multiply it out, as in `2*k < n`")
    } else {
        None
    }
}

/// `k <= n/2` allows the same whole numbers whether or not the quotient is rounded down, and so does
/// `n/2 < k`. The other comparisons do not, and nor does a quotient that is then multiplied.
fn minds_rounding(rule: &Rule) -> bool {
    let divides =
        |term: &Term| term.has(&|part| matches!(part, Term::Binary(Operator::Divide, ..)));
    let is_product = |part: &Term| matches!(part, Term::Binary(Operator::Multiply, one, other) if divides(one) || divides(other));
    match rule {
        _ if rule.terms().iter().any(|term| term.has(&is_product)) => true,
        Rule::Compare(left, "<=" | ">", _) => divides(left),
        Rule::Compare(_, "<" | ">=", right) => divides(right),
        _ => false,
    }
}
