//! NOR flash in memory, which objects to a word being programmed twice.

use std::vec::Vec;

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::store::CAPACITY;

#[derive(Clone)]
pub struct Flash {
    pub bytes: Vec<u8>,
    pub erases: usize,
    pub writable: bool,
}

impl Flash {
    /// These bytes, and erased flash after them.
    pub fn holding(bytes: &[u8]) -> Self {
        let mut bytes = bytes.to_vec();
        bytes.resize(CAPACITY, 0xFF);
        Self { bytes, erases: 0, writable: true }
    }

    fn change(&mut self, offset: u32, length: usize) -> Result<&mut [u8], NorFlashErrorKind> {
        self.writable
            .then(|| &mut self.bytes[offset as usize..][..length])
            .ok_or(NorFlashErrorKind::Other)
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 2048;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.erases += 1;
        self.change(from, (to - from) as usize).map(|sector| sector.fill(0xFF))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        let words = self.change(offset, bytes.len())?;
        assert!(words.iter().all(|&byte| byte == 0xFF), "{offset:#x} was programmed twice");
        words.copy_from_slice(bytes);
        Ok(())
    }
}
