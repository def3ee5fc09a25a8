//! When to save, and when the flash may be tidied.

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::App;
use crate::store::Health;

/// Erasing takes long enough to delay a tap, so it waits for this long a lull.
const IDLE_MS: u64 = 1000;
const IDLE_IN_PLAY_MS: u64 = 4000;

impl App {
    /// Reads the saves. Call it once, before any input; until then nothing is written.
    pub fn load(&mut self, flash: &mut impl ReadNorFlash) -> Health {
        let health = self.profile.load(flash);
        self.report(health);
        health
    }

    /// Tells the player of trouble with the saves. Unless it is only damage, a sign stays on
    /// screen until a save succeeds.
    pub fn report(&mut self, health: Health) {
        if matches!(health, Health::Newer | Health::Failed) {
            self.profile.mark_saving_failed();
            self.stale = true;
        }
        match health {
            Health::Damaged => {
                self.tell("The saved data was damaged. All that could be read has been kept.")
            }
            Health::Newer => self.tell(
                "The saves are from a newer version. They are left alone, and nothing is saved.",
            ),
            Health::Failed if !self.told_of_failure => {
                self.told_of_failure = true;
                self.tell(
                    "Saving does not work. You can play, but switching off loses what you played.",
                )
            }
            _ => {}
        }
    }

    /// Does whatever saving is due. Call it after [`App::update`] and before [`App::paint`], so
    /// that a result is durable by the time it shows.
    pub fn persist(&mut self, flash: &mut impl NorFlash) {
        let failed_before = self.profile.saving_fails();
        self.profile.persist(flash, self.may_tidy());
        if self.profile.saving_fails() != failed_before {
            self.stale = true;
            self.report(if failed_before { Health::Sound } else { Health::Failed });
            self.refresh();
        }
    }

    pub(super) fn may_tidy(&self) -> bool {
        let lull = if self.clock_runs() { IDLE_IN_PLAY_MS } else { IDLE_MS };
        let in_a_lull = self.touch.is_none() && self.now - self.last_input >= lull;
        !self.off && self.profile.wants_tidying(in_a_lull)
    }
}
