//! When to save, and when the flash may be tidied.

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::App;
use crate::store::Health;

/// Erasing takes long enough to delay a tap, so it waits for this long a lull.
const IDLE_MS: u64 = 1000;
const IDLE_IN_PLAY_MS: u64 = 4000;
/// A clock that runs with no move made is saved this often.
const CLOCK_SAVED_WITHIN_MS: u64 = 60_000;

impl App {
    /// Reads the saves. Call it once, before any input; until then nothing is written.
    pub fn load(&mut self, flash: &mut impl ReadNorFlash) -> Health {
        let health = self.journal.mount(flash, &mut self.saved);
        if health == Health::Damaged {
            self.save_within(0);
        }
        self.update_score();
        self.report(health);
        health
    }

    /// Tells the player of trouble with the saves.
    pub fn report(&mut self, health: Health) {
        match health {
            Health::Sound => {}
            Health::Damaged => {
                self.tell("The saved data was damaged. All that could be read has been kept.")
            }
            Health::Newer => self.tell(
                "The saves are from a newer version. They are left alone, and nothing is saved.",
            ),
            Health::Failed => {
                self.tell("Saving does not work. You can play, but nothing more will be kept.")
            }
        }
    }

    /// Does whatever saving is due. Call it after [`App::update`] and before [`App::paint`], so
    /// that a result is durable by the time it shows.
    pub fn persist(&mut self, flash: &mut impl NorFlash) {
        let works = if self.save_due.take_if(|due| *due <= self.now).is_some() {
            self.journal.save(flash, &self.saved, self.off)
        } else {
            !self.may_tidy() || self.journal.tidy(flash, &self.saved)
        };
        if !works {
            self.report(Health::Failed);
        }
    }

    pub(super) fn may_tidy(&self) -> bool {
        let lull = if self.clock_runs() { IDLE_IN_PLAY_MS } else { IDLE_MS };
        !self.off
            && self.touch.is_none()
            && self.now - self.last_input >= lull
            && self.journal.wants_tidying()
    }

    pub(super) fn save_within(&mut self, ms: u64) {
        let due = self.now.saturating_add(ms);
        self.save_due = Some(self.save_due.map_or(due, |earlier| earlier.min(due)));
    }

    pub(super) fn save_the_clock_in_time(&mut self) {
        self.save_within(CLOCK_SAVED_WITHIN_MS);
    }
}
