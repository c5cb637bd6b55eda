//! The replay as a GIF. Each frame holds only the pixels that changed, and a cell changes at most
//! a few times, so the file grows with the grid and hardly with the length of the run.

use super::replay::{Marker, Paint};
use super::Replay;
use anyhow::Result;
use gif::{AnyExtension, DisposalMethod, Encoder, Extension, Frame, Repeat};

const MOST_FRAMES: u32 = 60;
/// Cells are enlarged toward this many pixels along the grid's longer side.
const SIDE: usize = 560;
const LARGEST_CELL: usize = 40;
/// The strip below the grid that shows how far the run has got.
const BAR: usize = 6;
const UNCHANGED: u8 = 7;
/// In hundredths of a second.
const WHOLE_RUN: u32 = 600;
const LAST_FRAME: u16 = 250;

const COMMENT: &[u8] = b"cargo xtask explain";

/// Whether [`COMMENT`] is the whole of the block that follows the palette and the loop count.
pub fn is_gif(head: &[u8]) -> bool {
    const SCREEN_BYTES: usize = 13;
    const LOOP: &[u8] = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0";
    let Some(&[_, _, _, _, flags, ..]) = head.strip_prefix(b"GIF89a") else { return false };
    let palette_bytes = 3 * (2 << (flags & 7));
    let mark = [LOOP, &[0x21, Extension::Comment as u8, COMMENT.len() as u8], COMMENT, &[0]];
    head.get(SCREEN_BYTES + palette_bytes..).is_some_and(|rest| rest.starts_with(&mark.concat()))
}

pub fn gif(replay: &Replay) -> Result<Vec<u8>> {
    let size = replay.grid.size;
    let scale = (SIDE / size.rows.max(size.columns)).clamp(1, LARGEST_CELL);
    let (width, height) =
        (u16::try_from(size.columns * scale)?, u16::try_from(size.rows * scale + BAR)?);
    let colours = replay.theme.legend.iter().map(|key| key.colour).chain([0]);
    let palette: Vec<u8> =
        colours.flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_raw_extension(AnyExtension(Extension::Comment as u8), &[COMMENT])?;

    let steps = replay.end.min(MOST_FRAMES - 1);
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for step in 0..=steps {
        let time = (u64::from(replay.end) * u64::from(step) / u64::from(steps.max(1))) as u32;
        let pixels = draw(replay, time, scale);
        let changes =
            pixels.iter().zip(&shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
        let mut frame = Frame::from_indexed_pixels(
            width,
            height,
            changes.collect::<Vec<u8>>(),
            Some(UNCHANGED),
        );
        frame.delay = if step == steps { LAST_FRAME } else { (WHOLE_RUN / steps).min(60) as u16 };
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        shown = pixels;
    }
    Ok(encoder.into_inner()?)
}

fn draw(replay: &Replay, time: u32, scale: usize) -> Vec<u8> {
    let (grid, width) = (&replay.grid, replay.grid.size.columns * scale);
    let mut pixels = Vec::with_capacity(width * (grid.size.rows * scale + BAR));
    for row in 0..grid.size.rows {
        let start = pixels.len();
        for index in grid.index(row, 0)..grid.index(row + 1, 0) {
            pixels.resize(pixels.len() + scale, replay.ground(index, time) as u8);
        }
        (1..scale).for_each(|_| pixels.extend_from_within(start..start + width));
    }
    for Marker { index, paint } in replay.markers(time) {
        let inset = if paint == Paint::Route { scale / 3 } else { scale / 5 };
        // On a large grid a lone pixel would be lost.
        let halo = if paint != Paint::Route && scale < 4 { 3 } else { 0 };
        let span = |line: usize, lines: usize| {
            (line * scale + inset).saturating_sub(halo)
                ..((line + 1) * scale - inset + halo).min(lines * scale)
        };
        for y in span(grid.row(index), grid.size.rows) {
            pixels[y * width..][span(grid.column(index), grid.size.columns)].fill(paint as u8);
        }
    }
    let done = |x: usize| {
        x as u64 * u64::from(replay.end) < width as u64 * u64::from(time) || time == replay.end
    };
    pixels.extend(
        (0..BAR * width)
            .map(|at| if done(at % width) { Paint::Actor } else { Paint::Untouched } as u8),
    );
    pixels
}
