//! Each kernel against the definition of its operations, cell by cell.

use super::{portable::PORTABLE, Rows, Tile};
use crate::bits::direction::Direction;
use crate::testing::Random;
use std::array::from_fn;

/// The cells of `rows` moved by the given amounts, as far as they stay in the square.
fn shifted(rows: Rows, down: isize, right: isize) -> Rows {
    let has = |row: isize, bit: isize| {
        (0..16).contains(&row) && (0..16).contains(&bit) && rows[row as usize] >> bit & 1 != 0
    };
    from_fn(|row| (0..16).map(|bit| u16::from(has(row as isize - down, bit - right)) << bit).sum())
}

fn check_sets(kernel: impl Tile, left: Rows, right: Rows) {
    let (one, other) = (kernel.load(left), kernel.load(right));
    let both: Rows = from_fn(|row| left[row] & right[row]);
    assert_eq!(one.rows(), left);
    assert_eq!(one.and(other).rows(), both);
    assert_eq!(one.or(other).rows(), from_fn(|row| left[row] | right[row]));
    assert_eq!(one.without(other).rows(), from_fn(|row| left[row] & !right[row]));
    assert_eq!(one.meets(other), both != [0; 16]);
    assert_eq!(one.equals(one.and(other)), both == left);
    if let Some(row) = left.iter().position(|&row| row != 0) {
        assert_eq!(one.first_row() as usize, row);
        assert_eq!(Some(one.first_column()), left.iter().map(|row| row.trailing_zeros()).min());
    }
}

fn check_moves(kernel: impl Tile, rows: Rows, columns: u32) {
    let tile = kernel.load(rows);
    assert_eq!(tile.slid_west(columns).rows(), shifted(rows, 0, -(columns as isize)));
    assert_eq!(tile.slid_east(columns).rows(), shifted(rows, 0, columns as isize));
    let north = columns as usize % 16;
    assert_eq!(tile.rolled_north(north as u32).rows(), from_fn(|row| rows[(row + north) % 16]));
    for (way, (down, east)) in Direction::ALL.into_iter().zip([(-1, 0), (1, 0), (0, -1), (0, 1)]) {
        assert_eq!(tile.moved(way).rows(), shifted(rows, down, east));
        assert_eq!(tile.crossed(way).rows(), shifted(rows, -15 * down, -15 * east));
    }
}

fn check_quarters(kernel: impl Tile, words: [u64; 16]) {
    let expected: [Rows; 4] = from_fn(|quarter| words.map(|word| (word >> (16 * quarter)) as u16));
    assert_eq!(kernel.quartered(&words).map(Tile::rows), expected);
}

fn check_text(kernel: impl Tile, random: &mut Random) {
    let bytes = [0, b'#', b'.', 0x80, 0xff];
    let [one, other, stray] = from_fn(|_| random.pick(&bytes));
    let mut text: [u8; 64] = from_fn(|_| random.pick(&[one, other]));
    for _ in 0..=random.below(2) {
        text[random.below(64)] = stray;
    }
    let expected: u64 = (0..64).map(|at| u64::from(text[at] == one) << at).sum();
    assert_eq!(kernel.matches(&text, one), expected);
    assert_eq!(kernel.holds_only(&text, one, other), stray == one || stray == other);
}

fn check(kernel: impl Tile) {
    let mut random = Random(11);
    for round in 0..300 {
        let mut draw = || (0..=round % 9).fold(!0, |row, _| row & random.next() as u16);
        let (left, right): (Rows, Rows) = (from_fn(|_| draw()), from_fn(|_| draw()));
        check_sets(kernel, left, right);
        check_moves(kernel, left, round % 17);
        check_quarters(kernel, from_fn(|_| random.next()));
        check_text(kernel, &mut random);
    }
}

#[test]
fn the_portable_kernel_keeps_the_definitions() {
    check(PORTABLE);
}

#[test]
fn the_chosen_kernel_keeps_the_definitions() {
    super::dispatch!(|kernel| check(kernel));
}
