use super::*;
use crate::testing::{on_both_kernels, Picture, Random, Stage, Traced};
use crate::Size;

/// Checks `joined` and a bare dive against a queue search, and returns how `joined` went.
fn check(picture: &Picture, start: Cell, goal: Cell) -> Traced<bool> {
    let expected = picture.distances(&[start])[goal.row][goal.column].is_some();
    let open = picture.board(|symbol| symbol != b'#');
    let traced = on_both_kernels(|| joined(&open, start, goal));
    assert_eq!(traced.result, expected, "{start:?} {goal:?}\n{picture}");
    if open.contains(start) && open.contains(goal) {
        let dive = || {
            dispatch!(|kernel| {
                let mut flood = Flood { kernel, dry: Sheet::of(kernel, &open) };
                flood.dive(Water::at(start, &flood.dry), Water::at(goal, &flood.dry))
            })
        };
        assert_eq!(on_both_kernels(dive).result, expected, "dive {start:?} {goal:?}\n{picture}");
    }
    traced
}

#[test]
fn small_grids_are_settled_nearby() {
    let (mut random, mut outcomes) = (Random(7), [0; 2]);
    for _ in 0..400 {
        let picture = Picture::any(&mut random);
        let (start, goal) = (picture.any_cell(&mut random), picture.any_cell(&mut random));
        let Traced { result, stages } = check(&picture, start, goal);
        outcomes[usize::from(result)] += usize::from(stages == [Stage::SettledNearby]);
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
        let Traced { result, stages } = check(&picture, start, goal);
        outcomes[usize::from(result)] += usize::from(stages.contains(&Stage::CrossedChannel));
    }
    assert!(outcomes.iter().all(|&count| count > 2), "{outcomes:?}");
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
        assert!(check(&picture, start, goal).result);
    }
}

#[test]
fn a_dive_through_open_water_drops_what_is_stale() {
    // The one gap in the ice is where a dive looks last.
    let mut picture = Picture(vec![vec![b'.'; 600]; 340]);
    picture.0.iter_mut().skip(1).for_each(|row| row[100] = b'#');
    let (start, goal) = (Cell::new(40, 590), Cell::new(339, 0));
    let stages = vec![Stage::Dived, Stage::CrossedChannel, Stage::DroppedStale];
    assert_eq!(check(&picture, start, goal), Traced { result: true, stages });
}
