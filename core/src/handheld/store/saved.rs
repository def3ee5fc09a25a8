//! The state that is kept.

use super::changes::Written;
use super::checksum::Checksum;
use super::codes::Slot;
use super::encode;
use crate::activity::game::{Game, Record};
use crate::activity::history::PastGame;
use crate::activity::mastery::Mastery;
use crate::activity::profile::{Kept, Profile};
use crate::activity::stats::Tally;
use crate::handheld::calibration::Calibration;
use crate::handheld::sd::lineage::Lineage;
use crate::logic::memory::Fixed;
use crate::logic::solver::Solver;

/// The state that storage was found in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Health {
    /// Blank or whole; an interrupted write counts as whole.
    Sound,
    /// Damaged or foreign. Whatever was valid has been kept.
    Damaged,
    /// Written by a later version. Nothing was read, and nothing will be written.
    Newer,
    /// It could not be read or written. After a failed write, the next result tries again.
    Failed,
}

/// Everything that outlasts power-off.
#[derive(Clone, Debug)]
pub struct Saved {
    pub(crate) profile: Profile<Fixed>,
    pub(crate) calibration: Option<Calibration>,
    pub(crate) lineage: Lineage,
}

impl Default for Saved {
    fn default() -> Self {
        Self::new(0)
    }
}

/// The lineage is bookkeeping.
impl PartialEq for Saved {
    fn eq(&self, other: &Self) -> bool {
        (self.kept(), self.calibration) == (other.kept(), other.calibration)
    }
}

impl Saved {
    #[inline(always)] // So that the device builds it in place.
    pub(crate) fn new(seed: u64) -> Self {
        Self { profile: Profile::new(seed), calibration: None, lineage: Lineage::default() }
    }

    pub(crate) fn kept(&self) -> &Kept<Fixed> {
        &self.profile.kept
    }

    /// The results of every size and deal that has been played.
    pub fn tallies(&self) -> &[Tally] {
        self.kept().stats.split().0
    }

    /// The results of every size and grade. Their wins and losses are in [`Saved::tallies`] too.
    pub fn graded_tallies(&self) -> &[Tally] {
        self.kept().stats.split().1
    }

    /// The last 50 games that counted, oldest first.
    pub fn history(&self) -> &[PastGame] {
        self.kept().history.games()
    }

    /// Finds the cause of the newest loss, if the power went before the game could. Until then
    /// that loss reads as not judged.
    pub fn judge_last_loss(&mut self, solver: &mut Solver<Fixed>) {
        self.profile.judge_last_loss(solver);
    }

    /// How far the player has come with each lesson.
    #[doc(hidden)]
    pub fn mastery(&self) -> &Mastery {
        self.profile.mastery()
    }

    /// The last finished game.
    pub fn last_game(&self) -> Option<&Record> {
        self.profile.last_game()
    }

    pub(super) fn record(&self, slot: Slot) -> Option<&Record> {
        match slot {
            Slot::InHand => self.kept().in_hand.as_ref().map(|game| &game.record),
            Slot::Last => self.last_game(),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        Written::default().has_all_of(self)
    }

    /// Whether it has a result, an answer to a puzzle or a game under way.
    pub(crate) fn shows_deeds(&self) -> bool {
        !self.kept().stats.rows.is_empty()
            || self.kept().mastery != Mastery::default()
            || self.kept().in_hand.as_ref().is_some_and(Game::is_under_way)
    }

    pub(crate) fn checksum(&self) -> u32 {
        let (mut written, mut digest) = (Written::default(), Checksum::new());
        while let Some(change) = written.next(self) {
            encode::change(&change, self, &mut |word| digest.update(&word.to_le_bytes()));
        }
        digest.finalize()
    }

    /// In place, as a second `Saved` would not fit the device's stack.
    pub(crate) fn clear(&mut self) {
        self.profile.kept.clear();
        self.calibration = None;
        self.lineage = Lineage::default();
    }
}
