//! `cargo xtask test`: every case goes through both the Cargo binary and the compiled bundle.

use crate::answers::{self, Candidate};
use crate::bundle::Options;
use crate::cargo::Selection;
use crate::destination::Destination;
use crate::problems::{self, placeholder, Archive};
use crate::snapshot::{self, Snapshots};
use crate::workspace::{Solver, Workspace};
use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;
use judge::problem::{Case, Input, Preparer, Purpose, Ruling, Suite, Test};
use judge::program::{Limits, Program, Run};
use judge::report::{count, say, shown, warning, Status, BAD, GOOD};
use judge::{files, parallel};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The solvers to test, by name or by source file [default: all]
    #[arg(value_name = "PACKAGE")]
    packages: Vec<String>,
    /// Record what the solvers print now as their snapshots, unless one of their answers is wrong
    #[arg(long, conflicts_with = "data")]
    bless: bool,
    /// Check DIR/PACKAGE/NAME.in against NAME.out or NAME.ans instead, and write nothing
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Take a bojN solver's checker from this archive, if it is on disk [default: $BOJ_ARCHIVE]
    #[arg(long, value_name = "SOURCE")]
    archive: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::holding(&arguments.packages, None)?;
    let mut solvers = workspace.solvers(&arguments.packages)?;
    let mut faults = 0;
    if let (Some(data), []) = (&arguments.data, &arguments.packages[..]) {
        solvers.retain(|solver| data.join(solver.name()).is_dir());
        ensure!(
            !solvers.is_empty(),
            "found no cases: {} has no folder named for a solver",
            shown(data)
        );
    } else if arguments.packages.is_empty() {
        faults += report_ownerless(&workspace)?;
    }
    let tested =
        parallel::map(&solvers, |_, solver| Ok(test_solver(&workspace, solver, arguments)))?;
    for (solver, tested) in solvers.iter().zip(tested) {
        let tested = tested?;
        for fault in &tested.faults {
            say!("{BAD}FAIL{BAD:#} {fault}");
        }
        let outcome = match tested.faults.len() {
            0 => format!("{GOOD}ok{GOOD:#}"),
            faults => format!("{BAD}{}{BAD:#}", count(faults, "failure")),
        };
        say!("{}: {}, binary and bundle: {outcome}", solver.name(), count(tested.cases, "case"));
        if tested.is_unblessed {
            say!("{}: no snapshot was changed, since a case has a wrong answer", solver.name());
        }
        faults += tested.faults.len();
    }
    Ok(Status::passed_if(faults == 0))
}

struct Tested {
    cases: usize,
    faults: Vec<String>,
    /// A wrong answer kept `--bless` from changing any snapshot.
    is_unblessed: bool,
}

/// One solver, built both ways.
struct Builds<'a> {
    binary: Program,
    bundle: Candidate<'a>,
    /// Whether the code reads `ONLINE_JUDGE`, so that the two builds are meant to differ.
    may_differ: bool,
}

fn test_solver(workspace: &Workspace, solver: &Solver, arguments: &Arguments) -> Result<Tested> {
    let data = arguments.data.as_ref().map(|data| data.join(solver.name()));
    let archive = Archive { named: arguments.archive.clone(), ..Archive::default() };
    let problem = problems::stored(workspace, solver, data.as_deref(), &archive)?;
    let folder = data.clone().unwrap_or(workspace.testdata(solver));
    let mut cases = problem.stored().to_vec();
    cases.retain(|case| matches!(case.input, Input::File(_)));
    ensure!(!cases.is_empty(), "found no .in files in {}", shown(&folder));
    let suite = Suite::of_cases(&Preparer::new(&problem, Purpose::Regression), &cases)?;
    let binary = built_by_cargo(solver, &arguments.destination.feature_flags())?;
    let bundle = arguments.destination.bundle(workspace, solver, Options::default())?;
    let may_differ = bundle.asks_if_at_a_judge;
    let mut builds =
        Builds { binary, bundle: Candidate::new(&bundle, None, problem.is_on_boj())?, may_differ };
    let test_of = |case: &Case| suite.tests.iter().find(|test| test.origin == case.input.origin());
    let wrong_answers = (cases.iter())
        .map(|case| test_of(case).map_or(Ok(None), |test| builds.check_answer(test)))
        .collect::<Result<Vec<_>>>()?;
    // What a broken program prints is no record, even where it has no answer to contradict.
    let is_unblessed = arguments.bless && wrong_answers.iter().any(Option::is_some);
    let snapshots =
        (data.is_none() && !is_unblessed).then(|| Snapshots::new(&folder, arguments.bless));
    let mut faults = Vec::new();
    for (case, wrong_answer) in cases.iter().zip(wrong_answers) {
        let Input::File(input) = &case.input else { continue };
        let fault = match wrong_answer {
            // Without its interactor, a run has nothing to record.
            None if problem.checker().is_interactive() => None,
            None => {
                // A `NAME.in` must have a snapshot. An input in another layout is checked only if
                // it has one.
                let is_in = input.extension().is_some_and(|extension| extension == "in");
                let snapshots = snapshots
                    .as_ref()
                    .filter(|snapshots| is_in || arguments.bless || snapshots.has(case));
                builds.check_output(case, input, test_of(case), snapshots)?
            }
            Some(wrong) => Some(placeholder::explained(&problem, &case.name, wrong)),
        };
        faults.extend(fault.map(|fault| format!("{}: {fault}", shown(input))));
    }
    if let Some(snapshots) = snapshots {
        faults.extend(snapshots.orphans(&cases)?);
        let strays = problem.unused().iter().map(|unused| &unused.file);
        let answers = strays.filter(|file| is_lone_answer(Path::new(file)));
        faults.extend(answers.map(|file| format!("{file}: this answer has no input")));
    }
    Ok(Tested { cases: cases.len(), faults, is_unblessed })
}

/// The binary that `cargo run` would run.
fn built_by_cargo(solver: &Solver, feature_flags: &[String]) -> Result<Program> {
    let messages = Selection::new(solver, feature_flags).compile(&["build"], None)?;
    let executable = messages.into_iter().find_map(|message| match message {
        Message::CompilerArtifact(artifact) => artifact.executable,
        _ => None,
    });
    Program::from_executable(executable.context("Cargo built no executable")?.as_ref())
}

impl Builds<'_> {
    /// Holds both builds to the answer, on the input as a judge would give it.
    fn check_answer(&mut self, test: &Test) -> Result<Option<String>> {
        match self.bundle.check(|program, limits| answers::fault(program, test, limits))? {
            None if !self.may_differ => answers::fault(&self.binary, test, Limits::GENEROUS),
            fault => Ok(fault),
        }
    }

    /// Holds the bundle to the binary and the binary to its snapshot, on the input byte for byte,
    /// however untidy or illegal it is.
    fn check_output(
        &mut self,
        case: &Case,
        input: &Path,
        test: Option<&Test>,
        snapshots: Option<&Snapshots>,
    ) -> Result<Option<String>> {
        let run = self.binary.run(input, Limits::GENEROUS)?;
        if let Some(limit) = run.usage.stopped {
            return Ok(Some(limit.to_string()));
        }
        let printed = snapshot::render(&run);
        let differs = |bundle: &Program, limits| {
            let by_bundle = snapshot::render(&bundle.run(input, limits)?);
            let diff = || snapshot::diff(&printed, &by_bundle, ["binary", "bundle"]);
            Ok((printed != by_bundle).then(|| format!("the bundle differs\n{}", diff())))
        };
        match (if self.may_differ { None } else { self.bundle.check(differs)? }, snapshots) {
            (None, Some(snapshots)) => {
                if let Some(test) = test.filter(|_| snapshots.bless) {
                    warn_if_wrong(test, &run)?;
                }
                snapshots.check(case, &printed)
            }
            (fault, _) => Ok(fault),
        }
    }
}

/// The solver is right as a judge would run it, but the snapshot is of another run.
fn warn_if_wrong(test: &Test, run: &Run) -> Result<()> {
    let ruling = || test.checker.rule(&test.input, &run.stdout, &files::read(&test.answer)?);
    if run.failure().is_some() || !matches!(ruling()?, Ruling::Right) {
        let why = "the input is untidy there, or ONLINE_JUDGE is not set";
        warning(&format!("the snapshot of {} does not hold the right answer: {why}", test.origin));
    }
    Ok(())
}

fn is_lone_answer(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "out" || extension == "ans")
        && !file.with_extension("in").exists()
}

/// A renamed or deleted solver leaves cases that nothing runs.
fn report_ownerless(workspace: &Workspace) -> Result<usize> {
    let mut faults = 0;
    for entry in workspace.root().join("testdata").read_dir().into_iter().flatten() {
        let entry = entry?;
        let is_ownerless = workspace.solver(&entry.file_name().to_string_lossy()).is_err();
        if is_ownerless && !files::below(&entry.path(), &["snap"])?.is_empty() {
            say!(
                "{BAD}FAIL{BAD:#} {}: orphaned snapshots, as no solver has this name",
                shown(&entry.path())
            );
            faults += 1;
        }
    }
    Ok(faults)
}
