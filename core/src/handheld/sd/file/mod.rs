//! `MINES.SAV`, the copy of the saves on the SD card. `docs/sd-card.md` has the layout.
//!
//! Each half of the file is a copy: a chain of checksummed blocks that hold the same changes as the
//! flash does. The copies take turns, and a block that ends a whole state says so.

mod block;
mod survey;
mod writer;

pub use block::{BLOCKS, Block, FILE_BYTES};
pub(crate) use block::{Label, Summary};
pub use survey::Survey;
pub(crate) use survey::{Reader, Whole};
pub(crate) use writer::Writer;

use crate::handheld::store::{Health, Saved};

/// Why the card takes no saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The slot is empty.
    NoCard,
    /// The card does not answer, or does not keep what it is given.
    Failing,
    /// It is neither FAT16 nor FAT32.
    ForeignFormat,
    /// Its top folder has no `MINES.SAV`.
    NoFile,
    /// The file is marked read-only.
    ReadOnly,
    /// The file, or the way to it, is not as it was made.
    Damaged,
    /// The file is a later version's.
    Newer,
}

/// The newest whole state in the bytes of a file. `Failed` means that it is no file of saves.
pub fn read_file(bytes: &[u8]) -> (Saved, Health) {
    let block_at = |index: usize| -> Block {
        let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        core::array::from_fn(|place| word(size_of::<Block>() * index + 4 * place).unwrap_or(0))
    };
    let mut survey = Survey::new(&core::array::from_fn(|index| index as u32));
    (0..BLOCKS).for_each(|index| survey.add(&block_at(index)));

    let mut saved = Saved::default();
    let mut health = match survey.strangers() {
        _ if survey.is_newer => return (saved, Health::Newer),
        BLOCKS => Health::Failed,
        // One is an interrupted write.
        0 | 1 if bytes.len() == FILE_BYTES && !survey.is_mixed_up => Health::Sound,
        _ => Health::Damaged,
    };
    if let Some(mut reader) = survey.newest.as_ref().map(Reader::new) {
        while let Some(index) = reader.wants() {
            if reader.take(&block_at(index), &mut saved).is_err() {
                return (Saved::default(), Health::Newer);
            }
        }
        if reader.left_something_out {
            health = Health::Damaged;
        }
    }
    (saved, health)
}
