//! Writing the file, a block at a time, while the state goes on changing.
//!
//! A save adds to the older copy what that lacks, which mostly fits one block. A copy starts over
//! when it is full, and the first time after the card was read.

use super::block::{self, BLOCKS, Block, COPY_BLOCKS, Label, MAGIC, START, VERSION, at};
use super::{Survey, Trouble};
use crate::handheld::store::changes::Written;
use crate::handheld::store::{Saved, encode};

/// A copy needs this many blocks of our own, which hold the largest state with room to spare.
const FEWEST_BLOCKS: usize = 80;

/// How far a copy has come.
#[derive(Clone, Copy, Debug)]
struct Progress {
    /// The first block that is not in its chain.
    next: usize,
    previous: u32,
    written: Written,
}

#[derive(Clone, Debug)]
pub(crate) struct Writer {
    own: [bool; BLOCKS],
    is_whole: [bool; BLOCKS],
    file: u32,
    places: u32,
    generation: u32,
    /// The copy that has the newest whole state.
    newest: usize,
    copies: [Option<Progress>; 2],
    /// For each copy, whether it has a whole state that is worth falling back on.
    has_a_state: [bool; 2],
    /// The checksum of the block that was filled last.
    checksum: u32,
}

impl Writer {
    pub fn new(survey: &Survey, own: [bool; BLOCKS]) -> Self {
        Self {
            own,
            is_whole: survey.recognised,
            file: survey.file.unwrap_or(0),
            places: survey.places,
            generation: survey.generation(),
            // So the very first write is amid the file, where its place shows a torn block as ours.
            newest: survey.newest.as_ref().map_or(0, |whole| whole.end / COPY_BLOCKS),
            copies: [None; 2],
            has_a_state: survey.has_a_state,
            checksum: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        let own_blocks = |copy: &[bool; COPY_BLOCKS]| copy.iter().filter(|&&own| own).count();
        self.own.as_chunks().0.iter().all(|copy| own_blocks(copy) >= FEWEST_BLOCKS)
    }

    pub fn has_begun(&self) -> bool {
        self.copies.iter().any(Option::is_some)
    }

    /// For a file whose states are out of date, or another player's.
    pub fn renew_both_copies(&mut self) {
        self.has_a_state = [false; 2];
    }

    pub fn lacks_a_second_copy(&self) -> bool {
        self.has_a_state[0] != self.has_a_state[1]
    }

    /// The block that a copy would go on in, if it has begun and is not full.
    fn next_block(&self, copy: usize) -> Option<usize> {
        let from = self.copies[copy].as_ref()?.next;
        (from..(copy + 1) * COPY_BLOCKS).find(|&index| self.own[index])
    }

    /// Fills the next block to be written, and returns its index. Torn ones come first, as blanks.
    pub fn fill(
        &mut self,
        block: &mut Block,
        saved: &Saved,
        in_a_hurry: bool,
    ) -> Result<usize, Trouble> {
        block.fill(0);
        let Some(torn) = (0..BLOCKS).find(|&index| self.own[index] && !self.is_whole[index]) else {
            return self.add_to_a_copy(block, saved, in_a_hurry);
        };
        self.is_whole[torn] = true;
        self.seal(block, torn);
        Ok(torn)
    }

    /// In a hurry it adds to the newer copy if it can, as that lacks least. What the copy holds
    /// already stays as it is, and the other is there too.
    fn add_to_a_copy(
        &mut self,
        block: &mut Block,
        saved: &Saved,
        in_a_hurry: bool,
    ) -> Result<usize, Trouble> {
        let stays = in_a_hurry && self.next_block(self.newest).is_some();
        let copy = if stays { self.newest } else { self.newest + 1 } % 2;
        if self.next_block(copy).is_none() {
            let next = copy * COPY_BLOCKS;
            self.has_a_state[copy] = false;
            self.copies[copy] =
                Some(Progress { next, previous: START, written: Written::default() });
        }
        let (Some(index), Some(progress)) = (self.next_block(copy), &mut self.copies[copy]) else {
            return Err(Trouble::Damaged);
        };

        block[at::LENGTH] = catch_up(&mut progress.written, saved, &mut block[at::CHANGES]) as u32;
        block[at::PREVIOUS] = progress.previous;
        if progress.written.has_all_of(saved) {
            self.generation = self.generation.checked_add(1).ok_or(Trouble::Damaged)?;
            self.newest = copy;
            self.has_a_state[copy] = true;
            block[at::GENERATION] = self.generation;
        }
        Label::write(saved, block);
        self.seal(block, index);
        if let Some(progress) = &mut self.copies[copy] {
            (progress.next, progress.previous) = (index + 1, self.checksum);
        }
        Ok(index)
    }

    /// Adds what a block is recognised by.
    fn seal(&mut self, block: &mut Block, index: usize) {
        block[at::MAGIC] = MAGIC;
        block[at::VERSION] = VERSION;
        block[at::FILE] = self.file;
        block[at::INDEX] = index as u32;
        block[at::PLACES] = self.places;
        for (index, &own) in self.own.iter().enumerate() {
            block[at::OWN][index / 32] |= u32::from(own) << (index % 32);
        }
        self.checksum = block::checksum(&block[..at::CHECKSUM]);
        block[at::CHECKSUM] = self.checksum;
    }

    /// Takes the last block as it was read back. If it ends a state, returns that one's count of
    /// saves. After an error the file must be surveyed again.
    pub fn check(&self, block: &Block) -> Result<Option<u32>, Trouble> {
        if block[at::CHECKSUM] != self.checksum || !block::is_whole(block) {
            return Err(Trouble::Failing);
        }
        Ok((block[at::GENERATION] != 0).then_some(block[at::SAVES]))
    }
}

/// Encodes as many whole changes as fit, and returns their words.
fn catch_up(written: &mut Written, saved: &Saved, room: &mut [u32]) -> usize {
    let (mut length, mut ahead) = (0, *written);
    while let Some(change) = ahead.next(saved) {
        let mut end = length;
        encode::change(&change, saved, &mut |word| {
            if let Some(place) = room.get_mut(end) {
                *place = word;
            }
            end += 1;
        });
        if end > room.len() {
            break;
        }
        (length, *written) = (end, ahead);
    }
    length
}
