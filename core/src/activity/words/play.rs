//! A game's messages, notices and refusals, in words.

use core::fmt::{self, Display};

use super::tutor::how_to_flag;
use super::{board, cell_name, clock};
use crate::activity::context::{Notice, Refusal};
use crate::activity::play::{PlayMessage, Praise, Tip};
use crate::activity::settings::Pointer;
use crate::logic::deal::DealError;

pub const FINDING_A_BOARD: &str = "Finding a fair board";
const PRACTICE: &str = "Practice: this game does not count.";

impl PlayMessage<'_> {
    /// Empty for a tip.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Tip(_) => "",
            Self::Won(_) => "YOU WIN",
            Self::Lost(_) | Self::Avoidable => "BOOM",
            Self::Paused { .. } => "Paused",
            Self::NoDeal(DealError::TooDense(_)) => "No fair board found",
            Self::NoDeal(DealError::NoneOfGrade(..)) => "No such board found",
            Self::NoDeal(_) => "No board to deal",
        }
    }

    pub fn with_names(self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Lost(Some(verdict)) => write!(f, "{}. {verdict}", cell_name(verdict.cell)),
            _ => self.fmt(f),
        })
    }
}

impl Display for PlayMessage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tip(tip) => tip.fmt(f),
            Self::Won(praise) => praise.fmt(f),
            Self::Lost(verdict) => verdict.map_or(Ok(()), |verdict| verdict.fmt(f)),
            Self::Avoidable => f.write_str("The numbers could have saved you. Can you see how?"),
            Self::Paused { elapsed_ms } => {
                write!(f, "The clock has stopped at {}.", clock(elapsed_ms))
            }
            Self::NoDeal(DealError::TooDense(size)) => write!(
                f,
                "Found no board of {} that logic alone can clear. Play it with a safe start, which may need guesses?",
                board(size)
            ),
            Self::NoDeal(DealError::NoneOfGrade(size, grade)) => write!(
                f,
                "Found no board of {} that needs {grade}. Easy, Hard and the other named sizes have every grade.",
                board(size)
            ),
            Self::NoDeal(error) => write!(f, "Sorry, {error}."),
        }
    }
}

impl Display for Tip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OddsAfterTheFirstDig => "The first dig is safe. Odds show after it.",
            Self::OddsAfterTheStart => "The marked cell is safe. Odds show after it.",
            Self::Start => "Start at the marked cell.",
            Self::Practice => PRACTICE,
            Self::Assisted => "Assisted: this game sets no record.",
            Self::FlagMode => "Tap to flag. Tap a number to chord.",
            Self::Controls(Pointer::Mouse) => {
                "Click to dig. Right-click to flag. Click a number to chord."
            }
            Self::Controls(Pointer::Stylus) => "Tap to dig. Hold to flag. Tap a number to chord.",
        })
    }
}

impl Display for Praise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Practice => PRACTICE,
            Self::Assisted => "Assisted, so it sets no record.",
            Self::Numbered => "A numbered game sets no record.",
            Self::NoRecord => "This board sets no record.",
            Self::Fair { is_best_time: true, is_best_speed: true, .. } => {
                "New best time and 3BV/s!"
            }
            Self::Fair { is_best_time: true, .. } => "New best time!",
            Self::Fair { is_best_speed: true, .. } => "New best 3BV/s!",
            Self::Fair { .. } => "Well swept.",
        })?;
        match *self {
            Self::Fair { streak: streak @ 2.., is_best_streak, .. } => {
                write!(f, " {}: {streak}.", if is_best_streak { "Best streak" } else { "Streak" })
            }
            _ => Ok(()),
        }
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DigWouldForfeit => "Dig here, and your unfinished game counts as a loss.",
            Self::TooComplex => {
                "This position is too complex to work out here. Open a few more cells and ask again."
            }
            Self::SharingIsHelp => {
                "The copy gives the mines away, so it counts as help: this game sets no record."
            }
            Self::MovesLeftOut(moves) => {
                return write!(
                    f,
                    "A long game: its first {moves} moves are left out. The replay starts after them."
                );
            }
        })
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotOffered => "That cannot be done now.",
            Self::NotTheStart => "A numbered game starts at the marked cell.",
            Self::TooLarge { width, height } => {
                return write!(f, "That board is too large. The limit is {width}×{height}.");
            }
            Self::ChordInstead => {
                "That cell is safe. But this time chord: tap the lit number itself."
            }
            Self::FoundAMine(pointer) => {
                return write!(f, "Yes, a mine. Now flag it: {}", how_to_flag(*pointer));
            }
            Self::NoSureMine => {
                "No mine is sure here. Dig the cell that is least likely to be one."
            }
        })
    }
}

impl core::error::Error for Refusal {}
