//! Reads maps whose layout is not known beforehand: any symbols, and a header or none.

use grid_core::{Input, InputError, Map, Size};

/// A line that is not blank, which may turn out to be a case count, a header or a row.
struct Line {
    /// Empty unless the line is all numbers.
    numbers: Vec<usize>,
    symbols: Vec<char>,
}

impl Line {
    fn read(input: &mut Input, expected: &str) -> Result<Line, InputError> {
        let words = input.words(expected)?;
        let numbers: Option<_> = words.iter().map(|word| word.parse().ok()).collect();
        Ok(Line { numbers: numbers.unwrap_or_default(), symbols: words.concat().chars().collect() })
    }
}

/// The first map of an input, and how many maps the input has.
pub fn first(input: &mut Input) -> Result<(Map<char>, usize), InputError> {
    let Line { numbers, symbols } = Line::read(input, "a map")?;
    if numbers.len() == 2 {
        return Ok((under_header(input, &numbers)?, 1));
    }
    check_length(input, &symbols, symbols.len())?;
    let mut rows = vec![symbols];
    while !input.at_end()? {
        let line = Line::read(input, "a row")?;
        // A row of digits is a lone number too, so only a header after it makes it a count.
        if let (1, &[count @ 1..=usize::MAX], 2) = (rows.len(), &numbers[..], line.numbers.len()) {
            return Ok((under_header(input, &line.numbers)?, count));
        }
        if rows.len() == Size::MAX_SIDE {
            return Err(input.error("over 20000 rows", "at most 20000"));
        }
        check_length(input, &line.symbols, rows[0].len())?;
        rows.push(line.symbols);
    }
    Ok((map_of(&rows), 1))
}

/// A map after the first, which always has a header.
pub fn next(input: &mut Input) -> Result<Map<char>, InputError> {
    let header = Line::read(input, "a header")?;
    under_header(input, &header.numbers)
}

/// The length of the first row tells which of the header's numbers is the width.
fn under_header(input: &mut Input, header: &[usize]) -> Result<Map<char>, InputError> {
    let &[one @ 1..=Size::MAX_SIDE, other @ 1..=Size::MAX_SIDE] = header else {
        return Err(input.error("a bad header", "two sides, each 1 to 20000"));
    };
    let mut rows = vec![Line::read(input, "the first row")?.symbols];
    let (height, width) = if rows[0].len() == one { (other, one) } else { (one, other) };
    check_length(input, &rows[0], width)?;
    for number in 2..=height {
        let row = Line::read(input, &format!("row {number} of {height}"))?.symbols;
        check_length(input, &row, width)?;
        rows.push(row);
    }
    Ok(map_of(&rows))
}

fn check_length(input: &Input, row: &[char], width: usize) -> Result<(), InputError> {
    let expected = match row.len() {
        length if length != width => width.to_string(),
        length if length > Size::MAX_SIDE => "at most 20000".into(),
        _ => return Ok(()),
    };
    Err(input.error(&format!("a row of length {}", row.len()), &expected))
}

fn map_of(rows: &[Vec<char>]) -> Map<char> {
    Map::generate([rows.len(), rows[0].len()], |[row, column]| rows[row][column])
}
