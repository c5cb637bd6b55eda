//! Gives each value of the layout a slot, and ties each rule to the slots that it is about.
//!
//! A name is in scope from its place to the end of its round. A rule applies at the place of the
//! last of its names, and one that applies nowhere is a mistake.

use super::expression::{Expression, Interval, Operator, INFINITY};
use super::model::*;
use super::syntax::{
    self, Decimal, Element, End, Names, Rule, RunWord, Stated, Syntax, Term, TOO_LARGE,
};
use crate::near::nearest;
use anyhow::{ensure, Result};

/// The name of an index's slot, which no name of the layout can be.
const INDEX: &str = "(index)";

/// An expression in units of its last decimal.
struct Scaled {
    expression: Expression,
    decimals: u32,
}

/// A rule on a run whose body is being resolved.
struct OpenRule<'a> {
    place: usize,
    subject: &'a [Term],
    rule: RunRule,
    /// The decimals in whose units a sum's bound and its subject are held.
    decimals: u32,
}

struct Resolver<'a> {
    format: Format,
    rules: &'a [Stated],
    has_applied: Vec<bool>,
    /// Every name of the layout.
    names: Names<'a>,
    scope: Vec<SlotId>,
    /// The number of the innermost block, and how many blocks there have been.
    block: usize,
    blocks: usize,
    /// For each run around the place, outermost first.
    open: Vec<Vec<OpenRule<'a>>>,
}

pub fn resolve(Syntax { layout, rules }: &Syntax) -> Result<Format> {
    let empty = Repeat {
        count: Count::UntilEnd,
        body: Vec::new(),
        rules: Vec::new(),
        first_slot: 0,
        index: None,
        origin: Origin::default(),
    };
    let mut resolver = Resolver {
        format: Format { root: empty, slots: Vec::new(), constraints: Vec::new() },
        rules,
        has_applied: vec![false; rules.len()],
        names: Names::of(layout, true),
        scope: Vec::new(),
        block: 0,
        blocks: 0,
        open: Vec::new(),
    };
    for Stated { rule, origin } in rules {
        let mut names = rule.names().into_iter().filter(|name| !resolver.names.is_index(name));
        names.try_for_each(|name| resolver.check_known(name, origin))?;
    }
    resolver.format.root = resolver.repeat(&once(), layout, &Origin::default())?;
    match rules.iter().zip(&resolver.has_applied).find(|(_, &has_applied)| !has_applied) {
        Some((Stated { rule, origin }, _)) => Err(origin.mistake(why_unused(rule))),
        None => Ok(resolver.format),
    }
}

fn once() -> End {
    End::Count { first: Term::whole(1), last: Term::whole(1) }
}

fn why_unused(rule: &Rule) -> &'static str {
    match rule {
        Rule::Compare(..) => "this can never apply, as no one place of the input has all its values; a rule can tie a value only to those on its line or before it, outside other lists",
        Rule::Kind { .. } => "an earlier rule already says what kind of value this is",
        Rule::Run { .. } => "this can never apply; it needs names from one list or one run of lines, and a bound that comes before them",
    }
}

impl<'a> Resolver<'a> {
    fn check_known(&self, name: &str, origin: &Origin) -> Result<()> {
        if self.names.0.contains(&self.names.meaning(name)) {
            return Ok(());
        }
        let advice = match nearest(name, self.names.0.iter().copied()).first() {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the layout has: {}", self.names.0.join(", ")),
        };
        Err(origin.mistake(format!("the name `{name}` is unknown; {advice}")))
    }

    fn slot(&self, name: &str) -> Option<SlotId> {
        let name = if self.names.is_index(name) { INDEX } else { self.names.meaning(name) };
        let is_named = |&slot: &SlotId| self.format.slots[slot].name == name;
        self.scope.iter().copied().rfind(is_named)
    }

    /// Whether all of `names` are in scope, and `slot` is one of them.
    fn completes(&self, slot: SlotId, names: &[&str]) -> bool {
        let slots: Option<Vec<SlotId>> = names.iter().map(|name| self.slot(name)).collect();
        slots.is_some_and(|slots| slots.contains(&slot))
    }

    /// Resolves the elements in a scope of their own.
    fn block(&mut self, elements: &'a [Element]) -> Result<Vec<Node>> {
        self.blocks += 1;
        let (outer, around) = (self.scope.len(), std::mem::replace(&mut self.block, self.blocks));
        let nodes = elements.iter().map(|element| self.node(element)).collect();
        self.scope.truncate(outer);
        self.block = around;
        nodes
    }

    fn node(&mut self, element: &'a Element) -> Result<Node> {
        Ok(match element {
            Element::Text(text) => Node::Text(text.clone()),
            Element::LineEnd => Node::LineEnd,
            Element::Value { name, origin } if self.is_counted_alone(name) => {
                let run = self.repeat(&once(), std::slice::from_ref(element), origin)?;
                self.scope.push(self.format.slots.len() - 1);
                Node::Repeat(run)
            }
            Element::Value { name, origin } => Node::Value(self.value(name, origin)?),
            Element::Choice(choices) => {
                Node::Choice(choices.iter().map(|line| self.block(line)).collect::<Result<_>>()?)
            }
            Element::Repeat { end, body, origin } => Node::Repeat(self.repeat(end, body, origin)?),
        })
    }

    /// Whether a `count` is about this word and about no grid around it. It is then a grid of one row.
    fn is_counted_alone(&self, name: &str) -> bool {
        self.rules.iter().enumerate().any(|(place, stated)| {
            let Rule::Run { subject, kind: RunWord::Count { bound, .. } } = &stated.rule else {
                return false;
            };
            self.names.meaning(subject[0].names()[0]) == name
                && bound.names().iter().all(|name| self.slot(name).is_some())
                && !self.is_open(place)
        })
    }

    fn is_open(&self, rule: usize) -> bool {
        self.open.iter().flatten().any(|open| open.place == rule)
    }

    fn count(&self, count: &Term, origin: &Origin) -> Result<Expression> {
        for name in count.names() {
            self.check_known(name, origin)?;
            if self.slot(name).is_none() {
                return Err(origin.mistake(format!("`{name}` has no value here; it must come earlier, and lines that repeat together must be indented under their `times:`, or follow it in round brackets")));
            }
        }
        self.whole(count, origin)
    }

    fn new_slot(&mut self, name: &str, kind: Kind, role: SlotRole, origin: &Origin) -> SlotId {
        let interval = match &kind {
            Kind::Number { .. } => Interval::ALL,
            Kind::OneOf(words) => Interval::new(0, words.len() as i128 - 1),
            Kind::Word(_) => Interval::new(0, INFINITY),
        };
        let (name, origin, is_repeated) = (name.into(), origin.clone(), self.open.len() > 1);
        let (constraints, widest, block) = (Vec::new(), interval, self.block);
        let slot =
            Slot { name, role, kind, origin, interval, widest, block, constraints, is_repeated };
        self.format.slots.push(slot);
        self.format.slots.len() - 1
    }

    fn kind_of(&self, wanted: &str) -> Option<(usize, &'a Kind)> {
        self.rules.iter().enumerate().find_map(|(place, stated)| match &stated.rule {
            Rule::Kind { name, kind } if self.names.meaning(name) == self.names.meaning(wanted) => {
                Some((place, kind))
            }
            _ => None,
        })
    }

    fn value(&mut self, name: &str, origin: &Origin) -> Result<SlotId> {
        let stated = self.kind_of(name).inspect(|&(place, _)| self.has_applied[place] = true);
        let kind = stated.map_or(Kind::Number { decimals: 0 }, |(_, kind)| kind.clone());
        let role = if matches!(kind, Kind::Word(_)) { SlotRole::Size } else { SlotRole::Plain };
        let slot = self.new_slot(name, kind, role, origin);
        self.scope.push(slot);
        for (place, Stated { rule, origin }) in self.rules.iter().enumerate() {
            let Rule::Compare(left, sign, right) = rule else { continue };
            if self.completes(slot, &rule.names()) {
                let ([left, right], _) =
                    aligned(self.scaled(left, origin)?, self.scaled(right, origin)?);
                if left == right {
                    return Err(origin.mistake("this compares a value with itself; `distinct a` and `sorted a` say how a list's items relate"));
                }
                self.format.constrain(comparison(left, sign, right, origin))?;
                self.has_applied[place] = true;
            }
        }
        let mut open = self.open.pop().expect("the whole input is a run");
        open.iter_mut().try_for_each(|open| self.add_subject(open, slot))?;
        self.open.push(open);
        Ok(slot)
    }

    fn repeat(&mut self, end: &End, body: &'a [Element], origin: &Origin) -> Result<Repeat> {
        let (count, first) = match end {
            End::Count { first, last } => (
                Count::Times(self.count(&syntax::count(first, last), origin)?),
                self.count(first, origin)?,
            ),
            End::Line(line) => (Count::UntilLine(line.clone()), Expression::Number(1)),
            End::Input => (Count::UntilEnd, Expression::Number(1)),
        };
        let (own, mut open) = (Names::of(body, false).0, Vec::new());
        let is_one_line = !body.iter().rev().skip(1).any(|item| matches!(item, Element::LineEnd));
        let is_whole_input = self.open.is_empty();
        for (place, Stated { rule, origin }) in self.rules.iter().enumerate() {
            let Rule::Run { subject, kind } = rule else { continue };
            let mut names =
                subject.iter().flat_map(Term::names).map(|name| self.names.meaning(name));
            let is_about_it = match kind {
                _ if is_whole_input => false,
                RunWord::Count { .. } if !is_one_line || self.is_open(place) => false,
                RunWord::Sum { .. } => names.any(|name| own.contains(&name)),
                _ => names.all(|name| own.contains(&name)),
            };
            let mut bounding = kind.bound().into_iter().flat_map(Term::names);
            if is_about_it && bounding.all(|name| self.slot(name).is_some()) {
                open.push(self.open_rule(place, subject, kind, origin)?);
            }
        }
        let first_slot = self.format.slots.len();
        self.open.push(open);
        let mut indexed = self.rules.iter().filter_map(|stated| self.names.indexed(&stated.rule));
        let index = (!is_whole_input && indexed.any(|list| own.contains(&list))).then(|| {
            let kind = Kind::Number { decimals: 0 };
            Index { slot: self.new_slot(INDEX, kind, SlotRole::Index, origin), first }
        });
        self.scope.extend(index.as_ref().map(|index| index.slot));
        let body = self.block(body)?;
        self.scope.pop_if(|_| index.is_some());
        let rules = self.open.pop().into_iter().flatten().map(|open| open.rule);
        let rules = rules.filter(|rule| !rule.subjects.is_empty()).collect();
        Ok(Repeat { count, body, rules, first_slot, index, origin: origin.clone() })
    }

    fn open_rule(
        &mut self,
        place: usize,
        subject: &'a [Term],
        word: &RunWord,
        origin: &Origin,
    ) -> Result<OpenRule<'a>> {
        let mut decimals = 0;
        let kind = match word {
            RunWord::Distinct => RunKind::Distinct,
            RunWord::Sorted => RunKind::Sorted,
            RunWord::Simple => RunKind::Simple,
            RunWord::Connected { vertices, is_tree } => {
                RunKind::Connected { vertices: self.whole(vertices, origin)?, is_tree: *is_tree }
            }
            RunWord::Count { symbol, sign, bound } => {
                RunKind::Count { symbol: *symbol, total: bounds(sign, self.whole(bound, origin)?) }
            }
            RunWord::Sum { sign, bound } => {
                let bound = self.scaled(bound, origin)?;
                let of_name = |name| match self.kind_of(name) {
                    Some((_, Kind::Number { decimals })) => *decimals,
                    _ => 0,
                };
                decimals =
                    subject[0].names().into_iter().map(of_name).sum::<u32>().max(bound.decimals);
                let budget = [0, 1].map(|_| {
                    self.new_slot("", Kind::Number { decimals: 0 }, SlotRole::Budget, origin)
                });
                RunKind::Sum { total: bounds(sign, bound.in_units(decimals)), budget }
            }
        };
        let rule = RunRule { kind, subjects: Vec::new(), origin: origin.clone() };
        Ok(OpenRule { place, subject, decimals, rule })
    }

    fn add_subject(&mut self, open: &mut OpenRule, last: SlotId) -> Result<()> {
        let (names, origin) =
            (Vec::from_iter(open.subject.iter().flat_map(Term::names)), &open.rule.origin);
        if !self.completes(last, &names) {
            return Ok(());
        }
        let part = |term: &Term| match (&open.rule.kind, &self.format.slots[last].kind) {
            (RunKind::Distinct | RunKind::Sorted, _) => {
                Ok(Expression::Slot(self.slot(term.names()[0]).unwrap_or(last)))
            }
            (RunKind::Count { symbol, .. }, Kind::Word(alphabet))
                if alphabet.rest.contains(symbol) =>
            {
                Ok(Expression::Slot(last))
            }
            (RunKind::Count { symbol, .. }, _) => Err(origin.mistake(format!(
                "this needs a word that may hold {symbol:?}; add it to a `matches` rule"
            ))),
            (RunKind::Sum { .. }, _) => Ok(self.scaled(term, origin)?.in_units(open.decimals)),
            _ => self.whole(term, origin),
        };
        let parts: Vec<Expression> = open.subject.iter().map(part).collect::<Result<_>>()?;
        if let RunKind::Connected { vertices, .. } = &open.rule.kind {
            for end in &parts {
                for (sign, bound) in [(">=", Expression::Number(1)), ("<=", vertices.clone())] {
                    self.format.constrain(comparison(end.clone(), sign, bound, origin))?;
                }
            }
        }
        open.rule.subjects.push(Subject { last, parts });
        self.has_applied[open.place] = true;
        Ok(())
    }

    fn whole(&self, term: &Term, origin: &Origin) -> Result<Expression> {
        let Scaled { expression, decimals } = self.scaled(term, origin)?;
        ensure!(decimals == 0, origin.mistake("this needs a whole number"));
        Ok(expression)
    }

    /// Every name must be in scope.
    fn scaled(&self, term: &Term, origin: &Origin) -> Result<Scaled> {
        let slot_of =
            |name: &str| self.slot(name).map(|slot| (slot, &self.format.slots[slot].kind));
        let plain = |expression, decimals| Scaled { expression, decimals };
        let scaled = match term {
            &Term::Number(Decimal { units, decimals }) => {
                plain(Expression::Number(units), decimals)
            }
            Term::Name(name) => {
                let Some((slot, &Kind::Number { decimals })) = slot_of(name) else {
                    let what = format!("`{name}` is a word and no number; its length is |{name}|");
                    return Err(origin.mistake(what));
                };
                plain(Expression::Slot(slot), decimals)
            }
            Term::Size(inner) => match inner.names().first().and_then(|name| slot_of(name)) {
                Some((slot, Kind::Word(_))) if matches!(**inner, Term::Name(_)) => {
                    plain(Expression::Slot(slot), 0)
                }
                _ => {
                    let Scaled { expression, decimals } = self.scaled(inner, origin)?;
                    plain(expression.with(Operator::Distance, Expression::Number(0)), decimals)
                }
            },
            Term::Binary(operator, left, right) => {
                let combined =
                    combined(*operator, self.scaled(left, origin)?, self.scaled(right, origin)?);
                combined.ok_or_else(|| origin.mistake("`/`, `%` and `^` need whole numbers"))?
            }
        };
        let is_in_range = |value: i128| value.abs() <= INFINITY / 10;
        let has_variables = !scaled.expression.slots().is_empty();
        let has_value = has_variables || scaled.expression.value(&[]).is_some_and(is_in_range);
        if scaled.decimals > 36 || !has_value {
            return Err(origin.mistake(format!("this has no value; {TOO_LARGE}")));
        }
        Ok(scaled)
    }
}

impl Scaled {
    fn in_units(self, decimals: u32) -> Expression {
        let more = decimals.saturating_sub(self.decimals).min(36);
        if more == 0 {
            return self.expression;
        }
        self.expression.with(Operator::Multiply, Expression::Number(10i128.pow(more)))
    }
}

/// Both in the same units, and the decimals of those.
fn aligned(left: Scaled, right: Scaled) -> ([Expression; 2], u32) {
    let decimals = left.decimals.max(right.decimals);
    ([left.in_units(decimals), right.in_units(decimals)], decimals)
}

fn combined(operator: Operator, left: Scaled, right: Scaled) -> Option<Scaled> {
    let decimals = left.decimals + right.decimals;
    let ([left, right], decimals) = match operator {
        Operator::Multiply => ([left.expression, right.expression], decimals),
        Operator::Divide | Operator::Remainder | Operator::Power if decimals > 0 => return None,
        _ => aligned(left, right),
    };
    Some(Scaled { expression: left.with(operator, right), decimals })
}

fn comparison(left: Expression, sign: &str, right: Expression, origin: &Origin) -> Constraint {
    match sign {
        ">=" => comparison(right, "<=", left, origin),
        ">" => comparison(right, "<", left, origin),
        // A slot that stands alone is quickest to bound, so the 1 goes to the other side.
        "<" if matches!(left, Expression::Slot(_)) => {
            comparison(left, "<=", right.plus(-1), origin)
        }
        "<" => comparison(left.plus(1), "<=", right, origin),
        "<=" => Constraint::new(left, Relation::AtMost, right, origin),
        "==" => Constraint::new(left, Relation::Equal, right, origin),
        _ => Constraint::new(left, Relation::Unequal, right, origin),
    }
}

fn bounds(sign: &str, bound: Expression) -> Bounds {
    let [least, most] = [-INFINITY, INFINITY].map(Expression::Number);
    match sign {
        "<" => Bounds { least, most: bound.plus(-1) },
        "<=" => Bounds { least, most: bound },
        ">" => Bounds { least: bound.plus(1), most },
        ">=" => Bounds { least: bound, most },
        _ => Bounds { least: bound.clone(), most: bound },
    }
}
