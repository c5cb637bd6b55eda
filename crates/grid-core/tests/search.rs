//! Every rule at all weights, and regions, against slow searches over plain coordinates.

mod random;

use grid_core::{Map, Point, Step, EIGHT, FOUR, KNIGHT, SIX};
use random::Random;
use std::collections::{BTreeMap, BTreeSet};

/// Cells are 0 to 4, and 0 is a wall.
fn is_open(cell: u8) -> bool {
    cell != 0
}

fn any_map<const D: usize>(random: &mut Random, sides: &[usize]) -> Map<u8, D> {
    let mix = Vec::from_iter((0..=random.below(9)).map(|_| random.below(5) as u8));
    Map::generate([(); D].map(|()| random.pick(sides)), |_| random.pick(&mix))
}

fn any_point<const D: usize>(random: &mut Random, map: &Map<u8, D>) -> Point<D> {
    map.sides().map(|side| random.below(side))
}

fn any_moves<const D: usize>(random: &mut Random) -> [[isize; D]; 5] {
    [[(); D]; 5].map(|by| by.map(|()| random.pick(&[-7, -2, -1, -1, 0, 0, 0, 1, 1, 3])))
}

fn moved<const D: usize>(map: &Map<u8, D>, point: Point<D>, by: [isize; D]) -> Option<Point<D>> {
    let to: Point<D> = std::array::from_fn(|axis| (point[axis] as isize + by[axis]) as usize);
    to.iter().zip(map.sides()).all(|(&at, side)| at < side).then_some(to)
}

/// What the slow search knows of a step.
#[derive(Clone, Copy)]
struct Stride {
    from: u8,
    to: u8,
    row: usize,
    way: usize,
    state: usize,
}

fn stride<const D: usize>(Step { from, to, point, way, state, .. }: Step<u8, D>) -> Stride {
    Stride { from, to, row: point[0], way, state }
}

struct Case<const D: usize, const N: usize> {
    map: Map<u8, D>,
    moves: [[isize; D]; N],
    starts: Vec<Point<D>>,
    goals: Vec<Point<D>>,
}

/// How the slow search walks.
struct Laws<'a> {
    first: usize,
    last: Option<usize>,
    next: &'a dyn Fn(Stride) -> Option<usize>,
    cost: &'a dyn Fn(Stride) -> i64,
}

type Reached<const D: usize> = BTreeMap<(Point<D>, usize), i64>;

impl<const D: usize, const N: usize> Case<D, N> {
    /// All that is one step on from `reached`.
    fn step(&self, laws: &Laws, reached: &Reached<D>) -> Reached<D> {
        let mut onward = Reached::new();
        for (&(point, state), distance) in reached {
            for (way, &by) in self.moves.iter().enumerate() {
                let Some(to) = moved(&self.map, point, by) else { continue };
                let step =
                    Stride { from: self.map[point], to: self.map[to], row: to[0], way, state };
                if let Some(state) = (laws.next)(step) {
                    let least = onward.entry((to, state)).or_insert(i64::MAX);
                    *least = (distance + (laws.cost)(step)).min(*least);
                }
            }
        }
        onward
    }

    fn least(laws: &Laws, reached: &Reached<D>, point: Point<D>) -> Option<i64> {
        let states = laws.last.map_or((0, usize::MAX), |last| (last, last));
        reached.range((point, states.0)..=(point, states.1)).map(|(_, &distance)| distance).min()
    }

    /// Bellman and Ford's search.
    fn distances(&self, laws: &Laws) -> Map<Option<i64>, D> {
        let mut best = Reached::from_iter(self.starts.iter().map(|&at| ((at, laws.first), 0)));
        let mut changed = best.clone();
        while !changed.is_empty() {
            changed = self.step(laws, &changed);
            changed.retain(|node, distance| best.get(node).map_or(true, |old| *distance < *old));
            best.extend(&changed);
        }
        Map::generate(self.map.sides(), |point| Self::least(laws, &best, point))
    }

    /// The least cost of walking exactly these points, if that is allowed.
    fn cost_of(&self, laws: &Laws, points: &[Point<D>]) -> Option<i64> {
        let mut reached = Reached::from([((points[0], laws.first), 0)]);
        for &point in &points[1..] {
            reached = self.step(laws, &reached);
            reached.retain(|node, _| node.0 == point);
        }
        Self::least(laws, &reached, *points.last()?)
    }
}

/// Asks a search every question. Its type cannot be named, so this is a macro.
macro_rules! check {
    ($case:expr, $search:expr, $laws:expr) => {
        let (case, search, laws) = (&$case, $search, $laws);
        let (starts, goals) = (|| case.starts.clone(), || case.goals.clone());
        let (expected, about) = (case.distances(&laws), (&case.map, case.moves, starts(), goals()));
        assert_eq!(search.clone().distances(starts()), expected, "{about:?}");

        let (spread, reached) =
            (search.clone().spread(starts()), expected.cells().iter().flatten());
        assert_eq!(spread.reached, reached.clone().count(), "{about:?}");
        assert_eq!(spread.farthest, *reached.max().unwrap_or(&0), "{about:?}");

        let nearest = case.goals.iter().filter_map(|&goal| expected[goal]).min();
        assert_eq!(search.clone().distance(starts(), goals()), nearest, "{about:?}");
        let route = search.route(starts(), goals());
        assert_eq!(route.as_ref().map(|route| route.distance), nearest, "{about:?}");
        if let Some(points) = route.map(|route| route.points) {
            assert!(starts().contains(&points[0]) && goals().contains(points.last().unwrap()));
            assert_eq!(case.cost_of(&laws, &points), nearest, "{points:?} {about:?}");
        }
    };
}

fn check_paths<const D: usize, const N: usize>(random: &mut Random, moves: [[isize; D]; N]) {
    let map = any_map(random, if D == 3 { &[1, 2, 4] } else { &[1, 2, 3, 6, 9] });
    let mut points =
        || (0..random.pick(&[0, 1, 1, 1, 2, 4])).map(|_| any_point(random, &map)).collect();
    let case = Case { starts: points(), goals: points(), map: map.clone(), moves };
    let prices = [(); 5].map(|()| random.pick(&[0, 0, 1, 2, 9, 15, 16, 17, 31, 32, 1 << 40]));
    let by_cell = move |cell: u8| prices[usize::from(cell)];
    let by_step = move |Stride { from, to, row, way, state }| {
        prices[(usize::from(from + to) + way + row) % 5] + state as i64
    };
    macro_rules! at_each_pace {
        ($search:expr, $first:expr, $last:expr, $next:expr $(, $ending:expr)?) => {
            let next = $next;
            let laws = |cost| Laws { first: $first, last: $last, next: &next, cost };
            let (even, of_cell) = (|_| 1, |step: Stride| by_cell(step.to));
            check!(case, $search$(.ending_in($ending))?, laws(&even));
            check!(case, $search.with_costs(by_cell)$(.ending_in($ending))?, laws(&of_cell));
            check!(case, $search.with_step_costs(|step| by_step(stride(step)))$(.ending_in($ending))?, laws(&by_step));
        };
    }
    let walk = || map.search(moves).through(is_open);
    at_each_pace!(map.search(moves), 0, None, |_| Some(0));
    at_each_pace!(walk(), 0, None, |step: Stride| is_open(step.to).then_some(0));

    let climb = |step: Stride| step.to <= step.from + 1;
    let next = |step: Stride| (is_open(step.to) && climb(step)).then_some(0);
    at_each_pace!(walk().only_if(|step| climb(stride(step))), 0, None, next);

    let turn = |Stride { to, state, way, .. }| (to != 4 || state != 0).then_some((state + way) % 3);
    let (first, last) = (random.below(3), random.below(3));
    let stated = || walk().with_states(3, |step| turn(stride(step)));
    let next = |step: Stride| turn(step).filter(|_| is_open(step.to));
    at_each_pace!(stated(), 0, None, next);
    at_each_pace!(stated().starting_in(first), first, Some(last), next, last);

    let limit = random.pick(&[0, 1, 1, 2, 3]);
    let broken = |step: Stride| step.state + usize::from(!is_open(step.to));
    let next = |step| Some(broken(step)).filter(|&walls| walls <= limit);
    at_each_pace!(walk().breaking(limit), 0, None, next);
}

#[test]
fn paths_agree_with_a_slow_search() {
    let random = &mut Random(1);
    for _ in 0..80 {
        let (plane, space) = (any_moves::<2>(random), any_moves::<3>(random));
        check_paths(random, [FOUR[0], FOUR[1], FOUR[2], FOUR[3], plane[0]]);
        check_paths(random, plane);
        check_paths(random, space);
    }
}

/// Labels by flooding along the moves, forwards and back.
fn flooded<const D: usize>(
    map: &Map<u8, D>,
    moves: &[[isize; D]],
    same: fn(u8, u8) -> bool,
) -> Map<Option<usize>, D> {
    let (mut labels, mut count) = (map.mapped(|_| None), 0);
    for first in map.points().filter(|&point| is_open(map[point])) {
        let mut stack = Vec::from_iter(labels[first].is_none().then_some(first));
        count += stack.len();
        while let Some(point) = stack.pop() {
            if labels[point].replace(count - 1).is_none() {
                let both_ways = moves.iter().flat_map(|by| [*by, by.map(|along| -along)]);
                let beside = both_ways.filter_map(|by| moved(map, point, by));
                stack.extend(beside.filter(|&to| is_open(map[to]) && same(map[point], map[to])));
            }
        }
    }
    labels
}

fn check_regions<const D: usize, const N: usize>(random: &mut Random, moves: [[isize; D]; N]) {
    let map = any_map(random, if D == 3 { &[1, 2, 5, 17] } else { &[1, 2, 3, 9, 63, 64, 65, 130] });
    let search = || map.search(moves).through(is_open);
    let near: fn(u8, u8) -> bool = |a, b| a.abs_diff(b) == 1;
    let equal: fn(u8, u8) -> bool = |a, b| a == b;
    for (regions, expected) in [
        (search().regions(), flooded(&map, &moves, |_, _| true)),
        (search().regions_by(near), flooded(&map, &moves, near)),
        (search().regions_by(equal), flooded(&map, &moves, equal)),
    ] {
        assert_eq!(regions.labels(), expected, "{map:?} {moves:?}");
        let mut sizes = BTreeMap::new();
        expected.cells().iter().flatten().for_each(|label| *sizes.entry(label).or_insert(0) += 1);
        assert_eq!(regions.count(), sizes.len());
        assert!(regions.sizes().eq(sizes.into_values()), "{map:?} {moves:?}");
    }
}

#[test]
fn regions_agree_with_a_flood() {
    let random = &mut Random(2);
    for _ in 0..30 {
        check_regions(random, FOUR);
        check_regions(random, EIGHT);
        check_regions(random, SIX);
        let (line, plane) = (any_moves::<1>(random), any_moves::<2>(random));
        check_regions(random, line);
        check_regions(random, plane);
    }
}

#[test]
fn connects_agrees_with_distance_for_any_moves() {
    let random = &mut Random(3);
    let mut outcomes = [0; 2];
    for _ in 0..1500 {
        let map = any_map(random, &[1, 2, 3, 17, 65]);
        let [_, any @ ..] = any_moves(random);
        let mut nearly = FOUR;
        nearly[random.below(4)] = any[0];
        let moves = random.pick(&[FOUR, [[0, 1], [1, 0], [0, -1], [-1, 0]], nearly, any]);
        let (start, goal) = (any_point(random, &map), any_point(random, &map));
        let search = || map.search(moves).through(is_open);
        let expected = search().distance(start, goal).is_some();
        let found = search().connects(start, goal);
        assert_eq!(found, expected, "{map:?} {moves:?} {start:?} {goal:?}");
        outcomes[usize::from(expected)] += 1;
        let king = || map.search(EIGHT).through(is_open);
        assert_eq!(king().connects(start, goal), king().distance(start, goal).is_some());
    }
    assert!(Map::filled([3], ()).search([[1], [-1], [2], [-2]]).connects([0], [2]));
    let layers = [[0, 0, 1], [0, 0, -1], [1, 0, 0], [-1, 0, 0]];
    assert!(!Map::filled([2, 2, 2], ()).search(layers).connects([0, 0, 0], [0, 1, 0]));
    assert!(outcomes.iter().all(|&count| count > 250), "{outcomes:?}");
}

#[test]
fn a_cell_stands_for_all_the_points_that_hold_it() {
    let random = &mut Random(4);
    for _ in 0..200 {
        let map: Map<u8, 3> = any_map(random, &[1, 2, 5]);
        let listed = Vec::from_iter(map.points().filter(|&point| map[point] == 1));
        assert_eq!(map.points_of(1), listed);
        assert_eq!(map.count_where(|cell| cell == 1), listed.len());
        assert_eq!(map.search(SIX).distances(1), map.search(SIX).distances(listed));
    }
}

#[test]
fn the_named_moves_are_all_those_of_their_length() {
    fn around<const D: usize, const N: usize>(moves: [[isize; D]; N], squares: &[usize]) {
        let map = Map::filled([5; D], ());
        let square = |point: &Point<D>| point.iter().map(|at| at.abs_diff(2).pow(2)).sum();
        let expected = map.points().filter(|point| squares.contains(&square(point)));
        assert_eq!(BTreeSet::from_iter(map.around([2; D], moves)), BTreeSet::from_iter(expected));
    }
    around(FOUR, &[1]);
    around(EIGHT, &[1, 2]);
    around(SIX, &[1]);
    around(KNIGHT, &[5]);
}

#[test]
fn a_step_knows_the_distance_before_it() {
    let road = Map::filled([9], 2);
    let limited = || road.search([[1]]).only_if(|step| step.distance < 6);
    assert_eq!(limited().spread([0]).reached, 7);
    assert_eq!(limited().with_costs(i64::from).spread([0]).reached, 4);
    assert_eq!(limited().with_step_costs(|step| step.distance + 1).spread([0]).farthest, 7);
}

#[test]
fn the_highest_limit_breaks_that_many_walls() {
    let walls = Map::filled([200], ());
    let spread = walls.search([[1], [-1]]).through(|()| false).breaking(126).spread([0]);
    assert_eq!(spread.farthest, 126);
}

#[test]
fn misuse_panics_with_its_reason() {
    let map = Map::filled([2, 2], ());
    let (walk, stated) = (|| map.search(FOUR), || map.search(FOUR).with_states(2, |_| Some(2)));
    let misuses: [(&str, &dyn Fn()); 11] = [
        ("has no cells", &|| _ = Map::filled([2, 0], ())),
        ("[0, 2] is off a map", &|| map[[0, 2]]),
        ("[0, 2] is off a map", &|| _ = walk().distance([0, 0], [0, 2])),
        ("too many cells", &|| _ = Map::filled([1 << 15, 1 << 15], ()).search([[0, 0]])),
        ("cannot break 127", &|| _ = walk().breaking(127)),
        ("cannot search 0 states", &|| _ = walk().with_states(0, |_| None)),
        ("too high a state", &|| _ = stated().spread([0, 0])),
        ("no state 2", &|| _ = stated().starting_in(2)),
        ("no state 2", &|| _ = stated().ending_in(2)),
        ("negative", &|| _ = walk().with_costs(|()| -1).spread([0, 0])),
        ("negative", &|| _ = walk().with_step_costs(|_| -1).spread([0, 0])),
    ];
    for (reason, misuse) in misuses {
        let panic =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(misuse)).expect_err(reason);
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap();
        assert!(text.contains(reason), "{text}");
    }
}
