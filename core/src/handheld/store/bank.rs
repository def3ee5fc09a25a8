//! One bank of flash: a header, then entries that are each whole or ignored.

use core::ops::Range;

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::checksum::Checksum;

const SECTOR_BYTES: u32 = 2048;
pub(super) const SECTORS: u32 = 15;
pub(super) const BANK_BYTES: u32 = SECTORS * SECTOR_BYTES;
pub(super) const BANK_WORDS: u32 = BANK_BYTES / 4;
const SECTOR_WORDS: u32 = SECTOR_BYTES / 4;

pub(super) const VERSION: u32 = 2;
const MAGIC: u32 = u32::from_le_bytes(*b"MINE");
const HEADER_WORDS: u32 = 4;
/// The header stands twice, so that one bad bit cannot cost the bank.
pub(super) const FIRST_ENTRY: u32 = 2 * HEADER_WORDS;
/// An entry's length word, checksum and seal.
pub(super) const ENTRY_OVERHEAD: u32 = 3;
/// Written last, it tells an entry that was damaged later from one that was never finished.
const SEAL: u32 = u32::from_le_bytes(*b"SEAL");
const ERASED: u32 = u32::MAX;
/// A start skips one word, so a longer blank between entries is a part that was lost.
const LONGEST_GAP: u32 = 8;

/// The flash refused an operation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub version: u32,
    pub generation: u32,
}

impl Header {
    fn words(self) -> [u32; HEADER_WORDS as usize] {
        let mut digest = Checksum::new();
        let fields = [MAGIC, self.version, self.generation];
        fields.iter().for_each(|word| digest.update(&word.to_le_bytes()));
        [MAGIC, self.version, self.generation, digest.finalize()]
    }
}

/// What reading through a bank found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scan {
    pub entries: u32,
    pub damaged: bool,
    /// The word after the last that is, or may be, in use.
    pub end: u32,
}

/// Places within a bank are counted in words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bank(bool);

impl Bank {
    pub const BOTH: [Self; 2] = [Self(false), Self(true)];

    pub fn other(self) -> Self {
        Self(!self.0)
    }

    fn offset(self, at: u32) -> u32 {
        u32::from(self.0) * BANK_BYTES + 4 * at
    }

    pub fn read(self, flash: &mut impl ReadNorFlash, at: u32) -> Result<u32, Fault> {
        let mut bytes = [0; 4];
        flash.read(self.offset(at), &mut bytes).map_err(|_| Fault)?;
        Ok(u32::from_le_bytes(bytes))
    }

    fn write(self, flash: &mut impl NorFlash, at: u32, word: u32) -> Result<(), Fault> {
        flash.write(self.offset(at), &word.to_le_bytes()).map_err(|_| Fault)
    }

    fn is_erased(self, flash: &mut impl ReadNorFlash, words: Range<u32>) -> Result<bool, Fault> {
        for at in words {
            if self.read(flash, at)? != ERASED {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Erases a sector unless it is blank already.
    pub fn clean(self, flash: &mut impl NorFlash, sector: u32) -> Result<(), Fault> {
        let words = sector * SECTOR_WORDS..(sector + 1) * SECTOR_WORDS;
        if self.is_erased(flash, words.clone())? {
            return Ok(());
        }
        flash.erase(self.offset(words.start), self.offset(words.end)).map_err(|_| Fault)
    }

    pub fn header(self, flash: &mut impl ReadNorFlash) -> Result<Option<Header>, Fault> {
        for start in [0, HEADER_WORDS] {
            let mut words = [0; HEADER_WORDS as usize];
            for (at, word) in (start..).zip(&mut words) {
                *word = self.read(flash, at)?;
            }
            let header = Header { version: words[1], generation: words[2] };
            if header.words() == words {
                return Ok(Some(header));
            }
        }
        Ok(None)
    }

    /// Whether the header's place holds what no cut can leave there. Programming and erasing
    /// both keep every bit that is set in the header.
    pub fn has_a_ruined_header(self, flash: &mut impl ReadNorFlash) -> Result<bool, Fault> {
        Ok(self.read(flash, 0)? & self.read(flash, HEADER_WORDS)? & MAGIC != MAGIC)
    }

    pub fn write_header(self, flash: &mut impl NorFlash, generation: u32) -> Result<(), Fault> {
        let words = Header { version: VERSION, generation }.words();
        (0..)
            .zip(words.iter().chain(&words))
            .try_for_each(|(at, &word)| self.write(flash, at, word))
    }

    /// Whether the bank holds nothing, or only part of the very first header.
    pub fn is_unused(self, flash: &mut impl ReadNorFlash) -> Result<bool, Fault> {
        let mut is_a_first_header = false;
        for version in 1..=VERSION {
            let mut fits = true;
            for (at, word) in (0..).zip(Header { version, generation: 1 }.words()) {
                fits &= self.read(flash, at)? & word == word;
            }
            is_a_first_header |= fits;
        }
        Ok(is_a_first_header && self.is_erased(flash, HEADER_WORDS..BANK_WORDS)?)
    }

    /// Writes an entry of `length` words, which `payload` hands over one by one.
    pub fn append(
        self,
        flash: &mut impl NorFlash,
        start: u32,
        length: u32,
        payload: impl FnOnce(&mut dyn FnMut(u32)),
    ) -> Result<(), Fault> {
        let mut at = start;
        let mut result = Ok(());
        let mut put = |word: u32| {
            result = result.and_then(|()| self.write(flash, at, word));
            at += 1;
        };
        let mut digest = Checksum::new();
        // A half-written length never matches its complement, since programming only clears bits.
        put(length | !length << 16);
        payload(&mut |word| {
            digest.update(&word.to_le_bytes());
            put(word);
        });
        put(digest.finalize());
        put(SEAL);
        result
    }

    /// Hands every whole entry's payload to `visit`, oldest first.
    pub fn scan(
        self,
        flash: &mut impl ReadNorFlash,
        visit: &mut dyn FnMut(&mut dyn Iterator<Item = u32>),
    ) -> Result<Scan, Fault> {
        let mut scan = Scan { end: FIRST_ENTRY, ..Scan::default() };
        let mut at = FIRST_ENTRY;
        while at < BANK_WORDS {
            let word = self.read(flash, at)?;
            at += 1;
            if word == ERASED {
                continue;
            }
            scan.damaged |= at > scan.end + LONGEST_GAP;
            let payload = at..at + (word & 0xFFFF);
            if word >> 16 != !word & 0xFFFF || payload.is_empty() || payload.end + 2 > BANK_WORDS {
                // A length cut short is followed by the word that the next save skips.
                scan.damaged |= at < BANK_WORDS && self.read(flash, at)? != ERASED;
            } else if self.checksum(flash, payload.clone())? == self.read(flash, payload.end)? {
                scan.entries += 1;
                at = payload.end + 2;
                let mut result = Ok(());
                let read = |at| self.read(flash, at).inspect_err(|&fault| result = Err(fault)).ok();
                visit(&mut payload.map_while(read));
                result?;
            } else {
                scan.damaged |= self.read(flash, payload.end + 1)? == SEAL;
                at = payload.end + 2;
            }
            scan.end = at;
        }
        Ok(scan)
    }

    fn checksum(self, flash: &mut impl ReadNorFlash, words: Range<u32>) -> Result<u32, Fault> {
        let mut digest = Checksum::new();
        for at in words {
            digest.update(&self.read(flash, at)?.to_le_bytes());
        }
        Ok(digest.finalize())
    }
}
