//! All the crate's `unsafe`. The first `Avx2` comes from `detect` and every other from an earlier
//! one, so holding one proves that the instructions exist.

use super::Tile;
use std::arch::x86_64::*;
use std::mem::transmute;

/// A tile in a register, one row to each 16-bit lane.
///
/// It asks for no more alignment than `malloc` gives: stricter blocks fragment the heap, which
/// would grow with every search.
#[derive(Clone, Copy)]
#[repr(C, packed(16))]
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

    /// Bit `i` says whether byte `i` is `byte`.
    #[inline(always)]
    fn equal(self, byte: u8) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(byte as i8))) as u32
                as u64
        }
    }
}

impl Tile for Avx2 {
    #[inline(always)]
    fn with_rows(self, rows: [u16; 16]) -> Self {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<[u16; 16], Self>(rows) }
    }
    #[inline(always)]
    fn matches(self, chunk: &[u8; 64], symbol: u8) -> u64 {
        // SAFETY: both types are 64 bytes of any value.
        let [low, high] = unsafe { transmute::<[u8; 64], [Self; 2]>(*chunk) };
        low.equal(symbol) | high.equal(symbol) << 32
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
    fn first(self) -> u8 {
        let byte = self.equal(0).trailing_ones() as usize % 32;
        // SAFETY: both types are 32 bytes of any value.
        let bytes = unsafe { transmute::<Self, [u8; 32]>(self) };
        8 * byte as u8 + bytes[byte].trailing_zeros() as u8
    }
    #[inline(always)]
    fn moved(self) -> [Self; 4] {
        let rows = self.0;
        // SAFETY: `self` proves AVX2.
        unsafe {
            // Byte shifts stay within a half, so rows cross the middle by a swap of halves.
            let north = _mm256_alignr_epi8(_mm256_permute2x128_si256(rows, rows, 0x81), rows, 2);
            let south = _mm256_alignr_epi8(rows, _mm256_permute2x128_si256(rows, rows, 0x08), 14);
            [north, south, _mm256_srli_epi16(rows, 1), _mm256_slli_epi16(rows, 1)].map(Self)
        }
    }
    #[inline(always)]
    fn crossed(self) -> [Self; 4] {
        let rows = self.0;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let north = _mm256_slli_si256(_mm256_permute2x128_si256(rows, rows, 0x08), 14);
            let south = _mm256_srli_si256(_mm256_permute2x128_si256(rows, rows, 0x81), 14);
            [north, south, _mm256_slli_epi16(rows, 15), _mm256_srli_epi16(rows, 15)].map(Self)
        }
    }
}
