//! A game's figures for speed players, as the pages show them.

use mines_formats::log::Game;
use mines_formats::{Document, Term, zini};
use serde::Serialize;
use tsify::Tsify;

/// A figure of one game.
#[derive(Serialize, Tsify)]
pub struct GameFigure {
    name: &'static str,
    value: String,
    meaning: &'static str,
}

impl GameFigure {
    pub(crate) fn new(term: Term, value: String) -> Self {
        Self { name: term.name(), value, meaning: term.meaning() }
    }
}

/// Those that the whole game has.
pub(crate) fn of_game(game: &Game) -> Vec<GameFigure> {
    let document = game.document().filter(|_| !game.began_midway());
    let Some(Document { layout, replay: Some(replay), .. }) = document else { return Vec::new() };
    let Ok(counters) = replay.counters(&layout) else { return Vec::new() };
    let zini = zini(&layout);
    let figure = |term: Term| Some(GameFigure::new(term, term.value(&counters, zini)?));
    Term::ALL.into_iter().filter_map(figure).collect()
}
