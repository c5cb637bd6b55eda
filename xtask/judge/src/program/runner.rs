//! Hands a run to a launcher. Launchers are kept between runs, as starting one takes longer than a
//! small run does, and there are as many as there have been runs at once.

use super::interrupt::{self, RequestPipe};
use super::request::{Reply, Request, STREAMS};
use super::run::{Fault, Limits, Run, Usage};
use super::{memory, system};
use crate::parallel::locked;
use anyhow::{anyhow, Context, Result};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;

/// This much is kept from each end of standard error, as debugging prints are no fault.
const KEPT_STDERR: u64 = 32 << 10;

static IDLE: Mutex<Vec<LauncherHandle>> = Mutex::new(Vec::new());

pub struct LauncherHandle {
    process: Child,
    requests: RequestPipe,
    replies: BufReader<ChildStdout>,
}

/// Watches and stops a launcher's program while another thread waits for it.
pub struct Remote {
    launcher: u32,
    requests: RequestPipe,
}

impl Remote {
    pub fn usage(&self) -> Usage {
        system::usage_below(self.launcher)
    }

    pub fn is_asleep(&self) -> bool {
        system::is_asleep_below(self.launcher)
    }

    /// Stops the program. Its run then ends as one that took too long.
    pub fn stop(&self) {
        // A launcher that cannot be reached has stopped its program.
        let _ = self.requests.send("\n");
    }
}

pub fn run(request: &Request) -> Result<Run> {
    let mut launcher = LauncherHandle::take()?;
    let run = launcher.ask(request).and_then(|()| launcher.wait(request));
    interrupt::check()?;
    if run.is_ok() {
        launcher.release();
    }
    run
}

/// Waits until the launchers have removed their folders.
pub fn shut_down() {
    locked(&IDLE).clear();
}

impl LauncherHandle {
    pub fn take() -> Result<LauncherHandle> {
        interrupt::check()?;
        let idle = locked(&IDLE).pop();
        idle.map_or_else(LauncherHandle::start, Ok)
    }

    pub fn release(self) {
        locked(&IDLE).push(self);
    }

    pub fn remote(&self) -> Remote {
        Remote { launcher: self.process.id(), requests: self.requests.clone() }
    }

    fn start() -> Result<LauncherHandle> {
        interrupt::catch()?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("launch").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process =
            system::own_group(&mut command).spawn().context("cannot start the launcher")?;
        let requests = RequestPipe::new(process.stdin.take());
        let replies = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(LauncherHandle { process, requests, replies })
    }

    pub fn ask(&self, request: &Request) -> Result<()> {
        self.requests.send(&(serde_json::to_string(request)? + "\n"))
    }

    pub fn wait(&mut self, request: &Request) -> Result<Run> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let reply: Result<Reply, String> =
            serde_json::from_str(&line).context("the launcher has stopped")?;
        let Reply { mut usage, folder, stdout_bytes } =
            reply.map_err(|message| anyhow!(message))?;
        let [stdout, stderr] = STREAMS.map(|name| Path::new(&folder).join(name));
        let stdout = read_output(File::open(stdout)?.take(stdout_bytes), request.limits)?;
        let stderr =
            if request.keeps_all_stderr { std::fs::read(stderr)? } else { both_ends(&stderr)? };
        if memory::could_not_load(usage.signal, &request.command[0]) {
            usage.stopped.get_or_insert(Fault::MemoryLimit);
        }
        let stderr = system::as_printed_on_judge(stderr);
        Ok(Run { usage, limits: request.limits, stdout, stderr })
    }
}

impl Drop for LauncherHandle {
    fn drop(&mut self) {
        self.requests.close();
        let _ = self.process.wait();
    }
}

/// Reads at most one byte past the limit. An output that is cut there is left as it is, since it
/// must stay over the limit.
pub fn read_output(source: impl Read, limits: Limits) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limits.output_bytes + 1).read_to_end(&mut bytes)?;
    let is_whole = bytes.len() as u64 <= limits.output_bytes;
    Ok(if is_whole { system::as_printed_on_judge(bytes) } else { bytes })
}

fn both_ends(path: &Path) -> Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > 2 * KEPT_STDERR {
        file.by_ref().take(KEPT_STDERR).read_to_end(&mut bytes)?;
        bytes.extend(b"\n...\n");
        file.seek(SeekFrom::End(-(KEPT_STDERR as i64)))?;
    }
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
