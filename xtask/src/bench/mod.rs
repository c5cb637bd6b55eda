//! Whole-process times, with the programs taking turns so that the machine's drift falls on all alike.

mod table;

pub use table::Table;

use crate::judge::{Submission, Terms};
use crate::models::Size;
use crate::problem::{Case, Problem, Ruling};
use crate::program::{scratch_folder, BuildOptions, Limits, Program, Run, Verdict};
use crate::report::{progress, Rejection};
use anyhow::{bail, ensure, Context, Result};
use std::path::Path;
use table::{Family, Measurement};

const FLOOR: &str = "floor";
const LIMITS: Limits = Limits { output_bytes: 512 << 20, ..Limits::GENEROUS };

pub struct Plan<'a> {
    /// Commands, each to be split into words as a shell would.
    pub rivals: &'a [String],
    pub runs: u64,
    pub seed: u64,
    pub size: Option<Size>,
    pub portable: bool,
    pub scaling: bool,
}

struct Entrant<'a> {
    name: &'a str,
    program: &'a Program,
}

/// An entrant that is not the problem's own.
struct Guest {
    name: String,
    program: Program,
}

struct Race<'a> {
    problem: &'a Problem,
    baseline: Entrant<'a>,
    runs: u64,
    input: &'a Path,
}

pub fn measure(problem: &Problem, plan: &Plan) -> Result<Table> {
    let workload = problem.workload(plan.seed, plan.size)?;
    ensure!(workload.size.is_some() || !plan.scaling, "--scaling is for the built-in problems");
    let bar =
        progress(workload.inputs.len() as u64).with_message(format!("{}: building", problem.name));
    bar.tick();
    let (baseline, guests, folder) =
        (problem.baseline()?, guests(problem, plan)?, scratch_folder()?);
    let plain = || Entrant { name: baseline.name(), program: baseline.program() };
    let mut entrants: Vec<Entrant> =
        guests.iter().map(|it| Entrant { name: &it.name, program: &it.program }).collect();
    entrants.insert(usize::from(problem.solver.is_some()), plain());
    let race =
        Race { problem, baseline: plain(), runs: plan.runs, input: &folder.path().join("input") };
    let mut families = Vec::new();
    for case in &workload.inputs {
        bar.set_message(format!("{}: {}", problem.name, case.name));
        let programs = race.run(case, &entrants)?;
        let scaling = match case.tenfold().filter(|_| plan.scaling) {
            Some([small, large]) => Some(
                race.run(&large, &entrants[..1])?[0].milliseconds
                    / race.run(&small, &entrants[..1])?[0].milliseconds,
            ),
            None => None,
        };
        families.push(Family { name: case.name.clone(), programs, scaling });
        bar.inc(1);
    }
    Ok(Table::new(problem.name.clone(), &workload, plan.rivals.to_vec(), families))
}

/// The solver if there is one, the floor, and then the rest.
fn guests(problem: &Problem, plan: &Plan) -> Result<Vec<Guest>> {
    let solver = |name: &str, flags: Vec<String>| {
        let terms =
            Terms { build: BuildOptions { flags, ..BuildOptions::default() }, ..Terms::default() };
        anyhow::Ok(Guest {
            name: name.into(),
            program: Submission::OwnSolver.build(problem, &terms)?.program,
        })
    };
    let mut guests =
        Vec::from_iter(problem.solver.as_ref().map(|_| solver("solver", Vec::new())).transpose()?);
    let floor =
        Program::from_rust(include_str!("../../examples/floor.rs"), &BuildOptions::default())?;
    guests.push(Guest { name: FLOOR.into(), program: floor });
    if plan.portable {
        ensure!(problem.solver.is_some(), "--portable needs a solver of this workspace");
        guests.push(solver("portable", vec!["--cfg=portable".into()])?);
    }
    for (command, number) in plan.rivals.iter().zip(1..) {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.with_context(|| format!("{command:?} is not a command"))?;
        let program = Program::from_command(words.into_iter().map(Into::into).collect())?;
        guests.push(Guest { name: format!("rival {number}"), program });
    }
    Ok(guests)
}

impl Race<'_> {
    /// Every answer must agree with the baseline's.
    fn run(&self, case: &Case, entrants: &[Entrant]) -> Result<Vec<Measurement>> {
        self.problem.write_generated(case, self.input).with_context(|| case.fault())?;
        let plain = self.baseline.program.run(self.input, LIMITS)?;
        if let Some(verdict) = plain.failure() {
            bail!("{}: the {} solution gets {verdict}", case.fault(), self.baseline.name);
        }
        let mut usages: Vec<_> = entrants.iter().map(|_| Vec::new()).collect();
        for _ in 0..self.runs {
            for (Entrant { name, program }, usages) in entrants.iter().zip(&mut usages) {
                let run = program.run(self.input, LIMITS)?;
                if let Some(verdict) =
                    self.failure(&run, (*name != FLOOR).then_some(&plain.stdout))?
                {
                    let (plain, origin) = (self.baseline.name, case.input.origin());
                    bail!(Rejection(format!(
                        "{name} disagrees with the {plain} solution ({verdict}) on `{origin}`"
                    )));
                }
                usages.push(run.usage);
            }
        }
        Ok(entrants
            .iter()
            .zip(usages)
            .map(|(entrant, usages)| Measurement::new(entrant.name, usages))
            .collect())
    }

    fn failure(&self, run: &Run, answer: Option<&Vec<u8>>) -> Result<Option<Verdict>> {
        let (None, Some(answer)) = (run.failure(), answer) else { return Ok(run.failure()) };
        let ruling = self.problem.checker.rule(self.input, &run.stdout, answer)?;
        Ok((!matches!(ruling, Ruling::Right)).then_some(Verdict::WrongAnswer))
    }
}
