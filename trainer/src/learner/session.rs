//! One sitting: a round, rated puzzles or a Storm. It keeps nothing that the log does not get.

use mines_core::deal::next_seed;
use mines_core::teach::Lesson;
use serde::{Deserialize, Serialize};

use super::lines::Attempt;
use super::{Headway, Maker, Plan, Posed, SessionEnd, Turn};
use super::{Standing, TECHNIQUES, round};

const STORM_MS: u32 = 180_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Shown {
    /// The last puzzle has been answered.
    Nothing,
    /// By its word. First steps has none.
    Lesson(Option<String>),
    Puzzle {
        attempt: Box<Attempt>,
        title: String,
        text: String,
    },
    End,
}

/// A sitting under way.
#[derive(Debug, Serialize, Deserialize)]
pub struct Session {
    pub(super) plan: Plan,
    pub(super) answered: Vec<Attempt>,
    pub(super) levels_before: [Option<f32>; TECHNIQUES],
    pub(super) best_before: u32,
    pub(super) median_before: Option<u32>,
    pub(super) left_ms: u32,
    pub(super) shown: Shown,
    pub(super) seed: u64,
    pub(super) length: Option<u32>,
    pub(super) needs_first_steps: bool,
    /// The cards or misses that are still to come, last first.
    pub(super) cards: Vec<String>,
    pub(super) misses: Vec<Posed>,
    pub(super) taught: Vec<String>,
    /// The puzzles that the last lesson is still owed.
    pub(super) owed: u32,
}

impl Session {
    /// `before` is the session that has just ended. The seed should be random.
    pub fn new(plan: Plan, before: Option<Self>, standing: &Standing<'_>, seed: u64) -> Self {
        let needs_first_steps = plan == Plan::Round && standing.is_newcomer();
        let mut cards: Vec<String> = match &plan {
            Plan::Round => standing.round_cards().iter().map(|card| card.id.into()).collect(),
            Plan::Card { card } => vec![card.clone()],
            _ => Vec::new(),
        };
        let before = before.filter(|_| plan == Plan::Misses);
        let mut misses = before.map(|before| before.missed()).unwrap_or_default();
        cards.reverse();
        misses.reverse();
        Self {
            length: match plan {
                Plan::Round if needs_first_steps => Some(round::FIRST_LENGTH),
                Plan::Round | Plan::Technique { .. } | Plan::Timed { .. } => Some(round::LENGTH),
                Plan::Card { .. } => Some(1),
                Plan::Misses => Some(misses.len() as u32),
                Plan::Rated | Plan::Storm => None,
            },
            median_before: match &plan {
                Plan::Timed { lesson } => lesson
                    .parse()
                    .ok()
                    .and_then(|it: Lesson| standing.learner.tracks[it as usize].median_ms),
                _ => None,
            },
            plan,
            answered: Vec::new(),
            levels_before: std::array::from_fn(|at| standing.level(Lesson::ALL[at])),
            best_before: standing.learner.best_storm,
            left_ms: STORM_MS,
            seed,
            needs_first_steps,
            cards,
            misses,
            taught: Vec::new(),
            owed: 0,
            shown: Shown::Nothing,
        }
    }

    /// `standing` must have the lines that [`Session::answer`] gave.
    pub fn next(&mut self, standing: &Standing<'_>, maker: &mut dyn Maker) -> Turn {
        self.seed = next_seed(self.seed);
        let is_over = self.length.is_some_and(|length| self.done() >= length)
            || self.left_ms == 0
            || matches!(self.shown, Shown::End);
        let chosen = if is_over { None } else { self.choose(standing, maker) };
        self.shown = chosen.unwrap_or(Shown::End);
        self.turn(standing, maker)
    }

    /// What was on show, or else what comes next.
    pub fn resume(&mut self, standing: &Standing<'_>, maker: &mut dyn Maker) -> Turn {
        match &self.shown {
            Shown::Puzzle { attempt, .. } if !standing.is_stale(attempt) => {
                self.turn(standing, maker)
            }
            Shown::Lesson(_) | Shown::End => self.turn(standing, maker),
            Shown::Puzzle { .. } | Shown::Nothing => self.next(standing, maker),
        }
    }

    /// Ends it now.
    pub fn stop(&mut self, standing: &Standing<'_>, maker: &mut dyn Maker) -> SessionEnd {
        self.shown = Shown::End;
        self.end(standing, maker)
    }

    /// The text that a tab keeps over a reload.
    pub fn encode(&self) -> String {
        super::encode(self)
    }

    /// `None` if it is damaged, or of another edition.
    pub fn decode(text: &str) -> Option<Self> {
        super::decode(text)
    }

    fn turn(&self, standing: &Standing<'_>, maker: &mut dyn Maker) -> Turn {
        let place = self.place(standing);
        match self.shown.clone() {
            Shown::Lesson(word) => {
                let (lesson, title, text) = match word.and_then(|word| word.parse::<Lesson>().ok())
                {
                    Some(lesson) => (lesson.name(), lesson.title(), lesson.idea()),
                    None => ("first-steps", "First steps", "First, how the game works."),
                };
                Turn::Lesson { lesson, title: title.into(), text: text.into(), place }
            }
            Shown::Puzzle { attempt, title, text } => {
                Turn::Puzzle { puzzle: attempt.puzzle, title, text, card: attempt.card, place }
            }
            Shown::Nothing | Shown::End => Turn::End { end: self.end(standing, maker) },
        }
    }

    pub(super) fn place(&self, standing: &Standing<'_>) -> Headway {
        let (done, rating) = (self.done(), &standing.learner.rating);
        let label = match (&self.plan, self.length) {
            (_, Some(total)) => format!("{} of {total}", total.min(done + 1)),
            (Plan::Storm, _) => format!("Score {}", self.score()),
            _ if rating.value().is_none() => rating.label(standing.now),
            _ => format!("Rating {}", rating.label(standing.now)),
        };
        let left_ms = (self.plan == Plan::Storm).then_some(self.left_ms);
        Headway { label, done, total: self.length, left_ms }
    }

    pub(super) fn done(&self) -> u32 {
        self.answered.len() as u32
    }

    pub(super) fn score(&self) -> u32 {
        self.answered.iter().filter(|attempt| attempt.is_solved()).count() as u32
    }

    pub(super) fn missed(&self) -> Vec<Posed> {
        let missed = self.answered.iter().filter(|attempt| !attempt.is_solved());
        missed.map(|attempt| attempt.puzzle.clone()).collect()
    }
}
