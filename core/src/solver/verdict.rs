//! Judges a move by what could be known before it.

use core::fmt;

use super::hint::{Hint, Role};
use super::knowledge::Knowledge;
use super::reason::Percent;
use super::{SolveError, Solver};
use crate::memory::Memory;
use crate::rules::Cell;

/// A dig that was not provably safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    Forced,
    Needless,
}

/// Whose fault a loss was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    ProvenMine,
    Needless { risk: Percent },
    Forced { risk: Percent, best: Percent },
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ProvenMine => {
                f.write_str("That cell was provably a mine, as the marked cells show.")
            }
            Self::Needless { risk } => {
                write!(f, "A needless guess at {risk} risk. A ticked cell was provably safe.")
            }
            Self::Forced { risk, best } if risk == best => {
                write!(f, "Bad luck: a forced guess at {risk} risk, and none was safer.")
            }
            Self::Forced { risk, best } => {
                write!(f, "A forced guess at {risk} risk. The best, marked ?, was {best}.")
            }
            Self::Unknown => f.write_str("That position was too complex to judge."),
        }
    }
}

impl<M: Memory> Solver<M> {
    /// Judges digging `mine` by what was known before. The hint holds the cells to show.
    pub(crate) fn verdict(
        &mut self,
        knowledge: Knowledge<'_>,
        mine: Cell,
    ) -> Result<(Verdict, Option<Hint<M>>), SolveError> {
        let before = knowledge.position;
        let odds = self.odds(before)?;
        let risk = Percent::of(odds.chance(mine).unwrap_or(1.0));
        let lowest = before
            .size
            .shape()
            .cells()
            .filter_map(|cell| odds.chance(cell))
            .map(f64::to_bits)
            .min();
        let best = Percent::of(f64::from_bits(lowest.unwrap_or(0)));
        if knowledge.safe_first_dig().is_some() {
            return Ok((Verdict::Needless { risk }, self.advise(knowledge, mine).ok()));
        }
        Ok(match (risk, best) {
            (Percent(100), _) => (Verdict::ProvenMine, self.explain(before, mine, Role::Mine).ok()),
            (_, Percent(0)) => (Verdict::Needless { risk }, self.next_step(before, mine).ok()),
            _ if risk == best => (Verdict::Forced { risk, best }, None),
            _ => (Verdict::Forced { risk, best }, self.next_step(before, mine).ok()),
        })
    }

    /// Whether digging `cells` by what was known before was a guess.
    pub(crate) fn judge(
        &mut self,
        knowledge: Knowledge<'_>,
        cells: &[Cell],
    ) -> Result<Option<Guess>, SolveError> {
        if let Some(start) = knowledge.safe_first_dig() {
            return Ok((cells != [start]).then_some(Guess::Needless));
        }
        let before = knowledge.position;
        let odds = self.odds(before)?;
        let is_safe = |cell| odds.chance(cell).is_some_and(|chance| chance.to_bits() == 0);
        if cells.iter().copied().all(is_safe) {
            return Ok(None);
        }
        let was_a_mine = cells.iter().any(|&cell| odds.chance(cell) == Some(1.0));
        let avoidable = was_a_mine || before.size.shape().cells().any(is_safe);
        Ok(Some(if avoidable { Guess::Needless } else { Guess::Forced }))
    }
}
