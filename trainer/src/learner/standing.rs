//! Where the player stands at one moment, by their puzzles and their games together.

use mines_core::teach::Lesson;

use super::deck::Card;
use super::skill::Skill;
use super::{Learner, Studies, Study, TECHNIQUES, days};
use crate::pace::PaceSums;

/// With less evidence than this, there is too little to tell.
const ENOUGH: f32 = 1.3;
/// A technique is known from this level on, and weak below the other.
const KNOWN: f32 = 0.8;
const WEAK: f32 = 0.6;
/// All games together tell no more than so many puzzles, so that practice can always be seen.
const MOST_FROM_PLAY: f32 = 10.0;
/// What a game's evidence keeps for each later game that tells of the technique, and for each
/// later puzzle of it.
const KEPT_BY_GAME: f32 = 0.93;
const KEPT_BY_PUZZLE: f32 = 0.88;
const PLAY_HALF_LIFE_DAYS: f32 = 45.0;
/// Of two techniques that are as weak, the one that is taught first comes first.
pub(super) const TILT: f32 = 0.03;

/// A learner with their studied games, at one time.
pub struct Standing<'a> {
    pub(super) learner: &'a Learner,
    /// With their times, newest first.
    pub(super) games: Vec<(i64, &'a Study)>,
    /// The games that are still to be studied.
    pub(super) unread: usize,
    pub(super) now: i64,
    /// The pattern that the coach names for these games.
    pub(super) slow: Option<Lesson>,
    skills: [Skill; TECHNIQUES],
}

/// A skill in a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grasp {
    Untold,
    Weak,
    Learning,
    Known,
    /// Known, but it costs time in games.
    Slow,
    Fading,
}

impl Grasp {
    pub fn word(self) -> &'static str {
        match self {
            Self::Untold => "Too little to tell",
            Self::Weak => "Weak",
            Self::Learning => "Learning",
            Self::Known => "Known",
            Self::Slow => "Known, but slow",
            Self::Fading => "Fading",
        }
    }
}

impl<'a> Standing<'a> {
    /// Games that have not been studied are left out.
    pub fn new(learner: &'a Learner, studies: &'a Studies, now: i64) -> Self {
        let wanted = learner.games.studied();
        let studied = |&(key, time): &(&str, i64)| Some((time, studies.get(key)?));
        let games: Vec<_> = wanted.iter().filter_map(studied).collect();
        let skills = std::array::from_fn(|at| skill(learner, &games, at, i64::MAX, now));
        let slow = PaceSums::slow_pattern(games.iter().map(|(_, study)| &study.pace));
        Self { learner, unread: studies.wanted(learner).len(), games, now, slow, skills }
    }

    pub(super) fn skill(&self, lesson: Lesson) -> Skill {
        self.skills[lesson as usize]
    }

    /// The chance of solving the technique's usual puzzle, unless there is too little to tell.
    pub fn level(&self, lesson: Lesson) -> Option<f32> {
        told(self.skill(lesson))
    }

    /// As the level was at an earlier time.
    pub(super) fn level_at(&self, lesson: Lesson, time: i64) -> Option<f32> {
        told(skill(self.learner, &self.games, lesson as usize, time, time))
    }

    pub(super) fn grasp(&self, lesson: Lesson) -> Grasp {
        let Some(level) = self.level(lesson) else { return Grasp::Untold };
        let track = &self.learner.tracks[lesson as usize];
        let has_faded = track.unfaded().level() >= KNOWN
            && track.unfaded().level() - track.at(i64::MAX, self.now).level() > 0.03;
        match level {
            KNOWN.. if self.slow == Some(lesson) => Grasp::Slow,
            KNOWN.. => Grasp::Known,
            _ if has_faded => Grasp::Fading,
            WEAK.. => Grasp::Learning,
            _ => Grasp::Weak,
        }
    }

    /// Of the techniques that are weak. One that is only not yet known may have met bad luck.
    pub fn weakest(&self) -> Option<Lesson> {
        let is_open = |&it: &Lesson| self.level(it).is_some_and(|level| level < WEAK);
        let strength = |lesson: Lesson| self.skill(lesson).mean + TILT * lesson as u8 as f32;
        let open = Lesson::ALL.iter().copied().filter(is_open);
        open.min_by(|&one, &other| strength(one).total_cmp(&strength(other)))
    }

    /// The whole deck, in the order that it comes up.
    pub(super) fn cards(&self) -> Vec<Card<'a>> {
        let mut slips: Vec<_> = self.games.iter().flat_map(|(_, study)| &study.slips).collect();
        // One who knows single numbers learns least from having overlooked one.
        slips.sort_by_cached_key(|slip| {
            let lesson = slip.puzzle.technique();
            !slip.was_fatal && lesson <= Lesson::AllSafe && self.grasp(lesson) == Grasp::Known
        });
        self.learner.deck.cards(slips.into_iter(), self.now)
    }

    /// The cards that are due, as far as today's cap allows.
    pub(super) fn due(&self) -> Vec<Card<'a>> {
        let due = self.cards().into_iter().filter(|card| card.days_to_go == 0);
        due.take(self.learner.deck.allowance(self.now)).collect()
    }

    /// All answers to puzzles, and the solves among them.
    pub(super) fn answers(&self) -> (u32, u32) {
        let counts = self.learner.tracks.iter().map(|track| track.counts(i64::MAX));
        counts.fold((0, 0), |sum, (answers, solves)| (sum.0 + answers, sum.1 + solves))
    }

    /// Whether nothing shows that they know the rules.
    pub(super) fn is_newcomer(&self) -> bool {
        let games = &self.learner.games;
        let has_had_a_lesson = self.learner.tracks.iter().any(|track| track.is_taught);
        self.answers().1 == 0 && !has_had_a_lesson && games.wins == 0 && !games.has_claimed_any()
    }
}

fn told(skill: Skill) -> Option<f32> {
    (skill.evidence >= ENOUGH).then(|| skill.level())
}

/// The skill at `time`, by all that happened up to `up_to`.
fn skill(learner: &Learner, games: &[(i64, &Study)], at: usize, up_to: i64, time: i64) -> Skill {
    let track = &learner.tracks[at];
    let answers = track.counts(up_to).0;
    let (mut solves, mut misses, mut weight, mut freshest) = (0.0, 0.0, 1.0, 0.0f32);
    for &(played, study) in games.iter().filter(|(played, _)| *played <= up_to) {
        let (solved, missed) = study.signs[at];
        if solved + missed > 0.0 {
            let since = answers.saturating_sub(track.counts(played).0).min(200);
            let kept = KEPT_BY_PUZZLE.powi(since as i32)
                * 0.5f32.powf(days(played, time) / PLAY_HALF_LIFE_DAYS);
            solves += solved * weight * kept;
            misses += missed * weight * kept;
            freshest = freshest.max(kept);
            weight *= KEPT_BY_GAME;
        }
    }
    let by_puzzles = track.at(up_to, time);
    if solves + misses <= 0.0 {
        return by_puzzles;
    }
    let share = (MOST_FROM_PLAY * freshest / (solves + misses)).min(1.0);
    by_puzzles.after(solves * share, misses * share, 0.0)
}
