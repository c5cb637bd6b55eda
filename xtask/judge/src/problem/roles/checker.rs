//! Whether an output is right.

use super::boj;
use super::compare::{Comparison, Rule};
use super::finding::{Feedback, Finding, Judgement, Ruling, TESTLIB_FAILS};
use super::helper::Helper;
use super::interactor::{Interactor, Protocol};
use super::score::{Jury, Objective, Scale, Standard};
use crate::files;
use crate::program::{check_interrupt, scratch_folder};
use anyhow::{bail, Result};
use std::path::{absolute, Path};
use std::sync::Arc;

#[derive(Clone)]
pub enum Checker {
    Compare(Comparison),
    /// Called with INPUT OUTPUT ANSWER.
    Testlib {
        helper: Arc<Helper>,
        /// As on BOJ, the output and the answer lose the blanks that end their lines.
        trims: bool,
    },
    /// Each is called with INPUT ANSWER FEEDBACK_DIR and the flags, and reads the output.
    Kattis {
        validators: Vec<Arc<Helper>>,
        flags: Vec<String>,
        /// `None` unless the problem is scored.
        objective: Option<Objective>,
    },
    Interactive {
        interactor: Interactor,
        /// Judges what a testlib interactor wrote to OUTPUT.
        checker: Option<Box<Checker>>,
    },
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::Compare(Comparison::default())
    }
}

impl Checker {
    pub fn testlib(helper: Arc<Helper>) -> Checker {
        Checker::Testlib { helper, trims: false }
    }

    /// A testlib interactor, with the checker that the problem had, if that is one for OUTPUT.
    pub fn interactive(helper: Arc<Helper>, checker: Option<&Checker>) -> Checker {
        let checker = match checker {
            Some(Checker::Interactive { checker, .. }) => checker.clone(),
            None | Some(Checker::Kattis { .. }) => None,
            Some(checker) => Some(Box::new(checker.clone())),
        };
        Checker::Interactive {
            interactor: Interactor { helper, protocol: Protocol::Testlib },
            checker,
        }
    }

    /// Whether it compares tokens, and nothing has said otherwise.
    pub fn is_default(&self) -> bool {
        matches!(self, Checker::Compare(comparison) if *comparison == Comparison::default())
    }

    pub fn follow(&mut self, rule: Rule) {
        match self {
            Checker::Testlib { trims, .. } => *trims = rule == Rule::Boj,
            _ if self.is_default() => *self = Checker::Compare(Comparison::of(rule)),
            _ => {}
        }
    }

    /// Kattis's default validator, if there are no others.
    pub fn kattis(
        validators: &[Arc<Helper>],
        flags: Vec<String>,
        objective: Option<Objective>,
    ) -> Result<Checker> {
        Ok(match validators {
            [] => Checker::Compare(Comparison::from_flags(&flags)?),
            _ => Checker::Kattis { validators: validators.to_vec(), flags, objective },
        })
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Checker::Interactive { .. })
    }

    pub fn helpers(&self) -> Vec<&Helper> {
        match self {
            Checker::Compare(_) => Vec::new(),
            Checker::Testlib { helper, .. } => vec![helper],
            Checker::Kattis { validators, .. } => validators.iter().map(Arc::as_ref).collect(),
            Checker::Interactive { interactor, checker } => {
                let last = checker.iter().flat_map(|checker| checker.helpers());
                [&*interactor.helper].into_iter().chain(last).collect()
            }
        }
    }

    /// Tells only right from wrong, so an output that is valid counts as right.
    pub fn rule(&self, input: &Path, output: &[u8], answer: &[u8]) -> Result<Ruling> {
        Ok(match self.judge(input, output, Some(answer), &Standard::default())?.ruling {
            Ruling::Unsure(_) => Ruling::Right,
            ruling => ruling,
        })
    }

    /// Without an answer, a checker is given the output as the answer too. It can then tell only
    /// whether that is valid, and its complaint about the answer is one about the output.
    pub fn judge(
        &self,
        input: &Path,
        output: &[u8],
        answer: Option<&[u8]>,
        standard: &Standard,
    ) -> Result<Judgement> {
        let scale = match self {
            Checker::Compare(comparison) => {
                let difference =
                    answer.and_then(|answer| comparison.first_difference(output, answer));
                return Ok(difference.map_or(Ruling::Right, Ruling::Differs).into());
            }
            Checker::Kattis { objective, .. } => Scale::new(*objective, standard),
            _ => Scale::new(None, standard),
        };
        let jury =
            || Jury::of(answer.and_then(|answer| self.ask(input, answer, Some(answer)).ok()));
        let judgement = Judgement::of(self.ask(input, output, answer)?, scale, jury);
        check_interrupt()?;
        Ok(judgement)
    }

    fn ask(&self, input: &Path, output: &[u8], answer: Option<&[u8]>) -> Result<Finding> {
        let (input, folder) = (absolute(input)?, scratch_folder()?);
        let [output_file, answer_file] = ["output", "answer"].map(|name| folder.path().join(name));
        for (file, text) in [(&output_file, output), (&answer_file, answer.unwrap_or(output))] {
            match self {
                Checker::Testlib { trims: true, .. } => {
                    files::write_scratch(file, &boj::trimmed(text))?
                }
                _ => files::write_scratch(file, text)?,
            }
        }
        match self {
            Checker::Testlib { helper, .. } => {
                let run = helper.call(&[input, output_file, answer_file].map(Into::into), None)?;
                match run.usage.code {
                    Some(TESTLIB_FAILS) if answer.is_none() => {
                        Ok(Finding { is_valid: false, points: None, words: run.complaint() })
                    }
                    _ => Finding::of_testlib(helper, &run),
                }
            }
            Checker::Kattis { validators, flags, objective } => {
                let mut found = Finding { is_valid: true, points: None, words: String::new() };
                for helper in validators {
                    let feedback = Feedback::new()?;
                    let arguments = feedback.arguments(&input, &answer_file, flags);
                    let run = helper.call(&arguments, Some(&output_file))?;
                    let finding = feedback.finding(helper, &run, objective.is_some())?;
                    if !finding.is_valid {
                        return Ok(finding);
                    }
                    found = if found.points.is_some() { found } else { finding };
                }
                Ok(found)
            }
            _ => bail!("the problem is interactive, so there is no output to check on its own"),
        }
    }
}
