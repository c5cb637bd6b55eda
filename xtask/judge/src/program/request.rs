//! What a launcher is asked to run, and what it replies.

use super::run::{Limits, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

pub const STREAMS: [&str; 2] = ["stdout", "stderr"];
const COMPILER_LIMITS: Limits = Limits::new(180.0, 4096);

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub command: Vec<OsString>,
    /// The program gets the environment that its sanitizers need.
    pub is_sanitized: bool,
    pub folder: WorkingFolder,
    pub wiring: Wiring,
    pub limits: Limits,
    /// If this is false, only the start and the end of standard error are kept.
    pub keeps_all_stderr: bool,
}

#[derive(Serialize, Deserialize)]
pub enum WorkingFolder {
    Current,
    Empty,
    Given(OsString),
}

/// What a program reads and writes.
#[derive(Serialize, Deserialize)]
pub enum Wiring {
    Files {
        input: Option<OsString>,
        /// A file that the program makes, and that counts towards the output limit.
        named_output: Option<OsString>,
    },
    /// The addresses of pipes to another program.
    Pipes {
        input: OsString,
        output: OsString,
        /// The time that the other may take, which is added to the limit on the clock.
        waiting_seconds: f64,
    },
}

impl Wiring {
    pub fn reading(input: Option<&Path>) -> Wiring {
        Wiring::Files { input: input.map(Into::into), named_output: None }
    }

    pub fn named_output_bytes(&self) -> u64 {
        let Wiring::Files { named_output: Some(file), .. } = self else { return 0 };
        fs::metadata(file).map_or(0, |about| about.len())
    }

    pub fn waiting_seconds(&self) -> f64 {
        match self {
            Wiring::Pipes { waiting_seconds, .. } => *waiting_seconds,
            Wiring::Files { .. } => 0.0,
        }
    }
}

/// The files of the two streams last until the next request.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub usage: Usage,
    /// It holds the [`STREAMS`].
    pub folder: OsString,
    pub stdout_bytes: u64,
}

impl Request {
    pub fn for_compiler(command: Vec<OsString>) -> Request {
        Request {
            command,
            is_sanitized: false,
            folder: WorkingFolder::Current,
            wiring: Wiring::reading(None),
            limits: COMPILER_LIMITS,
            keeps_all_stderr: true,
        }
    }
}
