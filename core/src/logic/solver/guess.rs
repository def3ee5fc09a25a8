//! The guess most likely to win the game, and why it need not be the safest.

use core::fmt;

use super::clues::Content;
use super::futile::CERTAIN;
use super::reason::Percent;
use super::{ROUNDING, SolveError, Solver};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Position};

/// The work that one guess may take beyond the odds, in about the device's instructions. It keeps
/// the power button prompt, and is the same everywhere, so that the advice is too.
const WORK_LIMIT: i32 = 8_500_000;
/// The part of it that is left for looking ahead if the endgame proves too long.
const KEPT_FOR_LOOKING_AHEAD: i32 = 3_000_000;

/// Where to dig when no cell is provably safe. It displays as a plain sentence.
///
/// ```
/// use mines_core::Fixed;
/// use mines_core::rules::{Position, Size};
/// use mines_core::solver::{GuessReason, Solver};
///
/// // Nothing will ever tell the two cells on the left apart.
/// let position = Position::new(Size::new(6, 2, 3)?, b" 11    11   ")?;
/// let guess = Solver::<Fixed>::default().weigh_guesses(position)?.unwrap();
/// assert_eq!((guess.cell.x, guess.reason), (0, GuessReason::Unavoidable));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestGuess {
    /// The cell to dig.
    pub cell: Cell,
    /// Its chance of a mine.
    pub risk: f64,
    /// Why it was chosen.
    pub reason: GuessReason,
    /// A cell with the lowest chance of a mine: `cell` itself, if none is safer.
    pub safest: Cell,
    /// That lowest chance.
    pub least_risk: f64,
}

/// Why a [`BestGuess`] was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuessReason {
    /// No cell is safer.
    Safest,
    /// Its number is likely to decide more than a safer cell's.
    TellsMore,
    /// The safer cell's number is known already, so digging it would be a risk for nothing.
    SaferIsDead,
    /// It is part of a 50/50 that nothing can ever settle, so waiting gains nothing.
    Unavoidable,
}

impl fmt::Display for BestGuess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (risk, least) = (Percent::of(self.risk), Percent::of(self.least_risk));
        let why = match self.reason {
            GuessReason::Unavoidable => {
                return f.write_str(
                    "You must guess. Nothing can ever settle this 50/50, so take it now.",
                );
            }
            GuessReason::Safest => {
                return write!(f, "You must guess. This cell is the safest, at {risk} risk.");
            }
            GuessReason::TellsMore => "is likely to show less",
            GuessReason::SaferIsDead => "would show nothing new",
        };
        write!(f, "You must guess. Try this cell, at {risk} risk: ")?;
        if risk == least {
            write!(f, "a barely safer one {why}.")
        } else {
            write!(f, "the safest, at {least}, {why}.")
        }
    }
}

impl<M: Memory> Solver<M> {
    /// The guess most likely to win the game. `None` where a cell is provably safe, or none is
    /// left.
    pub fn best_guess(&mut self, position: Position<'_>) -> Result<Option<Cell>, SolveError> {
        Ok(self.weigh_guesses(position)?.map(|guess| guess.cell))
    }

    /// [`Solver::best_guess`], with its risk and its reason.
    pub fn weigh_guesses(
        &mut self,
        position: Position<'_>,
    ) -> Result<Option<BestGuess>, SolveError> {
        self.load(position)?;
        self.clues.apply_single_clues()?;
        let weighed = self.count_layouts();
        let has_safe_cell = self.clues.spots.iter().any(|spot| spot.kind == Content::Safe);
        let layouts = match weighed {
            Ok(_) | Err(SolveError::TooComplex) if has_safe_cell => return Ok(None),
            weighed => weighed?,
        };
        let Some((safest, least @ 1..CERTAIN)) = self.safest_spot() else { return Ok(None) };
        self.settle_certain_cells();

        // Looking ahead overwrites the odds, so all that depends on them comes first.
        let safest_is_dead = self.is_dead(safest);
        let sealed = self.first_sealed_cell();
        let mut work = WORK_LIMIT - KEPT_FOR_LOOKING_AHEAD;
        let exact = sealed.or_else(|| self.best_in_endgame(layouts?, &mut work));
        let (spot, risk) = match exact {
            Some(spot) => (spot, self.risk_bits(spot).unwrap_or(least)),
            None => self
                .best_by_looking_ahead(layouts, work + KEPT_FOR_LOOKING_AHEAD)
                .unwrap_or((safest, least)),
        };

        let is_safest = risk <= least + ROUNDING;
        let reason = if sealed.is_some() {
            GuessReason::Unavoidable
        } else if is_safest {
            GuessReason::Safest
        } else if safest_is_dead {
            GuessReason::SaferIsDead
        } else {
            GuessReason::TellsMore
        };
        Ok(Some(BestGuess {
            cell: self.clues.cell_of(spot),
            risk: f64::from_bits(risk),
            reason,
            safest: self.clues.cell_of(if is_safest { spot } else { safest }),
            least_risk: f64::from_bits(if is_safest { risk } else { least }),
        }))
    }

    fn first_sealed_cell(&self) -> Option<usize> {
        let is_even = |risk: u64| risk.abs_diff(0.5f64.to_bits()) <= ROUNDING;
        (0..self.clues.spots.len()).find(|&spot| {
            self.risk_bits(spot).is_some_and(is_even) && self.is_in_a_sealed_chain(spot)
        })
    }
}
