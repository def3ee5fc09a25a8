//! What the log says of one player: a skill for each technique, a rating, and a deck of their own
//! mistakes. A [`Session`] chooses what to practise from that, and gives the lines to log.
//!
//! Times are milliseconds since 1970. No calendar is used, so a time zone changes nothing.

mod choosing;
mod course;
mod deck;
mod deck_view;
mod ending;
mod games;
mod lines;
mod marking;
mod overview;
mod posed;
mod rating;
mod real_board;
mod round;
mod session;
mod skill;
mod standing;
mod study;
#[cfg(test)]
mod tests;
mod turn;

use mines_core::deal::next_seed;
use mines_core::teach::Lesson;
use serde::{Deserialize, Serialize};

use deck::Deck;
pub use deck_view::{CardView, DeckView};
pub use ending::SessionEnd;
pub use games::Claim;
use games::Games;
use lines::{Attempt, Fact, Mode};
pub use lines::{Stamp, dropped_line};
pub use overview::{SkillView, TrainOverview};
pub use posed::{Maker, Posed};
use rating::Rating;
pub use real_board::RealBoard;
pub use session::Session;
use skill::Track;
pub use standing::Standing;
pub use study::{Studies, Study};
pub use turn::{Answer, Headway, Marked, Plan, Turn};

/// Raise it whenever a line would add something else, or a game be studied to another result.
const EDITION: u32 = 3;
const TECHNIQUES: usize = Lesson::ALL.len();
const HOUR: i64 = 3_600_000;
const DAY: i64 = 24 * HOUR;

/// What the lines of a log come to, but for the moves of its games, which [`Studies`] has. Its size
/// does not grow with the number of games or puzzles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Learner {
    tracks: [Track; TECHNIQUES],
    rating: Rating,
    deck: Deck,
    games: Games,
    best_storm: u32,
}

impl Learner {
    /// Takes in the next line by date, sound or not. One that is dated after `now` counts too, as the
    /// clock may have been set back, but no skill fades on the way to it.
    pub fn add_line(&mut self, line: &str, now: i64) {
        let Some((time, fact)) = lines::read(line) else { return };
        match fact {
            Fact::Attempt(attempt) => self.add_attempt(&attempt, time, now),
            Fact::Game(game) => self.games.add(game, time, now),
            Fact::Claim { games, mine, turn } => self.games.claim(games, mine, turn),
            Fact::Dropped { card, dropped, turn } => self.deck.set_dropped(card, dropped, turn),
            Fact::Lessons(mastery) => {
                for &lesson in Lesson::ALL {
                    self.tracks[lesson as usize].add_run(mastery.run(lesson), time.min(now));
                }
            }
        }
    }

    fn add_attempt(&mut self, attempt: &Attempt, time: i64, now: i64) {
        let Ok(lesson) = attempt.puzzle.lesson.parse::<Lesson>() else { return };
        // Two devices may have set the same puzzle. The earlier answer counts.
        let is_first = match attempt.mode {
            Some(Mode::Rated) => self.rating.note_puzzle(attempt),
            Some(Mode::Card) => !self.deck.has_had(attempt),
            _ => true,
        };
        if !is_first {
            return;
        }
        let (solved, rating) = (attempt.is_solved(), attempt.puzzle.rating);
        // Haste, a position seen before and a lesson just read all tell less.
        let weight = match attempt.mode {
            Some(Mode::Storm | Mode::Timed | Mode::Card) => 0.5,
            _ if attempt.taught && solved => 0.75,
            Some(Mode::Round | Mode::Rated) => 1.0,
            Some(Mode::Technique | Mode::Other) | None => 0.8,
        };
        let track = &mut self.tracks[lesson as usize];
        track.add(solved, skill::hardness(lesson, rating), weight, time.min(now));
        if !attempt.drill {
            track.set_run(attempt.run);
        }
        track.is_taught |= attempt.taught || !attempt.drill;
        track.median_ms = attempt.median_ms.or(track.median_ms);
        match attempt.mode {
            Some(Mode::Rated) => self.rating.add(rating, solved, time),
            Some(Mode::Storm) => self.best_storm = self.best_storm.max(attempt.score.unwrap_or(0)),
            Some(Mode::Card) => self.deck.add(attempt, time),
            _ => {}
        }
    }

    /// The Glicko-2 rating, once a rated puzzle has been answered.
    pub fn rating(&self) -> Option<u32> {
        self.rating.value()
    }

    /// The text to cache.
    pub fn encode(&self) -> String {
        encode(self)
    }

    /// `None` if it is damaged, or of another edition.
    pub fn decode(text: &str) -> Option<Self> {
        decode(text)
    }
}

fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(&(EDITION, value)).unwrap_or_default()
}

fn decode<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    let (edition, value): (u32, T) = serde_json::from_str(text).ok()?;
    (edition == EDITION).then_some(value)
}

/// From one time to a later one. None pass if the clock went back.
fn days(from: i64, to: i64) -> f32 {
    (to - from).max(0) as f32 / DAY as f32
}

/// Tells texts apart, in less room than they take.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| next_seed(hash ^ u64::from(byte)))
}
