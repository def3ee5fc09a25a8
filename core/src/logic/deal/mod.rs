//! Placing the mines. The same size, deal, start and seed give the same board on every machine.
//!
//! ```
//! use mines_core::deal::Deal;
//! use mines_core::rules::{Cell, Size};
//!
//! let start = Cell::new(3, 3);
//! let mines = Deal::NoGuess.mines(Size::EASY, start, 7)?;
//! assert!(mines.len() == 12 && !mines.contains(&start));
//! # Ok::<(), mines_core::deal::DealError>(())
//! ```

mod dealer;
mod field;
mod grade;
mod graded;
mod grader;
mod row;
mod stepped;

use core::fmt;
use core::str::FromStr;

pub(crate) use dealer::Dealer;
pub(crate) use field::Field;
pub use grade::{Grade, ParseGradeError};
pub use graded::GradedDealer;
pub(crate) use grader::Pair;
pub(crate) use stepped::SteppedDeal;

use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Cell, Shape, Size};

/// How mines are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deal {
    /// The first tap opens an area, and logic alone clears the rest.
    NoGuess,
    /// Random, but the first tap opens an area, or one cell if there is no room for more.
    SafeStart,
    /// Random: the first tap may be a mine.
    Classic,
    /// The rule of ranked play: random, but the first tap is safe. It may open just one cell.
    /// The handheld does not have it.
    #[cfg(feature = "alloc")]
    SafeCell,
}

impl Deal {
    /// Those that the handheld has.
    pub(crate) const ALL: [Self; 3] = [Self::NoGuess, Self::SafeStart, Self::Classic];

    fn word(self) -> &'static str {
        match self {
            Self::NoGuess => "no-guess",
            Self::SafeStart => "safe-start",
            Self::Classic => "classic",
            #[cfg(feature = "alloc")]
            Self::SafeCell => "safe-cell",
        }
    }

    /// Places the mines for a first tap on `start`, and lists them row by row. A board that this
    /// tap would win is dealt again, where another deal is possible.
    #[cfg(feature = "alloc")]
    pub fn mines(
        self,
        size: Size,
        start: Cell,
        seed: u64,
    ) -> Result<alloc::vec::Vec<Cell>, DealError> {
        fn run<R: row::Row>(
            mut dealer: Dealer<R>,
            size: Size,
        ) -> Result<alloc::vec::Vec<Cell>, DealError> {
            let mut mines = alloc::vec::Vec::with_capacity(size.mines() as usize);
            loop {
                if let core::task::Poll::Ready(result) = dealer.step() {
                    dealer.mines().for_each(|mine| mines.push(mine));
                    return result.map(|()| mines);
                }
            }
        }
        match size.shape().width().max(size.shape().height()) {
            side if side <= row::NARROW_SIDE => {
                run(Dealer::<u32>::new(size, self, start, seed)?, size)
            }
            ..=255 => run(Dealer::<ethnum::U256>::new(size, self, start, seed)?, size),
            _ => Err(DealError::TooLarge),
        }
    }
}

/// `no-guess`, `safe-start`, `safe-cell` or `classic`.
impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// A text is not the name of a [`Deal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "alloc", error("use no-guess, safe-start, safe-cell or classic"))]
#[cfg_attr(not(feature = "alloc"), error("use no-guess, safe-start or classic"))]
#[non_exhaustive]
pub struct ParseDealError;

impl FromStr for Deal {
    type Err = ParseDealError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |deal: &Self| deal.word().eq_ignore_ascii_case(text.trim());
        #[cfg(feature = "alloc")]
        if named(&Self::SafeCell) {
            return Ok(Self::SafeCell);
        }
        Self::ALL.into_iter().find(named).ok_or(ParseDealError)
    }
}

/// Why no board was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The work limit was reached without finding a no-guess board.
    #[error("found no {0} board that needs no guess")]
    TooDense(Size),
    /// The work limit was reached without finding a board of the grade.
    #[error("found no {0} board of the grade {1}")]
    NoneOfGrade(Size, Grade),
    /// Every cell is a mine, so no first tap can be safe.
    #[error("every cell would be a mine, so no first tap can be safe")]
    NoSafeCell,
    /// A side is longer than 255.
    #[error("boards are dealt up to 255x255")]
    TooLarge,
    /// The first tap is not on the board.
    #[error("the start at {0} is off the board")]
    StartOffBoard(Cell),
}

/// The start cell that a game number fixes.
pub fn start_cell(shape: Shape, number: u64) -> Cell {
    let mut rng = Rng::new(number, Stream::Start);
    Cell::new(rng.below(shape.width()), rng.below(shape.height()))
}

/// The seed of the game after the one that `seed` deals.
pub fn next_seed(seed: u64) -> u64 {
    Rng::new(seed, Stream::NextSeed).seed()
}
