//! Which bank is live, when to move to the other, and what to do when the flash fails.

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::bank::{BANK_WORDS, Bank, ENTRY_OVERHEAD, FIRST_ENTRY, Fault, SECTORS, VERSION};
use super::changes::Written;
use super::decode::{self, Understood};
use super::{Health, Saved, encode, salvage};

/// With fewer words left than this, idle time goes into moving to the other bank.
const LOW_ON_ROOM: u32 = 1000;
/// A bank that was left for want of room has fewer words left than this, and a new one has more.
const LEFT_BEHIND_WITH: u32 = 2 * LOW_ON_ROOM;
/// Words that only the save at power-off may use, since that one cannot wait for a move.
const RESERVE: u32 = 256;
/// A step of a move ends once it has written this many words, which takes about 10 ms.
const WORDS_IN_A_STEP: u32 = 64;

// So a move into an empty bank ends, and does not call for the next one at once.
const _: () = assert!(FIRST_ENTRY + encode::LARGEST_STATE + LEFT_BEHIND_WITH <= BANK_WORDS);

/// How long a save can wait, if the live bank cannot take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    /// Until a move, made in steps, has ended.
    Routine,
    /// Not at all. It is tried even if the flash has failed before.
    Result,
    /// Like a result, and it may use the reserve.
    PowerOff,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Appended {
    Whole,
    NoRoom,
}

/// A bank being written.
#[derive(Clone, Copy, Debug)]
struct Writer {
    bank: Bank,
    at: u32,
    written: Written,
}

impl Writer {
    fn new(bank: Bank) -> Self {
        Self { bank, at: FIRST_ENTRY, written: Written::default() }
    }

    fn room(&self) -> u32 {
        BANK_WORDS.saturating_sub(self.at)
    }

    /// Appends up to `most` changes as one entry, leaving `reserve` words free. There must be one.
    fn append(
        &mut self,
        flash: &mut impl NorFlash,
        saved: &Saved,
        most: usize,
        reserve: u32,
    ) -> Result<Appended, Fault> {
        let before = self.written;
        let encode = |put: &mut dyn FnMut(u32)| {
            let mut written = before;
            for change in core::iter::from_fn(|| written.next(saved)).take(most) {
                encode::change(&change, saved, put);
            }
            written
        };
        let mut length = 0;
        let after = encode(&mut |_| length += 1);
        if length + ENTRY_OVERHEAD + reserve > self.room() {
            return Ok(Appended::NoRoom);
        }
        self.bank.append(flash, self.at, length, |put| _ = encode(put))?;
        self.at += length + ENTRY_OVERHEAD;
        self.written = after;
        Ok(Appended::Whole)
    }
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one spare bank, and no heap")]
enum Spare {
    /// Sectors from this one on may need erasing.
    Dirty(u32),
    Ready(Writer),
    /// It refused an operation, and is left alone until the next result.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Storage {
    /// Nothing was mounted, so nothing is expected to be kept.
    Absent,
    Working,
    /// The last save did not arrive.
    Failing,
    /// It holds what could not be read, and must not be written over.
    Forbidden,
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    storage: Storage,
    /// `None` until something has been saved.
    live: Option<Writer>,
    /// The live bank takes no more entries: it is damaged, of an older version, or failed a write.
    closed: bool,
    /// A save is waiting for the move, or the next one would.
    in_a_hurry: bool,
    spare: Spare,
    /// Changes have filled the spare bank once, so the next copy leaves no time for more.
    outrun: bool,
    generation: u32,
    /// Damage was found, and is erased without waiting for a lull. Left there, it could later
    /// pass for newer saves.
    clears_damage: bool,
}

impl Default for Journal {
    fn default() -> Self {
        Self {
            storage: Storage::Absent,
            live: None,
            closed: false,
            in_a_hurry: false,
            spare: Spare::Dirty(0),
            outrun: false,
            generation: 0,
            clears_damage: false,
        }
    }
}

impl Journal {
    /// Reads the flash into `saved`, which must be as new. Nothing is saved before this.
    pub fn mount(&mut self, flash: &mut impl ReadNorFlash, saved: &mut Saved) -> Health {
        let health = self.read(flash, saved).unwrap_or(Health::Failed);
        self.storage = match health {
            Health::Sound | Health::Damaged => Storage::Working,
            Health::Newer | Health::Failed => Storage::Forbidden,
        };
        if health == Health::Newer {
            saved.clear();
        }
        // Damage is left behind, so that it is reported once.
        self.clears_damage = health == Health::Damaged;
        self.closed |= self.clears_damage;
        self.in_a_hurry = self.closed;
        health
    }

    fn read(&mut self, flash: &mut impl ReadNorFlash, saved: &mut Saved) -> Result<Health, Fault> {
        let mut newest = None;
        for bank in Bank::BOTH {
            match bank.header(flash)? {
                Some(header) if header.version > VERSION => return Ok(Health::Newer),
                Some(header) if header.generation > self.generation => {
                    newest = Some(bank);
                    self.generation = header.generation;
                    self.closed = header.version < VERSION;
                }
                _ => {}
            }
        }
        let [first, second] = Bank::BOTH;
        let bank = match newest {
            Some(bank) => bank,
            None if first.is_unused(flash)? && second.is_unused(flash)? => {
                return Ok(Health::Sound);
            }
            // With no header left, the entries themselves show which bank was live.
            None => {
                let mut entries =
                    |bank: Bank| bank.scan(flash, &mut |_| {}).map(|scan| scan.entries);
                if entries(first)? > entries(second)? { first } else { second }
            }
        };
        let (mut understood, mut highest_count) = (Understood::All, 0);
        let scan = bank.scan(flash, &mut |payload| {
            understood = understood.max(decode::entry(payload, saved));
            highest_count = highest_count.max(saved.lineage.saves);
        })?;
        let may_be_left_behind = self.closed || scan.end + LEFT_BEHIND_WITH > BANK_WORDS;
        if may_be_left_behind && bank.other().header(flash)?.is_none() {
            understood =
                understood.max(salvage::newer_saves(bank.other(), flash, highest_count, saved)?);
        }
        // One word is skipped, in case a cut left it programmed too weakly to show.
        self.live = Some(Writer { bank, at: scan.end + 1, written: Written::all_of(saved) });
        Ok(match understood {
            Understood::NotYet => Health::Newer,
            Understood::All if newest.is_some() && !scan.damaged => Health::Sound,
            _ => Health::Damaged,
        })
    }

    /// Whether there is storage that takes no saves.
    pub fn is_failing(&self) -> bool {
        matches!(self.storage, Storage::Failing | Storage::Forbidden)
    }

    /// Takes note of a failure that the flash itself did not show.
    pub fn mark_failing(&mut self) {
        self.storage = match self.storage {
            Storage::Working | Storage::Failing => Storage::Failing,
            Storage::Absent | Storage::Forbidden => Storage::Forbidden,
        };
    }

    pub fn lacks_some_of(&self, saved: &Saved) -> bool {
        !self.live.map(|live| live.written).unwrap_or_default().has_all_of(saved)
    }

    /// Makes the state durable, all of it or none. The live bank must lack some of it.
    pub fn save(&mut self, flash: &mut impl NorFlash, saved: &Saved, urgency: Urgency) {
        let may_try = match self.storage {
            Storage::Working => true,
            Storage::Failing => urgency != Urgency::Routine,
            Storage::Absent | Storage::Forbidden => false,
        };
        if !may_try {
            return;
        }
        if matches!(self.spare, Spare::Broken) && urgency != Urgency::Routine {
            self.spare = Spare::Dirty(0);
        }
        self.storage = Storage::Working;
        if self.write(flash, saved, urgency).is_err() {
            self.spare = Spare::Broken;
            self.storage = Storage::Failing;
        }
    }

    fn write(
        &mut self,
        flash: &mut impl NorFlash,
        saved: &Saved,
        urgency: Urgency,
    ) -> Result<(), Fault> {
        // An empty bank is a whole state, so the very first header can go first.
        while self.live.is_none() {
            match self.spare {
                Spare::Ready(writer) => self.switch_to(flash, writer)?,
                _ => _ = self.move_a_step(flash, saved)?,
            }
        }
        if let Some(live) = self.live.as_mut().filter(|_| !self.closed) {
            let reserve = if urgency == Urgency::PowerOff { 0 } else { RESERVE };
            match live.append(flash, saved, usize::MAX, reserve) {
                Ok(Appended::Whole) => return Ok(()),
                Ok(Appended::NoRoom) => {}
                // The entry may count all the same, so a second one could repeat its changes.
                Err(Fault) => self.closed = true,
            }
        }
        self.in_a_hurry = true;
        while !self.move_a_step(flash, saved)? && urgency != Urgency::Routine {}
        Ok(())
    }

    /// Whether `tidy` has anything to do. Unless a save is waiting, that takes a lull.
    pub fn wants_tidying(&self, in_a_lull: bool) -> bool {
        let low_on_room = self.live.is_some_and(|live| live.room() < LOW_ON_ROOM);
        let has_work = match self.spare {
            Spare::Dirty(_) => self.in_a_hurry || self.clears_damage || in_a_lull,
            Spare::Ready(_) => self.in_a_hurry || (in_a_lull && low_on_room),
            Spare::Broken => false,
        };
        self.storage == Storage::Working && has_work
    }

    /// One short step of housekeeping: an erase, or a few small entries.
    pub fn tidy(&mut self, flash: &mut impl NorFlash, saved: &Saved) {
        if self.move_a_step(flash, saved).is_ok() {
            return;
        }
        self.spare = Spare::Broken;
        // Otherwise the live bank still takes saves.
        if self.in_a_hurry {
            self.storage = Storage::Failing;
        }
    }

    /// Prepares for a state that did not grow out of the live bank's.
    pub fn start_replacing(&mut self) {
        self.spare = Spare::Dirty(0);
        self.outrun = false;
    }

    /// One short step of writing that state to the spare bank. Says whether there is no more to do.
    pub fn replace_a_step(&mut self, flash: &mut impl NorFlash, saved: &Saved) -> bool {
        if matches!(self.storage, Storage::Absent | Storage::Forbidden) {
            return true;
        }
        self.storage = Storage::Working;
        let is_complete = match (&self.live, self.spare) {
            // Entries in a flash with no header would be taken for a damaged state after a cut.
            (None, Spare::Ready(empty)) => self.switch_to(flash, empty).map(|()| false),
            _ => self.move_a_step(flash, saved),
        };
        is_complete.unwrap_or_else(|Fault| {
            self.closed = true;
            self.spare = Spare::Broken;
            self.storage = Storage::Failing;
            true
        })
    }

    /// Takes the move to the spare bank one step on, and says whether it is complete.
    fn move_a_step(&mut self, flash: &mut impl NorFlash, saved: &Saved) -> Result<bool, Fault> {
        match self.spare {
            Spare::Dirty(sector) => self.clean_sector(flash, sector).map(|()| false),
            Spare::Ready(writer) => self.copy_a_step(flash, saved, writer),
            Spare::Broken => Err(Fault),
        }
    }

    /// The step that catches up also writes the header, so the clock cannot tick in between.
    fn copy_a_step(
        &mut self,
        flash: &mut impl NorFlash,
        saved: &Saved,
        mut writer: Writer,
    ) -> Result<bool, Fault> {
        let pause_at = if self.outrun { BANK_WORDS } else { writer.at + WORDS_IN_A_STEP };
        while !writer.written.has_all_of(saved) {
            if writer.at > pause_at {
                self.spare = Spare::Ready(writer);
                return Ok(false);
            }
            if writer.append(flash, saved, 1, LOW_ON_ROOM)? == Appended::NoRoom {
                self.spare = Spare::Dirty(0);
                self.outrun = true;
                return Ok(false);
            }
        }
        self.switch_to(flash, writer)?;
        Ok(true)
    }

    fn clean_sector(&mut self, flash: &mut impl NorFlash, sector: u32) -> Result<(), Fault> {
        let bank = self.live.map_or(Bank::default(), |live| live.bank.other());
        bank.clean(flash, sector)?;
        self.spare = if sector + 1 < SECTORS {
            Spare::Dirty(sector + 1)
        } else {
            self.clears_damage &= self.closed;
            Spare::Ready(Writer::new(bank))
        };
        Ok(())
    }

    fn switch_to(&mut self, flash: &mut impl NorFlash, writer: Writer) -> Result<(), Fault> {
        let generation = self.generation.checked_add(1).ok_or(Fault)?;
        if let Err(fault) = writer.bank.write_header(flash, generation) {
            // The header may count all the same, and would hide what the old bank took from now on.
            self.closed = true;
            self.in_a_hurry = true;
            return Err(fault);
        }
        let Self { storage, clears_damage, .. } = *self;
        *self = Self { storage, live: Some(writer), generation, clears_damage, ..Self::default() };
        Ok(())
    }
}
