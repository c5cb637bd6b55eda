//! The process that stands between xtask and a program under test.
//!
//! A child's peak memory starts at its parent's, so the parent has to be small and fresh. Being a
//! process of its own also lets it clean up after xtask has died.

use super::run::{Limits, Usage};
use super::system;
use crate::report::{self, Status};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{channel, Receiver};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub command: Vec<OsString>,
    pub folder: Option<PathBuf>,
    pub input: PathBuf,
    pub output: PathBuf,
    pub limits: Limits,
}

enum Event {
    Ended(std::io::Result<Usage>),
    Abandoned,
}

/// Runs the request, and prints its [`Usage`] as JSON.
pub fn launch(request: &str) -> Result<Status> {
    let request: Request = serde_json::from_str(request)?;
    let (name, arguments) = request.command.split_first().context("the command is empty")?;
    let input = File::open(&request.input)
        .with_context(|| format!("cannot open {}", request.input.display()))?;
    let mut command = Command::new(name);
    command.args(arguments).stdin(input).stdout(File::create(&request.output)?);
    if let Some(folder) = &request.folder {
        command.current_dir(folder);
    }
    system::supervise(&mut command, request.limits.kilobytes() << 10);

    let start = Instant::now();
    let child = command.spawn().with_context(|| format!("cannot run {name:?}"))?;
    let (id, (ended, events)) = (child.id(), channel());
    let abandoned = ended.clone();
    std::thread::spawn(move || {
        let usage = system::wait(child)
            .map(|usage| Usage { wall_seconds: start.elapsed().as_secs_f64(), ..usage });
        ended.send(Event::Ended(usage))
    });
    std::thread::spawn(move || {
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        abandoned.send(Event::Abandoned)
    });
    let usage = watch(&request, id, start, &events);
    system::clear_up(id);
    report::print(&serde_json::to_string(&usage?)?)?;
    Ok(Status::Passed)
}

/// Waits for the program, and stops it as soon as it is over a limit.
fn watch(request: &Request, id: u32, start: Instant, events: &Receiver<Event>) -> Result<Usage> {
    let (mut stopped, mut peak) = (None, None);
    loop {
        match events.recv_timeout(POLL) {
            Ok(Event::Ended(usage)) => {
                let usage = usage?;
                return Ok(Usage {
                    stopped,
                    peak_kilobytes: usage.peak_kilobytes.max(peak),
                    ..usage
                });
            }
            Ok(Event::Abandoned) => system::kill(id),
            Err(_) => {
                let now =
                    Usage { wall_seconds: start.elapsed().as_secs_f64(), ..system::usage_so_far() };
                let written = request.output.metadata().map_or(0, |file| file.len());
                (stopped, peak) = (
                    stopped.or(now.exceeds(request.limits, written)),
                    peak.max(now.peak_kilobytes),
                );
                if stopped.is_some() {
                    system::kill(id);
                }
            }
        }
    }
}
