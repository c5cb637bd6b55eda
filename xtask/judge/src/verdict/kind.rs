//! The verdicts.

use crate::program::Fault;
use serde::Serialize;
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    /// The output is valid, but nothing shows that it is right.
    #[serde(rename = "AC?")]
    Unconfirmed,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// This machine cannot build it, as when its compiler is not installed.
    #[serde(rename = "NJ")]
    NotJudged,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Accepted | Verdict::Unconfirmed)
    }

    pub fn is_over_a_limit(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Verdict::Accepted => "AC",
            Verdict::Unconfirmed => "AC?",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
            Verdict::NotJudged => "NJ",
        })
    }
}

impl From<Fault> for Verdict {
    fn from(fault: Fault) -> Verdict {
        match fault {
            Fault::TimeLimit => Verdict::TimeLimit,
            Fault::MemoryLimit => Verdict::MemoryLimit,
            Fault::OutputLimit => Verdict::OutputLimit,
            Fault::RuntimeError => Verdict::RuntimeError,
        }
    }
}
