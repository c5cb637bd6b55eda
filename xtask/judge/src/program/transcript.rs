//! The end of a conversation between a program and an interactor.

use crate::report::escape_controls;
use std::collections::VecDeque;

const SHOWN_LINES: usize = 8;
const SHOWN_CHARACTERS: usize = 100;
/// Only this much of the end of each turn is kept.
const KEPT_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Program,
    Interactor,
}

/// What one side says before the other says anything.
struct Turn {
    speaker: Speaker,
    text: Vec<u8>,
}

#[derive(Default)]
pub struct Transcript {
    turns: VecDeque<Turn>,
    /// All that has been said, in bytes.
    pub length: usize,
}

impl Transcript {
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.length += bytes.len();
        let bytes = &bytes[bytes.len().saturating_sub(KEPT_BYTES)..];
        match self.turns.back_mut().filter(|turn| turn.speaker == speaker) {
            Some(Turn { text, .. }) => {
                text.extend(bytes);
                text.drain(..text.len().saturating_sub(KEPT_BYTES));
            }
            None => self.turns.push_back(Turn { speaker, text: bytes.into() }),
        }
        if self.turns.len() > SHOWN_LINES {
            self.turns.pop_front();
        }
    }

    /// The last lines, each after its speaker's name.
    pub fn last_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Turn { speaker, text } in &self.turns {
            let name = if *speaker == Speaker::Program { "program:   " } else { "interactor:" };
            for line in String::from_utf8_lossy(text).lines() {
                let start: String = line.chars().take(SHOWN_CHARACTERS).collect();
                let rest = if start.len() < line.len() { "..." } else { "" };
                lines.push(format!("{name} {}{rest}", escape_controls(&start)));
            }
        }
        lines.split_off(lines.len().saturating_sub(SHOWN_LINES))
    }
}
