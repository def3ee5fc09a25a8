//! Watches a flash for the tests, and makes it fail on request.

use std::collections::BTreeMap;
use std::ops::Range;

use embedded_storage::nor_flash::NorFlashErrorKind;

use crate::{Backing, ERASED, SECTOR};

/// Bytes to stand at an offset: a programmed word or an erased sector.
#[derive(Clone, Debug)]
pub struct Operation {
    /// Where they start.
    pub offset: usize,
    /// What they become.
    pub bytes: Vec<u8>,
}

impl Operation {
    /// Whether it erases a sector.
    pub fn is_erase(&self) -> bool {
        self.bytes.len() == SECTOR
    }

    /// Changes only some of its bits in `old`, as a power cut does. The seed chooses which: nearly
    /// none, half, or nearly all.
    pub fn tear(&self, old: &mut [u8], seed: u64) {
        let mut noise = seed;
        for (old, new) in old.iter_mut().zip(&self.bytes) {
            // Knuth's MMIX generator, whose upper bytes are the random ones.
            noise = noise
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            let [.., a, b, c, d] = noise.to_le_bytes();
            let reached = [a & b & c & d, a, a | b | c | d][(seed % 3) as usize];
            *old ^= (*old ^ new) & reached;
        }
    }
}

/// Notes what is done to a flash. It panics if a word is programmed twice.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    /// Every operation since this list was last emptied.
    pub operations: Vec<Operation>,
    /// How often each sector has been erased, by its number.
    pub erases: BTreeMap<usize, u32>,
    /// Operations that start at these offsets fail, and change nothing.
    pub broken: Range<usize>,
    /// The operations that succeed before the power fails in the next.
    pub cut_after: Option<u32>,
    /// The power has failed, so nothing changes any more.
    pub is_cut: bool,
    /// The operations so far, which seeds a tear.
    count: u64,
}

impl Backing for Monitor {
    fn change(
        &mut self,
        offset: usize,
        old: &mut [u8],
        new: &[u8],
    ) -> Result<(), NorFlashErrorKind> {
        if self.is_cut || self.broken.contains(&offset) {
            return Err(NorFlashErrorKind::Other);
        }
        let operation = Operation { offset, bytes: new.into() };
        if operation.is_erase() {
            *self.erases.entry(offset / SECTOR).or_default() += 1;
        } else {
            assert!(old.iter().all(|&byte| byte == ERASED), "{offset:#x} was programmed twice");
        }
        self.count += 1;
        if self.cut_after == Some(0) {
            self.is_cut = true;
            operation.tear(old, self.count);
            return Err(NorFlashErrorKind::Other);
        }
        self.cut_after = self.cut_after.map(|left| left - 1);
        old.copy_from_slice(new);
        self.operations.push(operation);
        Ok(())
    }
}
