//! A folder in testcase.ac's layout, where a file's name gives its role. Everything is optional.

use super::beside::Beside;
use super::layout::problems_inside;
use super::{atcoder_tools, beside, kattis, misnamed, pairs};
use crate::files;
use crate::hint::{Hint, Owner};
use crate::problem::boj;
use crate::problem::definition::DEFAULT_LIMITS;
use crate::problem::metadata::{self, Metadata};
use crate::problem::parts::{Home, Parts, Stored};
use crate::problem::roles::{
    Case, Checker, Comparison, GeneratorProgram, GeneratorPrograms, Helper, Input, Reason, Rule,
    Setup, Trust, Unused,
};
use crate::program::{Language, Limits, NamedFiles};
use crate::report::{shown, warning};
use crate::role::Role;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The format has C#, which the judge cannot build. Such a file is named, and not passed over.
const FOREIGN_EXTENSION: &str = "cs";

/// Each has to be built before the first verdict.
const MOST_SECOND_OPINIONS: usize = 2;

const DATA_EXTENSIONS: [&str; 8] = ["in", "out", "ans", "snap", "txt", "md", "h", "log"];

struct Folder<'a> {
    path: &'a Path,
    files: Vec<PathBuf>,
    metadata: Metadata,
    limits: Limits,
    setup: Setup,
}

/// `limits` stand in for those that the folder does not state.
pub fn open(path: &Path, limits: Limits, setup: &Setup) -> Result<Parts> {
    open_files(path, files::all_below(path)?, limits, setup)
}

/// The problem in the folder of a `source` file, which may hold other problems' files too.
pub fn open_beside(source: &Path, setup: &Setup) -> Result<Parts> {
    let (folder, Beside { own, of_other_programs }) =
        (files::folder_of(source), beside::files_of(source)?);
    let mut parts = open_files(folder, own, DEFAULT_LIMITS, setup)?;
    let left_out = pairs::strays(folder, &of_other_programs).into_iter();
    let left_out = left_out.map(|stray| Unused { reason: Reason::OfAnotherProgram, ..stray });
    parts.stored.get_or_insert_default().unused.extend(left_out);
    Ok(parts)
}

fn open_files(path: &Path, files: Vec<PathBuf>, limits: Limits, setup: &Setup) -> Result<Parts> {
    misnamed::warn(path, &files);
    let tool = atcoder_tools::open(path, limits)?;
    let folder =
        Folder::new(path, files, Owner::Folder(path.into()), tool.limits.unwrap_or(limits), setup)?;
    Ok(folder.parts(&problems_inside(path, &folder.files))?.or(tool))
}

/// A solver's own folder. Every case at any depth is the solver's, and some are illegal on purpose.
pub fn open_testdata(path: &Path, limits: Limits, setup: &Setup) -> Result<Parts> {
    let files = files::all_below(path)?;
    misnamed::warn(path, &files);
    let mut parts =
        Folder::new(path, files, Owner::Folder(path.into()), limits, setup)?.parts(&[])?;
    parts.cases_mut().iter_mut().for_each(|case| case.trust = Trust::Doubtful);
    Ok(parts)
}

/// One of the archive's folders, which is not the user's to add to.
pub fn open_archived(path: &Path, number: u32, setup: &Setup) -> Result<Parts> {
    let files = files::all_below(path)?;
    let parts =
        Folder::new(path, files, Owner::Archive(number), DEFAULT_LIMITS, setup)?.parts(&[])?;
    Ok(Parts {
        name: Some(format!("boj{number}")),
        home: None,
        is_on_boj: true,
        rule: Some(Rule::Boj),
        ..parts
    })
}

/// The case of one input, with the answer that lies beside it, if any does.
pub fn lone_case(input: &Path) -> Result<Case> {
    let folder = files::folder_of(input);
    let beside: Vec<PathBuf> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    let own = folder.join(files::name_of(input));
    let is_own = |case: &Case| matches!(&case.input, Input::File(path) if *path == own);
    let answer =
        pairs::pair(folder, &beside).cases.into_iter().find(is_own).and_then(|case| case.answer);
    Ok(Case { answer, ..Case::new(files::name_of(input), Input::File(input.into())) })
}

impl<'a> Folder<'a> {
    fn new(
        path: &'a Path,
        files: Vec<PathBuf>,
        owner: Owner,
        limits: Limits,
        setup: &Setup,
    ) -> Result<Folder<'a>> {
        let file = path.join(metadata::FILE);
        let metadata = Metadata::read(&file)?;
        let limits =
            metadata.limits().or(limits).with_context(|| format!("in {}", shown(&file)))?;
        let setup = Setup { owner, ..setup.at_least(limits.seconds) };
        Ok(Folder { path, files, metadata, limits, setup })
    }

    /// The cases in `other_problems`, which are folders below this one, are left out.
    fn parts(&self, other_problems: &[PathBuf]) -> Result<Parts> {
        let named = self.metadata.files.as_deref().map(str::parse::<NamedFiles>).transpose();
        let named =
            named.with_context(|| format!("in {}", shown(&self.path.join(metadata::FILE))))?;
        let (generators, second_opinions) = (self.generators(), self.second_opinions());
        let mut parts = Parts {
            name: Some(shown(self.path)),
            home: Some(Home::Folder(self.path.into())),
            limits: Some(self.limits),
            has_same_limits_for_all: self.metadata.same_limits_for_all_languages,
            stored: Some(self.stored(&generators, other_problems)),
            generator: generators.unless_empty(),
            validator: self.first(Role::Validator).map(|helper| Box::new(helper) as _),
            reference: self.reference(&second_opinions).map(|helper| Box::new(helper) as _),
            second_opinions,
            checker: self.checker(),
            is_on_boj: self.number().is_some() || self.metadata.compare == Some(Rule::Boj),
            rule: self.metadata.compare.or(self.number().map(|_| Rule::Boj)),
            files: named,
            ..Parts::default()
        };
        self.add_kattis_checkers(&mut parts)?;
        Ok(parts)
    }

    fn checker(&self) -> Checker {
        let checker = self.first(Role::Checker).map(Checker::testlib);
        let interactor = self.first(Role::Interactor).or_else(|| {
            Some(self.setup.helper(Role::Interactor, &self.unrecognised(Role::Interactor)?, None))
        });
        if checker.is_none() {
            self.warn_of_no_checker(interactor.is_some());
        }
        let Some(interactor) = interactor else { return checker.unwrap_or_default() };
        let compared = self.metadata.compare.map(|rule| Checker::Compare(Comparison::of(rule)));
        Checker::interactive(interactor, checker.or(compared).as_ref())
    }

    fn warn_of_no_checker(&self, is_interactive: bool) {
        if self.metadata.is_special_judge && !is_interactive {
            warning(&format!(
                "{} allows several answers but has no checker.cpp; a WA may be right, unless you {} or {}",
                shown(self.path), Hint::GiveProgram(Role::Checker), Hint::GiveTolerance
            ));
        } else if let Some(other) = self.unrecognised(Role::Checker) {
            warning(&format!(
                "{} is not run, as it is no source file in a language that the judge knows",
                shown(&other)
            ));
        }
    }

    /// Its number on BOJ, by its link or its name.
    fn number(&self) -> Option<u32> {
        let name = files::name_of(&self.path.canonicalize().unwrap_or(self.path.into()));
        let link = self.metadata.external_link.as_deref();
        link.and_then(boj::in_address).or(boj::in_name(&name))
    }

    fn programs(&self, prefix: &str, role: Role) -> Vec<Arc<Helper>> {
        let helper = |file: &PathBuf| {
            let name = files::name_of(file);
            let tag = self.metadata.codes.get(&name).cloned();
            let is_source = tag.is_some()
                || Language::of_file(file).is_some()
                || file.extension().is_some_and(|extension| extension == FOREIGN_EXTENSION);
            (is_source && name.starts_with(prefix)).then(|| self.setup.helper(role, file, tag))
        };
        self.files
            .iter()
            .filter(|file| file.parent() == Some(self.path))
            .filter_map(helper)
            .collect()
    }

    /// The first by name that can be built here, or failing that the first, to say why it cannot.
    fn first(&self, role: Role) -> Option<Arc<Helper>> {
        let programs = self.programs(&role.file_stem(), role);
        programs.iter().find(|helper| helper.is_usable()).or(programs.first()).cloned()
    }

    /// A user cannot mend a program of the archive's, which clang or an old GCC may refuse.
    fn reference(&self, others: &[Arc<Helper>]) -> Option<Arc<Helper>> {
        let substitute = others.first().filter(|_| matches!(self.setup.owner, Owner::Archive(_)));
        Some(self.first(Role::Reference)?.with_substitute(substitute.cloned()))
    }

    /// The references after the first that can be built here.
    fn second_opinions(&self) -> Vec<Arc<Helper>> {
        let references = self.programs(&Role::Reference.file_stem(), Role::Reference).into_iter();
        references.filter(|helper| helper.is_usable()).skip(1).take(MOST_SECOND_OPINIONS).collect()
    }

    /// A file or a folder that is named for a role in any letter case, and is neither a case nor notes.
    fn unrecognised(&self, role: Role) -> Option<PathBuf> {
        let top = |file: &PathBuf| files::child_towards(self.path, file);
        let is_named = |path: &PathBuf| {
            path.file_stem().unwrap_or_default().eq_ignore_ascii_case(role.file_stem())
        };
        let is_data = |file: &PathBuf| {
            DATA_EXTENSIONS.iter().any(|data| file.extension() == Some(data.as_ref()))
        };
        self.files.iter().filter(|file| !is_data(file)).filter_map(top).find(is_named)
    }

    fn generators(&self) -> GeneratorPrograms {
        let fixed = |generator: GeneratorProgram| {
            let answer = generator.helper.path.with_added_extension("out");
            Case { answer: answer.is_file().then_some(answer), ..generator.case(None) }
        };
        let all =
            |prefix| self.programs(prefix, Role::Generator).into_iter().map(GeneratorProgram::new);
        GeneratorPrograms {
            seeded: all("generator").collect(),
            fixed: all("singlegen").map(fixed).collect(),
        }
    }

    fn stored(&self, generators: &GeneratorPrograms, other_problems: &[PathBuf]) -> Stored {
        let taken: Vec<&PathBuf> = generators.fixed.iter().flat_map(|case| &case.answer).collect();
        let (foreign, own): (Vec<PathBuf>, Vec<PathBuf>) = (self.files.iter())
            .filter(|file| !taken.contains(file))
            .cloned()
            .partition(|file| other_problems.iter().any(|other| file.starts_with(other)));
        let mut stored = pairs::pair(self.path, &own);
        stored.unused.extend(pairs::strays(self.path, &foreign));
        if self.metadata.output_only {
            stored.cases.push(Case::new("no input".into(), Input::Empty));
        }
        stored
    }

    /// An exported suite names Kattis's kind of checker in its metadata.
    fn add_kattis_checkers(&self, parts: &mut Parts) -> Result<()> {
        let is_interactive = self.metadata.output_validator_is_interactive;
        let folder = self.path.join(metadata::OUTPUT_VALIDATORS);
        let validators = kattis::OutputValidators::in_folder(&folder, is_interactive, &self.setup)?;
        validators.report_flaw()?;
        let objective = self.metadata.score_objective;
        for case in parts.cases_mut() {
            case.full_score = self.metadata.full_scores.get(&case.name).copied();
            let flags = self.metadata.output_validator_args.get(&case.name);
            case.checker =
                flags.map(|flags| validators.checker(flags.clone(), objective)).transpose()?;
        }
        if is_interactive {
            parts.checker = validators.checker(Vec::new(), objective)?;
        }
        Ok(())
    }
}
