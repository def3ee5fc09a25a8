//! All that the Train page says.

use mines_core::teach::Lesson;
use serde::Serialize;

use super::standing::Grasp;
use super::{Claim, DAY, Standing};
use crate::counted;

const STORM_RULES: &str = "Three minutes of puzzles that get harder. A miss or a skip costs 10 \
    seconds, and there are no hints.";
const RATING_RULE: &str = "Solving at the first try raises it. A miss or a hint lowers it.";
const WEEKS: i64 = 8;
/// In points. A smaller change would not show beside the end of a skill's bar.
const LEAST_MOVE: u32 = 3;
/// More names than this are asked about in the deck alone.
const MOST_CLAIMS: usize = 2;

/// The Train page.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct TrainOverview {
    /// What the next round holds.
    pub round: String,
    /// While games are still to be studied.
    pub reading: Option<String>,
    /// In the order that they are taught.
    pub skills: Vec<SkillView>,
    /// What they come to.
    pub skills_text: String,
    /// The weakest technique's word.
    pub weakest: Option<&'static str>,
    /// The word of the lesson to offer, for a player who would rather choose.
    pub next_lesson: Option<&'static str>,
    rating: RatingView,
    storm: StormView,
    deck: DeckLine,
    /// Imported replays that may be the player's own.
    pub claims: Vec<Claim>,
}

/// One technique's skill.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct SkillView {
    /// Its word in a link.
    pub lesson: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// In percent, unless there is too little to tell.
    pub level: Option<u32>,
    /// A week ago, if it has moved since.
    pub before: Option<u32>,
    /// A level for each week, up to now.
    pub history: Vec<Option<u32>>,
    /// Such as `Known`.
    pub word: &'static str,
    /// What the list of lessons shows in the place of its run.
    pub course_word: Option<&'static str>,
    /// The level and its move in a sentence.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
struct RatingView {
    value: Option<u32>,
    label: String,
    text: String,
    points: Vec<RatingPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
struct RatingPoint {
    date: f64,
    rating: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
struct StormView {
    best: Option<u32>,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
struct DeckLine {
    cards: usize,
    due: usize,
    text: String,
}

impl Standing<'_> {
    /// The Train page.
    pub fn overview(&self) -> TrainOverview {
        let mut claims = self.learner.games.claims();
        claims.retain(|claim| claim.is_mine.is_none());
        claims.truncate(MOST_CLAIMS);
        let best = Some(self.learner.best_storm).filter(|&best| best > 0);
        TrainOverview {
            round: self.round_text(),
            reading: (self.unread > 0)
                .then(|| format!("Looking through your games: {} to go.", self.unread)),
            skills: Lesson::ALL.iter().map(|&lesson| self.skill_view(lesson)).collect(),
            skills_text: self.skills_text(),
            weakest: self.weakest().map(Lesson::name),
            next_lesson: self.next_lesson().map(Lesson::name),
            rating: self.rating_view(),
            storm: StormView { best, text: STORM_RULES.into() },
            deck: DeckLine {
                cards: self.cards().len(),
                due: self.due().len(),
                text: self.deck_text(),
            },
            claims,
        }
    }

    fn round_text(&self) -> String {
        if self.is_newcomer() {
            return "First steps: how the game works, and a few easy puzzles.".into();
        }
        let focus = self.focus(|_| true);
        let (title, cards) = (focus.title(), self.round_cards().len());
        let puzzles = match self.grasp(focus) {
            _ if self.needs_lesson(focus) => format!("the lesson “{title}” and its puzzles"),
            Grasp::Untold => "a few puzzles to find what you need most".into(),
            Grasp::Known => "a few puzzles to keep your skills fresh".into(),
            _ => format!("puzzles, starting with “{title}”"),
        };
        match cards {
            0 => format!("Next: {puzzles}."),
            _ => format!("Next: {} from your games, then {puzzles}.", counted(cards, "mistake")),
        }
    }

    fn skills_text(&self) -> String {
        let count = |grasp| Lesson::ALL.iter().filter(|&&it| self.grasp(it) == grasp).count();
        let (known, all) = (count(Grasp::Known) + count(Grasp::Slow), Lesson::ALL.len());
        if count(Grasp::Untold) == all {
            return "There is too little to tell yet. Play or train, and your skill in each \
                    technique will show here."
                .into();
        }
        let weakest = self.weakest().map(|it| format!(" Your weakest so far is “{}”.", it.title()));
        let start = match known {
            0 => "You are getting to know the techniques.".into(),
            _ if known == all => format!("You know all {all} techniques."),
            _ => format!("You know {known} of {all} techniques."),
        };
        let slow = self.slow.map(|it| format!(" “{}” costs you time in your games.", it.title()));
        start + &weakest.or(slow).unwrap_or_default()
    }

    fn skill_view(&self, lesson: Lesson) -> SkillView {
        let past = (1..WEEKS).rev().map(|weeks| self.level_at(lesson, self.now - weeks * 7 * DAY));
        let mut history: Vec<_> = past.map(|level| level.map(percent)).collect();
        let level = self.level(lesson).map(percent);
        let has_moved = |before: &u32| level.is_some_and(|now| now.abs_diff(*before) >= LEAST_MOVE);
        let before = history.last().copied().flatten().filter(has_moved);
        history.push(level);
        let moved = before.map_or(String::new(), |before| {
            let way = if level > Some(before) { "up" } else { "down" };
            format!(", {way} from {before}% last week")
        });
        let text = match level {
            Some(now) => format!("You would solve about {now}% of its puzzles{moved}."),
            None => "It will show after a few puzzles or games that need it.".into(),
        };
        SkillView {
            lesson: lesson.name(),
            title: lesson.title(),
            level,
            before,
            history,
            word: self.grasp(lesson).word(),
            course_word: self.course_word(lesson),
            text,
        }
    }

    fn rating_view(&self) -> RatingView {
        let rating = &self.learner.rating;
        let puzzles = counted(rating.answers, "puzzle");
        let text = match rating.value() {
            None => format!("Puzzles from 600 to 2400, chosen to fit your rating. {RATING_RULE}"),
            Some(_) if rating.is_settled(self.now) => format!("After {puzzles}. {RATING_RULE}"),
            Some(_) => format!("After {puzzles}; the ? goes once it has settled. {RATING_RULE}"),
        };
        let point = |&(time, rating): &(i64, u32)| RatingPoint { date: time as f64, rating };
        let points = rating.points.iter().map(point).collect();
        RatingView { value: rating.value(), label: rating.label(self.now), text, points }
    }
}

pub(super) fn percent(level: f32) -> u32 {
    (level * 100.0) as u32
}
