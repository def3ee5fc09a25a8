//! Wins, losses and records, for each size and deal, and apart for each grade.

use crate::activity::game::{Score, Setup};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::Memory;
use crate::logic::rules::Size;

/// Rows for the five named sizes always fit; the rest serve custom sizes.
const DEAL_ROWS: usize = 40;
const GRADE_ROWS: usize = 32;
pub(crate) const ROWS: usize = DEAL_ROWS + GRADE_ROWS;
pub(crate) const BEST_TIMES: usize = 3;
pub(crate) const NO_TIME: u32 = u32::MAX;

/// The results for one size and deal, or for one size and grade.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// `None` gathers the custom sizes that lost their row to a newer one.
    pub size: Option<Size>,
    /// `None` stands for boards loaded from an ID or a file.
    pub deal: Option<Deal>,
    /// If `None`, the wins and losses are those of every game of the deal, and the streaks and
    /// records those of its games without a grade.
    pub grade: Option<Grade>,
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
        let results = |&Self {
                           size,
                           deal,
                           grade,
                           wins,
                           losses,
                           streak,
                           best_streak,
                           times,
                           speed,
                           stamp: _,
                       }| {
            (size, deal, grade, wins, losses, streak, best_streak, times, speed)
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
            grade: None,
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

    fn add_result(&mut self, outcome: Outcome) {
        let count =
            if matches!(outcome, Outcome::Lost) { &mut self.losses } else { &mut self.wins };
        *count = count.saturating_add(1);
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
    /// The deals' rows, and then the grades'.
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
    /// The deals' rows, and the grades'.
    pub fn split(&self) -> (&[Tally], &[Tally]) {
        self.rows.split_at(self.rows.iter().take_while(|row| row.grade.is_none()).count())
    }

    pub fn get(&self, size: Option<Size>, deal: Option<Deal>) -> Tally {
        self.filled_in(Tally::new(size, deal))
    }

    pub fn of_grade(&self, size: Option<Size>, grade: Grade) -> Tally {
        self.filled_in(Tally { grade: Some(grade), ..Tally::new(size, Some(Deal::NoGuess)) })
    }

    /// The row that holds a game's records.
    pub fn of(&self, setup: &Setup<impl Memory>) -> Tally {
        self.filled_in(Tally {
            grade: setup.grade,
            ..Tally::new(Some(setup.size), setup.origin.deal())
        })
    }

    fn filled_in(&self, empty: Tally) -> Tally {
        self.index(&empty).map_or(empty, |index| self.rows[index])
    }

    fn index(&self, like: &Tally) -> Option<usize> {
        self.rows
            .iter()
            .position(|row| (row.size, row.deal, row.grade) == (like.size, like.deal, like.grade))
    }

    /// Wins and losses, summed over the deals.
    pub fn totals(&self, size: Size) -> (u32, u32) {
        let rows = self.split().0.iter().filter(|row| row.size == Some(size));
        rows.fold((0, 0), |(wins, losses), row| {
            (row.wins.saturating_add(wins), row.losses.saturating_add(losses))
        })
    }

    pub fn count(&mut self, setup: &Setup<impl Memory>, outcome: Outcome) {
        let mut tally = self.of(setup);
        tally.add_result(outcome);
        match outcome {
            Outcome::Lost => tally.streak = 0,
            Outcome::Won(Some(score)) => tally.add_record(score),
            Outcome::Won(None) => {}
        }
        self.make_room_and_put(tally);
        if setup.grade.is_some() {
            let mut of_the_deal = self.get(tally.size, tally.deal);
            of_the_deal.add_result(outcome);
            self.make_room_and_put(of_the_deal);
        }
    }

    pub fn make_room_and_put(&mut self, tally: Tally) {
        while !self.put(tally) && self.free_oldest_custom_row(tally.grade.is_some()) {}
    }

    /// Stores a row, if there is room.
    pub fn put(&mut self, mut tally: Tally) -> bool {
        self.stamp += 1;
        tally.stamp = self.stamp;
        if let Some(index) = self.index(&tally) {
            self.rows[index] = tally;
            return true;
        }
        let (deals, grades) = self.split();
        let (has_room, place) = match tally.grade {
            None => (deals.len() < DEAL_ROWS, deals.len()),
            Some(_) => (grades.len() < GRADE_ROWS, self.rows.len()),
        };
        has_room && self.rows.insert(place, tally).is_ok()
    }

    /// Frees the row of the custom size played longest ago. Its wins and losses go to the other
    /// sizes, unless it is a grade's, whose games its deal has counted too.
    fn free_oldest_custom_row(&mut self, of_a_grade: bool) -> bool {
        let may_go = |row: &Tally| {
            row.grade.is_some() == of_a_grade && row.size.is_some_and(|size| size.name().is_none())
        };
        let custom = self.rows.iter().enumerate().filter(|(_, row)| may_go(row));
        let Some((index, _)) = custom.min_by_key(|(_, row)| row.stamp) else { return false };
        let oldest = self.rows.remove(index);
        self.epoch += 1;
        let mut others = self.get(None, oldest.deal);
        others.wins = others.wins.saturating_add(oldest.wins);
        others.losses = others.losses.saturating_add(oldest.losses);
        of_a_grade || self.put(others)
    }

    pub fn reset(&mut self) {
        self.rows.clear();
        self.epoch += 1;
    }
}
