//! One run of the program under test.

use crate::models::{Grid, Model};
use crate::program::{tokens, Limits, Program, Run, Verdict};
use anyhow::Result;

pub struct Contestant {
    pub program: Program,
    pub limits: Limits,
}

/// An input, and what the program made of it.
pub struct Trial {
    pub grids: Vec<Grid>,
    pub answer: String,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    pub fn new(problem: &Model, contestant: &Contestant, grids: Vec<Grid>) -> Result<Trial> {
        let run = contestant.program.run_on_text(&problem.input(&grids), contestant.limits)?;
        let answer = problem.output(&grids);
        Ok(Trial { verdict: run.verdict(answer.as_bytes()), grids, answer, run })
    }

    /// The first case whose answer is wrong or missing, counted from 0.
    pub fn failing_case(&self) -> usize {
        agreeing_tokens(&self.run.stdout, self.answer.as_bytes()).min(self.grids.len() - 1)
    }
}

pub fn cells(grids: &[Grid]) -> usize {
    grids.iter().map(|grid| grid.cells.len()).sum()
}

/// How many tokens the two texts share before they differ.
pub fn agreeing_tokens(output: &[u8], answer: &[u8]) -> usize {
    tokens(output).zip(tokens(answer)).take_while(|(actual, expected)| actual == expected).count()
}
