//! An SD card of any kind: starting it, reading it, and writing the blocks that are ours.
//!
//! - Old and standard cards are addressed in bytes, and high-capacity ones in blocks.
//! - A card that was taken out obeys nothing until it is started again. So what is known of a card
//!   lives in the values here, which any error ends.

use mines_core::sd::{BLOCKS, Block, Trouble};

use super::controller::CLOCK_11_MHZ;
use super::fat::Disk;
use super::slot::Slot;
use crate::chip::Chip;

// Each is a value of XFERTYP: the command's number, and what its reply and data are like.
const GO_IDLE: u32 = 0x0000_0000;
const SEND_IDENTITY: u32 = 0x0209_0000;
const SEND_ADDRESS: u32 = 0x031A_0000;
const SELECT: u32 = 0x071B_0000;
const CHECK_VOLTAGE: u32 = 0x081A_0000;
const SEND_SIZE: u32 = 0x0909_0000;
const SEND_STATUS: u32 = 0x0D1A_0000;
const SET_BLOCK_LENGTH: u32 = 0x101A_0000;
const READ_BLOCK: u32 = 0x113A_0012;
const WRITE_BLOCK: u32 = 0x183A_0002;
const POWER_UP: u32 = 0x2902_0000;
const APPLICATION_NEXT: u32 = 0x371A_0000;

/// 2.7 to 3.6 V, and a byte to echo.
const VOLTAGE_AND_ECHO: u32 = 0x1AA;
const AT_3_3_VOLTS: u32 = 0x0030_0000;
const HIGH_CAPACITY: u32 = 1 << 30;
const POWERED_UP: u32 = 1 << 31;
const STATUS_ERRORS: u32 = 0xFFD9_8008;
const STATUS_STATE: u32 = 0x1F00;
const READY_FOR_DATA: u32 = 0x900;

/// A card has a second to power up, and half of one to finish a write.
const TRIES: u32 = 120;
/// As many as SdFat makes on this controller.
const TRIES_AFTER_RESET: u32 = 10;
const BETWEEN_TRIES_MS: u32 = 10;
/// The most blocks whose addresses in bytes fit a command.
const MOST_BLOCKS_IN_BYTES: u32 = 1 << 23;

pub(super) struct Card<'a, C> {
    slot: &'a Slot<C>,
    /// The address that the card has chosen, in the high half.
    address: u32,
    /// What a block's number is multiplied by in a command.
    unit: u32,
    blocks: u32,
}

impl<'a, C: Chip> Card<'a, C> {
    pub async fn start(slot: &'a Slot<C>) -> Result<Self, Trouble> {
        slot.start_controller().await?;
        slot.command(GO_IDLE, 0).await?;
        // An old card never answers the next command, and no card does while it resets.
        let mut offer = AT_3_3_VOLTS;
        for _ in 0..TRIES_AFTER_RESET {
            slot.pause(BETWEEN_TRIES_MS).await?;
            match slot.command(CHECK_VOLTAGE, VOLTAGE_AND_ECHO).await {
                Ok(echo) if echo & 0xFFF == VOLTAGE_AND_ECHO => {
                    offer |= HIGH_CAPACITY;
                    break;
                }
                Ok(_) => return Err(Trouble::Failing),
                Err(_) => slot.recover().await?,
            }
        }
        let mut tries = TRIES;
        let is_high_capacity = loop {
            slot.command(APPLICATION_NEXT, 0).await?;
            let answer = slot.command(POWER_UP, offer).await?;
            if answer & POWERED_UP != 0 {
                break answer & offer & HIGH_CAPACITY != 0;
            }
            tries = tries.checked_sub(1).ok_or(Trouble::Failing)?;
            slot.pause(BETWEEN_TRIES_MS).await?;
        };
        slot.command(SEND_IDENTITY, 0).await?;
        let address = slot.command(SEND_ADDRESS, 0).await? & 0xFFFF_0000;
        slot.command(SEND_SIZE, address).await?;
        let blocks = blocks_of([1, 2, 3].map(|word| slot.reply(word)));
        slot.command(SELECT, address).await?;
        slot.command(SET_BLOCK_LENGTH, 512).await?;
        slot.set_clock(CLOCK_11_MHZ).await?;
        Ok(match is_high_capacity {
            true => Self { slot, address, unit: 1, blocks },
            false => Self { slot, address, unit: 512, blocks: blocks.min(MOST_BLOCKS_IN_BYTES) },
        })
    }

    fn argument_for(&self, block: u32) -> Result<u32, Trouble> {
        if block < self.blocks { Ok(block * self.unit) } else { Err(Trouble::Damaged) }
    }
}

/// The size in the last three words of a card's description, which the controller gives without
/// its low byte.
pub(super) fn blocks_of([low, middle, high]: [u32; 3]) -> u32 {
    match high >> 22 & 3 {
        0 => {
            let (count, scale) = ((middle & 3) << 10 | low >> 22, (low >> 7 & 7) + 2);
            (count + 1) << (scale + (middle >> 8 & 0xF)).saturating_sub(9)
        }
        1 => ((low >> 8 & 0x3F_FFFF) + 1).saturating_mul(1024),
        _ => 0,
    }
}

fn accepted(status: u32) -> Result<u32, Trouble> {
    if status & STATUS_ERRORS == 0 { Ok(status) } else { Err(Trouble::Failing) }
}

impl<C: Chip> Disk for Card<'_, C> {
    fn blocks(&self) -> u32 {
        self.blocks
    }

    async fn read(&self, place: u32, block: &mut Block) -> Result<(), Trouble> {
        accepted(self.slot.command(READ_BLOCK, self.argument_for(place)?).await?)?;
        self.slot.receive(block).await
    }
}

/// The blocks of a card that have been read and recognised as ours. Nothing else can write to it.
pub(super) struct OwnBlocks<'a, C> {
    pub card: &'a Card<'a, C>,
    pub places: &'a [u32; BLOCKS],
    pub is_own: &'a [bool; BLOCKS],
}

impl<C: Chip> OwnBlocks<'_, C> {
    /// Writes a block of the file. Returns the milliseconds that the card was seen to be busy.
    pub async fn write(&self, index: usize, block: &Block) -> Result<u32, Trouble> {
        let (Some(true), Some(&place)) = (self.is_own.get(index), self.places.get(index)) else {
            return Err(Trouble::Damaged);
        };
        let Card { slot, address, .. } = *self.card;
        accepted(slot.command(WRITE_BLOCK, self.card.argument_for(place)?).await?)?;
        slot.send(block).await?;
        let mut busy_ms = slot.waited_ms();
        while accepted(slot.command(SEND_STATUS, address).await?)? & STATUS_STATE != READY_FOR_DATA
        {
            busy_ms += BETWEEN_TRIES_MS;
            if busy_ms > TRIES * BETWEEN_TRIES_MS {
                return Err(Trouble::Failing);
            }
            slot.pause(BETWEEN_TRIES_MS).await?;
        }
        Ok(busy_ms)
    }
}

#[cfg(test)]
mod tests {
    use core::pin::pin;
    use core::task::{Context, Poll, Waker};

    use super::*;
    use crate::tests::Stuck;
    use crate::time::Timer;

    #[test]
    fn a_write_to_any_other_block_is_refused_before_the_card_is_asked() {
        let chip = &Stuck::at(0);
        let slot = &Slot::new(chip, Timer::start(chip));
        let card = &Card { slot, address: 0, unit: 1, blocks: 1100 };
        let places = &core::array::from_fn(|index| 1000 + index as u32);
        let file = OwnBlocks { card, places, is_own: &core::array::from_fn(|index| index != 5) };
        let write =
            |index| pin!(file.write(index, &[0; _])).poll(&mut Context::from_waker(Waker::noop()));
        // Not recognised, off the card, and beyond the file.
        for index in [5, 100, BLOCKS] {
            assert_eq!(write(index), Poll::Ready(Err(Trouble::Damaged)));
        }
        assert_eq!(write(4), Poll::Pending);
    }
}
