//! The vector operations under the hot loops, once in AVX2 and once in plain Rust.
//!
//! Judges pass no target flags, so the kernel is chosen at run time. Code that is generic over it
//! must be `#[inline(always)]` and keep tiles out of closures: it becomes AVX2 code only by being
//! inlined into `dispatch!`.

#[cfg(all(target_arch = "x86_64", not(portable)))]
pub mod avx2;
pub mod portable;
#[cfg(test)]
mod tests;

use super::direction::Direction;

/// The side of a tile, in cells.
pub const SIDE: usize = 16;

/// A tile at rest in memory: a number for each row, with bit 0 for its westmost cell.
pub type Rows = [u16; SIDE];

/// A set of cells in a 16x16 square, which fills one vector register.
///
/// Every method takes a tile, even one that ignores its cells: the tile is the proof that this
/// processor can run the method. A tile that is passed only as that proof is named `kernel`.
pub trait Tile: Copy {
    fn load(self, rows: Rows) -> Self;
    fn rows(self) -> Rows;
    /// The four tiles, from west to east, that lie side by side in 16 rows of 64 cells.
    fn quartered(self, words: &[u64; SIDE]) -> [Self; 4];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn meets(self, other: Self) -> bool;
    /// The cells moved west by 0 to 16 columns, as far as they stay in this tile.
    fn slid_west(self, columns: u32) -> Self;
    /// The same to the east.
    fn slid_east(self, columns: u32) -> Self;
    /// The cells moved north by 0 to 15 rows. Those that leave come back in from the south.
    fn rolled_north(self, rows: u32) -> Self;
    /// The cells moved one step, as far as they stay in this tile.
    fn moved(self, direction: Direction) -> Self;
    /// The cells moved one step, as far as they land in the next tile.
    fn crossed(self, direction: Direction) -> Self;
    /// The first row that holds a cell. There must be one.
    fn first_row(self) -> u32;
    /// The first column that holds a cell. There must be one.
    fn first_column(self) -> u32;
    /// Bit `i` says whether `text[i]` is `symbol`.
    fn matches(self, text: &[u8; 64], symbol: u8) -> u64;
    /// Whether each byte of `text` is `one` symbol or the `other`.
    fn holds_only(self, text: &[u8; 64], one: u8, other: u8) -> bool;

    /// Starts to bring the text that lies a page after this into the cache.
    #[inline(always)]
    fn read_ahead(self, _text: &[u8]) {}

    #[inline(always)]
    fn is_empty(self) -> bool {
        !self.meets(self)
    }

    /// The cells that only one of the two has.
    #[inline(always)]
    fn unlike(self, other: Self) -> Self {
        self.without(other).or(other.without(self))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self.unlike(other).is_empty()
    }

    /// The cells one step from these, as far as they are in this tile.
    #[inline(always)]
    fn around(self) -> Self {
        let level = self.moved(Direction::West).or(self.moved(Direction::East));
        level.or(self.moved(Direction::North).or(self.moved(Direction::South)))
    }

    /// The cells of `open` that are at most one step from these.
    #[inline(always)]
    fn spread(self, open: Self) -> Self {
        let level = self.moved(Direction::West).or(self.moved(Direction::East)).or(self);
        level.or(self.moved(Direction::North).or(self.moved(Direction::South))).and(open)
    }
}

/// Evaluates the body with a tile of the best kernel that this processor has.
macro_rules! dispatch {
    (|$kernel:ident| $body:expr) => {
        'chosen: {
            #[cfg(all(target_arch = "x86_64", not(portable)))]
            if let Some($kernel) = $crate::bits::kernel::avx2::Avx2::detect() {
                break 'chosen $kernel.enable(
                    #[inline(always)]
                    || $body,
                );
            }
            let $kernel = $crate::bits::kernel::portable::PORTABLE;
            break 'chosen ($body);
        }
    };
}
pub(crate) use dispatch;
