use super::*;

/// Each shape at many small sizes, the degenerate ones included.
pub fn small_grids(problem: &'static Model) -> impl Iterator<Item = Grid> {
    let sides = [1, 2, 3, 4, 5, 8, 13, 22];
    let sizes = sides.into_iter().flat_map(move |rows| sides.map(|columns| Size { rows, columns }));
    let sizes = sizes.filter(|size| size.cells() >= problem.rules.actors).zip(0..);
    sizes.flat_map(move |(size, seed)| {
        let recipe = move |shape| Recipe { problem, shape, size: Some(size), seed, cases: 1 };
        problem.rules.shapes.iter().flat_map(move |shape| recipe(shape).grids())
    })
}

pub fn generated(problem: &'static Model, shape: &str, size: Size, seed: u64) -> Grid {
    let shape = problem.rules.shapes.iter().find(|known| known.name == shape).unwrap();
    shape.build(problem, size, &mut Random::new(seed))
}

#[test]
fn every_shape_is_legal_at_every_size() {
    for problem in ALL {
        for grids in small_grids(problem).map(|grid| vec![grid]) {
            let text = problem.input(&grids);
            assert_eq!(problem.parse_strictly(text.as_bytes()).ok(), Some(grids), "{text}");
        }
    }
}

#[test]
fn the_search_agrees_with_the_simulation() {
    for problem in ALL {
        let random =
            Recipe { problem, shape: &problem.rules.shapes[0], size: None, seed: 1, cases: 3000 };
        for grid in small_grids(problem).chain(random.grids()) {
            assert_eq!((problem.rules.search)(&grid), (problem.rules.simulate)(&grid), "{grid:?}");
        }
    }
}

#[test]
fn fire_shapes_end_as_their_names_say() {
    let problem = &problems::BOJ4179;
    for shape in problem.rules.shapes {
        let answer = (problem.rules.search)(&generated(problem, shape.name, Size::square(201), 1));
        match shape.name {
            "random" | "inferno" | "exits" => {}
            "on-the-rim" => assert_eq!(answer, Some(1)),
            "bands" => assert!(answer > Some(1_000), "{answer:?}"),
            "leak" | "dead-heat" | "ringed" => assert_eq!(answer, None, "{}", shape.name),
            "snake-rows" | "snake-columns" | "spiral" | "zigzag" => {
                assert!(answer > Some(19_000), "{} {answer:?}", shape.name)
            }
            "staircase" => assert!(answer > Some(18_000), "{answer:?}"),
            "niches" => assert!(answer > Some(9_000), "{answer:?}"),
            _ => assert!(answer > Some(100), "{} {answer:?}", shape.name),
        }
    }
}

#[test]
fn thin_shapes_are_one_cell_wide_and_only_niches_forks() {
    let problem = &problems::BOJ4179;
    for (name, forks) in [("staircase", 0..2), ("niches", 500..2_000)] {
        for seed in 1..=5 {
            let grid = generated(problem, name, Size { rows: 150, columns: 201 }, seed);
            let is_open = |index: &Index| grid.cells[*index] != Kind::Wall;
            let ways = |index| grid.beside(index).filter(is_open).count();
            let degrees = Vec::from_iter(grid.indices().filter(is_open).map(ways));
            let found = degrees.iter().filter(|&&degree| degree > 2).count();
            assert!(forks.contains(&found), "{name} {seed}: {found} forks");
            // A tree has one edge fewer than cells, and a wide place would be a cycle.
            assert_eq!(degrees.iter().sum::<usize>() / 2, degrees.len() - 1, "{name} {seed}");
        }
    }
}

#[test]
fn lake_shapes_end_as_their_names_say() {
    let problem = &problems::BOJ3197;
    for (name, days) in [("next-door", 0), ("diagonals", 1), ("wide-maze", 0)] {
        let grid = generated(problem, name, Size::square(201), 1);
        assert_eq!((problem.rules.search)(&grid), Some(days), "{name}");
    }
}

#[test]
fn only_the_statements_exact_format_is_strict() {
    let objection = |model: &'static Model, text: &str| {
        model.parse_strictly(text.as_bytes()).unwrap_err().to_string()
    };
    assert!(problems::BOJ4179.parse_strictly(b"1 2\nJ.\n").is_ok());
    for (text, start) in [
        ("1 2\nJ.", "line 2, column 3: found the end of the input, expected a line feed"),
        ("1 2\r\nJ.\r\n", "line 1, column 4: found a Windows line ending"),
        ("\u{feff}1 2\nJ.\n", "line 1, column 1: found a byte order mark"),
        ("1\n1 2\nJ.\n", "line 1: found a case count"),
        ("1 2\nj.\n", "line 2, column 1: found 'j', expected 'J'"),
        ("1 2\nJ.\n\n", "line 3, column 1: found a line feed, expected the end of the input"),
        ("1 2\nJJ\n", "line 2: found 2 `J`"),
        (&format!("1 1001\nJ{}\n", ".".repeat(1000)), "line 1: a side is at most 1000"),
    ] {
        let said = objection(&problems::BOJ4179, text);
        assert!(said.starts_with(start), "{said}");
    }
    let many = format!("101\n{}", "1 1\n@\n".repeat(101));
    assert_eq!(objection(&problems::BOJ5427, &many), "line 1: there are at most 100 cases");
}
