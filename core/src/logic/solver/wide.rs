//! Joins the parts of the frontier when there are so many that their counts leave an `f64`.
//!
//! It does the job of `total.rs` with numbers that carry their own exponent, and joins halves
//! instead of one part at a time, so that thousands of parts need little memory. Only boards far
//! larger than the handheld's get here.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Add, Mul};

use super::SolveError;
use super::clues::Clues;
use super::table::{Part, Table, chance};
use super::total::wrong_total;
use crate::logic::memory::Memory;

/// A count, as `fraction` times two to the `exponent`. It never rounds to zero.
#[derive(Clone, Copy)]
struct Wide {
    /// Zero, or from 1 up to 2.
    fraction: f64,
    exponent: i32,
}

/// The layout of an `f64`.
const FRACTION_BITS: u32 = 52;
const EXPONENT_BIAS: i32 = 1023;
/// The power of two that a part's largest share is scaled to: far from both ends of an `f64`.
const LARGEST_SHARE: i32 = 500;

/// Kept within the normal `f64`s, so that it is never zero.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent.clamp(-1022, 1023) + EXPONENT_BIAS) as u64) << FRACTION_BITS)
}

impl Wide {
    /// Its exponent lies below every other, with room to add two of them.
    const ZERO: Self = Self { fraction: 0.0, exponent: i32::MIN / 4 };

    fn new(value: f64, exponent: i32) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let own = (value.to_bits() >> FRACTION_BITS) as i32 - EXPONENT_BIAS;
        let fraction = value.to_bits() & ((1 << FRACTION_BITS) - 1) | 1f64.to_bits();
        Self { fraction: f64::from_bits(fraction), exponent: exponent + own }
    }

    /// The value divided by two to the `exponent`.
    fn over(self, exponent: i32) -> f64 {
        self.fraction * power_of_two(self.exponent - exponent)
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.over(exponent) + other.over(exponent), exponent)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.fraction * other.fraction, self.exponent + other.exponent)
    }
}

/// Some parts taken together.
struct Joined {
    /// Their arrangements, by the mines used beyond the fewest.
    counts: Vec<Wide>,
    /// The two halves of the parts, unless there is just one.
    halves: Vec<Joined>,
}

impl<M: Memory> Table<M> {
    /// Finds each group's exact chance, and returns that of a cell in no group.
    pub(super) fn weigh_widely(&mut self, clues: &Clues<M>) -> Result<f64, SolveError> {
        if self.entries.iter().any(|entry| !entry.weight.is_finite()) {
            return Err(SolveError::TooComplex);
        }
        let parts = self.parts.to_vec();
        let joined = self.join_halves(&parts);
        let lowest = |part: &Part| self.entries[part.totals().start].mines();
        let fewest = clues.known_mines + parts.iter().map(lowest).sum::<u32>();
        let (cells, total) = (self.interior_cells(clues), clues.size.mines());

        let mut onward = vec![Wide::ZERO; joined.counts.len()];
        let (mut ways, mut mined, mut clear) = (Wide::from(1.0), Wide::ZERO, Wide::ZERO);
        let mut possible = false;
        for (elsewhere, (onward, &count)) in (fewest..).zip(onward.iter_mut().zip(&joined.counts)) {
            let Some(mines) = total.checked_sub(elsewhere).filter(|mines| *mines <= cells) else {
                continue;
            };
            *onward = ways;
            possible |= count.fraction > 0.0;
            mined = mined + count * ways * f64::from(mines).into();
            clear = clear + count * ways * f64::from(cells - mines).into();
            ways = ways * (f64::from(mines) / f64::from(cells - mines + 1)).into();
        }
        if !possible {
            return Err(wrong_total(total, fewest, fewest + onward.len() as u32 - 1 + cells));
        }
        self.share_out(&parts, &joined, &onward)?;
        let scale = (mined + clear).exponent;
        chance(mined.over(scale), clear.over(scale))
    }

    fn join_halves(&self, parts: &[Part]) -> Joined {
        match parts {
            [] => Joined { counts: vec![1.0.into()], halves: Vec::new() },
            [part] => {
                let totals = &self.entries[part.totals()];
                let mut counts = Vec::new();
                for total in totals {
                    counts.resize((total.mines() - totals[0].mines()) as usize, Wide::ZERO);
                    counts.push(total.weight.into());
                }
                Joined { counts, halves: Vec::new() }
            }
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let (left, right) = (self.join_halves(left), self.join_halves(right));
                let mut counts = vec![Wide::ZERO; left.counts.len() + right.counts.len() - 1];
                for (mines, &count) in left.counts.iter().enumerate() {
                    for (sum, &other) in counts[mines..].iter_mut().zip(&right.counts) {
                        *sum = *sum + count * other;
                    }
                }
                Joined { counts, halves: vec![left, right] }
            }
        }
    }

    /// `onward` holds the ways to finish the board, by the mines in `parts`.
    fn share_out(
        &mut self,
        parts: &[Part],
        joined: &Joined,
        onward: &[Wide],
    ) -> Result<(), SolveError> {
        if let [left, right] = &joined.halves[..] {
            let beside = |other: &Joined| -> Vec<Wide> {
                onward.windows(other.counts.len()).map(|rest| dot(rest, &other.counts)).collect()
            };
            let (left_parts, right_parts) = parts.split_at(parts.len() / 2);
            self.share_out(left_parts, left, &beside(right))?;
            return self.share_out(right_parts, right, &beside(left));
        }
        let &[part] = parts else { return Ok(()) };
        let scale = dot(onward, &joined.counts).exponent - LARGEST_SHARE;
        let totals = &mut self.entries[part.totals()];
        let lowest = totals[0].mines();
        for total in totals {
            total.weight = onward[(total.mines() - lowest) as usize].over(scale);
        }
        self.sweep_back(part)
    }
}

fn dot(a: &[Wide], b: &[Wide]) -> Wide {
    a.iter().zip(b).fold(Wide::ZERO, |sum, (&a, &b)| sum + a * b)
}
