//! What one game tells: its mistakes, and signs of each skill. It takes the solver, so it is kept.

use std::collections::{BTreeMap, BTreeSet};

use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, State};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};
use mines_formats::log::{Entry, Game};
use serde::{Deserialize, Serialize};

use super::{Learner, Posed, TECHNIQUES};
use crate::mistakes;
use crate::pace::{GamePace, PaceSums};

/// What each sign is worth, in solved and missed puzzles.
const AT_ONCE: (f32, f32) = (0.5, 0.0);
const SLOWLY: (f32, f32) = (0.4, 0.05);
const LONG_PAUSE: (f32, f32) = (0.2, 0.3);
const HINT: (f32, f32) = (0.0, 0.8);
const FATAL_MISTAKE: (f32, f32) = (0.0, 0.8);
const MISTAKE: (f32, f32) = (0.0, 0.4);
/// A fast player often guesses to save time, and not for want of the technique.
const MISTAKE_IN_HASTE: (f32, f32) = (0.0, 0.15);
const HASTE_MS: i64 = 1000;
/// A pause is long if it is so much over the player's own pace.
const LONG_MS: u32 = 2500;
/// One game tells no more of a technique than so many puzzles.
const MOST_SIGNS: f32 = 2.5;
const MOST_HINTS: usize = 100;

/// A mistake, as the deck takes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Slip {
    /// The game's key and the click's number.
    pub id: String,
    pub puzzle: Posed,
    pub fault: String,
    pub was_fatal: bool,
}

/// One game's lessons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// For each technique, as solved and missed puzzles.
    pub(super) signs: [(f32, f32); TECHNIQUES],
    /// A fatal one comes first.
    pub(super) slips: Vec<Slip>,
    pub(super) pace: PaceSums,
}

impl Study {
    /// Empty for a line that has no moves to judge.
    pub fn of(line: &str, solver: &mut Solver<Heap>) -> Self {
        let mut study = Self::default();
        let Ok(entry) = Entry::parse(line) else { return study };
        let Some(game) = entry.game() else { return study };
        let Some(document) = game.document() else { return study };
        let Some(replay) = document.replay.as_ref().filter(|it| it.mismatch.is_none()) else {
            return study;
        };
        let mut mistakes = mistakes::find(&document.layout, replay.clicks.iter().copied(), solver);
        mistakes.sort_by_key(|mistake| !mistake.was_fatal);
        for mistake in mistakes {
            let before = replay.clicks[..mistake.index].last().map_or(0, |&(time, _)| time);
            let sign = match mistake.time_ms - before {
                _ if mistake.was_fatal => FATAL_MISTAKE,
                ..HASTE_MS => MISTAKE_IN_HASTE,
                _ => MISTAKE,
            };
            study.note(mistake.card.technique, sign);
            study.slips.push(Slip {
                id: format!("{}-{}", entry.key(), mistake.index),
                puzzle: Posed::from(&mistake.card),
                fault: mistake.fault.name().into(),
                was_fatal: mistake.was_fatal,
            });
        }
        study.note_hints(game, &document.layout, solver);
        if let Some(pace) = GamePace::of(&document, solver).filter(|pace| pace.is_fair) {
            study.note_pace(&pace);
            study.pace = PaceSums::of(&pace);
        }
        for (solves, misses) in &mut study.signs {
            let share = (MOST_SIGNS / (*solves + *misses)).min(1.0);
            (*solves, *misses) = (*solves * share, *misses * share);
        }
        study
    }

    fn note(&mut self, lesson: Lesson, (solves, misses): (f32, f32)) {
        let sign = &mut self.signs[lesson as usize];
        *sign = (sign.0 + solves, sign.1 + misses);
    }

    fn note_pace(&mut self, pace: &GamePace) {
        let slow: Vec<_> = pace.hesitations().map(|hesitation| hesitation.click).collect();
        for timed in &pace.moves {
            let Some(lesson) = timed.technique.filter(|&it| it != Lesson::Guessing) else {
                continue;
            };
            let sign = match slow.contains(&timed.click) {
                true if timed.lost_ms() >= LONG_MS => LONG_PAUSE,
                true => SLOWLY,
                false => AT_ONCE,
            };
            self.note(lesson, sign);
            // No cell is safe by a single number until its mines have been found.
            if lesson == Lesson::AllSafe {
                self.note(Lesson::AllMines, sign);
            }
        }
    }

    /// A hint is charged to the easiest technique that would have found a safe cell.
    fn note_hints(
        &mut self,
        game: &Game,
        layout: &Layout<Heap>,
        solver: &mut Solver<Heap>,
    ) -> Option<()> {
        let hints = &game.hints[..game.hints.len().min(MOST_HINTS)];
        let last = *hints.iter().max()?;
        let (mut board, record) = (Board::new(layout.clone()).ok()?, game.record()?);
        let (mut moves, mut near) = (record.moves(), Cell::default());
        for made in 0..=last {
            if hints.contains(&made)
                && board.state() == State::Playing
                && let Ok(lesson) = solver.technique(board.position(), Goal::SafeNear(near))
            {
                self.note(lesson, HINT);
            }
            let (_, action) = moves.next()?;
            board.apply(action);
            near = action.cell();
        }
        Some(())
    }

    /// As text, to pass between threads.
    pub fn encode(&self) -> String {
        super::encode(self)
    }

    /// `None` if it is damaged, or of another edition.
    pub fn decode(text: &str) -> Option<Self> {
        super::decode(text)
    }
}

/// The games that have been studied, by key. A game never changes, so neither does its study.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Studies {
    done: BTreeMap<String, Study>,
    /// Never cached, so that they are tried again.
    #[serde(skip)]
    failed: BTreeSet<String>,
}

impl Studies {
    pub(super) fn get(&self, key: &str) -> Option<&Study> {
        self.done.get(key)
    }

    /// The keys of the games that are still to be studied, newest first.
    pub fn wanted<'a>(&self, learner: &'a Learner) -> Vec<&'a str> {
        let keys = learner.games.studied().into_iter().map(|(key, _)| key);
        keys.filter(|key| !self.done.contains_key(*key) && !self.failed.contains(*key)).collect()
    }

    /// Takes one in, and forgets those that no longer count.
    pub fn add(&mut self, key: &str, study: Study, learner: &Learner) {
        let games = learner.games.studied();
        self.done.retain(|key, _| games.iter().any(|(wanted, _)| wanted == key));
        self.done.insert(key.into(), study);
    }

    /// Passes over a game that could not be studied this time.
    pub fn skip(&mut self, key: &str) {
        self.failed.insert(key.into());
    }

    /// The text to cache.
    pub fn encode(&self) -> String {
        super::encode(self)
    }

    /// `None` if it is damaged, or of another edition.
    pub fn decode(text: &str) -> Option<Self> {
        super::decode(text)
    }
}
