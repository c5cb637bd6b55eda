//! The other side of an interactive problem.

use super::compare::Comparison;
use super::finding::{Feedback, Finding, Judgement};
use super::helper::Helper;
use super::score::{Jury, Objective, Points, Scale, Standard};
use crate::files;
use crate::hint::Hint;
use crate::program::{
    as_printed_on_judge, converse, scratch_folder, Conversation, Limits, Program, Run, Side,
};
use anyhow::Result;
use std::ffi::OsString;
use std::path::{absolute, Path};
use std::sync::Arc;

#[derive(Clone)]
pub struct Interactor {
    pub helper: Arc<Helper>,
    pub protocol: Protocol,
}

#[derive(Clone)]
pub enum Protocol {
    /// Called with INPUT OUTPUT ANSWER.
    Testlib,
    /// Called as an output validator is.
    Kattis { flags: Vec<String>, objective: Option<Objective> },
}

pub struct Interaction {
    pub conversation: Conversation,
    /// `None` if the program was the first to fail. An error is the problem's fault.
    pub finding: Option<Result<Finding>>,
    /// What a testlib interactor wrote to OUTPUT.
    pub output: Vec<u8>,
}

impl Interactor {
    pub fn interact(
        &self,
        program: &Program,
        limits: Limits,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Interaction> {
        let (input, folder) = (absolute(input)?, scratch_folder()?);
        let [output_file, answer_file] = ["output", "answer"].map(|name| folder.path().join(name));
        files::write_scratch(&answer_file, answer.unwrap_or_default())?;
        let feedback = Feedback::new()?;
        let arguments: Vec<OsString> = match &self.protocol {
            Protocol::Testlib => [&input, &output_file, &answer_file].map(Into::into).into(),
            Protocol::Kattis { flags, .. } => feedback.arguments(&input, &answer_file, flags),
        };
        let interactor = Side {
            program: self.helper.program()?,
            arguments: &arguments,
            limits: self.helper.limits()?,
        };
        let find = |run: &Run| self.finding(run, &feedback);
        let is_content = |run: &Run| find(run).is_ok_and(|finding| finding.is_valid);
        let conversation =
            converse(Side { program, arguments: &[], limits }, interactor, &is_content)?;
        let has_failed = !conversation.is_cut_short && conversation.program.failure().is_some();
        let finding = conversation.interactor.as_ref().map(find);
        let finding = finding
            .filter(|found| !has_failed || found.as_ref().is_ok_and(|found| self.objects(found)));
        Ok(Interaction {
            conversation,
            finding,
            output: as_printed_on_judge(std::fs::read(output_file).unwrap_or_default()),
        })
    }

    fn finding(&self, run: &Run, feedback: &Feedback) -> Result<Finding> {
        self.helper.vet(run)?;
        match &self.protocol {
            Protocol::Testlib => Finding::of_testlib(&self.helper, run),
            Protocol::Kattis { objective, .. } => {
                feedback.finding(&self.helper, run, objective.is_some())
            }
        }
    }

    /// Whether it rejects what the program said, which comes before any later failure of the program's.
    fn objects(&self, finding: &Finding) -> bool {
        let is_testlib = matches!(self.protocol, Protocol::Testlib);
        !finding.is_valid || is_testlib && finding.points == Some(Points::Plain(0.0))
    }

    /// What the finding of an [`Interaction`] is worth, before any checker has seen OUTPUT.
    pub fn judge(
        &self,
        finding: Finding,
        input: &Path,
        answer: Option<&[u8]>,
        standard: &Standard,
    ) -> Judgement {
        let objective = match self.protocol {
            Protocol::Testlib => None,
            Protocol::Kattis { objective, .. } => objective,
        };
        let jury = || {
            Jury::of(standard.jury.as_ref().and_then(|jury| self.finding_on(jury, input, answer)))
        };
        Judgement::of(finding, Scale::new(objective, standard), jury)
    }

    /// `None` if the jury's program or the interactor fails.
    fn finding_on(&self, jury: &Helper, input: &Path, answer: Option<&[u8]>) -> Option<Finding> {
        let (program, limits) = (jury.program().ok()?, jury.limits().ok()?);
        self.interact(program, limits, input, answer).ok()?.finding?.ok()
    }

    /// OUTPUT may be the program's answer, or only a log, so nothing can be made of it unasked.
    pub fn doubt(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        let are_both_given = !output.trim_ascii().is_empty() && !answer.trim_ascii().is_empty();
        Comparison::default().first_difference(output, answer).filter(|_| are_both_given)?;
        Some(format!("{} accepts, but wrote an OUTPUT that is not the answer, and there is no checker; to compare the two, {}", self.helper, Hint::CompareTokens))
    }
}
