//! Exact odds, hints and verdicts, from the numbers and the mine total alone.
//!
//! ```
//! use mines_core::Fixed;
//! use mines_core::rules::{Cell, Position, Size};
//! use mines_core::solver::Solver;
//!
//! // One mine, and a 1 between two covered cells.
//! let position = Position::new(Size::new(4, 1, 1)?, b" 1  ")?;
//! let mut solver = Solver::<Fixed>::default();
//! assert_eq!(solver.odds(position)?.chance(Cell::new(0, 0)), Some(0.5));
//! assert!(solver.hint(position, Cell::new(0, 0))?.safe().eq([Cell::new(3, 0)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solver never sees the mines and never trusts a flag. `docs/solver.md` gives the method.

mod clues;
mod endgame;
mod explain;
mod futile;
mod guess;
mod hint;
mod knowledge;
mod layouts;
mod lookahead;
mod reason;
mod sealed;
mod stake;
mod sweep;
mod table;
mod total;
#[cfg(feature = "alloc")]
mod tracker;
#[cfg(feature = "alloc")]
mod wide;

use clues::{Clues, Content};
pub use guess::{BestGuess, GuessReason};
pub use hint::Hint;
#[doc(hidden)]
pub use hint::Role;
pub use knowledge::{FirstDig, Knowledge};
use layouts::Layouts;
#[doc(hidden)]
pub use reason::Percent;
pub(crate) use sealed::Sealed;
use table::Table;
#[cfg(feature = "alloc")]
pub(crate) use tracker::{Standing, Tracker};

use crate::logic::memory::{Full, Memory};
use crate::logic::rules::{Cell, Position};

/// Chances this many units in the last place apart differ by rounding only.
const ROUNDING: u64 = 1 << 12;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No layout gives this position.
    #[error("impossible position: {0}")]
    Impossible(Impossible),
    /// An exact answer is past the work limit.
    #[error("the position is too complex to solve exactly within the work limit")]
    TooComplex,
    /// The position is larger than 255x255, or than fixed memory holds.
    #[error("the position is too large to solve")]
    TooLarge,
}

/// Why no layout gives a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A number has too few cells around it that can hold a mine.
    #[error("the number at {0} has no room for its mines")]
    NoRoom(Cell),
    /// A number has more certain mines around it than it says.
    #[error("the number at {0} touches too many certain mines")]
    Overfilled(Cell),
    /// Several numbers cannot all be right.
    #[error("the numbers around {0} contradict each other")]
    Contradiction(Cell),
    /// The numbers need more mines than the total.
    #[error("it needs at least {fewest} mine{}, but the total is {total}", if *.fewest == 1 { "" } else { "s" })]
    TooFewMines {
        /// The mine total.
        total: u32,
        /// The fewest mines that meet the numbers.
        fewest: u32,
    },
    /// The covered cells cannot hold the total.
    #[error("it has room for at most {most} mine{}, but the total is {total}", if *.most == 1 { "" } else { "s" })]
    TooManyMines {
        /// The mine total.
        total: u32,
        /// The most mines that meet the numbers.
        most: u32,
    },
    /// The numbers allow more mines and fewer, but not the total.
    #[error("no arrangement of exactly {total} mines fits the numbers")]
    NoArrangement {
        /// The mine total.
        total: u32,
    },
}

impl From<Impossible> for SolveError {
    fn from(reason: Impossible) -> Self {
        Self::Impossible(reason)
    }
}

impl From<Full> for SolveError {
    fn from(_: Full) -> Self {
        Self::TooComplex
    }
}

/// The solver's working memory. Keep one and reuse it.
#[derive(Clone, Debug)]
pub struct Solver<M: Memory> {
    clues: Clues<M>,
    table: Table<M>,
    /// The chance of a mine in a cell that no swept clue sees.
    interior: f64,
    /// Trials are [cold](crate::logic::cold), so hints must then do without them.
    pub(crate) lacks_cold_code: bool,
}

impl<M: Memory> Default for Solver<M> {
    #[inline(always)]
    fn default() -> Self {
        Self { clues: Clues::new(), table: Table::new(), interior: 0.0, lacks_cold_code: false }
    }
}

impl<M: Memory> Solver<M> {
    /// Works out every covered cell's chance of a mine, all layouts being equally likely.
    pub fn odds(&mut self, position: Position<'_>) -> Result<Odds<'_, M>, SolveError> {
        self.load(position)?;
        self.clues.apply_single_clues()?;
        self.weigh_everything()?;
        Ok(Odds(self))
    }

    fn load(&mut self, position: Position<'_>) -> Result<(), SolveError> {
        self.table.linked = false;
        self.clues.load(position)
    }

    fn weigh_everything(&mut self) -> Result<(), SolveError> {
        self.count_layouts().map(drop)
    }

    /// Weighs everything, and counts the layouts unless they are beyond an `f64`.
    fn count_layouts(&mut self) -> Result<Option<Layouts>, SolveError> {
        self.table.sweep(&mut self.clues, None)?;
        let (interior, layouts) = match self.table.weigh(&self.clues) {
            Ok((interior, layouts)) => (interior, Some(layouts)),
            #[cfg(feature = "alloc")]
            Err(SolveError::TooComplex) if M::ENTRY_LIMIT > crate::logic::memory::FIXED_ENTRIES => {
                // The failed attempt may have overwritten the counts.
                self.table.sweep(&mut self.clues, None)?;
                (self.table.weigh_widely(&self.clues)?, None)
            }
            Err(error) => return Err(error),
        };
        self.interior = interior;
        Ok(layouts)
    }

    /// Weighs what the `chosen` clues, or else all of them, say without the mine total.
    fn weigh_clues(&mut self, chosen: Option<&[u32]>) -> Result<(), SolveError> {
        self.table.sweep(&mut self.clues, chosen)?;
        self.interior = 0.5;
        self.table.weigh_without_total()
    }

    #[inline]
    fn chance(&self, spot: usize) -> Option<f64> {
        let spot = self.clues.spots[spot];
        match (spot.kind, usize::from(spot.link)) {
            (Content::Border | Content::Clue, _) => None,
            (Content::Safe, _) => Some(0.0),
            (Content::Mine, _) => Some(1.0),
            (Content::Unknown, 0) => Some(self.interior),
            (Content::Unknown, link) => Some(self.table.groups[link - 1].chance),
        }
    }
}

/// The exact odds of a position.
#[derive(Clone, Copy, Debug)]
pub struct Odds<'a, M: Memory>(&'a Solver<M>);

impl<M: Memory> Odds<'_, M> {
    /// Whether two chances, as bits, differ by rounding only.
    pub(crate) fn are_alike(one: u64, other: u64) -> bool {
        one.abs_diff(other) <= ROUNDING
    }

    /// The chance of a mine: exactly 0 or 1 only when certain, and `None` for an open cell or
    /// one off the board.
    #[inline]
    pub fn chance(&self, cell: Cell) -> Option<f64> {
        let clues = &self.0.clues;
        clues.size.shape().contains(cell).then(|| self.0.chance(clues.spot_of(cell)))?
    }
}
