//! The browser's export, as the replays of its games.

use anyhow::{Context, Result};

use super::{Line, Member};
use crate::Document;
use crate::log::{self, Kind, Unreadable};

/// Entries that hold no moves are passed over.
pub fn members(lines: impl Iterator<Item = Line>) -> impl Iterator<Item = Member> {
    lines.filter_map(|line| match line {
        Ok((number, line)) => {
            let document = read(&line).transpose()?;
            Some(Member { name: format!("line {number}"), document })
        }
        Err(error) => Some(Member { name: "the rest".into(), document: Err(error) }),
    })
}

fn read(line: &str) -> Result<Option<Document>> {
    let Some(entry) = log::read_line(line)? else { return Ok(None) };
    match entry.kind() {
        Kind::Game(game) if game.has_moves() => {
            game.document().context("the game lasts longer than 46 days").map(Some)
        }
        Kind::NewerGame => Err(Unreadable::Newer.into()),
        _ => Ok(None),
    }
}
