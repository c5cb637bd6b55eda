//! The replay as a GIF. Each frame holds only the pixels that changed, and a cell changes at most
//! a few times, so the file grows with the grid and hardly with the length of the run.

use super::picture::{Picture, WHITE};
use super::replay::Replay;
use super::theme::Theme;
use anyhow::Result;
use gif::{AnyExtension, DisposalMethod, Encoder, Extension, Frame, Repeat};

const MOST_FRAMES: u32 = 60;
/// The palette's last index, which is transparent.
const UNCHANGED: u8 = WHITE + 1;
/// How long the whole run plays and the last frame stays, in hundredths of a second.
const WHOLE_RUN: u32 = 600;
const LAST_FRAME: u16 = 250;

const COMMENT: &[u8] = b"cargo xtask explain";

/// Whether our comment is the whole of the block that follows the palette and the loop count.
pub fn is_gif(head: &[u8]) -> bool {
    const SCREEN_BYTES: usize = 13;
    const LOOP: &[u8] = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0";
    let Some(&[_, _, _, _, flags, ..]) = head.strip_prefix(b"GIF89a") else { return false };
    let palette_bytes = 3 * (2 << (flags & 7));
    let mark = [LOOP, &[0x21, Extension::Comment as u8, COMMENT.len() as u8], COMMENT, &[0]];
    head.get(SCREEN_BYTES + palette_bytes..).is_some_and(|rest| rest.starts_with(&mark.concat()))
}

pub fn gif(replay: &Replay) -> Result<Vec<u8>> {
    let first = Picture::of(replay, 0);
    let (width, height) = (u16::try_from(first.width)?, u16::try_from(first.height)?);
    let mut encoder =
        Encoder::new(Vec::new(), width, height, palette(replay.theme).as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_raw_extension(AnyExtension(Extension::Comment as u8), &[COMMENT])?;

    let steps = replay.end.min(MOST_FRAMES - 1);
    let mut shown = vec![UNCHANGED; first.pixels.len()];
    for step in 0..=steps {
        let time = (u64::from(replay.end) * u64::from(step) / u64::from(steps.max(1))) as u32;
        let pixels = Picture::of(replay, time).pixels;
        let change = |(&new, &old)| if new == old { UNCHANGED } else { new };
        let changes: Vec<u8> = pixels.iter().zip(&shown).map(change).collect();
        let mut frame = Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        frame.delay = if step == steps { LAST_FRAME } else { (WHOLE_RUN / steps).min(60) as u16 };
        frame.dispose = DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
        shown = pixels;
    }
    Ok(encoder.into_inner()?)
}

/// Red, green and blue for each paint, and white in every other place.
fn palette(theme: &Theme) -> Vec<[u8; 3]> {
    let mut palette = vec![[0xff; 3]; usize::from(UNCHANGED) + 1];
    for key in theme.legend {
        let [_, colour @ ..] = key.colour.to_be_bytes();
        palette[key.paint as usize] = colour;
    }
    palette
}
