//! How large an input the reference can answer in time. It is mostly a brute force, so an input of
//! ours that it cannot answer is too large, and nobody's fault.

use crate::parallel::locked;
use crate::report::{count, note};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

/// An input with no more items than this, or than one that was answered, is slow for the size of its
/// numbers, if those are long.
const FEW_ITEMS: usize = 6;
const LONG_NUMBER: usize = 4;

#[derive(Default)]
pub struct Ceiling {
    /// `None` until an input was too large.
    most: Mutex<Option<Extent>>,
    /// The most items of any input that was answered in time.
    answered_items: AtomicUsize,
}

#[derive(Clone, Copy)]
struct Extent {
    /// Numbers, and the characters of words.
    items: usize,
    /// Of the longest number.
    digits: usize,
}

impl Extent {
    fn of(input: &[u8]) -> Extent {
        let mut extent = Extent { items: 0, digits: 0 };
        for word in input.split(u8::is_ascii_whitespace) {
            let is_number = word.len() <= 20 && word.last().is_some_and(u8::is_ascii_digit);
            extent.items += if is_number { 1 } else { word.len() };
            extent.digits = extent.digits.max(if is_number { word.len() } else { 0 });
        }
        extent
    }
}

impl Ceiling {
    fn most(&self) -> Option<Extent> {
        *locked(&self.most)
    }

    pub fn is_set(&self) -> bool {
        self.most().is_some()
    }

    pub fn allows(&self, input: &[u8]) -> bool {
        self.most().is_none_or(|most| {
            let extent = Extent::of(input);
            extent.items <= most.items && extent.digits <= most.digits
        })
    }

    pub fn note_answered(&self, input: &[u8]) {
        self.answered_items.fetch_max(Extent::of(input).items, Ordering::Relaxed);
    }

    /// Goes well below `input`, and says so the first time.
    pub fn lower(&self, input: &[u8]) {
        let (mut most, extent) = (locked(&self.most), Extent::of(input));
        if most.is_none() {
            note!(
                "an input of {} is too large for the reference, so inputs stay smaller",
                count(input.len(), "byte")
            );
        }
        let most = most.get_or_insert(Extent { items: usize::MAX, digits: usize::MAX });
        let few = FEW_ITEMS.max(self.answered_items.load(Ordering::Relaxed));
        match extent.items <= few && extent.digits >= LONG_NUMBER {
            true => most.digits = most.digits.min(extent.digits * 2 / 3),
            false => most.items = most.items.min(extent.items / 2),
        }
    }
}
