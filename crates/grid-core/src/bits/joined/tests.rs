use super::*;
use crate::bits::kernel::portable::PORTABLE;
use crate::testing::{Picture, Random};
use crate::Size;

/// Checks `joined` and a bare dive against a queue search, and returns the answer.
fn check(picture: &Picture, start: Cell, goal: Cell) -> bool {
    let expected = picture.distances(&[start])[goal.row][goal.column].is_some();
    let open = picture.board(|symbol| symbol != b'#');
    let found = joined(&open, start, goal);
    assert_eq!(found, expected, "{start:?} {goal:?}\n{picture}");
    if open.contains(start) && open.contains(goal) {
        let dive = || {
            dispatch!(|kernel| {
                let (mut flood, [start, goal]) = flood_of(kernel, picture, [start, goal]);
                flood.dive(&mut vec![start], goal)
            })
        };
        assert_eq!(dive(), expected, "dive {start:?} {goal:?}\n{picture}");
    }
    found
}

fn flood_of<T: Tile>(kernel: T, picture: &Picture, ends: [Cell; 2]) -> (Flood<T>, [Water; 2]) {
    let dry = Sheet::of(kernel, &picture.board(|symbol| symbol != b'#'));
    let ends = ends.map(|cell| Water::at(cell, &dry));
    (Flood { kernel, dry }, ends)
}

fn is_settled_nearby(picture: &Picture, start: Cell, goal: Cell) -> bool {
    let (mut flood, [start, goal]) = flood_of(PORTABLE, picture, [start, goal]);
    flood.settle_nearby(start, goal).is_some()
}

#[test]
fn small_grids_are_settled_nearby() {
    let (mut random, mut outcomes) = (Random(7), [0; 2]);
    for _ in 0..400 {
        let picture = Picture::any(&mut random);
        let (start, goal) = (picture.any_cell(&mut random), picture.any_cell(&mut random));
        let is_open = picture.at(start) != b'#' && picture.at(goal) != b'#';
        let is_settled = is_open && is_settled_nearby(&picture, start, goal);
        outcomes[usize::from(check(&picture, start, goal))] += usize::from(is_settled);
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}

#[test]
fn a_dive_crosses_channels_with_holes_and_blocks() {
    let (mut random, mut outcomes) = (Random(8), [0; 2]);
    for round in 0..60 {
        let mut picture = Picture::snake(Size::new(64, 200), 1 + round % 3 / 2);
        picture.scatter(b'.', random.pick(&[0, 2, 10]), &mut random);
        picture.scatter(b'#', random.pick(&[0, 2, 10]), &mut random);
        let (start, mut goal) = (Cell::new(1, 1), Cell::new(61, 1 + random.below(198)));
        if random.below(2) == 0 {
            (picture, goal) = (picture.turned(), Cell::new(goal.column, goal.row));
        }
        let needs_a_dive = !is_settled_nearby(&picture, start, goal);
        outcomes[usize::from(check(&picture, start, goal))] += usize::from(needs_a_dive);
    }
    assert!(outcomes.iter().all(|&count| count > 2), "{outcomes:?}");
}

#[test]
fn a_straight_channel_is_crossed_in_one_go() {
    let (channel, ends) = (Picture(vec![vec![b'.'; 100]]), [Cell::new(0, 0), Cell::new(0, 96)]);
    let (mut flood, [start, last_tile]) = flood_of(PORTABLE, &channel, ends);
    let (wet, mut waiting) = (flood.fill(start), Vec::new());
    flood.pass_on(start, wet, Direction::East, &mut waiting);
    assert_eq!(waiting[0].slot, last_tile.slot);
}

#[test]
fn a_dive_finds_what_branches_off_between_two_tiles() {
    // In each tile an arm of the channel reaches back to the west edge. The goal is beyond one.
    let mut picture = Picture(vec![vec![b'#'; 96]; 16]);
    picture.0[4].fill(b'.');
    for left in (16..96).step_by(16) {
        picture.0[4..9].iter_mut().for_each(|row| row[left + 2] = b'.');
        picture.0[8][left..left + 2].fill(b'.');
    }
    (picture.0[4][0], picture.0[8][47]) = (b'S', b'G');
    for mut picture in picture.facing_each_way() {
        let (start, goal) = (picture.take(b'S'), picture.take(b'G'));
        assert!(check(&picture, start, goal));
    }
}

#[test]
fn a_dive_through_open_water_drops_what_is_stale() {
    // The one gap in the ice is where a dive looks last.
    let mut picture = Picture(vec![vec![b'.'; 600]; 340]);
    picture.0.iter_mut().skip(1).for_each(|row| row[100] = b'#');
    let (start, goal) = (Cell::new(40, 590), Cell::new(339, 0));
    assert!(check(&picture, start, goal) && !is_settled_nearby(&picture, start, goal));
    let (mut flood, [start, goal]) = flood_of(PORTABLE, &picture, [start, goal]);
    let mut waiting = vec![start];
    flood.dive(&mut waiting, goal);
    // The capacity shows how high the stack grew.
    assert!((PILE..=2 * PILE).contains(&waiting.capacity()), "{}", waiting.capacity());
}
