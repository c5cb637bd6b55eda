//! Tells a program that was refused memory from one that crashed. One vast allocation fails at
//! once and leaves no peak to measure, so the evidence is how the program ended.

use elf::{abi::PT_LOAD, endian::AnyEndian, ElfStream};
use std::ffi::OsStr;
use std::fs::File;

const SIGABRT: i32 = 6;
const SIGSEGV: i32 = 11;
/// A shell exits with this plus the signal that killed its child.
const SHELL_SIGNAL_BASE: i32 = 128;
/// The lines that these runtimes print when they are refused memory.
const NODE: &str = "RangeError: Array buffer allocation failed";
const GO: [&str; 2] = ["fatal error: runtime: out of memory", "fatal error: out of memory"];

/// Whether `stderr` has a runtime's own report of a failed allocation, and the program ended as
/// that runtime ends it. The same words in a message or in a quoted line of source do not count.
pub fn allocation_failed(code: Option<i32>, signal: Option<i32>, stderr: &str) -> bool {
    let lines: Vec<&str> = stderr.lines().collect();
    // Windows has no signals, and each runtime aborts with a code of its own.
    let is_abort =
        cfg!(windows) || signal == Some(SIGABRT) || code == Some(SHELL_SIGNAL_BASE + SIGABRT);
    let has_exception = || python_ran_out(&lines) || java_ran_out(&lines) || lines.contains(&NODE);
    (is_abort && lines.iter().any(|line| is_report_before_abort(line)))
        || (code == Some(1) && has_exception())
        || (code == Some(2) && lines.iter().any(|line| GO.contains(line)))
}

/// Knows the reports of libstdc++, libc++, Rust and Node. One may follow a debugging print on the same line.
fn is_report_before_abort(line: &str) -> bool {
    let rust_size = || line.split_once("memory allocation of ")?.1.strip_suffix(" bytes failed");
    line.ends_with("terminate called after throwing an instance of 'std::bad_alloc'")
        || line.ends_with("uncaught exception of type std::bad_alloc: std::bad_alloc")
        || rust_size().is_some_and(|size| size.parse::<u64>().is_ok())
        || (line.starts_with("FATAL ERROR: ") && line.ends_with("heap out of memory"))
}

/// The last traceback is indented frames and then the exception, whose type comes first.
fn python_ran_out(lines: &[&str]) -> bool {
    let is_start = |line: &&str| line.ends_with("Traceback (most recent call last):");
    let Some(start) = lines.iter().rposition(is_start) else { return false };
    let rest = &lines[start + 1..];
    let Some(end) = rest.iter().position(|line| !line.starts_with(' ')) else { return false };
    let kind = rest[end].split(':').next().unwrap_or_default();
    let last_frame = rest[..end].rsplit(|line| line.starts_with("  File ")).next();
    let is_raised_by_hand =
        last_frame.unwrap_or_default().iter().any(|line| line.contains("raise MemoryError"));
    let is_numpys = kind.starts_with("numpy.") && kind.ends_with("MemoryError");
    (kind == "MemoryError" || is_numpys) && !is_raised_by_hand
}

fn java_ran_out(lines: &[&str]) -> bool {
    const ERROR: &str = "java.lang.OutOfMemoryError";
    let uncaught = |line: &&str| {
        let in_thread = || Some(line.split_once("Exception in thread \"")?.1.split_once("\" ")?.1);
        // The short form is for when there is no memory left to print the long one.
        Some(in_thread().or(line.strip_prefix("Exception: "))?.starts_with(ERROR))
    };
    lines.iter().rev().find_map(uncaught).unwrap_or(false)
}

/// Linux kills a program with SIGSEGV, before it starts, if it cannot map its static data. A large
/// array that can be mapped costs only the pages that are touched, and explains no crash.
pub fn could_not_load(signal: Option<i32>, executable: &OsStr) -> bool {
    let is_refused = |bytes: u64| {
        let mut block = Vec::<u8>::new();
        let is_given = block.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX)).is_ok();
        std::hint::black_box(&block);
        !is_given
    };
    signal == Some(SIGSEGV) && largest_segment(executable).is_some_and(is_refused)
}

fn largest_segment(executable: &OsStr) -> Option<u64> {
    let file = File::open(which::which(executable).ok()?).ok()?;
    let elf = ElfStream::<AnyEndian, _>::open_stream(file).ok()?;
    elf.segments().iter().filter(|part| part.p_type == PT_LOAD).map(|part| part.p_memsz).max()
}
