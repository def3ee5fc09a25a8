//! When the profile goes to flash.

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::{MOVES_SAVED_WITHIN_MS, NEW_GAME_SAVED_WITHIN_MS, Profile};
use crate::handheld::store::{Health, Saved, Urgency};

impl Profile {
    pub fn load(&mut self, flash: &mut impl ReadNorFlash) -> Health {
        let health = self.journal.mount(flash, &mut self.saved);
        if health == Health::Damaged {
            self.saved.lineage.disown_the_past();
        }
        self.take_up_the_saved();
        health
    }

    /// Makes all else agree with a state that has just been read.
    pub(super) fn take_up_the_saved(&mut self) {
        self.settings = self.saved.settings;
        self.overrides.apply(&mut self.settings);
        self.fresh = None;
        self.has_done_a_deed = false;
        self.has_left_the_card_behind = false;
        self.update_score();
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Whether there is storage that takes no saves, and no card that does.
    pub fn saving_fails(&self) -> bool {
        self.journal.is_failing() && !self.card_follows()
    }

    pub fn mark_saving_failed(&mut self) {
        self.journal.mark_failing();
    }

    /// Brings the deadline nearer.
    pub fn pass_time(&mut self, ms: u32) {
        if let Some((left, _)) = &mut self.due {
            *left = left.saturating_sub(ms);
        }
    }

    pub(super) fn save_within(&mut self, ms: u32) {
        let (left, _) = self.due.get_or_insert((ms, Urgency::Routine));
        *left = ms.min(*left);
    }

    pub fn save_at_once(&mut self) {
        self.save_within(0);
    }

    pub fn save_now(&mut self, urgency: Urgency) {
        let earlier = self.due.map_or(urgency, |(_, earlier)| earlier);
        self.due = Some((0, urgency.max(earlier)));
        self.must_save_first = true;
    }

    pub fn must_save_first(&self) -> bool {
        self.must_save_first
    }

    /// If a save is waiting for its deadline, it waits no longer.
    pub fn hasten_the_next_save(&mut self) {
        self.pass_time(u32::MAX);
    }

    /// Has moves saved early if a card follows, since power-off may leave that no time.
    pub fn use_a_lull(&mut self) {
        if self.card_follows() && self.due.is_some_and(|(left, _)| left <= MOVES_SAVED_WITHIN_MS) {
            self.hasten_the_next_save();
        }
    }

    /// Whether a save is about to be made. The card waits for it, so that it never has a deed that
    /// the flash lacks.
    pub fn flash_is_behind(&self) -> bool {
        self.due.is_some_and(|(left, _)| left <= NEW_GAME_SAVED_WITHIN_MS) || self.is_restoring()
    }

    pub fn wants_tidying(&self, in_a_lull: bool) -> bool {
        self.journal.wants_tidying(in_a_lull)
    }

    /// Makes the save that is due, or else takes a step of tidying if that is allowed.
    pub fn persist(&mut self, flash: &mut impl NorFlash, may_tidy: bool) {
        self.must_save_first = false;
        if self.is_restoring() {
            self.restore_a_step(flash);
        } else if let Some((_, urgency)) = self.due.take_if(|(left, _)| *left == 0) {
            self.save(flash, urgency);
        } else if may_tidy {
            self.journal.tidy(flash, &self.saved);
        }
    }

    pub(super) fn save(&mut self, flash: &mut impl NorFlash, urgency: Urgency) {
        if self.journal.lacks_some_of(&self.saved) {
            self.saved.lineage.saves = self.saved.lineage.saves.wrapping_add(1);
            self.journal.save(flash, &self.saved, urgency);
        }
    }
}
