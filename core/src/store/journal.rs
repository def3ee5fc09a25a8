//! Which bank is live, when to move to the other, and what to do when the flash fails.

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::bank::{BANK_WORDS, Bank, ENTRY_OVERHEAD, FIRST_ENTRY, Fault, SECTORS, VERSION};
use super::changes::Written;
use super::{Health, Saved, codec};

/// With fewer words left than this, idle time goes into moving to the other bank.
const LOW_ON_ROOM: u32 = 1000;
/// Words that only the save at power-off may use, since that one cannot wait for a move.
const RESERVE: u32 = 256;

/// A bank being written.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    bank: Bank,
    at: u32,
    written: Written,
}

impl Cursor {
    fn new(bank: Bank) -> Self {
        Self { bank, at: FIRST_ENTRY, written: Written::default() }
    }

    fn room(&self) -> u32 {
        BANK_WORDS.saturating_sub(self.at)
    }

    /// Appends up to `most` changes as one entry, leaving `reserve` words free. Says whether there
    /// were any.
    fn append(
        &mut self,
        flash: &mut impl NorFlash,
        saved: &Saved,
        most: usize,
        reserve: u32,
    ) -> Result<bool, Fault> {
        let encode = |mut written: Written, put: &mut dyn FnMut(u32)| {
            for change in core::iter::from_fn(|| written.next(saved)).take(most) {
                codec::encode(&change, saved, put);
            }
            written
        };
        let (before, start, mut length) = (self.written, self.at, 0);
        let after = encode(before, &mut |_| length += 1);
        if length == 0 {
            return Ok(false);
        }
        if length + ENTRY_OVERHEAD + reserve > self.room() {
            return Err(Fault);
        }
        // Whatever becomes of the write, these words are spent.
        self.at += length + ENTRY_OVERHEAD;
        self.bank.append(flash, start, length, |put| _ = encode(before, put))?;
        self.written = after;
        Ok(true)
    }
}

#[derive(Clone, Copy, Debug)]
enum Spare {
    /// Sectors from this one on may need erasing.
    Dirty(u32),
    Ready(Cursor),
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    /// `None` until something has been saved.
    live: Option<Cursor>,
    spare: Spare,
    generation: u32,
    /// The live bank holds damage, which should be left behind so that it is reported once.
    tainted: bool,
    writable: bool,
}

impl Default for Journal {
    fn default() -> Self {
        Self { live: None, spare: Spare::Dirty(0), generation: 0, tainted: false, writable: false }
    }
}

impl Journal {
    /// Reads the flash into `saved`, which must be as new. Nothing is saved before this.
    pub fn mount(&mut self, flash: &mut impl ReadNorFlash, saved: &mut Saved) -> Health {
        let health = self.read(flash, saved).unwrap_or(Health::Failed);
        self.tainted = health == Health::Damaged;
        self.writable = matches!(health, Health::Sound | Health::Damaged);
        health
    }

    fn read(&mut self, flash: &mut impl ReadNorFlash, saved: &mut Saved) -> Result<Health, Fault> {
        let mut newest = None;
        for bank in Bank::BOTH {
            match bank.header(flash)? {
                Some(header) if header.version > VERSION => return Ok(Health::Newer),
                Some(header) if header.generation > self.generation => {
                    (newest, self.generation) = (Some(bank), header.generation);
                }
                _ => {}
            }
        }
        let mut damaged = newest.is_none();
        let [first, second] = Bank::BOTH;
        let bank = match newest {
            Some(bank) => bank,
            None if first.is_unused(flash)? && second.is_unused(flash)? => {
                return Ok(Health::Sound);
            }
            // With no header left, the entries themselves show which bank was live.
            None => {
                let mut entries =
                    |bank: Bank| bank.scan(flash, |_, _| Ok(())).map(|scan| scan.entries);
                if entries(first)? > entries(second)? { first } else { second }
            }
        };
        let scan = bank.scan(flash, |flash, payload| {
            let mut result = Ok(());
            let mut words =
                payload.map_while(|at| bank.read(flash, at).map_err(|f| result = Err(f)).ok());
            damaged |= !codec::apply(&mut words, saved);
            result
        })?;
        // One word is skipped, in case a cut left it programmed too weakly to show.
        self.live = Some(Cursor { bank, at: scan.end + 1, written: Written::all_of(saved) });
        Ok(if damaged || scan.damaged { Health::Damaged } else { Health::Sound })
    }

    /// Makes the state durable, all of it or none. False if this showed the flash to be unwritable.
    pub fn save(&mut self, flash: &mut impl NorFlash, saved: &Saved, powering_off: bool) -> bool {
        let reserve = if powering_off { 0 } else { RESERVE };
        self.attempt(|journal| {
            if journal.live.is_none() && Written::default().next(saved).is_some() {
                // An empty bank is a whole state, so the very first header can go first.
                let cursor = journal.ready_spare(flash)?;
                journal.switch_to(flash, cursor)?;
            }
            let Some(live) = &mut journal.live else { return Ok(()) };
            if journal.tainted || live.append(flash, saved, usize::MAX, reserve).is_err() {
                // Damaged, worn out, or full with no idle moment: better late than lost.
                while !journal.copy_step(flash, saved)? {}
            }
            Ok(())
        })
    }

    /// Whether `tidy` has anything to do.
    pub fn wants_tidying(&self) -> bool {
        let must_move = self.live.is_some_and(|live| live.room() < LOW_ON_ROOM);
        self.writable && (must_move || matches!(self.spare, Spare::Dirty(_)))
    }

    /// One short step of housekeeping: at most one erase or one small entry. False as for `save`.
    pub fn tidy(&mut self, flash: &mut impl NorFlash, saved: &Saved) -> bool {
        !self.wants_tidying() || self.attempt(|journal| journal.copy_step(flash, saved).map(drop))
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Fault>) -> bool {
        let failed = self.writable && work(self).is_err();
        self.writable &= !failed;
        !failed
    }

    /// Takes the move to the spare bank one step on, and says whether it is complete.
    fn copy_step(&mut self, flash: &mut impl NorFlash, saved: &Saved) -> Result<bool, Fault> {
        match &mut self.spare {
            Spare::Dirty(sector) => {
                let sector = *sector;
                self.clean_sector(flash, sector)?;
            }
            Spare::Ready(cursor) => {
                if !cursor.append(flash, saved, 1, 0)? {
                    let cursor = *cursor;
                    return self.switch_to(flash, cursor).map(|()| true);
                }
            }
        }
        Ok(false)
    }

    fn clean_sector(&mut self, flash: &mut impl NorFlash, sector: u32) -> Result<(), Fault> {
        let bank = self.live.map_or(Bank::default(), |live| live.bank.other());
        bank.clean(flash, sector)?;
        self.spare = if sector + 1 < SECTORS {
            Spare::Dirty(sector + 1)
        } else {
            Spare::Ready(Cursor::new(bank))
        };
        Ok(())
    }

    fn ready_spare(&mut self, flash: &mut impl NorFlash) -> Result<Cursor, Fault> {
        loop {
            match self.spare {
                Spare::Dirty(sector) => self.clean_sector(flash, sector)?,
                Spare::Ready(cursor) => return Ok(cursor),
            }
        }
    }

    fn switch_to(&mut self, flash: &mut impl NorFlash, cursor: Cursor) -> Result<(), Fault> {
        self.generation = self.generation.checked_add(1).ok_or(Fault)?;
        cursor.bank.write_header(flash, self.generation)?;
        (self.live, self.spare, self.tainted) = (Some(cursor), Spare::Dirty(0), false);
        Ok(())
    }
}
