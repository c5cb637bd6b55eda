use std::fmt;

/// What is wrong with an input, and where.
///
/// ```
/// let error = grid_core::Input::new("\nx".as_bytes()).number::<u8>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: found `x`, expected a number");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The line, and the column and case where they apply, as they are printed.
    place: String,
    pub(super) message: String,
}

impl InputError {
    /// An error on `line`, counted from 1. Control characters are escaped, so that the message is
    /// safe to print.
    pub(super) fn new(line: usize, found: &str, expected: &str) -> Self {
        let message = escape_controls(&format!("found {found}, expected {expected}"));
        Self { place: format!("line {line}"), message }
    }

    /// Adds a `part` of the input, such as a column, to the place.
    pub(super) fn within(self, part: &str, number: usize) -> Self {
        Self { place: format!("{}, {part} {number}", self.place), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place, self.message)
    }
}

impl std::error::Error for InputError {}

/// Escapes ASCII's control characters, and also Unicode's line separators and direction controls.
fn escape_controls(text: &str) -> String {
    let escape = |symbol: char| match symbol as u32 {
        0..=0x1f | 0x7f..=0x9f | 0x61c | 0x200e | 0x200f | 0x2028..=0x202e | 0x2066..=0x2069 => {
            symbol.escape_default().to_string()
        }
        _ => symbol.to_string(),
    };
    text.chars().map(escape).collect()
}
