//! A game's figures for speed players, as the pages show them.

use mines_formats::{Counters, Document, Term, zini};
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
pub(crate) fn of_game(document: &Document) -> Vec<GameFigure> {
    let Some(counters) = counters(document) else { return Vec::new() };
    let zini = zini(&document.layout);
    let figure = |term: Term| Some(GameFigure::new(term, term.value(&counters, zini)?));
    Term::ALL.into_iter().filter_map(figure).collect()
}

fn counters(document: &Document) -> Option<Counters> {
    document.replay.as_ref()?.counters(&document.layout).ok()
}
