//! The copy of the saves on the SD card. The card also holds its owner's coursework, so only
//! blocks that were read and recognised as ours are ever written.
//!
//! All of it is one task, which the main loop polls in its idle time. Each poll is short, and each
//! wait gives way to the game, so no card can delay a tap.

mod card;
mod controller;
pub mod fat;
mod slot;
#[cfg(test)]
mod tests;

use core::cell::{Cell, RefCell};
use core::convert::Infallible;

use card::{Card, OwnBlocks};
use fat::Disk;
use mines_core::sd::{BLOCKS, Block, Mirror, Request, Survey, Trouble};
use slot::Slot;

use crate::chip::Chip;
use crate::run::App;
use crate::time::Timer;

/// A card that fails this often in a row is left alone until it is taken out.
const MOST_FAILURES: u32 = 4;
/// A block that fails this often counts as torn: some cards answer a torn one with an error.
const READS_BEFORE_GIVING_UP: u8 = 2;
/// Lets a card settle in the slot, or finish the write that an error broke into.
const SETTLE_MS: u32 = 600;
/// What a write takes beyond the card's own time, with its reading back and a margin.
const WRITE_OVERHEAD_MS: u32 = 15;

/// The task's larger buffers, which would crowd the stack.
pub(crate) struct Buffers {
    block: Block,
    /// For each block of the file: where it lies, whether it is ours, and its failed reads.
    places: [u32; BLOCKS],
    is_own: [bool; BLOCKS],
    failed_reads: [u8; BLOCKS],
}

impl Default for Buffers {
    fn default() -> Self {
        Self { block: [0; _], places: [0; _], is_own: [false; _], failed_reads: [0; _] }
    }
}

/// What the task shares with the main loop.
pub(crate) struct CardSaves<'a, C> {
    slot: Slot<C>,
    app: &'a RefCell<&'a mut App>,
    failures: Cell<u32>,
    is_saving: Cell<bool>,
    /// Until the power goes, once the game is off.
    ms_left: Cell<Option<u32>>,
}

impl<'a, C: Chip> CardSaves<'a, C> {
    pub fn new(chip: C, timer: Timer<C>, app: &'a RefCell<&'a mut App>) -> Self {
        Self {
            slot: Slot::new(chip, timer),
            app,
            failures: Cell::new(0),
            is_saving: Cell::new(false),
            ms_left: Cell::new(None),
        }
    }

    /// Whether the task is worth polling again at once.
    pub fn is_eager(&self) -> bool {
        self.slot.is_eager()
    }

    /// Whether the task has a save under way, which cutting the power would break off.
    pub fn is_saving(&self) -> bool {
        self.is_saving.get()
    }

    /// From now on a write is begun only if it should end in this time.
    pub fn power_goes_in(&self, ms: u32) {
        self.ms_left.set(Some(ms));
    }

    /// The task.
    pub async fn run(&self, buffers: &mut Buffers) -> Infallible {
        let slot = &self.slot;
        let mut settle_ms = 0;
        loop {
            let mut trouble = Trouble::NoCard;
            if slot.look() {
                self.app.borrow_mut().report_card(None);
                Err(trouble) = self.serve(settle_ms, buffers).await;
                slot.connect();
                self.is_saving.set(false);
            }
            settle_ms = SETTLE_MS;
            self.failures.update(|count| count + 1);
            let tries_again = trouble == Trouble::Failing && self.failures.get() < MOST_FAILURES;
            if !tries_again && !slot.has_changed() {
                self.app.borrow_mut().report_card(Some(trouble));
                while slot.rest().await.is_ok() {}
            }
            if slot.has_changed() {
                self.failures.set(0);
                buffers.failed_reads.fill(0);
            }
        }
    }

    /// Serves one card, until there is trouble or it is taken out.
    async fn serve(&self, settle_ms: u32, buffers: &mut Buffers) -> Result<Infallible, Trouble> {
        let Buffers { block, places, is_own, failed_reads } = buffers;
        self.slot.pause(settle_ms).await?;
        let card = &Card::start(&self.slot).await?;
        let is_read_only = fat::locate(card, block, places).await?;
        let survey = &mut Survey::new(places);
        for index in 0..BLOCKS {
            self.read(card, places[index], &mut failed_reads[index], block).await?;
            match failed_reads[index] {
                0 => survey.add(block),
                _ => survey.add_unreadable(),
            }
        }
        *is_own = survey.own_blocks(places);
        let file = OwnBlocks { card, places, is_own };
        let mirror = &mut Mirror::new(survey, *is_own, is_read_only);

        let mut slowest_ms = None;
        loop {
            let request = self.app.borrow_mut().card_request(mirror, block)?;
            match request {
                Request::Read(index) => {
                    self.read(card, places[index], &mut failed_reads[index], block).await?
                }
                Request::Write(index) if self.has_time_to_write(slowest_ms) => {
                    self.is_saving.set(true);
                    slowest_ms = slowest_ms.max(Some(file.write(index, block).await?));
                }
                Request::Write(_) => {
                    self.is_saving.set(false);
                    return core::future::pending().await;
                }
                Request::Nothing => {
                    if self.is_saving.replace(false) {
                        self.failures.set(0);
                    }
                    self.slot.rest().await?;
                }
            }
        }
    }

    async fn read(
        &self,
        card: &Card<'_, C>,
        place: u32,
        failed: &mut u8,
        block: &mut Block,
    ) -> Result<(), Trouble> {
        // Unless it has just been written.
        if *failed >= READS_BEFORE_GIVING_UP && !self.is_saving() {
            block.fill(0);
            return Ok(());
        }
        let result = card.read(place, block).await;
        *failed = if result.is_ok() { 0 } else { failed.saturating_add(1) };
        if *failed == READS_BEFORE_GIVING_UP {
            // Those failures were the block's, and not the card's.
            self.failures.set(0);
        }
        result
    }

    /// A card that loses power as it writes may lose other blocks too, so in doubt none is begun.
    fn has_time_to_write(&self, slowest_ms: Option<u32>) -> bool {
        let Some(ms_left) = self.ms_left.get() else { return true };
        slowest_ms.is_some_and(|ms| ms + ms / 2 + WRITE_OVERHEAD_MS <= ms_left)
    }
}
