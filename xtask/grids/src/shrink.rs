//! Makes a failing input small: fewer cases, then rows, then columns, then plainer cells. Each step
//! takes away large pieces before small ones, so n pieces usually cost O(log n) runs.

use crate::models::{cells, Grid, Kind, Model, Random, Size};
use judge::shrink::{dropped, filtered, Attempt, Oracle, Shrinker, Trials};
use judge::verdict::Failure;

/// An input of this many cells can be worked out by hand.
const SMALL: usize = 20;
/// How many runs to spend, and how large an input may be, on getting out of a dead end.
const SHAKES: usize = 600;
const MOST_SHAKEN_CELLS: usize = 150;
/// How many pieces of one size may prove to be needed before the rest are taken to be.
const MOST_MISSES: usize = 24;
const FIRST_SIDE: usize = 4;
/// Thin grids find what depends on a side's length, and not on the area.
const THIN_SIDES: [usize; 2] = [1, 3];

pub fn shrink(problem: &Model, grids: Vec<Grid>, trials: &mut Trials) {
    let mut shrinker = GridShrinker { problem, best: grids, trials };
    shrinker.fewer_cases();
    // This comes before the cuts, each of which costs a whole time limit on a slow program.
    if cells(&shrinker.best) > MOST_SHAKEN_CELLS {
        shrinker.another_shape();
    }
    shrinker.shrink(&[Stage::FewerCells, Stage::PlainerCells], SHAKES);
}

/// The first case whose line of output is wrong or missing, counted from 0.
pub fn failing_case(failure: &Failure, grids: &[Grid]) -> usize {
    failure.right_lines().min(grids.len() - 1)
}

struct GridShrinker<'a, 'b> {
    problem: &'a Model,
    best: Vec<Grid>,
    trials: &'a mut Trials<'b>,
}

#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Columns,
}

#[derive(Clone, Copy)]
enum Stage {
    FewerCells,
    PlainerCells,
}

impl Shrinker for GridShrinker<'_, '_> {
    type Stage = Stage;

    fn oracle(&self) -> &dyn Oracle {
        self.trials
    }

    fn patience(&self) -> usize {
        MOST_MISSES
    }

    fn cut(&mut self, stage: Stage) {
        match stage {
            Stage::FewerCells => {
                self.fewer_cases();
                self.fewer_lines();
            }
            Stage::PlainerCells => self.plainer_cells(),
        }
    }

    /// Removes a line that could not go by itself, and changes a few cells at random.
    fn shake(&mut self, random: &mut Random) -> Option<Attempt> {
        (SMALL + 1..=MOST_SHAKEN_CELLS).contains(&cells(&self.best)).then_some(())?;
        let (problem, mut grids) = (self.problem, self.best.clone());
        let (case, axis) = (random.below(grids.len()), random.pick(&[Axis::Rows, Axis::Columns]));
        let line = random.below(axis.of(grids[case].size));
        axis.keep(&mut grids[case], &Vec::from_iter((0..=line).map(|at| at < line)));
        if random.percent(30) && grids[case].size.cells() >= problem.rules.actors {
            grids[case] = problem.rules.shapes[0].build(problem, grids[case].size, random);
        }
        for _ in 0..=random.below(3) {
            let case = random.below(grids.len());
            disturb(&mut grids[case], &Kind::ALL[..problem.symbols.len()], random);
        }
        Some(self.attempt(grids))
    }
}

impl GridShrinker<'_, '_> {
    /// Keeps `grids` if they still fail. Illegal grids count as passing, because a cut that loses
    /// the runner says nothing against the next cut.
    fn attempt(&mut self, grids: Vec<Grid>) -> Attempt {
        let fails = self.problem.is_legal(&grids)
            && self.trials.attempt(self.problem.input(&grids).as_bytes()) == Attempt::Fails;
        if !fails {
            return Attempt::Passes;
        }
        self.best = grids;
        Attempt::Fails
    }

    /// Like [`Shrinker::reduce`], but `edit` makes each candidate from a copy of the present grids.
    fn reduce_grids(&mut self, length: usize, edit: &dyn Fn(&mut Vec<Grid>, &[bool])) {
        let start = self.best.clone();
        self.reduce(length, |shrinker, kept| {
            let mut grids = start.clone();
            edit(&mut grids, kept);
            shrinker.attempt(grids)
        });
    }

    /// Looks for a smaller failure of another shape. Cutting rows from a maze never makes an open
    /// hall, yet a search that queues a cell twice needs a huge maze or only a small hall.
    fn another_shape(&mut self) {
        let (problem, most_cells) = (self.problem, cells(&self.best) / 2);
        for size in sizes(problem).into_iter().take_while(|size| size.cells() <= most_cells) {
            for shape in problem.rules.shapes {
                let grids = vec![shape.build(problem, size, &mut Random::new(1))];
                if self.attempt(grids) == Attempt::Fails || self.trials.is_over() {
                    return;
                }
            }
        }
    }

    /// Tries the failing case alone, then with the case before it, and then any others.
    fn fewer_cases(&mut self) {
        let (case, count) = (failing_case(&self.trials.best, &self.best), self.best.len());
        for run in [case..case + 1, case.saturating_sub(1)..case + 1] {
            if run.len() < count && self.attempt(self.best[run].to_vec()) == Attempt::Fails {
                break;
            }
        }
        self.reduce_grids(self.best.len(), &|grids, kept| *grids = filtered(grids.drain(..), kept));
    }

    /// Cuts from all cases at once and then from each, because stale state depends on where cells are.
    fn fewer_lines(&mut self) {
        let count = self.best.len();
        let singles = (0..count).map(|case| case..case + 1);
        for cases in (count > 1).then_some(0..count).into_iter().chain(singles) {
            for axis in [Axis::Rows, Axis::Columns] {
                let sides = self.best[cases.clone()].iter().map(|grid| axis.of(grid.size));
                self.reduce_grids(sides.min().unwrap_or(0), &|grids, kept| {
                    grids[cases.clone()].iter_mut().for_each(|grid| axis.keep(grid, kept))
                });
            }
        }
    }

    /// Turns fires, and then walls, into floor.
    fn plainer_cells(&mut self) {
        for case in 0..self.best.len() {
            for kind in [Kind::Fire, Kind::Wall] {
                let places: Vec<usize> = self.best[case].find(kind).collect();
                self.reduce_grids(places.len(), &|grids, kept| {
                    dropped(&places, kept).for_each(|index| grids[case].cells[index] = Kind::Floor)
                });
            }
        }
    }
}

/// The sizes at which other shapes are tried, smallest first. Squares grow by a fifth, so all of
/// them together cost a few times what the last one does.
fn sizes(model: &Model) -> Vec<Size> {
    let sides = |next: fn(usize) -> usize| {
        let growing = std::iter::successors(Some(FIRST_SIDE), move |&side| Some(next(side)));
        growing.take_while(|&side| side < model.longest_side).chain([model.longest_side])
    };
    let thin =
        sides(|side| 4 * side).flat_map(|columns| THIN_SIDES.map(|rows| Size { rows, columns }));
    let squares = sides(|side| side + side.div_ceil(5)).map(Size::square);
    let mut sizes: Vec<Size> = squares.chain(thin.flat_map(|size| [size, size.turned()])).collect();
    sizes.sort_by_key(|size| size.cells());
    sizes
}

/// Changes one cell, or moves what is on it.
fn disturb(grid: &mut Grid, kinds: &[Kind], random: &mut Random) {
    if !grid.cells.is_empty() {
        let (index, kind) = (random.below(grid.cells.len()), random.pick(kinds));
        if kind == Kind::Actor || grid.cells[index] == Kind::Actor {
            let other = grid.find(kind).next().unwrap_or(index);
            grid.cells.swap(index, other);
        } else {
            grid.cells[index] = kind;
        }
    }
}

impl Axis {
    fn of(self, size: Size) -> usize {
        match self {
            Axis::Rows => size.rows,
            Axis::Columns => size.columns,
        }
    }

    /// Leaves the lines whose flag in `kept` is set, and those past its end.
    fn keep(self, grid: &mut Grid, kept: &[bool]) {
        let (kept_rows, kept_columns) = match self {
            Axis::Rows => (kept, &[][..]),
            Axis::Columns => (&[][..], kept),
        };
        let rows: Vec<usize> = filtered(0..grid.size.rows, kept_rows);
        let columns: Vec<usize> = filtered(0..grid.size.columns, kept_columns);
        let size = Size { rows: rows.len(), columns: columns.len() };
        *grid =
            Grid::from_fn(size, |row, column| grid.cells[grid.index(rows[row], columns[column])]);
    }
}
