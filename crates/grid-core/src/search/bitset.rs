//! A set of small numbers, one bit each.

#[derive(Clone, Debug)]
pub struct Bitset {
    pub words: Vec<u64>,
}

impl Bitset {
    /// An empty set for numbers below `limit`.
    pub fn new(limit: usize) -> Self {
        Bitset { words: vec![0; limit.div_ceil(64)] }
    }

    pub fn has(&self, number: usize) -> bool {
        self.words[number / 64] & 1 << (number % 64) != 0
    }

    /// Adds `number`, and says whether it is new.
    pub fn add(&mut self, number: usize) -> bool {
        let (word, bit) = (&mut self.words[number / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
        }
        is_new
    }

    /// The 64 bits from `first` on.
    pub fn word_at(&self, first: usize) -> u64 {
        let word = |at: usize| u128::from(self.words.get(at).copied().unwrap_or(0));
        ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64
    }
}

/// The word with a bit for each of up to 64 `flags`, the first lowest.
#[inline(always)]
pub fn word_of(flags: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(flags).for_each(|(byte, flag)| *byte = u8::from(flag));
    let eight = |at: usize| u64::from_le_bytes(std::array::from_fn(|byte| bytes[8 * at + byte]));
    // The product gathers each byte's low bit in the top byte.
    (0..8).map(|at| eight(at).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at)).sum()
}

/// The position of each set bit, lowest first.
pub fn bits_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
