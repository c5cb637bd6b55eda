//! Costs, states and sizes at the ends of their types: each gives the right answer or a panic.

use grid_core::{Map, FOUR};

const NEVER: i64 = i64::MAX;
const BOTH_WAYS: [[isize; 1]; 2] = [[1], [-1]];

fn road(costs: &[i64]) -> Map<i64, 1> {
    Map::generate([costs.len()], |[at]| costs[at])
}

/// The distance from the first cell to `goal`, which both kinds of cost must agree on.
fn distance(costs: &[i64], goal: usize) -> Option<i64> {
    let road = road(costs);
    let by_cell = road.search(BOTH_WAYS).with_costs(|cost| cost).distance([0], [goal]);
    let by_step = road.search(BOTH_WAYS).with_step_costs(|step| step.to).distance([0], [goal]);
    assert_eq!(by_step, by_cell);
    by_cell
}

#[test]
fn the_greatest_cost_means_never() {
    assert_eq!(distance(&[0, NEVER], 1), None);
    assert_eq!(distance(&[0, 1, NEVER, 1], 3), None);
    assert_eq!(distance(&[NEVER, 1], 1), Some(1));

    let field = Map::generate([2, 3], |point| if point == [0, 1] { NEVER } else { 1 });
    let walk = || field.search(FOUR).with_costs(|cost| cost);
    let expected = [Some(0), None, Some(4), Some(1), Some(2), Some(3)];
    assert_eq!(walk().distances([0, 0]).cells(), expected);
    assert_eq!(walk().route([0, 0], [0, 2]).unwrap().points.len(), 5);
    assert_eq!(walk().breaking(1).spread([0, 0]).reached, 5);
    assert_eq!(walk().with_states(2, |step| Some(1 - step.state)).spread([0, 0]).farthest, 4);
}

#[test]
fn a_step_that_is_never_taken_leaves_its_cell_to_others() {
    let field = Map::filled([2, 2], ());
    let cost = |distance, way| if distance == 0 && way == 3 { NEVER } else { 1 };
    let barred = field.search(FOUR).with_step_costs(|step| cost(step.distance, step.way));
    assert_eq!(barred.distance([0, 0], [0, 1]), Some(3));
}

#[test]
fn every_distance_that_fits_is_exact() {
    for last in 1..40 {
        assert_eq!(distance(&[0, i64::MAX - last - 1, 1, last], 3), Some(i64::MAX));
        assert_eq!(distance(&[0, i64::MAX - 50, last, 0], 3), Some(i64::MAX - 50 + last));
    }
}

#[test]
fn a_sum_that_is_not_needed_may_be_too_large() {
    let huge = i64::MAX - 1;
    let fork = road(&[huge, 5, 0, 7, 9]);
    assert_eq!(fork.search(BOTH_WAYS).with_costs(|cost| cost).distance([2], [4]), Some(16));
    let pair = road(&[huge, huge]);
    let there_and_back = pair.search(BOTH_WAYS).only_if(|_| true).with_step_costs(|step| step.to);
    assert_eq!(there_and_back.spread([0]).farthest, huge);
}

#[test]
#[should_panic(expected = "a distance does not fit i64")]
fn a_small_cost_past_the_limit_panics() {
    road(&[0, i64::MAX - 1, 2]).search(BOTH_WAYS).with_costs(|cost| cost).distance([0], [2]);
}

#[test]
#[should_panic(expected = "a distance does not fit i64")]
fn a_large_step_past_the_limit_panics() {
    road(&[0; 3]).search(BOTH_WAYS).with_step_costs(|_| i64::MAX - 1).distances([0]);
}

#[test]
#[should_panic(expected = "a cost is negative")]
fn a_negative_cell_panics() {
    road(&[0, 1, -20, 5]).search(BOTH_WAYS).with_costs(|cost| cost).distance([0], [3]);
}

#[test]
fn a_cell_that_is_out_of_reach_needs_no_cost() {
    let road = road(&[0, 1, 9, 2]);
    let search = road.search(BOTH_WAYS).through(|cell| cell != 9);
    assert_eq!(search.with_costs(|cell| [0, 1][cell as usize]).distance([0], [1]), Some(1));
}

#[test]
#[should_panic(expected = "a cost is negative")]
fn a_negative_step_to_a_settled_cell_panics() {
    let road = road(&[0; 3]);
    road.search([[1], [2], [-1]]).with_step_costs(|step| [1, 2, -5][step.way]).distances([0]);
}

#[test]
fn a_cell_that_is_never_entered_needs_no_cost() {
    let road = road(&[-1, 2, -1]);
    let walk = || road.search(BOTH_WAYS).with_costs(|cost| cost);
    assert_eq!(walk().through(|cost| cost >= 0).distance([0], [1]), Some(2));
    assert_eq!(walk().only_if(|step| step.to >= 0).route([0], [1]).unwrap().distance, 2);
}

#[test]
#[should_panic(expected = "too high a state")]
fn a_state_whose_index_would_wrap_panics() {
    // The layout has an even length, so this state's index would wrap to that of state 0.
    road(&[0; 2]).search(BOTH_WAYS).with_states(2, |_| Some(usize::MAX / 2 + 1)).spread([0]);
}

#[test]
#[should_panic(expected = "too many cells")]
fn a_side_that_would_wrap_panics() {
    _ = Map::filled([usize::MAX], ()).search(BOTH_WAYS);
}

#[test]
#[should_panic(expected = "too many cells")]
fn a_move_that_would_wrap_panics() {
    _ = Map::filled([2, 2], ()).search([[isize::MIN, 0]]);
}
