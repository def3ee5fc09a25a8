//! The device's save flash, in memory. The simulator backs it with a file, and the tests with a
//! [`Monitor`]. It is no library interface, and may change with any release.

mod monitor;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
pub use monitor::{Monitor, Operation};

/// The bytes that are erased together.
pub const SECTOR: usize = 2048;
/// What an erased byte reads as.
pub const ERASED: u8 = 0xFF;

/// Whatever stands behind the memory.
pub trait Backing {
    /// Turns the bytes `old` at `offset` into `new`, or fails to.
    fn change(
        &mut self,
        offset: usize,
        old: &mut [u8],
        new: &[u8],
    ) -> Result<(), NorFlashErrorKind>;
}

/// Nothing: the memory is all there is.
impl Backing for () {
    fn change(&mut self, _: usize, old: &mut [u8], new: &[u8]) -> Result<(), NorFlashErrorKind> {
        old.copy_from_slice(new);
        Ok(())
    }
}

/// Flash that is programmed in words and erased in sectors.
#[derive(Clone, Debug)]
pub struct RamFlash<B> {
    /// The contents.
    pub bytes: Vec<u8>,
    /// Sees every change.
    pub backing: B,
}

impl<B: Default> RamFlash<B> {
    /// These bytes, cut or padded with erased ones to `capacity`.
    pub fn new(bytes: &[u8], capacity: usize) -> Self {
        let mut bytes = bytes.to_vec();
        bytes.resize(capacity, ERASED);
        Self { bytes, backing: B::default() }
    }
}

impl<B> ErrorType for RamFlash<B> {
    type Error = NorFlashErrorKind;
}

impl<B> ReadNorFlash for RamFlash<B> {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<B: Backing> NorFlash for RamFlash<B> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        for offset in (from as usize..to as usize).step_by(SECTOR) {
            self.backing.change(offset, &mut self.bytes[offset..][..SECTOR], &[ERASED; SECTOR])?;
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let offset = offset as usize;
        self.backing.change(offset, &mut self.bytes[offset..][..bytes.len()], bytes)
    }
}
