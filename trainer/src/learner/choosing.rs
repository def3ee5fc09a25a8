//! A session's next lesson or puzzle.

use mines_core::teach::Lesson;

use super::deck::Card;
use super::lines::{Attempt, Mode};
use super::session::Shown;
use super::{Maker, Plan, Session, Standing, deck_view, round};
use crate::puzzle::{RATINGS, ratings_of};

/// Each solve makes a Storm's next puzzle so much harder.
const STORM_STEP: u32 = 50;
/// A rated puzzle is asked for within so much of the player's rating.
const RATED_SPREAD: u32 = 60;
/// One miss may be a slip, so the lesson is not promised for it.
const A_TRY: &str = "A try at something new, to see if you know it already. If you keep missing it, \
    its lesson follows.";

impl Session {
    /// `None` if there is nothing left.
    pub(super) fn choose(
        &mut self,
        standing: &Standing<'_>,
        maker: &mut dyn Maker,
    ) -> Option<Shown> {
        if std::mem::take(&mut self.needs_first_steps) {
            return Some(Shown::Lesson(None));
        }
        while let Some(id) = self.cards.pop() {
            // It may have been dropped meanwhile, or answered in another tab.
            let is_wanted = |card: &Card<'_>| card.days_to_go == 0 || self.plan != Plan::Round;
            if let Some(card) = standing.cards().into_iter().find(|it| it.id == id && is_wanted(it))
            {
                return Some(self.review(card, maker));
            }
        }
        let within = |rating: u32| rating.clamp(*RATINGS.start(), *RATINGS.end());
        let mut turn = None;
        let (mode, title, puzzle) = match &self.plan {
            Plan::Card { .. } => return None,
            Plan::Misses => (None, "A puzzle you missed", self.misses.pop()?),
            Plan::Rated => {
                let (rating, seed) = (&standing.learner.rating, standing.learner.rating.seed());
                let near = rating.target() + seed as u32 % (2 * RATED_SPREAD) - RATED_SPREAD;
                turn = Some(rating.answers);
                (Some(Mode::Rated), "Rated puzzle", maker.near(within(near), None, seed))
            }
            Plan::Storm => {
                let rating = within(RATINGS.start() + STORM_STEP * self.score());
                // A copy of the tab has the same seed, and must not be a rehearsal.
                let seed = self.seed ^ standing.now as u64;
                (Some(Mode::Storm), "Storm", maker.near(rating, None, seed))
            }
            Plan::Timed { lesson } => {
                let lesson: Lesson = lesson.parse().ok()?;
                let easiest = *ratings_of(lesson).start();
                (Some(Mode::Timed), lesson.title(), maker.near(easiest, Some(lesson), self.seed))
            }
            Plan::Technique { lesson } => {
                return Some(self.practise(lesson.parse().ok()?, standing, maker));
            }
            Plan::Round => return Some(self.practise(self.focus(standing), standing, maker)),
        };
        Some(shown(Attempt { puzzle, mode, turn, ..Attempt::default() }, title, ""))
    }

    fn focus(&self, standing: &Standing<'_>) -> Lesson {
        let to_go = self.length.unwrap_or(u32::MAX) - self.done();
        let may_hurry = standing.is_quick() && self.answered.last().is_some_and(Attempt::is_solved);
        let is_owed = self.owed == round::AFTER_A_LESSON || (self.owed > 0 && !may_hurry);
        let owed = self.taught.last().filter(|_| is_owed).and_then(|word| word.parse().ok());
        let has_room = self.taught.len() < round::MOST_LESSONS && to_go >= round::AFTER_A_LESSON;
        let is_allowed = |lesson| has_room || may_hurry || !standing.needs_lesson(lesson);
        owed.unwrap_or_else(|| standing.focus(is_allowed))
    }

    fn practise(
        &mut self,
        lesson: Lesson,
        standing: &Standing<'_>,
        maker: &mut dyn Maker,
    ) -> Shown {
        let taught = self.taught.iter().any(|word| word == lesson.name());
        if standing.needs_lesson(lesson) && !taught {
            self.taught.push(lesson.name().into());
            self.owed = round::AFTER_A_LESSON;
            return Shown::Lesson(Some(lesson.name().into()));
        }
        let is_the_last = self.taught.last().is_some_and(|word| word == lesson.name());
        self.owed = if is_the_last { self.owed.saturating_sub(1) } else { 0 };
        let puzzle = maker.near(standing.rating_for(lesson), Some(lesson), self.seed);
        let mode = Some(if self.plan == Plan::Round { Mode::Round } else { Mode::Technique });
        let is_a_try = !taught && standing.is_new(lesson);
        let text = if is_a_try { A_TRY } else { "" };
        shown(Attempt { puzzle, mode, taught, ..Attempt::default() }, lesson.title(), text)
    }

    fn review(&self, card: Card<'_>, maker: &mut dyn Maker) -> Shown {
        let own = if card.is_known { None } else { maker.turned(card.puzzle, self.seed) };
        let (title, text) = match own {
            Some(_) if card.was_replaced && card.was_missed => {
                ("Once more", "You missed this one last time.".into())
            }
            Some(_) if card.was_replaced => {
                ("Once more", "You solved this one last time. See if it has stayed.".into())
            }
            Some(_) => ("From your games", deck_view::story(card.fault)),
            None => (
                "A fresh position",
                "You know the one from your game. This has the same idea.".into(),
            ),
        };
        let fresh = own.is_none() || card.was_replaced;
        let another = || maker.near(card.puzzle.rating, Some(card.puzzle.technique()), self.seed);
        let attempt = Attempt {
            puzzle: own.unwrap_or_else(another),
            // Before it is due, its answer may still be in mind, and tells nothing.
            mode: (card.days_to_go == 0).then_some(Mode::Card),
            card: Some(card.id.into()),
            fault: Some(card.fault.into()),
            turn: Some(card.turn),
            fresh,
            ..Attempt::default()
        };
        shown(attempt, title, &text)
    }
}

fn shown(attempt: Attempt, title: &str, text: &str) -> Shown {
    Shown::Puzzle { attempt: attempt.into(), title: title.into(), text: text.into() }
}
