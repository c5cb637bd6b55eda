//! The questions about shortest paths. They all run the same search, and differ in what they record.

use super::bitset::Bitset;
use super::builder::Search;
use super::places::Places;
use super::rule::Traced;
use super::walk::{Node, Rule};
use super::weights::Weights;
use crate::{Map, Point};

/// A shortest route, from [`Search::route`]. It takes a point's room for each step.
///
/// ```
/// # use grid_core::{Map, FOUR};
/// let route = Map::filled([1, 3], ()).search(FOUR).route([0, 2], [0, 0]).unwrap();
/// assert_eq!((route.distance, route.points), (2, vec![[0, 2], [0, 1], [0, 0]]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<const D: usize = 2> {
    /// The sum of its steps' costs.
    pub distance: i64,
    /// Every point on it, from the start to the goal.
    pub points: Vec<Point<D>>,
}

/// How far something gets, from [`Search::spread`].
///
/// ```
/// # use grid_core::{Map, FOUR};
/// let spread = Map::filled([2, 3], ()).search(FOUR).spread([0, 0]);
/// assert_eq!((spread.reached, spread.farthest), (6, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// How many cells are reached, the starts included.
    pub reached: usize,
    /// The distance of the farthest of them, or 0 if there is none.
    pub farthest: i64,
}

impl<T, const D: usize, const N: usize, R: Rule, P: Weights> Search<'_, T, D, N, R, P> {
    /// The least distance from any of the `starts` to any of the `goals`, or `None` if there is no
    /// route. It is signed so that `unwrap_or(-1)` will do. See [`Search`] for the cost.
    ///
    /// # Panics
    /// If a point is off the map, or as the clauses say.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let maze = Input::new("S.G#G".as_bytes()).letter_map([1, 5], b".#SG")?;
    /// let walk = maze.search(FOUR).through(|cell| cell != b'#');
    /// assert_eq!(walk.clone().distance(b'S', b'G'), Some(2));
    /// assert_eq!(walk.distance(b'S', maze.corner()).unwrap_or(-1), -1);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn distance<A, B>(
        self,
        starts: impl Places<T, D, A>,
        goals: impl Places<T, D, B>,
    ) -> Option<i64> {
        let is_goal = among(goals.spots(self.map, self.layout))?;
        self.explore(starts, is_goal)
    }

    /// A route of the least [`distance`](Self::distance). Which of several is not promised. It
    /// takes 16 bytes more for each state of a cell that is reached than [`Search`] says.
    ///
    /// # Panics
    /// If a point is off the map, or as the clauses say.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let maze = Input::new("S#\n.G".as_bytes()).letter_map([2, 2], b".#SG")?;
    /// let route = maze.search(FOUR).through(|cell| cell != b'#').route(b'S', b'G').unwrap();
    /// assert_eq!(route.points, [[0, 0], [1, 0], [1, 1]]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn route<A, B>(
        self,
        starts: impl Places<T, D, A>,
        goals: impl Places<T, D, B>,
    ) -> Option<Route<D>> {
        let is_goal = among(goals.spots(self.map, self.layout))?;
        let Search { map, layout, walk, rule, weights } = self;
        let (mut links, mut last) = (Vec::new(), Node::new(0, 0));
        let traced =
            Search { map, layout, walk, rule: Traced { rule, links: &mut links }, weights };
        let distance = traced.explore(starts, |node, distance| {
            last = node;
            is_goal(node, distance)
        })?;
        let mut points = vec![layout.point_of(last.spot())];
        // A node is reached before any that it leads to, so one pass backwards finds them all.
        for link in links.iter().rev() {
            if link.to == last {
                last = link.from;
                points.push(layout.point_of(last.spot()));
            }
        }
        points.reverse();
        Some(Route { distance, points })
    }

    /// The least distance from any of the `starts` to each cell, or `None` where there is no route.
    /// It takes 16 bytes a cell more than [`Search`] says.
    ///
    /// # Panics
    /// If a point is off the map, or as the clauses say.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let maze = Input::new(".F#.".as_bytes()).letter_map([1, 4], b".#F")?;
    /// let fire = maze.search(FOUR).through(|cell| cell != b'#').distances(b'F');
    /// assert_eq!(fire.cells(), [Some(1), Some(0), None, None]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn distances<A>(self, starts: impl Places<T, D, A>) -> Map<Option<i64>, D> {
        let layout = self.layout;
        let mut table = Map::filled(layout.sides, None);
        self.each_cell(starts, |spot, distance| table[layout.point_of(spot)] = Some(distance));
        table
    }

    /// How many cells can be reached from the `starts`, and how far the last is. It keeps no table,
    /// so it is faster than [`distances`](Self::distances). See [`Search`] for the cost.
    ///
    /// # Panics
    /// If a point is off the map, or as the clauses say.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let tomatoes = Input::new("1 0 0 -1 0".as_bytes()).number_map([1, 5], -1..=1)?;
    /// let ripening = tomatoes.search(FOUR).through(|cell| cell == 0).spread(1);
    /// assert_eq!((ripening.reached, ripening.farthest), (3, 2));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn spread<A>(self, starts: impl Places<T, D, A>) -> Spread {
        let mut spread = Spread { reached: 0, farthest: 0 };
        self.each_cell(starts, |_, farthest| {
            spread = Spread { reached: spread.reached + 1, farthest };
        });
        spread
    }

    /// Calls `visit` with the spot and the least distance of each cell, nearest first.
    fn each_cell<A>(self, starts: impl Places<T, D, A>, mut visit: impl FnMut(usize, i64)) {
        let mut visited = Bitset::new(self.layout.length);
        self.explore(starts, |node, distance| {
            if !R::REVISITS || visited.add(node.spot()) {
                visit(node.spot(), distance);
            }
            false
        });
    }

    /// Offers `stop` each node with its distance, nearest first.
    fn explore<A>(
        mut self,
        starts: impl Places<T, D, A>,
        stop: impl FnMut(Node, i64) -> bool,
    ) -> Option<i64> {
        let spots = starts.spots(self.map, self.layout).into_iter();
        let starts = spots.map(|spot| self.rule.start(&mut self.walk.marks[spot], spot)).collect();
        self.weights.run(&mut self.walk, &mut self.rule, starts, stop)
    }
}

/// A test that stops a search at any of `spots`, which are in order, or `None` if there are none.
fn among(spots: Vec<usize>) -> Option<impl Fn(Node, i64) -> bool> {
    // The flags run only from the first spot to the last, so a bounds check rejects most nodes.
    let first = *spots.first()?;
    let mut flags = vec![false; spots.last()? + 1 - first];
    spots.iter().for_each(|spot| flags[spot - first] = true);
    Some(move |node: Node, _| flags.get(node.spot().wrapping_sub(first)) == Some(&true))
}
