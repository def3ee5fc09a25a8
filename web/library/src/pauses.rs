//! A game's hesitations, as its review lists them.

use mines_core::activity::words;
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use mines_formats::Document;
use mines_trainer::pace::{GamePace, Hesitation};
use serde::Serialize;
use tsify::Tsify;

use crate::film::index_of;

pub(crate) const MEANING: &str =
    "Moves slower than this game's usual pace, where one number was not enough.";

/// One hesitation.
#[derive(Serialize, Tsify)]
pub struct FilmPause {
    /// The place of its move among the replay's clicks.
    click: usize,
    /// The moves that had been made when it began.
    step: usize,
    /// The index of the cell that the player came to.
    ring: Option<u32>,
    /// The clock when it began.
    time: String,
    /// Such as `+1.2 s`.
    lost: String,
    /// The technique's title, and its word in a link.
    technique: &'static str,
    lesson: &'static str,
    text: String,
    /// Whether the move has a proof for `Why`.
    is_provable: bool,
}

/// `steps` has the place of each step's move among the clicks.
pub(crate) fn of_game(document: &Document, steps: &[usize]) -> Vec<FilmPause> {
    let Some(game) = GamePace::of(document, &mut Solver::default()) else { return Vec::new() };
    let pause = |it: Hesitation| {
        let began_ms = it.time_ms - i64::from(it.pause_ms);
        FilmPause {
            click: it.click,
            step: steps.partition_point(|&at| at < it.since_click),
            ring: index_of(it.cell, &document.layout),
            time: words::clock(began_ms.try_into().unwrap_or(0)).to_string(),
            lost: format!("+{:.1} s", f64::from(it.lost_ms()) / 1000.0),
            technique: it.technique.title(),
            lesson: it.technique.name(),
            text: it.to_string(),
            is_provable: it.technique != Lesson::Guessing,
        }
    };
    game.hesitations().map(pause).collect()
}
