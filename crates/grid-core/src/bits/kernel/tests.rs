//! Each kernel against the definition of its operations, cell by cell.

use super::{portable::EMPTY, Tile};
use crate::testing::Random;
use std::array::from_fn;

type Rows = [u16; 16];

fn rows_of(tile: impl Tile) -> Rows {
    from_fn(|row| {
        (0..16).map(|bit| u16::from(tile.meets(tile.single(16 * row + bit))) << bit).sum()
    })
}

/// The cells of `rows` moved by the given amounts, as far as they stay in the square.
fn shifted(rows: Rows, down: isize, right: isize) -> Rows {
    let has = |row: isize, bit: isize| {
        (0..16).contains(&row) && (0..16).contains(&bit) && rows[row as usize] >> bit & 1 != 0
    };
    from_fn(|row| (0..16).map(|bit| u16::from(has(row as isize - down, bit - right)) << bit).sum())
}

fn check(empty: impl Tile) {
    let mut random = Random(11);
    for round in 0..500 {
        let mut draw = || (0..=round % 9).fold(!0, |row, _| row & random.next() as u16);
        let (left, right): (Rows, Rows) = (from_fn(|_| draw()), from_fn(|_| draw()));
        let (a, b) = (empty.with_rows(left), empty.with_rows(right));
        assert_eq!(rows_of(a), left);
        assert_eq!(rows_of(a.and(b)), from_fn(|row| left[row] & right[row]));
        assert_eq!(rows_of(a.or(b)), from_fn(|row| left[row] | right[row]));
        assert_eq!(rows_of(a.without(b)), from_fn(|row| left[row] & !right[row]));
        let first = (0..=255u8).find(|at| left[usize::from(at / 16)] >> (at % 16) & 1 != 0);
        assert_eq!(a.any().then(|| a.first()), first);
        for (way, (down, east)) in [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().enumerate() {
            assert_eq!(rows_of(a.moved()[way]), shifted(left, down, east));
            assert_eq!(rows_of(a.crossed()[way]), shifted(left, -15 * down, -15 * east));
        }
        let bytes = [0, b'#', b'.', 0x80, 0xff];
        let (chunk, symbol): ([u8; 64], u8) =
            (from_fn(|_| random.pick(&bytes)), random.pick(&bytes));
        let expected: u64 = (0..64).map(|at| u64::from(chunk[at] == symbol) << at).sum();
        assert_eq!(empty.matches(&chunk, symbol), expected);
    }
}

#[test]
fn the_portable_kernel_keeps_the_definitions() {
    check(EMPTY);
}

#[test]
fn the_chosen_kernel_keeps_the_definitions() {
    super::dispatch!(|empty| check(empty));
}
