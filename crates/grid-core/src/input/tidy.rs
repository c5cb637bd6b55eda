//! The general path for a row, a character at a time. It forgives blanks and letter case, and
//! says what is wrong with anything else.

use super::{is_blank, Format, InputError, Line};

const MARK: u8 = 3;

/// The line's cells, each as its symbol's place in the format, with at most `marks` marks.
/// Messages call the line `row`.
pub fn tidy(
    line: Line,
    format: &Format,
    mut marks: usize,
    row: &str,
) -> Result<Vec<u8>, InputError> {
    let (mut cells, mut rest) = (Vec::new(), line.text.trim_start_matches(is_blank));
    while let Some(first) = rest.chars().next() {
        // The longest match wins, so that `10` is not taken for `1`.
        let lengths = format.symbols.iter().map(|symbol| matched(rest, symbol));
        let (length, kind) = lengths.zip(0..).fold((0, 0), Ord::max);
        let (found, expected) = if length == 0 {
            (
                format!("{first:?}"),
                format!("one of `{}` in {row}", format.symbols.join(" ").replace("  ", " ").trim()),
            )
        } else if kind == MARK && marks == 0 {
            ("one too many".into(), format.marks_wanted())
        } else {
            marks -= usize::from(kind == MARK);
            cells.push(kind);
            rest = rest[length..].trim_start_matches(is_blank);
            continue;
        };
        let mut error = InputError::new(line.number, &found, &expected);
        error.place = format!(", column {}", line.text.chars().count() - rest.chars().count() + 1);
        return Err(error);
    }
    Ok(cells)
}

/// The length of `symbol` if `text` starts with it, and otherwise 0.
fn matched(text: &str, symbol: &str) -> usize {
    text.get(..symbol.len()).filter(|start| start.eq_ignore_ascii_case(symbol)).map_or(0, str::len)
}
