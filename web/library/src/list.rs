//! The rows of the list of games.

use mines_core::activity::words;
use mines_core::deal::Deal;
use mines_core::store::Ending;
use mines_formats::log::{Entry, Source};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::capitalised;
use crate::figures::{self, GameFigure};

/// One game of the list.
#[derive(Serialize, Tsify)]
pub struct GameRow {
    key: String,
    date: String,
    is_won: bool,
    title: String,
    detail: String,
    time: String,
    /// Empty unless the game has all its own moves.
    figures: Vec<GameFigure>,
    /// The Tatham ID of a game that has no moves to review.
    board: Option<String>,
}

/// Nothing for a line that is no game, or cannot be read.
#[wasm_bindgen(js_name = gameRow)]
pub fn game_row(line: &str) -> Result<Option<Ts<GameRow>>, JsError> {
    Ok(Entry::parse(line).ok().as_ref().and_then(row).map(|row| row.into_ts()).transpose()?)
}

fn row(entry: &Entry) -> Option<GameRow> {
    let game = entry.game()?;
    let figures = &game.figures;
    let (category, is_won) = (figures.category, figures.ending == Ending::Won);
    let result = match figures.ending {
        Ending::Won => "Won".into(),
        Ending::Forfeited => capitalised(words::cause(Ending::Forfeited).0),
        _ if game.replayed().is_some_and(|it| it.mismatch.is_some()) => "Not judged".into(),
        Ending::NotJudged => "Lost".into(),
        ending => format!("Lost: {}", words::cause(ending).0),
    };
    let origin = match &game.source {
        // Most games are no-guess, so only another deal is worth a word.
        Source::Browser if category.deal == Some(Deal::NoGuess) => {
            category.grade.map(words::grade_name)
        }
        Source::Browser => Some(words::deal_name(category.deal)),
        Source::Handheld => Some("Handheld"),
        Source::Replay(replay) if replay.player.is_empty() => Some(&*replay.file),
        Source::Replay(replay) => Some(&*replay.player),
    };
    let details = [
        Some(&*result),
        origin,
        game.is_practice().then_some("Practice"),
        figures.assisted.then_some("With help"),
    ];
    Some(GameRow {
        key: entry.key().into(),
        date: entry.date().into(),
        is_won,
        title: words::size_title(category.size).to_string(),
        detail: details.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        time: words::precise_time(figures.time_ms).to_string(),
        figures: figures::of_game(game),
        board: (!game.has_moves()).then(|| figures.id.clone()),
    })
}
