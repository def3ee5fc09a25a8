//! The player's Glicko-2 rating. Each rated puzzle is a game against it.

use mines_core::deal::next_seed;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::lines::Attempt;
use super::{days, fingerprint};

/// No people have rated the puzzles, so their ratings are not sure either.
const PUZZLE_DEVIATION: f64 = 80.0;
/// A rating that is less sure than this has a question mark.
const SETTLED_DEVIATION: f64 = 110.0;
/// Twice the usual, since one who trains gets better by the hour.
const VOLATILITY: f32 = 0.12;
/// A longer gap may be a wrong clock's, and must not let one answer undo the rating.
const MOST_IDLE_DAYS: u32 = 30;
const MOST_POINTS: usize = 120;
const MOST_NOTED: usize = 500;

/// Its numbers are `f32`, which JSON gives back exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    rating: f32,
    deviation: f32,
    volatility: f32,
    pub answers: u32,
    /// Times and ratings, thinned out towards the past.
    pub points: Vec<(i64, u32)>,
    /// Fingerprints of the newest puzzles, and of the first, which is the same on every device.
    noted: Vec<u64>,
}

impl Default for Rating {
    fn default() -> Self {
        Self {
            rating: 1000.0,
            deviation: 500.0,
            volatility: VOLATILITY,
            answers: 0,
            points: Vec::new(),
            noted: Vec::new(),
        }
    }
}

impl Rating {
    /// Says whether the puzzle is new at that turn.
    pub fn note_puzzle(&mut self, attempt: &Attempt) -> bool {
        let Some(turn) = attempt.turn else { return true };
        let puzzle = fingerprint(&format!("{turn} {}", attempt.puzzle.rows.join("/")));
        if self.noted.contains(&puzzle) {
            return false;
        }
        self.noted.push(puzzle);
        if self.noted.len() > MOST_NOTED {
            self.noted.remove(1);
        }
        true
    }

    pub fn add(&mut self, puzzle: u32, solved: bool, time: i64) {
        let puzzle = Glicko2Rating {
            rating: puzzle.clamp(400, 2800).into(),
            deviation: PUZZLE_DEVIATION,
            ..Glicko2Rating::new()
        };
        let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
        let (after, _) = glicko2(&self.at(time), &puzzle, &outcome, &Glicko2Config::new());
        self.rating = after.rating.clamp(400.0, 2800.0) as f32;
        (self.deviation, self.volatility) = (after.deviation as f32, after.volatility as f32);
        self.answers += 1;
        self.points.push((time, self.target()));
        if self.points.len() > MOST_POINTS {
            let mut place = 0;
            self.points.retain(|_| {
                place += 1;
                place % 2 == 1 || place > MOST_POINTS / 2
            });
        }
    }

    /// Each idle day makes it less sure.
    fn at(&self, time: i64) -> Glicko2Rating {
        let idle = self.points.last().map_or(0.0, |&(last, _)| days(last, time)) as u32;
        let rating = Glicko2Rating {
            rating: self.rating.into(),
            deviation: self.deviation.into(),
            volatility: self.volatility.into(),
        };
        (0..idle.min(MOST_IDLE_DAYS)).fold(rating, |rating, _| decay_deviation(&rating))
    }

    /// The rating to make puzzles for.
    pub fn target(&self) -> u32 {
        self.rating.round() as u32
    }

    /// The log alone fixes the next puzzle, so that a hard one cannot be dodged by a reload.
    pub fn seed(&self) -> u64 {
        let time = self.points.last().map_or(0, |&(time, _)| time);
        next_seed(time as u64 ^ u64::from(self.answers) << 48)
    }

    pub fn value(&self) -> Option<u32> {
        (self.answers > 0).then(|| self.target())
    }

    /// Once it rests on a few puzzles.
    pub fn told(&self) -> Option<u32> {
        self.value().filter(|_| self.answers >= 5)
    }

    pub fn is_settled(&self, now: i64) -> bool {
        self.at(now).deviation <= SETTLED_DEVIATION
    }

    /// Such as `1240`, `1240?` or `No rating yet`.
    pub fn label(&self, now: i64) -> String {
        let mark = if self.is_settled(now) { "" } else { "?" };
        self.value().map_or_else(|| "No rating yet".into(), |value| format!("{value}{mark}"))
    }
}
