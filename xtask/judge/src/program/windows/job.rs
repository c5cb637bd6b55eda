//! A job object: a set of processes, which their children join.

use super::calls::{self, owned, succeeded};
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::time::Duration;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::{PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ};

/// Windows counts time in steps of 100 ns.
const STEPS_PER_SECOND: f64 = 1e7;
/// The memory of further processes is not counted.
const MOST_PROCESSES: usize = 256;
/// Processes that were told to end get at most this many waits, of a millisecond each.
const MOST_WAITS: usize = 2000;

pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

impl Job {
    /// Its processes end with this one, even if this one is killed.
    pub fn new() -> io::Result<Job> {
        // SAFETY: both arguments may be null, and the new handle has no other owner.
        let job = Job(unsafe { owned(CreateJobObjectW(null(), null())) }?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer and the size are those of the structure that the class names.
        succeeded(unsafe {
            SetInformationJobObject(job.0.as_raw_handle(), class, from_ref(&limits).cast(), size)
        })?;
        Ok(job)
    }

    pub fn add(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })
    }

    /// Of all its processes, ended or not. `None` where no account is kept, as under Wine.
    pub fn processor_seconds(&self) -> Option<f64> {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the structure that the class names.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) };
        let steps = account.TotalUserTime + account.TotalKernelTime;
        // A short run may have no time yet, but every process has page faults.
        (account.TotalPageFaultCount > 0).then_some(steps as f64 / STEPS_PER_SECOND)
    }

    /// Of its running processes. The job's own figure is not used, as it counts untouched arrays.
    pub fn peak_kilobytes(&self) -> u64 {
        let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
        let peak = |id| calls::peak_kilobytes(&calls::open_process(id, rights).ok()?);
        self.members().into_iter().filter_map(peak).sum()
    }

    /// Kills its processes, and waits until they have let go of their files.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        for _ in (0..MOST_WAITS).take_while(|_| !self.members().is_empty()) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn members(&self) -> Vec<u32> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MOST_PROCESSES] };
        // SAFETY: this has the layout of the structure that the class names.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut members) };
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    /// A failure leaves `answer` as it was.
    ///
    /// # Safety
    /// `T` must be the structure that `class` names.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        QueryInformationJobObject(job, class, from_mut(answer).cast(), size, null_mut());
    }
}
