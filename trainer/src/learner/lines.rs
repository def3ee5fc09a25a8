//! The log's lines, as the trainer reads and writes them. `docs/log-format.md` has the fields.

use chrono::{DateTime, SecondsFormat};
use mines_core::activity::mastery::Mastery;
use mines_formats::log::{Entry, Kind, VERSION};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Posed;

/// When a line is written, and what makes its key.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// The present.
    pub now: i64,
    /// It must be random, and another for each line.
    pub key: u64,
}

/// Where a puzzle came up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Round,
    Technique,
    Timed,
    Rated,
    Storm,
    Card,
    /// A later version's.
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    #[serde(flatten)]
    pub puzzle: Posed,
    pub right: bool,
    pub helped: bool,
    pub time_ms: u32,
    /// With this, no version takes `run` for a lesson's.
    pub drill: bool,
    pub run: u32,
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub taught: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fresh: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
}

impl Attempt {
    pub fn is_solved(&self) -> bool {
        self.right && !self.helped
    }

    pub fn line(&self, stamp: Stamp) -> String {
        line("attempt", json!(self), stamp)
    }
}

/// The little of a line that is read without its moves.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Head {
    #[serde(rename = "type")]
    kind: String,
    date: String,
    version: Option<u32>,
    pub key: String,
    pub source: String,
    pub outcome: String,
    pub practice: Option<bool>,
    pub player: Option<String>,
    pub id: Option<String>,
    pub solved_3bv: Option<u32>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Note {
    Claim { games: Vec<String>, mine: bool, turn: Option<u32> },
    Dropped { card: String, dropped: bool, turn: u32 },
}

pub enum Fact {
    Attempt(Attempt),
    Game(Head),
    Lessons(Mastery),
    Claim { games: Vec<String>, mine: bool, turn: u32 },
    Dropped { card: String, dropped: bool, turn: u32 },
}

/// A line's time and what it tells. `None` if it is damaged or from a later version.
pub fn read(line: &str) -> Option<(i64, Fact)> {
    let head: Head = serde_json::from_str(line).ok()?;
    let time = DateTime::parse_from_rfc3339(&head.date).ok()?.timestamp_millis();
    if head.kind == "game" {
        return head.version.is_none_or(|it| it == VERSION).then_some((time, Fact::Game(head)));
    }
    let fact = match Entry::parse(line).ok()?.kind() {
        Kind::Attempt(_) => Fact::Attempt(serde_json::from_str(line).ok()?),
        Kind::Lessons(mastery) => Fact::Lessons(*mastery),
        Kind::Deck => match serde_json::from_str(line).ok()? {
            Note::Claim { games, mine, turn } => {
                Fact::Claim { games, mine, turn: turn.unwrap_or(0) }
            }
            Note::Dropped { card, dropped, turn } => Fact::Dropped { card, dropped, turn },
        },
        _ => return None,
    };
    Some((time, fact))
}

/// The line that takes a card out of the deck, or puts it back.
pub fn dropped_line(learner: &super::Learner, card: &str, dropped: bool, stamp: Stamp) -> String {
    let turn = learner.deck.next_drop_turn(card);
    line("dropped", json!({ "card": card, "dropped": dropped, "turn": turn }), stamp)
}

pub fn claim_line(games: &[&str], mine: bool, turn: u32, stamp: Stamp) -> String {
    line("claim", json!({ "games": games, "mine": mine, "turn": turn }), stamp)
}

fn line(kind: &str, fields: Value, stamp: Stamp) -> String {
    let date = DateTime::from_timestamp_millis(stamp.now).unwrap_or_default();
    let mut line = json!({
        "type": kind,
        "key": format!("{:016x}", stamp.key),
        "date": date.to_rfc3339_opts(SecondsFormat::Millis, true),
        "version": VERSION,
    });
    if let (Value::Object(line), Value::Object(fields)) = (&mut line, fields) {
        line.extend(fields);
    }
    line.to_string()
}
