//! The part of a profile that outlasts the program.

use crate::activity::game::{Game, Record, Setup};
use crate::activity::history::History;
use crate::activity::mastery::Mastery;
use crate::activity::settings::Settings;
use crate::activity::stats::Stats;
use crate::logic::memory::Memory;

/// Only a profile changes it, and a store while it loads.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Kept<M: Memory> {
    pub settings: Settings,
    pub mastery: Mastery,
    pub stats: Stats,
    pub history: History,
    pub in_hand: Option<Game<M>>,
    pub last: LastGame<M>,
}

impl<M: Memory> Kept<M> {
    #[inline(always)] // So that the device builds it in place.
    pub fn new() -> Self {
        Self {
            settings: Settings::default(),
            mastery: Mastery::default(),
            stats: Stats::default(),
            history: History::default(),
            in_hand: None,
            last: LastGame { record: None, serial: 0 },
        }
    }

    /// Field by field, as a second one would not fit the device's stack.
    pub fn clear(&mut self) {
        self.settings = Settings::default();
        self.mastery = Mastery::default();
        self.stats.reset();
        self.history.clear();
        self.in_hand = None;
        self.last.record = None;
    }
}

/// The last finished game.
#[derive(Clone, Debug)]
pub(crate) struct LastGame<M: Memory> {
    pub record: Option<Record<M>>,
    /// Rises with each game kept, so that saving can tell.
    pub serial: u32,
}

impl<M: Memory> LastGame<M> {
    /// Makes a game with no moves the last one.
    #[inline(never)] // Built in place: a copy would take a fifth of the device's stack.
    pub fn begin(&mut self, revision: u16, setup: Setup<M>) -> &mut Record<M> {
        self.serial = self.serial.wrapping_add(1);
        self.record.insert(Record::new(revision, setup))
    }

    pub fn keep(&mut self, record: &Record<M>) {
        let kept = self.begin(record.revision, record.setup.clone());
        kept.progress = record.progress;
        kept.log.extend(record.log.words()).ok();
    }
}

impl<M: Memory> PartialEq for LastGame<M> {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}
