//! How the profile stands to the SD card, and replacing it with what the card holds.

use embedded_storage::nor_flash::NorFlash;

use super::file::{Summary, Trouble};
use super::lineage::Lineage;
use crate::activity::profile::Stake;
use crate::handheld::calibration::Calibration;
use crate::handheld::keeper::{AFTER_SHOWING_MS, Keeper};
use crate::handheld::store::{Journal, Urgency};

/// How the card stands to the profile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Standing {
    /// The front end has none.
    #[default]
    NoSlot,
    Trouble(Trouble),
    BeingRead,
    InStep,
    /// It lacks the last save, which mostly takes a moment, or its second copy.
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

impl Standing {
    /// Whether the card takes each save.
    pub fn follows(self) -> bool {
        matches!(self, Self::InStep | Self::Behind | Self::FarBehind)
    }
}

/// Whose saves to keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Proteus,
    Card,
}

/// The steps of a restore. There is no room for two states, so the card's is read over the
/// profile's, and the flash keeps the old one until all of the new has been written beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Restore {
    Wanted,
    /// With the calibration from before.
    ReadingTheCard(Option<Calibration>),
    /// The card failed or was taken out, so the flash is read again.
    GoingBack,
    WritingTheFlash,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    standing: Standing,
    restore: Option<Restore>,
    /// Since the state was read.
    has_done_a_deed: bool,
    /// The latest deed was done while no card followed.
    has_left_the_card_behind: bool,
}

impl Link {
    pub fn forget_the_deeds(&mut self) {
        self.has_done_a_deed = false;
        self.has_left_the_card_behind = false;
    }
}

impl Keeper {
    pub fn card(&self) -> Standing {
        self.sd.standing
    }

    pub fn set_card(&mut self, standing: Standing) {
        self.sd.standing = standing;
        if self.card_follows() && !self.is_restoring() {
            self.sd.has_left_the_card_behind = false;
            let before = self.saved.lineage;
            self.saved.lineage.remember_as_on_a_card();
            if self.saved.lineage != before {
                self.save_within(0);
            }
        }
        if matches!(standing, Standing::Trouble(_) | Standing::BeingRead) {
            self.sd.restore = match self.sd.restore {
                Some(Restore::Wanted) => None,
                Some(Restore::ReadingTheCard(_)) => Some(Restore::GoingBack),
                other => other,
            };
        }
    }

    pub fn card_follows(&self) -> bool {
        self.sd.standing.follows()
    }

    pub fn note_stake(&mut self, stake: Stake) {
        // Moves that no card follows must not be wound back by one, and one deed covers them all.
        if stake > Stake::Move || !(self.card_follows() || self.sd.has_left_the_card_behind) {
            self.add_deed(stake);
        }
    }

    /// Takes note of something that no copy may replace unasked.
    fn add_deed(&mut self, stake: Stake) {
        let lineage = &mut self.saved.lineage;
        if !core::mem::replace(&mut self.sd.has_done_a_deed, true) {
            lineage.remember_as_a_start();
        }
        // Any other card may be someone's only copy of what was erased, and may have the same mark
        // as the one in the slot. That one needs no mark, as it follows already.
        if stake == Stake::Reset {
            lineage.disown_the_past();
        }
        lineage.add_deed(self.saved.profile.random(lineage.mark().into()) as u32);
        self.sd.has_left_the_card_behind = !self.card_follows();
        if self.card_follows() {
            self.saved.lineage.remember_as_on_a_card();
            self.save_within(AFTER_SHOWING_MS);
        } else if self.sd.standing == Standing::Ahead {
            // The card lacks this, so the two must be compared again.
            self.sd.standing = Standing::BeingRead;
        }
    }

    /// Saves from before there were marks get theirs here.
    pub fn lineage(&mut self) -> Lineage {
        if !self.saved.lineage.has_deeds() && self.saved.shows_deeds() {
            self.saved.lineage.add_deed(self.saved.checksum());
        }
        self.saved.lineage
    }

    /// The player's answer to which saves to keep.
    pub fn keep(&mut self, side: Side) {
        // The card may have changed since the question was drawn.
        match (self.sd.standing, side) {
            (Standing::Apart(_), Side::Proteus) => self.set_card(Standing::Overruled),
            (Standing::Apart(_), Side::Card) => self.restore_from_the_card(),
            _ => {}
        }
    }

    pub fn restore_from_the_card(&mut self) {
        self.sd.restore.get_or_insert(Restore::Wanted);
    }

    /// Meanwhile the profile must be neither shown nor changed.
    pub fn is_restoring(&self) -> bool {
        self.sd.restore.is_some()
    }

    pub fn is_ready_to_be_filled(&self) -> bool {
        matches!(self.sd.restore, Some(Restore::ReadingTheCard(_)))
    }

    pub fn keep_what_was_restored(&mut self) {
        // The card's calibration may be of another panel.
        if let Some(Restore::ReadingTheCard(Some(own))) = self.sd.restore {
            self.saved.calibration = Some(own);
        }
        self.take_up_the_saved();
        self.journal.start_replacing();
        self.sd.restore = Some(Restore::WritingTheFlash);
    }

    pub fn restore_a_step(&mut self, flash: &mut impl NorFlash) {
        let is_off = self.due.take().is_some_and(|(_, urgency)| urgency == Urgency::PowerOff);
        match self.sd.restore {
            Some(Restore::Wanted) => {
                self.save(flash, Urgency::Routine);
                self.sd.restore = Some(Restore::ReadingTheCard(self.saved.calibration));
                self.saved.clear();
            }
            // The card still has it all, and the next start begins again.
            _ if is_off => {}
            Some(Restore::GoingBack) => {
                self.saved.clear();
                self.journal = Journal::default();
                self.load(flash);
                self.sd.restore = None;
            }
            Some(Restore::WritingTheFlash) if self.journal.replace_a_step(flash, &self.saved) => {
                self.sd.restore = None;
            }
            _ => {}
        }
    }
}
