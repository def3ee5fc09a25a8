//! A row of cells as one word of bits, so that a rule is applied to all of them at once.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, IndexMut, Not, Shl, Shr};

/// Bit `x` stands for column `x`. The same word also serves as a set of rows.
pub(crate) trait Row:
    Copy
    + Debug
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Room for a board, with an empty row above and below. Row `y` is at `y + 1`.
    type Rows: IndexMut<usize, Output = Self> + Copy + Debug;

    const NONE: Self;
    const ONE: Self;
    const BLANK: Self::Rows;

    fn lowest(self) -> u32;
    fn count(self) -> u32;
    fn low_bits(self) -> u32;

    #[inline(always)]
    fn bit(x: u32) -> Self {
        Self::ONE << x
    }

    /// The first `count` bits.
    fn first(count: u32) -> Self {
        !(!Self::NONE << count)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// These cells and the ones to their left and right.
    #[inline(always)]
    fn widened(self) -> Self {
        self | self << 1 | self >> 1
    }

    /// Columns `x - 1` to `x + 1` as three bits.
    #[inline(always)]
    fn around(self, x: u32) -> u32 {
        (self << 1 >> x).low_bits() & 7
    }

    #[inline(always)]
    fn ones(mut self) -> impl Iterator<Item = u32> {
        core::iter::from_fn(move || {
            let x = self.any().then(|| self.lowest())?;
            self = self ^ Self::bit(x);
            Some(x)
        })
    }
}

/// The longest side that `u32` rows serve.
pub(crate) const NARROW_SIDE: u32 = 30;

impl Row for u32 {
    type Rows = [Self; 34];

    const NONE: Self = 0;
    const ONE: Self = 1;
    const BLANK: Self::Rows = [0; 34];

    #[inline(always)]
    fn lowest(self) -> u32 {
        self.trailing_zeros()
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn low_bits(self) -> u32 {
        self
    }
}

#[cfg(feature = "alloc")]
impl Row for ethnum::U256 {
    type Rows = [Self; 257];

    const NONE: Self = Self::ZERO;
    const ONE: Self = Self::ONE;
    const BLANK: Self::Rows = [Self::ZERO; 257];

    fn lowest(self) -> u32 {
        self.trailing_zeros()
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn low_bits(self) -> u32 {
        self.as_u32()
    }
}
