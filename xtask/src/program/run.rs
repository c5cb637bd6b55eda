//! One finished run, and the verdict on it.

use crate::workspace::Solver;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

pub const OUTPUT_LIMIT: u64 = 16 << 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// Of processor time.
    pub seconds: f64,
    pub megabytes: u32,
}

impl Limits {
    /// For runs that check answers and not speed.
    pub const GENEROUS: Limits = Limits { seconds: 30.0, megabytes: 2048 };

    pub fn stated(solver: &Solver) -> anyhow::Result<Limits> {
        let judge = solver.judge_metadata()?;
        Ok(Limits { seconds: judge.time_limit_seconds, megabytes: judge.memory_limit_mb })
    }

    /// Room for a busy machine, but an end to a program that sleeps.
    pub fn wall_seconds(self) -> f64 {
        1.5 * self.seconds + 0.4
    }

    pub fn kilobytes(self) -> u64 {
        u64::from(self.megabytes) << 10
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
        })
    }
}

/// What the launcher saw.
#[derive(Default, Serialize, Deserialize)]
pub struct Usage {
    pub code: Option<i32>,
    /// The exit code or the signal, in words.
    pub ending: String,
    /// The limit for which the launcher stopped the program.
    pub stopped: Option<Verdict>,
    pub wall_seconds: f64,
    pub processor_seconds: Option<f64>,
    pub peak_kilobytes: Option<u64>,
}

impl Usage {
    pub fn seconds(&self) -> f64 {
        self.processor_seconds.unwrap_or(self.wall_seconds)
    }

    pub fn exceeds(&self, limits: Limits, output_bytes: u64) -> Option<Verdict> {
        if self.peak_kilobytes > Some(limits.kilobytes()) {
            Some(Verdict::MemoryLimit)
        } else if output_bytes > OUTPUT_LIMIT {
            Some(Verdict::OutputLimit)
        } else {
            (self.seconds() > limits.seconds || self.wall_seconds > limits.wall_seconds())
                .then_some(Verdict::TimeLimit)
        }
    }
}

pub struct Run {
    pub usage: Usage,
    pub limits: Limits,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn verdict(&self, answer: &[u8]) -> Verdict {
        let exceeded =
            self.usage.stopped.or(self.usage.exceeds(self.limits, self.stdout.len() as u64));
        exceeded.unwrap_or(match self.usage.code {
            Some(0) if same_tokens(&self.stdout, answer) => Verdict::Accepted,
            Some(0) => Verdict::WrongAnswer,
            _ if self.was_refused_memory() => Verdict::MemoryLimit,
            _ => Verdict::RuntimeError,
        })
    }

    /// One vast allocation fails at once, and leaves no peak to measure.
    fn was_refused_memory(&self) -> bool {
        let stderr = String::from_utf8_lossy(&self.stderr);
        ["MemoryError", "std::bad_alloc", "memory allocation of"]
            .iter()
            .any(|sign| stderr.contains(sign))
    }
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// An editor may have put a byte order mark on the answer's file.
fn same_tokens(output: &[u8], answer: &[u8]) -> bool {
    tokens(output).eq(tokens(answer.strip_prefix("\u{feff}".as_bytes()).unwrap_or(answer)))
}
