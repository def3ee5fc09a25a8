//! Finds newer saves in a bank that has lost its header, so that the older bank is never taken
//! for the whole.
//!
//! A cut leaves banks without a header too, and those must pass in silence. An unfinished move has
//! only entries of one change each, and a half-erased bank only saves with lower counts.

use embedded_storage::nor_flash::ReadNorFlash;

use super::Saved;
use super::bank::{Bank, Fault};
use super::codes::tag;
use super::decode::{self, Understood};

/// Applies the saves that were made after `highest_count`. Unless there is no sign of any, the
/// state is understood partly at best.
pub(super) fn newer_saves(
    bank: Bank,
    flash: &mut impl ReadNorFlash,
    highest_count: u32,
    saved: &mut Saved,
) -> Result<Understood, Fault> {
    let mut understood = Understood::All;
    bank.scan(flash, &mut |payload| {
        // A save is its count, and then at least one more change.
        let (Some(head), Some(count), Some(next)) =
            (payload.next(), payload.next(), payload.next())
        else {
            return;
        };
        // A reset starts the count again, so all that follows a newer save is newer too.
        if head as u8 == tag::SAVE_COUNT && (count > highest_count || understood != Understood::All)
        {
            let changes = &mut core::iter::once(next).chain(payload);
            understood = understood.max(decode::entry(changes, saved)).max(Understood::Partly);
        }
    })?;
    let is_ruined = bank.has_a_ruined_header(flash)?;
    Ok(if is_ruined { understood.max(Understood::Partly) } else { understood })
}
