//! A set of small numbers, a bit each.

/// The numbers below `32 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BitSet<const WORDS: usize>(pub [u32; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub fn insert(&mut self, number: usize) {
        self.0[number / 32] |= 1 << (number % 32);
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 32] >> (number % 32) & 1 == 1
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}
