//! The vector operations under the hot loops, once in AVX2 and once in plain Rust.
//!
//! Judges pass no target flags, so the kernel is chosen at run time. Code that is generic over it
//! must be `#[inline(always)]`: it becomes AVX2 code only by being inlined into `dispatch!`.

#[cfg(all(target_arch = "x86_64", not(portable)))]
pub mod avx2;
pub mod portable;
#[cfg(test)]
mod tests;

/// A set of cells in a 16x16 square. Arrays of four run north, south, west, east.
///
/// Every method takes a tile, even one that ignores its cells: the tile is the proof that this
/// processor can run the method.
pub trait Tile: Copy {
    /// The tile whose row `r` holds column `c` where `rows[r]` has bit `c`.
    fn with_rows(self, rows: [u16; 16]) -> Self;
    /// Bit `i` says whether `chunk[i]` is `symbol`.
    fn matches(self, chunk: &[u8; 64], symbol: u8) -> u64;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn meets(self, other: Self) -> bool;
    /// The position of the first cell in reading order, from 0 to 255. There must be one.
    fn first(self) -> u8;
    /// The cells moved one step, as far as they stay in this tile.
    fn moved(self) -> [Self; 4];
    /// The cells moved one step, as far as they land in the next tile.
    fn crossed(self) -> [Self; 4];

    #[inline(always)]
    fn any(self) -> bool {
        self.meets(self)
    }

    #[inline(always)]
    fn around(self) -> Self {
        let [north, south, west, east] = self.moved();
        west.or(east).or(north.or(south))
    }

    /// The tile that holds only the cell at `position` in reading order.
    fn single(self, position: usize) -> Self {
        let mut rows = [0; 16];
        rows[position / 16] = 1 << (position % 16);
        self.with_rows(rows)
    }
}

/// Evaluates the body with an empty tile of the best kernel that this processor has.
macro_rules! dispatch {
    (|$empty:ident| $body:expr) => {
        'chosen: {
            #[cfg(all(target_arch = "x86_64", not(portable)))]
            if let Some($empty) = $crate::bits::kernel::avx2::Avx2::detect() {
                break 'chosen $empty.enable(
                    #[inline(always)]
                    || $body,
                );
            }
            let $empty = $crate::bits::kernel::portable::EMPTY;
            break 'chosen $body;
        }
    };
}
pub(crate) use dispatch;
