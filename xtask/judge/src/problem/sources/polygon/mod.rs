//! A Polygon package with its `problem.xml`. Without that file, `tests/` is read as any folder is.

mod generate;
mod testset;
mod xml;

use super::layout::{Opened, POLYGON_FILE};
use super::pairs;
use crate::files;
use crate::problem::metadata::StatedLimits;
use crate::problem::parts::{Home, Parts, Stored};
use crate::problem::roles::{
    Case, Checker, GroupValidator, Helper, Input, Rule, Setup, Trust, Validator,
};
use crate::program::cache::Entry;
use crate::program::{Limits, NamedFiles};
use crate::report::{shown, warning};
use crate::role::Role;
use anyhow::{bail, ensure, Context, Result};
use roxmltree::{Document, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use testset::ListedTest;

const MAIN_TESTSET: &str = "tests";

struct Package<'a> {
    path: &'a Path,
    root: Node<'a, 'a>,
    testset: Node<'a, 'a>,
    tests: Vec<ListedTest<'a>>,
    limits: Limits,
    states_time_limit: bool,
    setup: Setup,
}

/// One of the solutions that `problem.xml` lists.
pub struct Solution {
    pub path: PathBuf,
    pub is_wrong: bool,
}

/// `limits` stand in for those that the package does not state.
pub fn open(path: &Path, limits: Limits, setup: &Setup) -> Result<Opened> {
    let (path, setup) = (path.to_owned(), setup.clone());
    let parts = with_xml(&path, |root| Package::new(&path, root, limits, &setup)?.parts())?;
    let finish = move |parts: &mut Parts| {
        with_xml(&path, |root| Package::new(&path, root, limits, &setup)?.finish(parts))
    };
    Ok(Opened { parts, remark: None, finish: Box::new(finish) })
}

pub fn solutions(path: &Path) -> Result<Vec<Solution>> {
    let solution = |node: Node| {
        let tag = node.attribute("tag").filter(|&tag| tag != "do-not-run")?;
        let is_wrong = tag != "main" && !tag.ends_with("accepted");
        Some(Solution { path: path.join(xml::source(node)?), is_wrong })
    };
    with_xml(path, |root| Ok(xml::all(root, "solution").filter_map(solution).collect()))
}

fn with_xml<T>(package: &Path, work: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let file = package.join(POLYGON_FILE);
    let read = || work(Document::parse(&std::fs::read_to_string(&file)?)?.root());
    read().with_context(|| format!("in {}", shown(&file)))
}

fn testsets<'a>(root: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    xml::all(root, "testset").filter(|node| node.has_attribute("name"))
}

impl<'a> Package<'a> {
    /// The limits are those of the judged testset, which states milliseconds and bytes. `others`
    /// gives any that it lacks, and always gives the output limit.
    fn new(path: &'a Path, root: Node<'a, 'a>, others: Limits, setup: &Setup) -> Result<Self> {
        let main = testsets(root).find(|node| node.attribute("name") == Some(MAIN_TESTSET));
        let testset = main.or(testsets(root).next()).unwrap_or(root);
        let number = |tag| xml::number::<u64>(xml::text(testset, tag), &format!("<{tag}>"));
        let stated = StatedLimits {
            seconds: number("time-limit")?.map(|milliseconds| milliseconds as f64 / 1000.0),
            megabytes: number("memory-limit")?
                .map(|bytes| u32::try_from(bytes >> 20))
                .transpose()?,
            output_megabytes: None,
        };
        let (limits, states_time_limit) = (stated.or(others)?, stated.seconds.is_some());
        let (tests, setup) = (testset::tests(testset)?, setup.at_least(limits.seconds));
        Ok(Package { path, root, testset, tests, limits, states_time_limit, setup })
    }

    fn parts(&self) -> Result<Parts> {
        self.refuse_unusual()?;
        let checker = self.checker()?;
        let [input, output] =
            ["input-file", "output-file"].map(|name| xml::judging(self.root, name));
        // The named files of an interactive problem are the interactor's own.
        let files = (!checker.is_interactive()).then(|| NamedFiles::new(input, output));
        Ok(Parts {
            name: Some(shown(self.path)),
            home: Some(Home::package(self.path)),
            limits: Some(self.limits),
            has_same_limits_for_all: self.states_time_limit,
            stored: Some(self.stored(None)?),
            validator: self.validator(),
            reference: self.reference().map(|helper| Box::new(helper) as _),
            checker,
            rule: Some(Rule::Tokens),
            files: files.transpose()?.filter(|files| !files.are_standard()),
            ..Parts::default()
        })
    }

    fn finish(&self, parts: &mut Parts) -> Result<()> {
        for other in testsets(self.root).filter(|&other| other != self.testset) {
            let name = other.attribute("name").unwrap_or_default();
            warning(&format!("the testset {name:?} is not judged"));
        }
        xml::find(self.root, "checker").map_or(Ok(()), |node| self.refuse_checker(node))?;
        if let Some(made) = self.make_missing_tests()? {
            parts.stored = Some(self.stored(Some(Arc::new(made)))?);
        }
        Ok(())
    }

    fn checker(&self) -> Result<Checker> {
        let checker =
            xml::find(self.root, "checker").and_then(|node| self.helper(node, Role::Checker));
        let checker = checker.map(Checker::testlib);
        let Some(node) = xml::find(self.root, "interactor") else {
            return Ok(checker.unwrap_or_default());
        };
        let interactor = self.helper(node, Role::Interactor);
        let interactor =
            interactor.context("the problem is interactive, but its interactor has no source")?;
        Ok(Checker::interactive(interactor, checker.as_ref()))
    }

    fn helper(&self, node: Node, role: Role) -> Option<Arc<Helper>> {
        Some(self.setup.helper(role, &self.path.join(xml::source(node)?), None))
    }

    /// The main solution, or another right one where this machine cannot run that.
    fn reference(&self) -> Option<Arc<Helper>> {
        let is_python_2 = |node: &Node| {
            let kind = xml::find(*node, "source").and_then(|source| source.attribute("type"));
            kind.is_some_and(|kind| kind.starts_with("python") && kind.ends_with('2'))
        };
        let tagged = |tag| {
            xml::all(self.root, "solution").filter(move |node| node.attribute("tag") == Some(tag))
        };
        let solutions = tagged("main").chain(tagged("accepted")).filter(|node| !is_python_2(node));
        solutions
            .filter_map(|node| self.helper(node, Role::Reference))
            .find(|helper| helper.path.is_file() && helper.is_usable())
    }

    fn validator(&self) -> Option<Box<dyn Validator>> {
        let helpers =
            xml::all(self.root, "validator").filter_map(|node| self.helper(node, Role::Validator));
        let helpers: Vec<Arc<Helper>> = helpers.filter(|helper| helper.path.is_file()).collect();
        let (count, groups) = (helpers.len(), Vec::new());
        let flags = |group: Option<&str>| {
            let group = group.into_iter().flat_map(|group| ["--group", group]);
            vec![
                Vec::from_iter(["--testset", MAIN_TESTSET].into_iter().chain(group).map(Into::into));
                count
            ]
        };
        let mut validator = GroupValidator {
            helpers,
            legal_code: 0,
            groups,
            stored: BTreeMap::new(),
            remark: None,
        };
        for test in &self.tests {
            validator.add(&self.path.join(&test.input), flags(test.group), true);
        }
        if validator.groups.is_empty() {
            validator.groups.push(flags(None));
        }
        (count > 0).then_some(Box::new(validator))
    }

    fn refuse_unusual(&self) -> Result<()> {
        ensure!(
            matches!(xml::judging(self.root, "run-count"), "" | "1"),
            "the problem is multi-pass, which this judge cannot run"
        );
        let is_for_solutions = |file: &Node| {
            xml::all(*file, "asset").any(|asset| asset.attribute("name") == Some("solution"))
        };
        if let Some(grader) = xml::all(self.root, "file").find(is_for_solutions) {
            bail!(
                "{} is built into each solution, which this judge cannot do",
                grader.attribute("path").unwrap_or_default()
            );
        }
        Ok(())
    }

    fn refuse_checker(&self, node: Node) -> Result<()> {
        let name = node.attribute("name").unwrap_or("of the problem");
        let source =
            xml::source(node).with_context(|| format!("the checker {name} has no source"))?;
        let text = std::fs::read(self.path.join(source)).unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        ensure!(
            !text.contains("checker.group()") && !text.contains("checker.testset()"),
            "{source} asks which group a test is in, which this judge does not tell a checker"
        );
        Ok(())
    }

    /// A listed test that is missing is left out, unless it has been `made`.
    fn stored(&self, made: Option<Arc<Entry>>) -> Result<Stored> {
        let present = files::all_below(&self.path.join("tests"))?;
        let is_percent = xml::judging(self.root, "treat-points-from-checker-as-percent") == "true";
        let mut stored = match self.tests.is_empty() {
            true => pairs::pair(self.path, &present),
            false => self.listed(present, made, is_percent),
        };
        stored.cases.iter_mut().for_each(|case| case.trust = Trust::Packaged);
        Ok(Stored {
            groups: Some(testset::groups(self.testset, &self.tests, is_percent)),
            ..stored
        })
    }

    fn listed(
        &self,
        mut present: Vec<PathBuf>,
        made: Option<Arc<Entry>>,
        is_percent: bool,
    ) -> Stored {
        let (mut cases, mut used) = (Vec::new(), BTreeSet::new());
        for test in &self.tests {
            let [input, answer] = [&test.input, &test.answer].map(|file| self.path.join(file));
            used.extend([input.clone(), answer.clone()]);
            let input = match &made {
                _ if input.is_file() => Input::File(input),
                Some(folder) => {
                    let file = generate::file_of(folder, test);
                    let origin =
                        format!("{}, from `{}`", shown(&file), test.command.unwrap_or_default());
                    Input::Unpacked { origin, file, folder: folder.clone() }
                }
                None => continue,
            };
            let answer = Some(answer).filter(|answer| answer.is_file());
            let full_score =
                if is_percent { Some(100.0) } else { test.points.filter(|&points| points > 0.0) };
            cases.push(Case { answer, full_score, ..Case::new(test.input.clone(), input) });
        }
        present.retain(|file| !used.contains(file));
        Stored { cases, unused: pairs::strays(self.path, &present), groups: None }
    }

    /// Returns their folder, if any is missing.
    fn make_missing_tests(&self) -> Result<Option<Entry>> {
        let missing =
            Vec::from_iter(self.tests.iter().filter(|test| !self.path.join(&test.input).is_file()));
        if missing.is_empty() {
            return Ok(None);
        }
        if let Some(test) = missing.iter().find(|test| test.command.is_none()) {
            bail!(
                "{} tests are listed, but {} is missing and has no command; download the full package",
                self.tests.len(),
                test.input
            );
        }
        generate::generate(self.path, self.root, &missing, &self.setup).map(Some)
    }
}
