//! How the profile stands to the SD card, and replacing it with what the card holds.

use embedded_storage::nor_flash::NorFlash;

use super::{NEW_GAME_SAVED_WITHIN_MS, Profile};
use crate::handheld::calibration::Calibration;
use crate::handheld::lineage::Lineage;
use crate::handheld::store::sd::{Summary, Trouble};
use crate::handheld::store::{Journal, Saved, Urgency};
use crate::logic::deal;

/// How the card stands to the profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    /// The front end has none.
    NoSlot,
    Trouble(Trouble),
    BeingRead,
    InStep,
    /// It lacks the last save, which mostly takes a moment.
    Behind,
    /// It is getting a whole new copy.
    FarBehind,
    /// It has all that the profile has, and more.
    Ahead,
    /// Each has what the other lacks, so the player must choose.
    Apart(Summary),
    /// The player has chosen the profile.
    Overruled,
}

/// The steps of a restore. There is no room for two states, so the card's is read over the
/// profile's, and the flash keeps the old one until all of the new has been written beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Restore {
    Wanted,
    /// With the calibration from before.
    ReadingTheCard(Option<Calibration>),
    /// The card failed or was taken out, so the flash is read again.
    GoingBack,
    WritingTheFlash,
}

impl Profile {
    pub fn card(&self) -> Standing {
        self.card
    }

    pub fn set_card(&mut self, standing: Standing) {
        self.card = standing;
        if self.card_follows() && !self.is_restoring() {
            self.has_left_the_card_behind = false;
            let before = self.saved.lineage;
            self.saved.lineage.remember_as_on_a_card();
            if self.saved.lineage != before {
                self.save_at_once();
            }
        }
        if matches!(standing, Standing::Trouble(_) | Standing::BeingRead) {
            self.restore = match self.restore {
                Some(Restore::Wanted) => None,
                Some(Restore::ReadingTheCard(_)) => Some(Restore::GoingBack),
                other => other,
            };
        }
    }

    pub(super) fn card_follows(&self) -> bool {
        matches!(self.card, Standing::InStep | Standing::Behind | Standing::FarBehind)
    }

    /// Takes note of something that no copy may replace unasked.
    pub(super) fn add_deed(&mut self) {
        let lineage = &mut self.saved.lineage;
        if !core::mem::replace(&mut self.has_done_a_deed, true) {
            lineage.remember_as_a_start();
        }
        lineage.add_deed(deal::next_seed(self.next_seed ^ u64::from(lineage.mark())) as u32);
        self.has_left_the_card_behind = !self.card_follows();
        if self.card_follows() {
            self.saved.lineage.remember_as_on_a_card();
            self.save_within(NEW_GAME_SAVED_WITHIN_MS);
        } else if self.card == Standing::Ahead {
            // The card lacks this, so the two must be compared again.
            self.card = Standing::BeingRead;
        }
    }

    /// Saves from before there were marks get theirs here.
    pub fn lineage(&mut self) -> Lineage {
        if !self.saved.lineage.has_deeds() && self.saved.shows_deeds() {
            self.saved.lineage.add_deed(self.saved.checksum());
        }
        self.saved.lineage
    }

    pub fn restore_from_the_card(&mut self) {
        self.restore.get_or_insert(Restore::Wanted);
    }

    /// Meanwhile the profile must be neither shown nor changed.
    pub fn is_restoring(&self) -> bool {
        self.restore.is_some()
    }

    pub fn is_ready_to_be_filled(&self) -> bool {
        matches!(self.restore, Some(Restore::ReadingTheCard(_)))
    }

    pub fn saved_mut(&mut self) -> &mut Saved {
        &mut self.saved
    }

    pub fn keep_what_was_restored(&mut self) {
        // The card's calibration may be of another panel.
        if let Some(Restore::ReadingTheCard(Some(own))) = self.restore {
            self.saved.settings.calibration = Some(own);
        }
        self.take_up_the_saved();
        self.journal.start_replacing();
        self.restore = Some(Restore::WritingTheFlash);
    }

    pub(super) fn restore_a_step(&mut self, flash: &mut impl NorFlash) {
        let is_off = self.due.take().is_some_and(|(_, urgency)| urgency == Urgency::PowerOff);
        match self.restore {
            Some(Restore::Wanted) => {
                self.save(flash, Urgency::Routine);
                self.restore = Some(Restore::ReadingTheCard(self.saved.settings.calibration));
                self.saved.clear();
            }
            // The card still has it all, and the next start begins again.
            _ if is_off => {}
            Some(Restore::GoingBack) => {
                self.saved.clear();
                self.journal = Journal::default();
                self.load(flash);
                self.restore = None;
            }
            Some(Restore::WritingTheFlash) if self.journal.replace_a_step(flash, &self.saved) => {
                self.restore = None;
            }
            _ => {}
        }
    }
}
