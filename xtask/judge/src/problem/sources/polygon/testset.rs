//! The tests that `problem.xml` lists, and their groups and points.

use super::xml;
use crate::problem::groups::{Group, Groups, Member, Passing, Total, Worth};
use anyhow::{ensure, Context, Result};
use roxmltree::Node;

const MOST_TESTS: usize = 100_000;
/// The name of the group of tests that are in none.
const NO_GROUP: &str = "ungrouped";

pub struct ListedTest<'a> {
    pub number: usize,
    /// These two are paths in the package.
    pub input: String,
    pub answer: String,
    /// A generator's name and arguments.
    pub command: Option<&'a str>,
    /// Where that command leaves the input, if it makes several.
    pub from_file: Option<&'a str>,
    pub group: Option<&'a str>,
    pub points: Option<f64>,
}

pub fn tests<'a>(testset: Node<'a, 'a>) -> Result<Vec<ListedTest<'a>>> {
    let nodes: Vec<Node> =
        xml::find(testset, "tests").map_or(Vec::new(), |list| xml::all(list, "test").collect());
    let count =
        xml::number(xml::text(testset, "test-count"), "<test-count>")?.unwrap_or(nodes.len());
    ensure!(count <= MOST_TESTS, "{count} tests are listed, and {MOST_TESTS} is the most");
    let input = xml::text(testset, "input-path-pattern").unwrap_or("tests/%02d");
    let answer = xml::text(testset, "answer-path-pattern").map_or(format!("{input}.a"), Into::into);
    let test = |number: usize| {
        let attribute = |name| nodes.get(number - 1).and_then(|node| node.attribute(name));
        Ok(ListedTest {
            number,
            input: path(input, number)?,
            answer: path(&answer, number)?,
            command: attribute("cmd"),
            from_file: attribute("from-file"),
            group: attribute("group"),
            points: xml::number(attribute("points"), "a test's points")?,
        })
    };
    let mut tests: Vec<ListedTest> = (1..=count).map(test).collect::<Result<_>>()?;
    xml::all(testset, "group").try_for_each(|group| share_points(group, &mut tests))?;
    Ok(tests)
}

/// A group's points go evenly to its tests, if none of them has its own.
fn share_points(group: Node, tests: &mut [ListedTest]) -> Result<()> {
    let points: Option<f64> = xml::number(group.attribute("points"), "a group's points")?;
    let members =
        Vec::from_iter(tests.iter_mut().filter(|test| test.group == group.attribute("name")));
    if members.iter().all(|test| test.points.is_none()) {
        let share = points.map(|points| points / members.len() as f64);
        members.into_iter().for_each(|test| test.points = share);
    }
    Ok(())
}

/// `pattern` has `%d`, or a width as in `%02d`.
fn path(pattern: &str, number: usize) -> Result<String> {
    let fill = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = usize::from(if width.is_empty() { 0 } else { width.parse::<u8>().ok()? });
        Some(format!("{before}{number:0width$}{after}"))
    };
    fill().with_context(|| format!("the path pattern {pattern:?} is not read"))
}

/// `is_percent` says that a checker's points are percentages of a test's.
pub fn groups(testset: Node, tests: &[ListedTest], is_percent: bool) -> Groups {
    let mut groups: Vec<Group> = Vec::new();
    for test in tests {
        let (name, accepted) = (test.group.unwrap_or(NO_GROUP), test.points.unwrap_or(0.0));
        let place = groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
            groups.push(group(testset, name));
            groups.len() - 1
        });
        // A complete group's tests are passed or not.
        let is_whole = groups[place].passing == Passing::All;
        let per_point = (!is_whole).then_some(if is_percent { accepted / 100.0 } else { 1.0 });
        let most = if accepted > 0.0 { accepted } else { f64::INFINITY };
        let worth = Worth { per_point, most, ..Worth::of(accepted) };
        groups[place].members.push(Member::Case { name: test.input.clone(), worth });
    }
    let members = groups.into_iter().map(Member::Group).collect();
    Groups {
        root: Group { members, ..Group::new(String::new(), Total::Sum, Passing::None) },
        is_scored: tests.iter().any(|test| test.points > Some(0.0)),
    }
}

fn group(testset: Node, name: &str) -> Group {
    let node = xml::all(testset, "group").find(|node| node.attribute("name") == Some(name));
    let is_whole =
        node.and_then(|group| group.attribute("points-policy")) == Some("complete-group");
    let needs = node.into_iter().flat_map(|group| xml::all(group, "dependency"));
    Group {
        needs: needs
            .filter_map(|dependency| dependency.attribute("group"))
            .map(Into::into)
            .collect(),
        ..Group::new(name.into(), Total::Sum, if is_whole { Passing::All } else { Passing::None })
    }
}
