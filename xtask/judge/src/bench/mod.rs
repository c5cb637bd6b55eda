//! Whole-process times, with the programs taking turns so that the machine's drift falls on all alike.

mod table;
mod workload;

pub use table::Table;
pub use workload::{TimedInput, Workload};

use crate::problem::{Case, Preparer, Problem, Purpose, Reason, Ruling, Skip, Trust};
use crate::program::{scratch_folder, BuildOptions, Limits, Program, Run};
use crate::report::{note, progress, Rejection};
use crate::verdict::Verdict;
use anyhow::{bail, ensure, Context, Result};
use std::path::Path;
use table::{Family, Measurement};

const FLOOR: &str = "floor";
const LIMITS: Limits = Limits { output_bytes: 512 << 20, ..Limits::GENEROUS };

pub struct Plan<'a> {
    /// The first column of the table, if there is one.
    pub solver: Option<&'a Program>,
    /// A plain solution, whose answers are taken to be right.
    pub baseline: Entrant<'a>,
    /// Another build of the solver.
    pub variant: Option<Entrant<'a>>,
    /// Commands, each to be split into words as a shell would.
    pub rivals: &'a [String],
    pub runs: u64,
}

#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    pub name: &'a str,
    pub program: &'a Program,
}

struct Race<'a> {
    problem: &'a Problem,
    baseline: Entrant<'a>,
    runs: u64,
    input: &'a Path,
}

pub fn measure(problem: &Problem, workload: &Workload, plan: &Plan) -> Result<Table> {
    let floor =
        Program::from_rust(include_str!("../../examples/floor.rs"), &BuildOptions::default())?;
    let rivals = plan.rivals.iter().map(|command| rival(command)).collect::<Result<Vec<_>>>()?;
    let names: Vec<String> = (1..=rivals.len()).map(|number| format!("rival {number}")).collect();
    let mut entrants =
        Vec::from_iter(plan.solver.map(|program| Entrant { name: "solver", program }));
    entrants.extend([plan.baseline, Entrant { name: FLOOR, program: &floor }]);
    entrants.extend(plan.variant);
    entrants.extend(names.iter().zip(&rivals).map(|(name, program)| Entrant { name, program }));

    let (folder, bar) = (scratch_folder()?, progress(workload.inputs.len() as u64));
    let input = &folder.path().join("input");
    let race = Race { problem, baseline: plan.baseline, runs: plan.runs, input };
    let mut families = Vec::new();
    for TimedInput { case, tenfold } in &workload.inputs {
        bar.set_message(format!("{}: {}", problem.name(), case.name));
        let programs = match race.run(case, &entrants) {
            Err(error) if error.is::<Skip>() => {
                note!("{} is left out: {error:#}", case.name);
                continue;
            }
            programs => programs?,
        };
        let time = |case| anyhow::Ok(race.run(case, &entrants[..1])?[0].milliseconds);
        let scaling = match tenfold {
            Some([small, large]) => Some(time(large)? / time(small)?),
            None => None,
        };
        families.push(Family { name: case.name.clone(), programs, scaling });
        bar.inc(1);
    }
    ensure!(!families.is_empty(), "no input of {} is left to time", problem.name());
    let (rivals, overall) = (plan.rivals.to_vec(), Family::overall(&families));
    let (size, cases) = (workload.size.clone(), workload.cases);
    Ok(Table { problem: problem.name().into(), size, cases, rivals, families, overall })
}

fn rival(command: &str) -> Result<Program> {
    let words = crate::report::typed_words(command).filter(|words| !words.is_empty());
    let words = words.with_context(|| format!("{command:?} is not a command"))?;
    Program::from_command(words.into_iter().map(Into::into).collect())
}

impl Race<'_> {
    /// Every answer must agree with the baseline's.
    fn run(&self, case: &Case, entrants: &[Entrant]) -> Result<Vec<Measurement>> {
        let preparer = Preparer::new(self.problem, Purpose::Verdict);
        preparer.write_generated(case, self.input).with_context(|| case.fault())?;
        let plain = self.baseline.program.run(self.input, LIMITS)?;
        if let Some(verdict) = plain.failure() {
            let is_ours = case.trust != Trust::Usual;
            ensure!(!is_ours || !Verdict::from(verdict).is_over_a_limit(), Skip(Reason::TooLarge));
            bail!("{}: the {} solution gets {verdict}", case.fault(), self.baseline.name);
        }
        let mut usages: Vec<_> = entrants.iter().map(|_| Vec::new()).collect();
        for _ in 0..self.runs {
            for (Entrant { name, program }, usages) in entrants.iter().zip(&mut usages) {
                let run = program.run(self.input, LIMITS)?;
                let answer = (*name != FLOOR).then_some(&plain.stdout);
                if let Some(verdict) = self.failure(&run, answer)? {
                    let (plain, origin) = (self.baseline.name, case.input.origin());
                    let fault = format!("{name} disagrees with the {plain} solution ({verdict})");
                    bail!(Rejection(format!("{fault} on `{origin}`")));
                }
                usages.push(run.usage);
            }
        }
        let measured = entrants.iter().zip(usages);
        Ok(measured.map(|(entrant, usages)| Measurement::new(entrant.name, usages)).collect())
    }

    fn failure(&self, run: &Run, answer: Option<&Vec<u8>>) -> Result<Option<Verdict>> {
        let (None, Some(answer)) = (run.failure(), answer) else {
            return Ok(run.failure().map(Verdict::from));
        };
        let ruling = self.problem.checker().rule(self.input, &run.stdout, answer)?;
        Ok((!matches!(ruling, Ruling::Right)).then_some(Verdict::WrongAnswer))
    }
}
