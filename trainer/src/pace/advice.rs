//! What the sums come to.

use std::cmp::Reverse;

use mines_core::teach::Lesson;

use super::coach::{Coach, Moment, Wasted, Wins, keep_the_slowest};
use super::game::is_a_pattern;
use super::trend::Trend;

/// With fewer games that have a pace, there is no advice.
pub(super) const FEWEST_GAMES: u32 = 10;

/// Where the seconds and the clicks of some games went.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The games that count.
    pub games: u32,
    /// Those of them that were long enough to have a pace.
    pub timed_games: u32,
    /// Games with help, on a board seen before, or that may have been misread.
    pub left_out: u32,
    /// All the counted clicks.
    pub clicks: u64,
    /// The sum of the boards' ZiNi.
    pub zini: u64,
    /// The clicks that were not effective.
    pub wasted: u64,
    pub(super) wins: Wins,
    /// The finding.
    pub verdict: Verdict,
    /// The pattern that costs most, of those that are surely slow.
    pub practise: Option<Lesson>,
    /// Single numbers, and then each other technique that was met, the dearest first.
    pub costs: Vec<Cost>,
    /// The slowest moments of the pattern to practise, or else of all.
    pub moments: Vec<Moment>,
    /// The commonest first.
    pub wastes: Vec<Wasted>,
    /// Of the pattern to practise.
    pub trend: Option<Trend>,
}

/// What the games show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Nothing yet.
    TooFewGames,
    /// No pattern is surely slower than single numbers.
    NoSlowPattern,
    /// There is a pattern to practise.
    SlowPattern,
}

/// What one technique cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Cost {
    /// [`Lesson::AllSafe`] for single numbers.
    pub technique: Lesson,
    /// The moves that needed it.
    pub moves: u64,
    /// The median pause before them.
    pub median_ms: u32,
    /// The median of their usual times, if any has one. Single numbers set those times.
    pub usual_ms: Option<u32>,
    /// All their hesitation.
    pub lost_ms: u64,
    /// That, for each game that has a pace.
    pub lost_ms_a_game: u32,
    /// Whether they are slower than single numbers by more than chance explains.
    pub is_slow: bool,
    /// The slowest of them, if any is worth a look.
    pub slowest: Option<Moment>,
}

impl Coach {
    /// What the games so far come to.
    pub fn advice(&self) -> Advice {
        let has_enough = self.timed_games >= FEWEST_GAMES;
        let costs = self.costs(has_enough);
        let mut techniques = costs.iter().filter(|cost| cost.is_slow).map(|cost| cost.technique);
        let practise = techniques.find(|&technique| is_a_pattern(technique));
        let shown = self.slowest.iter().filter(|(it, _)| practise.is_none_or(|only| only == **it));
        let mut moments = shown.flat_map(|(_, moments)| moments).cloned().collect();
        keep_the_slowest(&mut moments);
        let mut wastes: Vec<_> = self.wastes.values().cloned().collect();
        wastes.sort_by_key(|wasted| Reverse(wasted.count));
        Advice {
            games: self.games,
            timed_games: self.timed_games,
            left_out: self.left_out,
            clicks: self.clicks,
            zini: self.zini,
            wasted: self.wasted,
            wins: self.wins,
            verdict: match practise {
                Some(_) => Verdict::SlowPattern,
                None if has_enough => Verdict::NoSlowPattern,
                None => Verdict::TooFewGames,
            },
            practise,
            costs,
            moments,
            wastes,
            trend: practise.and_then(|technique| self.runs.trend(technique)),
        }
    }

    fn costs(&self, has_enough: bool) -> Vec<Cost> {
        let singles = self.tallies.get(&Lesson::AllSafe).filter(|_| has_enough);
        let costs = self.tallies.iter().map(|(&technique, tally)| Cost {
            technique,
            moves: tally.moves,
            median_ms: tally.pauses.median().unwrap_or(0),
            usual_ms: tally.usual_times.median().filter(|_| technique != Lesson::AllSafe),
            lost_ms: tally.sums.lost_ms,
            lost_ms_a_game: (tally.sums.lost_ms / u64::from(self.timed_games.max(1))) as u32,
            is_slow: singles.is_some_and(|singles| tally.sums.is_slower_than(&singles.sums)),
            slowest: self.slowest.get(&technique).and_then(|moments| moments.first()).cloned(),
        });
        let mut costs: Vec<_> = costs.collect();
        costs.sort_by_key(|cost| (cost.technique != Lesson::AllSafe, Reverse(cost.lost_ms)));
        costs
    }
}
