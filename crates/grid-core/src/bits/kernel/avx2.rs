//! The kernel in AVX2. The first `Avx2` comes from `detect` and every other from an earlier
//! one, so holding one proves that the instructions exist.

use super::{Rows, Tile, SIDE};
use crate::bits::direction::Direction;
use std::arch::x86_64::*;
use std::mem::transmute;

/// A tile in a register, one row to each 16-bit lane.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2(__m256i);

impl Avx2 {
    /// An empty tile, if this processor has AVX2.
    pub fn detect() -> Option<Avx2> {
        // SAFETY: zero is a valid vector.
        is_x86_feature_detected!("avx2").then_some(unsafe { std::mem::zeroed() })
    }

    /// Runs `work`, which is compiled as AVX2 code if it is inlined.
    pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        unsafe fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves AVX2.
        unsafe { enabled(work) }
    }

    /// The south half of the rows, moved into the north half. Byte shifts stay within a half, so
    /// rows cross the middle only this way.
    #[inline(always)]
    fn half_north(self) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute2x128_si256(self.0, self.0, 0x81) }
    }

    /// The north half of the rows, moved into the south half.
    #[inline(always)]
    fn half_south(self) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute2x128_si256(self.0, self.0, 0x08) }
    }

    /// Both halves of `text`, with all ones in each byte that is `symbol` and zero in the others.
    #[inline(always)]
    fn compare(self, text: &[u8; 64], symbol: u8) -> [Self; 2] {
        // SAFETY: `self` proves AVX2, and both types are 64 bytes of any value.
        unsafe {
            let [low, high] = transmute::<[u8; 64], [__m256i; 2]>(*text);
            let symbol = _mm256_set1_epi8(symbol as i8);
            [Self(_mm256_cmpeq_epi8(low, symbol)), Self(_mm256_cmpeq_epi8(high, symbol))]
        }
    }

    /// The top bit of each byte.
    #[inline(always)]
    fn top_bits(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }
}

impl Tile for Avx2 {
    #[inline(always)]
    fn load(self, rows: Rows) -> Self {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<Rows, Self>(rows) }
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<Self, Rows>(self) }
    }

    /// Each round interleaves two registers, and three rounds transpose eight words in each half.
    #[inline(always)]
    fn quartered(self, words: &[u64; SIDE]) -> [Self; 4] {
        // SAFETY: `self` proves AVX2, and both types are 128 bytes of any value.
        unsafe {
            let pairs = transmute::<[u64; SIDE], [__m128i; 8]>(*words);
            let mut tiles = [self.0; 4];
            for (at, tile) in tiles.iter_mut().enumerate() {
                *tile = _mm256_set_m128i(pairs[4 + at], pairs[at]);
            }
            for _ in 0..3 {
                tiles = [
                    _mm256_unpacklo_epi16(tiles[0], tiles[2]),
                    _mm256_unpackhi_epi16(tiles[0], tiles[2]),
                    _mm256_unpacklo_epi16(tiles[1], tiles[3]),
                    _mm256_unpackhi_epi16(tiles[1], tiles[3]),
                ];
            }
            transmute::<[__m256i; 4], [Self; 4]>(tiles)
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
    }

    #[inline(always)]
    fn slid_west(self, columns: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(columns as i32)) })
    }

    #[inline(always)]
    fn slid_east(self, columns: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sll_epi16(self.0, _mm_cvtsi32_si128(columns as i32)) })
    }

    /// Only pairs of rows can be moved by a variable amount, so each pair is spliced from two.
    #[inline(always)]
    fn rolled_north(self, rows: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            let pairs = _mm256_set1_epi32((rows / 2) as i32);
            let own = _mm256_add_epi32(pairs, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
            let next = _mm256_add_epi32(pairs, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8));
            let bits = _mm256_set1_epi32((rows % 2 * 16) as i32);
            let rest = _mm256_sub_epi32(_mm256_set1_epi32(32), bits);
            _mm256_or_si256(
                _mm256_srlv_epi32(_mm256_permutevar8x32_epi32(self.0, own), bits),
                _mm256_sllv_epi32(_mm256_permutevar8x32_epi32(self.0, next), rest),
            )
        })
    }

    #[inline(always)]
    fn moved(self, direction: Direction) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            match direction {
                Direction::North => _mm256_alignr_epi8(self.half_north(), self.0, 2),
                Direction::South => _mm256_alignr_epi8(self.0, self.half_south(), 14),
                Direction::West => _mm256_srli_epi16(self.0, 1),
                Direction::East => _mm256_slli_epi16(self.0, 1),
            }
        })
    }

    #[inline(always)]
    fn crossed(self, direction: Direction) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            match direction {
                Direction::North => _mm256_slli_si256(self.half_south(), 14),
                Direction::South => _mm256_srli_si256(self.half_north(), 14),
                Direction::West => _mm256_slli_epi16(self.0, 15),
                Direction::East => _mm256_srli_epi16(self.0, 15),
            }
        })
    }

    #[inline(always)]
    fn first_row(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        let empty_rows = Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) });
        empty_rows.top_bits().trailing_ones() / 2
    }

    #[inline(always)]
    fn first_column(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        let two_rows = unsafe {
            let eight = _mm256_castsi256_si128(_mm256_or_si256(self.0, self.half_north()));
            let four = _mm_or_si128(eight, _mm_srli_si128(eight, 8));
            _mm_cvtsi128_si32(_mm_or_si128(four, _mm_srli_epi64(four, 32))) as u32
        };
        (two_rows | two_rows >> 16).trailing_zeros()
    }

    #[inline(always)]
    fn matches(self, text: &[u8; 64], symbol: u8) -> u64 {
        let [low, high] = self.compare(text, symbol);
        u64::from(low.top_bits()) | u64::from(high.top_bits()) << 32
    }

    #[inline(always)]
    fn read_ahead(self, text: &[u8]) {
        // SAFETY: a prefetch is only a hint, at any address.
        unsafe { _mm_prefetch(text.as_ptr().wrapping_add(4096).cast(), _MM_HINT_T0) }
    }

    #[inline(always)]
    fn holds_only(self, text: &[u8; 64], one: u8, other: u8) -> bool {
        let (one, other) = (self.compare(text, one), self.compare(text, other));
        one[0].or(other[0]).and(one[1].or(other[1])).top_bits() == u32::MAX
    }
}
