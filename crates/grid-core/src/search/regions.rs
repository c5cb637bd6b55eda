//! Regions, 64 cells at a time. A *run* is a stretch of a row that hangs together, and a union-find
//! joins runs, not cells. For each move, one word says which of 64 cells are joined to the cell
//! that far ahead; of the neighbouring joins between the same two runs, only one needs a union.
//! O(cells × moves) to compare, and O(log runs) at worst for each union.

use super::bitset::{bits_of, word_of, Bitset};
use super::builder::Search;
use super::forest::Forest;
use super::layout::Layout;
use super::runs::Runs;
use super::walk::OPEN;
use crate::Map;

/// The regions of a map, from [`Search::regions`] or [`Search::regions_by`]. They are labelled from
/// 0, in the reading order of their first cells. It takes three bits a cell, and four bytes for
/// each stretch of a row that lies in one region.
///
/// ```
/// # use grid_core::{Input, FOUR};
/// let paper = Input::new("1101".as_bytes()).digit_map([1, 4], 0..=1)?;
/// let pictures = paper.search(FOUR).through(|cell| cell == 1).regions();
/// assert_eq!((pictures.count(), pictures.sizes().max()), (2, Some(2)));
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions<const D: usize = 2> {
    layout: Layout<D>,
    open: Bitset,
    runs: Runs,
    forest: Forest,
}

impl<const D: usize> Regions<D> {
    /// How many regions there are. O(cells) at worst, and never panics.
    ///
    /// ```
    /// # use grid_core::{Map, KNIGHT};
    /// assert_eq!(Map::filled([3, 3], ()).search(KNIGHT).regions().count(), 2);
    /// ```
    pub fn count(&self) -> usize {
        self.sizes().count()
    }

    /// The number of cells in each region, in the order of their labels. O(cells) at worst, and
    /// never panics.
    ///
    /// ```
    /// # use grid_core::{Map, KNIGHT};
    /// let regions = Map::filled([3, 3], ()).search(KNIGHT).regions();
    /// assert_eq!(regions.sizes().collect::<Vec<_>>(), [8, 1]);
    /// ```
    pub fn sizes(&self) -> impl Iterator<Item = usize> + '_ {
        self.forest.entries.iter().filter(|&&entry| entry < 0).map(|&entry| -entry as usize)
    }

    /// The label of each cell, or `None` for a wall. O(cells), and never panics.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let paper = Input::new("101".as_bytes()).digit_map([1, 3], 0..=1)?;
    /// let labels = paper.search(FOUR).through(|cell| cell == 1).regions().labels();
    /// assert_eq!(labels.cells(), [Some(0), None, Some(1)]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn labels(&self) -> Map<Option<usize>, D> {
        let labels = self.forest.trees();
        Map::generate(self.layout.sides, |point| {
            let spot = self.layout.spot(point);
            self.open.has(spot).then(|| labels[self.runs.run_at(spot)])
        })
    }
}

impl<T: Copy, const D: usize, const N: usize> Search<'_, T, D, N> {
    /// The groups of open cells that the moves join. A move joins its two cells whichever way it
    /// points. O(cells × moves), times a logarithm at worst, and never panics.
    ///
    /// ```
    /// # use grid_core::{Input, EIGHT, FOUR};
    /// let sea = Input::new("10\n01".as_bytes()).digit_map([2, 2], 0..=1)?;
    /// assert_eq!(sea.search(FOUR).through(|cell| cell == 1).regions().count(), 2);
    /// assert_eq!(sea.search(EIGHT).through(|cell| cell == 1).regions().count(), 1);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn regions(self) -> Regions<D> {
        self.regions_where(|_, _| !0)
    }

    /// As [`regions`](Self::regions), but a move joins two open cells only if they are the `same`.
    ///
    /// `same` must not depend on the order of its cells, and may be asked about any two cells of
    /// the map, walls too. It need not be transitive. It costs a copy of the map more, and never
    /// panics.
    ///
    /// ```
    /// # use grid_core::{Input, FOUR};
    /// let land = Input::new("12378".as_bytes()).digit_map([1, 5], 0..=9)?;
    /// assert_eq!(land.search(FOUR).regions_by(|a, b| a.abs_diff(b) <= 1).sizes().max(), Some(3));
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn regions_by(self, same: impl Fn(T, T) -> bool) -> Regions<D> {
        let cells = self.layout.cells_by_spot(self.map);
        self.regions_where(|spot, gap| {
            let pairs = cells[spot..].iter().zip(&cells[spot + gap..]);
            word_of(pairs.map(|(&here, &ahead)| same(here, ahead)))
        })
    }

    /// `alike(spot, gap)` says which of the 64 spots from `spot` are like the one `gap` ahead.
    fn regions_where(self, alike: impl Fn(usize, usize) -> u64) -> Regions<D> {
        let (layout, marks) = (self.layout, self.walk.marks);
        let open = marks.chunks(64).map(|part| word_of(part.iter().map(|&mark| mark == OPEN)));
        let open = Bitset { words: open.collect() };
        drop(marks);
        let joins = |gap: usize| {
            let word = |(at, &here): (usize, &u64)| match here & open.word_at(64 * at + gap) {
                0 => 0,
                both_open => both_open & alike(64 * at, gap),
            };
            Bitset { words: open.words.iter().enumerate().map(word).collect() }
        };
        let gaps = self.walk.offsets.map(isize::unsigned_abs);
        let onward = if gaps.contains(&1) { joins(1) } else { Bitset::new(layout.length) };
        let mut forest = Forest { entries: Vec::with_capacity(layout.length) };
        let runs = Runs::new(&open, &onward, |length| forest.entries.push(-(length as i32)));
        for (way, &gap) in gaps.iter().enumerate() {
            if gap > 1 && !gaps[..way].contains(&gap) {
                unite_all(&mut forest, &runs, &onward, &joins(gap), gap);
            }
        }
        Regions { layout, open, runs, forest }
    }
}

/// Unites the run of each spot of `joins` with the run that is `gap` ahead.
#[inline]
fn unite_all(forest: &mut Forest, runs: &Runs, onward: &Bitset, joins: &Bitset, gap: usize) {
    for (at, &joined) in joins.words.iter().enumerate() {
        let repeated = joined >> 1 & onward.words[at] & onward.word_at(64 * at + gap);
        for spot in bits_of(joined & !repeated).map(|bit| 64 * at + bit) {
            forest.unite(runs.run_at(spot), runs.run_at(spot + gap));
        }
    }
}
