//! The browser's log of games and puzzle attempts, its state, and the summary that is cached.
//! `docs/log-format.md` has the format.
//!
//! An entry is never written again: its line is kept as it came. So fields and types that this
//! version does not know survive storage, export and import.

mod figures;
mod game;
mod import;
mod json;
mod lessons;
mod played;
mod state;
mod styles;
mod summary;
#[cfg(test)]
pub(crate) mod tests;
mod trend;

use std::fmt;

pub use figures::{Figures, size_name};
pub use game::{Game, Replayed, Source};
pub use import::{entries_of_handheld, entry_of_replay};
use json::{Fields, Object};
pub use lessons::Attempt;
use mines_core::activity::mastery::Mastery;
pub use mines_core::activity::words::CAUSES;
pub use played::document;
pub use state::State;
pub use styles::StyleRecord;
pub use summary::Summary;
pub use trend::{Group, Trend};

/// Of the export, of each entry and of the state. It rises only when a field changes its meaning.
pub const VERSION: u32 = 1;
/// The first line of an export.
pub const HEADER: &str = r#"{"format":"proteus-mines","version":1}"#;
const LONGEST_KEY: usize = 64;

/// One line of the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    line: String,
    key: String,
    date: String,
    kind: Kind,
}

/// What an entry tells.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A game that is over.
    Game(Box<Game>),
    /// An answer to a puzzle.
    Attempt(Attempt),
    /// How far a handheld had come with the lessons.
    Lessons(Mastery),
    /// A word on the trainer's deck, which the trainer reads from the line.
    Deck,
    /// A game that only a later version can read.
    NewerGame,
    /// Anything else that only a later version can read.
    Newer,
}

/// Why stored text cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    /// With the cause.
    Damaged(String),
    /// It has a later version, or a word that only a later version knows.
    Newer,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged(cause) => cause,
            Self::Newer => "it is from a newer version of this game; update to read it",
        })
    }
}

impl std::error::Error for Unreadable {}

type Result<T> = std::result::Result<T, Unreadable>;

impl Entry {
    /// Reads a line. One from a later version is no error, since it has a key and must be kept.
    pub fn parse(line: &str) -> Result<Self> {
        let object = json::parse(line)?;
        let fields = Fields(&object);
        let (kind, key, date) = (fields.text("type")?, fields.text("key")?, fields.text("date")?);
        json::require(is_key(key), "key")?;
        json::require(is_date(date), "date")?;
        let body = fields.check_version().and_then(|()| match kind {
            "game" => Game::read(fields).map(|game| Kind::Game(game.into())),
            "attempt" => Attempt::read(fields).map(Kind::Attempt),
            "lessons" => lessons::read_runs(fields).map(Kind::Lessons),
            "claim" | "dropped" => Ok(Kind::Deck),
            _ => Err(Unreadable::Newer),
        });
        let kind = match body {
            Err(Unreadable::Newer) if kind == "game" => Kind::NewerGame,
            Err(Unreadable::Newer) => Kind::Newer,
            body => body?,
        };
        Ok(Self { line: line.into(), key: key.into(), date: date.into(), kind })
    }

    fn new(name: &str, key: String, date: &str, kind: Kind) -> Self {
        let mut object = Object::default();
        object.put("type", name).put("key", &*key).put("date", date).put("version", VERSION);
        match &kind {
            Kind::Game(game) => game.write(&mut object),
            Kind::Attempt(attempt) => attempt.write(&mut object),
            Kind::Lessons(mastery) => lessons::write_runs(mastery, &mut object),
            Kind::Deck | Kind::NewerGame | Kind::Newer => {}
        }
        Self { line: object.into_text(), key, date: date.into(), kind }
    }

    fn of_game(key: String, date: &str, game: Game) -> Self {
        Self::new("game", key, date, Kind::Game(game.into()))
    }

    /// As it is stored and exported, without a line break.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// Two entries with one key are the same entry. It is safe in a link and in a file's name.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// In RFC 3339.
    pub fn date(&self) -> &str {
        &self.date
    }

    /// What it tells.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The game, if it is one that can be read.
    pub fn game(&self) -> Option<&Game> {
        match &self.kind {
            Kind::Game(game) => Some(game),
            _ => None,
        }
    }
}

/// Whether a text starts as an export does, or as one that has lost its first line.
pub fn resembles(text: &str) -> bool {
    let first = crate::text::lines(text).next().map_or("", |(_, line)| line);
    let has_fields = |names: &[&str]| names.iter().all(|name| first.contains(name));
    first.starts_with('{')
        && (has_fields(&["\"proteus-mines\""]) || has_fields(&["\"type\"", "\"key\"", "\"date\""]))
}

/// Reads a line of an export. A header gives `None` wherever it stands, so that exports can be
/// joined end to end.
pub fn read_line(line: &str) -> Result<Option<Entry>> {
    Entry::parse(line).map(Some).or_else(|error| {
        let object = json::parse(line)?;
        let fields = Fields(&object);
        match fields.text("format") {
            Ok("proteus-mines") => fields.check_version().map(|()| None),
            _ => Err(error),
        }
    })
}

fn is_key(key: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    (1..=LONGEST_KEY).contains(&key.len()) && key.bytes().all(is_plain)
}

/// Only the form is checked. Whoever sorts or shows dates brings the calendar.
fn is_date(date: &str) -> bool {
    let plain = |letter: char| match letter {
        '0'..='9' => '0',
        ' ' => 'T',
        _ => letter.to_ascii_uppercase(),
    };
    let form: String = date.chars().map(plain).collect();
    let Some(rest) = form.strip_prefix("0000-00-00T00:00:00") else { return false };
    let zone = rest.strip_prefix(".0").map_or(rest, |rest| rest.trim_start_matches('0'));
    matches!(zone, "Z" | "+00:00" | "-00:00")
}
