//! Random numbers that are the same on every machine: only `u32`s are drawn, never `usize`s.

use rand_core::Rng as _;
use rand_pcg::Pcg32;

/// What a seed is used for. Each use has its own stream, so that one never shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Mines,
    Start,
    NextSeed,
    Puzzles,
}

#[derive(Clone, Debug)]
pub(crate) struct Rng(Pcg32);

impl Rng {
    pub fn new(seed: u64, stream: Stream) -> Self {
        // PCG's first outputs for neighbouring states are related, and game numbers are neighbours.
        let spread = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(Pcg32::new(spread ^ spread >> 29, stream as u64))
    }

    /// Uniform in `0..bound`, by multiplying and redrawing the few biased products.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}
