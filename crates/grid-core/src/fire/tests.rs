use super::*;
use crate::bits::kernel::{portable::PORTABLE, Tile};
use crate::bits::sheet::Spot;
use crate::testing::{is_on_rim, Picture, Random};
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
fn populate(picture: &mut Picture, fires: &[usize], random: &mut Random) -> Cell {
    let (doors, size) = (random.pick(&[100, 10, 2, 1, 1]), picture.size());
    for cell in picture.cells().filter(|&cell| is_on_rim(cell, size)) {
        if random.below(100) >= doors {
            picture.set(cell, b'#');
        }
    }
    picture.scatter(b'F', random.pick(fires), random);
    let runner = picture.any_cell(random);
    picture.set(runner, b'.');
    runner
}

/// The strategy that the engine ended with.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Blaze,
    FirstRace,
    Detour,
    RaceInPocket,
    RaceAfterAll,
}

struct Run {
    result: Escape,
    ending: Ending,
    /// The most patches of one front that were in tunnels at once, in a race with no shortcut.
    tunnels: usize,
}

fn boards(picture: &Picture) -> (Board, Board) {
    (picture.board(|cell| cell != b'#'), picture.board(|cell| cell == b'F'))
}

fn race_in(building: Building) -> Race {
    let Building { open, fires, .. } = building;
    Race::new(open, fires, &building.start(), 0)
}

fn race_round_by_round(building: Building) -> (Escape, usize) {
    let (mut race, mut tunnels) = (race_in(building), 0);
    loop {
        if let Some(escape) = race.run(1) {
            return (escape, tunnels);
        }
        tunnels = tunnels.max(race.fire.landings.len()).max(race.runner.landings.len());
    }
}

fn ending(building: Building) -> Ending {
    let Some(mut first) = blaze::run(building).continue_value() else { return Ending::Blaze };
    match (first.run(FIRST_PATCHES), take_shortcuts(building).continue_value()) {
        (Some(_), _) => Ending::FirstRace,
        (None, None) => Ending::Detour,
        (None, Some(race)) if race.fire.width() == 1 => Ending::RaceInPocket,
        _ => Ending::RaceAfterAll,
    }
}

/// Checks each strategy alone, and then the engine.
fn check(picture: &Picture, runner: Cell) -> Run {
    let result = simulate(picture, runner);
    let (open, fires) = boards(picture);
    let building = Building { open: &open, fires: &fires, runner };
    let (raced, tunnels) = race_round_by_round(building);
    let mut in_pocket = race_in(building);
    in_pocket.fire.keep_within(&Pocket::around(runner, &open, usize::MAX).unwrap());
    for (name, answer) in [
        ("the race", raced),
        ("the race in the pocket", in_pocket.finish()),
        ("detours", detour::escape(building).unwrap_or(result)),
        ("the engine", escape(&open, &fires, runner)),
    ] {
        assert_eq!(answer, result, "{name} from {runner:?}\n{picture}");
    }
    Run { result, ending: ending(building), tunnels }
}

/// Asserts that more than `least` of the `runs` that are `wanted` came to each outcome.
#[track_caller]
fn assert_both_outcomes(runs: &[Run], least: usize, wanted: impl Fn(&Run) -> bool) {
    let (trapped, escaped): (Vec<&Run>, Vec<&Run>) =
        runs.iter().filter(|run| wanted(run)).partition(|run| run.result == Escape::Impossible);
    let counts = [trapped.len(), escaped.len()];
    assert!(counts.iter().all(|&count| count > least), "{counts:?}");
}

#[test]
fn small_grids_are_settled_by_the_first_race() {
    let mut random = Random(1);
    let runs = Vec::from_iter((0..400).map(|_| {
        let mut picture = Picture::any(&mut random);
        let runner = populate(&mut picture, &[0, 1, 1, 1, 2, 3, 8], &mut random);
        check(&picture, runner)
    }));
    assert_both_outcomes(&runs, 1, |run| run.ending == Ending::FirstRace);
    assert!(runs.iter().filter(|run| matches!(run.result, Escape::After(30..))).count() > 10);
}

#[test]
fn many_fires_blaze() {
    let mut random = Random(2);
    let runs = Vec::from_iter((0..300).map(|round| {
        let mut picture = Picture::of_size(Size::new(40, 140), &mut random);
        let runner = populate(&mut picture, &[0, 40, 40, 70], &mut random);
        // A crowd of fires at one end leaves the runner a chance at the other.
        if round % 2 == 0 && runner.column > 30 {
            picture.0.iter_mut().for_each(|row| row[..round % 7 * 5].fill(b'F'));
        }
        check(&picture, runner)
    }));
    assert_both_outcomes(&runs, 1, |run| run.ending == Ending::Blaze);
}

#[test]
fn a_blaze_that_dies_down_is_handed_to_a_race() {
    let (mut random, mut handed_over) = (Random(3), 0);
    let runs = Vec::from_iter((0..24).map(|round| {
        let mut picture = Picture::snake(Size::new(63, 70), 1);
        picture.0[3..].iter_mut().for_each(|row| row[20..50].fill(b'F'));
        // The runner is in the first lap, and the door a little nearer or farther than the fire.
        picture.set(Cell::new(0, 58 + round % 8), b'.');
        let runner = Cell::new(1, 28 + random.below(14));
        let (open, fires) = boards(&picture);
        let race = blaze::run(Building { open: &open, fires: &fires, runner }).continue_value();
        handed_over += usize::from(race.is_some_and(|race| race.minute > 5));
        check(&picture, runner)
    }));
    assert!(handed_over > 10, "{handed_over}");
    assert_both_outcomes(&runs, 1, |run| run.ending == Ending::FirstRace);
}

#[test]
fn a_wide_fire_is_dropped_only_if_it_is_walled_off() {
    let runs = Vec::from_iter((0..16).map(|round| {
        // The runner's lap is joined to one fire, and to the burning hall below in half the rounds.
        let mut picture = Picture::snake(Size::new(600, 600), 1);
        picture.0[3..599].iter_mut().for_each(|row| row[1..599].fill(b'.'));
        picture.0[2][598] = if round < 8 { b'#' } else { b'.' };
        picture.set(Cell::new(400, 300), b'F');
        picture.set(Cell::new(0, 300), b'.');
        picture.set(Cell::new(1, 585 + round % 8), b'F');
        check(&picture, Cell::new(1, 12))
    }));
    assert_both_outcomes(&runs[..8], 1, |run| run.ending == Ending::RaceInPocket);
    assert_both_outcomes(&runs[8..], 1, |run| run.ending == Ending::RaceAfterAll);
}

#[test]
fn open_ground_is_handed_to_the_sweeps() {
    let mut random = Random(4);
    let runs = Vec::from_iter((0..16).map(|round| {
        let mut picture = Picture(vec![vec![b'#'; 400]; 300]);
        picture.0[1..299].iter_mut().for_each(|row| row[1..399].fill(b'.'));
        picture.scatter(b'#', random.pick(&[0, 1000, 4000]), &mut random);
        picture.0[..3].iter_mut().for_each(|row| row[24 * round + 5] = b'.');
        let runner = Cell::new(150, 200);
        picture.scatter(b'F', 1, &mut random);
        picture.set(runner, b'.');
        check(&picture, runner)
    }));
    assert_both_outcomes(&runs, 1, |run| run.ending == Ending::Detour);
}

#[test]
fn sweeps_are_not_tried_for_a_near_exit() {
    let (open, fires) = boards(&Picture(vec![vec![b'.'; 600]; 600]));
    let from_row =
        |row| detour::escape(Building { open: &open, fires: &fires, runner: Cell::new(row, 300) });
    assert_eq!([from_row(20), from_row(250)], [None, Some(Escape::After(251))]);
}

#[test]
fn channels_are_skipped_whoever_else_is_in_them() {
    let (mut random, mut runs) = (Random(5), Vec::new());
    for round in 0..400 {
        let size = Size::new(3 + random.below(18), 200 + random.below(400));
        let mut picture = Picture::snake(size, random.pick(&[1, 1, 1, 2, 2, 3, 4, 6]));
        picture.scatter(b'.', random.pick(&[0, 0, 3, 10]), &mut random);
        picture.scatter(b'#', random.pick(&[0, 0, 3]), &mut random);
        for _ in 0..1 + random.below(2) {
            let (row, column) = (random.below(size.rows), random.pick(&[0, size.columns - 1]));
            picture.set(Cell::new(row, column), b'.');
        }
        picture.scatter(b'F', random.below(3), &mut random);
        if round % 2 == 0 {
            picture = picture.turned();
        }
        let runner = picture.any_cell(&mut random);
        picture.set(runner, b'.');
        runs.push(check(&picture, runner));
    }
    assert_both_outcomes(&runs, 40, |run| run.tunnels > 0);
}

/// Tunnels of any width that wander, cross and repeat their turns, some of them out of the grid.
fn wormholes(random: &mut Random) -> Picture {
    let size = Size::new(random.pick(&[40, 150, 400]), random.pick(&[150, 300, 600]));
    let mut picture = Picture(vec![vec![b'#'; size.columns]; size.rows]);
    let mut at = picture.any_cell(random);
    for _ in 0..random.pick(&[2, 4, 10]) {
        let (width, repeats) = (random.pick(&[1, 1, 1, 2, 3]), random.pick(&[1, 30, 60]));
        let mut way = || random.pick(&[(0, 1), (0, 1), (1, 0), (-1, 0), (0, -1)]);
        let mut moves = Vec::from_iter((0..8).map(|_| way()));
        moves.truncate(random.pick(&[1, 2, 3, 8]));
        let lengths = Vec::from_iter(moves.iter().map(|_| random.pick(&[1, 1, 2, 4, 8])));
        for (&(down, right), &length) in
            moves.iter().zip(&lengths).cycle().take(repeats * moves.len())
        {
            for _ in 0..length {
                at.row = at.row.saturating_add_signed(down).min(size.rows - 1);
                at.column = at.column.saturating_add_signed(right).min(size.columns - 1);
                for row in picture.0.iter_mut().skip(at.row).take(width) {
                    row.iter_mut().skip(at.column).take(width).for_each(|cell| *cell = b'.');
                }
            }
        }
    }
    picture
}

#[test]
fn tunnels_of_any_shape_keep_the_minutes_exact() {
    let (mut random, mut runs) = (Random(7), Vec::new());
    for _ in 0..600 {
        let mut picture = wormholes(&mut random);
        let (size, doors) = (picture.size(), random.pick(&[100, 10, 2]));
        for cell in picture.cells().filter(|&cell| is_on_rim(cell, size)) {
            if random.below(100) >= doors {
                picture.set(cell, b'#');
            }
        }
        let floor = Vec::from_iter(picture.cells().filter(|&cell| picture.at(cell) == b'.'));
        if floor.is_empty() {
            continue;
        }
        (0..random.below(4)).for_each(|_| picture.set(random.pick(&floor), b'F'));
        let runner = random.pick(&floor);
        picture.set(runner, b'.');
        runs.push(check(&picture, runner));
    }
    assert_both_outcomes(&runs, 10, |run| run.tunnels > 0);
}

#[test]
fn pieces_of_a_front_that_share_a_corridor_do_not_each_run_through_it() {
    let mut random = Random(8);
    for _ in 0..200 {
        // A wide channel whose pillars repeat, so that its front keeps parting and joining.
        let (length, period) = (3000, 8 + random.below(12));
        let pillars = Vec::from_iter((0..7 * period).map(|_| random.below(6) == 0));
        let mut picture = Picture::snake(Size::new(9, length), 7);
        for cell in picture.cells().filter(|cell| (1..8).contains(&cell.row) && cell.column > 1) {
            if pillars[cell.column % period * 7 + cell.row - 1] {
                picture.set(cell, b'#');
            }
        }
        assert!(check(&picture, Cell::new(1, 1)).tunnels <= 1, "{picture}");
    }
}

#[test]
fn many_thin_fires_all_skip_their_lanes() {
    let mut random = Random(9);
    let runs = Vec::from_iter((0..20).map(|_| {
        // Twenty fires burn east along a lane each, to the shaft that the runner must go down.
        let mut picture = Picture(vec![vec![b'#'; 400]; 43]);
        for row in (1..42).step_by(2) {
            let start = if row == 1 { 60 } else { 1 + random.below(25) };
            picture.0[row][start..399].fill(b'.');
            picture.0[row][start] = if row == 1 { b'.' } else { b'F' };
        }
        picture.0[1..].iter_mut().for_each(|row| row[398] = b'.');
        check(&picture, Cell::new(1, 60))
    }));
    assert_both_outcomes(&runs, 1, |run| run.tunnels > 8);
}

#[test]
fn no_skip_misses_a_side_door_or_a_wall() {
    // A channel slides across a strip's edge, and the one way out of it along a window.
    for offset in 0..16 {
        for (is_north, is_blocked) in [(true, false), (false, false), (true, true)] {
            let (row, door) = (2 + offset, 200 + offset);
            let mut picture = Picture(vec![vec![b'#'; 260]; 21]);
            picture.0[row][1..259].fill(b'.');
            let shaft = if is_north { 0..row } else { row..21 };
            picture.0[shaft].iter_mut().for_each(|cells| cells[door] = b'.');
            picture.0[row][door - 1] = if is_blocked { b'#' } else { b'.' };
            picture.0[row][1] = b'J';
            for mut picture in picture.facing_each_way() {
                let runner = picture.take(b'J');
                let run = check(&picture, runner);
                assert_eq!((run.result == Escape::Impossible, run.tunnels), (is_blocked, 1));
            }
        }
    }
}

#[test]
fn a_channel_may_run_out_of_the_grid() {
    // The side is whole words, so the margin is at its narrowest.
    for start in 1..=20 {
        let mut picture = Picture(vec![vec![b'#'; 256]; 3]);
        picture.0[1][start..].fill(b'.');
        picture.0[1][start] = b'J';
        for mut picture in picture.facing_each_way() {
            let runner = picture.take(b'J');
            let run = check(&picture, runner);
            assert_eq!((run.result, run.tunnels), (Escape::After(256 - start), 1));
        }
    }
}

#[test]
fn a_window_may_reach_past_a_small_grid_on_two_sides() {
    let corner = Spot::of(Cell::new(0, 0));
    for (size, steps) in [(Size::new(9, 12), 3), (Size::new(10, 40), 2), (Size::new(12, 12), 0)] {
        let cell = PORTABLE.load(std::array::from_fn(|row| u16::from(row == 11) << 4));
        assert_eq!(outside::steps_outside(corner, cell, size), steps);
    }
}

#[test]
fn an_answer_prints_as_the_judges_want_it() {
    assert_eq!(format!("{} {}", Escape::After(12), Escape::Impossible), "12 IMPOSSIBLE");
}

#[test]
fn a_dead_heat_is_lost_and_a_minute_ahead_is_won_at_every_distance() {
    // Runner and fire come down a channel each, and meet at the door between them.
    for distance in (1..70).chain(120..200) {
        for (lead, expected) in [(0, Escape::Impossible), (1, Escape::After(distance + 2))] {
            let mut picture = Picture::snake(Size::new(3, 2 * distance + 4), 1);
            picture.set(Cell::new(0, distance + 1), b'.');
            picture.set(Cell::new(1, 2 * distance + 1 + lead), b'F');
            assert_eq!(check(&picture, Cell::new(1, 1)).result, expected);
        }
    }
}

#[test]
fn a_fire_in_a_wall_goes_nowhere() {
    // The wall between two floor cells is what starts a blaze.
    let picture = Picture(
        ["########", "#.......", "########", "#.#.####", "########"].map(|row| row.into()).to_vec(),
    );
    let (open, walls) = (picture.board(|cell| cell == b'.'), picture.board(|cell| cell == b'#'));
    let building = Building { open: &open, fires: &walls, runner: Cell::new(1, 1) };
    let raced = race_in(building).finish();
    let blazed = blaze::run(building).map_continue(|mut race| race.finish());
    assert_eq!([Some(raced), detour::escape(building)], [Some(Escape::After(7)); 2]);
    assert_eq!(blazed, ControlFlow::Continue(Escape::After(7)));
}

#[test]
fn every_strategy_agrees_at_full_size() {
    let mut random = Random(6);
    for _ in 0..12 {
        let mut picture = Picture::of_size(Size::new(1000, 1000), &mut random);
        let runner = populate(&mut picture, &[0, 1, 2, 8, 40, 2000], &mut random);
        check(&picture, runner);
    }
}
