//! `cfg_select!` and `cfg_if!` take their first branch whose condition holds. Once the conditions are
//! settled, this empties the branches that cannot be taken, so that their modules are never read.

use anyhow::Result;
use std::ops::Range;
use syntax::{Edit, Source, Tokens};

pub struct Branch {
    /// The tokens of its condition. An `else` has none.
    pub condition: Range<usize>,
    /// Its first token: a brace, unless it is a bare expression.
    body: usize,
}

impl Branch {
    fn is_default(&self, tokens: &Tokens) -> bool {
        self.condition.is_empty() || tokens.text(self.condition.start) == "_"
    }
}

/// The arms of the `cfg_select!` whose name is at `call`.
pub fn arms(tokens: &Tokens, call: usize) -> Vec<Branch> {
    let (mut arms, mut rest) = (Vec::new(), tokens.inside(call + 2));
    let is_arrow = |&at: &usize| tokens.spells(at, &["=", ">"]);
    while let Some(arrow) = tokens.siblings(rest.clone()).find(is_arrow) {
        let body = arrow + 2;
        let comma = tokens.siblings(rest.start..arrow).filter(|&at| tokens.text(at) == ",").last();
        arms.push(Branch { condition: comma.map_or(rest.start, |at| at + 1)..arrow, body });
        rest.start = tokens.after(body);
    }
    arms
}

/// The branches of `cfg_if! { if #[cfg(..)] {..} else {..} }`.
fn if_branches(tokens: &Tokens, call: usize) -> Vec<Branch> {
    let branch = |at: usize| match tokens.text(at) {
        "if" if tokens.spells(at + 1, &["#", "[", "cfg", "("]) => {
            Some(Branch { condition: tokens.inside(at + 4), body: tokens.after(at + 2) })
        }
        "else" if tokens.text(at + 1) == "{" => Some(Branch { condition: at..at, body: at + 1 }),
        _ => None,
    };
    tokens.siblings(tokens.inside(call + 2)).filter_map(branch).collect()
}

/// The branches of the call whose name is at `call`, if it is one of these two macros.
fn branches(tokens: &Tokens, call: usize) -> Vec<Branch> {
    match tokens.call(call) {
        Some("cfg_select") => arms(tokens, call),
        Some("cfg_if") => if_branches(tokens, call),
        _ => Vec::new(),
    }
}

/// The conditions that must all hold for the branches around `index` to be taken.
pub fn conditions_around(tokens: &Tokens, index: usize) -> Vec<String> {
    let mut conditions = Vec::new();
    for open in tokens.parents(index) {
        let branches = branches(tokens, open.wrapping_sub(2)).into_iter();
        for branch in branches.filter(|branch| branch.body < index && !branch.is_default(tokens)) {
            let condition = tokens.spelled(branch.condition);
            let is_inside = index < tokens.after(branch.body);
            conditions.push(if is_inside { condition } else { format!("not({condition})") });
        }
    }
    conditions
}

pub fn empty_those_not_taken(source: Source) -> Result<Source> {
    if !source.text().contains("cfg_") {
        return Ok(source);
    }
    let (tokens, mut edits) = (Tokens::new(&source)?, Vec::new());
    let calls = tokens.indices().filter(|&at| tokens.call(at).is_some());
    for call in calls.filter(|&at| tokens.definition_around(at).is_none()) {
        let branches = branches(&tokens, call);
        let truth = |branch: &Branch| match branch.is_default(&tokens) {
            true => Some(true),
            false => tokens.truth(branch.condition.clone()),
        };
        let taken = branches.iter().position(|branch| truth(branch) == Some(true));
        let has_braces = |(_, branch): &(usize, &Branch)| tokens.text(branch.body) == "{";
        let is_off = |branch: &Branch| truth(branch) == Some(false);
        for (place, branch) in branches.iter().enumerate().filter(has_braces) {
            let inside = tokens.inside(branch.body);
            if is_off(branch) || taken.is_some_and(|taken| taken < place) {
                edits.extend((!inside.is_empty()).then(|| Edit::replace(tokens.bytes(inside), "")));
            } else if taken == Some(place) && branches[..place].iter().all(is_off) {
                edits.extend(unwrapped(&tokens, call, branch.body).into_iter().flatten());
            }
        }
    }
    Ok(source.edited(edits))
}

/// Leaves only the branch at `open`, if it and the call both stand for items or statements.
fn unwrapped(tokens: &Tokens, call: usize, open: usize) -> Option<[Edit; 2]> {
    let (whole, close) = (tokens.whole_call(call), tokens.list[open].last);
    let is_own = tokens.indices().any(|at| tokens.definition(at) == tokens.word(call));
    let is_plain = matches!(tokens.before(whole.start, 1), "" | ";" | "{" | "}")
        && tokens.text(call + 2) == "{"
        && matches!(tokens.before(close, 1), ";" | "{" | "}");
    let around = [whole.start..open + 1, close..whole.end];
    (tokens.text(call) == "cfg_select" && is_plain && !is_own)
        .then(|| around.map(|edge| Edit::replace(tokens.bytes(edge), "")))
}
