//! Reading the file: which blocks are ours, and where the newest whole state ends.

use super::Trouble;
use super::block::{self, BLOCKS, Block, COPY_BLOCKS, Head, Label, START, VERSION, at};
use crate::handheld::store::Saved;
use crate::handheld::store::decode::{self, Understood};

/// Torn blocks are mended before anything else is written, so a longer run of strangers is
/// something else: most likely a file that a damaged FAT has laid over ours.
const MOST_TORN_IN_A_ROW: usize = 4;

/// A whole state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Whole {
    /// The index of the block that ends it.
    pub(super) end: usize,
    pub(super) generation: u32,
    checksum: u32,
    pub label: Label,
}

/// What one pass through the file has found.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The checksum of where the blocks lie on the card.
    pub(super) places: u32,
    pub(super) file: Option<u32>,
    pub(super) recognised: [bool; BLOCKS],
    /// Not whole, but with what is left of our head, or with nothing that can be read.
    looks_torn: [bool; BLOCKS],
    /// The last block that is not whole, until the file's number is known to judge it by.
    doubtful: Option<(usize, Head)>,
    added: usize,
    /// The checksum of the last block in the chain of the copy that is being read.
    previous: u32,
    /// A bit for each block that was ours at some time when all lay just where they do now.
    vouched_for: [u32; BLOCKS / 32],
    /// For each copy, whether it has a whole state.
    pub(super) has_a_state: [bool; 2],
    pub(crate) newest: Option<Whole>,
    pub(crate) is_newer: bool,
    /// A block is out of order or another file's, so the way to the blocks cannot be trusted.
    pub(super) is_mixed_up: bool,
}

impl Survey {
    /// `places` has the address of each block on the card.
    pub fn new(places: &[u32; BLOCKS]) -> Self {
        Self {
            places: block::checksum(places),
            file: None,
            recognised: [false; BLOCKS],
            looks_torn: [false; BLOCKS],
            doubtful: None,
            added: 0,
            previous: START,
            vouched_for: [0; _],
            has_a_state: [false; 2],
            newest: None,
            is_newer: false,
            is_mixed_up: false,
        }
    }

    /// Takes the next block, from the first on.
    pub fn add(&mut self, block: &Block) {
        let Some(index) = self.next_index() else { return };
        if block::is_whole(block) {
            self.add_whole(index, block);
        } else {
            self.doubtful = block.first_chunk().map(|&head| (index, head));
        }
        if let Some(file) = self.file
            && let Some((index, head)) = self.doubtful.take()
        {
            self.looks_torn[index] = block::looks_torn(&head, file, index);
        }
    }

    /// Takes the place of [`Survey::add`] for a block that the card cannot read.
    pub fn add_unreadable(&mut self) {
        if let Some(index) = self.next_index() {
            self.looks_torn[index] = true;
        }
    }

    fn next_index(&mut self) -> Option<usize> {
        let index = self.added;
        self.added += 1;
        if index == COPY_BLOCKS {
            self.previous = START;
        }
        (index < BLOCKS).then_some(index)
    }

    fn add_whole(&mut self, index: usize, block: &Block) {
        self.is_newer |= block[at::VERSION] > VERSION;
        let file = *self.file.get_or_insert(block[at::FILE]);
        if (block[at::FILE], block[at::INDEX]) != (file, index as u32) {
            self.is_mixed_up = true;
            return;
        }
        self.recognised[index] = true;
        if block[at::PLACES] == self.places {
            for (known, own) in self.vouched_for.iter_mut().zip(&block[at::OWN]) {
                *known |= own;
            }
        }
        if block[at::PREVIOUS] == self.previous {
            let (generation, checksum) = (block[at::GENERATION], block[at::CHECKSUM]);
            self.previous = checksum;
            self.has_a_state[usize::from(index >= COPY_BLOCKS)] |= generation > 0;
            if generation > self.generation() {
                self.newest =
                    Some(Whole { end: index, generation, checksum, label: Label::read(block) });
            }
        }
    }

    pub(super) fn generation(&self) -> u32 {
        self.newest.as_ref().map_or(0, |whole| whole.generation)
    }

    /// The blocks that were not recognised.
    pub(super) fn strangers(&self) -> usize {
        self.recognised.iter().filter(|&&recognised| !recognised).count()
    }

    /// Which blocks may be written.
    ///
    /// One that is not recognised was torn, or else a damaged FAT shares it with another file. It
    /// counts as ours if it looks torn, and lies on the card just between the recognised ones before
    /// and after it. At the edge of a fragment it does not, and then another block must vouch for
    /// it. The last block is never written, so that a torn one always has a recognised one after it.
    pub fn own_blocks(&self, places: &[u32; BLOCKS]) -> [bool; BLOCKS] {
        let mut own = [false; BLOCKS];
        if self.is_newer || self.is_mixed_up {
            return own;
        }
        // Since the last recognised block: where the gap began, and whether the places ran on.
        let (mut gap, mut ran_on) = (0, false);
        for index in 0..BLOCKS {
            ran_on &= index > 0 && places[index] == places[index - 1].wrapping_add(1);
            if self.recognised[index] {
                for (torn, own) in own.iter_mut().enumerate().take(index).skip(gap) {
                    let is_vouched_for = self.vouched_for[torn / 32] >> (torn % 32) & 1 == 1;
                    let is_in_place =
                        index - gap <= MOST_TORN_IN_A_ROW && (ran_on || is_vouched_for);
                    *own = is_in_place && self.looks_torn[torn];
                }
                own[index] = index < BLOCKS - 1;
                (gap, ran_on) = (index + 1, true);
            }
        }
        own
    }
}

/// Reads a whole state, block by block.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    next: usize,
    previous: u32,
    end: usize,
    last_checksum: u32,
    /// A change was impossible.
    pub left_something_out: bool,
}

impl Reader {
    pub fn new(whole: &Whole) -> Self {
        Self {
            next: whole.end - whole.end % COPY_BLOCKS,
            previous: START,
            end: whole.end,
            last_checksum: whole.checksum,
            left_something_out: false,
        }
    }

    /// The next block's index, until the state is whole.
    pub fn wants(&self) -> Option<usize> {
        (self.next <= self.end).then_some(self.next)
    }

    /// Applies that block to `saved`, which must have been as new before the first.
    pub fn take(&mut self, block: &Block, saved: &mut Saved) -> Result<(), Trouble> {
        if block[at::PREVIOUS] == self.previous && block::is_whole(block) {
            self.previous = block[at::CHECKSUM];
            let mut changes = block[at::CHANGES].iter().copied().take(block[at::LENGTH] as usize);
            match decode::entry(&mut changes, saved) {
                Understood::All => {}
                Understood::Partly => self.left_something_out = true,
                Understood::NotYet => return Err(Trouble::Newer),
            }
        }
        self.next += 1;
        if self.next > self.end && self.previous != self.last_checksum {
            return Err(Trouble::Failing);
        }
        Ok(())
    }
}
