//! What a review finds, and the words for it: one sentence of ASCII, within 90 characters.

use core::fmt;

use crate::logic::rules::{Cell, Move};
use crate::logic::solver::{Percent, Sealed};
use crate::logic::teach::{Goal, Lesson};

/// What a review remarks on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A dig on a provable mine.
    Mine,
    /// A guess while another cell was provably safe.
    NeedlessGuess,
    /// A guess while no cell was provably safe.
    ForcedGuess,
    /// A guess among cells that no dig elsewhere could ever have told more about, such as a 50/50,
    /// whatever else was safe.
    UnavoidableGuess,
    /// A flag put on a cell without a mine.
    WrongFlag,
    /// One of the game's longest pauses.
    LongThink,
    /// A dig in a position that is too complex to judge.
    NotJudged,
}

impl Kind {
    pub(super) const COUNT: usize = Self::NotJudged as usize + 1;

    /// Its word in JSON, such as `needless-guess`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mine => "mine",
            Self::NeedlessGuess => "needless-guess",
            Self::ForcedGuess => "forced-guess",
            Self::UnavoidableGuess => "unavoidable-guess",
            Self::WrongFlag => "wrong-flag",
            Self::LongThink => "long-think",
            Self::NotJudged => "not-judged",
        }
    }

    /// Whether it is a guess of any kind.
    pub fn is_guess(self) -> bool {
        matches!(self, Self::NeedlessGuess | Self::ForcedGuess | Self::UnavoidableGuess)
    }
}

/// The verdict on one move. It displays as a plain sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Any but [`Kind::LongThink`].
    pub kind: Kind,
    /// The move.
    pub action: Move,
    /// The cell dug or flagged. Of a chord, the riskiest cell that it digs.
    pub cell: Cell,
    /// The chance that the move digs a mine.
    pub risk: Option<f64>,
    /// The lowest chance of a mine in any covered cell.
    pub least_risk: Option<f64>,
    /// The nearest cell with that chance.
    pub safest: Option<Cell>,
    /// What could have been proved instead, to give to the prover.
    pub missed: Option<Goal>,
    /// The technique of that proof, or [`Lesson::Guessing`] where a guess was called for.
    pub technique: Option<Lesson>,
    /// The flag that made a chord fatal.
    pub wrong_flag: Option<Cell>,
    /// The time on the clock when that flag was placed.
    pub flagged_ms: Option<u32>,
    /// Of an unavoidable guess.
    pub(super) sealed: Option<Sealed>,
}

impl Finding {
    pub(super) fn new(kind: Kind, action: Move) -> Self {
        Self {
            kind,
            action,
            cell: action.cell(),
            risk: None,
            least_risk: None,
            safest: None,
            missed: None,
            technique: None,
            wrong_flag: None,
            flagged_ms: None,
            sealed: None,
        }
    }

    /// Whether no better guess was to be had, in whole percent. A guess in a sealed region has to
    /// be made some time, so only that region counts.
    pub(crate) fn was_as_safe_as_any(&self) -> bool {
        let least = match self.sealed {
            Some(Sealed::FiftyFifty | Sealed::Safest) => return true,
            Some(Sealed::Riskier(least)) => least,
            None => percent(self.least_risk),
        };
        percent(self.risk) <= least
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(flag) = self.wrong_flag {
            write!(f, "The chord trusted a wrong flag at {flag}")?;
            if let Some(time) = self.flagged_ms {
                write!(f, ", placed at {}", Seconds(time))?;
            }
            return f.write_str(".");
        }
        let (risk, least) = (percent(self.risk), percent(self.least_risk));
        let is_provable = self.missed.is_some();
        f.write_str(match self.kind {
            Kind::NotJudged | Kind::LongThink => "Not judged: that position was too complex.",
            Kind::WrongFlag if is_provable => "A wrong flag: this cell was provably safe.",
            Kind::WrongFlag => "A wrong flag: there is no mine here.",
            Kind::UnavoidableGuess => match self.sealed {
                Some(Sealed::FiftyFifty) => "An unavoidable 50/50: nothing could ever have settled it.",
                Some(Sealed::Riskier(least)) if least < risk => {
                    return write!(f, "A guess here was unavoidable, but this cell had {risk} risk and another only {least}.");
                }
                _ => {
                    return write!(f, "An unavoidable guess at {risk} risk: no other dig could have helped.");
                }
            },
            _ if matches!(self.action, Move::Chord(_)) => {
                return write!(f, "The chord trusted an unproven flag, at {risk} risk.");
            }
            Kind::Mine => "That cell was provably a mine.",
            Kind::NeedlessGuess => {
                let safe = if is_provable { "another cell was provably" } else { "the start was" };
                return write!(f, "A needless guess at {risk} risk: {safe} safe.");
            }
            Kind::ForcedGuess if risk == least => {
                return write!(f, "A forced guess at {risk} risk, and no cell was safer.");
            }
            Kind::ForcedGuess => {
                return write!(f, "A forced guess at {risk} risk. The safest cell had {least}.");
            }
        })
    }
}

fn percent(chance: Option<f64>) -> Percent {
    Percent::of(chance.unwrap_or(0.0))
}

/// A long pause before a move. It displays as a plain sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Think {
    /// The move that ended it, counted from 0.
    pub index: usize,
    /// How long it took.
    pub length_ms: u32,
    /// The simplest technique that finds a safe cell, or [`Lesson::Guessing`] if none does. `None`
    /// if the position is too complex to judge.
    pub technique: Option<Lesson>,
}

impl fmt::Display for Think {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A think of {}. ", Seconds(self.length_ms))?;
        match self.technique {
            Some(Lesson::Guessing) => f.write_str("No cell was provably safe."),
            Some(lesson) => write!(f, "The technique \"{}\" finds a safe cell.", lesson.title()),
            None => f.write_str("The position was too complex to judge."),
        }
    }
}

struct Seconds(u32);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{} s", self.0 / 1000, self.0 / 100 % 10)
    }
}
