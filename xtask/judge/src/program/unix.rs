//! Every Unix-only call.
//!
//! Following a program's descendants needs Linux's `/proc`. Elsewhere only its process group is
//! known, and memory is judged once the program has ended.

use super::pipe::Pipe;
use super::run::{Started, Usage};
use nix::sys::resource::{getrlimit, setrlimit, Resource};
use nix::sys::signal::{self, SigHandler, Signal, Signal::*};
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{mkfifo, sysconf, Pid, SysconfVar};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Instant;
use wait4::{ResUse, Wait4};

/// On macOS a stack's limit can be raised only to 64 MB. The linker gives up to 512 MB.
pub const C_FLAGS: &str = if cfg!(target_os = "macos") { "-Wl,-stack_size,0x20000000" } else { "" };
pub const RUST_FLAGS: &str =
    if cfg!(target_os = "macos") { "-Clink-arg=-Wl,-stack_size,0x20000000" } else { "" };
pub const C_SANITIZERS: &str = "-O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined \
                                -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

/// Past `ulimit -f`, a write then fails as on a full disk, and does not kill the process.
pub fn report_large_files_as_errors() {
    // SAFETY: ignoring a signal installs no handler.
    let _ = unsafe { signal::signal(SIGXFSZ, SigHandler::SigIgn) };
}

/// Keeps the terminal's Ctrl-C away from the process.
pub fn own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

pub fn command(name: &OsStr, arguments: &[OsString]) -> Command {
    let mut command = Command::new(name);
    command.args(arguments);
    command
}

/// Every program can open any path.
pub fn path_for_programs(path: &Path) -> PathBuf {
    path.into()
}

/// A program prints here what it prints there.
pub fn as_printed_on_judge(text: Vec<u8>) -> Vec<u8> {
    text
}

/// The stack is set when a program starts, or by the flags above.
pub fn enlarge_stack(_executable: &Path) -> io::Result<()> {
    Ok(())
}

/// Starts a program with a judge's large stack, and makes this process the parent of its orphans.
pub fn spawn(command: &mut Command, stack_bytes: u64, is_peak_exact: bool) -> io::Result<Started> {
    let time = Instant::now();
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    // The program inherits these limits. Where the system refuses one, it runs with the usual one.
    let (_, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    let _ = setrlimit(Resource::RLIMIT_STACK, most_stack.min(stack_bytes as _), most_stack);
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
    own_group(command);
    // `posix_spawn` is faster than a fork, but the child's peak starts at all of this process's
    // pages, and it cannot run a script that has no `#!` line.
    if let Some(Ok(child)) = (!is_peak_exact).then(|| command.spawn()) {
        return Ok(Started { child, time });
    }
    // SAFETY: the closure does nothing. Having one makes the standard library fork.
    unsafe { command.pre_exec(|| Ok(())) }.spawn().map(|child| Started { child, time })
}

pub fn wait(mut child: Child) -> io::Result<Usage> {
    let ResUse { status, rusage } = child.wait4()?;
    Ok(Usage {
        code: status.code(),
        signal: status.signal(),
        ending: status.to_string(),
        processor_seconds: Some((rusage.utime + rusage.stime).as_secs_f64()),
        // The crate gives bytes, from the kilobytes of Linux and the bytes of macOS.
        peak_kilobytes: Some(rusage.maxrss / 1024),
        ..Usage::default()
    })
}

pub fn make_pipe(path: &Path) -> io::Result<Pipe> {
    mkfifo(path, nix::sys::stat::Mode::from_bits_truncate(0o600))?;
    open_pipe(path.as_os_str())
}

pub fn open_pipe(path: &OsStr) -> io::Result<Pipe> {
    // Opening one end waits for the other, unless both are open already.
    let _both = File::options().read(true).write(true).open(path)?;
    let (reader, writer) = (File::open(path)?, File::options().write(true).open(path)?);
    Ok(Pipe { reader, writer, address: path.into() })
}

/// What the descendants of a launcher are using now. Without any, there is no processor time.
pub fn usage_below(launcher: u32) -> Usage {
    let setting = |name| sysconf(name).ok().flatten().expect("POSIX defines it") as u64;
    let [ticks, page] = [SysconfVar::CLK_TCK, SysconfVar::PAGE_SIZE].map(setting);
    let all = descendants(launcher);
    let seconds = all.iter().map(|process| process.ticks).sum::<u64>() as f64 / ticks as f64;
    Usage {
        processor_seconds: Some(seconds).filter(|_| !all.is_empty()),
        peak_kilobytes: Some(resident_kilobytes(&all, page / 1024)),
        queued_seconds: all.iter().filter_map(queued_nanoseconds).max().unwrap_or(0) as f64 / 1e9,
        ..Usage::default()
    }
}

/// Whether one of a launcher's descendants is in a timed sleep, as far as the system tells.
pub fn is_asleep_below(launcher: u32) -> bool {
    descendants(launcher).iter().any(|process| read(process.id, "wchan").contains("nanosleep"))
}

/// A page that several processes share counts once: each is charged its part of it.
fn resident_kilobytes(all: &[Process], page_kilobytes: u64) -> u64 {
    if let [only] = all {
        return only.pages * page_kilobytes;
    }
    // Between vfork and exec a child has its parent's very address space, and the parent is blocked.
    let is_borrowing = |child: &Process| {
        let parent = all.iter().find(|process| process.id == child.parent);
        parent.is_some_and(|parent| parent.is_blocked && parent.size == child.size)
    };
    let share = |process: &Process| {
        let text = read(process.id, "smaps_rollup");
        text.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    all.iter().filter(|process| !is_borrowing(process)).filter_map(share).sum()
}

/// The longest that one of its threads has waited for a processor.
fn queued_nanoseconds(process: &Process) -> Option<u64> {
    let queued = |thread| read(thread, "schedstat").split(' ').nth(1)?.parse().ok();
    ids_in(&format!("/proc/{}/task", process.id)).filter_map(queued).max()
}

/// What most often makes a solution die of `signal`.
pub fn usual_cause(signal: i32) -> Option<&'static str> {
    Some(match Signal::try_from(signal).ok()? {
        SIGSEGV | SIGBUS => "an index out of range, a bad pointer or endless recursion",
        SIGFPE => "an integer divided by zero, or a remainder by zero",
        SIGABRT => "a failed assertion, an uncaught exception, or a write past a buffer",
        SIGILL | SIGTRAP => "a function that does not return its value, or a failed check",
        SIGKILL => "the system running out of memory",
        _ => return None,
    })
}

/// Kills the program's group, and any descendant that has left it.
pub fn kill(id: u32) {
    let _ = signal::killpg(Pid::from_raw(id as i32), SIGKILL);
    for process in descendants(std::process::id()) {
        let _ = signal::kill(Pid::from_raw(process.id as i32), SIGKILL);
    }
}

/// After the program has ended, kills what it left behind until no child is left.
pub fn clear_up(id: u32) {
    let _ = signal::killpg(Pid::from_raw(id as i32), SIGKILL);
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::StillAlive) => kill(id),
            Err(nix::Error::ECHILD) => return,
            // A child has been reaped. That is an error for nix if it died of a real-time signal.
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Process {
    id: u64,
    parent: u64,
    is_blocked: bool,
    ticks: u64,
    /// The size of its address space.
    size: u64,
    pages: u64,
}

fn descendants(root: u32) -> Vec<Process> {
    let all: Vec<Process> = ids_in("/proc").filter_map(process).collect();
    let (mut found, mut parents) = (Vec::new(), vec![u64::from(root)]);
    while let Some(parent) = parents.pop() {
        for &child in all.iter().filter(|process| process.parent == parent) {
            parents.push(child.id);
            found.push(child);
        }
    }
    found
}

fn ids_in(folder: &str) -> impl Iterator<Item = u64> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// A file about a process or a thread, or nothing if that has ended.
fn read(id: u64, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{name}")).unwrap_or_default()).into()
}

fn process(id: u64) -> Option<Process> {
    let stat = read(id, "stat");
    // The numbers are those of proc(5). Field 2 is the name, which may hold anything.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Process {
        id,
        parent: field(4)?,
        ticks: (14..=17).filter_map(field).sum(),
        is_blocked: fields.first() == Some(&"D"),
        size: field(23)?,
        pages: field(24)?,
    })
}
