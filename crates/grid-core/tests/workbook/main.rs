//! Each example against its hand-written rival, which shares no code with the library.

#[path = "../random/mod.rs"]
mod random;
// The rivals' `run` and the examples' `main` are for the programs that are built from these files.
#[allow(dead_code)]
#[path = "rivals/scanner.rs"]
mod scanner;

use grid_core::{Input, InputError, Output};
use random::Random;
use scanner::Scanner;

type Example = fn(&mut Input, &mut Output) -> Result<(), InputError>;

fn printed(example: Example, text: &str) -> String {
    let (mut input, mut output) = (Input::new(text.as_bytes()), Output::default());
    example(&mut input, &mut output).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(input.at_end().unwrap(), "{text}");
    output.text().into()
}

/// Random inputs get the rival's answer, clean or as an editor might have saved them.
fn compare(example: Example, rival: fn(&mut Scanner) -> String, make: fn(&mut Random) -> String) {
    let (mut random, mut answers) = (Random(13), std::collections::HashSet::new());
    for _ in 0..300 {
        let text = make(&mut random);
        let expected = rival(&mut Scanner::new(text.as_bytes()));
        assert_eq!(printed(example, &text), expected, "{text}");
        let untidy =
            format!("\u{feff}{}", text.replace(' ', "\t\u{a0}").replace('\n', " \r\n\r\n "));
        assert_eq!(printed(example, untidy.trim_end()), expected, "{untidy}");
        answers.insert(expected);
    }
    assert!(answers.len() > 20, "the inputs are too alike: {answers:?}");
}

macro_rules! problem {
    ($name:ident, $example:literal, $rival:literal, $by_hand:expr) => {
        #[allow(dead_code)]
        #[path = "."]
        mod $name {
            #[path = $example]
            mod example;
            #[path = $rival]
            mod rival;

            #[test]
            fn agrees_with_its_rival() {
                crate::compare(example::answer, rival::answer, crate::inputs::$name);
            }

            #[test]
            fn answers_a_small_case() {
                let (text, expected) = $by_hand;
                assert_eq!(crate::printed(example::answer, text), expected);
            }
        }
    };
}

problem!(
    boj1926,
    "../../examples/boj1926.rs",
    "rivals/boj1926.rs",
    ("2 3\n1 0 1\n1 0 0", "2\n2\n")
);
problem!(boj10026, "../../examples/boj10026.rs", "rivals/boj10026.rs", ("2\nRG\nBR", "4 2\n"));
problem!(boj7569, "../../examples/boj7569.rs", "rivals/boj7569.rs", ("2 1 2\n1 -1\n0 0", "2\n"));
problem!(boj7562, "../../examples/boj7562.rs", "rivals/boj7562.rs", ("1\n4\n0 0\n0 3", "5\n"));
problem!(boj2206, "../../examples/boj2206.rs", "rivals/boj2206.rs", ("2 2\n01\n10", "3\n"));
problem!(boj1261, "../../examples/boj1261.rs", "rivals/boj1261.rs", ("4 1\n0110", "2\n"));
problem!(
    boj4485,
    "../../examples/boj4485.rs",
    "rivals/boj4485.rs",
    ("2\n1 9\n2 3\n0", "Problem 1: 6\n")
);
problem!(boj1194, "../../examples/boj1194.rs", "rivals/boj1194.rs", ("1 5\nf.0F1", "6\n"));

mod inputs {
    use crate::Random;

    /// From the least that a statement allows to past the edges of one and two words.
    fn side(random: &mut Random) -> usize {
        random.pick(&[1, 1, 2, 2, 3, 4, 5, 7, 12, 20, 31, 63, 64, 65, 129])
    }

    /// Rows of `symbols`, in a mix that changes from call to call and may leave some out.
    fn cells<'a>(
        random: &mut Random,
        [rows, columns]: [usize; 2],
        symbols: &'a str,
    ) -> Vec<Vec<&'a str>> {
        let symbols = Vec::from_iter(symbols.split(' '));
        let mix = Vec::from_iter((0..=random.below(20)).map(|_| random.pick(&symbols)));
        (0..rows).map(|_| (0..columns).map(|_| random.pick(&mix)).collect()).collect()
    }

    fn text(cells: &[Vec<&str>], gap: &str) -> String {
        cells.iter().map(|row| row.join(gap) + "\n").collect()
    }

    fn maze(random: &mut Random, [rows, columns]: [usize; 2]) -> String {
        let mut maze = cells(random, [rows, columns], "0 0 1");
        (maze[0][0], maze[rows - 1][columns - 1]) = ("0", "0");
        text(&maze, "")
    }

    pub fn boj1926(random: &mut Random) -> String {
        let [rows, columns] = [side(random), side(random)];
        format!("{rows} {columns}\n{}", text(&cells(random, [rows, columns], "0 1"), " "))
    }

    pub fn boj10026(random: &mut Random) -> String {
        let side = side(random);
        format!("{side}\n{}", text(&cells(random, [side, side], "R G B"), ""))
    }

    pub fn boj7569(random: &mut Random) -> String {
        let [layers, rows, columns] = [random.pick(&[1, 2, 5]), side(random).min(31), side(random)];
        let mut boxes = cells(random, [layers * rows, columns], "0 0 0 0 0 0 0 0 0 0 0 0 -1 -1 1");
        boxes[0][0] = random.pick(&["1", "1", "1", "0", "-1"]);
        format!("{columns} {rows} {layers}\n{}", text(&boxes, " "))
    }

    pub fn boj7562(random: &mut Random) -> String {
        let count = random.below(4);
        let case = |_| {
            let side = side(random);
            let [row, column, to_row, to_column] = [(); 4].map(|()| random.below(side));
            format!("{side}\n{row} {column}\n{to_row} {to_column}\n")
        };
        format!("{count}\n{}", (0..count).map(case).collect::<Vec<_>>().concat())
    }

    pub fn boj2206(random: &mut Random) -> String {
        let [rows, columns] = [side(random), side(random)];
        format!("{rows} {columns}\n{}", maze(random, [rows, columns]))
    }

    pub fn boj1261(random: &mut Random) -> String {
        let [rows, columns] = [side(random), side(random)];
        format!("{columns} {rows}\n{}", maze(random, [rows, columns]))
    }

    pub fn boj4485(random: &mut Random) -> String {
        let count = random.below(3);
        let case = |_| {
            let side = side(random).max(2);
            format!("{side}\n{}", text(&cells(random, [side, side], "0 1 2 3 4 5 6 7 8 9"), " "))
        };
        (0..count).map(case).collect::<Vec<_>>().concat() + "0\n"
    }

    pub fn boj1194(random: &mut Random) -> String {
        let [rows, columns] = [side(random).min(50), side(random).clamp(2, 50)];
        let mut maze = cells(random, [rows, columns], ". . . . . . # # # a b c d e f A B C D E F");
        for _ in 0..=random.below(2) {
            maze[random.below(rows)][1 + random.below(columns - 1)] = "1";
        }
        maze[random.below(rows)][0] = "0";
        format!("{rows} {columns}\n{}", text(&maze, ""))
    }
}
