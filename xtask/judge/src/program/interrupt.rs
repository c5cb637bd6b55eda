//! Ctrl-C. A launcher stops its program when its standard input closes, which also happens if
//! this process is killed outright.

use crate::parallel::locked;
use anyhow::{ensure, Context, Result};
use std::io::Write;
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

static CATCHING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PIPES: Mutex<Vec<RequestPipe>> = Mutex::new(Vec::new());

/// A launcher's standard input, which an interrupt closes.
#[derive(Clone)]
pub struct RequestPipe(Arc<Mutex<Option<ChildStdin>>>);

impl RequestPipe {
    pub fn new(pipe: Option<ChildStdin>) -> RequestPipe {
        let shared = RequestPipe(Arc::new(Mutex::new(pipe)));
        locked(&PIPES).push(shared.clone());
        shared
    }

    pub fn send(&self, text: &str) -> Result<()> {
        check()?;
        let mut pipe = locked(&self.0);
        Ok(pipe.as_mut().context("interrupted")?.write_all(text.as_bytes())?)
    }

    pub fn close(&self) {
        locked(&self.0).take();
    }
}

pub fn catch() -> Result<()> {
    if !CATCHING.swap(true, Ordering::SeqCst) {
        ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            locked(&PIPES).iter().for_each(RequestPipe::close);
        })?;
    }
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

pub fn check() -> Result<()> {
    ensure!(!is_interrupted(), "interrupted");
    Ok(())
}
