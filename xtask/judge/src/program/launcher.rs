//! The process that stands between xtask and the programs that it runs, one after another.
//!
//! A child's peak memory starts at its parent's, so the parent has to stay small. Being a process
//! of its own also lets it clean up after xtask has died.

use super::request::{Reply, Request, Wiring, WorkingFolder, STREAMS};
use super::run::{Fault, Started, Usage};
use super::system;
use crate::report::{self, Status};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{channel, Receiver, Sender};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const POLL: Duration = Duration::from_millis(20);
/// Looking at a large family of processes is slow. Then the next look waits this many times as long
/// as the last one took, so that watching takes little from the program.
const REST_FACTOR: u32 = 20;
const LONGEST_POLL: Duration = Duration::from_millis(200);
/// Standard error is cut back to the second size whenever a poll finds it past the first. So its
/// file may be shorter than what the program wrote.
const STDERR_BYTES: [u64; 2] = [32 << 20, 64 << 10];
/// A stack limit beyond this moves other mappings to where the sanitizers do not expect them.
const LARGEST_STACK: u64 = 2 << 30;

/// Leaks are no fault at a judge, and every other report should come with its stack.
const SANITIZER_SETTINGS: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("RUST_BACKTRACE", "1"),
];

enum Event {
    Asked(String),
    Ended(std::io::Result<Usage>),
    Abandoned,
}

/// What a running program writes to.
struct Streams {
    stdout: File,
    stderr: File,
}

struct Launcher {
    folder: TempDir,
    events: Receiver<Event>,
    waiter: Sender<Started>,
    is_abandoned: bool,
}

/// Answers each line of standard input, a request, with a reply or an error's message. An empty line
/// stops the program that is running, if one still is.
pub fn launch() -> Result<Status> {
    let mut launcher = Launcher::new()?;
    while !launcher.is_abandoned {
        let Ok(Event::Asked(line)) = launcher.events.recv() else { break };
        if line.is_empty() {
            continue;
        }
        let reply =
            launcher.run(&serde_json::from_str(&line)?).map_err(|error| format!("{error:#}"));
        report::print(serde_json::to_string(&reply)? + "\n")?;
    }
    Ok(Status::Passed)
}

impl Launcher {
    fn new() -> Result<Launcher> {
        let folder = TempDir::with_prefix("xtask-").context("cannot create a temporary folder")?;
        let ((ended, events), (waiter, started)) = (channel(), channel());
        let asked = ended.clone();
        std::thread::spawn(move || {
            started.iter().try_for_each(|Started { child, time }| {
                let timed = |usage| Usage { wall_seconds: time.elapsed().as_secs_f64(), ..usage };
                ended.send(Event::Ended(system::wait(child).map(timed)))
            })
        });
        std::thread::spawn(move || {
            let lines = std::io::stdin().lines().map_while(Result::ok).map(Event::Asked);
            lines.chain([Event::Abandoned]).try_for_each(|event| asked.send(event))
        });
        Ok(Launcher { folder, events, waiter, is_abandoned: false })
    }

    fn run(&mut self, request: &Request) -> Result<Reply> {
        let [stdout, stderr] = STREAMS.map(|name| self.folder.path().join(name));
        let mut streams = Streams { stdout: fresh_file(&stdout)?, stderr: fresh_file(&stderr)? };
        let mut command = self.command(request, &streams)?;
        let stack_bytes = LARGEST_STACK.min(request.limits.kilobytes() << 10);
        let started = system::spawn(&mut command, stack_bytes, request.limits.is_peak_exact)
            .with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let (id, time) = (started.child.id(), started.time);
        self.waiter.send(started)?;
        let usage = self.watch(request, id, time, &streams);
        system::clear_up(id);
        // An output that a full disk has cut short must not be judged, so a trial write of zeros
        // checks that there is still room. The length is taken first and sent in the reply, so
        // that the zeros are not read as output.
        let stdout_bytes = streams.stdout.metadata()?.len();
        streams.stdout.write_all(&[0; 4096]).context("cannot write a program's output")?;
        Ok(Reply { usage: usage?, folder: self.folder.path().into(), stdout_bytes })
    }

    fn command(&self, request: &Request, streams: &Streams) -> Result<Command> {
        let (name, arguments) = request.command.split_first().context("the command is empty")?;
        let open = |path: &OsString| {
            File::open(path).with_context(|| format!("cannot open {}", path.display()))
        };
        let mut command = system::command(name, arguments);
        command.envs(SANITIZER_SETTINGS.into_iter().filter(|_| request.is_sanitized));
        // Containers often set this. It makes each `print` a system call, and hides a missing flush.
        command.env_remove("PYTHONUNBUFFERED");
        command.stderr(streams.stderr.try_clone()?);
        match &request.wiring {
            Wiring::Files { input, .. } => command
                .stdin(input.as_ref().map(open).transpose()?.map_or(Stdio::null(), Stdio::from))
                .stdout(streams.stdout.try_clone()?),
            Wiring::Pipes { input, output, .. } => command
                .stdin(system::open_pipe(input)?.reader)
                .stdout(system::open_pipe(output)?.writer),
        };
        match &request.folder {
            WorkingFolder::Current => &mut command,
            WorkingFolder::Empty => command.current_dir(self.empty_folder()?),
            WorkingFolder::Given(folder) => command.current_dir(folder),
        };
        Ok(command)
    }

    fn empty_folder(&self) -> Result<PathBuf> {
        let folder = self.folder.path().join("run");
        if !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir(&folder).context("cannot empty the program's folder")?;
        }
        Ok(folder)
    }

    /// Waits for the program, and stops it as soon as it is over a limit.
    fn watch(
        &mut self,
        request: &Request,
        id: u32,
        start: Instant,
        streams: &Streams,
    ) -> Result<Usage> {
        let &Request { limits, ref wiring, .. } = request;
        let (mut stopped, mut peak, mut rest) = (None, None, POLL);
        let (mut queued, mut last_reading) = (wiring.waiting_seconds(), 0.0);
        loop {
            match self.events.recv_timeout(rest) {
                Ok(Event::Ended(usage)) => {
                    let usage = usage?;
                    let peak_kilobytes = usage.peak_kilobytes.max(peak);
                    return Ok(Usage { stopped, peak_kilobytes, ..usage });
                }
                // A line that comes during a run is taken for the empty one that asks to stop it.
                Ok(Event::Asked(_)) => stopped = stopped.or(Some(Fault::TimeLimit)),
                Ok(Event::Abandoned) => self.is_abandoned = true,
                Err(_) => {
                    let before = start.elapsed();
                    let mut now = system::usage_below(std::process::id());
                    rest = (REST_FACTOR * (start.elapsed() - before)).clamp(POLL, LONGEST_POLL);
                    // The time spent waiting for a processor reads lower once a child has ended.
                    queued += (now.queued_seconds - last_reading).max(0.0);
                    last_reading = now.queued_seconds;
                    (now.wall_seconds, now.queued_seconds) = (before.as_secs_f64(), queued);
                    // Where processor time is known only at the end, the clock must not stand in.
                    now.processor_seconds = now.processor_seconds.or(cfg!(unix).then_some(0.0));
                    let printed = streams.stdout.metadata()?.len() + wiring.named_output_bytes();
                    let exceeded = now.exceeds(limits, printed);
                    stopped = stopped.or(exceeded).or(now.has_waited_too_long(limits));
                    peak = peak.max(now.peak_kilobytes);
                    if streams.stderr.metadata()?.len() > STDERR_BYTES[0] {
                        // Where this fails, the time limit still bounds the file.
                        let _ = streams.stderr.set_len(STDERR_BYTES[1]);
                    }
                }
            }
            if stopped.is_some() || self.is_abandoned {
                system::kill(id);
            }
        }
    }
}

/// An empty file. One that has text is replaced, since some file systems write one that was
/// truncated straight to the disk.
fn fresh_file(path: &Path) -> Result<File> {
    if fs::symlink_metadata(path).is_ok_and(|about| about.len() > 0) {
        fs::remove_file(path)?;
    }
    Ok(File::options().append(true).create(true).open(path)?)
}
