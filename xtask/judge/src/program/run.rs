//! One finished run.

use super::memory;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::process::Child;
use std::time::Instant;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// The limit is on processor time.
    pub seconds: f64,
    pub megabytes: u32,
    pub output_bytes: u64,
    /// If this is false, the peak may read a few megabytes too high, and the program starts sooner.
    pub is_peak_exact: bool,
}

impl Limits {
    /// For runs that check answers and not speed.
    pub const GENEROUS: Limits = Limits::new(30.0, 2048);

    pub const fn new(seconds: f64, megabytes: u32) -> Limits {
        Limits { seconds, megabytes, output_bytes: 16 << 20, is_peak_exact: true }
    }

    /// For many short runs whose memory is not shown. A tight limit still needs the exact peak.
    pub fn with_rough_peak(self) -> Limits {
        Limits { is_peak_exact: self.megabytes < 64, ..self }
    }

    /// To the millisecond, since an allowance can leave a long fraction.
    pub fn rounded_seconds(self) -> f64 {
        (self.seconds * 1e3).round() / 1e3
    }

    pub fn kilobytes(self) -> u64 {
        u64::from(self.megabytes) << 10
    }
}

/// How a run can go wrong, whatever it prints.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Fault::TimeLimit => "TLE",
            Fault::MemoryLimit => "MLE",
            Fault::OutputLimit => "OLE",
            Fault::RuntimeError => "RE",
        })
    }
}

pub struct Started {
    pub child: Child,
    /// The clock counts from here.
    pub time: Instant,
}

/// What the launcher saw.
#[derive(Default, Serialize, Deserialize)]
pub struct Usage {
    pub code: Option<i32>,
    /// The signal that ended it, or on Windows the exception.
    pub signal: Option<i32>,
    /// The exit code or the signal, in words.
    pub ending: String,
    /// The limit for which the launcher stopped the program.
    pub stopped: Option<Fault>,
    pub wall_seconds: f64,
    /// How long it was ready to run but got no processor.
    pub queued_seconds: f64,
    pub processor_seconds: Option<f64>,
    pub peak_kilobytes: Option<u64>,
}

impl Usage {
    pub fn seconds(&self) -> f64 {
        self.processor_seconds.unwrap_or(self.wall_seconds)
    }

    pub fn exceeds(&self, limits: Limits, output_bytes: u64) -> Option<Fault> {
        if self.peak_kilobytes > Some(limits.kilobytes()) {
            Some(Fault::MemoryLimit)
        } else if output_bytes > limits.output_bytes {
            Some(Fault::OutputLimit)
        } else {
            (self.seconds() > limits.seconds).then_some(Fault::TimeLimit)
        }
    }

    /// A limit on the clock stops a program that sleeps.
    /// Time lost to other programs on a busy machine does not count.
    pub fn has_waited_too_long(&self, limits: Limits) -> Option<Fault> {
        let waited = self.wall_seconds - self.queued_seconds;
        (waited > 1.5 * limits.seconds + 0.4).then_some(Fault::TimeLimit)
    }
}

pub struct Run {
    pub usage: Usage,
    pub limits: Limits,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Run {
    /// What went wrong, whatever the output says.
    pub fn failure(&self) -> Option<Fault> {
        let exceeded =
            self.usage.stopped.or(self.usage.exceeds(self.limits, self.stdout.len() as u64));
        let Usage { code, signal, .. } = self.usage;
        let stderr = || String::from_utf8_lossy(&self.stderr);
        exceeded.or_else(|| match code {
            Some(0) => None,
            _ if memory::allocation_failed(code, signal, &stderr()) => Some(Fault::MemoryLimit),
            _ => Some(Fault::RuntimeError),
        })
    }

    /// What a tool had to say, on standard error or failing that on standard output.
    pub fn complaint(&self) -> String {
        let said = if self.stderr.trim_ascii().is_empty() { &self.stdout } else { &self.stderr };
        String::from_utf8_lossy(said.trim_ascii()).into_owned()
    }
}
