//! What a replay says of itself. Its events decide the game; this only checks them.

use std::fmt;

use anyhow::{Result, bail};
use mines_core::deal::Deal;
use mines_core::rules::State;

use crate::playback::LONGEST_GAME_MS;
use crate::{Conditions, Name, Origin};

/// Modes as EVF and RMV number them.
pub mod mode {
    pub const STANDARD: u32 = 0;
    pub const SEEN_BEFORE: u32 = 1;
    pub const CHEAT: u32 = 2;
    pub const DENSITY: u32 = 3;
    pub const NO_GUESS: u32 = 5;
    /// Those up to here differ only in how the mines are dealt, and store where they ended up.
    pub const LAST_PLAYABLE: u32 = 10;
}

/// Recorders round, and start their clock a moment before or after the first dig.
const TIME_SLACK_MS: i64 = 100;

/// How a file says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Every safe cell was opened.
    Won,
    /// A mine was opened.
    Lost,
    /// Lost or given up: some formats do not say which.
    NotWon,
    /// Won or lost.
    Finished,
}

impl Outcome {
    /// `won`, `lost`, `not won` or `finished`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::NotWon => "not won",
            Self::Finished => "finished",
        }
    }
}

/// The events of a file do not give the outcome that it states. So they are cut short or follow
/// rules that are not known here, and no move of them may be held against the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    /// What the file says.
    pub stated: Outcome,
    /// Where its events lead.
    pub played: State,
}

/// A clause that follows "the file" or "it".
impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stated, played) = (self.stated.name(), state_name(self.played));
        write!(f, "says the game was {stated}, but its events leave it {played}")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub player: Name,
    pub seen_before: bool,
    pub conditions: Conditions,
    pub unknown_mode: Option<u32>,
    pub outcome: Option<Outcome>,
    pub time_ms: Option<i64>,
    /// How far the time may have been rounded, where that is more than the usual slack.
    pub rounding_ms: i64,
    pub bbbv: Option<u32>,
}

impl Header {
    /// Refuses a mode whose clicks do something else than ours.
    pub fn set_mode(&mut self, number: u32) -> Result<()> {
        let name = match number {
            mode::CHEAT => "Cheat",
            11 | 14 => "Recursive Chord",
            12 | 15 => "Recursive Flag",
            13 | 16 => "Recursive Chord and Flag",
            _ => {
                self.seen_before = number == mode::SEEN_BEFORE;
                if number == mode::NO_GUESS {
                    self.conditions.origin = Some(Origin::Dealt(Deal::NoGuess));
                }
                self.unknown_mode = (number > mode::LAST_PLAYABLE).then_some(number);
                return Ok(());
            }
        };
        bail!("a game in {name} mode follows other rules, and is not read")
    }

    pub fn allows(&self, state: State) -> bool {
        match self.outcome {
            Some(Outcome::Won) => state == State::Won,
            Some(Outcome::Lost) => state == State::Lost,
            Some(Outcome::NotWon) => state != State::Won,
            Some(Outcome::Finished) => state.is_over(),
            None => true,
        }
    }

    pub fn mismatch(&self, played: State) -> Option<Mismatch> {
        self.outcome.filter(|_| !self.allows(played)).map(|stated| Mismatch { stated, played })
    }

    pub fn allows_time(&self, time_ms: i64) -> bool {
        let slack = TIME_SLACK_MS.max(self.rounding_ms);
        self.time_ms.is_none_or(|stated| (stated - time_ms).abs() <= slack)
    }

    /// Where the game that was played differs from the one described.
    pub fn warnings(&self, state: State, time_ms: i64, bbbv: usize) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(number) = self.unknown_mode {
            warnings.push(format!("its mode {number} is unknown, so the standard rules are used"));
        }
        // The clock of a game that was given up runs on after its last event.
        let given_up = !state.is_over() && self.outcome == Some(Outcome::NotWon);
        if let Some(mismatch) = self.mismatch(state) {
            warnings.push(format!("it {mismatch}"));
        } else if let Some(stated) =
            self.time_ms.filter(|_| !given_up && !self.allows_time(time_ms))
        {
            warnings.push(format!(
                "it says the game took {stated} ms, but its events take {time_ms} ms"
            ));
        }
        // A 3BV of 0 was never filled in.
        if let Some(stated) = self.bbbv.filter(|&stated| stated != 0 && stated as usize != bbbv) {
            warnings.push(format!("it says the 3BV is {stated}, but its board has {bbbv}"));
        }
        warnings
    }
}

/// `won`, `lost` or `unfinished`.
pub fn state_name(state: State) -> &'static str {
    match state {
        State::Won => "won",
        State::Lost => "lost",
        State::Ready | State::Playing => "unfinished",
    }
}

/// Milliseconds from seconds such as `1.25` or `1,25`.
pub fn milliseconds(seconds: &str) -> Option<i64> {
    let seconds: f64 = seconds.parse().or_else(|_| seconds.replace(',', ".").parse()).ok()?;
    let ms = (seconds * 1000.0).round() as i64;
    (seconds.is_finite() && ms.unsigned_abs() <= LONGEST_GAME_MS as u64).then_some(ms)
}
