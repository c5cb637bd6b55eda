//! The twin of `unix.rs`. A program and all that it starts belong to a job object, which counts
//! their time and ends them together.

#[path = "windows/calls.rs"]
mod calls;
#[path = "windows/job.rs"]
mod job;

use super::pipe::Pipe;
use super::run::{Started, Usage};
use crate::parallel::locked;
use job::Job;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Mutex;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

/// testlib then takes a judge's line ends, `printf` knows `%lld` and `%Lf`, a program does not load
/// another compiler's libraries from the `PATH`, and two common functions of POSIX exist.
pub const C_FLAGS: &str = "-DFOR_LINUX -D__USE_MINGW_ANSI_STDIO=1 -static \
                           -Dgetchar_unlocked=getchar -Dputchar_unlocked=putchar";
pub const RUST_FLAGS: &str = "";
/// MinGW has no library to report with, so a failed check runs an illegal instruction.
pub const C_SANITIZERS: &str =
    "-O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS";
/// An exception ends a program with a code from this range. `return -1` gives one above it.
const EXCEPTIONS: std::ops::Range<u32> = 0xC000_0000..0xD000_0000;

/// The job of the program that this launcher is running.
static JOB: Mutex<Option<Job>> = Mutex::new(None);

/// There is no limit on a file's size.
pub fn report_large_files_as_errors() {}

/// Keeps the terminal's Ctrl-C away from the process.
pub fn own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub fn command(name: &OsStr, arguments: &[OsString]) -> Command {
    // The standard library finds only an `.exe`, and a compiler may be a `.bat`.
    let mut command = Command::new(which::which(name).unwrap_or(name.into()));
    command.args(arguments.iter().map(|word| path_for_programs(Path::new(word))));
    command.env("PYTHONUTF8", "1").env("TMP", path_for_programs(&std::env::temp_dir()));
    command
}

/// GCC, Java and C's `fopen` take a path in the system's code page, which may lack its letters.
/// So each name that is not ASCII gives way to its short name, where it has one.
pub fn path_for_programs(path: &Path) -> PathBuf {
    if !path.is_absolute() || path.as_os_str().is_ascii() {
        return path.into();
    }
    let mut plain = PathBuf::new();
    for name in path {
        plain.push(name);
        // A short name is in capitals, and `.C` is another language than `.c`.
        let short = || Some(calls::short_path(&plain)?.file_name()?.to_ascii_lowercase());
        if let Some(short) = (!name.is_ascii()).then(short).flatten() {
            // A short extension has three letters, which would turn `.java` into `.jav`.
            if plain.is_dir() || plain.extension().is_none_or(|extension| extension.len() <= 3) {
                plain.set_file_name(short);
            }
        }
    }
    plain
}

/// The program is suspended until it is in its job, so that no child of its own can start outside.
/// The clock starts only then, since a virus scanner may hold up a new executable for seconds.
pub fn spawn(
    command: &mut Command,
    _stack_bytes: u64,
    _is_peak_exact: bool,
) -> io::Result<Started> {
    calls::show_no_error_dialogs();
    let job = Job::new()?;
    let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
    let time = job.add(&child).and_then(|()| calls::resume(child.id()));
    let time = time.inspect_err(|_| drop(child.kill()))?;
    *locked(&JOB) = Some(job);
    Ok(Started { child, time })
}

pub fn wait(mut child: Child) -> io::Result<Usage> {
    let status = child.wait()?;
    let exception = status.code().filter(|&code| EXCEPTIONS.contains(&code.cast_unsigned()));
    Ok(Usage {
        code: status.code().filter(|_| exception.is_none()),
        signal: exception,
        ending: status.to_string(),
        processor_seconds: locked(&JOB).as_ref().and_then(Job::processor_seconds),
        peak_kilobytes: calls::peak_kilobytes(&child),
        ..Usage::default()
    })
}

/// What a launcher's program is using now. Only that launcher itself can tell.
pub fn usage_below(launcher: u32) -> Usage {
    let job = locked(&JOB);
    let job = job.as_ref().filter(|_| launcher == std::process::id());
    Usage {
        processor_seconds: job.and_then(Job::processor_seconds),
        peak_kilobytes: job.map(Job::peak_kilobytes),
        ..Usage::default()
    }
}

pub fn is_asleep_below(_launcher: u32) -> bool {
    false
}

pub fn kill(_id: u32) {
    locked(&JOB).iter().for_each(Job::end);
}

/// After the program has ended, kills what it left behind.
pub fn clear_up(_id: u32) {
    locked(&JOB).take().iter().for_each(Job::end);
}

/// What most often makes a solution die of `exception`.
pub fn usual_cause(exception: i32) -> Option<&'static str> {
    Some(match exception {
        STATUS_ACCESS_VIOLATION => "an index out of range or a bad pointer",
        STATUS_STACK_OVERFLOW => "endless recursion",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "an integer divided by zero, or a remainder by zero",
        STATUS_STACK_BUFFER_OVERRUN => "a failed assertion, or an uncaught exception",
        STATUS_ILLEGAL_INSTRUCTION => {
            "a function that does not return its value, or a failed check"
        }
        _ => return None,
    })
}

/// The address names this process and its two handles, so they must stay open until it is used.
pub fn make_pipe(_path: &Path) -> io::Result<Pipe> {
    let (reader, writer) = io::pipe()?;
    let [reader, writer] = [OwnedHandle::from(reader), writer.into()].map(File::from);
    let [from, to] = [&reader, &writer].map(|end| end.as_raw_handle().addr());
    Ok(Pipe { reader, writer, address: format!("{} {from} {to}", std::process::id()).into() })
}

pub fn open_pipe(address: &OsStr) -> io::Result<Pipe> {
    let text = address.to_string_lossy();
    let numbers = Vec::from_iter(text.split(' ').filter_map(|number| number.parse().ok()));
    let [owner, from, to] = numbers[..] else { return Err(io::ErrorKind::InvalidInput.into()) };
    let end = |handle| calls::copy_handle(owner, handle).map(File::from);
    Ok(Pipe { reader: end(from)?, writer: end(to)?, address: address.into() })
}

/// Here the libraries of C, Python and Java write CRLF where a program prints a line end.
pub fn as_printed_on_judge(text: Vec<u8>) -> Vec<u8> {
    crate::files::without_carriage_returns(text)
}

/// Only the executable's header says how large its stack is. Writing it there works with any linker.
pub fn enlarge_stack(executable: &Path) -> io::Result<()> {
    // The places are those of Microsoft's "PE Format".
    const SIGNATURE_POINTER: usize = 0x3c;
    const OPTIONAL_HEADER: usize = 24;
    const STACK_RESERVE: usize = 72;
    const MAGIC_OF_32_BITS: u16 = 0x10b;
    let mut image = fs::read(executable)?;
    let mut enlarge = || {
        let signature = u32::from_le_bytes(*image.get(SIGNATURE_POINTER..)?.first_chunk()?);
        let header = image.get_mut(signature as usize..)?.get_mut(OPTIONAL_HEADER..)?;
        // A program of 32 bits has only 2 GB of addresses.
        let is_small = u16::from_le_bytes(*header.first_chunk()?) == MAGIC_OF_32_BITS;
        let bytes: u32 = if is_small { 256 << 20 } else { 1 << 30 };
        *header.get_mut(STACK_RESERVE..)?.first_chunk_mut()? = bytes.to_le_bytes();
        Some(())
    };
    enlarge().map_or(Ok(()), |()| fs::write(executable, image))
}
