//! What the page says after an import.

use mines_formats::log::{self, Entry};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::counted;

/// What an entry is, as the report counts it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// One of the player's own.
    Game,
    /// Anybody's game.
    Replay,
    /// An answer to a puzzle.
    Attempt,
    /// A handheld's lessons.
    Lessons,
    /// A card that was dropped, or whose replays are.
    Deck,
    /// It is from a later version.
    Newer,
}

impl Kind {
    pub(crate) fn of(entry: &Entry) -> Self {
        match entry.kind() {
            log::Kind::Game(game) if game.replayed().is_some() => Self::Replay,
            log::Kind::Game(_) => Self::Game,
            log::Kind::Attempt(_) => Self::Attempt,
            log::Kind::Lessons(_) => Self::Lessons,
            log::Kind::Deck => Self::Deck,
            log::Kind::NewerGame | log::Kind::Newer => Self::Newer,
        }
    }
}

/// What came of all the files of one import.
#[derive(Deserialize, Tsify)]
pub struct Imported {
    added: Vec<Kind>,
    /// Entries that the log had already.
    known: u32,
    boards: u32,
    has_problems: bool,
    /// The sound entries of files that have a problem. They are added only on request.
    held_back: u32,
    /// Whether storage had no room.
    was_refused: bool,
}

/// The report's sentence, and the label of the button that adds what was held back.
#[derive(Serialize, Tsify)]
pub struct Report {
    text: String,
    offer: Option<String>,
}

/// Words an import's outcome.
#[wasm_bindgen]
pub fn report(imported: Ts<Imported>) -> Result<Ts<Report>, JsError> {
    let imported = imported.to_rust()?;
    let rest = counted(imported.held_back, "readable entry", "readable entries");
    let offer = (imported.held_back > 0).then(|| format!("Add {rest}"));
    Ok(Report { text: text(&imported), offer }.into_ts()?)
}

fn text(imported: &Imported) -> String {
    if imported.was_refused {
        return "Nothing was added: this browser's storage is full, or refused to take it.".into();
    }
    let added = added(&imported.added);
    let known = counted(imported.known, "was", "were");
    let mut sentences = match (added, imported.known) {
        (Some(added), 0) => vec![format!("Added {added}.")],
        (Some(added), _) => vec![format!("Added {added}. {known} here already.")],
        (None, 1..) => vec!["Nothing new: it was all here already.".into()],
        (None, 0) if imported.boards > 0 => vec![],
        (None, 0) if imported.has_problems => vec!["Nothing was added.".into()],
        (None, 0) => vec!["Nothing was added: there are no games in it yet.".into()],
    };
    if imported.added.contains(&Kind::Replay) {
        sentences.push("Replays never count in your statistics or records.".into());
    }
    if imported.boards > 0 {
        sentences.push(format!("Found {} to play.", counted(imported.boards, "board", "boards")));
    }
    if imported.has_problems && imported.added.len() as u32 + imported.known + imported.boards > 0 {
        sentences.push("Not all could be read.".into());
    }
    sentences.join(" ")
}

/// Such as `2 games, 1 replay and a handheld's lessons`.
fn added(kinds: &[Kind]) -> Option<String> {
    let part = |kind, one, several| {
        let count = kinds.iter().filter(|&&added| added == kind).count() as u32;
        (count > 0).then(|| counted(count, one, several))
    };
    let parts = [
        part(Kind::Game, "game", "games"),
        part(Kind::Replay, "replay", "replays"),
        part(Kind::Attempt, "answer to a puzzle", "answers to puzzles"),
        part(Kind::Deck, "choice made in Train", "choices made in Train"),
        part(Kind::Newer, "entry from a newer version", "entries from a newer version"),
        kinds.contains(&Kind::Lessons).then(|| "a handheld's lessons".into()),
    ];
    let mut parts: Vec<_> = parts.into_iter().flatten().collect();
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}
