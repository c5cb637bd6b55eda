//! Maps of letters, digits and numbers. Each row is first tried as a judge writes it, with loops
//! that the compiler widens. Only a row that fails is read again, forgivingly and with reasons.

use super::error::InputError;
use super::lines::{is_blank, words, Line, Lines};
use super::words::{is_integer, Input, Source};
use crate::{Map, Size};
use std::{borrow::Borrow, fmt::Debug, ops::RangeInclusive};

/// What a byte that is no cell decodes to. Every cell is ASCII, and this is not.
const REFUSED: u8 = u8::MAX;
/// What is expected of an input that ends within a map.
const ROW: &str = "another row";

impl<'a> Input<'a> {
    /// A map of single letters or signs, one row a line, with or without blanks between cells.
    ///
    /// `alphabet` is the ASCII that may appear, such as `b".#SG"` or `b'A'..=b'Z'`. A letter of the
    /// wrong case is put right, unless the alphabet has both. No side may be 0. O(cells), and never
    /// panics.
    ///
    /// A space or a tab in the alphabet is a cell. Then nothing may stand between cells, and an
    /// empty line is a row, unless it comes before a map's or a layer's first. A short row is filled with spaces, up to 20,000 columns,
    /// as editors trim them. A range so wide that it holds the line feed, such as `0..=127`, means
    /// its visible characters only.
    ///
    /// ```
    /// let map = grid_core::Input::new("RG\nb R".as_bytes()).letter_map([2, 2], b"RGB")?;
    /// assert_eq!(map.cells(), b"RGBR");
    /// let map = grid_core::Input::new(" #\n\n#".as_bytes()).letter_map([3, 2], b"# ")?;
    /// assert_eq!(map.cells(), b" #  # ");
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn letter_map<const D: usize>(
        &mut self,
        sides: [usize; D],
        alphabet: impl IntoIterator<Item = impl Borrow<u8>>,
    ) -> Result<Map<u8, D>, InputError> {
        let (mut table, mut listed) = ([REFUSED; 256], String::new());
        let mut alphabet = Vec::from_iter(alphabet.into_iter().map(|letter| *letter.borrow()));
        let blanks: &[u8] = if alphabet.contains(&b'\n') { b"" } else { b" \t" };
        alphabet.retain(|letter| letter.is_ascii_graphic() || blanks.contains(letter));
        for &letter in &alphabet {
            let other_case = usize::from(letter ^ b' ');
            if letter.is_ascii_alphabetic() && table[other_case] == REFUSED {
                table[other_case] = letter;
            }
            table[usize::from(letter)] = letter;
            listed.push(letter.into());
        }
        let (decode, expected) = (|byte| table[usize::from(byte)], format!("one of `{listed}`"));
        if !blanks.iter().any(|blank| alphabet.contains(blank)) {
            return self.any_map(sides, |lines, row| {
                symbols(lines.expect(ROW)?, row, decode, is_blank, &expected)
            });
        }
        let (height, mut rows) = (sides[..D - 1].last().copied().unwrap_or(1), 0);
        self.any_map(sides, |lines, row| {
            let is_first = rows % height == 0;
            rows += 1;
            row_with_blanks(lines, row, sides[D - 1], is_first, decode, &expected)
        })
    }

    /// A map of single digits in `range`, as their values, one row a line, with or without blanks
    /// between cells. No side may be 0.
    /// O(cells), and never panics.
    ///
    /// ```
    /// let map = grid_core::Input::new("01\n9 0".as_bytes()).digit_map([2, 2], 0..=9)?;
    /// assert_eq!(map.cells(), [0, 1, 9, 0]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn digit_map<const D: usize>(
        &mut self,
        sides: [usize; D],
        range: RangeInclusive<u8>,
    ) -> Result<Map<u8, D>, InputError> {
        let (low, high) = (*range.start(), *range.end().min(&9));
        let expected = format!("a digit of {low} to {high}");
        let decode = move |byte: u8| {
            Some(byte.wrapping_sub(b'0'))
                .filter(|&value| low <= value && value <= high)
                .unwrap_or(REFUSED)
        };
        self.any_map(sides, |lines, row| {
            let line = lines.expect(ROW)?;
            spaced(line.text.trim_end().as_bytes(), row, decode)
                .map_or_else(|| symbols(line, row, decode, is_blank, &expected), Ok)
        })
    }

    /// A map of whole numbers in `range`, one row a line, with blanks between cells.
    ///
    /// The cells have the range's type, and a small one is faster: `-1..=1_i8`. They must also fit
    /// `i64`. No side may be 0. O(text read), and never panics.
    ///
    /// ```
    /// let map = grid_core::Input::new("-1 20\n\n300 4".as_bytes()).number_map([2, 1, 2], -1..=300)?;
    /// assert_eq!(map[[1, 0, 0]], 300);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn number_map<T: Copy + Debug + PartialOrd + TryFrom<i64>, const D: usize>(
        &mut self,
        sides: [usize; D],
        range: RangeInclusive<T>,
    ) -> Result<Map<T, D>, InputError> {
        let (low, high) = range.into_inner();
        let cell =
            move |number| T::try_from(number).ok().filter(|&value| low <= value && value <= high);
        self.any_map(sides, |lines, row| {
            let line = lines.expect(ROW)?;
            row.resize(sides[D - 1].min(line.text.len()), low);
            if clean_numbers(line.text.trim_end().as_bytes(), row, cell).is_none() {
                row.clear();
                for word in words(line.text) {
                    row.push(word.parse().ok().and_then(cell).ok_or_else(|| {
                        let mut expected = format!("a number of {low:?} to {high:?}");
                        if is_integer(word) && word.parse::<i64>().is_err() {
                            expected += " that fits i64";
                        }
                        InputError::new(line.number, &format!("`{word:.40}`"), &expected)
                    })?);
                }
            }
            Ok(())
        })
    }

    /// Reads a map, for which `read` puts the next line's cells in an empty row. Memory grows as
    /// rows arrive, so a header with absurd sides cannot exhaust it.
    fn any_map<T, const D: usize>(
        &mut self,
        sides: [usize; D],
        mut read: impl FnMut(&mut Lines<Source<'a>>, &mut Vec<T>) -> Result<(), InputError>,
    ) -> Result<Map<T, D>, InputError> {
        if let Some(word) = words(self.rest()).next() {
            return Err(self.refuse(word, "the line's end"));
        } else if sides.contains(&0) {
            return Err(self.refuse("0", "a side of at least 1"));
        }
        let (count, columns) = (sides.into_iter().fold(1, usize::saturating_mul), sides[D - 1]);
        let (mut cells, mut row) = (Vec::with_capacity(count.min(1 << 22)), Vec::new());
        while cells.len() < count {
            read(&mut self.lines, &mut row)?;
            if row.len() != columns {
                let found = format!("a row of length {}", row.len());
                return Err(self.error(&found, &columns.to_string()));
            }
            cells.append(&mut row);
        }
        Ok(Map { sides, cells })
    }
}

/// Reads a row in which blanks are cells. Blanks past its end are dropped, and missing ones added.
fn row_with_blanks(
    lines: &mut Lines<Source>,
    row: &mut Vec<u8>,
    columns: usize,
    is_first: bool,
    decode: impl Fn(u8) -> u8,
    expected: &str,
) -> Result<(), InputError> {
    let Some(Line { number, text }) = lines.next_line_or_blank(is_first)? else {
        return Err(InputError::new(lines.taken + 1, "the end of the input", ROW));
    };
    let text = text.trim_start_matches('\u{feff}');
    let mut end = text.trim_end_matches(is_blank).len();
    while end < columns.min(text.len()) && decode(text.as_bytes()[end]) != REFUSED {
        end += 1;
    }
    // A stray blank cannot be skipped, as that would move the cells after it.
    symbols(Line { number, text: &text[..end] }, row, &decode, |_| false, expected)?;
    if decode(b' ') != REFUSED && row.len() < columns && columns <= Size::MAX_SIDE {
        row.resize(columns, b' ');
    }
    Ok(())
}

/// Reads a row of one symbol a cell.
fn symbols(
    line: Line,
    row: &mut Vec<u8>,
    decode: impl Fn(u8) -> u8,
    is_gap: fn(char) -> bool,
    expected: &str,
) -> Result<(), InputError> {
    row.clear();
    row.extend(line.text.bytes().map(&decode));
    if !row.is_ascii() {
        row.clear();
        for (symbol, column) in line.text.chars().zip(1..).filter(|&(symbol, _)| !is_gap(symbol)) {
            row.push(u8::try_from(symbol).map_or(REFUSED, &decode));
            if row.ends_with(&[REFUSED]) {
                let error = InputError::new(line.number, &format!("{symbol:?}"), expected);
                return Err(error.within("column", column));
            }
        }
    }
    Ok(())
}

/// Reads a row of digits, if it has single spaces between them.
fn spaced(text: &[u8], row: &mut Vec<u8>, decode: impl Fn(u8) -> u8) -> Option<()> {
    let ([_, b' ', .., last], 1) = (text, text.len() % 2) else { return None };
    row.resize(text.len() / 2, 0);
    for (cell, pair) in row.iter_mut().zip(text.chunks_exact(2)) {
        // The compiler widens one load of both bytes far better than two. Anything but a space
        // leaves a high byte, and so is refused.
        let pair = u16::from_le_bytes([pair[0], pair[1]]) ^ (b' ' as u16) << 8;
        *cell = decode(pair.min(255) as u8);
    }
    row.push(decode(*last));
    (row.iter().fold(0, |all, cell| all | cell) != REFUSED).then_some(())
}

/// Reads a row of numbers with single spaces. No branch depends on a sign.
#[inline(never)]
fn clean_numbers<T>(text: &[u8], row: &mut [T], cell: impl Fn(i64) -> Option<T>) -> Option<()> {
    let digit =
        |at: usize| Some(i64::from(text.get(at)?.wrapping_sub(b'0'))).filter(|&value| value < 10);
    let mut at = 0;
    for slot in row {
        let negative = *text.get(at)? == b'-';
        at += usize::from(negative) + 2;
        let mut number = digit(at - 2)?;
        while text.get(at - 1).is_some_and(|&byte| byte != b' ') {
            number = number.checked_mul(10)?.checked_add(digit(at - 1)?)?;
            at += 1;
        }
        *slot = cell(if negative { -number } else { number })?;
    }
    (at > text.len()).then_some(())
}
