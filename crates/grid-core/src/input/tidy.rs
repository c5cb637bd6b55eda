//! The general path for a row, a character at a time. It forgives blanks and letter case, and
//! says what is wrong with anything else.

use super::error::InputError;
use super::format::{Format, Symbols};
use super::lines::{is_blank, Line};

/// The bytes that stand for the cells of a tidied row.
pub const CODES: Symbols<u8> = Symbols { floor: 0, wall: 1, source: 2, mark: 3 };

/// The line's cells as [`CODES`], if at most `marks_left` are marks. Messages call the line `row`.
pub fn tidy(
    line: Line,
    format: &Format,
    mut marks_left: usize,
    row: &str,
) -> Result<Vec<u8>, InputError> {
    let symbols = format.symbols.all();
    let (mut cells, mut rest) = (Vec::new(), line.text.trim_start_matches(is_blank));
    while let Some(first) = rest.chars().next() {
        // The longest match wins, so that `10` is not taken for `1`.
        let lengths = symbols.iter().map(|symbol| matched(rest, symbol));
        let (length, code) = lengths.zip(CODES.all()).fold((0, 0), Ord::max);
        if length == 0 {
            let known: Vec<&str> =
                symbols.into_iter().filter(|symbol| !symbol.is_empty()).collect();
            let expected = format!("one of `{}` in {row}", known.join(" "));
            return Err(error_at(line, rest, &format!("{first:?}"), &expected));
        }
        if code == CODES.mark {
            let too_many = || error_at(line, rest, "one too many", &format.marks_wanted());
            marks_left = marks_left.checked_sub(1).ok_or_else(too_many)?;
        }
        cells.push(code);
        rest = rest[length..].trim_start_matches(is_blank);
    }
    Ok(cells)
}

/// The length of `symbol` if `text` starts with it, and otherwise 0.
fn matched(text: &str, symbol: &str) -> usize {
    text.get(..symbol.len()).filter(|start| start.eq_ignore_ascii_case(symbol)).map_or(0, str::len)
}

/// An error in the column of `line` at which `rest` starts.
fn error_at(line: Line, rest: &str, found: &str, expected: &str) -> InputError {
    let column = line.text.chars().count() - rest.chars().count() + 1;
    InputError::new(line.number, found, expected).within("column", column)
}
