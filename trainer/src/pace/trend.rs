//! Whether a pattern is getting quicker. Games are summed in a few runs, which double in length
//! whenever there would be too many.

use std::collections::BTreeMap;

use mines_core::teach::Lesson;

use super::moves::Timed;

const MOST_RUNS: usize = 10;
/// Each half needs this many moves, and they must differ by this many standard errors.
const FEWEST_MOVES: f64 = 5.0;
const SURE: f64 = 2.5;

/// A pattern's hesitation over time.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// From the first games to the last.
    pub stretches: Vec<Stretch>,
    /// About the first half of the games.
    pub earlier: Stretch,
    /// The others.
    pub later: Stretch,
    /// How those two compare.
    pub change: Change,
}

/// Some games in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// How many.
    pub games: u32,
    /// The moves in them that needed the pattern.
    pub moves: u32,
    /// The mean hesitation before such a move, if there was one.
    pub lost_ms: Option<u32>,
}

/// How the later games compare with the earlier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// They hesitate less.
    Quicker,
    /// They hesitate more.
    Slower,
    /// Any difference may be chance.
    Unclear,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
}

#[derive(Clone, Debug, Default)]
struct Run {
    games: u32,
    sums: BTreeMap<Lesson, Sums>,
}

/// Of hesitations: their number, their sum, and the sum of their squares.
#[derive(Clone, Copy, Debug, Default)]
struct Sums(f64, f64, f64);

impl Sums {
    fn add(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1, self.2 + other.2);
    }

    fn mean(self) -> f64 {
        self.1 / self.0
    }

    fn variance_of_mean(self) -> f64 {
        (self.2 / self.0 - self.mean().powi(2)).max(0.0) / (self.0 - 1.0)
    }
}

impl Run {
    fn joined(runs: &[Self]) -> Self {
        let mut all = Self { games: runs.iter().map(|run| run.games).sum(), ..Self::default() };
        for (&technique, &sums) in runs.iter().flat_map(|run| &run.sums) {
            all.sums.entry(technique).or_default().add(sums);
        }
        all
    }

    fn sums(&self, technique: Lesson) -> Sums {
        self.sums.get(&technique).copied().unwrap_or_default()
    }

    fn stretch(&self, technique: Lesson) -> Stretch {
        let sums = self.sums(technique);
        let lost_ms = (sums.0 > 0.0).then(|| sums.mean().round() as u32);
        Stretch { games: self.games, moves: sums.0 as u32, lost_ms }
    }
}

impl Runs {
    pub fn add(&mut self, moves: &[Timed]) {
        let mut game = Run { games: 1, ..Run::default() };
        for it in moves.iter().filter(|it| it.usual_ms.is_some()) {
            let (Some(technique), lost) = (it.technique, f64::from(it.lost_ms())) else { continue };
            game.sums.entry(technique).or_default().add(Sums(1.0, lost, lost * lost));
        }
        let length = self.runs.first().map_or(0, |run| run.games);
        if let Some(last) = self.runs.pop_if(|last| last.games < length) {
            game = Run::joined(&[last, game]);
        }
        self.runs.push(game);
        if self.runs.len() > MOST_RUNS {
            self.runs = self.runs.chunks(2).map(Run::joined).collect();
        }
    }

    /// `None` unless both halves of the games needed the pattern often enough.
    pub fn trend(&self, technique: Lesson) -> Option<Trend> {
        let (earlier, later) = self.runs.split_at(self.runs.len() / 2);
        let (earlier, later) = (Run::joined(earlier), Run::joined(later));
        let (before, now) = (earlier.sums(technique), later.sums(technique));
        let margin = SURE * (before.variance_of_mean() + now.variance_of_mean()).sqrt();
        let change = match now.mean() - before.mean() {
            gap if gap < -margin => Change::Quicker,
            gap if gap > margin => Change::Slower,
            _ => Change::Unclear,
        };
        (before.0.min(now.0) >= FEWEST_MOVES).then(|| Trend {
            stretches: self.runs.iter().map(|run| run.stretch(technique)).collect(),
            earlier: earlier.stretch(technique),
            later: later.stretch(technique),
            change,
        })
    }
}
