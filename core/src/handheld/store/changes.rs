//! What a bank lacks: the difference between the state and what has been written to it.

use core::ops::Range;

use super::Saved;
use super::codes::Slot;
use crate::activity::game::{Progress, Record};
use crate::activity::history::History;
use crate::activity::mastery::Mastery;
use crate::activity::settings::Settings;
use crate::handheld::calibration::Calibration;
use crate::handheld::sd::lineage::Lineage;

/// The moves in one change, which bounds the time that one step of copying takes.
pub(in crate::handheld) const MOVES_AT_ONCE: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::handheld) enum Change {
    Marks,
    SaveCount,
    Settings,
    Mastery,
    ClearStats,
    Tally(usize),
    ClearHistory,
    PastGame(usize),
    /// Of the game that was written last.
    Verdict(usize),
    Setup(Slot),
    Moves(Slot, Range<usize>),
    /// The game in hand becomes the last finished game too.
    Finish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WrittenGame {
    /// Tells this game from the others that its slot has held.
    serial: Option<u32>,
    moves: usize,
    progress: Progress,
}

impl WrittenGame {
    fn next(&mut self, slot: Slot, record: &Record, serial: u32) -> Option<Change> {
        if self.serial != Some(serial) {
            *self = Self { serial: Some(serial), ..Self::default() };
            return Some(Change::Setup(slot));
        }
        let moves = self.moves..record.log.words().len().min(self.moves + MOVES_AT_ONCE);
        if moves.is_empty() && self.progress == record.progress {
            return None;
        }
        self.moves = moves.end;
        self.progress = record.progress;
        Some(Change::Moves(slot, moves))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WrittenHistory {
    epoch: u32,
    /// The number of the first game that is not written.
    next: usize,
    /// The game before it was written without its verdict.
    lacks_verdict: bool,
}

impl WrittenHistory {
    fn next(&mut self, history: &History) -> Option<Change> {
        if self.epoch != history.epoch {
            *self = Self { epoch: history.epoch, ..Self::default() };
            return Some(Change::ClearHistory);
        }
        let index = self.next.saturating_sub(history.dropped);
        let before = history.games().get(index.wrapping_sub(1));
        if self.lacks_verdict && before.is_some_and(|game| !game.awaits_verdict) {
            self.lacks_verdict = false;
            return Some(Change::Verdict(index - 1));
        }
        self.lacks_verdict = history.games().get(index)?.awaits_verdict;
        self.next = history.dropped + index + 1;
        Some(Change::PastGame(index))
    }
}

/// How far a bank has caught up. The default describes an empty bank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::handheld) struct Written {
    lineage: Lineage,
    settings: Settings,
    calibration: Option<Calibration>,
    mastery: Mastery,
    stats_epoch: u32,
    stats_stamp: u32,
    history: WrittenHistory,
    in_hand: WrittenGame,
    last: WrittenGame,
}

impl Written {
    pub fn all_of(saved: &Saved) -> Self {
        let mut written = Self::default();
        while written.next(saved).is_some() {}
        written
    }

    pub fn has_all_of(mut self, saved: &Saved) -> bool {
        self.next(saved).is_none()
    }

    /// The next change to write, which is then taken as written.
    pub fn next(&mut self, saved: &Saved) -> Option<Change> {
        if self.lineage.saves != saved.lineage.saves {
            self.lineage.saves = saved.lineage.saves;
            return Some(Change::SaveCount);
        }
        if self.lineage.marks != saved.lineage.marks {
            self.lineage.marks = saved.lineage.marks;
            return Some(Change::Marks);
        }
        if (self.settings, self.calibration) != (saved.kept().settings, saved.calibration) {
            (self.settings, self.calibration) = (saved.kept().settings, saved.calibration);
            return Some(Change::Settings);
        }
        if self.mastery != saved.kept().mastery {
            self.mastery = saved.kept().mastery;
            return Some(Change::Mastery);
        }
        if self.stats_epoch != saved.kept().stats.epoch {
            self.stats_epoch = saved.kept().stats.epoch;
            self.stats_stamp = 0;
            return Some(Change::ClearStats);
        }
        let newer = saved
            .kept()
            .stats
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.stamp > self.stats_stamp);
        if let Some((index, row)) = newer.min_by_key(|(_, row)| row.stamp) {
            self.stats_stamp = row.stamp;
            return Some(Change::Tally(index));
        }
        if let Some(change) = self.history.next(&saved.kept().history) {
            return Some(change);
        }
        let in_hand = saved.record(Slot::InHand);
        if let Some(record) = in_hand
            && let Some(change) = self.in_hand.next(Slot::InHand, record, record.revision.into())
        {
            return Some(change);
        }
        let last = saved.record(Slot::Last)?;
        let serial = saved.kept().last.serial;
        if self.last.serial != Some(serial) && in_hand == Some(last) {
            self.last = WrittenGame { serial: Some(serial), ..self.in_hand };
            return Some(Change::Finish);
        }
        self.last.next(Slot::Last, last, serial)
    }
}
