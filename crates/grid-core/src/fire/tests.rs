use super::*;
use crate::bits::kernel::portable::EMPTY;
use crate::testing::{Picture, Random};
use crate::Size;

/// The statement, word for word: the fire spreads, then the runner moves.
fn simulate(picture: &Picture, runner: Cell) -> Escape {
    let mut now = picture.clone();
    let mut burning: Vec<Cell> = now.cells().filter(|&cell| now.at(cell) == b'F').collect();
    let (mut places, mut seen) = (vec![runner], picture.clone());
    for minute in 1.. {
        if places.iter().any(|&cell| now.beside(cell).count() < 4) {
            return Escape::After(minute);
        }
        for cell in std::mem::take(&mut burning).into_iter().flat_map(|cell| picture.beside(cell)) {
            if now.at(cell) == b'.' {
                now.set(cell, b'F');
                burning.push(cell);
            }
        }
        for cell in std::mem::take(&mut places).into_iter().flat_map(|cell| picture.beside(cell)) {
            if now.at(cell) == b'.' && seen.at(cell) == b'.' {
                seen.set(cell, b'J');
                places.push(cell);
            }
        }
        if places.is_empty() {
            break;
        }
    }
    Escape::Impossible
}

/// Adds fires and a runner, and usually walls the rim in but for a few doors.
fn populate(picture: &mut Picture, random: &mut Random) -> Cell {
    let doors = random.pick(&[100, 10, 2, 1, 1]);
    for cell in picture.cells() {
        if picture.beside(cell).count() < 4 && random.below(100) >= doors {
            picture.set(cell, b'#');
        }
    }
    for _ in 0..random.pick(&[0, 1, 1, 1, 2, 3, 8, 40]) {
        picture.set(picture.any_cell(random), b'F');
    }
    let runner = picture.any_cell(random);
    picture.set(runner, b'.');
    runner
}

/// Checks every strategy, and returns the answer and whether the detour search gave one.
fn check(picture: &Picture, runner: Cell) -> (Escape, bool) {
    let expected = simulate(picture, runner);
    let (open, fires) = (picture.board(|it| it != b'#'), picture.board(|it| it == b'F'));
    let map = Map { open: &open, fires: &fires, runner, exits: &exits(&open) };
    let agree =
        |name: &str, answer| assert_eq!(answer, expected, "{name} from {runner:?}\n{picture}");
    agree("the engine", escape(&open, &fires, runner));
    let by_detours = detour::escape(map);
    agree("detours", by_detours.unwrap_or(expected));
    // Always corridors, constant switching, and tiles for good after the first switch.
    for pause in [0, 3, 20, usize::MAX / 2] {
        agree(&format!("pause {pause}"), dispatch!(|empty| race::race(empty, map, pause)));
        agree(&format!("portable, pause {pause}"), race::race(EMPTY, map, pause));
    }
    (expected, by_detours.is_some())
}

#[test]
fn every_strategy_agrees_with_the_simulation() {
    let mut random = Random(1);
    let (mut long_escapes, mut trapped, mut given_up) = (0, 0, 0);
    for _ in 0..6000 {
        let mut picture = Picture::any(&mut random);
        let runner = populate(&mut picture, &mut random);
        let (escape, by_detours) = check(&picture, runner);
        long_escapes += usize::from(matches!(escape, Escape::After(30..)));
        trapped += usize::from(escape == Escape::Impossible);
        given_up += usize::from(!by_detours);
    }
    let counts = [long_escapes, trapped, given_up, 6000 - given_up];
    assert!(counts.iter().all(|&count| count > 100), "the cases lack variety: {counts:?}");
}

#[test]
fn every_strategy_agrees_at_full_size() {
    let mut random = Random(2);
    for _ in 0..12 {
        let mut picture = Picture::of_size(Size::new(1000, 1000), &mut random);
        let runner = populate(&mut picture, &mut random);
        check(&picture, runner);
    }
}

#[test]
fn a_start_beside_a_fork_leaves_both_ways_open() {
    for rows in [
        ["##.##", "##.##", "#..##", "##.##", "#####"],
        ["#####", "##.##", "#..##", "##.##", "##.##"],
    ] {
        let picture = Picture(rows.map(|row| row.as_bytes().to_vec()).to_vec());
        assert_eq!(check(&picture, Cell::new(2, 1)).0, Escape::After(4));
    }
}

#[test]
fn more_fires_than_the_detour_search_tracks() {
    let mut picture = Picture(vec![vec![b'F'; 70]; 70]);
    (0..70).for_each(|row| picture.0[row][66..69].copy_from_slice(b"#.#"));
    assert_eq!(check(&picture, Cell::new(30, 67)), (Escape::After(31), false));
}
