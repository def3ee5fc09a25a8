//! The belief about one technique: a bell curve over the log-odds of solving its usual puzzle.

use mines_core::activity::mastery::RUN_TO_MASTER;
use mines_core::teach::Lesson;
use serde::{Deserialize, Serialize};

use super::{DAY, HOUR, days};
use crate::puzzle::ratings_of;

const PRIOR: Skill = Skill { mean: 0.7, variance: 2.2, evidence: 0.0 };
/// A slip of the hand, and a lucky guess.
const SLIP: f32 = 0.03;
const LUCK: f32 = 0.1;
/// Each puzzle may have changed the skill, so older answers count for less.
const DRIFT: f32 = 0.04;
/// The rating points that make a puzzle harder by one in log-odds, as in Glicko.
const POINTS: f32 = 174.0;
/// Answers this close together share a point of the history.
const SITTING: i64 = HOUR / 6;
const HISTORY: i64 = 63 * DAY;
const MOST_POINTS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    pub mean: f32,
    pub variance: f32,
    /// As much as so many puzzles tell.
    pub evidence: f32,
}

impl Skill {
    /// The chance of solving the technique's usual puzzle.
    pub fn level(self) -> f32 {
        logistic(self.mean)
    }

    /// Bayes' rule on a grid. Solves and misses may be fractions.
    pub fn after(self, solves: f32, misses: f32, hardness: f32) -> Self {
        let (mut mass, mut first, mut second) = (0.0, 0.0, 0.0);
        for step in -10..=10 {
            let away = step as f32 * 0.4;
            let ability = self.mean + away * self.variance.sqrt();
            let chance = LUCK + (1.0 - LUCK - SLIP) * logistic(ability - hardness);
            let fit = solves * chance.ln() + misses * (1.0 - chance).ln();
            let weight = f64::from(fit - away * away / 2.0).exp();
            let ability = f64::from(ability);
            mass += weight;
            first += weight * ability;
            second += weight * ability * ability;
        }
        let mean = first / mass;
        Self {
            mean: (mean as f32).clamp(-3.0, 4.0),
            variance: ((second / mass - mean * mean) as f32).clamp(0.05, PRIOR.variance),
            evidence: self.evidence + solves + misses,
        }
    }

    /// Only what was gained is lost: a weak skill does not mend by waiting.
    pub fn faded(self, kept: f32) -> Self {
        Self {
            mean: self.mean.min(self.mean * kept),
            variance: PRIOR.variance + (self.variance - PRIOR.variance) * kept,
            evidence: self.evidence * kept.sqrt(),
        }
    }
}

/// A skill after an answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Point {
    time: i64,
    skill: Skill,
    answers: u32,
    solves: u32,
}

impl Point {
    /// The share that is left by then. What was solved more often lasts longer.
    fn kept(&self, time: i64) -> f32 {
        let half_life = (30.0 + 6.0 * self.solves as f32).min(240.0);
        0.5f32.powf(days(self.time, time) / half_life)
    }
}

/// What puzzles have told of one technique, over the last weeks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    points: Vec<Point>,
    /// Whether its lesson has been shown.
    pub is_taught: bool,
    /// Of the solves of its last timed drill.
    pub median_ms: Option<u32>,
    /// Its lesson's puzzles that were solved in a row.
    run: u8,
    /// The longest run that a handheld has reported.
    reported_run: u8,
}

impl Track {
    pub fn add(&mut self, solved: bool, hardness: f32, weight: f32, time: i64) {
        let (solves, misses) = if solved { (weight, 0.0) } else { (0.0, weight) };
        let mut skill = self.at(i64::MAX, time).after(solves, misses, hardness);
        skill.variance += DRIFT * weight;
        let (answers, solves) = self.counts(i64::MAX);
        self.points.pop_if(|last| time - last.time < SITTING);
        let (answers, solves) = (answers + 1, solves + u32::from(solved));
        self.points.push(Point { time, skill, answers, solves });
        while self.points.get(1).is_some_and(|second| second.time < time - HISTORY) {
            self.points.remove(0);
        }
        if self.points.len() > MOST_POINTS {
            let gap = |&at: &usize| self.points[at + 1].time - self.points[at].time;
            self.points.remove((0..MOST_POINTS).min_by_key(gap).unwrap_or(0));
        }
    }

    /// A handheld's run of solved puzzles. Each import reports it anew, and it counts once.
    pub fn add_run(&mut self, run: u8, time: i64) {
        for _ in self.reported_run..run {
            self.add(true, 0.0, 0.8, time);
            self.is_taught = true;
        }
        self.reported_run = self.reported_run.max(run);
        self.run = self.run.max(run);
    }

    pub fn set_run(&mut self, run: u32) {
        if !self.is_mastered() {
            self.run = run.min(RUN_TO_MASTER.into()) as u8;
        }
    }

    pub fn is_mastered(&self) -> bool {
        self.run >= RUN_TO_MASTER
    }

    pub fn has_a_run(&self) -> bool {
        self.run > 0
    }

    fn last(&self, up_to: i64) -> Option<&Point> {
        self.points.iter().rfind(|point| point.time <= up_to)
    }

    /// The skill at `time`, by the answers up to `up_to`.
    pub fn at(&self, up_to: i64, time: i64) -> Skill {
        self.last(up_to).map_or(PRIOR, |point| point.skill.faded(point.kept(time)))
    }

    /// The skill as the last answer left it.
    pub fn unfaded(&self) -> Skill {
        self.points.last().map_or(PRIOR, |point| point.skill)
    }

    /// The answers and the solves up to then.
    pub fn counts(&self, up_to: i64) -> (u32, u32) {
        self.last(up_to).map_or((0, 0), |point| (point.answers, point.solves))
    }
}

/// The rating of a technique's usual puzzle.
pub fn usual_rating(lesson: Lesson) -> u32 {
    let ratings = ratings_of(lesson);
    (2 * ratings.start() + ratings.end()) / 3
}

/// In log-odds, against the usual puzzle. A lesson's own are small, and have no rating.
pub fn hardness(lesson: Lesson, rating: u32) -> f32 {
    let rating = if rating == 0 { *ratings_of(lesson).start() } else { rating };
    ((rating as f32 - usual_rating(lesson) as f32) / POINTS).clamp(-2.0, 2.0)
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
