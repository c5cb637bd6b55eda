//! One moment of a replay as pixels, each an index into a small palette.

use super::replay::Replay;
use super::theme::Paint;
use crate::models::{Index, Kind};
use std::ops::{Range, RangeInclusive};

/// The palette's index for white, which comes after those of the [`Paint`]s.
pub const WHITE: u8 = 14;
/// Cells are enlarged toward this many pixels along the grid's longer side.
const SIDE: usize = 720;
const LARGEST_CELL: usize = 40;
/// Cells smaller than this are easily missed, so what matters among them gets a ring.
const SMALL_CELL: usize = 10;
/// The most rings that can be large without crowding the route.
const FEW_RINGS: usize = 3;
/// Room around the grid for the marks on its rim.
const MARGIN: usize = 14;
/// The strip below the grid that shows how far the run has got.
const BAR: usize = 6;

pub struct Picture<'a> {
    replay: &'a Replay,
    /// The side of a cell.
    scale: usize,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

impl<'a> Picture<'a> {
    /// Each layer goes over the one before, so that no mark hides the route or an actor.
    pub fn of(replay: &'a Replay, time: u32) -> Picture<'a> {
        let size = replay.grid.size;
        let scale = (SIDE / size.rows.max(size.columns)).clamp(1, LARGEST_CELL);
        let (width, height) =
            (size.columns * scale + 2 * MARGIN, size.rows * scale + 2 * MARGIN + BAR);
        let pixels = vec![WHITE; width * height];
        let mut picture = Picture { replay, scale, width, height, pixels };
        picture.draw_ground(time);
        picture.draw_marks(time);
        picture.draw_exits();
        picture.draw_route(time);
        picture.draw_actors(time);
        picture.draw_bar(time);
        picture
    }

    pub fn centre(&self, index: Index) -> Point {
        let Point { x, y } = self.corner(index);
        Point { x: x + self.scale / 2, y: y + self.scale / 2 }
    }

    fn corner(&self, index: Index) -> Point {
        let grid = &self.replay.grid;
        let [x, y] = [grid.column(index), grid.row(index)].map(|line| MARGIN + line * self.scale);
        Point { x, y }
    }

    fn draw_ground(&mut self, time: u32) {
        let (replay, scale) = (self.replay, self.scale);
        for row in 0..replay.grid.size.rows {
            let first = replay.grid.index(row, 0);
            let start = self.corner(first).y * self.width + MARGIN;
            let line = start..start + replay.grid.size.columns * scale;
            for (cell, index) in self.pixels[line.clone()].chunks_mut(scale).zip(first..) {
                cell.fill(replay.ground(index, time) as u8);
            }
            for below in 1..scale {
                self.pixels.copy_within(line.clone(), start + below * self.width);
            }
        }
    }

    fn draw_marks(&mut self, time: u32) {
        let patches: Vec<&[Index]> = self.replay.marked(time).collect();
        let radii = if patches.len() <= FEW_RINGS { 9..=12 } else { 0..=3 };
        for patch in patches {
            if self.scale < SMALL_CELL {
                let middle = self.centre(patch[patch.len() / 2]);
                self.ring(middle, radii.clone(), Paint::Decisive as u8);
            }
            for &index in patch {
                let Point { x, y } = self.corner(index);
                self.fill(x..x + self.scale, y..y + self.scale, Paint::Decisive);
            }
        }
    }

    /// An exit is only outlined, so that it can be seen to burn.
    fn draw_exits(&mut self) {
        let (side, edge) = (self.scale, self.scale.div_ceil(8));
        for &exit in &self.replay.exits {
            let Point { x, y } = self.corner(exit);
            for inset in [0, side - edge] {
                self.fill(x..x + side, y + inset..y + inset + edge, Paint::Exit);
                self.fill(x + inset..x + inset + edge, y..y + side, Paint::Exit);
            }
        }
    }

    fn draw_route(&mut self, time: u32) {
        let inset = self.scale / 3;
        let span = |one: usize, other: usize, scale: usize| {
            one.min(other) + inset..one.max(other) + scale - inset
        };
        for step in self.replay.walked(time).windows(2) {
            let (from, to) = (self.corner(step[0]), self.corner(step[1]));
            self.fill(span(from.x, to.x, self.scale), span(from.y, to.y, self.scale), Paint::Route);
        }
    }

    fn draw_actors(&mut self, time: u32) {
        let (replay, radius) = (self.replay, (self.scale / 3).max(5));
        for index in replay.grid.find(Kind::Actor) {
            self.ring(self.centre(index), 0..=radius + 1, WHITE);
            self.ring(self.centre(index), 0..=radius, Paint::Actor as u8);
        }
        if let Some(index) = replay.runner(time) {
            let radius = if self.scale < SMALL_CELL { 2 * radius } else { radius + 2 };
            self.ring(self.centre(index), 0..=radius, Paint::Actor as u8);
            self.ring(self.centre(index), 0..=radius * 3 / 4, Paint::Runner as u8);
        }
    }

    fn draw_bar(&mut self, time: u32) {
        let done = (self.width as u64 * u64::from(time)).checked_div(self.replay.end.into());
        let done = done.map_or(self.width, |done| done as usize);
        self.fill(0..done, self.height - BAR..self.height, Paint::Actor);
    }

    fn fill(&mut self, across: Range<usize>, down: Range<usize>, paint: Paint) {
        for y in down {
            self.pixels[y * self.width..][across.clone()].fill(paint as u8);
        }
    }

    /// A ring from radius 0 is a disc. It must fit in the cell and its [`MARGIN`].
    fn ring(&mut self, centre: Point, radii: RangeInclusive<usize>, colour: u8) {
        let outer = *radii.end();
        for y in centre.y - outer..=centre.y + outer {
            for x in centre.x - outer..=centre.x + outer {
                let distance = (x.abs_diff(centre.x) as f32).hypot(y.abs_diff(centre.y) as f32);
                if radii.contains(&(distance.round() as usize)) {
                    self.pixels[y * self.width + x] = colour;
                }
            }
        }
    }
}
