//! Work on every core whose result does not depend on which core is quicker.

use anyhow::Result;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// More than this would only crowd the memory bus.
const MOST_WORKERS: usize = 8;
/// The stack is large because bundling recurses on nested code.
const STACK_BYTES: usize = 64 << 20;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS)
}

/// Takes the lock even after another thread has panicked, so that cleaning up can go on.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One piece of work.
#[derive(Clone, Copy)]
pub struct Turn {
    pub number: usize,
    /// No two turns with the same worker run at once.
    pub worker: usize,
}

/// The results for `numbers` in order, up to the first that `is_last`.
pub fn until<T: Send>(
    numbers: Range<usize>,
    workers: usize,
    work: impl Fn(Turn) -> T + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let (next, end) = (AtomicUsize::new(numbers.start), AtomicUsize::new(numbers.end));
    let work_through = |worker: usize| {
        let is_wanted = |&number: &usize| number < end.load(Ordering::SeqCst);
        let take = || Some(next.fetch_add(1, Ordering::SeqCst)).filter(is_wanted);
        let finish = |number: usize| {
            let result = work(Turn { number, worker });
            if is_last(&result) {
                end.fetch_min(number + 1, Ordering::SeqCst);
            }
            (number, result)
        };
        std::iter::from_fn(take).map(finish).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let start = |worker: usize| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, move || work_through(worker)).ok()
        };
        let threads: Vec<_> = (0..workers.min(numbers.len())).filter_map(start).collect();
        let mut results = Vec::new();
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        // Nothing is left, unless no thread could be started.
        results.extend(work_through(0));
        results
    });
    results.sort_unstable_by_key(|&(number, _)| number);
    results.truncate(end.into_inner() - numbers.start);
    results.into_iter().map(|(_, result)| result).collect()
}

/// `work` is given each item with its place. The error is that of the first item to have one.
pub fn map<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(usize, &I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let turn = |Turn { number, .. }| work(number, &items[number]);
    // Three long jobs on two cores end sooner if all three share them.
    let workers = if items.len() < 2 * cores() { items.len() } else { cores() };
    until(0..items.len(), workers, turn, Result::is_err).into_iter().collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_lowest_number_wins_even_if_it_finishes_last() {
        let (later_is_done, wait) = std::sync::mpsc::channel();
        let wait = std::sync::Mutex::new(wait);
        let work = |super::Turn { number, .. }| {
            match number {
                5 => wait.lock().unwrap().recv().unwrap(),
                8 => later_is_done.send(()).unwrap(),
                _ => {}
            }
            number
        };
        assert_eq!(super::until(3..100, 2, work, |&number| number == 5 || number == 8), [3, 4, 5]);
    }
}
