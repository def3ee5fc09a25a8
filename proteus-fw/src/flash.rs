//! The saves' share of the program flash, 0x70000 to 0x7EFFF, as `embedded-storage` NOR flash.
//!
//! - Sectors are 2 KiB. A word is programmed once between erases, in about 65 µs; an erase takes
//!   about 14 ms, and 114 ms at worst.
//! - The block being changed cannot be read meanwhile. The saves share block 1 with the cold code,
//!   and the wait runs from RAM.
//! - Below 0xC000 is the bootloader, which only a debug probe could restore, and the last sector
//!   may be its data. `command` is the only way to the controller, and refuses both.

use core::ops::Range;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use mines_core::store::CAPACITY;

use crate::chip::{Chip, Register, wait_for};
use crate::startup::FMC_PFB0CR;

const SAVES: Range<u32> = 0x7_0000..0x7_F000;
const _: () = assert!(CAPACITY as u32 == SAVES.end - SAVES.start);

/// The flash controller's status register.
pub const FSTAT: Register<u8> = Register::at(0x4002_0000);
/// Set while the controller is idle; writing it launches a command.
pub const FSTAT_DONE: u8 = 0x80;
const FCCOB_COMMAND: Register<u32> = Register::at(0x4002_0004);
const FCCOB_DATA: Register<u32> = Register::at(0x4002_0008);

const CLEAR_ERRORS: u8 = 0x70;
const ERRORS: u8 = 0x71;
const INVALIDATE_CACHE: u32 = 0x00F8_0000;

#[derive(Clone, Copy)]
enum Command {
    ProgramWord = 0x06,
    EraseSector = 0x09,
}

pub(crate) struct SaveFlash<C>(pub C);

impl<C: Chip> SaveFlash<C> {
    fn word(&self, offset: u32) -> u32 {
        self.0.read(Register::at(SAVES.start + offset))
    }

    fn command(&self, command: Command, offset: u32, data: u32) -> Result<(), NorFlashErrorKind> {
        let (chip, address) = (self.0, SAVES.start.saturating_add(offset));
        if !SAVES.contains(&address) {
            return Err(NorFlashErrorKind::OutOfBounds);
        }
        verified(wait_for(|| chip.read8(FSTAT) & FSTAT_DONE != 0))?;
        chip.write8(FSTAT, CLEAR_ERRORS);
        chip.write(FCCOB_COMMAND, (command as u32) << 24 | address);
        chip.write(FCCOB_DATA, data);
        chip.run_flash_command();
        chip.write_from_ram([(FMC_PFB0CR, chip.read(FMC_PFB0CR) | INVALIDATE_CACHE)]);
        verified(chip.read8(FSTAT) & (FSTAT_DONE | ERRORS) == FSTAT_DONE)
    }
}

/// Where `memory.x` has the length of the cold code and its CRC-32. They lie in block 0, so that
/// what another version left in block 1 does not pass.
const COLD_LENGTH: Register<u32> = Register::at(0xC410);
const COLD_CRC: Register<u32> = Register::at(0xC414);
const COLD_START: u32 = 0x4_0000;

/// The words of the cold code as they are, and the CRC-32 that they should have.
pub(crate) fn cold_code(chip: impl Chip) -> (impl Iterator<Item = u32>, u32) {
    let addresses = (COLD_START..COLD_START + chip.read(COLD_LENGTH)).step_by(4);
    (addresses.map(move |address| chip.read(Register::at(address))), chip.read(COLD_CRC))
}

fn verified(worked: bool) -> Result<(), NorFlashErrorKind> {
    worked.then_some(()).ok_or(NorFlashErrorKind::Other)
}

impl<C> ErrorType for SaveFlash<C> {
    type Error = NorFlashErrorKind;
}

impl<C: Chip> ReadNorFlash for SaveFlash<C> {
    const READ_SIZE: usize = 4;

    #[inline]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        for (at, word) in (offset..).step_by(4).zip(bytes.as_chunks_mut().0) {
            *word = self.word(at).to_le_bytes();
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl<C: Chip> NorFlash for SaveFlash<C> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 2048;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        (from..to)
            .step_by(Self::ERASE_SIZE)
            .try_for_each(|sector| self.command(Command::EraseSector, sector, 0))?;
        verified((from..to).step_by(4).all(|at| self.word(at) == u32::MAX))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        for (at, &word) in (offset..).step_by(4).zip(bytes.as_chunks().0) {
            self.command(Command::ProgramWord, at, u32::from_le_bytes(word))?;
            verified(self.word(at) == u32::from_le_bytes(word))?;
        }
        Ok(())
    }
}
