//! A program and an interactor, each reading what the other prints.
//!
//! Each runs under a launcher and limits of its own, and all that they say passes through this
//! process. A side learns that the other has ended only once that end is known here, so a failure
//! is never mistaken for the failure that it causes.

use super::request::{Request, Wiring};
use super::run::{Limits, Run};
use super::runnable::Program;
use super::runner::{LauncherHandle, Remote};
use super::system;
use super::tools::scratch_folder;
use super::transcript::{Speaker, Transcript};
use crate::parallel::locked;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{channel, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const POLL: Duration = Duration::from_millis(50);
/// Two sides that have done nothing for this long are waiting for each other.
const STALL_SECONDS: f64 = 1.5;
/// After the program has failed, an interactor that has done nothing for this long has read it all.
const CAUGHT_UP_SECONDS: f64 = 0.2;
/// Less processor time than this is nothing. An idle JVM uses a little.
const LEAST_WORK_SECONDS: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub program: &'a Program,
    pub arguments: &'a [OsString],
    pub limits: Limits,
}

pub struct Conversation {
    pub program: Run,
    /// `None` if the program failed while it had no objection.
    pub interactor: Option<Run>,
    /// The interactor had ended, so the program was stopped, and its own ending means nothing.
    pub is_cut_short: bool,
    /// Each was waiting for the other.
    pub is_stalled: bool,
    pub last_lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    /// The referee stopped it, so how it ended means nothing.
    Stopped,
    Finished,
    Failed,
}

/// A side that has been started.
struct Party {
    remote: Remote,
    /// While this end of its output is open, the other side sees no end of input.
    output: Option<File>,
    /// Keeps what is said to it until it has opened the pipe. Once closed, the rest is dropped.
    input: Option<File>,
    run: Option<Run>,
    state: State,
    _folder: Option<TempDir>,
}

/// The launcher of a side, and this process's end of the pipe that the side prints to.
struct Line {
    launcher: LauncherHandle,
    request: Request,
    from: File,
}

struct Ended {
    speaker: Speaker,
    launcher: LauncherHandle,
    run: Result<Run>,
}

/// The last time that anything was said or computed.
struct Activity {
    time: Instant,
    said: usize,
    work_seconds: f64,
}

struct Referee {
    program: Party,
    interactor: Party,
    transcript: Arc<Mutex<Transcript>>,
    activity: Activity,
    /// How long a silence may last where the system does not show whether a side is computing.
    blind_seconds: f64,
    is_stalled: bool,
    is_cut_short: bool,
}

/// `is_content` says from the interactor's run whether the program may finish.
pub fn converse(
    program: Side,
    interactor: Side,
    is_content: &dyn Fn(&Run) -> bool,
) -> Result<Conversation> {
    let (folder, transcript) = (scratch_folder()?, Arc::<Mutex<Transcript>>::default());
    let waiting_seconds = 2.0 * (program.limits.seconds + interactor.limits.seconds);
    let blind_seconds = STALL_SECONDS.max(1.5 * program.limits.seconds);
    // The interactor waits longer, so that a slow program is the one to be stopped.
    let (interactor, interactors_line, to_interactor) =
        start(interactor, &folder.path().join("interactor"), 2.0 * waiting_seconds)?;
    let (program, programs_line, to_program) =
        start(program, &folder.path().join("program"), waiting_seconds)?;
    let (sender, endings) = channel();
    let listen = move |speaker, Line { mut launcher, request, from }, to, transcript: Arc<_>| {
        let sender = sender.clone();
        thread::spawn(move || {
            sender.send(Ended { speaker, run: launcher.wait(&request), launcher }).is_ok()
        });
        thread::spawn(move || relay(speaker, from, to, &transcript))
    };
    let relays = [
        listen(Speaker::Program, programs_line, to_interactor, transcript.clone()),
        listen(Speaker::Interactor, interactors_line, to_program, transcript.clone()),
    ];
    let activity = Activity { time: Instant::now(), said: 0, work_seconds: 0.0 };
    let mut referee = Referee {
        program,
        interactor,
        transcript,
        activity,
        blind_seconds,
        is_stalled: false,
        is_cut_short: false,
    };
    let watched = referee.watch(&endings, is_content);
    super::interrupt::check()?;
    watched?;
    referee.program.output = None;
    referee.interactor.output = None;
    relays.into_iter().for_each(|relay| drop(relay.join()));
    let Referee { program, interactor, transcript, is_stalled, is_cut_short, .. } = referee;
    let last_lines = locked(&transcript).last_lines();
    let program = program.run.context("the program has not ended")?;
    let interactor = interactor.run.filter(|_| interactor.state != State::Stopped);
    Ok(Conversation { program, interactor, is_cut_short, is_stalled, last_lines })
}

/// The file is this process's end of the pipe that the side reads.
fn start(side: Side, stem: &Path, waiting_seconds: f64) -> Result<(Party, Line, File)> {
    let pipe = |extension| {
        system::make_pipe(&stem.with_extension(extension))
            .context("cannot make a pipe for an interactive problem")
    };
    let (to, from) = (pipe("in")?, pipe("out")?);
    let wiring = Wiring::Pipes { input: to.address, output: from.address, waiting_seconds };
    let folder = side.program.copy_of_own_files()?;
    let path = folder.as_ref().map(TempDir::path);
    let request = side.program.request(side.arguments, wiring, path, side.limits);
    let launcher = LauncherHandle::take()?;
    launcher.ask(&request)?;
    let party = Party {
        remote: launcher.remote(),
        output: Some(from.writer),
        input: Some(to.reader),
        run: None,
        state: State::Running,
        _folder: folder,
    };
    Ok((party, Line { launcher, request, from: from.reader }, to.writer))
}

fn relay(speaker: Speaker, mut from: File, mut to: File, transcript: &Mutex<Transcript>) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let mut said = system::as_printed_on_judge(buffer[..length].into());
        // A read may end between the two bytes of a line end.
        said.pop_if(|last| cfg!(windows) && *last == b'\r');
        locked(transcript).add(speaker, &said);
        // Speaking to a side that has ended is no fault.
        let _ = to.write_all(&said);
    }
}

impl Party {
    fn is_running(&self) -> bool {
        self.state == State::Running
    }

    fn stop(&mut self) {
        if self.is_running() {
            self.state = State::Stopped;
            self.remote.stop();
        }
    }
}

impl Referee {
    /// Returns once both have ended.
    fn watch(
        &mut self,
        endings: &Receiver<Ended>,
        is_content: &dyn Fn(&Run) -> bool,
    ) -> Result<()> {
        let (mut launchers, mut fault) = (Vec::new(), None);
        while launchers.len() < 2 {
            let Ok(Ended { speaker, launcher, run }) = endings.recv_timeout(POLL) else {
                self.stop_if_idle();
                continue;
            };
            launchers.push(launcher);
            match run {
                Ok(run) => self.note_end(speaker, run, is_content),
                Err(error) => {
                    fault.get_or_insert(error);
                    self.program.stop();
                    self.interactor.stop();
                }
            }
        }
        // The launchers are released only now, or a late stop could reach a launcher's next program.
        if fault.is_none() {
            launchers.into_iter().for_each(LauncherHandle::release);
        }
        fault.map_or(Ok(()), Err)
    }

    fn note_end(&mut self, speaker: Speaker, run: Run, is_content: &dyn Fn(&Run) -> bool) {
        let (party, is_fine) = match speaker {
            Speaker::Program => (&mut self.program, run.failure().is_none()),
            Speaker::Interactor => (&mut self.interactor, is_content(&run)),
        };
        (party.run, party.input) = (Some(run), None);
        if party.is_running() {
            party.state = if is_fine { State::Finished } else { State::Failed };
        }
        self.activity.time = Instant::now();
        match speaker {
            _ if is_fine => party.output = None,
            Speaker::Interactor => {
                self.is_cut_short = self.program.is_running();
                self.program.stop();
            }
            // The interactor may still object to what the program said before it failed.
            Speaker::Program => {}
        }
    }

    fn stop_if_idle(&mut self) {
        if !self.program.is_running() {
            if self.program.state != State::Finished && self.is_idle_for(CAUGHT_UP_SECONDS) {
                self.interactor.stop();
            }
        } else if self.is_idle_for(STALL_SECONDS) {
            // A side that sleeps is not waiting for the other, so it gets the longer wait.
            let is_asleep = self.program.remote.is_asleep() || self.interactor.remote.is_asleep();
            if !is_asleep || self.is_idle_for(self.blind_seconds) {
                self.is_stalled = !is_asleep && self.interactor.is_running();
                self.program.stop();
            }
        }
    }

    fn is_idle_for(&mut self, seconds: f64) -> bool {
        let said = locked(&self.transcript).length;
        if said != self.activity.said {
            self.activity = Activity { time: Instant::now(), said, ..self.activity };
            return false;
        }
        let work = |party: &Party| {
            let usage = party.remote.usage();
            Some(usage.processor_seconds? + usage.queued_seconds)
        };
        let running =
            [&self.program, &self.interactor].into_iter().filter(|side| side.is_running());
        let Some(work_seconds) = running.map(work).sum::<Option<f64>>() else {
            return self.activity.time.elapsed().as_secs_f64() > self.blind_seconds;
        };
        if (work_seconds - self.activity.work_seconds).abs() >= LEAST_WORK_SECONDS {
            self.activity = Activity { time: Instant::now(), said, work_seconds };
        }
        self.activity.time.elapsed().as_secs_f64() > seconds
    }
}
