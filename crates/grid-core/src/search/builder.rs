//! A search, and the clauses that describe it.

use super::layout::Layout;
use super::rule::{Breaking, BreakingMark, Plain, States};
use super::step::{Step, Stepper};
use super::walk::{Walk, OPEN, WALL};
use super::weights::{CellCosts, EndingIn, StepCosts, Unweighted};
use crate::Map;

/// A way of walking on a [`Map`]. [`Map::search`] starts one, clauses in this order refine it, and
/// a question runs it and uses it up. To ask again, build it again or clone it.
///
/// | clause | |
/// |---|---|
/// | where one may go | [`through`](Self::through) |
/// | at most one rule | [`breaking`](Self::breaking), [`only_if`](Self::only_if), [`with_states`](Self::with_states) |
/// | at most one kind of cost | [`with_costs`](Self::with_costs), [`with_step_costs`](Self::with_step_costs) |
/// | the states at the two ends | [`starting_in`](Self::starting_in), [`ending_in`](Self::ending_in) |
///
/// | question | |
/// |---|---|
/// | to the nearest goal | [`distance`](Self::distance), [`route`](Self::route), [`connects`](Self::connects) |
/// | to everywhere | [`distances`](Self::distances), [`spread`](Self::spread) |
/// | which cells hang together | [`regions`](Self::regions), [`regions_by`](Self::regions_by) |
///
/// A question takes O(cells × states × moves) time. A search takes a byte a cell, another for each
/// state of a cell, and a copy of the map for each rule or cost that looks at cells.
///
/// ```
/// # use grid_core::{Input, FOUR};
/// let maze = Input::new("S#G\n...".as_bytes()).letter_map([2, 3], b".#SG")?;
/// let walk = maze.search(FOUR).through(|cell| cell != b'#');
/// assert_eq!(walk.clone().distance(b'S', b'G'), Some(4));
/// assert_eq!(walk.breaking(1).distance(b'S', b'G'), Some(2));
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search<'a, T, const D: usize, const N: usize, R = Plain, P = Unweighted> {
    pub(super) map: &'a Map<T, D>,
    pub(super) layout: Layout<D>,
    pub(super) walk: Walk<N>,
    pub(super) rule: R,
    pub(super) weights: P,
}

impl<T: Copy, const D: usize> Map<T, D> {
    /// Starts a [`Search`] in which every cell is open and each of the `moves` costs 1.
    ///
    /// Give [`FOUR`](crate::FOUR), [`EIGHT`](crate::EIGHT), [`SIX`](crate::SIX),
    /// [`KNIGHT`](crate::KNIGHT) or your own. A move jumps over what lies between, and one of all
    /// zeros waits. O(cells).
    ///
    /// # Panics
    /// If the map, with each side longer by the longest move along it, has 2³⁰ cells or more.
    ///
    /// ```
    /// let board = grid_core::Map::filled([3, 5], ());
    /// let down_or_leap = board.search([[1, 0], [0, 2]]);
    /// assert_eq!(down_or_leap.clone().distance([0, 0], [2, 4]), Some(4));
    /// assert_eq!(down_or_leap.distance([0, 0], [2, 3]), None);
    /// ```
    pub fn search<const N: usize>(&self, moves: [[isize; D]; N]) -> Search<'_, T, D, N> {
        let layout = Layout::new(self.sides, &moves);
        let walk = Walk::new(layout, moves);
        Search { map: self, layout, walk, rule: Plain, weights: Unweighted }.through(|_| true)
    }
}

impl<'a, T: Copy, const D: usize, const N: usize, P> Search<'a, T, D, N, Plain, P> {
    /// Makes a wall of each cell that is not `open`, in place of any earlier `through`. A goal must
    /// be open to be reached, but a start need not be. O(cells), and never panics.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let maze = Input::new("010".as_bytes()).digit_map([1, 3], 0..=1)?;
    /// assert_eq!(maze.search(FOUR).through(|cell| cell == 0).distance([0, 0], [0, 2]), None);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn through(mut self, open: impl Fn(T) -> bool) -> Self {
        let mark = |cell| if open(cell) { OPEN } else { WALL };
        self.layout.paint(self.map, &mut self.walk.marks, mark);
        self
    }

    /// Lets a route enter up to `limit` walls. It is faster than counting them in a state, as a
    /// cell is visited again only with fewer walls broken. O(cells).
    ///
    /// # Panics
    /// If `limit` is over 126. [`with_states`](Self::with_states) can count further.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let maze = Input::new("01010".as_bytes()).digit_map([1, 5], 0..=1)?;
    /// let walk = |limit| maze.search(FOUR).through(|cell| cell == 0).breaking(limit);
    /// assert_eq!(walk(1).distance([0, 0], [0, 4]), None);
    /// assert_eq!(walk(2).distance([0, 0], [0, 4]), Some(4));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn breaking(mut self, limit: usize) -> Search<'a, T, D, N, Breaking, P> {
        assert!(limit <= 126, "cannot break {limit} walls: count them with `with_states`");
        for mark in &mut self.walk.marks {
            *mark = BreakingMark(*mark).allowing(limit).0;
        }
        let Search { map, layout, walk, weights, .. } = self;
        Search { map, layout, walk, rule: Breaking, weights }
    }

    /// Allows only the steps that are `allowed`. A rule that reads [`Step::distance`] must never
    /// favour coming later, as a cell is left only at the first arrival. O(cells), and never
    /// panics.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let hall = Input::new("S...F".as_bytes()).letter_map([1, 5], b".SF")?;
    /// let fire = hall.search(FOUR).distances(b'F');
    /// let run = hall.search(FOUR).only_if(|step| fire[step.point] > Some(step.distance + 1));
    /// assert_eq!(run.spread(b'S').reached, 2);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    #[allow(clippy::type_complexity)]
    pub fn only_if(
        self,
        allowed: impl Fn(Step<T, D>) -> bool + Clone,
    ) -> Search<'a, T, D, N, States<T, D, impl Fn(Step<T, D>) -> Option<usize> + Clone>, P> {
        self.with_states(1, move |step| allowed(step).then_some(0))
    }

    /// Gives the walker a state below `count`, such as the keys held or the way faced. `next`
    /// returns the state after a step, or `None` to forbid the step. A route starts in state 0 and
    /// ends in any, unless [`starting_in`](Self::starting_in) or [`ending_in`](Self::ending_in)
    /// follows. O(cells × count).
    ///
    /// # Panics
    /// If `count` is 0 or does not fit `u32`. A question panics if `next` returns a state that is
    /// not below it.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let hall = Input::new("k.SDG".as_bytes()).letter_map([1, 5], b".SGkD")?;
    /// let walk = hall.search(FOUR).with_states(2, |step| match step.to {
    ///     b'k' => Some(1),
    ///     b'D' if step.state == 0 => None,
    ///     _ => Some(step.state),
    /// });
    /// assert_eq!(walk.distance(b'S', b'G'), Some(6));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn with_states<F: Fn(Step<T, D>) -> Option<usize>>(
        self,
        count: usize,
        next: F,
    ) -> Search<'a, T, D, N, States<T, D, F>, P> {
        assert!(matches!(u32::try_from(count), Ok(1..)), "cannot search {count} states");
        let Search { map, layout, walk, weights, .. } = self;
        let (stepper, seen) =
            (Stepper::new(layout, map), vec![false; layout.length.saturating_mul(count)]);
        let rule = States { stepper, seen, count, first: 0, next };
        Search { map, layout, walk, rule, weights }
    }
}

impl<'a, T, const D: usize, const N: usize, F, P> Search<'a, T, D, N, States<T, D, F>, P> {
    /// Starts every route in `state`. O(1).
    ///
    /// # Panics
    /// If `state` is not below the count of states.
    ///
    /// ```
    /// # use grid_core::{Map, FOUR};
    /// let road = Map::filled([1, 9], ());
    /// let drive = road.search(FOUR).with_states(4, |step| step.state.checked_sub(1));
    /// assert_eq!(drive.starting_in(3).spread([0, 0]).reached, 4);
    /// ```
    pub fn starting_in(mut self, state: usize) -> Self {
        assert!(state < self.rule.count, "there is no state {state}");
        self.rule.first = state;
        self
    }

    /// Counts a cell as reached only in `state`, such as with everything collected. It is the last
    /// clause. O(1).
    ///
    /// # Panics
    /// If `state` is not below the count of states.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let hall = Input::new("k.SG".as_bytes()).letter_map([1, 4], b".SGk")?;
    /// let walk = hall.search(FOUR).with_states(2, |step| Some(step.state | usize::from(step.to == b'k')));
    /// assert_eq!(walk.ending_in(1).distance(b'S', b'G'), Some(5));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn ending_in(self, state: usize) -> Search<'a, T, D, N, States<T, D, F>, EndingIn<P>> {
        assert!(state < self.rule.count, "there is no state {state}");
        let Search { map, layout, walk, rule, weights } = self;
        Search { map, layout, walk, rule, weights: EndingIn { state, weights } }
    }
}

impl<'a, T: Copy, const D: usize, const N: usize, R> Search<'a, T, D, N, R, Unweighted> {
    /// Makes a step cost `cost(cell)` for the cell that it enters, so a start's own cell is free.
    /// A cell that costs `i64::MAX` is never entered. O(cells); a question pays O(log n) more for a
    /// cost of 16 or over.
    ///
    /// # Panics
    /// A question panics if it gets to a distance that does not fit `i64`, or to a cell with a
    /// negative cost. It asks the cost of no cell beyond the nearest goal.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let cave = Input::new("591\n111".as_bytes()).digit_map([2, 3], 0..=9)?;
    /// assert_eq!(cave.search(FOUR).with_costs(i64::from).distance([0, 0], [0, 2]), Some(4));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn with_costs<F: Fn(T) -> i64>(self, cost: F) -> Search<'a, T, D, N, R, CellCosts<T, F>> {
        let Search { map, layout, walk, rule, .. } = self;
        let weights = CellCosts { cells: layout.cells_by_spot(map), cost };
        Search { map, layout, walk, rule, weights }
    }

    /// Makes a step cost `cost(step)`, for a cost that depends on more than the cell entered, such
    /// as a turn or a climb. It is slower than [`with_costs`](Self::with_costs), and is asked about
    /// a step before the rule is. It must not favour coming later or with more walls broken. A step
    /// that costs `i64::MAX` is never taken. O(cells); a question pays a byte a cell more, and
    /// O(log n) more for a cost of 16 or over.
    ///
    /// # Panics
    /// A question panics if it gets to a distance that does not fit `i64`, or tries a step with a
    /// negative cost. It tries none from beyond the nearest goal.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let hills = Input::new("1729".as_bytes()).digit_map([1, 4], 0..=9)?;
    /// let hike = hills.search(FOUR).with_step_costs(|step| step.to.saturating_sub(step.from).into());
    /// assert_eq!(hike.distance([0, 0], [0, 3]), Some(13));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn with_step_costs<F: Fn(Step<T, D>) -> i64>(
        self,
        cost: F,
    ) -> Search<'a, T, D, N, R, StepCosts<T, D, F>> {
        let Search { map, layout, walk, rule, .. } = self;
        let weights = StepCosts { stepper: Stepper::new(layout, map), cost };
        Search { map, layout, walk, rule, weights }
    }
}
