//! A program under its limits, and its verdict on one test.

use super::kind::Verdict;
use crate::files;
use crate::problem::{
    Checker, Comparison, Finding, Interaction, Judgement, Points, Problem, Ruling, Test,
};
use crate::program::{BuildOptions, Conversation, Limits, Program, Run, RunWithFiles};
use anyhow::{Context, Result};

pub struct Contestant {
    pub program: Program,
    pub limits: Limits,
    /// BOJ may give its language a memory limit that is not known, so this one may be too high.
    pub is_memory_guessed: bool,
}

/// How a program is built, and any limits that replace the problem's and the allowance.
#[derive(Clone, Default)]
pub struct Terms {
    pub build: BuildOptions,
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
}

pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    /// Empty unless the test has one.
    pub answer: Vec<u8>,
    pub has_answer: bool,
    /// On the output, as far as it got.
    pub ruling: Ruling,
    pub points: Option<Points>,
    /// Of an interactive problem.
    pub talk: Option<Talk>,
    /// The named file that the program should have written, and has not.
    pub missing_file: Option<String>,
}

pub struct Talk {
    /// Each side was waiting for the other.
    pub is_stalled: bool,
    pub last_lines: Vec<String>,
}

impl Contestant {
    pub fn new(program: Program, problem: &Problem, terms: &Terms) -> Contestant {
        let language = program.language().filter(|_| problem.has_allowance());
        let allowance = language.map(|language| language.at(problem.is_on_boj()).allowance);
        let allowed =
            allowance.map_or(problem.limits(), |allowance| allowance.on(problem.limits()));
        let is_memory_guessed = terms.megabytes.is_none()
            && allowance.is_some_and(|allowance| allowance.guesses_memory(problem.limits()));
        let limits = program.lifted(Limits {
            seconds: terms.seconds.unwrap_or(allowed.seconds),
            megabytes: terms.megabytes.unwrap_or(allowed.megabytes),
            ..allowed
        });
        Contestant { program, limits, is_memory_guessed }
    }

    pub fn attempt(&self, test: &Test) -> Result<Outcome> {
        attempt(&self.program, test, self.limits)
    }
}

pub fn attempt(program: &Program, test: &Test, limits: Limits) -> Result<Outcome> {
    let answer = files::read(&test.answer)?;
    let given_answer = test.has_answer.then_some(&answer[..]);
    let at_fault = || format!("the problem is at fault on {}", test.name);
    if let Checker::Interactive { interactor, checker } = &test.checker {
        let Interaction { conversation, finding, output } =
            interactor.interact(program, limits, &test.input, given_answer)?;
        let judge = |finding: Result<Finding>| {
            let own = interactor.judge(finding?, &test.input, given_answer, &test.standard);
            anyhow::Ok(match (&own.ruling, checker) {
                (Ruling::Right | Ruling::Unsure(_), Some(checker)) => {
                    let last = checker.judge(&test.input, &output, given_answer, &test.standard)?;
                    // A checker that scores the output itself has the last word on the score.
                    let keeps_own = matches!(last.ruling, Ruling::Right) && last.points.is_none();
                    if keeps_own {
                        own
                    } else {
                        Judgement { points: last.points.or(own.points), ..last }
                    }
                }
                (Ruling::Right, None) => {
                    let ruling =
                        interactor.doubt(&output, &answer).map_or(Ruling::Right, Ruling::Unsure);
                    Judgement { ruling, ..own }
                }
                _ => own,
            })
        };
        let judgement = finding.map(judge).transpose().with_context(at_fault)?;
        let Conversation { program: mut run, is_stalled, last_lines, .. } = conversation;
        if judgement.is_some() {
            // What is compared with the answer is what the interactor wrote.
            run.stdout = output;
        }
        let talk = Some(Talk { is_stalled, last_lines });
        return Ok(Outcome { talk, ..Outcome::new(test, run, answer, judgement) });
    }
    // No right answer is too long.
    let output_bytes = limits.output_bytes.max(2 * answer.len() as u64);
    let RunWithFiles { mut run, written } = program.run_with_files(
        &test.input,
        &test.files,
        false,
        Limits { output_bytes, ..limits },
    )?;
    let missing_file = test.files.output.clone().filter(|_| written.is_none());
    if test.files.output.is_some() {
        run.stdout = written.unwrap_or_default();
    }
    if run.failure().is_some() {
        // A checker is not asked about a broken run, so this only shows how far it got.
        let difference = given_answer
            .and_then(|answer| Comparison::default().first_difference(&run.stdout, answer));
        let ruling = difference.map_or(Ruling::Right, Ruling::Differs);
        return Ok(Outcome { ruling, missing_file, ..Outcome::new(test, run, answer, None) });
    }
    let judgement = test
        .checker
        .judge(&test.input, &run.stdout, given_answer, &test.standard)
        .with_context(at_fault)?;
    Ok(Outcome { missing_file, ..Outcome::new(test, run, answer, Some(judgement)) })
}

impl Outcome {
    /// Takes back a wrong answer if the reference's own answer cannot be trusted.
    pub fn audited(self, test: &Test) -> Outcome {
        if self.verdict != Verdict::WrongAnswer || !test.has_unsound_answer() {
            return self;
        }
        Outcome { verdict: Verdict::Accepted, ruling: Ruling::Right, has_answer: false, ..self }
    }

    /// Whether a wrong output would have passed, for want of a right one.
    pub fn is_unchecked(&self) -> bool {
        !self.has_answer && self.talk.is_none()
    }

    /// Without a judgement, the run has failed.
    fn new(test: &Test, run: Run, answer: Vec<u8>, judgement: Option<Judgement>) -> Outcome {
        let verdict = match &judgement {
            Some(Judgement { ruling: Ruling::Right, .. }) => Verdict::Accepted,
            Some(Judgement { ruling: Ruling::Unsure(_), .. }) => Verdict::Unconfirmed,
            Some(_) => Verdict::WrongAnswer,
            None => run.failure().map_or(Verdict::RuntimeError, Verdict::from),
        };
        let Judgement { ruling, points } = judgement.unwrap_or(Ruling::Right.into());
        let has_answer = test.has_answer;
        Outcome { verdict, run, answer, has_answer, ruling, points, talk: None, missing_file: None }
    }
}
