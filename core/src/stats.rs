//! Wins, losses and records, for each size and deal.

use crate::deal::Deal;
use crate::game::{Score, Setup};
use crate::rules::Size;

/// Rows for the five named sizes always fit; the rest serve custom sizes.
pub(crate) const ROWS: usize = 40;
pub(crate) const BEST_TIMES: usize = 3;
pub(crate) const NO_TIME: u32 = u32::MAX;

/// The results for one size and deal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// `None` gathers the custom sizes that lost their row to a newer one.
    pub size: Option<Size>,
    /// `None` stands for boards loaded from an ID or a file.
    pub deal: Option<Deal>,
    /// Games won, assisted or not.
    pub wins: u32,
    /// Games lost or left for a new one.
    pub losses: u32,
    /// Unassisted wins since the last loss.
    pub streak: u32,
    /// The longest streak.
    pub best_streak: u32,
    pub(crate) times: [u32; BEST_TIMES],
    pub(crate) speed: u32,
    /// Rises with every change to any row, so that saving can tell what is new.
    pub(crate) stamp: u32,
}

/// Two tallies of the same results are equal, whenever they were counted or read.
impl PartialEq for Tally {
    fn eq(&self, other: &Self) -> bool {
        let results =
            |&Self { size, deal, wins, losses, streak, best_streak, times, speed, stamp: _ }| {
                (size, deal, wins, losses, streak, best_streak, times, speed)
            };
        results(self) == results(other)
    }
}

impl Tally {
    pub(crate) fn new(size: Option<Size>, deal: Option<Deal>) -> Self {
        let times = [NO_TIME; BEST_TIMES];
        Self {
            size,
            deal,
            wins: 0,
            losses: 0,
            streak: 0,
            best_streak: 0,
            times,
            speed: 0,
            stamp: 0,
        }
    }

    /// The best times in milliseconds, fastest first.
    pub fn best_times_ms(&self) -> impl Iterator<Item = u32> + use<> {
        self.times.into_iter().filter(|&time| time != NO_TIME)
    }

    /// The best 3BV/s, in thousandths.
    pub fn best_speed(&self) -> Option<u32> {
        Some(self.speed).filter(|&speed| speed > 0)
    }

    fn add_record(&mut self, score: Score) {
        self.streak = self.streak.saturating_add(1);
        self.best_streak = self.best_streak.max(self.streak);
        self.speed = self.speed.max(score.speed.unwrap_or(0));
        if let Some(place) = self.times.iter().position(|&time| score.time_ms < time) {
            self.times.copy_within(place..BEST_TIMES - 1, place + 1);
            self.times[place] = score.time_ms;
        }
    }
}

/// How a game ended, for the statistics.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Lost,
    /// With a score if the game may set records.
    Won(Option<Score>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub rows: heapless::Vec<Tally, ROWS>,
    /// Changes when a row is removed, after which saving starts over.
    pub epoch: u32,
    stamp: u32,
}

/// The order of the rows is bookkeeping too.
impl PartialEq for Stats {
    fn eq(&self, other: &Self) -> bool {
        self.rows.len() == other.rows.len() && self.rows.iter().all(|row| other.rows.contains(row))
    }
}

impl Stats {
    pub fn get(&self, size: Option<Size>, deal: Option<Deal>) -> Tally {
        self.index(size, deal).map_or(Tally::new(size, deal), |index| self.rows[index])
    }

    /// The row that a game counts in.
    pub fn of(&self, setup: &Setup) -> Tally {
        self.get(Some(setup.size), setup.origin.deal())
    }

    fn index(&self, size: Option<Size>, deal: Option<Deal>) -> Option<usize> {
        self.rows.iter().position(|row| (row.size, row.deal) == (size, deal))
    }

    /// Wins and losses, summed over the deals.
    pub fn totals(&self, size: Size) -> (u32, u32) {
        let rows = self.rows.iter().filter(|row| row.size == Some(size));
        rows.fold((0, 0), |(wins, losses), row| {
            (row.wins.saturating_add(wins), row.losses.saturating_add(losses))
        })
    }

    pub fn count(&mut self, setup: &Setup, outcome: Outcome) {
        let mut tally = self.of(setup);
        match outcome {
            Outcome::Lost => {
                tally.losses = tally.losses.saturating_add(1);
                tally.streak = 0;
            }
            Outcome::Won(score) => {
                tally.wins = tally.wins.saturating_add(1);
                score.into_iter().for_each(|score| tally.add_record(score));
            }
        }
        while !self.put(tally) && self.merge_oldest_custom_row() {}
    }

    /// Stores a row, if there is room.
    pub fn put(&mut self, mut tally: Tally) -> bool {
        self.stamp += 1;
        tally.stamp = self.stamp;
        match self.index(tally.size, tally.deal) {
            Some(index) => self.rows[index] = tally,
            None => return self.rows.push(tally).is_ok(),
        }
        true
    }

    /// Frees the row of the custom size played longest ago, keeping its wins and losses.
    fn merge_oldest_custom_row(&mut self) -> bool {
        let is_custom = |row: &Tally| row.size.is_some_and(|size| size.name().is_none());
        let custom = self.rows.iter().enumerate().filter(|(_, row)| is_custom(row));
        let Some((index, _)) = custom.min_by_key(|(_, row)| row.stamp) else { return false };
        let oldest = self.rows.remove(index);
        let mut others = self.get(None, oldest.deal);
        others.wins = others.wins.saturating_add(oldest.wins);
        others.losses = others.losses.saturating_add(oldest.losses);
        self.epoch += 1;
        self.put(others)
    }

    pub fn reset(&mut self) {
        self.rows.clear();
        self.epoch += 1;
    }
}
