//! What the help says, marks and offers.

use super::{Help, HelpAction, Rung};
use crate::activity::context::Offer;
#[cfg(feature = "alloc")]
use crate::activity::pencil::Pencil;
use crate::logic::cold;
use crate::logic::memory::Memory;
use crate::logic::review::Finding;
use crate::logic::rules::Cell;
use crate::logic::solver::{BestGuess, Hint, Percent};
use crate::logic::teach::{Lesson, Proof, Slide, Trial};

/// What the help has to say.
#[derive(Clone, Copy, Debug)]
pub enum Advice<'a, M: Memory> {
    /// One picture of a proof or a trial.
    Step(Slide<'a, M>),
    /// Only the numbers to look at are marked.
    Clues(&'a Hint<M>),
    /// An answer that has a proof in steps.
    Proved(&'a Hint<M>),
    /// One whose proof counts the board's mines, of which there are this many.
    Counted(&'a Hint<M>, u32),
    /// One that a trial shows, on this cell.
    Tried(Cell),
    /// An answer with no reason that can be told.
    Unproved(&'a Hint<M>),
    Guess(&'a BestGuess),
    /// Why the best guess is not the safest, with how likely each of them is to lead on.
    GuessExplained(&'a BestGuess, Option<(Percent, Percent)>),
    #[cfg(feature = "alloc")]
    Trying(&'a Pencil<M>),
    /// The flag that made a chord fatal, after that was taken back.
    FatalFlag(Cell),
}

impl<M: Memory> Help<M> {
    pub fn advice(&self) -> Option<Advice<'_, M>> {
        if let Some(step) = self.step() {
            return Some(Advice::Step(step));
        }
        #[cfg(feature = "alloc")]
        if let Some(pencil) = self.pencil() {
            return Some(Advice::Trying(pencil));
        }
        Some(match (&self.rung, &self.marks) {
            (Rung::Clues, Some(hint)) => Advice::Clues(hint),
            (Rung::Answer, Some(hint)) => match (&self.proof, &self.trial) {
                (Some(proof), _) => {
                    proof.total().map_or(Advice::Proved(hint), |total| Advice::Counted(hint, total))
                }
                (_, Some(trial)) => Advice::Tried(trial.cell()),
                _ => Advice::Unproved(hint),
            },
            (Rung::GuessExplained(best, prospects), _) => Advice::GuessExplained(best, *prospects),
            (Rung::Guess(best), _) => Advice::Guess(best),
            (&Rung::FatalFlag(flag), _) => Advice::FatalFlag(flag),
            _ => return None,
        })
    }

    pub fn verdict(&self) -> Option<&Finding> {
        match &self.rung {
            Rung::Verdict(finding) => Some(finding),
            _ => None,
        }
    }

    pub fn is_silent(&self) -> bool {
        matches!(self.rung, Rung::None)
    }

    pub fn marks(&self) -> Option<&Hint<M>> {
        self.marks.as_ref()
    }

    pub fn shows_only_clues(&self) -> bool {
        matches!(self.rung, Rung::Clues)
    }

    pub fn proof(&self) -> Option<&Proof<M>> {
        self.proof.as_ref()
    }

    pub fn step(&self) -> Option<Slide<'_, M>> {
        let place = self.step?;
        cold::enter(|| self.slide(place))
    }

    #[inline(never)]
    pub(super) fn slide(&self, place: usize) -> Option<Slide<'_, M>> {
        match (&self.proof, &self.trial) {
            (Some(proof), _) => proof.slide(place),
            (_, trial) => trial.as_ref()?.slide(place),
        }
    }

    pub fn shows_a_step(&self) -> bool {
        self.step.is_some()
    }

    /// Whether there are steps for `Why` to show.
    pub fn has_steps(&self) -> bool {
        self.proof.is_some() || self.trial.is_some()
    }

    pub fn trial(&self) -> Option<&Trial<M>> {
        self.trial.as_ref()
    }

    /// The best guess, if another cell is safer.
    pub fn bolder_guess(&self) -> Option<&BestGuess> {
        match &self.rung {
            Rung::Guess(best) | Rung::GuessExplained(best, _) if best.safest != best.cell => {
                Some(best)
            }
            _ => None,
        }
    }

    #[cfg(feature = "alloc")]
    pub fn pencil(&self) -> Option<&Pencil<M>> {
        self.pencil.as_deref()
    }

    /// Whether it shows anything that the player has not worked out alone.
    pub fn is_helping(&self) -> bool {
        #[cfg(feature = "alloc")]
        if self.pencil().is_some_and(|pencil| pencil.follows) {
            return true;
        }
        self.odds_shown || !self.is_silent()
    }

    /// The lesson that teaches what the advice rests on.
    pub fn technique(&self) -> Option<Lesson> {
        let is_a_guess = matches!(self.rung, Rung::Guess(_) | Rung::GuessExplained(..));
        self.proof.as_ref().map(Proof::technique).or(is_a_guess.then_some(Lesson::Guessing))
    }

    pub fn odds_shown(&self) -> bool {
        self.odds_shown
    }

    pub fn odds(&self) -> &[Percent] {
        &self.odds
    }

    /// `asking` is how hints and odds stand, which the activity decides.
    pub fn offers(&self, action: HelpAction, asking: Offer) -> Offer {
        match action {
            HelpAction::Hint(_) => asking,
            HelpAction::Odds => asking.selected_if(self.odds_shown),
            HelpAction::Why => Offer::shown_if(
                (self.has_steps() && !self.shows_only_clues()) || self.bolder_guess().is_some(),
            ),
            #[cfg(feature = "alloc")]
            HelpAction::TryIt => asking.selected_if(self.pencil.is_some()),
            #[cfg(feature = "alloc")]
            HelpAction::FollowIt => match self.pencil() {
                Some(pencil) if !pencil.follows => {
                    Offer::Enabled.enabled_if(!pencil.marks.is_empty())
                }
                _ => Offer::Hidden,
            },
            HelpAction::StepBack => {
                Offer::shown_if(self.step.is_some()).enabled_if(self.step > Some(0))
            }
            HelpAction::CloseProof => Offer::shown_if(self.step.is_some()),
            HelpAction::DismissHint => Offer::shown_if(self.advice().is_some()),
        }
    }
}
