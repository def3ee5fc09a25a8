//! Saving to NOR flash, so that a power cut at any moment leaves the old state or the new.
//!
//! ```
//! use mines_core::store::{CAPACITY, Health, Saved};
//! # let mut flash = mines_ram_flash::RamFlash::<()>::new(&[], CAPACITY);
//!
//! // `flash` is any `ReadNorFlash` of `CAPACITY` bytes.
//! let (saved, health) = Saved::read(&mut flash);
//! assert_eq!(health, Health::Sound);
//! assert_eq!(saved.tallies().iter().map(|tally| tally.wins).sum::<u32>(), 0);
//! ```
//!
//! Two banks take turns. Changes are appended to the live one, each save as one checksummed
//! entry. Before it fills, the whole state is copied to the other a little at a time, and that
//! bank's header is written last. `docs/save-format.md` has the layout.

mod bank;
pub(super) mod changes;
pub(super) mod checksum;
pub(super) mod codes;
pub(super) mod decode;
pub(super) mod encode;
mod journal;
mod salvage;
mod saved;

use embedded_storage::nor_flash::ReadNorFlash;
pub(crate) use journal::{Journal, Urgency};
pub use saved::{Health, Saved};

pub use crate::activity::game::Record;
pub use crate::activity::history::{Ending, PastGame};
pub use crate::activity::stats::Tally;

/// The bytes of flash that saves take. It must be programmable in 4-byte words and erasable in
/// 2 KiB sectors.
pub const CAPACITY: usize = 2 * bank::BANK_BYTES as usize;

impl Saved {
    /// Reads what is stored, without changing it.
    pub fn read(flash: &mut impl ReadNorFlash) -> (Self, Health) {
        let mut saved = Self::default();
        let health = Journal::default().mount(flash, &mut saved);
        (saved, health)
    }
}
