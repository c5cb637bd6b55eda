//! Safe forms of the Windows calls that the standard library lacks.

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null_mut, without_provenance_mut};
use std::time::Instant;
use windows_sys::core::BOOL;
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Diagnostics::{Debug::*, ToolHelp::*};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

pub fn succeeded(result: BOOL) -> io::Result<()> {
    (result != FALSE).then_some(()).ok_or_else(io::Error::last_os_error)
}

/// # Safety
/// `handle` must be what a call has just returned to its caller to close, or its sign of failure.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    Ok(OwnedHandle::from_raw_handle(handle))
}

/// Children inherit this. A crashed one would otherwise wait for a click.
pub fn show_no_error_dialogs() {
    // SAFETY: the call takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub fn open_process(id: u32, rights: PROCESS_ACCESS_RIGHTS) -> io::Result<OwnedHandle> {
    // SAFETY: the call takes only numbers, and returns a new handle.
    unsafe { owned(OpenProcess(rights, FALSE, id)) }
}

/// Starts a suspended process, and says when. The standard library does not give out the handle of
/// its main thread, and another program may have added a thread, so each one is resumed.
pub fn resume(process: u32) -> io::Result<Instant> {
    let (threads, time) = (threads_of(process)?, Instant::now());
    let is_resumed = |id| {
        // SAFETY: the call takes only numbers, and returns a new handle.
        let thread = unsafe { owned(OpenThread(THREAD_SUSPEND_RESUME, FALSE, id)) };
        // SAFETY: the handle is open.
        thread.is_ok_and(|thread| unsafe { ResumeThread(thread.as_raw_handle()) } != u32::MAX)
    };
    let resumed = threads.into_iter().filter(|&id| is_resumed(id)).count();
    succeeded((resumed > 0).into()).map(|()| time)
}

fn threads_of(process: u32) -> io::Result<Vec<u32>> {
    // SAFETY: the call takes only numbers, and returns a new handle.
    let all = unsafe { owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) }?;
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    let mut threads = Vec::new();
    // SAFETY: the snapshot is open, and the entry states its size.
    let mut found = unsafe { Thread32First(all.as_raw_handle(), &mut entry) };
    while found != FALSE {
        threads.extend((entry.th32OwnerProcessID == process).then_some(entry.th32ThreadID));
        // SAFETY: the snapshot is open, and the entry states its size.
        found = unsafe { Thread32Next(all.as_raw_handle(), &mut entry) };
    }
    Ok(threads)
}

/// The most memory that the process has had resident.
pub fn peak_kilobytes(process: &impl AsRawHandle) -> Option<u64> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is that of the structure.
    succeeded(unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) })
        .ok()?;
    Some(counters.PeakWorkingSetSize as u64 >> 10).filter(|&peak| peak > 0)
}

/// A handle of our own to what the process `owner` knows by the number `handle`.
pub fn copy_handle(owner: u32, handle: u32) -> io::Result<OwnedHandle> {
    let (owner, mut copy) = (open_process(owner, PROCESS_DUP_HANDLE)?, null_mut());
    let (from, handle) = (owner.as_raw_handle(), without_provenance_mut(handle as usize));
    // SAFETY: Windows checks the number, and puts a new handle in `copy`.
    unsafe {
        let to = GetCurrentProcess();
        succeeded(DuplicateHandle(from, handle, to, &mut copy, 0, FALSE, DUPLICATE_SAME_ACCESS))?;
        owned(copy)
    }
}

/// `None` unless the path exists.
pub fn short_path(path: &Path) -> Option<PathBuf> {
    let long = Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
    let mut short = [0; MAX_PATH as usize];
    // SAFETY: `long` ends with a zero, and the length is that of `short`.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), MAX_PATH) };
    Some(OsString::from_wide(short.get(..length as usize).filter(|_| length > 0)?).into())
}
