//! What a bank lacks: the difference between the state and what has been written to it.

use core::ops::Range;

use super::Saved;
use crate::game::{Progress, Record};
use crate::settings::Settings;

/// The moves in one change, which bounds the time that one step of copying takes.
const MOVES_AT_ONCE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slot {
    Hand,
    Last,
}

impl Slot {
    pub fn of(self, saved: &Saved) -> Option<&Record> {
        match self {
            Self::Hand => saved.hand.as_ref().map(|game| &game.record),
            Self::Last => saved.last.as_ref(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Settings,
    ClearStats,
    Tally(usize),
    Setup(Slot),
    Moves(Slot, Range<usize>),
    /// The game in hand becomes the last finished game too.
    Finish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WrittenGame {
    revision: Option<u16>,
    moves: usize,
    progress: Progress,
}

impl WrittenGame {
    fn next(&mut self, slot: Slot, record: &Record) -> Option<Change> {
        if self.revision != Some(record.revision) {
            *self = Self { revision: Some(record.revision), ..Self::default() };
            return Some(Change::Setup(slot));
        }
        let moves = self.moves..record.log.words.len().min(self.moves + MOVES_AT_ONCE);
        if moves.is_empty() && self.progress == record.progress {
            return None;
        }
        (self.moves, self.progress) = (moves.end, record.progress);
        Some(Change::Moves(slot, moves))
    }
}

/// How far a bank has caught up. The default describes an empty bank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Written {
    settings: Settings,
    stats_epoch: u32,
    stats_stamp: u32,
    hand: WrittenGame,
    last: WrittenGame,
}

impl Written {
    pub fn all_of(saved: &Saved) -> Self {
        let mut written = Self::default();
        while written.next(saved).is_some() {}
        written
    }

    /// The next change to write, which is then taken as written.
    pub fn next(&mut self, saved: &Saved) -> Option<Change> {
        if self.settings != saved.settings {
            self.settings = saved.settings;
            return Some(Change::Settings);
        }
        if self.stats_epoch != saved.stats.epoch {
            (self.stats_epoch, self.stats_stamp) = (saved.stats.epoch, 0);
            return Some(Change::ClearStats);
        }
        let newer =
            saved.stats.rows.iter().enumerate().filter(|(_, row)| row.stamp > self.stats_stamp);
        if let Some((index, row)) = newer.min_by_key(|(_, row)| row.stamp) {
            self.stats_stamp = row.stamp;
            return Some(Change::Tally(index));
        }
        let hand = Slot::Hand.of(saved);
        if let Some(change) = hand.and_then(|hand| self.hand.next(Slot::Hand, hand)) {
            return Some(change);
        }
        let last = saved.last.as_ref()?;
        if self.last.revision != Some(last.revision) && hand == Some(last) {
            self.last = self.hand;
            return Some(Change::Finish);
        }
        self.last.next(Slot::Last, last)
    }
}
