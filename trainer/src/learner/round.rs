//! What a round practises next.

use mines_core::teach::Lesson;

use super::Standing;
use super::deck::Card;
use super::skill::usual_rating;
use super::standing::{Grasp, TILT};

/// The puzzles of a round, cards included.
pub const LENGTH: u32 = 10;
pub const FIRST_LENGTH: u32 = 4;
const MOST_CARDS: usize = 6;
/// More new ideas than this in one round are too many.
pub const MOST_LESSONS: usize = 2;
/// The puzzles that follow a lesson are of its technique.
pub const AFTER_A_LESSON: u32 = 2;
/// The puzzles that a slow pattern gets after a game.
const FOR_SPEED: u32 = 5;
const EXPERIENCED_RATING: u32 = 1100;
/// How much a skill that is unsure counts as weak.
const CURIOSITY: f32 = 0.55;

impl Standing<'_> {
    /// The cards that a round begins with. A newcomer learns the rules first.
    pub(super) fn round_cards(&self) -> Vec<Card<'_>> {
        let mut cards = self.due();
        cards.truncate(if self.is_newcomer() { 0 } else { MOST_CARDS });
        cards
    }

    /// Such a player is tried on a new technique before being taught it.
    fn is_experienced(&self) -> bool {
        let (games, (answers, solves)) = (&self.learner.games, self.answers());
        self.learner.rating.told() >= Some(EXPERIENCED_RATING)
            || games.wins >= 5
            || games.has_claimed_any()
            || (answers >= 12 && solves * 4 >= answers * 3)
    }

    /// Such a player goes on from a lesson as soon as they solve its puzzle.
    pub(super) fn is_quick(&self) -> bool {
        let (answers, solves) = self.answers();
        answers >= 4 && solves * 3 >= answers * 2
    }

    /// Whether the technique's lesson should come before its next puzzle.
    pub(super) fn needs_lesson(&self, lesson: Lesson) -> bool {
        !self.learner.tracks[lesson as usize].is_taught
            && match self.grasp(lesson) {
                Grasp::Known | Grasp::Slow | Grasp::Fading => false,
                Grasp::Weak => true,
                Grasp::Untold | Grasp::Learning => !self.is_experienced(),
            }
    }

    /// Whether the player has neither had the technique's lesson nor shown that they can do it.
    pub(super) fn is_new(&self, lesson: Lesson) -> bool {
        let track = &self.learner.tracks[lesson as usize];
        !track.is_taught && track.counts(i64::MAX).1 == 0 && self.level(lesson).is_none()
    }

    /// The technique that may well be the weakest, of those that are allowed.
    pub(super) fn focus(&self, is_allowed: impl Fn(Lesson) -> bool) -> Lesson {
        if let Some(slow) = self.slow_and_unpractised().filter(|&it| is_allowed(it)) {
            return slow;
        }
        // A learner meets the techniques in their order, whatever a hard puzzle or game showed.
        let next_new = Lesson::ALL.iter().copied().find(|&lesson| self.needs_lesson(lesson));
        let is_in_reach = |lesson: Lesson| {
            self.is_experienced() || !self.needs_lesson(lesson) || Some(lesson) == next_new
        };
        let strength = |lesson: Lesson| {
            let skill = self.skill(lesson);
            skill.mean + self.presumed(lesson) - CURIOSITY * skill.variance.sqrt()
                + TILT * lesson as u8 as f32
        };
        let open = Lesson::ALL.iter().copied().filter(|&it| is_in_reach(it) && is_allowed(it));
        open.min_by(|&one, &other| strength(one).total_cmp(&strength(other)))
            .unwrap_or(Lesson::AllMines)
    }

    /// A weak technique comes before speed.
    fn slow_and_unpractised(&self) -> Option<Lesson> {
        let (slow, &(played, _)) = self.slow.zip(self.games.first())?;
        let track = &self.learner.tracks[slow as usize];
        let since = track.counts(i64::MAX).0.saturating_sub(track.counts(played).0);
        (since < FOR_SPEED && self.weakest().is_none()).then_some(slow)
    }

    /// What the rating says for a technique far below it, while nothing else speaks.
    fn presumed(&self, lesson: Lesson) -> f32 {
        let rating = self.learner.rating.told().filter(|_| self.level(lesson).is_none());
        (rating.unwrap_or(0).saturating_sub(usual_rating(lesson)) as f32 / 400.0).min(2.0)
    }

    /// Plainer puzzles while a technique is weak, and harder ones once it is known. Plain ones would
    /// hide the weak spot of a good player.
    pub(super) fn rating_for(&self, lesson: Lesson) -> u32 {
        let daring = if self.is_experienced() || self.is_quick() { 1.0 } else { -1.0 };
        let shift = ((self.skill(lesson).mean + daring) * 130.0).clamp(-160.0, 200.0);
        usual_rating(lesson).saturating_add_signed(shift as i32)
    }
}
