//! What `Input` forgives, and what it says about the rest.

mod random;

use grid_core::{Input, InputError, Map};
use random::Random;
use std::io::Read;

fn refusal<T: std::fmt::Debug>(
    text: &str,
    read: impl Fn(&mut Input) -> Result<T, InputError>,
) -> String {
    read(&mut Input::new(text.as_bytes())).expect_err(text).to_string()
}

#[test]
fn a_bad_map_is_refused_with_its_line() {
    let digits =
        |input: &mut Input| input.sides::<2>().and_then(|sides| input.digit_map(sides, 1..=2));
    for (text, message) in [
        ("", "line 1: found the end of the input, expected a side of 1 to 20000"),
        ("\n2\n2", "line 2: found the line's end, expected a side of 1 to 20000"),
        ("1 0", "line 1: found `0`, expected a side of 1 to 20000"),
        ("1 20001", "line 1: found `20001`, expected a side of 1 to 20000"),
        ("1 2 3\n11", "line 1: found `3`, expected the line's end"),
        ("20000 20000\n", "line 2: found the end of the input, expected another row"),
        ("2 2\n11\n\n1", "line 4: found a row of length 1, expected 2"),
        ("1 2\n1 1 1", "line 2: found a row of length 3, expected 2"),
        ("1 2\n10", "line 2, column 2: found '0', expected a digit of 1 to 2"),
        ("1 3\n1 2 3", "line 2, column 5: found '3', expected a digit of 1 to 2"),
        ("1 3\n1 2,1", "line 2, column 4: found ',', expected a digit of 1 to 2"),
        ("1 3\n1 2\x001", "line 2, column 4: found '\\0', expected a digit of 1 to 2"),
        ("1 3\n1 221", "line 2: found a row of length 4, expected 3"),
        ("1 2\n\u{a0}1\u{131}", "line 2, column 3: found '\u{131}', expected a digit of 1 to 2"),
    ] {
        assert_eq!(refusal(text, digits), message);
    }
    assert!(refusal(":", |input| input.digit_map([1], 0..=255)).ends_with("a digit of 0 to 9"));
    assert!(refusal("1", |input| input.digit_map([0, 1], 0..=9)).ends_with("a side of at least 1"));
    let absurd = refusal("1", |input| input.number_map([usize::MAX; 2], 0..=9));
    assert!(absurd.contains("a row of length 1"), "{absurd}");
}

#[test]
fn a_number_is_read_exactly_as_the_standard_library_reads_it() {
    let pieces = ["0", "1", "7", "12", "-", "-", "+", " ", " ", " ", ":", "9223372036854775807"];
    let (random, mut accepted) = (&mut Random(5), 0);
    for _ in 0..20_000 {
        let line: String = (0..=random.below(6)).map(|_| random.pick(&pieces)).collect();
        let (columns, range) = (1 + random.below(3), -12..=random.pick(&[12, i64::MAX]));
        let parse = |word: &str| word.parse().ok().filter(|number| range.contains(number));
        let numbers = line.split_whitespace().map(parse);
        let expected = numbers.collect::<Option<Vec<_>>>().filter(|row| row.len() == columns);
        let map = Input::new(line.as_bytes()).number_map([columns], range).ok();
        assert_eq!(map.as_ref().map(Map::cells), expected.as_deref(), "{line:?}");
        accepted += usize::from(map.is_some());
    }
    assert!(accepted > 1000, "{accepted}");
    let message = refusal("\n1 300", |input| input.number_map([2], -1..=1_i8));
    assert_eq!(message, "line 2: found `300`, expected a number of -1 to 1");
}

#[test]
fn case_is_put_right_only_where_it_means_nothing() {
    for alphabet in [b"aAb[", b"[bAa"] {
        let map = Input::new("a A B b [".as_bytes()).letter_map([5], alphabet).unwrap();
        assert_eq!(map.cells(), b"aAbb[");
        assert!(refusal("{", |input| input.letter_map([1], alphabet)).contains("found '{'"));
    }
    let map = Input::new("x Y".as_bytes()).letter_map([2], 0..=b'Z').unwrap();
    assert_eq!(map.cells(), b"XY");
}

#[test]
fn a_blank_in_the_alphabet_is_a_cell() -> Result<(), InputError> {
    for text in [
        "4 3\n  #\n   \n# #\n#  \n7",
        "4 3\n\n  #\n\n# #\n#\n\n7",
        "\u{feff}4 3 \r\n  #\r\n\r\n# #\r\n# \r\n7\r\n",
        "4 3\n  #  \n     \n# #\t\n#\u{a0}\n7",
    ] {
        let mut input = Input::new(text.as_bytes());
        let sides = input.sides::<2>()?;
        assert_eq!(input.letter_map(sides, b"# ")?.cells(), b"  #   # ##  ", "{text:?}");
        assert_eq!(input.number::<u8>()?, 7);
    }
    let cells = |text: &str, alphabet: &[u8]| {
        Input::new(text.as_bytes()).letter_map([2, 2], alphabet).map(|map| map.cells().to_vec())
    };
    assert_eq!(cells("\u{feff} a\n\n", b"A ")?, b" A  ");
    assert_eq!(cells(" \n\n", b" ")?, b"    ");
    let layers = Input::new("# \n\n\n #\n#".as_bytes()).letter_map([2, 2, 2], b"# ")?;
    assert_eq!(layers.cells(), b"#    ## ");
    assert_eq!(cells("\t#\n#\t", b"#\t")?, b"\t##\t");
    Ok(())
}

#[test]
fn a_row_with_blank_cells_is_never_shifted_to_fit() {
    for (text, message) in [
        ("# # #\n", "line 1: found a row of length 5, expected 3"),
        ("\n\t#", "line 2, column 1: found '\\t', expected one of `# `"),
        ("#\u{a0}#", "line 1, column 2: found '\\u{a0}', expected one of `# `"),
        ("###\n", "line 2: found the end of the input, expected another row"),
    ] {
        assert_eq!(refusal(text, |input| input.letter_map([2, 3], b"# ")), message);
    }
    let absurd = refusal("#", |input| input.letter_map([usize::MAX; 2], b"# "));
    assert!(absurd.contains("a row of length 1"), "{absurd}");
}

#[test]
fn numbers_come_before_between_and_after_maps() -> Result<(), InputError> {
    let mut input = Input::new("1 2 -3\n01\n1 2 UP\n.#\n4.5\n0 0\n".as_bytes());
    let (sides, extra) = (input.sides::<2>()?, input.number::<i8>()?);
    let map = input.digit_map(sides, 0..=1)?;
    assert_eq!((extra, input.point(&map, 1)?, input.word()?), (-3, [0, 1], "UP".into()));
    assert_eq!(input.letter_map(sides, b".#")?.cells(), b".#");
    assert!(!input.at_marker("0 0")? && !input.at_end()?);
    assert_eq!(input.numbers::<f64, 1>()?, [4.5]);
    assert!(!input.at_marker("0")? && input.at_marker("0 0")? && input.at_end()?);
    Ok(())
}

#[test]
fn bad_words_are_refused_with_their_line() {
    let board = Map::filled([2, 3], ());
    for text in ["0 1", "3 1", "1 4", "1 -1", "1"] {
        let message = refusal(text, |input| input.point(&board, 1));
        assert!(message.ends_with("expected a point on the map"), "{message}");
    }
    let large = refusal("\n256", |input| input.number::<u8>());
    assert_eq!(large, "line 2: found `256`, expected a number within its type's range");
    let missing = refusal("", |input| input.at_marker("0"));
    assert_eq!(missing, "line 1: found the end of the input, expected a case or `0`");
    let utf_16 = Input::new(&b"\xff\xfe1\0"[..]).word().unwrap_err();
    assert!(utf_16.to_string().ends_with("expected lines of UTF-8 text"), "{utf_16}");
}

#[test]
fn a_number_out_of_range_is_told_from_a_word_that_is_none() {
    let (range, long) = ("expected a number within its type's range", "9".repeat(39));
    for message in [
        refusal("-1", |input| input.number::<usize>()),
        refusal("+128", |input| input.number::<i8>()),
        refusal("1 300", |input| input.numbers::<u8, 2>()),
        refusal(&long, |input| input.number::<u128>()),
        refusal(&long, |input| input.number::<f32>()),
        refusal("1e39", |input| input.number::<f32>()),
        refusal("-1E999", |input| input.number::<f64>()),
    ] {
        assert!(message.ends_with(range), "{message}");
    }
    for word in ["-", "x", "300x", "1.5", "1e999"] {
        assert!(refusal(word, |input| input.number::<u8>()).ends_with("expected a number"));
    }
    assert_eq!(Input::new("1e39 inf".as_bytes()).numbers(), Ok([1e39, f64::INFINITY]));
    let largest = u128::MAX.to_string();
    assert_eq!(Input::new(largest.as_bytes()).number(), Ok(u128::MAX));
    let wide = refusal("9223372036854775808", |input| input.number_map([1], 0..=u64::MAX));
    assert!(wide.ends_with("of 0 to 18446744073709551615 that fits i64"), "{wide}");
}

#[test]
fn no_control_character_gets_into_a_message() {
    for control in ['\0', '\x07', '\x1b', '\x7f', '\u{9b}', '\u{202e}', '\u{2066}'] {
        let text = format!("1{control}[2J");
        for message in [
            refusal(&text, |input| input.number::<u8>()),
            refusal(&text, |input| input.sides::<1>()),
            refusal(&text, |input| input.number_map([1], 0..=9)),
            refusal(&text, |input| input.digit_map([1], 0..=9)),
            refusal(&text, |input| input.letter_map([1], b"1\t")),
            refusal(&text, |input| input.at_end().and_then(|_| input.digit_map([1], 0..=9))),
            refusal("", |input| input.at_marker(&text)),
        ] {
            assert!(message.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{message:?}");
        }
    }
    let own =
        refusal("1", |input| input.word().and(Err::<(), _>(input.error("\x1b[2J\r\n", "'불'"))));
    assert_eq!(own, r"line 1: found \u{1b}[2J\r\n, expected '불'");
}

#[test]
fn nothing_is_awaited_after_the_last_row() {
    struct Terminal;
    impl Read for Terminal {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("this would wait for more typing");
        }
    }
    let mut input = Input::new("1 2\n..\n".as_bytes().chain(Terminal));
    let sides = input.sides::<2>().unwrap();
    assert_eq!(input.letter_map(sides, b".").unwrap().cells(), b"..");
}
