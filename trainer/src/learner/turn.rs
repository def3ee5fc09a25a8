//! What a session and its page tell each other.

use serde::{Deserialize, Serialize};

use super::{Posed, SessionEnd};

/// What to practise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Plan {
    /// The mistakes that are due, and then the weakest technique.
    Round,
    /// Puzzles near the player's rating, without end.
    Rated,
    /// Three minutes of puzzles that get harder.
    Storm,
    /// A round of one technique.
    Technique {
        /// Its word.
        lesson: String,
    },
    /// Easy puzzles of one technique, against the clock.
    Timed {
        /// Its word.
        lesson: String,
    },
    /// One card. Nothing is recorded unless it is due.
    Card {
        /// Its name.
        card: String,
    },
    /// The misses of the session before. Nothing is recorded.
    Misses,
}

/// What comes next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each has a heading, a sentence, and its place in the session")]
pub enum Turn {
    /// A lesson's slides, or those of `first-steps`.
    Lesson { lesson: &'static str, title: String, text: String, place: Headway },
    /// A puzzle, which may be a card's.
    Puzzle { puzzle: Posed, title: String, text: String, card: Option<String>, place: Headway },
    /// The session is over.
    End { end: SessionEnd },
}

/// How far a session has come.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Headway {
    /// Such as `3 of 10` or `Score 7`.
    pub label: String,
    /// The puzzles that have been answered.
    pub done: u32,
    /// Of a session with a set length.
    pub total: Option<u32>,
    /// A Storm's clock.
    pub left_ms: Option<u32>,
}

/// The first try at a puzzle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Answer {
    /// Whether it had no wrong move.
    pub right: bool,
    /// Whether a hint or the proof showed first.
    pub helped: bool,
    /// From the puzzle's showing.
    pub time_ms: u32,
}

/// What an answer came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Marked {
    /// Whether it counts as solved.
    pub solved: bool,
    /// What follows from it, if anything.
    pub text: String,
    /// With this answer.
    pub place: Headway,
    /// For the log.
    pub line: Option<String>,
}
