//! The twin of `unix.rs`. Time is by the wall clock, and memory is not measured.

use super::pipe::Pipe;
use super::run::Usage;
use std::process::{Child, Command};

/// There is no limit on a file's size.
pub fn report_large_files_as_errors() {}

pub fn own_group(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP)
}

/// The size of the stack is fixed when a program is linked, so there is nothing to set.
pub fn spawn(
    command: &mut Command,
    _stack_bytes: u64,
    _is_peak_exact: bool,
) -> std::io::Result<Child> {
    command.spawn()
}

pub fn wait(mut child: Child) -> std::io::Result<Usage> {
    let status = child.wait()?;
    Ok(Usage { code: status.code(), ending: status.to_string(), ..Usage::default() })
}

pub fn make_pipe(path: &std::path::Path) -> std::io::Result<Pipe> {
    open_pipe(path.as_os_str())
}

pub fn open_pipe(_address: &std::ffi::OsStr) -> std::io::Result<Pipe> {
    Err(std::io::Error::other("that needs Linux or another Unix, such as WSL"))
}

pub fn usage_below(_launcher: u32) -> Usage {
    Usage::default()
}

pub fn is_asleep_below(_launcher: u32) -> bool {
    false
}

pub fn kill(id: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}

/// Once a program has ended, its children can no more be found by its id.
pub fn clear_up(_id: u32) {}

/// There are no signals.
pub fn usual_cause(_signal: i32) -> Option<&'static str> {
    None
}
