//! The sums for one technique across games, and whether they show it to be slow.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::moves::Timed;

/// With fewer moves, a pattern is never named.
const FEWEST_MOVES: u64 = 3;
/// In standard deviations. Chance passes it about once in 700.
const SURE: f64 = 3.0;
/// Across very many games the least bias is sure, so the slowness must also be this large: in mean
/// surprise, and in time lost beyond what single numbers lose, as a share of the usual time.
const LEAST_SURPRISE: f64 = 1.25;
const LEAST_EXCESS: f64 = 0.1;

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub moves: u64,
    pub pauses: Times,
    pub usual_times: Times,
    pub sums: Sums,
}

/// Of the moves that have a usual time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sums {
    pub timed: u64,
    pub lost_ms: u64,
    usual_ms: u64,
    surprise: f64,
}

impl Tally {
    pub fn add(&mut self, it: &Timed, singles: &Ranking) {
        self.moves += 1;
        self.pauses.add(it.pause_ms);
        if let Some(usual_ms) = it.usual_ms {
            self.usual_times.add(usual_ms);
        }
        self.sums.add(Sums::of(it, singles));
    }
}

impl Sums {
    pub fn of(it: &Timed, singles: &Ranking) -> Self {
        it.usual_ms.map_or_else(Self::default, |usual_ms| Self {
            timed: 1,
            lost_ms: it.lost_ms().into(),
            usual_ms: usual_ms.into(),
            surprise: singles.surprise(it),
        })
    }

    pub fn add(&mut self, other: Self) {
        self.timed += other.timed;
        self.lost_ms += other.lost_ms;
        self.usual_ms += other.usual_ms;
        self.surprise += other.surprise;
    }

    /// Fisher's method: were these moves like single numbers, their surprises would sum to a gamma
    /// variable, whose cube root is nearly normal.
    pub fn is_slower_than(&self, singles: &Self) -> bool {
        let (count, mean) = (self.timed as f64, self.surprise / self.timed as f64);
        let deviations = (mean.cbrt() - 1.0 + 1.0 / (9.0 * count)) * 3.0 * count.sqrt();
        self.timed >= FEWEST_MOVES
            && deviations >= SURE
            && mean >= LEAST_SURPRISE
            && self.lost_share() - singles.lost_share() >= LEAST_EXCESS
    }

    fn lost_share(&self) -> f64 {
        self.lost_ms as f64 / self.usual_ms.max(1) as f64
    }
}

/// How slow each single number of one game was, from the quickest up.
pub(super) struct Ranking(Vec<f64>);

impl Ranking {
    pub fn of(moves: &[Timed]) -> Self {
        let singles = moves.iter().filter(|it| it.is_single());
        let mut ranking: Vec<_> = singles.filter_map(slowness).collect();
        ranking.sort_unstable_by(f64::total_cmp);
        Self(ranking)
    }

    /// Minus the logarithm of the share that were as slow. One very long pause counts for no more
    /// than the slowest single number, so it cannot decide the advice alone.
    fn surprise(&self, it: &Timed) -> f64 {
        let quicker = self.0.partition_point(|&single| Some(single) < slowness(it));
        ((self.0.len() + 1) as f64 / (self.0.len() - quicker + 1) as f64).ln()
    }
}

fn slowness(it: &Timed) -> Option<f64> {
    Some(f64::from(it.pause_ms) / f64::from(it.usual_ms?))
}

/// How often each time was met. Times keep three digits, which bounds their number.
#[derive(Clone, Debug, Default)]
pub(super) struct Times(BTreeMap<u32, u64>);

impl Times {
    fn add(&mut self, ms: u32) {
        let unit = 10u32.pow(ms.max(100).ilog10() - 2);
        *self.0.entry(ms.saturating_add(unit / 2) / unit * unit).or_default() += 1;
    }

    pub fn median(&self) -> Option<u32> {
        let count: u64 = self.0.values().sum();
        Some(self.nth(count.checked_sub(1)? / 2)?.midpoint(self.nth(count / 2)?))
    }

    fn nth(&self, place: u64) -> Option<u32> {
        let mut passed = 0;
        self.0.iter().find_map(|(&ms, count)| {
            passed += count;
            (passed > place).then_some(ms)
        })
    }
}
