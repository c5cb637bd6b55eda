use super::picture::{Picture, Point};
use super::theme::Paint;
use super::*;
use crate::models::tests::small_grids;
use crate::models::{self, Index, Kind, Parser, Size};

fn replay_of(name: &str, text: &str) -> Replay {
    let problem = models::find(name).unwrap();
    replay(problem, &Parser::new(problem, text.as_bytes()).next().unwrap().unwrap())
}

fn generated(name: &str, shape: &str, size: Size) -> Replay {
    let problem = models::find(name).unwrap();
    replay(problem, &models::tests::generated(problem, shape, size, 1))
}

fn pixel(picture: &Picture, index: Index) -> u8 {
    let Point { x, y } = picture.centre(index);
    picture.pixels[y * picture.width + x]
}

/// The replay of each of a problem's small grids.
fn small_replays(name: &str) -> impl Iterator<Item = Replay> {
    let problem = models::find(name).unwrap();
    small_grids(problem).map(|grid| replay(problem, &grid))
}

#[test]
fn every_route_is_legal_and_as_long_as_the_answer() {
    for problem in models::ALL {
        for grid in small_grids(problem) {
            let Replay { answer, route, spread, theme, decisive, .. } = replay(problem, &grid);
            assert_eq!(answer, (problem.rules.simulate)(&grid));
            assert!(route.windows(2).all(|pair| grid.beside(pair[0]).any(|next| next == pair[1])));
            assert!(route.first().is_none_or(|&start| grid.cells[start] == Kind::Actor));
            if theme.opens {
                assert_eq!(route.last().copied(), grid.find(Kind::Actor).next_back());
                assert_eq!(route.iter().map(|&index| spread.at(index)).max(), Some(answer));
                assert_eq!(decisive.is_empty(), answer == Some(0));
                continue;
            }
            let is_safe =
                |(&index, minute)| grid.cells[index] != Kind::Wall && !spread.by(index, minute);
            assert!(route.iter().zip(0..).all(is_safe));
            let leaves = route.last().is_some_and(|&exit| grid.depth(exit) == 0);
            assert_eq!(leaves.then_some(route.len() as u32), answer);
            let is_burning = |&cut: &Index| spread.by(cut, route.len() as u32);
            assert!(route.is_empty() || decisive.iter().all(is_burning));
        }
    }
}

/// Improves every cell's least ice and steps from its neighbours' until nothing changes.
fn least_ice_and_steps(Replay { grid, spread, route, end, .. }: &Replay) -> Option<[usize; 2]> {
    let mut best = vec![None; grid.cells.len()];
    best[route[0]] = Some([0, 0]);
    loop {
        let before = best.clone();
        for index in grid.indices().filter(|&index| spread.by(index, *end)) {
            let is_ice = *end > 0 && spread.at(index) == Some(*end);
            let ways = grid.beside(index).filter_map(|from| best[from]);
            let ways = ways.map(|[ice, steps]| [ice + usize::from(is_ice), steps + 1]);
            best[index] = ways.chain(best[index]).min();
        }
        if best == before {
            return best[route[route.len() - 1]];
        }
    }
}

#[test]
fn the_swans_cross_the_least_ice_and_then_take_the_fewest_steps() {
    for replay in small_replays("boj3197") {
        let found = [replay.decisive.len(), replay.route.len() - 1];
        assert_eq!(Some(found), least_ice_and_steps(&replay), "{:?}", replay.grid);
        assert_eq!(replay.reach[1].at(replay.route[0]), replay.answer);
    }
}

#[test]
fn the_route_leaves_the_shore_and_each_swan_keeps_its_own_water() {
    let lake = replay_of("boj3197", "4 6\nLXXXXX\n.XXXXX\n.XXXXX\n....XL\n");
    assert_eq!(lake.decisive, [lake.grid.index(3, 4)]);
    let paints = |time| [0, 23, 22, 5].map(|index| lake.ground(index, time));
    let (first, second) = (Paint::Reached, Paint::ReachedBySecond);
    assert_eq!(paints(0), [first, second, Paint::Untouched, Paint::Untouched]);
    assert_eq!(paints(1), [first, second, Paint::ReachedByBoth, Paint::Untouched]);
    assert_eq!(lake.marked(0).count(), 1);
}

#[test]
fn a_join_is_described_whole() {
    for (lake, join) in [
        ("1 3\nLXL", "at row 1, column 2"),
        ("1 4\nLXXL", "at row 1, columns 2 to 3"),
        ("3 3\nLXL\n.X.\n.X.", "along a seam of 3 cells, in rows 1 to 3, column 2"),
        ("2 4\nLX.L\n.XX.", "along a seam of 3 cells, in rows 1 to 2, columns 2 to 3"),
        ("3 3\nL.X\n.X.\nX.L", "along a seam of 3 cells, in rows 1 to 3, columns 1 to 3"),
        ("1 5\nLX.XL", "in 2 places, 2 cells in all, within row 1, columns 2 to 4"),
        ("1 5\n.XLXL", "at row 1, column 4"),
    ] {
        let story = replay_of("boj3197", lake).story;
        assert!(story.contains(&format!("That route's pools join {join}.")), "{story:?}");
    }
}

#[test]
fn the_seam_holds_the_last_ice_on_the_route() {
    for Replay { grid, spread, route, decisive, seam: rest, end, .. } in small_replays("boj3197") {
        let mut whole = [decisive, rest].concat();
        whole.sort();
        assert_eq!(whole, seam::find(&grid, &spread, &route, end), "{grid:?}");
    }
}

#[test]
fn a_lost_run_marks_its_exits_and_lasts_until_the_listed_ones_burn() {
    let lost = replay_of("boj5427", "1\n5 3\n#####\n#@.*#\n###.#\n");
    let note =
        "The exit at row 3, column 4: fire in minute 1, and the runner would need 3 minutes.";
    assert_eq!(lost.story[2], note);
    let far = replay_of("boj4179", "3 7\n#######\n#JF....\n#######\n");
    assert_eq!((far.end, &far.exits[..]), (4, &[13][..]));
    let last = Picture::of(&far, far.end);
    assert_eq!(pixel(&last, 13), Paint::Spread as u8);
    assert!(last.pixels.contains(&(Paint::Exit as u8)));

    for replay in small_replays("boj4179") {
        let mut named = replay.listed_exits().iter().chain(&replay.decisive);
        assert!(named.all(|&index| replay.spread.by(index, replay.end)), "{:?}", replay.grid);
    }
}

#[test]
fn a_runner_shut_in_with_the_fire_is_told_where_and_when_it_ends() {
    let lost = replay_of("boj4179", "3 9\n#########\n#..JF...#\n#########\n");
    let story = [
        "Walls close every way to the rim, and the fire is inside them too.",
        "The runner can get to 3 cells ahead of the fire.",
        "The fire takes the last, at row 2, column 2, in minute 3.",
    ];
    assert_eq!(lost.story, story);
    assert_eq!((lost.end, lost.marked(2).count(), lost.marked(3).count()), (3, 0, 1));
}

#[test]
fn no_mark_in_a_picture_hides_a_swan_or_the_route() {
    let slush = generated("boj3197", "slush", Size { rows: 200, columns: 300 });
    let (picture, route) = (Picture::of(&slush, slush.end), &slush.route);
    assert!(slush.marked(slush.end).count() > 3);
    for swan in slush.grid.find(Kind::Actor) {
        assert_eq!(pixel(&picture, swan), Paint::Actor as u8);
    }
    let between_the_swans = &route[12..route.len() - 12];
    assert!(between_the_swans.iter().all(|&index| pixel(&picture, index) == Paint::Route as u8));
}

#[test]
fn marks_on_the_rim_fit_in_a_picture_at_any_scale() {
    for columns in [3, 18, 19, 72, 73, 1000] {
        let ice = "X".repeat(columns - 2);
        let lake = replay_of("boj3197", &format!("1 {columns}\nL{ice}L"));
        assert_eq!(pixel(&Picture::of(&lake, 0), lake.decisive[0]), Paint::Decisive as u8);
        let row = replay_of("boj4179", &format!("1 {columns}\nJ{}", ".".repeat(columns - 1)));
        assert_eq!(pixel(&Picture::of(&row, 1), 0), Paint::Runner as u8);
    }
}

#[test]
fn terminal_views() {
    for (snapshot, problem, text) in [
        ("escape", "boj5427", "1\n6 4\n######\n#*.@.#\n#.##..\n######\n"),
        ("tie", "boj4179", "4 5\n#####\n#J..#\n###..\n#F..#\n"),
        ("walled_in", "boj4179", "3 4\n###.\n#J#F\n###.\n"),
        ("swans", "boj3197", "3 7\nLXXXXXX\nXXX.XXX\nXXXXXXL\n"),
        ("seam", "boj3197", "3 3\nLXL\n.X.\n.X.\n"),
        ("too_large", "boj3197", &format!("1 200\nL{}L", "X".repeat(198))),
    ] {
        let view = terminal::view(models::find(problem).unwrap(), &replay_of(problem, text));
        insta::assert_snapshot!(snapshot, anstream::adapter::strip_str(&view));
    }
}

#[test]
fn a_title_cannot_break_out_of_the_page() {
    let title = "</script><img src=x>{{script}}<!--";
    let mut page = page::Page::default();
    page.add(1, &replay_of("boj4179", "1 1\nJ")).unwrap();
    let page = page.html(title, 2, Some(title), Some(title)).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    assert_eq!(serde_json::from_str::<serde_json::Value>(data).unwrap()["title"], title);
}

#[test]
fn a_long_run_is_sampled_and_its_frames_add_up_to_the_end() {
    let snake = generated("boj4179", "snake-rows", Size::square(301));
    let (bytes, last) = (animation::gif(&snake).unwrap(), Picture::of(&snake, snake.end));
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let (mut picture, mut frames) = (vec![0; last.pixels.len()], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixels = picture.iter_mut().zip(&*frame.buffer);
        let changes = pixels.filter(|(_, &new)| Some(new) != frame.transparent);
        changes.for_each(|(old, &new)| *old = new);
        frames += 1;
    }
    assert_eq!(frames, 60);
    assert!(picture == last.pixels);
    let paints = [149, 150].map(|row| pixel(&last, snake.grid.index(row, 150)));
    assert_eq!(paints, [Paint::Route as u8, Paint::Wall as u8]);
}
