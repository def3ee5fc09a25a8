//! A game whose events do not give the outcome that its file states. They may be misread, so the
//! player is blamed for none of them.

use std::io::Write;

use anyhow::Result;
use mines_formats::Mismatch;
use serde_json::{Map, Value, json};

use super::game::COUNTED;
use super::json::write_line;
use crate::formats::{Document, state_name};

pub struct Unjudged {
    mismatch: Mismatch,
    time_ms: i64,
}

impl Unjudged {
    /// `None` for a game that can be judged.
    pub fn of(document: &Document) -> Option<Self> {
        let replay = document.replay.as_ref()?;
        Some(Self { mismatch: replay.mismatch?, time_ms: replay.end_ms })
    }

    fn sentences(&self) -> [String; 2] {
        [
            format!("The file {}.", self.mismatch),
            "It may be cut short, or follow rules that are not known here, so no move is judged."
                .into(),
        ]
    }

    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        Ok(writeln!(out, "{}", self.sentences().join("\n"))?)
    }

    /// It has every field of a review, so that a script needs no case for it.
    pub fn write_json(&self, out: &mut dyn Write, name: Map<String, Value>) -> Result<()> {
        let counts = Value::from_iter(COUNTED.map(|(kind, ..)| (kind.name(), 0)));
        let fields = json!({
            "mismatch": self.sentences().join(" "),
            "stated_outcome": self.mismatch.stated.name(),
            "outcome": state_name(self.mismatch.played),
            "time_ms": self.time_ms,
            "counts": counts,
            "survival": 1.0,
            "findings": [],
        });
        write_line(out, name, fields)
    }
}
