//! The numbers and words of an input, between its maps.

use super::error::InputError;
use super::lines::{buffered, is_blank, words, Lines};
use crate::{Map, Point};
use std::io::{BufReader, Read};
use std::str::FromStr;

/// A line's limit: three times what a million numbers of twenty digits take.
const MOST_MEBIBYTES: usize = 64;

pub type Source<'a> = BufReader<Box<dyn Read + 'a>>;

/// Reads an input in the order that its statement describes it: numbers, words and maps.
///
/// It forgives CRLF, a byte order mark, blank lines and blanks of any kind, and never waits for
/// text beyond the line that it needs. What one call reads must be on one line, a map's rows aside,
/// but several calls may share a line. A line may be up to 64 MiB long.
///
/// Every method is O(text read) and none panics: bad input is an [`InputError`] with its line.
///
/// ```
/// # use grid_core::Input;
/// let mut input = Input::new("2 3\n.#.\n.x.\n".as_bytes());
/// let [rows, columns] = input.sides()?;
/// let error = input.letter_map([rows, columns], b".#").unwrap_err();
/// assert_eq!(error.to_string(), "line 3, column 2: found 'x', expected one of `.#`");
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub struct Input<'a> {
    pub(super) lines: Lines<Source<'a>>,
    /// How many bytes at the end of the last line are still to be read as words. It is 0 if they
    /// are all blank, and only then may another line be read.
    unread: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own. [`solve`](crate::solve) does this for
    /// a whole program. O(1), and never panics.
    ///
    /// ```
    /// let input = grid_core::Input::new(std::io::stdin());
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        let source: Source = buffered(Box::new(source));
        Input { lines: Lines::new(source, MOST_MEBIBYTES), unread: 0 }
    }

    /// A number of any type. One outside the type's range is an error. O(text read), and never
    /// panics.
    ///
    /// ```
    /// let mut input = grid_core::Input::new("-5\n0.5".as_bytes());
    /// assert_eq!((input.number()?, input.number()?), (-5, 0.5));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn number<T: FromStr + Copy + Default>(&mut self) -> Result<T, InputError> {
        self.any_numbers("a number").map(|[number]| number)
    }

    /// `N` numbers from one line. O(text read), and never panics.
    ///
    /// ```
    /// let [low, high]: [u32; 2] = grid_core::Input::new("20 50".as_bytes()).numbers()?;
    /// assert_eq!(high - low, 30);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn numbers<T: FromStr + Copy + Default, const N: usize>(
        &mut self,
    ) -> Result<[T; N], InputError> {
        self.any_numbers(&format!("{N} numbers on the line"))
    }

    /// The sides of a map, from one line and in the order written. Each must be 1 to 20,000.
    /// O(text read), and never panics.
    ///
    /// ```
    /// let mut input = grid_core::Input::new("6 4\n0 4".as_bytes());
    /// let [columns, rows] = input.sides()?;
    /// assert_eq!((rows, columns), (4, 6));
    /// assert!(input.sides::<2>().is_err());
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn sides<const N: usize>(&mut self) -> Result<[usize; N], InputError> {
        let side = |word: &str| word.parse().ok().filter(|side| (1..=20_000).contains(side));
        let expected = "a side of 1 to 20000";
        self.parsed(expected, |_, word| side(word).ok_or(expected))
    }

    /// A point of `map`, from one line, in a statement that counts rows and columns from `first`:
    /// 0 or 1. The point returned counts from 0. O(text read), and never panics.
    ///
    /// ```
    /// let board = grid_core::Map::filled([8, 8], ());
    /// let mut input = grid_core::Input::new("1 8\n1 8".as_bytes());
    /// assert_eq!(input.point(&board, 1)?, [0, 7]);
    /// assert!(input.point(&board, 0).is_err());
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn point<T, const D: usize>(
        &mut self,
        map: &Map<T, D>,
        first: usize,
    ) -> Result<Point<D>, InputError> {
        let expected = "a point on the map";
        self.parsed(expected, |axis, word| {
            let at = word.parse().ok().and_then(|at: usize| at.checked_sub(first));
            at.filter(|&at| at < map.sides[axis]).ok_or(expected)
        })
    }

    /// The text up to the next blank. O(text read), and never panics.
    ///
    /// ```
    /// assert_eq!(grid_core::Input::new(" LLRD 4".as_bytes()).word()?, "LLRD");
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn word(&mut self) -> Result<String, InputError> {
        self.refill("a word")?;
        Ok(self.take_word().unwrap_or_default())
    }

    /// The words that are left on this line, or else those of the next. At the end of the input, the
    /// error says what was `expected`. O(text read), and never panics.
    ///
    /// ```
    /// let mut input = grid_core::Input::new("go  north\nrest".as_bytes());
    /// assert_eq!(input.words("an order")?, ["go", "north"]);
    /// assert_eq!(input.words("an order")?, ["rest"]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn words(&mut self, expected: &str) -> Result<Vec<&str>, InputError> {
        self.refill(expected)?;
        let text = self.lines.current().text;
        Ok(words(&text[text.len() - std::mem::take(&mut self.unread)..]).collect())
    }

    /// Whether the next line is `marker`, such as the `0 0` that ends a list of cases. If so it is
    /// read, and otherwise it is left. An input that ends without its marker is an error.
    /// O(text read), and never panics.
    ///
    /// ```
    /// let mut input = grid_core::Input::new("0 5\n0  0\n".as_bytes());
    /// while !input.at_marker("0 0")? {
    ///     assert_eq!(input.numbers::<u8, 2>()?, [0, 5]);
    /// }
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn at_marker(&mut self, marker: &str) -> Result<bool, InputError> {
        self.refill(&format!("a case or `{marker}`"))?;
        let found = words(self.rest()).eq(words(marker));
        if found {
            self.unread = 0;
        }
        Ok(found)
    }

    /// Whether only blanks are left, for cases that go on to the end of the input.
    /// O(text read), and never panics.
    ///
    /// ```
    /// let (mut input, mut sum) = (grid_core::Input::new("1\n2 3\n\n".as_bytes()), 0);
    /// while !input.at_end()? {
    ///     sum += input.number::<u32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool, InputError> {
        if self.unread == 0 {
            self.unread = self.lines.next_line()?.map_or(0, |line| line.text.len());
        }
        Ok(self.unread == 0)
    }

    /// An error of your own, at the last line read. O(1), and never panics.
    ///
    /// ```
    /// let mut input = grid_core::Input::new("1 3\nG.G".as_bytes());
    /// let sides = input.sides::<2>()?;
    /// let goals = input.letter_map(sides, b".G")?.points_of(b'G');
    /// let error = input.error(&format!("{} goals", goals.len()), "one");
    /// assert_eq!(error.to_string(), "line 2: found 2 goals, expected one");
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn error(&self, found: &str, expected: &str) -> InputError {
        InputError::new(self.lines.taken, found, expected)
    }

    /// The number of the first line with text left on it, for a warning after the last case. It
    /// reads up to that line. O(text read), and never panics.
    ///
    /// ```
    /// let mut input = grid_core::Input::new("7\n\njunk".as_bytes());
    /// assert_eq!((input.number::<u8>()?, input.unread_line()), (7, Some(3)));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn unread_line(&mut self) -> Option<usize> {
        match self.at_end() {
            Ok(ended) => (!ended).then_some(self.lines.taken),
            Err(_) => Some(self.lines.taken + 1),
        }
    }

    /// What is left of the last line, from its next word on.
    pub(super) fn rest(&self) -> &str {
        let text = self.lines.current().text;
        text[text.len() - self.unread..].trim_start_matches(is_blank)
    }

    fn take_word(&mut self) -> Option<String> {
        let word = words(self.rest()).next()?.to_owned();
        self.unread = self.rest()[word.len()..].trim_start_matches(is_blank).len();
        Some(word)
    }

    fn refill(&mut self, expected: &str) -> Result<(), InputError> {
        if self.unread == 0 {
            self.unread = self.lines.expect(expected)?.text.len();
        }
        Ok(())
    }

    fn any_numbers<T: FromStr + Copy + Default, const N: usize>(
        &mut self,
        expected: &str,
    ) -> Result<[T; N], InputError> {
        self.parsed(expected, |_, word| match word.parse() {
            Ok(number) if !overflows_float::<T>(word) => Ok(number),
            Err(_) if !is_integer(word) => Err(expected),
            _ => Err("a number within its type's range"),
        })
    }

    /// `N` words of one line, each parsed along with its place among them. When `parse` fails, it
    /// says what it expected.
    fn parsed<'e, T: Copy + Default, const N: usize>(
        &mut self,
        expected: &str,
        parse: impl Fn(usize, &str) -> Result<T, &'e str>,
    ) -> Result<[T; N], InputError> {
        self.refill(expected)?;
        let mut values = [T::default(); N];
        for (place, value) in values.iter_mut().enumerate() {
            let word = self.take_word().ok_or_else(|| self.error("the line's end", expected))?;
            *value = parse(place, &word).map_err(|wanted| self.refuse(&word, wanted))?;
        }
        Ok(values)
    }

    pub(super) fn refuse(&self, word: &str, expected: &str) -> InputError {
        self.error(&format!("`{word:.40}`"), expected)
    }
}

/// Whether `word` is a whole number, of any size.
pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `T` is a float too small for `word`, which `parse` then turns into infinity.
fn overflows_float<T: FromStr>(word: &str) -> bool {
    let is_infinite = || match std::mem::size_of::<T>() {
        4 => word.parse().is_ok_and(f32::is_infinite),
        _ => word.parse().is_ok_and(f64::is_infinite),
    };
    // The largest `f32` has 39 digits.
    (word.len() >= 39 || word.contains(['e', 'E'])) && is_infinite() && "inf".parse::<T>().is_ok()
}
