use super::*;
use crate::testing::{Picture, Random};
use std::io::{self, Read};

const FIRE: Format = Format::new(".", "#")
    .with_sources("F")
    .with_marks("J", "runner", 1)
    .with_cases(Cases::OneOrCounted);

#[derive(Debug, PartialEq)]
struct Outcome {
    grids: Vec<Grid>,
    /// The error, or else the line of any text that is left over.
    end: Result<Option<usize>, String>,
}

fn read(source: impl Read, format: Format) -> Outcome {
    let (mut reader, mut grids) = (Reader::new(source, format), Vec::new());
    loop {
        match reader.next_grid() {
            Ok(Some(grid)) => grids.push(grid),
            Ok(None) => return Outcome { grids, end: Ok(reader.leftover_line()) },
            Err(error) => return Outcome { grids, end: Err(error.to_string()) },
        }
    }
}

/// Hands its bytes out a few at a time.
struct Trickle<'a>(&'a [u8], Random, usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1 + self.1.below(self.2));
        self.0.read(&mut buffer[..length])
    }
}

fn any_case(random: &mut Random) -> Picture {
    let mut picture = Picture::any(random);
    for symbol in *b"FFFJ" {
        picture.set(picture.any_cell(random), symbol);
    }
    picture
}

#[test]
fn packs_every_cell_where_it_stands() {
    let mut random = Random(1);
    for _ in 0..100 {
        let picture = any_case(&mut random);
        let expected = Grid {
            open: picture.board(|symbol| symbol != b'#'),
            sources: picture.board(|symbol| symbol == b'F'),
            marks: picture.cells().filter(|&cell| picture.at(cell) == b'J').collect(),
        };
        let text = picture.to_string();
        let outcome = read(text.as_bytes(), FIRE);
        assert_eq!(outcome, Outcome { grids: vec![expected], end: Ok(None) });
    }
}

#[test]
fn untidy_text_reads_as_the_clean_text() {
    let mut random = Random(2);
    for _ in 0..12 {
        let clean = format!("2\n{}{}", any_case(&mut random), any_case(&mut random));
        let variants = [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{}", clean.trim_end()),
            clean.replace('\n', " \t\n\n\u{a0} "),
            clean.replace(' ', "\u{a0}").replace('.', ". ").replace('F', "\tF"),
            clean.to_lowercase(),
        ];
        let expected = read(clean.as_bytes(), FIRE);
        assert_eq!(expected.grids.len(), 2);
        variants.iter().for_each(|text| assert_eq!(read(text.as_bytes(), FIRE), expected));
    }
}

#[test]
fn damaged_text_reads_the_same_in_any_chunks() {
    let mut random = Random(3);
    let mut refused = 0;
    for _ in 0..150 {
        let mut text =
            format!("2\n{}{}", any_case(&mut random), any_case(&mut random)).into_bytes();
        for _ in 0..random.below(4) {
            let reach = random.pick(&[12, text.len()]).min(text.len());
            let (at, byte) = (random.below(reach), random.pick(b"\n\r \t019#.FJfj-\0\xff\xc2\xa0"));
            match random.below(3) {
                0 => text.insert(at, byte),
                1 => text[at] = byte,
                _ => drop(text.remove(at)),
            }
        }
        let whole = read(&text[..], FIRE);
        refused += usize::from(whole.end.is_err());
        for most in [1, 7, 200] {
            assert_eq!(read(Trickle(&text, Random(random.next()), most), FIRE), whole);
        }
    }
    assert!((30..120).contains(&refused), "{refused}");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases: [(&[u8], &str); 10] = [
        (b"", "line 1: found the end of the input, expected the header `rows columns`, each 1 to 20000"),
        (b"1 20001\n", "line 1: found \"1 20001\", expected the header `rows columns`, each 1 to 20000"),
        (b"\xff\xfe1\0", "line 1: found unreadable input (stream did not contain valid UTF-8), expected lines of UTF-8 text"),
        (b"2 2\nJ.\n", "line 3: found the end of the input, expected row 2 of 2"),
        (b"1 2\nJ..\n", "line 2: found a row of length 3, expected 2"),
        (b"1 2\n..\n", "line 1: found 0 in the grid below, expected exactly 1 runner `J`"),
        (b"2 2\nJ.\n. J\n", "line 3, column 3: found one too many, expected exactly 1 runner `J`"),
        // The second mark is in a clean row, which the packer sees first.
        (b"2 2\nJ.\n.J\n", "line 3, column 2: found one too many, expected exactly 1 runner `J`"),
        (b"1\n1 2\nJ?", "line 3, column 2, case 1: found '?', expected one of `. # F J` in row 1 of 1"),
        (
            b"3 2\nJ..\n...\n",
            "line 2: found a row of length 3, expected 2; \
             the rows would fit with the header's two numbers swapped",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(read(text, FIRE).end, Err(message.into()));
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = "line 2: found 1 MiB without a line break, expected lines of UTF-8 text";
    assert_eq!(read(b"1 5\n".chain(io::repeat(b'.')), FIRE).end, Err(error.into()));
}

#[test]
fn a_grid_is_returned_without_waiting_for_more_text() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("read past the last row")
        }
    }
    let mut reader = Reader::new(b"2 2\nJ.\n..\n".chain(Silent), FIRE);
    assert!(reader.next_grid().unwrap().is_some() && reader.next_grid().unwrap().is_none());
}

#[test]
fn the_longest_symbol_wins() {
    let outcome = read(&b"1 4\n10 1 -1 10\n"[..], Format::new("1", "-1").with_sources("10"));
    assert_eq!((outcome.grids[0].open.cell_count(), outcome.grids[0].sources.cell_count()), (3, 2));
}

#[test]
fn a_stray_symbol_is_found_in_any_column() {
    for columns in [1, 63, 64, 65, 130] {
        for column in 0..columns {
            let row = format!("{}?{}", ".".repeat(column), "#".repeat(columns - 1 - column));
            let text = format!("1 {columns}\n{row}\n");
            let error = read(text.as_bytes(), FIRE).end.unwrap_err();
            assert!(error.starts_with(&format!("line 2, column {}: found '?'", column + 1)));
        }
    }
}

#[test]
fn the_first_letter_of_a_long_symbol_is_not_that_symbol() {
    for [floor, wall, source, mark] in
        [["0", "-1", "", ""], ["0a", "-b", "sc", "md"], ["0aa", "-bb", "scc", "mdd"]]
    {
        let format = Format::new(floor, wall).with_sources(source).with_marks(mark, "marks", 0);
        let error = read(&b"1 1\n-\n"[..], format).end.unwrap_err();
        assert!(error.starts_with("line 2, column 1: found '-'"), "{error}");
    }
}

#[test]
fn a_case_count_is_positive_and_only_where_the_format_has_one() {
    for (text, cases) in [("0\n1 1\nJ\n", Cases::Counted), ("1\n1 1\nJ\n", Cases::One)] {
        let error = Reader::new(text.as_bytes(), FIRE.with_cases(cases)).next_grid().unwrap_err();
        assert!(error.to_string().starts_with("line 1"), "{error}");
    }
}

#[test]
fn a_swapped_header_is_suggested_only_if_every_row_would_fit() {
    for (text, line) in [("3 2\nJ..\n..\n", 2), ("3 2\nJ.\n...\n...\n", 3), ("4 2\nJ..\n...\n", 2)]
    {
        let error = Reader::new(text.as_bytes(), FIRE).next_grid().unwrap_err();
        assert_eq!(error, InputError::new(line, "a row of length 3", "2"));
        assert!(error.to_string().starts_with(&format!("line {line}:")), "{error}");
    }
}

#[test]
fn text_after_the_last_grid_is_found() {
    assert_eq!(read(&b"1 1\nJ\n\nmore\n"[..], FIRE).end, Ok(Some(4)));
}

#[test]
fn the_format_decides_what_the_first_line_is() {
    let width_first = FIRE.with_header(Header::ColumnsRows);
    assert_eq!(read(&b"2 1\nJ.\n"[..], width_first).grids[0].open.size(), crate::Size::new(1, 2));
    for (text, format, expected) in [
        ("1 1", FIRE.with_cases(Cases::Counted), "a case count of at least 1"),
        ("1 0", width_first, "the header `width height`, each 1 to 20000"),
    ] {
        let error = format!("line 1: found {text:?}, expected {expected}");
        assert_eq!(read(text.as_bytes(), format).end, Err(error));
    }
}

#[test]
fn a_line_may_have_a_million_long_numbers() {
    let text = "-9223372036854775807 ".repeat(1_000_000) + "7";
    let mut input = Input::new(text.as_bytes());
    assert!((0..1_000_000).all(|_| input.number() == Ok(-i64::MAX)));
    assert_eq!(input.number(), Ok(7));
}
