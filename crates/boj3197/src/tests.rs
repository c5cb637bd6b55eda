use super::{lake, puddles};
use grid_core::{Board, Cell, Map, Size, FOUR};

/// The statement, word for word: try to swim, then melt.
fn simulate(water: &Board, swan: Cell, other: Cell) -> usize {
    let sides = [water.size().rows, water.size().columns];
    let mut lake = Map::generate(sides, |[row, column]| water.contains(Cell::new(row, column)));
    let [swan, other] = [swan, other].map(|cell| [cell.row, cell.column]);
    let mut days = 0;
    while lake.search(FOUR).through(|is_water| is_water).distance(swan, other).is_none() {
        let is_wet = |point| lake[point] || lake.around(point, FOUR).any(|beside| lake[beside]);
        lake = Map::generate(sides, is_wet);
        days += 1;
    }
    days
}

#[test]
fn melting_and_hopping_agree_with_the_simulation() {
    let mut state = 1u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let mut longest = 0;
    for round in 0..300 {
        let size = Size::new(1 + below(20), 2 + below(70));
        let mut cell = || Cell::new(below(size.rows), below(size.columns));
        let (swan, other, mut water) = (cell(), cell(), Board::new(size));
        let puddles = (0..[0, 1, 3, 10, 100][round % 5]).map(|_| cell());
        puddles.chain([swan, other]).for_each(|cell| water.insert(cell));
        let days = simulate(&water, swan, other);
        assert_eq!(puddles::days_until_meeting(&water, swan, other), Some(days), "{water:?}");
        assert_eq!(lake::days_until_meeting(water, swan, other), days);
        longest = longest.max(days);
    }
    assert!(longest > 20);
}

#[test]
fn hopping_spans_the_largest_lake() {
    let mut water = Board::new(Size::new(Size::MAX_SIDE, Size::MAX_SIDE));
    let (swan, other) = (Cell::new(0, 19_999), Cell::new(19_999, 0));
    water.insert(swan);
    water.insert(other);
    assert_eq!(puddles::days_until_meeting(&water, swan, other), Some(19_999));
}

#[test]
fn hopping_leaves_a_wet_lake_to_melting() {
    let mut water = Board::new(Size::new(1, 3000));
    (0..3000).for_each(|column| water.insert(Cell::new(0, column)));
    assert_eq!(puddles::days_until_meeting(&water, Cell::new(0, 0), Cell::new(0, 1)), None);
}
