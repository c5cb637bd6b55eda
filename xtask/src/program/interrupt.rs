//! Ctrl-C. The launcher stops its program when its standard input closes, which also happens if
//! this process is killed outright.

use anyhow::{ensure, Result};
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Mutex;

static CATCHING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static LIFELINE: Mutex<Option<ChildStdin>> = Mutex::new(None);

pub fn catch() -> Result<()> {
    if !CATCHING.swap(true, Ordering::SeqCst) {
        ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            hold(None);
        })?;
    }
    Ok(())
}

/// Keeps the launcher's standard input open until the next call, or an interrupt.
pub fn hold(lifeline: Option<ChildStdin>) {
    if let Ok(mut held) = LIFELINE.lock() {
        *held = lifeline.filter(|_| check().is_ok());
    }
}

pub fn check() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::SeqCst), "interrupted");
    Ok(())
}
