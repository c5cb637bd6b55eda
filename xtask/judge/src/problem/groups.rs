//! A problem's groups of cases, and how their scores add up. Kattis's default grader, the
//! aggregation of its later format and Polygon's points policies are all settings of one [`Group`].

use super::roles::{rounded, Points};
use serde::Serialize;
use std::collections::HashMap;

#[derive(Clone)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub total: Total,
    pub passing: Passing,
    /// The members after the first that fails add nothing.
    pub stops_at_failure: bool,
    /// Groups that must be accepted whole, or this one scores nothing.
    pub needs: Vec<String>,
    /// Otherwise it is shown, and adds nothing to the group around it.
    pub counts: bool,
}

#[derive(Clone)]
pub enum Member {
    Case { name: String, worth: Worth },
    Group(Group),
}

#[derive(Clone, Copy)]
pub struct Worth {
    /// For an accepted case that the checker gives no points.
    pub accepted: f64,
    pub rejected: f64,
    /// The score for each of the checker's points. `None` if they are not counted.
    pub per_point: Option<f64>,
    pub most: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Total {
    Sum,
    Average,
    Least,
    Most,
}

/// Which of its members must pass for a group to score at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    All,
    Any,
    None,
}

/// What a program made of one case.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub is_accepted: bool,
    pub points: Option<Points>,
}

/// By the cases' names. One that was not run has failed, and one that is missing is left out.
pub type Marks<'a> = HashMap<&'a str, Mark>;

#[derive(Clone, Serialize)]
pub struct GroupReport {
    pub name: String,
    pub passed: usize,
    pub total: usize,
    pub score: Option<f64>,
    /// A group that it needs, and that has failed.
    pub unmet: Option<String>,
}

#[derive(Clone, Copy)]
struct Tally {
    passes: bool,
    score: f64,
    passed: usize,
    total: usize,
}

#[derive(Clone)]
pub struct Groups {
    pub root: Group,
    pub is_scored: bool,
}

#[derive(Default)]
pub struct Standing {
    pub score: Option<f64>,
    /// Of each group that has cases of its own, unless there is nothing to tell apart.
    pub groups: Vec<GroupReport>,
}

impl Groups {
    pub fn standing(&self, marks: &Marks) -> Standing {
        let mut groups = Vec::new();
        let score = self.root.tally(&self.root, marks, &mut groups).score;
        groups.retain(|group| {
            group.total > 0 && self.root.find(&group.name).is_some_and(Group::has_cases)
        });
        if groups.iter().filter(|group| group.name != "sample").count() < 2 {
            groups.clear();
        }
        for group in &mut groups {
            group.score = group.score.filter(|_| self.is_scored);
        }
        Standing { score: self.is_scored.then_some(rounded(score)), groups }
    }

    /// The cases that can add nothing to the score once `case` has failed.
    pub fn lost_with(&self, case: &str) -> Vec<&str> {
        let groups = self.root.all();
        let group = groups.into_iter().find(|group| group.cases().any(|name| name == case));
        let lost = group.filter(|group| group.passing == Passing::All || group.stops_at_failure);
        lost.into_iter().flat_map(Group::cases).collect()
    }
}

impl Group {
    pub fn new(name: String, total: Total, passing: Passing) -> Group {
        let (members, needs) = (Vec::new(), Vec::new());
        Group { name, members, total, passing, stops_at_failure: false, needs, counts: true }
    }

    fn cases(&self) -> impl Iterator<Item = &str> {
        self.members.iter().filter_map(|member| match member {
            Member::Case { name, .. } => Some(name.as_str()),
            Member::Group(_) => None,
        })
    }

    fn has_cases(&self) -> bool {
        self.cases().next().is_some()
    }

    fn all(&self) -> Vec<&Group> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Group(group) => group.all(),
            Member::Case { .. } => Vec::new(),
        });
        [self].into_iter().chain(below).collect()
    }

    fn is_accepted(&self, marks: &Marks) -> bool {
        let mut cases = self.all().into_iter().flat_map(Group::cases);
        cases.all(|case| marks.get(case).is_none_or(|mark| mark.is_accepted))
    }

    fn find(&self, name: &str) -> Option<&Group> {
        self.all().into_iter().find(|group| group.name == name)
    }

    /// Adds a report for each group, itself last.
    fn tally(&self, root: &Group, marks: &Marks, reports: &mut Vec<GroupReport>) -> Tally {
        let (mut counted, mut passed, mut total) = (Vec::<Tally>::new(), 0, 0);
        for member in &self.members {
            let (tally, counts) = match member {
                Member::Group(group) => (group.tally(root, marks, reports), group.counts),
                Member::Case { name, worth } => match marks.get(name.as_str()) {
                    Some(&mark) => (worth.tally(mark), true),
                    None => continue,
                },
            };
            (passed, total) = (passed + tally.passed, total + tally.total);
            let has_stopped = self.stops_at_failure && counted.iter().any(|tally| !tally.passes);
            counted.extend((counts && !has_stopped).then_some(tally));
        }
        let is_unmet = |name: &&String| root.find(name).is_some_and(|own| !own.is_accepted(marks));
        let unmet = self.needs.iter().find(is_unmet).cloned();
        let passes = match self.passing {
            _ if unmet.is_some() => false,
            Passing::All => counted.iter().all(|tally| tally.passes),
            Passing::Any => counted.iter().any(|tally| tally.passes),
            Passing::None => true,
        };
        let scores: Vec<f64> = counted.iter().map(|tally| tally.score).collect();
        let score = if passes { self.total.of(&scores) } else { 0.0 };
        let name = self.name.clone();
        reports.push(GroupReport { name, passed, total, unmet, score: Some(rounded(score)) });
        Tally { passes, score, passed, total }
    }
}

impl Worth {
    /// A point of the checker's counts for one, without a bound.
    pub fn of(accepted: f64) -> Worth {
        Worth { accepted, rejected: 0.0, per_point: Some(1.0), most: f64::INFINITY }
    }

    fn tally(self, Mark { is_accepted, points }: Mark) -> Tally {
        let passes = is_accepted || points.is_some() && self.per_point.is_some();
        let score = match (points, self.per_point) {
            (Some(Points::Plain(points)), Some(factor)) => (points * factor).min(self.most),
            (Some(Points::Share(share)), Some(_)) => share * self.accepted,
            _ if is_accepted => self.accepted,
            _ => self.rejected,
        };
        Tally { passes, score, passed: usize::from(is_accepted), total: 1 }
    }
}

impl Total {
    fn of(self, scores: &[f64]) -> f64 {
        let all = scores.iter().copied();
        match self {
            Total::Sum => all.sum(),
            Total::Average => all.sum::<f64>() / scores.len().max(1) as f64,
            Total::Least => all.reduce(f64::min).unwrap_or(0.0),
            Total::Most => all.reduce(f64::max).unwrap_or(0.0),
        }
    }
}
