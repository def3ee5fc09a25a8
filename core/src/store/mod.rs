//! Saving to NOR flash, so that a power cut at any moment leaves the old state or the new.
//!
//! Two banks take turns. Changes are appended to the live one, each save as one checksummed
//! entry. Before it fills, the whole state is copied to the other a little at a time, and that
//! bank's header is written last. `docs/save-format.md` has the layout.

mod bank;
mod changes;
mod codec;
mod journal;

use embedded_storage::nor_flash::ReadNorFlash;
pub(crate) use journal::Journal;

use crate::game::Game;
pub use crate::game::Record;
use crate::settings::Settings;
use crate::stats::Stats;
pub use crate::stats::Tally;

/// The bytes of flash that saves take. It must be programmable in 4-byte words and erasable in
/// 2 KiB sectors.
pub const CAPACITY: usize = 2 * bank::BANK_BYTES as usize;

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
    /// It could not be read or written, so nothing more is saved.
    Failed,
}

/// Everything that outlasts power-off.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    pub(crate) settings: Settings,
    pub(crate) stats: Stats,
    pub(crate) hand: Option<Game>,
    pub(crate) last: Option<Record>,
}

impl Saved {
    /// Reads what is stored, without changing it.
    pub fn read(flash: &mut impl ReadNorFlash) -> (Self, Health) {
        let mut saved = Self::default();
        let health = Journal::default().mount(flash, &mut saved);
        (saved, health)
    }

    /// The results of every size and deal that has been played.
    pub fn tallies(&self) -> &[Tally] {
        &self.stats.rows
    }

    /// The last finished game.
    pub fn last_game(&self) -> Option<&Record> {
        self.last.as_ref()
    }

    /// Makes the game in hand the last finished game too, if it is over.
    #[inline(never)] // The copy is on the stack only meanwhile.
    pub(crate) fn keep_as_last(&mut self) -> Option<()> {
        let game = self.hand.as_ref().filter(|game| game.state().is_over())?;
        self.last = Some(game.record.clone());
        Some(())
    }

    /// A revision that neither saved game has.
    pub(crate) fn next_revision(&self) -> u16 {
        let newest = self.hand.as_ref().map(|game| &game.record).or(self.last.as_ref());
        newest.map_or(0, |record| record.revision.wrapping_add(1))
    }
}
