//! Ctrl-C. A launcher stops its program when its standard input closes, which also happens if
//! this process is killed outright.

use anyhow::{ensure, Context, Result};
use std::io::Write;
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

static CATCHING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static LIFELINES: Mutex<Vec<Lifeline>> = Mutex::new(Vec::new());

/// A launcher's standard input, which an interrupt closes.
#[derive(Clone)]
pub struct Lifeline(Arc<Mutex<Option<ChildStdin>>>);

impl Lifeline {
    pub fn new(pipe: Option<ChildStdin>) -> Lifeline {
        let lifeline = Lifeline(Arc::new(Mutex::new(pipe)));
        LIFELINES.lock().unwrap_or_else(PoisonError::into_inner).push(lifeline.clone());
        lifeline
    }

    pub fn send(&self, text: &str) -> Result<()> {
        check()?;
        let mut pipe = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(pipe.as_mut().context("interrupted")?.write_all(text.as_bytes())?)
    }

    pub fn cut(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

pub fn catch() -> Result<()> {
    if !CATCHING.swap(true, Ordering::SeqCst) {
        ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            LIFELINES.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Lifeline::cut);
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
