//! The state that is kept.

use super::changes::Written;
use super::checksum::Checksum;
use super::codes::Slot;
use super::encode;
use crate::activity::game::{Game, Record, Setup};
use crate::activity::history::{History, PastGame};
use crate::activity::mastery::Mastery;
use crate::activity::settings::Settings;
use crate::activity::stats::{Stats, Tally};
use crate::handheld::lineage::Lineage;
use crate::logic::memory::Fixed;
use crate::logic::solver::Solver;

/// The state that storage was found in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Health {
    /// Blank or whole; an interrupted write counts as whole.
    Sound,
    /// Damaged or foreign. Whatever was valid has been kept.
    Damaged,
    /// Written by a later version. Nothing was read, and nothing will be written.
    Newer,
    /// It could not be read or written. After a failed write, the next result tries again.
    Failed,
}

/// The last finished game.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastGame {
    pub record: Option<Record>,
    /// Rises with each game kept, so that saving can tell.
    pub(super) serial: u32,
}

impl LastGame {
    /// Makes a game with no moves the last one.
    #[inline(never)] // Built in place: a copy would take a fifth of the device's stack.
    pub(super) fn begin(&mut self, revision: u16, setup: Setup) -> &mut Record {
        self.serial = self.serial.wrapping_add(1);
        self.record.insert(Record::new(revision, setup))
    }

    pub fn keep(&mut self, record: &Record) {
        let kept = self.begin(record.revision, record.setup);
        kept.progress = record.progress;
        kept.log.words.extend_from_slice(&record.log.words).ok();
    }
}

impl PartialEq for LastGame {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

/// Everything that outlasts power-off.
#[derive(Clone, Debug, Default)]
pub struct Saved {
    pub(crate) settings: Settings,
    pub(crate) mastery: Mastery,
    pub(crate) stats: Stats,
    pub(crate) history: History,
    pub(crate) in_hand: Option<Game>,
    pub(crate) last: LastGame,
    pub(crate) lineage: Lineage,
}

/// The lineage is bookkeeping.
impl PartialEq for Saved {
    fn eq(&self, other: &Self) -> bool {
        let Self { settings, mastery, stats, history, in_hand, last, lineage: _ } = self;
        (settings, mastery, stats) == (&other.settings, &other.mastery, &other.stats)
            && (history, in_hand, last) == (&other.history, &other.in_hand, &other.last)
    }
}

impl Saved {
    /// The results of every size and deal that has been played.
    pub fn tallies(&self) -> &[Tally] {
        self.stats.split().0
    }

    /// The results of every size and grade. Their wins and losses are in [`Saved::tallies`] too.
    pub fn graded_tallies(&self) -> &[Tally] {
        self.stats.split().1
    }

    /// The last 50 games that counted, oldest first.
    pub fn history(&self) -> &[PastGame] {
        self.history.games()
    }

    /// Finds the cause of the newest loss, if the power went before the game could. Until then
    /// that loss reads as not judged.
    pub fn judge_last_loss(&mut self, solver: &mut Solver<Fixed>) {
        self.history.judge(self.last.record.as_ref(), solver);
    }

    /// The last finished game.
    pub fn last_game(&self) -> Option<&Record> {
        self.last.record.as_ref()
    }

    pub(super) fn record(&self, slot: Slot) -> Option<&Record> {
        match slot {
            Slot::InHand => self.in_hand.as_ref().map(|game| &game.record),
            Slot::Last => self.last_game(),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        Written::default().has_all_of(self)
    }

    /// Whether it has a result, an answer to a puzzle or a game under way.
    pub(crate) fn shows_deeds(&self) -> bool {
        !self.stats.rows.is_empty()
            || self.mastery != Mastery::default()
            || self.in_hand.as_ref().is_some_and(Game::is_under_way)
    }

    pub(crate) fn checksum(&self) -> u32 {
        let (mut written, mut digest) = (Written::default(), Checksum::new());
        while let Some(change) = written.next(self) {
            encode::change(&change, self, &mut |word| digest.update(&word.to_le_bytes()));
        }
        digest.finalize()
    }

    /// Field by field, as a second `Saved` would not fit the device's stack.
    pub(crate) fn clear(&mut self) {
        self.settings = Settings::default();
        self.mastery = Mastery::default();
        self.stats.reset();
        self.history.clear();
        self.in_hand = None;
        self.last.record = None;
        self.lineage = Lineage::default();
    }
}
